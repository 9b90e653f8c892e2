//! What students get of a package's samples.

use super::{NEWER, package, printing, program};
use crate::harness::Course;

const JURY_ONLY: &str = "jury-only";

/// The text of every file in the folder.
fn everything_in(course: &Course, folder: &str) -> String {
    let files = walkdir::WalkDir::new(course.path(folder)).into_iter().flatten();
    files.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect()
}

fn bundled_with(validator: &str) -> Course {
    let course = package(&[
        ("problem.yaml", &format!("{NEWER}limits: {{time_limit: 1}}")),
        ("output_validator/v.c", &program(validator)),
        ("data/sample/1.ans", JURY_ONLY),
        ("data/sample/1.out", "2\n"),
    ]);
    course.run("bundle double --out handout").exits(0);
    assert!(!everything_in(&course, "handout").contains(JURY_ONLY));
    course
}

#[test]
fn a_bundle_has_the_output_that_is_meant_for_teams() {
    let course = bundled_with("return n == 2 ? 42 : 43;");
    assert_eq!(course.read("handout/problems/double/cases/sample/1.out"), "2\n");
    course.write("right.c", printing("2 * n")).write("wrong.c", printing("0"));
    course.run("diff right.c --problem handout/problems/double").exits(0);
    course.run("diff wrong.c --problem handout/problems/double").exits(1);
}

#[test]
fn a_sample_that_its_checker_cannot_judge_without_the_jurys_answer_is_only_to_read() {
    let course = bundled_with(r#"return fgetc(fopen(v[2], "r")) == 'j' ? 42 : 1;"#);
    assert_eq!(course.read("handout/problems/double/samples/sample/1.out"), "2\n");
    assert!(course.read("handout/README.md").contains("no case that can be run"));
    assert!(!course.path("handout/problems/double.toml").exists());
}

#[test]
fn an_interactors_input_is_in_neither_the_bundle_nor_the_feedback() {
    let course = package(&[
        ("problem.yaml", "validation: custom interactive\nlimits: {time_limit: 1}"),
        ("output_validators/v.c", "int main(void) { return 43; }"),
        ("data/sample/1.in", JURY_ONLY),
        ("data/sample/1.interaction", "<ready\n>42\n"),
    ]);
    course.run("bundle double --out handout").exits(0).says("1 sample to read");
    course.write("class/ada.c", printing("0")).run("grade class -p double --out results").exits(0);
    for folder in ["handout", "results/feedback"] {
        let text = everything_in(&course, folder);
        assert!(text.contains("ready") && !text.contains(JURY_ONLY), "{text}");
    }
}
