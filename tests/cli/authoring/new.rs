use crate::harness::{Course, has};

#[test]
fn a_new_problem_passes_check_in_each_language() {
    let course = Course::new();
    for language in ["c", "cpp", "rust"].into_iter().chain(has("python3").then_some("python")) {
        course.run(&format!("new 'in {language}' --language {language}")).exits(0);
        course.run(&format!("new calls-{language} --functions --language {language}")).exits(0);
    }
    let ran = course.run("check").exits(0).says("starts_at_zero.rs is caught");
    assert!(!ran.stdout.contains("warning") && !ran.stdout.contains("skipped"), "{}", ran.stdout);
}

#[test]
fn new_overwrites_nothing_and_stays_in_problems() {
    let course = Course::new();
    course.write("problems/sum/notes.txt", "mine");
    course.run("new sum").exits(2).says("is there already");
    course.run("new ../sum").exits(2).says("a name is letters");
    assert!(!course.path("problems/sum.toml").exists() && !course.path("sum.toml").exists());
}
