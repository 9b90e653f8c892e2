package seedjudge_harness;

import java.util.Arrays;

/** What a test threw, as a student reads it. */
final class SeedjudgeFailure {
    /** Enough to read, and small enough for an event. Causes may form a ring. */
    private static final int MOST_LETTERS = 2000, MOST_FRAMES = 12, MOST_CAUSES = 4;

    final String message, details;
    final boolean isTimeout;
    String file;
    Integer line;

    SeedjudgeFailure(String part, Throwable thrown) {
        boolean isAssertion = thrown instanceof AssertionError;
        // As the JVM words a crash, which is what hints go by.
        StringBuilder trace = new StringBuilder(isAssertion ? "" : "Exception in thread \"main\" ");
        Throwable cause = thrown, innermost = thrown;
        for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++, cause = cause.getCause()) {
            trace.append(depth == 0 ? "" : "Caused by: ").append(shortened(cause.toString())).append('\n');
            addFrames(cause, trace);
            innermost = cause;
        }
        String said = thrown.getMessage();
        if (isAssertion && said == null) said = "an assertion does not hold";
        if (!isAssertion) said = (said == null ? innermost : thrown).toString().replaceFirst("^java\\.(lang|util)\\.", "");
        isTimeout = thrown.getClass().getName().equals("org.junit.runners.model.TestTimedOutException")
                || said.contains("execution timed out after ") || said.contains("execution exceeded timeout of ")
                || thrown instanceof java.util.concurrent.TimeoutException && said.contains(") timed out after ");
        message = shortened(part.isEmpty() ? said : part + ": " + said);
        details = trace.toString();
    }

    private void addFrames(Throwable thrown, StringBuilder trace) {
        int shown = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            boolean isStudents = isIn(SeedjudgeSuite.STUDENTS_CLASSES, frame);
            if (isStudents && file == null && frame.getLineNumber() > 0) {
                file = frame.getFileName();
                line = frame.getLineNumber();
            }
            boolean isThrowingLibrary = shown == 0 && frame.getClassName().startsWith("java.util.");
            boolean isShown = isStudents || isThrowingLibrary || isIn(SeedjudgeSuite.TEACHERS_CLASSES, frame);
            if (isShown && shown++ < MOST_FRAMES) trace.append("\tat ").append(frame).append('\n');
        }
    }

    /** Whether the teacher's code made it, on a condition that names none of the student's classes. */
    static boolean isTeachersAssumption(Throwable thrown) {
        if (passesThroughStudent(thrown)) return false;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (!isIn(SeedjudgeSuite.TEACHERS_CLASSES, frame)) continue;
            String place = frame.getFileName() + ":" + frame.getLineNumber();
            return !Arrays.asList(SeedjudgeSuite.ASSUMPTIONS_ABOUT_STUDENT).contains(place);
        }
        return false;
    }

    static boolean passesThroughStudent(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (isIn(SeedjudgeSuite.STUDENTS_CLASSES, frame)) return true;
        }
        return false;
    }

    private static boolean isIn(String[] classes, StackTraceElement frame) {
        String name = frame.getClassName();
        int inner = name.indexOf('$');
        return Arrays.asList(classes).contains(inner < 0 ? name : name.substring(0, inner));
    }

    private static String shortened(String text) {
        return text.length() > MOST_LETTERS ? text.substring(0, MOST_LETTERS) + "..." : text;
    }
}
