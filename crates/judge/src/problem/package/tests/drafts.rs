//! YAML as older versions, drafts and scripts write it.

use super::{NEWER, with};

const DRAFT: &str = "problem_format_version: 2023-07-draft\ntype: scoring\n";

#[test]
fn the_last_of_a_repeated_key_counts_in_every_file() {
    let problem = with(&[
        ("problem.yaml", "name: A\nlimits: {memory: 9, memory: 64}\nname: B"),
        ("data/secret/testdata.yaml", "input_validator_flags: a=1\ninput_validator_flags: b=2"),
        ("submissions/submissions.yaml", "odd: {score: 1}\nodd: {score: 2}"),
        ("submissions/odd/a.c", ""),
    ]);
    let problem = problem.unwrap();
    assert_eq!((problem.title.as_str(), problem.limits.memory_bytes), ("B", 64 << 20));
    assert_eq!(problem.suite.groups[1].validator_args.for_all, ["b=2"]);
    let scores: Vec<_> = problem.checks.solutions[0].promises.iter().map(|it| it.score).collect();
    assert_eq!(scores, [Some((2.0, 2.0))]);
}

#[test]
fn a_drafts_scoring_means_what_the_final_keys_mean() {
    let scoring = |group| {
        let files = [("problem.yaml", DRAFT), ("data/secret/a/testdata.yaml", group)];
        with(&files).unwrap().suite.scoring
    };
    let final_keys = scoring("max_score: 40\nscore_aggregation: min\nrequire_pass: sample");
    assert_eq!(scoring("scoring: {score: 40, aggregation: min, require_pass: sample}"), final_keys);
    assert_eq!(final_keys.best(), 40.0);
    assert_eq!(scoring("scoring: {score: 5, max_score: 15, aggregation: sum}").best(), 15.0);
}

#[test]
fn scores_in_problem_yaml_overrule_those_of_the_groups() {
    let problem = with(&[
        ("problem.yaml", "type: scoring\ngrading: {accept_score: 7, on_reject: grade}"),
        ("data/secret/testdata.yaml", "accept_score: 50"),
    ]);
    let scoring = problem.unwrap().suite.scoring;
    assert_eq!((scoring.best(), scoring.stops_at_failure), (14.0, false));
}

#[test]
fn a_typo_is_led_to_the_key_of_the_packages_own_version() {
    let typos = [
        ("", "time_multipliers: 1", "time_multiplier"),
        ("", "time_multiplierss: 1", "time_multiplier"),
        (NEWER, "time_multiplier: {ac_to_time_limit: 3}", "time_multipliers"),
        (NEWER, "time_multiplie: 3", "time_multipliers"),
    ];
    for (version, typo, key) in typos {
        let error = with(&[("problem.yaml", &format!("{version}limits:\n  {typo}"))]).unwrap_err();
        assert!(error.ends_with(&format!("the closest is `{key}`")), "{error}");
    }
    let error = with(&[("data/testdata.yaml", "output_validator_arg: x")]).unwrap_err();
    assert!(error.ends_with("the closest is `output_validator_flags`"), "{error}");
}

#[test]
fn a_wrong_value_gives_its_line_in_every_file() {
    let faults = [
        ("data/testdata.yaml", "hint: x\non_reject: stop\nrange: 1", ":2: `on_reject` takes break"),
        ("data/testdata.yaml", "hint: x\nhint: y\nrange: 3 1\n", ":3: `range` takes two numbers"),
        ("data/sample/1.yaml", "\ngrading: custom\nhint: x", ":2: seedjudge does not support"),
        ("data/sample/1.yaml", "\na: b: c", ":2: this is not YAML"),
        ("submissions/submissions.yaml", "a:\n  score: 1\n  required: [X]", ":3: `required` takes"),
        ("submissions/submissions.yaml", "a:\n'b{':\n  score: 1", ":2: `b{` is not a pattern"),
    ];
    for (name, text, wanted) in faults {
        let error = with(&[(name, text)]).unwrap_err();
        assert!(error.starts_with(&format!("{name}{wanted}")), "{error}");
    }
    let error = with(&[("problem.yaml", "grading:\n  range: 0 1\n  objective: min")]).unwrap_err();
    assert!(error.starts_with("problem.yaml:3:"), "{error}");
}

#[test]
fn a_constant_fills_its_variants_and_leaves_other_braces_alone() {
    let constants = format!("{NEWER}constants: {{k: {{value: 3, tex: three}}, e: 0.5}}");
    let statement = "{{k}} {{k.tex}} {{e.value}} {{{e}}} {{k.gone}} {{gone}}";
    let problem = with(&[("problem.yaml", &constants), ("statement/problem.en.md", statement)]);
    assert_eq!(problem.unwrap().statement.unwrap(), "3 three 0.5 {0.5} {{k.gone}} {{gone}}");
}
