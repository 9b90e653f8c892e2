package seedjudge_harness;

import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Runs one test of JUnit 5's, with each of its parameters. */
final class SeedjudgeJUnit5 {
    private SeedjudgeJUnit5() {}

    static String run(Class<?> tests, String method) throws Throwable {
        PostDiscoveryFilter byName = test -> FilterResult.includedIf(test.getSource()
                .map(it -> !(it instanceof MethodSource) || ((MethodSource) it).getMethodName().equals(method))
                .orElse(true));
        SummaryGeneratingListener listener = new SummaryGeneratingListener();
        LauncherFactory.create().execute(LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectClass(tests))
                .filters(byName, EngineFilter.includeEngines("junit-jupiter"))
                .build(), listener);
        TestExecutionSummary summary = listener.getSummary();
        Throwable failure = summary.getFailures().isEmpty() ? null : summary.getFailures().get(0).getException();
        return SeedjudgeHarness.ofTest(summary.getTestsSucceededCount(), failure);
    }
}
