//! Where the time limit comes from.

use super::{NEWER, with};

const INI: &str = "domjudge-problem.ini";

#[test]
fn a_time_limit_in_a_file_of_its_own_is_not_inferred() {
    let files = [
        (".timelimit", "2.5"),
        (".timelimit", "\u{feff}2.5\r\n\r\n"),
        (INI, "timelimit='2.5'\n"),
        (INI, "name = a=b\n; timelimit = 9\ntimelimit = \"2.5\" ; seconds\r\n"),
    ];
    for file in files {
        let problem = with(&[file, ("submissions/accepted/a.c", "")]).unwrap();
        assert_eq!((problem.limits.time_ms, problem.inferred_time.multiplier), (2500, None));
    }
    let problem = with(&[(INI, "color=red"), ("submissions/accepted/a.c", "")]).unwrap();
    assert_eq!(problem.inferred_time.multiplier, Some(5.0));
}

#[test]
fn of_several_time_limits_the_first_counts_and_another_value_draws_a_warning() {
    let limit = |yaml, ini, own| {
        let problem = with(&[("problem.yaml", yaml), (INI, ini), (".timelimit", own)]).unwrap();
        let warnings = problem.checks.warnings.iter().filter(|it| it.contains("another time"));
        (problem.limits.time_ms, warnings.count())
    };
    assert_eq!(limit("limits: {time_limit: 2}", "timelimit=3", "soon"), (2000, 2));
    assert_eq!(limit("", "timelimit=3", "4"), (3000, 1));
    assert_eq!(limit("", "timelimit=3", "3.0"), (3000, 0));
}

#[test]
fn a_time_limit_that_is_no_number_of_seconds_gives_its_line() {
    for (name, text) in [(".timelimit", "\n2,5"), (".timelimit", "\n0"), (INI, "a=1\ntimelimit=x")]
    {
        let error = with(&[(name, text)]).unwrap_err();
        assert!(error.starts_with(&format!("{name}:2: the time limit must be")), "{error}");
    }
}

#[test]
fn a_solution_bounds_the_limit_on_the_cases_where_it_may_not_time_out() {
    let timed = |version, folder: &str, settings| {
        let problem = with(&[
            ("problem.yaml", version),
            ("submissions/submissions.yaml", settings),
            (&format!("submissions/{folder}/a.c"), ""),
        ]);
        problem.unwrap().checks.solutions[0].timed_cases.clone()
    };
    for folder in ["accepted", "wrong_answer", "run_time_error"] {
        assert_eq!(timed(NEWER, folder, ""), [0, 1]);
        assert!(timed(NEWER, folder, "'*/a.c': {use_for_time_limit: false}").is_empty());
        assert_eq!(timed(NEWER, folder, "'*': {sample: {use_for_time_limit: false}}"), [1]);
    }
    for folder in ["time_limit_exceeded", "rejected", "brute_force"] {
        assert!(timed(NEWER, folder, "").is_empty());
        assert_eq!(timed(NEWER, folder, "'*': {sample: {permitted: [AC]}}"), [0]);
    }
    assert_eq!(timed(NEWER, "odd", "odd: {use_for_time_limit: lower}"), [0, 1]);
    assert!(timed("", "wrong_answer", "").is_empty());
}

#[test]
fn what_an_interactor_may_reject_is_not_timed() {
    let problem = with(&[
        ("problem.yaml", &format!("{NEWER}type: interactive")),
        ("output_validator/v.c", ""),
        ("submissions/run_time_error/a.c", ""),
        ("submissions/wrong_answer/a.c", ""),
    ]);
    let solutions = problem.unwrap().checks.solutions;
    assert_eq!(solutions.iter().map(|it| it.timed_cases.len()).collect::<Vec<_>>(), [2, 0]);
}

#[test]
fn wrong_solutions_alone_give_no_time_limit() {
    let problem = with(&[("problem.yaml", NEWER), ("submissions/wrong_answer/a.c", "")]).unwrap();
    assert_eq!(problem.inferred_time.multiplier, None);
    assert!(problem.checks.warnings.concat().contains("the default of 1 s"));
}
