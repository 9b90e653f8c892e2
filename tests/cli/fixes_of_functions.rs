//! Lines and fixes where cases call functions, run unit tests, check memory or read the source.

use crate::fixes::{edits, searched};
use crate::harness::{Course, grade_of, has, has_sanitizers};

const SIGN: &str = "int sign(int n) {\n  if (n >= 0) return 1;\n  return n < 0 ? -1 : 0;\n}\n";
const MENDED: &str = "2: if (n > 0) return 1;";
const HIDDEN: &str = "[[group]]\nname = 'secret'\nhidden = true\npoints = 50\n";

fn calls(table: &str, rows: &[(&str, &str)]) -> String {
    let case =
        |(call, value): &(&str, &str)| format!("[[{table}]]\ncall = '{call}'\nreturns = {value}\n");
    rows.iter().map(case).collect()
}

fn course_of(problem: &str, name: &str, source: &str) -> Course {
    let course = Course::new();
    course.write("problems/p.toml", problem).write(&format!("submissions/p/{name}"), source);
    course
}

#[test]
fn a_function_is_fixed_against_public_and_hidden_calls() {
    let public = calls("case", &[("sign(0)", "0"), ("sign(-4)", "-1")]);
    // The public calls alone would let `if (n >= 0) return 0` pass.
    let problem = format!("{public}{HIDDEN}{}", calls("group.case", &[("sign(1)", "1")]));
    let course = course_of(&problem, "a.c", SIGN);
    let in_rust =
        "fn sign(n: i32) -> i32 {\n  if n >= 0 { return 1; }\n  if n < 0 { -1 } else { 0 }\n}\n";
    course.write("submissions/p/b.rs", in_rust);
    if has("python3") {
        let in_python = "def sign(n):\n  if n >= 0: return 1\n  return -1 if n < 0 else 0\n";
        course.write("submissions/p/c.py", in_python);
    }
    let gradebook = searched(&course, "");
    assert_eq!(edits(&gradebook, "a"), MENDED);
    assert_eq!(edits(&gradebook, "b"), "2: if n > 0 { return 1; }");
    assert!(!has("python3") || edits(&gradebook, "c") == "2: if n > 0: return 1");
}

#[test]
fn a_fix_passes_the_hidden_unit_tests_and_shows_nothing_of_them() {
    let tests = "#include <assert.h>\nint sign(int);\nstatic int border = 731;\n\
        void test_border(void) { assert(sign(border) == 0 && sign(border + 1) == 1); }\n";
    let public = calls("case", &[("sign(5)", "0")]);
    let problem = format!("fixes = 'edit'\n{public}{HIDDEN}tests = 'test_sign.c'\n");
    let course =
        course_of(&problem, "secret.c", "int sign(int n) {\n  return n == 5 ? 0 : n - 730;\n}\n");
    course.write("problems/test_sign.c", tests);
    course.write("submissions/p/open.c", "int sign(int n) {\n  return n >= 731;\n}\n");
    let gradebook = searched(&course, "--out out");
    assert_eq!(edits(&gradebook, "secret"), "2: return n == 5 ? 0 : n - 731;");
    for ending in ["html", "txt"] {
        let page = course.read(&format!("out/feedback/secret.{ending}"));
        assert!(!page.contains("A change to"), "{page}");
        assert!(!page.contains("- 731") && !page.contains("test_border"), "{page}");
    }
    assert_eq!(edits(&gradebook, "open"), "2: return n > 731;");
    assert!(!course.read("out/feedback/open.txt").contains("A change to"));
}

#[test]
fn a_fix_keeps_the_rules() {
    let cases = calls("case", &[("twice(3)", "6"), ("twice(5)", "10")]);
    let source = "int twice(int n) {\n  int sum = 2 * n;\n  for (int i = 0; i < n; i++) sum++;\n  return sum;\n}\n";
    let free = edits(&searched(&course_of(&cases, "a.c", source), ""), "a");
    assert_ne!(free, "");
    let ruled = format!("{cases}[[rule]]\nforbid = ['for']\npoints = 5\n");
    assert_eq!(edits(&searched(&course_of(&ruled, "a.c", source), ""), "a"), "");
}

#[test]
fn a_leak_is_fixed_where_memory_is_checked() {
    let source = "#include <stdlib.h>\nint same(int n) {\n  int *box = malloc(sizeof n);\n  *box = n;\n  n = *box;\n  return n;\n}\n";
    let group = "[[group]]\nname = 'memory'\npoints = 9\nmemory_check = true\n";
    let problem = format!("{group}{}", calls("group.case", &[("same(3)", "3")]));
    if has_sanitizers() {
        let gradebook = searched(&course_of(&problem, "a.c", source), "");
        assert_eq!(edits(&gradebook, "a"), "5: n = *box; free(box);");
    }
}

#[test]
fn a_function_that_prints_gets_its_line_and_an_unused_main_gets_none() {
    let problem = "[[case]]\ncode = 'greet();'\noutput = \"hi\\nbye\\n\"\n";
    let source = |second: &str| {
        format!(
            "#include <stdio.h>\nvoid greet(void) {{\n  puts(\"hi\");\n  {second}\n}}\nint main(void) {{\n  puts(\"?\");\n}}\n"
        )
    };
    let course = course_of(problem, "wrong.c", &source("puts(\"by\");"));
    course.write("submissions/p/short.c", source(""));
    let gradebook = course.run("grade --out out --json -").exits(0).json();
    let lines = |id| {
        let hints = grade_of(&gradebook, id)["hints"].as_array().unwrap();
        Vec::from_iter(hints.iter().filter_map(|hint| hint["line"].as_u64()))
    };
    assert_eq!((lines("wrong"), lines("short")), (vec![4], vec![3]));
}
