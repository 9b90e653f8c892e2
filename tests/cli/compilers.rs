//! A grade does not depend on which gcc or which processor the teacher has.

use crate::grade::{GRADE, echo_but, echo_course};
use crate::harness::{Course, Ran, grade_of, verdicts};
use serde_json::Value;

/// Makes any gcc reject what version 14 does, in the same words, unless it is told to permit it.
const AS_GCC_14: &str = r#"
case "$*" in *-fpermissive* | --version) ;; *)
    /usr/bin/gcc -pedantic-errors "$@" 2>.errors
    status=$?
    sed -e "/error: parameter names (without/s/$/ [-Wdeclaration-missing-parameter-type]/" \
        -e "/error: 'return' with/s/$/ [-Wreturn-mismatch]/" .errors >&2
    exit $status
esac"#;

/// Each is right, and has something that gcc 13 warns of and gcc 14 rejects.
fn old_fashioned_class(settings: &str) -> Course {
    let course = echo_course(Course::new(), settings);
    let before_main = |code: &str| format!("{code}\n{}", echo_but(""));
    course
        .write("class/no-header.c", echo_but("n = abs(n)"))
        .write("class/no-int.c", echo_but("").replace("int main", "main"))
        .write("class/no-type.c", before_main("void unused(x);"))
        .write("class/pointer.c", echo_but("int grid[1][1] = {{n}}, *cell = grid; n = *cell"))
        .write("class/return.c", before_main("void unused(void) { return 0; }"))
        .write("class/to-int.c", echo_but("long address = &n; n = *(int *) address"));
    course
}

/// With this machine's gcc, and with one that `script` makes act as another.
fn gradebooks(course: &Course, script: &str) -> [Value; 2] {
    let mut disguised = course.command(GRADE);
    disguised.env("PATH", course.wrap_gcc(script));
    [course.command(GRADE), disguised]
        .map(|mut command| Ran::from(command.output().unwrap()).exits(0).json())
}

#[test]
fn c_that_older_versions_only_warn_of_passes_with_every_version() {
    for gradebook in gradebooks(&old_fashioned_class(""), AS_GCC_14) {
        let all = "no-header:AC no-int:AC no-type:AC pointer:AC return:AC right:AC to-int:AC";
        assert_eq!(verdicts(&gradebook), all);
    }
}

#[test]
fn a_strict_course_rejects_it_with_every_version() {
    for flag in ["-Werror", "-pedantic-errors"] {
        let course =
            old_fashioned_class(&format!("[languages.c]\nflags = ['-std=gnu17', '{flag}']"));
        for gradebook in gradebooks(&course, AS_GCC_14) {
            let all = "no-header:CE no-int:CE no-type:CE pointer:CE return:CE right:AC to-int:CE";
            assert_eq!(verdicts(&gradebook), all, "{flag}");
        }
    }
}

#[test]
fn the_first_error_is_one_that_every_version_makes() {
    let course = echo_course(Course::new(), "");
    course.write("class/both.c", echo_but("n = abs(n);\nn = m"));
    for gradebook in gradebooks(&course, AS_GCC_14) {
        let hint = grade_of(&gradebook, "both")["hints"][0].to_string();
        assert!(hint.contains("Line 3: 'm' undeclared"), "{hint}");
    }
}

#[test]
fn char_is_signed_and_each_product_is_rounded_on_every_processor() {
    let course = echo_course(Course::new(), "");
    let tenth = "volatile double tenth = 0.1; if (tenth * 10 - 1 != 0) n++";
    course
        .write("class/char.c", echo_but("getchar(); char c = getchar(); if (c != EOF) n++"))
        .write("class/product.c", echo_but(tenth));
    let processor = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let as_arm64 =
        if processor.contains(" fma ") { "-funsigned-char -mfma" } else { "-funsigned-char" };
    for gradebook in gradebooks(&course, &format!("set -- {as_arm64} \"$@\"")) {
        assert_eq!(verdicts(&gradebook), "char:AC product:AC right:AC");
    }
}
