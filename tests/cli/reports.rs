use crate::harness::Course;
use std::fs;

const STORED: &str = "tests/fixtures/formats/gradebook-1.json";

/// A course whose `out/` holds the stored example gradebook. One of its submissions is `JE`.
fn graded() -> Course {
    let course = Course::new();
    course.copy(STORED).write("out/gradebook.json", course.read(STORED));
    course
}

fn files_in(course: &Course, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(course.path(folder)).unwrap();
    entries.map(|entry| format!("{folder}/{}", entry.unwrap().file_name().display())).collect()
}

fn feedback_holding(course: &Course, text: &str) -> usize {
    let files = files_in(course, "out/feedback");
    assert!(!files.is_empty());
    files.iter().filter(|file| course.read(file).contains(text)).count()
}

#[test]
fn a_gradebook_of_format_1_still_opens() {
    let course = graded();
    course.run("report out").exits(3).says("王小明 (70123)").says("Mean 46.04, median 53.33");
    let again = course.run(&format!("report {STORED} --json -")).json();
    assert_eq!(again["problems"][0]["submissions"][3]["cases"][0]["verdict"], "WA");
}

#[test]
fn a_newer_gradebook_is_refused_clearly() {
    let course = Course::new();
    course.write("new.json", r#"{"format": 2, "classes": []}"#);
    course.run("report new.json").exits(2).says("new.json: has format 2").says("newer seedjudge");
}

#[test]
fn what_is_not_a_gradebook_is_refused_with_its_line() {
    let course = Course::new();
    course.write("cut.json", "{\n\"format\": 1,\n\"problems\": [");
    course.run("report cut.json").exits(2).says("cut.json:3: not a gradebook").says("grade --out");
    course.run("report .").exits(2).says("gradebook.json: No such file");
}

#[test]
fn reveal_releases_hidden_cases_and_leaving_it_out_takes_them_back() {
    let course = graded();
    course.run("report out --reveal").exits(2).says("add --out");
    course.run("report out --out out --reveal").exits(3);
    assert!(feedback_holding(&course, "987123") > 0);
    course.run("report out --out out").exits(3);
    assert_eq!(feedback_holding(&course, "987123"), 0);
}

#[test]
fn only_our_own_stale_pages_are_removed() {
    let course = graded();
    course.run("report out --out out").exits(3);
    course.write("out/feedback/letter.txt", "the teacher's").write("kept.txt", "the teacher's");
    course
        .write("out/.pages", course.read("out/.pages") + "\nfeedback/../../kept.txt\n../kept.txt");
    course.write("out/gradebook.json", course.read(STORED).replace("\"bo\"", "\"bob\""));
    course.run("report out --out out").exits(3);
    for (gone, new) in [
        ("feedback/bo.html", "feedback/bob.html"),
        ("feedback/bo.txt", "feedback/bob.txt"),
        ("students/bo.html", "students/bob.html"),
    ] {
        assert!(!course.path("out").join(gone).exists() && course.path("out").join(new).exists());
    }
    assert_eq!(course.read("out/feedback/letter.txt"), course.read("kept.txt"));
}

#[test]
fn standard_output_carries_one_report_and_nothing_else() {
    let course = graded();
    assert!(course.run("report out --junit - --out out").stdout.starts_with("<?xml"));
    course.run("report out --csv - --json -").exits(2).says("two reports");
}

#[test]
fn no_report_is_written_over_its_gradebook() {
    let course = graded();
    course.run("report out --csv ./out/gradebook.json").exits(2).says("over this gradebook");
    assert_eq!(course.read("out/gradebook.json"), course.read(STORED));
}

#[test]
fn a_report_that_cannot_be_written_does_not_cost_the_others() {
    let course = graded();
    course.run("report out --json out --csv grades.csv").exits(2).says("cannot write out");
    assert!(course.read("grades.csv").contains("battle,ada,ada,c,AC,3,3,100,100"));
}

/// Right on the public case. On a hidden one, it sends its input out in every way that it has.
const ECHO: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n, small[2] = {0, 0};
    if (scanf("%d", &n) != 1) return 0;
    if (n < 100) return !printf("%d\n", 2 * n);
    printf("%d\n", n);
    fprintf(stderr, "%d\n", n);
    fflush(stdout);
    if (n % 10 == 1) return 0;
    if (n % 10 == 2) return n % 256;
    printf("%d\n", small[n]);
    abort();
}
"#;

