// Runs one test of Catch2's. A crash is left to the sandbox to report.
#define CATCH_CONFIG_RUNNER
#define CATCH_AMALGAMATED_CUSTOM_MAIN
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include FRAMEWORK

#include <cstring>
#include <string>

#include "seedjudge_harness.h"

void seedjudge_test(void (*)(), const char *name) {
    std::string filter;
    for (const char *at = name; *at; at++) filter += std::strchr("\\,[]*\"~-", *at) ? std::string{'\\', *at} : std::string{*at};
    const char *arguments[] = {"tests", "--reporter", "compact", filter.c_str()};
    Catch::Session session;
    session.applyCommandLine(4, arguments);
    auto all = Catch::getAllTestCasesSorted(session.config());
    if (Catch::filterTests(all, session.config().testSpec(), session.config()).empty())
        return seedjudge_raw("?it is not in the build: is it under an #if?");
    seedjudge_bool(session.run() == 0);
}
