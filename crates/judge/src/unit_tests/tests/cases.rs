use crate::problem::Problem;
use crate::problem::scratch::{folder, load, mangled, seeded};
use crate::score::{Credit, score};
use crate::unit_tests::{Listing, cases::put_tests};
use proptest::prelude::*;
use seedjudge_lang::unit_tests::UnitTest;

const TESTS: &str = "import unittest\n\nclass T(unittest.TestCase):\n    def test_a(self): pass\n";
const GROUP: &str = "[[group]]\nname = 'unit'\npoints = 60\ntests = 'test_lab.py'\n";

fn test(name: &str, line: usize) -> UnitTest {
    let (id, file) = (format!("{name}@{line}"), "test_lab.py".into());
    UnitTest { id, name: name.into(), file, line, ..UnitTest::default() }
}

fn three() -> Vec<UnitTest> {
    vec![test("T.test_a", 1), test("T.test_b[1]", 2), test("T.test_b[2]", 3)]
}

fn listed(text: &str, tests: Vec<UnitTest>, skipped: &[&str]) -> Result<Problem, String> {
    let mut problem = load(&folder(&[("p.toml", text), ("test_lab.py", TESTS)]), "p.toml")?;
    let suite_of = |number: usize| problem.suite.probes[number].suite().cloned();
    let mut cases = problem.suite.cases.iter().enumerate();
    let (at, suite) =
        cases.find_map(|(at, case)| Some((at, suite_of(case.invocation.probe?)?))).unwrap();
    let skipped = skipped.iter().map(|&id| id.into()).collect();
    put_tests(&mut problem, at, &suite, Listing { tests, skipped, ..Listing::default() })
        .map_err(|error| format!("{error} / {}", error.hint().unwrap_or_default()))?;
    Ok(problem)
}

