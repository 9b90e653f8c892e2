//! A program gets the teacher's case, and no repair of ours fails it.

use super::{course, graded, program};
use crate::harness::{grade_of, verdicts};

const COPIES: &str = "for (int c; (c = getchar()) != EOF;) putchar(c);";
/// Where the input has no newline, it ends by itself after a hundred reads.
const COPIES_TO_NEWLINE: &str =
    "for (int c, n = 0; (c = getchar()) != '\\n' && n++ < 100;) putchar(c);";
const COUNTS_BYTES: &str = "int n = 0; while (getchar() != EOF) n++; printf(\"%d\\n\", n);";

#[test]
fn no_newline_is_added_to_an_input_that_is_compared_exactly() {
    let class = [("right", COPIES), ("wrong", COPIES_TO_NEWLINE)];
    let course = course("cases = 'c'\ncompare.mode = 'exact'", &class);
    course.write("c/1.in", "a b").write("c/1.out", "a b");
    assert_eq!(verdicts(&graded(&course)), "right:AC wrong:WA");
}

#[test]
fn a_pass_with_a_final_newline_counts_with_a_note() {
    let course = course("cases = 'c'", &[("right", COPIES), ("waits", COPIES_TO_NEWLINE)]);
    course.write("c/1.in", "a b").write("c/1.out", "a b");
    let gradebook = graded(&course);
    assert_eq!(verdicts(&gradebook), "right:AC waits:AC");
    assert_eq!(grade_of(&gradebook, "right")["notes"].to_string(), "[]");
    let note = grade_of(&gradebook, "waits")["notes"][0].to_string();
    assert!(note.contains("1 case only when a final newline is added"), "{note}");
}

#[test]
fn the_reference_and_the_validator_each_get_the_input_that_they_need() {
    let course = course("cases = 'c'\nreference = 'r.c'\nvalidator = 'v.c'", &[]);
    course.write("c/1.in", "abc").write("r.c", program(COUNTS_BYTES));
    course.write("v.c", program("char s[9]; return !strchr(fgets(s, 9, stdin), '\\n');"));
    assert_eq!(course.run("expected -p p.toml").exits(0).stdout, "3\n");
    course.write("r.c", program("char s[9]; *strchr(fgets(s, 9, stdin), '\\n') = 0; puts(s);"));
    assert_eq!(course.run("expected -p p.toml").exits(0).stdout, "abc\n");
}

#[test]
fn a_program_that_is_right_on_the_stored_bytes_passes() {
    let stored: [&[u8]; 4] = [b"a\r\nb\r\n", b"\xef\xbb\xbfab\n", b"a\rb\rc\r", b"caf\xe9s\n"];
    for mode in ["lines", "exact"] {
        let problem = format!("cases = 'c'\ncompare.mode = '{mode}'");
        let course = course(&problem, &[("counts", COUNTS_BYTES), ("wrong", "puts(\"9\");")]);
        for (index, input) in stored.iter().enumerate() {
            course.write(&format!("c/{index}.in"), input).write(&format!("c/{index}.out"), "6\n");
        }
        assert_eq!(verdicts(&graded(&course)), "counts:AC wrong:WA", "{mode}");
    }
}

#[test]
fn a_case_saved_on_windows_is_passed_by_both_kinds_of_line_end() {
    let by_line = "char s[9]; fgets(s, 9, stdin); printf(\"%d\\n\", (int)strcspn(s, \"\\n\"));";
    let class = [("crlf", "printf(\"2\\r\\n\");"), ("lf", by_line)];
    let course = course("cases = 'c'\ncompare.mode = 'exact'", &class);
    course.write("c/1.in", "ab\r\n").write("c/1.out", "2\r\n");
    assert_eq!(verdicts(&graded(&course)), "crlf:AC lf:AC");
}

#[test]
fn a_reference_never_answers_bytes_that_only_an_editor_chose() {
    let adds = "int a = 0, b = 0; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b);";
    let course = course(
        "cases = 'c'\nreference = 'class/right.c'",
        &[("right", adds), ("zero", "puts(\"0\");")],
    );
    course.write("c/1.in", b"\xff\xfe2\0 \x003\0\r\0\n\0");
    assert_eq!(verdicts(&graded(&course)), "right:AC zero:WA");
}

#[test]
fn cases_in_an_older_encoding_are_read_as_sources_are() {
    for (name, text) in [("gbk", "两数之和为"), ("windows-1252", "Die Größe beträgt")] {
        let encode = |text: &str| {
            encoding_rs::Encoding::for_label(name.as_bytes()).unwrap().encode(text).0.into_owned()
        };
        let prints = format!("puts(\"{text} 5\");");
        let class = [("echo", COPIES), ("utf8", &prints), ("wrong", "puts(\"? 5\");")];
        let course = course(&format!("cases = 'c'\nencoding = '{name}'"), &class);
        course.write("class/legacy.c", encode(&program(&prints)));
        let case = encode(&format!("{text} 5\r\n"));
        course.write("c/1.in", &case).write("c/1.out", &case);
        assert_eq!(verdicts(&graded(&course)), "echo:AC legacy:AC utf8:AC wrong:WA", "{name}");
    }
}
