//! What a student reads: the list of assignments, the samples and the receipt.

use super::{FIXTURES, SUM, ServedCourse, in_hours};
use crate::client::between;

fn add_assignment(course: &ServedCourse, name: &str, extra: &str) {
    course.0.write(&format!("prog/{name}.toml"), format!("[[case]]\noutput = '3'\n{extra}"));
}

#[test]
fn the_list_has_the_time_left_verdicts_in_words_and_a_total_of_what_has_opened() {
    let course = ServedCourse::with(&format!(
        "due = {}\n[[assignment]]\nproblem = 'late.toml'\ndue = {}\ncloses = {}\n\
        [[assignment]]\nproblem = 'marked.toml'\n[[assignment]]\nproblem = 'later.toml'\nopens = {}",
        in_hours(80),
        in_hours(-1),
        in_hours(30),
        in_hours(5),
    ));
    add_assignment(&course, "late", "");
    add_assignment(&course, "later", "");
    add_assignment(&course, "marked", "[[rubric]]\nname = 'Style'\npoints = 20");
    let server = course.serve("");
    let ada = course.sign_in(&server, "ada");
    ada.graded("right.c");
    let three = [("language", "c"), ("source", "#include <stdio.h>\nint main() { puts(\"3\"); }")];
    let unmarked = ada.feedback(ada.upload("/assignments/marked", &three, &[]).unwrap());
    unmarked.says("not marked yet: Style").hides(&["Adjusted"]);
    let home = ada.get("/").says("3 days</span> left<").says("hours</span> left to hand in late");
    let home = home.says(">Accepted<").says("Not handed in").hides(&[">AC<"]);
    home.says("<b>100</b> <span>/ 320</span>").says("1 assignment with no score yet");
    course.sign_in(&server, "teacher").get("/").hides(&["Course total"]);
}

#[test]
fn a_receipt_counts_the_students_own_attempts_in_the_courses_zone_and_marks_the_error() {
    let dated = "[[assignment]]\nproblem = 'dated.toml'\ndue = '2099-01-01 12:00+05:45'";
    let course = ServedCourse::with(dated);
    add_assignment(&course, "dated", "");
    let server = course.serve("");
    let missing = "int ask(void);\nint main(void) {\n  return ask();\n}\n";
    let bo = course.sign_in(&server, "bo");
    let sent = bo.hand_in(missing).is(303);
    bo.once(sent.header("location"), |page| page.contains("that file may be missing"));
    let ada = course.sign_in(&server, "ada");
    let page = ada.feedback(ada.hand_in("int main(void) {\n  return x;\n}\n"));
    let page = page.says("<h1>Attempt 1</h1>").says("data-line=\"2\" data-mark=\"error\"");
    let page = page.says("class=\"has-error\" data-line=\"2\"");
    assert!(between(&page.text, "Received</dt><dd>", "<").ends_with("45"), "{}", page.text);
}

#[test]
fn the_samples_of_calls_and_tests_show_their_code_and_no_empty_input() {
    let course = ServedCourse::with("");
    let problem = "allow = ['c', 'rust']\n\
        [[case]]\ncall = { c = 'Add(1, 2)', rust = 'add(1, 2)' }\nreturns = 3\n\
        [[case]]\ncode = 'show(7);'\noutput = 'seven'\n\
        [[group]]\nname = 'secret'\nhidden = true\npoints = 1\n\
        [[group.case]]\ncall = 'secret(9)'\nreturns = 9\n";
    course.0.write(&format!("{FIXTURES}/sum.toml"), problem);
    let server = course.serve("");
    let page = course.sign_in(&server, "ada").get(SUM).says("Code in Rust").says("add(1, 2)");
    let page = page.says("it should return 3").says("show(7);").says("seven");
    page.hides(&["<figcaption>Input<", "secret(9)"]);
}
