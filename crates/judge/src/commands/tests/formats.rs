use crate::commands::results::{Doubt, Status, TestResult, gradescope, junit, tap};
use proptest::prelude::*;
use serde_json::json;

fn summary(tests: &[TestResult]) -> Vec<String> {
    let mark = |test: &TestResult| match test.status {
        Status::Passed => '+',
        Status::Failed => '-',
        Status::Skipped => 's',
        Status::ToDo { .. } => 't',
    };
    tests.iter().map(|test| format!("{}{}", mark(test), test.name)).collect()
}

#[test]
fn tap_gives_directives_escapes_and_unnamed_points() {
    let read = tap::read(
        "gcc -o t t.c\r\nTAP version 14\r\n1..7\r\nok 1 - adds\r\nnot ok 2 takes \\# and \\\\\n# got 3\n\
        ok 3\nok 4 - far # SKIP no network\nnot ok 5 - later #todo\nokay\nok 6 - issue #4 # time=3ms\nok",
    );
    let names = ["+adds", "-takes # and \\", "+test 3", "sfar", "tlater", "+issue #4", "+test 7"];
    assert_eq!(summary(&read.tests), names);
    assert_eq!((&*read.tests[1].message, read.doubt), ("got 3\n", None));
}

#[test]
fn a_yaml_block_is_a_message_whatever_it_holds() {
    let read = tap::read(
        "not ok 1 - a\n  ---\n  got: |\n    ok 2 - b\n    Bail out!\n  ...\nnot ok 2 - c\n  ---\n  x: 1\nok 3 - d\n",
    );
    assert_eq!(summary(&read.tests), ["-a", "-c", "+d"]);
    assert_eq!(read.tests[0].message, "got: |\n  ok 2 - b\n  Bail out!\n");
    assert_eq!(read.bailed_out, None);
}

#[test]
fn subtests_stand_for_their_parent_unless_it_fails_alone() {
    let read = tap::read(
        "# Subtest: a\n    ok 1 - x\n        not ok 1 - z\n    not ok 2 - y\n    1..2\nnot ok 1 - a\n\
        \x20   ok 1 - x\nnot ok 2 - b\n    ok 1 - x\nok 3 - c # skip\n# Subtest: d\n    ok 1 - x\n\
        \x20   Bail out! no disk\nok 4 - e\n",
    );
    let names = ["+a / x", "-a / y / z", "+b / x", "-b", "sc / x", "+d / x"];
    assert_eq!(summary(&read.tests), names);
    assert_eq!(read.bailed_out.as_deref(), Some("no disk"));
}

#[test]
fn plans_add_up_over_streams_and_a_buried_point_is_noticed() {
    assert_eq!(tap::read("1..1\nok 1 - a\nok 1 - b\n1..1\n").doubt, None);
    assert_eq!(tap::read("1..2\nok 1\n").doubt, Some(Doubt::Plan { planned: 2, given: 1 }));
    assert_eq!(tap::read("1..1\nx=3ok 1 - a\n").doubt, Some(Doubt::Interleaved));
}

#[test]
fn junit_is_read_as_each_tool_writes_it() {
    let tests = junit::read(
        r#"<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="pytest">
        <testcase classname="test_lab" name="test_a[1&lt;2]"/>
        <testcase classname="test_lab" name="test_b"><failure message="assert 1 == 2">def f():&#10;E &gt; 1</failure></testcase>
        <testcase classname="test_lab" name="test_c"><skipped type="pytest.xfail" message=""/></testcase>
        <testcase classname="" name="test_more"><error message="collection failure"/></testcase>
        </testsuite><testsuite name="Google">
        <testcase name="DISABLED_d" status="notrun" result="suppressed" classname="G"/>
        <testcase name="e" status="run" classname="G"><failure message="t.cc:3"><![CDATA[t.cc:3
<why>]]></failure></testcase>
        </testsuite><testsuite name="Surefire"><properties><property name="a" value="b"/></properties>
        <testcase name="f" classname="a.B"><flakyFailure message="once"><stackTrace>x</stackTrace></flakyFailure>
        <system-out><![CDATA[<failure/>]]></system-out></testcase></testsuite></testsuites>"#,
    )
    .unwrap();
    let names = "+test_lab.test_a[1<2] -test_lab.test_b stest_lab.test_c -test_more sG.DISABLED_d -G.e +a.B.f";
    assert_eq!(summary(&tests).join(" "), names);
    assert_eq!(tests[1].message, "assert 1 == 2\ndef f():\nE > 1\n");
    assert_eq!(tests[5].message, "t.cc:3\n<why>\n");
    for unfit in ["<html/>", "plain", "<testsuite><testcase/></testsuite>", "<testsuite></a>"] {
        assert!(junit::read(unfit).is_err(), "{unfit}");
    }
}

