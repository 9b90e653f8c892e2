// Drives GoogleTest. A `RUN_ALL_TESTS` in the teacher's `main` comes here.
#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <map>
#include <string>

// GoogleTest captures output in /tmp, which the sandbox closes.
extern "C" __attribute__((weak)) int mkstemp(char *name) {
    const std::string closed = "/tmp/";
    if (std::string(name).rfind(closed, 0) == 0) std::string(".////").copy(name, closed.size());
    return mkostemp(name, 0);
}

namespace {
using namespace testing;

// The numbers of the tests that are still to start.
std::map<std::string, int> waiting;

std::string name_of(const TestInfo &test) { return std::string(test.test_suite_name()) + "." + test.name(); }

bool is_disabled(const TestInfo &test) {
    return (std::string("/") + test.test_suite_name() + "/" + test.name()).find("/DISABLED_") != std::string::npos;
}

void note(const TestResult &result, const std::string &start) {
    for (int i = 0; i < result.total_part_count(); i++) {
        const TestPartResult &part = result.GetTestPartResult(i);
        if (!part.passed()) seedjudge_note((start + part.summary()).c_str(), part.file_name(), part.line_number());
    }
}

struct Listener : EmptyTestEventListener {
    void OnTestStart(const TestInfo &test) override {
        seedjudge_start(waiting.at(name_of(test)));
        waiting.erase(name_of(test));
    }

    void OnTestEnd(const TestInfo &test) override {
        const TestResult &result = *test.result();
        const TestResult &set_up = UnitTest::GetInstance()->current_test_suite()->ad_hoc_test_result();
        note(set_up, "in SetUpTestSuite: ");
        note(result, test.value_param() ? std::string("with ") + test.value_param() + ": " : "");
        seedjudge_end(result.Failed() || set_up.Failed() ? SEEDJUDGE_FAILED : result.Skipped() ? SEEDJUDGE_SKIPPED : SEEDJUDGE_PASSED);
    }
};

int fails(seedjudge_function control) {
    TestPartResultArray results;
    ScopedFakeTestPartResultReporter reporter(&results);
    control();
    return results.size() > 0 && results.GetTestPartResult(0).failed();
}

void require_processes() {
    pid_t child = fork();
    if (child == 0) _exit(0);
    if (child < 0) seedjudge_cannot_run("a death test starts a process: add `processes = 2` under [limits]");
    waitpid(child, nullptr, 0);
}
}

int seedjudge_run_tests(void) {
    if (SEEDJUDGE_HAS_DEATH_TESTS) require_processes();
    InitGoogleTest();
    UnitTest &all = *UnitTest::GetInstance();
    std::string filter;
    for (int i = 0; i < all.total_test_suite_count(); i++) {
        const TestSuite &suite = *all.GetTestSuite(i);
        for (int j = 0; j < suite.total_test_count(); j++) {
            const TestInfo &test = *suite.GetTestInfo(j);
            if (is_disabled(test) && !SEEDJUDGE_RUNS_SWITCHED_OFF) continue;
            int number = seedjudge_found(name_of(test).c_str(), test.file(), test.line(), nullptr);
            if (number < 0) continue;
            waiting[name_of(test)] = number;
            filter += name_of(test) + ":";
        }
    }
    if (seedjudge_is_listing()) return seedjudge_done();
    seedjudge_run_controls(fails);
    GTEST_FLAG(filter) = filter;
    GTEST_FLAG(also_run_disabled_tests) = true;
    GTEST_FLAG(repeat) = 1;
    delete all.listeners().Release(all.listeners().default_result_printer());
    all.listeners().Append(new Listener);
    (void)all.Run();
    // An environment's set-up has kept these from starting.
    for (const auto &test : waiting) {
        seedjudge_start(test.second);
        note(all.ad_hoc_test_result(), "in the environment's SetUp: ");
        seedjudge_end(all.ad_hoc_test_result().Skipped() ? SEEDJUDGE_SKIPPED : SEEDJUDGE_FAILED);
    }
    return seedjudge_done();
}
