//! The line that printed the first wrong character, where the program ended, and the endless loop.

use crate::harness::{Course, grade_of, has};
use serde_json::Value;

pub const OBSERVATIONS: [&str; 3] = ["printed-by", "ended-at", "in-loop"];

/// Prints the numbers from 1 to n and then `done`. The hidden case has the larger n.
pub fn counting_course(settings: &str) -> Course {
    let course = Course::new();
    let hidden = "[[group]]\nname = \"secret\"\nhidden = true\npoints = 50\ncases = \"secret\"\n";
    let limits = "[limits]\ntime = \"0.4s\"\noutput = \"64KiB\"\n";
    let toml = format!("cases = \"public\"\ngive_up_after = 1\n{settings}\n{limits}{hidden}");
    course.write("problems/count.toml", toml);
    for (case, n) in [("public/three", 3), ("public/four", 4), ("secret/twelve", 12)] {
        let numbers: String = (1..=n).map(|number| format!("{number}\n")).collect();
        course.write(&format!("problems/{case}.in"), format!("{n}\n"));
        course.write(&format!("problems/{case}.out"), numbers + "done\n");
    }
    course
}

pub const IN_C: &str = r#"#include <stdio.h>
int main(void) {
    int n, i = 1;
    scanf("%d", &n);
    while (i <= n) {
        printf("%d\n", i);
        i++;
    }
    puts("done");
    return 0;
}
"#;

pub const IN_CPP: &str = r#"#include <iostream>
int main() {
    std::ios::sync_with_stdio(false);
    int n;
    std::cin >> n;
    for (int i = 1; i <= n; i++) std::cout << i << "\n";
    std::cout << "done\n";
}
"#;

pub const IN_RUST: &str = r#"use std::io::Write;
fn main() {
    let n: u32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    let mut out = std::io::BufWriter::new(std::io::stdout());
    for i in 1..=n {
        writeln!(out, "{i}").unwrap();
    }
    writeln!(out, "done").unwrap();
}
"#;

pub const IN_PYTHON: &str = "n = int(input())
i = 1
while i <= n:
    print(i)
    i += 1
print('done')
";

/// Hands in `source` with one slip in it.
#[track_caller]
pub fn hand_in(course: &Course, name: &str, source: &str, right: &str, wrong: &str) {
    assert!(source.contains(right), "{right}");
    course.write(&format!("submissions/count/{name}"), source.replacen(right, wrong, 1));
}

/// Each observation, as `code:line`.
fn observed(gradebook: &Value, id: &str) -> String {
    let hints = grade_of(gradebook, id)["hints"].as_array().unwrap().iter();
    let hints = hints.filter(|it| OBSERVATIONS.iter().any(|code| it["code"] == *code));
    hints.map(|hint| format!("{}:{}", hint["code"].as_str().unwrap(), hint["line"])).collect()
}

#[track_caller]
fn assert_lines(course: &Course, source: &str, slips: &[(&str, &str, &str, &str)]) -> Value {
    slips.iter().for_each(|(name, right, wrong, _)| hand_in(course, name, source, right, wrong));
    let gradebook = course.run("grade --out out --json -").exits(0).json();
    for (name, .., expected) in slips {
        assert_eq!(observed(&gradebook, name.split('.').next().unwrap()), *expected, "{name}");
    }
    gradebook
}

#[test]
fn each_way_of_failing_gets_its_line_in_c() {
    let slips = [
        ("bound.c", "<= n", "<= n + 1", "printed-by:6"),
        ("misspelt.c", "done", "dnoe", "printed-by:9"),
        ("cut.c", "done", "don", "printed-by:9"),
        ("debug.c", "while", "printf(\"n is %d\\n\", n); while", "printed-by:5"),
        ("early.c", "i++;", "if (i++ == 2) return 0;", "ended-at:7"),
        ("status.c", "return 0", "return 1", "ended-at:10"),
        ("flood.c", "i++;", "", "in-loop:5"),
        ("inner.c", "i++;", "for (volatile int j = 0; j < 9; j += 0) {}", "in-loop:7"),
        (
            "outer.c",
            "printf(\"%d\\n\", i);\n        i++;",
            "for (volatile int j = 0; j < 9; j++) {}",
            "in-loop:5",
        ),
    ];
    let gradebook = assert_lines(&counting_course(""), IN_C, &slips);
    assert_eq!(grade_of(&gradebook, "misspelt")["hints"][0]["file"], "misspelt.c");
}

#[test]
fn a_buffered_stream_keeps_each_byte_with_its_line() {
    assert_lines(&counting_course(""), IN_CPP, &[("a.cpp", "done", "dnoe", "printed-by:7")]);
    assert_lines(&counting_course(""), IN_RUST, &[("a.rs", "1..=n", "0..=n", "printed-by:6")]);
}

#[test]
fn each_way_of_failing_gets_its_line_in_python() {
    let slips = [
        ("prompt.py", "input()", "input('n? ')", "printed-by:1"),
        ("short.py", "print('done')", "pass", "ended-at:6"),
        ("stuck.py", "print(i)\n    i += 1", "pass", "in-loop:3"),
    ];
    if has("python3") {
        assert_lines(&counting_course(""), IN_PYTHON, &slips);
    }
}

#[test]
fn no_line_is_named_where_the_trace_shows_none() {
    let slips = [
        ("unknown.c", "puts(\"done\")", "fwrite(\"dnoe\", 1, 4, stdout)", ""),
        ("shifted.c", "puts(\"done\")", "if (__LINE__ == 9) puts(\"done\\nmore\")", ""),
        ("right.c", "", "", ""),
    ];
    assert_lines(&counting_course(""), IN_C, &slips);
}

#[test]
fn a_plain_grade_builds_each_submission_once_and_names_no_line() {
    let course = counting_course("");
    hand_in(&course, "a.c", IN_C, "done", "dnoe");
    assert_eq!(observed(&course.run("grade --json -").json(), "a"), "");
}

#[test]
fn under_extract_the_line_is_that_of_the_first_wrong_value() {
    let course = counting_course("[compare]\nextract = '^(\\d+)$'");
    let source = IN_C.replace("int n,", "puts(\"How many?\"); int n,");
    assert_lines(
        &course,
        &source,
        &[("a.c", "i = 1", "i = 0", "printed-by:6"), ("b.c", "<=", "<", "ended-at:10")],
    );
}

#[test]
fn a_student_sees_the_line_in_its_source_unless_a_hidden_case_chose_it() {
    let course = counting_course("");
    let slips = [
        ("open.c", "done", "<b>dnoe", "printed-by:9"),
        ("secret.c", "i++;", "if (i++ == 10) puts(\"x\");", "printed-by:7"),
    ];
    assert_lines(&course, IN_C, &slips);
    assert!(
        course
            .read_uncoloured("out/feedback/open.html")
            .contains("9 |     puts(&quot;&lt;b&gt;dnoe")
    );
    let secret = course.read_uncoloured("out/feedback/secret.html");
    assert!(
        !secret.contains("<b>Hint</b>") && !secret.contains("7 | ") && !secret.contains("ine 7")
    );
    course
        .run("diff submissions/count/open.c --no-fix")
        .exits(1)
        .says(">   9 |     puts(\"<b>dnoe\");");
}
