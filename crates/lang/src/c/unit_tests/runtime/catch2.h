// Drives Catch2 2 and 3.
#define CATCH_CONFIG_RUNNER
#define CATCH_AMALGAMATED_CUSTOM_MAIN
#include FRAMEWORK

// Only Catch 1 has this macro.
#ifdef INTERNAL_CATCH_REGISTER_LEGACY_REPORTER
int seedjudge_run_tests(void) {
    seedjudge_cannot_run("this machine's catch.hpp is Catch 1, which is not supported: include <catch2/catch.hpp>");
    return 1;
}
#else

#include <sstream>
#include <string>
#include <vector>

namespace {
const char CONTROL[] = "seedjudge control";
// The numbers of the tests that are still to start, the last first.
std::vector<int> waiting;
int failed_assertions;

#if CATCH_VERSION_MAJOR >= 3
typedef Catch::TestCaseHandle Test;
const Catch::TestCaseInfo &info_of(const Test &test) { return test.getTestCaseInfo(); }
#define SEEDJUDGE_BASE Catch::StreamingReporterBase
#else
typedef Catch::TestCase Test;
const Catch::TestCaseInfo &info_of(const Test &test) { return test; }
#define SEEDJUDGE_BASE Catch::StreamingReporterBase<Reporter>
#endif

// Only versions from 3.3 can skip.
template <class Counts> auto has_skipped(const Counts &counts, int) -> decltype(counts.skipped > 0) { return counts.skipped > 0; }
template <class Counts> bool has_skipped(const Counts &, long) { return false; }

struct Reporter : SEEDJUDGE_BASE {
    using StreamingReporterBase::StreamingReporterBase;
    bool is_control = false, has_crashed = false;

    static std::string getDescription() { return "Reports to seedjudge"; }

    void testCaseStarting(const Catch::TestCaseInfo &info) override {
        StreamingReporterBase::testCaseStarting(info);
        is_control = info.name == CONTROL;
        if (is_control) return;
        seedjudge_start(waiting.back());
        waiting.pop_back();
    }

    void assertionStarting(const Catch::AssertionInfo &) override {}
#if CATCH_VERSION_MAJOR >= 3
    void assertionEnded(const Catch::AssertionStats &stats) override { take(stats); }
#else
    bool assertionEnded(const Catch::AssertionStats &stats) override { return take(stats), true; }
#endif

    void take(const Catch::AssertionStats &stats) {
        const Catch::AssertionResult &result = stats.assertionResult;
        // The signal is raised again, and the sandbox reports it.
        has_crashed |= result.getResultType() == Catch::ResultWas::FatalErrorCondition;
        if (result.isOk()) return;
        failed_assertions++;
        std::ostringstream text;
        // The first section is the test itself.
        for (size_t i = 1; i < m_sectionStack.size(); i++) text << "in \"" << m_sectionStack[i].name << "\": ";
        if (result.hasExpression()) text << result.getExpressionInMacro();
        if (result.hasExpandedExpression()) text << " with expansion " << result.getExpandedExpression();
        if (result.getResultType() == Catch::ResultWas::ThrewException) text << " threw an exception:";
        if (result.getResultType() == Catch::ResultWas::DidntThrowException) text << " threw no exception";
        bool has_message = !result.hasMessage();
        for (const auto &info : stats.infoMessages) {
            text << " " << info.message;
            has_message |= info.message == std::string(result.getMessage());
        }
        if (!has_message) text << " " << result.getMessage();
        seedjudge_note(text.str().c_str(), result.getSourceInfo().file, result.getSourceInfo().line);
    }

    void testCaseEnded(const Catch::TestCaseStats &stats) override {
        StreamingReporterBase::testCaseEnded(stats);
        if (is_control || has_crashed) return;
        const Catch::Counts &counts = stats.totals.testCases;
        seedjudge_end(counts.failed ? SEEDJUDGE_FAILED : has_skipped(counts, 0) ? SEEDJUDGE_SKIPPED : SEEDJUDGE_PASSED);
    }
};

int fails(seedjudge_function control) {
    int before = failed_assertions;
    control();
    return failed_assertions > before;
}

void run_controls() { seedjudge_run_controls(fails); }

// As JSON. What is no number becomes -1, which the grader refuses.
std::string weight_in(const std::string &tags) {
    const std::string start = "[weight=";
    size_t at = tags.find(start);
    if (at == std::string::npos) return "null";
    std::istringstream rest(tags.substr(at + start.size()));
    double weight;
    std::ostringstream json;
    json << (rest >> weight && rest.get() == ']' ? weight : -1);
    return json.str();
}

Catch::AutoReg control_test(Catch::makeTestInvoker(run_controls), CATCH_INTERNAL_LINEINFO, Catch::StringRef(), Catch::NameAndTags{CONTROL});
}

CATCH_REGISTER_REPORTER("seedjudge", Reporter)

int seedjudge_run_tests(void) {
    // `*` takes in the hidden tests too.
    const char *arguments[] = {"tests", "--reporter", "seedjudge", "--order", "decl", "*"};
    Catch::Session session;
    if (session.applyCommandLine(sizeof arguments / sizeof *arguments, arguments))
        seedjudge_cannot_run("Catch2 cannot register the tests: look for a tag that it does not allow");
    // A filter cannot tell `Size` from `size`, so the registry's own list is cut down instead.
    auto &tests = const_cast<std::vector<Test> &>(Catch::getRegistryHub().getTestCaseRegistry().getAllTestsSorted(session.config()));
    std::vector<Test> chosen;
    for (const Test &test : tests) {
        const Catch::TestCaseInfo &info = info_of(test);
        if (info.name == CONTROL) {
            chosen.insert(chosen.begin(), test);
            continue;
        }
        if (info.isHidden() && !SEEDJUDGE_RUNS_SWITCHED_OFF) continue;
        int number = seedjudge_found(info.name.c_str(), info.lineInfo.file, info.lineInfo.line, weight_in(info.tagsAsString()).c_str());
        if (number < 0) continue;
        chosen.push_back(test);
        waiting.insert(waiting.begin(), number);
    }
    tests.swap(chosen);
    if (!seedjudge_is_listing()) session.run();
    return seedjudge_done();
}
#endif
