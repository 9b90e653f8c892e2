use super::{ECHO, echo, with_number};
use crate::harness::{CHECKOUT, Course, Ran};

fn check_with(settings: &str, program: &str, body: &str) -> Ran {
    echo(settings).write(&format!("problems/{program}"), with_number(body)).run("check")
}

#[test]
fn the_whole_library_passes_check_without_a_warning() {
    let files = std::fs::read_dir(format!("{CHECKOUT}/problems")).unwrap().flatten();
    let listed = files.filter(|file| file.path().extension().is_some_and(|it| it == "toml"));
    let ran = Course::new()
        .copy("problems")
        .run("check")
        .exits(0)
        .says(&format!("{} problems checked", listed.count()));
    assert!(!ran.stdout.contains("warning"), "{}", ran.stdout);
}

#[test]
fn check_finds_a_generator_or_a_reference_that_follows_the_clock() {
    let clock = r#"printf("%ld\n", (long) time(NULL) + n);"#;
    check_with("generator = 'g.c'", "g.c", clock).exits(1).says("g.c is not deterministic");
    check_with("", "reference.c", clock).exits(1).says("reference.c is not deterministic");
}

#[test]
fn an_invalid_input_names_its_case_and_nobody_is_graded_against_it() {
    let course = echo("generator = 'reference.c'\nvalidator = 'v.c'");
    course.write(
        "problems/v.c",
        with_number(r#"if (n > 1) { fputs("too big", stderr); return 1; }"#),
    );
    course.run("check").exits(1).says("case seed-2 is not valid: problems/v.c says: too big");
    course.write("submissions/echo/ada.c", ECHO);
    assert_eq!(course.run("grade --json -").exits(2).says("seed-2").stdout, "");
}

#[test]
fn check_names_a_reference_that_crashes_or_does_not_build() {
    check_with("", "reference.c", "if (n == 2) abort();")
        .exits(1)
        .says("reference.c")
        .says("seed-2");
    check_with("", "reference.c", "nonsense").exits(1).says("reference.c: does not build");
}

#[test]
fn check_finds_a_stored_answer_that_the_reference_disputes() {
    let course = echo("cases = 'c'");
    course.write("problems/c/five.in", "5\n").write("problems/c/five.out", "6\n");
    course.run("check").exits(1).says("disagrees with the stored answer on case five");
    course.write("problems/echo.toml", "reference = 'builtin:monster'\ncases = 'c'");
    course.run("check").exits(1).says("disagrees with the stored answer on case five");
}

#[test]
fn check_wants_time_to_spare() {
    let busy = "while (n == 1 && clock() < CLOCKS_PER_SEC / 100 * 42) {} puts(\"1\");";
    check_with("[limits]\ntime = '800ms'", "reference.c", busy).exits(1).says("no time to spare");
}

#[test]
fn the_line_that_check_offers_catches_the_mistake() {
    let course = echo("[[mistake]]\nsource = 'm.c'");
    course.write("problems/m.c", with_number(r#"printf("%d\n", n % 7 ? n : 0);"#));
    let ran = course.run("check").exits(1).says("m.c is not caught");
    let line = ran.stdout.lines().find(|line| line.trim().starts_with("seeds = [1, 2, ")).unwrap();
    course.write(
        "problems/echo.toml",
        course.read("problems/echo.toml").replace("seeds = [1, 2]", line),
    );
    course.run("check").exits(0).says("m.c is caught");
}

#[test]
fn check_warns_of_untidy_case_files_and_passes() {
    let course = echo("cases = 'c'");
    course.write("problems/c/a.in", "\u{feff}1\r\n").write("problems/c/a.OUT", "1");
    course.write("problems/c/b.ans", "2\n");
    let ran = course.run("check").exits(0).says("(BOM) and CRLF").says("no final newline");
    ran.says("b.ans is unpaired").says("case a is a duplicate");
}

#[test]
fn a_problem_that_cannot_be_read_does_not_stop_the_others() {
    let course = echo("");
    course.write("problems/broken.toml", "\nseds = [1]");
    course.run("check").exits(2).says("broken.toml:2").says("2 problems checked: 1 failed");
    course.run("check ecco").exits(2).says("the problems in ./problems/ are broken, echo");
    Course::new().run("check").exits(2).says("seedjudge new");
}

#[test]
fn a_download_named_after_the_problem_is_not_taken_for_it() {
    echo("").write("echo.zip", "").write("echo", "").run("check echo").exits(0);
}
