package seedjudge_harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** JUnit 5. A test is a method, with all that it makes: parameters, repetitions and dynamic tests. */
final class SeedjudgeJUnit5 implements SeedjudgeRunner.Engine, TestExecutionListener {
    private final Launcher launcher = LauncherFactory.create();
    private final List<DiscoverySelector> selectors = new ArrayList<>();
    /** Methods of one name are one test, so an id may be here several times. */
    private final List<String> toRun = new ArrayList<>();
    private SeedjudgeResults results;
    private TestPlan plan;

    @Override
    public void find(List<Class<?>> classes, Map<String, Class<?>> found) throws Throwable {
        for (Class<?> type : classes) selectors.add(DiscoverySelectors.selectClass(type));
        plan = launcher.discover(request().build());
        for (String id : allIds()) {
            found.put(id, Class.forName(id.substring(0, id.indexOf('#')), false, getClass().getClassLoader()));
        }
    }

    private LauncherDiscoveryRequestBuilder request() {
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(selectors)
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                .filters(EngineFilter.excludeEngines("junit-vintage"));
    }

    @Override
    public void assertFalsehood() {
        org.junit.jupiter.api.Assertions.assertEquals(1, 2);
    }

    @Override
    public void run(SeedjudgeResults results) {
        this.results = results;
        PostDiscoveryFilter chosen = test -> {
            String id = id(test.getSource().orElse(null));
            return FilterResult.includedIf(id == null || results.awaits(id));
        };
        launcher.execute(request().filters(chosen).build(), this);
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
        toRun.addAll(allIds());
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        TestIdentifier method = methodOf(node);
        if (method != null) results.start(id(method));
        else if (node.getParentId().isPresent()) results.announce(idsUnder(node));
    }

    @Override
    public void executionSkipped(TestIdentifier node, String why) {
        for (String id : idsUnder(node)) results.skip(id, why);
        finish(node);
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        TestIdentifier method = methodOf(node);
        String part = method == null ? "setting up its class" : method.equals(node) ? "" : node.getDisplayName();
        Throwable thrown = result.getThrowable().orElse(null);
        for (String id : idsUnder(node)) {
            if (result.getStatus() == TestExecutionResult.Status.ABORTED) results.abort(id, thrown);
            else if (result.getStatus() == TestExecutionResult.Status.FAILED) results.fail(id, part, thrown);
            else if (node.isTest()) results.pass(id);
        }
        finish(node);
    }

    private void finish(TestIdentifier node) {
        TestIdentifier method = methodOf(node);
        if (method != null && !method.equals(node)) return;
        for (String id : idsUnder(node)) {
            if (toRun.remove(id) && !toRun.contains(id)) results.end(id);
        }
    }

    private List<String> allIds() {
        List<String> ids = new ArrayList<>();
        for (TestIdentifier root : plan.getRoots()) ids.addAll(idsUnder(root));
        return ids;
    }

    /** The tests that it holds, or the one that it is a part of. */
    private List<String> idsUnder(TestIdentifier node) {
        List<String> ids = new ArrayList<>();
        TestIdentifier method = methodOf(node);
        if (method != null) ids.add(id(method));
        else for (TestIdentifier child : plan.getChildren(node)) ids.addAll(idsUnder(child));
        return ids;
    }

    /** The outermost method that it is, or is in. Null for a class. */
    private TestIdentifier methodOf(TestIdentifier node) {
        TestIdentifier method = null;
        for (; node != null; node = plan.getParent(node).orElse(null)) {
            if (id(node) != null) method = node;
        }
        return method;
    }

    private static String id(TestIdentifier node) {
        return id(node.getSource().orElse(null));
    }

    private static String id(TestSource source) {
        if (!(source instanceof MethodSource)) return null;
        return ((MethodSource) source).getClassName() + "#" + ((MethodSource) source).getMethodName();
    }
}
