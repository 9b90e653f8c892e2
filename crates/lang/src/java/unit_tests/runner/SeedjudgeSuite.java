package seedjudge_harness;

/** What the runner is told of one suite and one program. The values are filled in for each build. */
final class SeedjudgeSuite {
    static final String[] TEST_CLASSES = {};
    static final String[] TEACHERS_CLASSES = {};
    static final String[] STUDENTS_CLASSES = {};
    static final String[] ASSUMPTIONS_ABOUT_STUDENT = {};
    static final String SELECTION_FILE = "";
    static final boolean IS_PROVEN = false;
    static final String DOUBT_IF_UNBUILT = null;
    static final boolean IS_PARTLY_BUILT = false;

    static SeedjudgeRunner.Engine[] engines() {
        return new SeedjudgeRunner.Engine[] {};
    }
}
