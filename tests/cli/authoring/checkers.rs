use super::{ECHO, echo, with_number};
use crate::harness::{Course, Ran, grade_of};

/// Grades a program that is right, one that prints 7, and one that prints nothing.
fn graded_by(protocol: &str, checker: &str) -> (Course, Ran) {
    let course = echo(&format!("[compare]\nchecker = 'c.c'\nprotocol = '{protocol}'"));
    let number = "int number(FILE *file) { int n; return fscanf(file, \"%d\", &n) == 1 ? n : -1; }";
    let headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>";
    course.write(
        "problems/c.c",
        format!("{headers}\n{number}\nint main(int c, char **v) {{ {checker} }}"),
    );
    course.write("submissions/echo/right.c", ECHO);
    course.write("submissions/echo/seven.c", with_number("puts(\"7\");"));
    course.write("submissions/echo/silent.c", with_number(""));
    let ran = course.run("grade --json -");
    (course, ran)
}

fn results(ran: &Ran) -> [String; 3] {
    let gradebook = ran.json();
    ["right", "seven", "silent"]
        .map(|id| grade_of(&gradebook, id))
        .map(|grade| format!("{} {}", grade["verdict"].as_str().unwrap(), grade["score"]))
}

#[test]
fn an_icpc_checker_accepts_scores_and_explains() {
    let checker = r#"int n = number(stdin); char path[99];
        sprintf(path, "%s%s", v[3], n == 7 ? "score_multiplier.txt" : "teammessage.txt");
        fputs(n == 7 ? "0.25" : "say a number", fopen(path, "w"));
        return n == 7 || n == number(fopen(v[2], "r")) ? 42 : 43;"#;
    let ran = graded_by("icpc", checker).1.exits(0).says("say a number");
    assert_eq!(results(&ran), ["AC 100.0", "AC 25.0", "WA 0.0"]);
}

#[test]
fn a_testlib_checker_tells_a_wrong_answer_from_a_wrong_layout() {
    let checker = r#"int n = number(fopen(v[2], "r")); fputs("as judged", stderr);
        return n < 0 ? 2 : n != number(fopen(v[3], "r"));"#;
    let ran = graded_by("testlib", checker).1.exits(0).says("as judged");
    assert_eq!(results(&ran), ["AC 100.0", "WA 0.0", "PE 0.0"]);
}

#[test]
fn a_broken_checker_leaves_everyone_ungraded_and_fails_check() {
    for (protocol, checker) in
        [("icpc", "abort();"), ("icpc", "return 0;"), ("testlib", "return 3;")]
    {
        let (course, ran) = graded_by(protocol, checker);
        assert_eq!(results(&ran.exits(3)), ["JE null"; 3], "{checker}");
        course.run("check").exits(3).says("c.c");
    }
}

#[test]
fn a_hanging_checker_leaves_the_submission_ungraded() {
    let course = Course::new();
    let problem = "reference = 'builtin:monster'\nseeds = [1]\nlimits.time = '300ms'\ncompare.checker = 'c.c'";
    let spin =
        "#include <time.h>\nint main(void) { while (clock() < 20 * CLOCKS_PER_SEC) {} return 42; }";
    course
        .write("problems/p.toml", problem)
        .write("problems/c.c", spin)
        .write("submissions/p/ada.c", ECHO);
    let gradebook = course.run("grade --json -").exits(3).json();
    assert!(grade_of(&gradebook, "ada")["score"].is_null());
}

#[test]
fn a_testlib_checkers_partial_credit_is_a_percentage_even_when_it_is_nothing() {
    let checker = r#"int n = number(fopen(v[2], "r")), percent = n < 0 ? 0 : n == 7 ? 40 : 100;
        fprintf(stderr, "partially correct (%d) so far\n", percent); return percent;"#;
    let ran = graded_by("testlib", checker).1.exits(0).says("partially correct (40) so far");
    assert_eq!(results(&ran), ["AC 100.0", "AC 40.0", "WA 0.0"]);
}

#[test]
fn a_message_for_the_team_is_shown_with_an_accepted_case_too() {
    let checker = r#"fputs("0.5", fopen("score_multiplier.txt", "w"));
        fputs("a longer route", fopen("teammessage.txt", "w")); return 42;"#;
    let (course, ran) = graded_by("icpc", checker);
    assert_eq!(results(&ran), ["AC 50.0"; 3]);
    assert_eq!(grade_of(&ran.json(), "right")["cases"][0]["reason"], "a longer route");
    course.run("diff submissions/echo/right.c").says("a longer route");
}

#[test]
fn an_empty_score_or_two_scores_leave_everyone_ungraded() {
    let both =
        r#"fputs("1", fopen("score.txt", "w")); fputs("1", fopen("score_multiplier.txt", "w"));"#;
    for scores in [r#"fopen("score.txt", "w");"#, both] {
        let ran = graded_by("icpc", &format!("{scores} return 42;")).1;
        assert_eq!(results(&ran.exits(3)), ["JE null"; 3], "{scores}");
    }
}
