//! The guess at the line that causes a failure.

use crate::harness::{Course, grade_of, has};
use serde_json::Value;

const HIDDEN: &str = "[[group]]\nname = 'secret'\nhidden = true\npoints = 50\n";

/// Prints twice a number's size.
const TWICE: &str = r#"#include <stdio.h>
int main(void) {
    int n, size, twice;
    scanf("%d", &n);
    size = n;
    if (n < 0)
        size = 0 - n;
    twice = size * 2;
    printf("got %d\n", twice);
    return 0;
}
"#;

fn course_of(settings: &str, cases: &[(i32, i32)]) -> Course {
    let case =
        |(n, twice): &(i32, i32)| format!("[[case]]\ninput = '{n}'\noutput = 'got {twice}'\n");
    let course = Course::new();
    course.write(
        "problems/p.toml",
        format!("{settings}\n{}", String::from_iter(cases.iter().map(case))),
    );
    course
}

#[track_caller]
fn hand_in(course: &Course, name: &str, right: &str, wrong: &str) {
    assert!(TWICE.contains(right));
    course.write(&format!("submissions/p/{name}"), TWICE.replace(right, wrong));
}

fn graded(course: &Course, options: &str) -> Value {
    course.run(format!("grade --out out --json - {options}").trim()).exits(0).json()
}

/// Each hint that has a line, as `code:line`.
fn lines(gradebook: &Value, id: &str) -> String {
    let hints = grade_of(gradebook, id)["hints"].as_array().unwrap().iter();
    let named = |hint: &Value| Some(format!("{}:{}", hint["code"].as_str()?, hint.get("line")?));
    Vec::from_iter(hints.filter_map(named)).join(" ")
}

#[test]
fn the_guess_comes_before_the_line_that_printed_unless_the_words_are_at_fault() {
    let course = course_of("", &[(-3, 6), (4, 8), (5, 10)]);
    hand_in(&course, "branch.c", "0 - n", "1 - n");
    hand_in(&course, "history.c", "size * 2", "size * 3");
    hand_in(&course, "words.c", "got", "gto");
    let gradebook = graded(&course, "");
    assert_eq!(lines(&gradebook, "branch"), "likely-line:7 printed-by:9");
    assert_eq!(lines(&gradebook, "history"), "likely-line:8 printed-by:9");
    assert_eq!(lines(&gradebook, "words"), "printed-by:9");
    let feedback = course.read("out/feedback/history.txt");
    assert!(feedback.contains("Line 8 may be the cause: what line 9 prints"), "{feedback}");
}

#[test]
fn a_failed_call_gets_a_line_in_each_language() {
    let course = Course::new();
    let case = |(n, size)| format!("[[case]]\ncall = 'size({n})'\nreturns = {size}\n");
    course.write("problems/p.toml", [(-3, 3), (4, 4)].map(case).concat());
    let in_c = "int size(int n) {\n  if (n < 0)\n    n = 1 - n;\n  return n;\n}\n";
    let in_rust = "fn size(mut n: i32) -> i32 {\n  if n < 0 {\n    n = 1 - n;\n  }\n  n\n}\n";
    let in_python = "def size(n):\n  if n < 0:\n    n = 1 - n\n  return n\n";
    let no_return = "def size(n):\n  if n > 0:\n    return n\n  n = -n\n";
    let in_java = format!("class Size {{ static {in_c}}}\n");
    let mut sources = vec![("c.c", in_c, 3), ("cpp.cpp", in_c, 3), ("rust.rs", in_rust, 3)];
    if has("python3") {
        sources.extend([("python.py", in_python, 3), ("none.py", no_return, 4)]);
    }
    if has("javac") {
        sources.push(("Size.java", &in_java, 3));
    }
    for (name, source, _) in &sources {
        course.write(&format!("submissions/p/{name}"), source);
    }
    let gradebook = graded(&course, "");
    let found = sources.iter().map(|it| lines(&gradebook, it.0.split('.').next().unwrap()));
    let wanted = sources.iter().map(|it| format!("likely-line:{}", it.2));
    assert_eq!(Vec::from_iter(found), Vec::from_iter(wanted));
}

#[test]
fn a_failed_unit_test_gets_a_line() {
    let course = Course::new();
    let tests = "#include <assert.h>\nint size(int);\n\
        void test_below(void) { assert(size(-3) == 3); }\nvoid test_above(void) { assert(size(4) == 4); }\n";
    course
        .write("problems/p.toml", "[[group]]\nname = 'unit'\npoints = 100\ntests = 'test_size.c'");
    course.write("problems/test_size.c", tests);
    course.write(
        "submissions/p/a.c",
        "int size(int n) {\n  if (n < 0)\n    n = 1 - n;\n  return n;\n}\n",
    );
    assert_eq!(lines(&graded(&course, ""), "a"), "likely-line:3");
}

#[test]
fn a_function_that_is_not_written_yet_leaves_the_others_their_line() {
    if !has("python3") {
        return;
    }
    let course = Course::new();
    let case = |call| format!("[[case]]\ncall = '{call}'\nreturns = 3\n");
    course.write("problems/p.toml", ["other(3)", "size(-3)", "size(3)"].map(case).concat());
    course.write("submissions/p/a.py", "def size(n):\n  if n < 0:\n    n = 1 - n\n  return n\n");
    assert_eq!(lines(&graded(&course, ""), "a"), "likely-line:3");
}

#[test]
fn a_wrong_file_gets_a_line() {
    let course = Course::new();
    let case = "[[case]]\ninput = '4'\nwrites = { 'out.txt' = { contains = 'got 8' } }";
    course.write("problems/p.toml", case);
    let source = TWICE.replace("printf(", "fprintf(fopen(\"out.txt\", \"w\"), ");
    course.write("submissions/p/a.c", source.replace("size * 2", "size * 3"));
    assert_eq!(lines(&graded(&course, ""), "a"), "likely-line:8");
}

#[test]
fn a_change_that_passes_more_cases_marks_its_line_and_a_fix_leaves_no_guess() {
    // No small change gives the last answer.
    let course = course_of("", &[(4, 8), (5, 10), (77, 918273)]);
    hand_in(&course, "a.c", "size = n;", "size = n + 1;");
    let gradebook = graded(&course, "--fixes");
    assert_eq!(lines(&gradebook, "a"), "likely-line:5 printed-by:9");
    assert!(course.read("out/feedback/a.txt").contains("a small change to it makes"));

    let course = course_of("", &[(4, 8), (5, 10)]);
    hand_in(&course, "a.c", "size = n;", "size = n + 1;");
    assert_eq!(lines(&graded(&course, "--fixes"), "a"), "proven-fix:5 printed-by:9");
}

#[test]
fn a_students_line_comes_from_a_fresh_seed_whatever_the_hidden_case_is() {
    let feedback = |hidden_seed| {
        let course = course_of(
            &format!("reference = 'right.c'\nseeds = [3]\n{HIDDEN}seeds = [{hidden_seed}]"),
            &[],
        );
        let right = TWICE.replace("size * 2", "size / 2");
        let slips =
            "size / 2;\n if (n == 7)\n twice = twice + 1;\n if (n > 1000)\n twice = twice - 1";
        course.write("problems/right.c", right);
        hand_in(&course, "a.c", "size * 2", slips);
        graded(&course, "");
        let feedback = course.read("out/feedback/a.txt");
        assert!(feedback.contains("Line 12 may be the cause"), "{feedback}");
        assert!(feedback.contains("On a random input, line 13 printed"), "{feedback}");
        feedback
    };
    assert_eq!(feedback(7), feedback(5000));
}