/// Each case and rule, with the score of a program that passes it alone.
fn worths(problem: &Problem) -> String {
    let count = problem.suite.case_names().count();
    let worth = |(at, name)| {
        let credit = |index| Credit { accepted: index == at, partial: None };
        format!("{name}={}", score(problem, &Vec::from_iter((0..count).map(credit))).unwrap())
    };
    problem.suite.case_names().enumerate().map(worth).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_longest_pattern_counts_and_goes_before_the_tests_own_weight() {
    let mut tests = three();
    (tests[0].weight, tests[1].weight) = (Some(3.0), Some(9.0));
    let text = format!("{GROUP}weights = {{ 'test_b*' = 2, 'test_b[2]' = 1 }}");
    let problem = listed(&text, tests, &[]).unwrap();
    assert_eq!(worths(&problem), "T.test_a=30 T.test_b[1]=20 T.test_b[2]=10");
}

#[test]
fn weights_that_cannot_be_meant_are_refused() {
    let error = |weights| listed(&format!("{GROUP}weights = {weights}"), three(), &[]).unwrap_err();
    let said = error("{ est_a = 2 }");
    assert!(said.contains("like `est_a`") && said.contains("T.test_a, T.test_b[1]"), "{said}");
    assert!(error("{ '*' = 0 }").contains("every test has the weight 0"));
    let negative = vec![UnitTest { weight: Some(-1.0), ..test("a", 1) }];
    assert!(listed(GROUP, negative, &[]).unwrap_err().contains("not a number from 0 up"));
}

#[test]
fn other_cases_and_rules_keep_their_points_and_their_calls() {
    let call = |name| format!("[[group.case]]\ncall = '{name}()'\nreturns = 1\n");
    let later = format!("[[group]]\nname = 'later'\npoints = 7\n{}", call("g"));
    let rule = "[[rule]]\nname = 'plain'\nforbid = ['eval']\npoints = 5";
    let problem = listed(&format!("{GROUP}{}{later}{rule}", call("f")), three(), &[]).unwrap();
    assert_eq!(worths(&problem), "f()=15 T.test_a=15 T.test_b[1]=15 T.test_b[2]=15 g()=7 plain=5");
    for case in &problem.suite.cases {
        let probe = &problem.suite.probes[case.invocation.probe.unwrap()];
        let name = probe.test().map_or_else(|| probe.sources()[""].clone(), |it| it.name.clone());
        assert_eq!((Some(probe.number), &name), (case.invocation.probe, &case.name));
    }
}

#[test]
fn cases_follow_the_source_and_a_skipped_test_is_none() {
    let tests = vec![test("b", 9), test("gone", 5), test("a", 2), test("a", 1)];
    let problem = listed(GROUP, tests, &["gone@5"]).unwrap();
    assert_eq!(worths(&problem), "a=20 a (2)=20 b=20");
    assert!(problem.checks.skipped[0].contains("gone is no case"));
    assert!(listed(GROUP, vec![test("a", 1)], &["a@1"]).unwrap_err().contains("every test is"));
}

#[test]
fn a_marked_test_is_hidden_keeps_its_share_and_is_in_no_public_list() {
    let mut tests = three();
    (tests[0].hidden, tests[0].weight) = (true, Some(4.0));
    let problem = listed(GROUP, tests, &[]).unwrap();
    assert_eq!(worths(&problem), "T.test_b[1]=10 T.test_b[2]=10 T.test_a=40");
    let hidden = problem.suite.cases.iter().map(|it| problem.suite.groups[it.group].hidden);
    assert_eq!(Vec::from_iter(hidden), [false, false, true]);
    let public = Listing::of(problem.suite.test_suites().next().unwrap());
    assert!(!format!("{public:?}").contains("test_a"));
}

/// The paths of the first group's files.
fn files_of(text: &str, names: &[&str]) -> Result<Vec<String>, String> {
    let files: Vec<_> = names.iter().map(|&name| (name, TESTS)).chain([("p.toml", text)]).collect();
    let problem = load(&folder(&files), "p.toml")?;
    Ok(problem.suite.test_suites().next().unwrap().files.iter().map(|it| it.path.clone()).collect())
}

#[test]
fn a_public_folder_brings_no_solution_and_nothing_of_a_hidden_group() {
    let text = "reference = 't/lab.py'\n[[group]]\npoints = 1\ntests = 't'\n\
        [[group]]\npoints = 1\nhidden = true\ntests = 't/more'\n\
        [[group.case]]\ninput = { file = 't/in.txt' }\noutput = { file = 't/out.txt' }";
    let names =
        ["t/lab.py", "t/test_a.py", "t/data.txt", "t/more/test_b.py", "t/in.txt", "t/out.txt"];
    let mut files = files_of(text, &names).unwrap();
    files.sort();
    assert_eq!(files, ["data.txt", "test_a.py"]);
}

#[test]
fn tests_in_the_starter_bring_their_conftest_and_none_of_the_starters_code() {
    let files = [
        ("p.toml", "starter = 's'\n[[group]]\npoints = 1\ntests = 's/test_a.py'"),
        ("s/test_a.py", "import utils\ndef test_a(n): assert utils.twice(n)"),
        ("s/conftest.py", "import pytest"),
        ("s/utils.py", "def twice(n): pass"),
    ];
    let problem = load(&folder(&files), "p.toml").unwrap();
    let paths = problem.suite.test_suites().flat_map(|it| &it.files).map(|it| &it.path);
    assert_eq!(Vec::from_iter(paths), ["test_a.py", "conftest.py"]);
}

#[test]
fn a_folder_cannot_be_both_the_tests_and_a_solution() {
    let text = "starter = 't'\n[[group]]\npoints = 1\ntests = 't'";
    assert!(files_of(text, &["t/test_a.py"]).unwrap_err().contains("is a solution too"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_mangled_group_of_tests_loads_or_is_refused_with_its_place(
        (text, list, tests) in prop_oneof![
            (mangled(LISTED.as_bytes()), Just(LIST.into()), Just(TESTS.into())),
            (Just(LISTED.into()), mangled(LIST.as_bytes()), Just(TESTS.into())),
            (Just(LISTED.into()), Just(LIST.into()), mangled(TESTS.as_bytes())),
        ]
    ) {
        let files: [(_, Vec<u8>); 4] =
            [("p.toml", text), ("l.json", list), ("t/test_a.py", tests), ("t/d/x", vec![0])];
        match load(&folder(&files), "p.toml") {
            Ok(problem) => prop_assert!(problem.suite.test_suites().all(|it| !it.files.is_empty())),
            Err(said) => prop_assert!(said.contains("p.toml"), "{said}"),
        }
    }
}

const LISTED: &str = "[[group]]\npoints = 5\ntests = ['t/test_a.py', 't/d']\n\
    weights = { 'a*' = 2 }\ntest_list = 'l.json'\n";
const LIST: &str = r#"{"tests": [{"id": "a", "name": "a"}], "skipped": [], "is_proven": true}"#;
