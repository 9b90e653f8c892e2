package seedjudge_harness;

import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;
import org.junit.runner.manipulation.Filter;

/** Runs one test of JUnit 4's, with each of its parameters. */
final class SeedjudgeJUnit4 {
    private SeedjudgeJUnit4() {}

    static String run(Class<?> tests, String method) throws Throwable {
        Filter byName = new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                if (test.isTest()) return String.valueOf(test.getMethodName()).split("\\[")[0].equals(method);
                return test.getChildren().stream().anyMatch(this::shouldRun);
            }

            @Override
            public String describe() {
                return method;
            }
        };
        Result result = new JUnitCore().run(Request.aClass(tests).filterWith(byName));
        Throwable failure = result.wasSuccessful() ? null : result.getFailures().get(0).getException();
        return SeedjudgeHarness.ofTest(result.getRunCount(), failure);
    }
}
