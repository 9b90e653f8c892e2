package seedjudge_harness;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** JUnit 4, which also runs the TestCase classes of JUnit 3. */
final class SeedjudgeJUnit4 extends RunListener implements SeedjudgeRunner.Engine {
    private final List<Class<?>> order = new ArrayList<>();
    /** With an id once for each of its parameters. */
    private final Map<Class<?>, List<String>> idsByClass = new LinkedHashMap<>();
    /** The tests whose parameters cannot be made with this program. */
    private final Map<String, Throwable> unmade = new LinkedHashMap<>();
    private final List<String> toRun = new ArrayList<>();
    private SeedjudgeResults results;
    private boolean isPassing;

    @Override
    public void find(List<Class<?>> classes, Map<String, Class<?>> found) throws Throwable {
        int suites = 0;
        for (Class<?> type : classes) {
            if (!hasTests(type)) continue;
            List<String> ids = new ArrayList<>();
            boolean isSuite = false;
            for (Description test : leaves(Request.aClass(type).getRunner().getDescription())) {
                Class<?> owner = test.getTestClass();
                isSuite |= owner != type;
                if ("initializationError".equals(test.getMethodName())) {
                    findUnmade(owner == null ? type : owner, found);
                } else if (test.getMethodName() != null) {
                    ids.add(id(test));
                    found.put(id(test), owner);
                }
            }
            idsByClass.put(type, ids);
            // A suite goes first, so that its members run inside its set-up and not again.
            order.add(isSuite ? suites++ : order.size(), type);
        }
    }

    private void findUnmade(Class<?> type, Map<String, Class<?>> found) throws Throwable {
        SeedjudgeRunner.unbuilt = null;
        Runner runner = Request.aClass(type).getRunner();
        if (!(runner instanceof ErrorReportingRunner)) throw new IllegalStateException(type + " cannot be set up");
        Throwable cause = new JUnitCore().run(runner).getFailures().get(0).getException();
        // All of its tests are hidden, and so taken out.
        if (String.valueOf(cause.getMessage()).contains("No runnable methods")) return;
        // JUnit's own objection to a class is the teacher's to fix.
        if (type.getAnnotation(RunWith.class) == null) throw cause;
        boolean isStudents = SeedjudgeRunner.unbuilt != null || cause instanceof LinkageError;
        if (!isStudents && !SeedjudgeSuite.IS_PARTLY_BUILT && !SeedjudgeFailure.passesThroughStudent(cause)) throw cause;
        for (Method method : type.getMethods()) {
            if (!method.isAnnotationPresent(org.junit.Test.class)) continue;
            String id = type.getName() + "#" + method.getName();
            found.put(id, type);
            if (!unmade.containsKey(id)) unmade.put(id, cause);
        }
    }

    private static boolean hasTests(Class<?> type) {
        if (type.isAnnotationPresent(RunWith.class) && type.getAnnotation(RunWith.class).value().getSimpleName().matches("Suite|Enclosed")) return true;
        if (Modifier.isAbstract(type.getModifiers())) return false;
        boolean isJUnit3 = junit.framework.TestCase.class.isAssignableFrom(type);
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.isAnnotationPresent(org.junit.Test.class)) return true;
                if (isJUnit3 && method.getName().startsWith("test")) return true;
                if (method.getName().equals("suite") && junit.framework.Test.class.isAssignableFrom(method.getReturnType())) return true;
            }
        }
        return type.isAnnotationPresent(RunWith.class);
    }

    @Override
    public void assertFalsehood() {
        org.junit.Assert.assertEquals(1, 2);
    }

    @Override
    public void run(SeedjudgeResults results) {
        this.results = results;
        for (String id : unmade.keySet()) {
            results.fail(id, "making its parameters", unmade.get(id));
            results.end(id);
        }
        for (Class<?> type : order) {
            Set<String> distinct = new LinkedHashSet<>(idsByClass.get(type));
            if (distinct.size() == idsByClass.get(type).size()) {
                run(type, distinct);
                continue;
            }
            // JUnit goes parameter by parameter, but a test with all of its parameters has one time limit.
            for (String id : distinct) run(type, Collections.singleton(id));
        }
    }

    private void run(Class<?> type, Collection<String> ids) {
        Set<String> chosen = new LinkedHashSet<>();
        for (String id : ids) if (results.awaits(id)) chosen.add(id);
        if (chosen.isEmpty()) return;
        results.announce(chosen);
        toRun.clear();
        for (String id : idsByClass.get(type)) if (chosen.contains(id)) toRun.add(id);
        JUnitCore core = new JUnitCore();
        core.addListener(this);
        core.run(Request.aClass(type).filterWith(new Filter() {
            @Override
            public boolean shouldRun(Description description) {
                for (Description test : leaves(description)) if (chosen.contains(id(test))) return true;
                return false;
            }

            @Override
            public String describe() {
                return "the chosen tests";
            }
        }));
        for (String id : chosen) results.end(id);
    }

    @Override
    public void testStarted(Description test) {
        isPassing = true;
        results.start(id(test));
    }

    @Override
    public void testFailure(Failure failure) {
        isPassing = false;
        Description failed = failure.getDescription();
        String name = failed.getMethodName();
        String part = name == null ? "setting up its class" : name.substring(method(failed).length());
        for (Description test : leaves(failed)) results.fail(id(test), part, failure.getException());
        if (failed.isSuite()) for (Description test : leaves(failed)) finish(test);
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        isPassing = false;
        for (Description test : leaves(failure.getDescription())) results.abort(id(test), failure.getException());
    }

    @Override
    public void testIgnored(Description ignored) {
        for (Description test : leaves(ignored)) results.skip(id(test), "its runner ignores it");
    }

    @Override
    public void testFinished(Description test) {
        if (isPassing) results.pass(id(test));
        finish(test);
    }

    private void finish(Description test) {
        if (toRun.remove(id(test)) && !toRun.contains(id(test))) results.end(id(test));
    }

    private static List<Description> leaves(Description description) {
        if (description.isTest()) return Collections.singletonList(description);
        List<Description> all = new ArrayList<>();
        for (Description child : description.getChildren()) all.addAll(leaves(child));
        return all;
    }

    private static String id(Description test) {
        return test.getClassName() + "#" + method(test);
    }

    /** Without its parameters. */
    private static String method(Description test) {
        String name = String.valueOf(test.getMethodName());
        int end = 0;
        while (end < name.length() && "[(\n".indexOf(name.charAt(end)) < 0) end++;
        return name.substring(0, end);
    }
}