#[test]
fn gradescopes_status_goes_before_its_score_and_visibility_is_inherited() {
    let text = json!({"visibility": "after_due_date", "score": 7, "leaderboard": [], "tests": [
        {"name": "a", "score": 1, "max_score": 2, "visibility": "visible"},
        {"name": "b", "score": 1, "max_score": 2, "status": "passed"},
        {"status": "failed", "output": null},
    ]});
    let read = gradescope::read(&text.to_string()).unwrap();
    assert_eq!(summary(&read.tests), ["-a", "+b", "-test 3"]);
    assert!(read.tests.iter().map(|test| test.hidden).eq([false, true, true]));
    assert_eq!(read.total.unwrap().score, Some(7.0));
    for unfit in ["{}", "[]", r#"{"tests":[{"max_score":2}]}"#, r#"{"score":1,"visibility":"no"}"#]
    {
        assert!(gradescope::read(unfit).is_err(), "{unfit}");
    }
}

fn tests() -> impl Strategy<Value = Vec<(String, bool)>> {
    prop::collection::vec(("[a-z]([a-z0-9#\\\\<&\"é -]{0,8}[a-z])?", any::<bool>()), 1..8)
}

fn marked(tests: &[(String, bool)]) -> Vec<String> {
    tests.iter().map(|(name, ok)| format!("{}{name}", if *ok { '+' } else { '-' })).collect()
}

proptest! {
    #![proptest_config(test_support::seeded())]

    #[test]
    fn tap_that_is_written_is_read_back(tests in tests(), noise in "[A-Z#][ A-Za-j]{0,9}") {
        let point = |((name, ok), number): (&(String, bool), usize)| {
            let name = name.replace('\\', "\\\\").replace('#', "\\#");
            format!("{noise}\n{}ok {number} - {name}\n", if *ok { "" } else { "not " })
        };
        let text: String = tests.iter().zip(1..).map(point).collect();
        let read = tap::read(&format!("{text}1..{}", tests.len()));
        prop_assert_eq!((summary(&read.tests), read.doubt), (marked(&tests), None));
    }

    #[test]
    fn no_text_gives_more_passes_than_it_has_oks(
        text in "( {0,9}(ok|not ok|1\\.\\.|---|\\.\\.\\.|# Subtest:|é|#|\\\\)[ 0-9é#-]{0,4}\n?){0,14}"
    ) {
        let passed = tap::read(&text).tests.iter().filter(|it| it.status == Status::Passed).count();
        prop_assert!(passed <= text.matches("ok").count() - text.matches("not ok").count());
    }

    #[test]
    fn junit_is_read_back_whole_or_not_at_all(tests in tests(), cut in any::<prop::sample::Index>()) {
        let case = |(name, ok): &(String, bool)| {
            let (name, inner) = (quick_xml::escape::escape(name), if *ok { "" } else { "<error/>" });
            format!("<testcase name=\"{name}\">{inner}</testcase>")
        };
        let text = format!("<testsuite>{}</testsuite>", tests.iter().map(case).collect::<String>());
        prop_assert_eq!(summary(&junit::read(&text).unwrap()), marked(&tests));
        let start = String::from_utf8_lossy(&text.as_bytes()[..cut.index(text.len())]);
        prop_assert!(junit::read(&start).is_err());
    }

    #[test]
    fn json_is_read_back_whole_or_not_at_all(tests in tests(), cut in any::<prop::sample::Index>()) {
        let entry = |(name, ok): &(String, bool)| json!({"name": name, "score": u8::from(*ok), "max_score": 1});
        let text = json!({"tests": tests.iter().map(entry).collect::<Vec<_>>()}).to_string();
        prop_assert_eq!(summary(&gradescope::read(&text).unwrap().tests), marked(&tests));
        let start = String::from_utf8_lossy(&text.as_bytes()[..cut.index(text.len())]);
        prop_assert!(gradescope::read(&start).is_err());
    }
}
