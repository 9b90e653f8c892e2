package seedjudge_harness;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** Sums up all the runs of a test, such as one for each parameter, as one result. */
final class SeedjudgeResults {
    private static final class Tally {
        boolean isAnnounced, isStarted, hasPassed;
        SeedjudgeFailure failure;
        String teachersSkip, studentsSkip, unbuilt;
    }

    private final SeedjudgeChannel channel;
    private final Map<String, Tally> waiting = new HashMap<>();

    SeedjudgeResults(SeedjudgeChannel channel, Collection<String> chosen) {
        this.channel = channel;
        for (String id : chosen) waiting.put(id, new Tally());
    }

    synchronized boolean awaits(String id) {
        return waiting.containsKey(id);
    }

    /** Their class is being set up, and the first of them pays if that never ends. */
    synchronized void announce(Collection<String> ids) {
        for (String id : ids) {
            Tally tally = waiting.get(id);
            if (tally == null) continue;
            if (!tally.isAnnounced) channel.send("started", "id", id);
            tally.isAnnounced = true;
            return;
        }
    }

    synchronized void start(String id) {
        Tally tally = waiting.get(id);
        if (tally == null || tally.isStarted) return;
        tally.isStarted = true;
        channel.send("started", "id", id);
    }

    synchronized void pass(String id) {
        Tally tally = afterRun(id);
        if (tally != null) tally.hasPassed = true;
    }

    /** Null for a test that is not waited for. What did not build is laid on the run that called it. */
    private Tally afterRun(String id) {
        Tally tally = waiting.get(id);
        if (tally != null && tally.unbuilt == null) tally.unbuilt = SeedjudgeRunner.unbuilt;
        SeedjudgeRunner.unbuilt = null;
        return tally;
    }

    /** `part` names the parameters or the set-up that failed, or is empty. */
    synchronized void fail(String id, String part, Throwable thrown) {
        Tally tally = afterRun(id);
        if (tally == null) return;
        SeedjudgeFailure failure = new SeedjudgeFailure(part, thrown);
        if (tally.failure == null) tally.failure = failure;
        if (failure.isTimeout) {
            end(id);
            // Its thread may run on and use up the time of later tests, so those get a new process.
            Runtime.getRuntime().halt(0);
        }
    }

    synchronized void skip(String id, String why) {
        if (awaits(id)) waiting.get(id).teachersSkip = why;
    }

    synchronized void abort(String id, Throwable assumption) {
        Tally tally = afterRun(id);
        if (tally == null) return;
        String why = String.valueOf(assumption.getMessage());
        if (SeedjudgeFailure.isTeachersAssumption(assumption)) tally.teachersSkip = why;
        else tally.studentsSkip = why;
    }

    synchronized void end(String id) {
        Tally tally = waiting.remove(id);
        if (tally == null) return;
        String doubt = SeedjudgeSuite.IS_PROVEN ? null : SeedjudgeSuite.DOUBT_IF_UNBUILT;
        if (tally.unbuilt != null && doubt != null) channel.send("cannot_run", "why", doubt);
        if (tally.unbuilt != null) channel.send("unbuilt", "why", tally.unbuilt);
        SeedjudgeFailure failure = tally.failure;
        if (failure != null) {
            channel.send("failed", "id", id, "message", failure.message, "details", failure.details,
                    "file", failure.file, "line", failure.line, "timed_out", failure.isTimeout);
        } else if (tally.studentsSkip != null) {
            channel.send("skipped", "id", id, "why", tally.studentsSkip, "by_student", true);
        } else if (tally.hasPassed) {
            channel.send("passed", "id", id);
        } else if (tally.teachersSkip != null) {
            channel.send("skipped", "id", id, "why", tally.teachersSkip);
        } else {
            channel.send("failed", "id", id, "message", "JUnit has nothing to run for it with this program");
        }
    }
}
