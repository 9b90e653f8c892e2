use super::echo;
use crate::harness::Course;
use std::fs;

/// A student's copy of these problems of the library.
fn handout(problems: &str) -> Course {
    let (teacher, student) = (Course::new(), Course::new());
    teacher
        .copy("problems")
        .run(&format!("bundle {problems} --out '{}'", student.path("").display()))
        .exits(0);
    student
}

#[test]
fn a_bundle_holds_nothing_secret() {
    let student = handout("monster huffman");
    for entry in walkdir::WalkDir::new(student.path("")).into_iter().flatten() {
        let name = entry.file_name().to_string_lossy();
        let secrets = ["reference", "generator", "validator", "mistakes", "rng", "edges"];
        assert!(!secrets.iter().any(|secret| name.contains(secret)), "{name}");
    }
    let problem_file = student.read("problems/monster.toml");
    assert!(!["seeds", "hidden", "reference", "hint"].iter().any(|key| problem_file.contains(key)));
    assert_eq!(fs::read_dir(student.path("problems/monster/cases")).unwrap().count(), 2 * 4);
}

#[test]
fn students_run_the_same_diff_in_a_bundle() {
    let student = handout("monster huffman guess-live");
    student.copy("submissions");
    for right in ["monster/ada.c", "huffman/bo.c", "guess-live/hana.c"] {
        student.run(&format!("diff submissions/{right}")).exits(0);
    }
    student.run("diff submissions/guess-live/kim.c").exits(1);
    student
        .run("diff submissions/monster/eli.c --problem monster --case seed-42")
        .exits(1)
        .says("seed-42");
}

#[test]
fn a_bundle_overwrites_nothing() {
    let course = echo("");
    course.run("bundle --out .").exits(2).says("is there already");
    course.run("bundle --out handout.zip").exits(0);
    course.run("bundle --out handout.zip").exits(2);
    assert!(course.read("problems/echo.toml").contains("reference"));
}
