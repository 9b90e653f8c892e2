//! `new`, `check`, `stress` and `bundle`.

use crate::harness::{Course, Ran, grade_of, has_python};
use std::fs;

const ECHO: &str =
    "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }";

/// A C program that reads a number into `n`, then does this.
fn with_number(body: &str) -> String {
    let headers = ["stdio", "stdlib", "time"].map(|name| format!("#include <{name}.h>\n")).concat();
    format!("{headers}int main(void) {{ int n = 0; if (scanf(\"%d\", &n) != 1) return 9; {body} }}")
}

/// The problem `echo`, whose answer is its input, with these lines added.
fn echo(settings: &str) -> Course {
    let course = Course::new();
    let problem = format!("reference = 'reference.c'\nseeds = [1, 2]\n{settings}");
    course.write("problems/echo.toml", problem).write("problems/reference.c", ECHO);
    course
}

fn check_with(settings: &str, program: &str, body: &str) -> Ran {
    echo(settings).write(&format!("problems/{program}"), with_number(body)).run("check")
}

#[test]
fn a_new_problem_passes_check_in_each_language() {
    let course = Course::new();
    for language in ["c", "cpp", "rust"].into_iter().chain(has_python().then_some("python")) {
        course.run(&format!("new 'in {language}' --language {language}")).exits(0);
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

#[test]
fn the_whole_library_passes_check_without_a_warning() {
    let ran = Course::new().copy("problems").run("check").exits(0).says("10 problems checked");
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

/// Stresses an example submission, and returns the input that it ends with.
fn shrunk_input(submission: &str) -> String {
    let course = Course::new();
    course.copy("problems").copy(submission);
    course.run(&format!("stress {submission} --master-seed 1 --budget 600 --out found")).exits(1);
    let mut files = fs::read_dir(course.path("found")).unwrap().map(|entry| entry.unwrap().path());
    fs::read_to_string(files.find(|path| path.extension().unwrap() == "in").unwrap()).unwrap()
}

#[test]
fn stress_shrinks_a_wrong_roman_or_cards_submission_to_a_line_or_two() {
    assert_eq!(shrunk_input("submissions/roman/milo.c").lines().count(), 2);
    assert_eq!(shrunk_input("submissions/cards/gus.c").lines().count(), 1);
}

#[test]
fn stress_finds_an_array_that_is_too_small() {
    let input = shrunk_input("submissions/repeats/eli.c");
    let count: usize = input.lines().next().unwrap().parse().unwrap();
    assert!((1001..10_000).contains(&count), "{count}");
    assert_eq!(input.split_whitespace().count(), count + 1);
}

#[test]
fn the_command_that_stress_prints_repeats_its_run_on_any_number_of_cores() {
    let course = echo("");
    course.write("my file.c", with_number(r#"printf("%d\n", n % 5 ? n : 0);"#));
    let first = course.run("stress 'my file.c' --jobs 3 --budget 600").exits(1).stdout;
    let (_, command) = first.rsplit_once("seedjudge ").unwrap();
    assert_eq!(course.run(&format!("{command} --jobs 1")).exits(1).stdout, first);
}

#[test]
fn stress_keeps_to_its_count_and_its_budget() {
    let course = echo("");
    course
        .run("stress problems/reference.c --count 7 --budget 600")
        .exits(0)
        .says("on 7 fresh seeds");
    course
        .run("stress problems/reference.c --count 999999999 --budget 0.1")
        .exits(0)
        .says("ran out");
}

#[test]
fn stress_says_why_it_cannot_start() {
    let course = echo("");
    course
        .write("broken.c", "int main(void) { return }")
        .run("stress broken.c")
        .exits(1)
        .says("CE");
    course
        .write("problems/echo.toml", "cases = 'c'")
        .write("problems/c/1.in", "")
        .write("problems/c/1.out", "");
    course.run("stress problems/reference.c").exits(2).says("needs a generator and a reference");
}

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