#[test]
fn nothing_that_a_program_does_with_a_hidden_input_reaches_its_student() {
    let course = Course::new();
    let problem = "cases = 'open'\npoints = 40\n[[group]]\nname = 'rest'\nhidden = true\npoints = 60\ncases = 'shut'\n";
    course.write("problems/double.toml", problem).write("submissions/double/echo.c", ECHO);
    course.write("problems/open/one.in", "1\n").write("problems/open/one.out", "2\n");
    for (name, input) in [("zebra-a", 7654323), ("zebra-b", 7654321), ("zebra-c", 7654322)] {
        course.write(&format!("problems/shut/{name}.in"), format!("{input}\n"));
        course.write(&format!("problems/shut/{name}.out"), format!("{}\n", 2 * input));
    }
    let exports = "--out out --junit out/feedback/junit.xml --gradescope out/feedback/results.json";
    course.run(&format!("grade submissions/double {exports}")).exits(0).says("40/100");

    let secrets = ["765432", "1530864", "zebra", "status 178"];
    let teachers = course.read("out/students/echo.html");
    assert_eq!(feedback_holding(&course, "hidden case 3"), 4);
    for secret in secrets {
        assert!(teachers.contains(secret), "{secret}");
        assert_eq!(feedback_holding(&course, secret), 0, "{secret}");
    }
    course.run(&format!("report out --reveal {exports}")).exits(0);
    assert_eq!(secrets.map(|secret| feedback_holding(&course, secret)), [4; 4]);
}

#[test]
fn the_command_in_feedback_repeats_the_failure_on_the_students_own_file() {
    let course = Course::new();
    let source = "#include <stdio.h>\nint main(void) { puts(\"7\"); }\n";
    course.write("problems/six.toml", "cases = 'cases'\n").write("week 3/o'neil.c", source);
    course.write("problems/cases/a b.in", "\n").write("problems/cases/a b.out", "6\n");
    course.run("grade 'week 3' --problem problems/six.toml --out out").exits(0);

    let files = files_in(&course, "out/feedback");
    let feedback = course.read(files.iter().find(|file| file.ends_with(".txt")).unwrap());
    let command = feedback.lines().find_map(|line| line.trim().strip_prefix("repeat: seedjudge "));
    fs::rename(course.path("week 3/o'neil.c"), course.path("o'neil.c")).unwrap();
    course.run(command.unwrap()).exits(1).says("expected 1 | 6").says("printed  1 | 7");
}

/// Doubles each of a count of numbers, but is wrong about 77.
const DOUBLES: &str = r#"#include <stdio.h>
int main(void) {
    int count, n;
    for (scanf("%d", &count); count-- && scanf("%d", &n) == 1;) printf("%d\n", n == 77 ? 0 : 2 * n);
}
"#;

fn write_doubles(course: &Course, case: &str, numbers: std::ops::RangeInclusive<i32>) {
    let lines = |factor| numbers.clone().map(|n| format!("{}\n", factor * n)).collect::<String>();
    course.write(
        &format!("problems/{case}.in"),
        format!("{}\n{}", numbers.clone().count(), lines(1)),
    );
    course.write(&format!("problems/{case}.out"), lines(2));
}

#[test]
fn feedback_shows_how_five_cases_of_seven_earn_65_and_the_input_of_the_wrong_line() {
    let course = Course::new();
    let problem = "cases = 'open'\npoints = 45\n\
        [[group]]\nname = 'large'\npoints = 40\ncases = 'large'\n\
        [[group]]\nname = 'edge'\npoints = 15\ncases = 'edge'\nscoring = 'all'\n";
    course.write("problems/double.toml", problem).write("submissions/double/ada.c", DOUBLES);
    for case in ["open/a", "open/b", "open/c", "large/d", "edge/f"] {
        write_doubles(&course, case, 1..=3);
    }
    write_doubles(&course, "large/e", -900..=900);
    write_doubles(&course, "edge/g", 50..=80);
    course.run("grade submissions/double --out out").exits(0).says("65/100");

    let feedback = course.read("out/feedback/ada.txt");
    let groups = "group   passed  points\n\
        public  3 of 3   45/45  15 for each case\n\
        large   1 of 2   20/40  20 for each case\n\
        edge    1 of 2    0/15  all or nothing\n";
    assert!(feedback.contains(groups), "{feedback}");
    let page = course.read("out/feedback/ada.html");
    for line in [979, 29] {
        assert!(feedback.contains(&format!(" {line} | 77\n")), "{feedback}");
        assert!(page.contains(&format!("data-line=\"{line}\">77\n")), "{page}");
    }
    let failures = feedback.lines().skip_while(|line| !line.starts_with("WA  e"));
    assert!((1..78).contains(&failures.count()), "{feedback}");
}
