//! Fixes that take more than one small step, and searches that cannot run.

use crate::fixes::{edits, searched};
use crate::harness::Course;

const STRICT: &str = "languages.c.flags = ['-Wall', '-Wextra', '-Werror', '-ansi', '-pedantic']";

fn course_of(settings: &str, cases: &[(&str, &str)]) -> Course {
    let case =
        |(input, output): &(_, _)| format!("[[case]]\ninput = {input:?}\noutput = {output:?}\n");
    let cases: String = cases.iter().map(case).collect();
    let course = Course::new();
    course.write("problems/count.toml", format!("{settings}\n{cases}"));
    course
}

/// `body` starts on line 3.
fn hand_in(course: &Course, id: &str, body: &str) {
    let source = format!("#include <stdio.h>\nint main(void) {{\n{body}\nreturn 0;\n}}\n");
    course.write(&format!("submissions/count/{id}.c"), source);
}

#[test]
fn powers_swaps_and_unwanted_values_are_fixed_under_strict_flags() {
    let course = course_of(STRICT, &[("3 5", "9 25\n"), ("4 7", "16 49\n"), ("10 6", "100 36\n")]);
    let read = "int a, b;\nscanf(\"%d %d\", &a, &b);";
    hand_in(&course, "power", &format!("{read}\nprintf(\"%d %d\\n\", a^2, b^2);"));
    hand_in(&course, "swap", &format!("{read}\nprintf(\"%d %d\\n\", b * b, a * a);"));
    let extra = "printf(\"%d %d, with %d left over\\n\", a * a, b * b, spare);";
    hand_in(&course, "extra", &format!("int spare = 77;\n{read}\n{extra}"));
    let gradebook = searched(&course, "");
    assert_eq!(edits(&gradebook, "power"), r#"5: printf("%d %d\n", (a * a), (b * b));"#);
    assert_eq!(edits(&gradebook, "swap"), r#"4: scanf("%d %d", &b, &a);"#);
    assert_eq!(edits(&gradebook, "extra"), r#"3:  | 6: printf("%d %d\n", a * a, b * b);"#);
}

#[test]
fn a_total_is_reset_in_its_loop_and_a_second_fault_is_fixed_with_it() {
    let course = course_of(STRICT, &[("3", "1\n3\n6\n"), ("5", "1\n3\n6\n10\n15\n"), ("1", "1\n")]);
    let body = "int n, i, j, total = 0;\nscanf(\"%d\", &n);\nfor (i = 1; i <= n; i++) {\n\
                for (j = 1; j <= i; j++) total += j;\nprintf(\"%d\\n\", total);\n}";
    hand_in(&course, "one", body);
    hand_in(&course, "two", &body.replace("i <= n", "i < n"));
    let gradebook = searched(&course, "");
    let reset = "total = 0;";
    assert!(edits(&gradebook, "one").contains(reset), "{}", edits(&gradebook, "one"));
    let both = edits(&gradebook, "two");
    assert!(both.contains(reset) && both.contains("i <= n"), "{both}");
}

#[test]
fn a_type_is_widened_as_far_as_c89_allows() {
    let course = course_of(STRICT, &[("3000000000", "3000000001\n"), ("4", "5\n")]);
    hand_in(&course, "a", "int n;\nscanf(\"%d\", &n);\nprintf(\"%d\\n\", n + 1);");
    let expected = r#"3: long n; | 4: scanf("%ld", &n); | 5: printf("%ld\n", n + 1);"#;
    assert_eq!(edits(&searched(&course, ""), "a"), expected);
}

#[test]
fn borrowed_pieces_do_not_starve_a_fix_in_two_steps() {
    let course = Course::new();
    course.copy("problems/monster.toml").copy("problems/monster");
    for name in ["ada.c", "bo", "hana.c"] {
        course.copy(&format!("submissions/monster/{name}"));
    }
    assert!(edits(&searched(&course, ""), "hana").starts_with("27: "));
}

#[test]
fn a_search_that_cannot_run_says_why_and_one_that_can_does_not() {
    let course = course_of("", &[("", "yes\n")]);
    hand_in(&course, "small", "puts(\"yse\");");
    assert!(!course.run("grade --fixes").exits(0).stderr.contains("No fix is looked for"));
    hand_in(&course, "large", &format!("puts(\"yse\"); /* {} */", "long ".repeat(9000)));
    let cause = "No fix is looked for in large, since the program is larger than 40 KiB.";
    course.run("grade --fixes").exits(0).says(cause);
}
