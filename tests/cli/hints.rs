//! The hints that take a real compiler or further runs. The rest are tested beside their code.

use crate::harness::{Course, Ran, grade_of, has_sanitizers};
use crate::lines::OBSERVATIONS;
use serde_json::Value;
use std::fs;

/// Adds up to 200 numbers. The public case is small, and the hidden one holds 150.
fn sum_course(settings: &str) -> Course {
    let course = Course::new();
    let groups = "[[group]]\nname = \"secret\"\nhidden = true\npoints = 50\ncases = \"secret\"\n";
    course.write("problems/sum.toml", format!("cases = \"public\"\n{settings}\n{groups}"));
    course
        .write("problems/public/small.in", "3\n1 2 4\n")
        .write("problems/public/small.out", "7\n");
    course.write("problems/secret/large.in", format!("150\n{}\n", "31337 ".repeat(150)));
    course.write("problems/secret/large.out", "4700550\n");
    course
}

/// `body` is line 6, and runs once `n` is read.
fn sum_in_c(body: &str) -> String {
    let start = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n    int n, x; long long sum = 0;\n    if (scanf(\"%d\", &n) != 1) return 0;";
    format!("{start}\n    {body}\n    printf(\"%lld\\n\", sum);\n}}\n")
}

const ADD_ALL: &str = "while (n-- && scanf(\"%d\", &x) == 1) sum += x;";

fn graded(course: &Course, arguments: &str) -> Value {
    course.run(&format!("grade --json - {arguments}")).exits(0).json()
}

fn codes<'a>(gradebook: &'a Value, id: &str) -> Vec<&'a str> {
    let hints = grade_of(gradebook, id)["hints"].as_array().unwrap();
    let codes = hints.iter().map(|hint| hint["code"].as_str().unwrap());
    // Those that only name a line have tests of their own.
    codes.filter(|code| !OBSERVATIONS.contains(code)).collect()
}

#[track_caller]
fn assert_first_hint(gradebook: &Value, id: &str, code: &str, words: &str) {
    let grade = grade_of(gradebook, id);
    let (hint, text) = (&grade["hints"][0], grade["hints"][0]["text"].as_str().unwrap_or(""));
    assert!(
        hint["code"] == code && text.contains(words),
        "{id}: {:#} {}",
        grade["hints"],
        grade["notes"]
    );
}

#[test]
fn a_known_mistake_needs_the_same_wrong_outputs_in_any_layout() {
    let course =
        sum_course("[[mistake]]\nsource = \"last.c\"\nhint = \"The last number is left out.\"");
    let skips_last = sum_in_c(&ADD_ALL.replace("n--", "--n"));
    course.write("problems/last.c", &skips_last);
    course.write("submissions/sum/same.c", skips_last.replace("%lld\\n", "%lld "));
    // It fails the same cases, and the hidden one even with the same output.
    course
        .write("submissions/sum/other.c", sum_in_c(&format!("scanf(\"%d\", &x); n--; {ADD_ALL}")));
    let gradebook = graded(&course, "");
    assert_first_hint(&gradebook, "same", "known-mistake", "The last number is left out.");
    assert_eq!(codes(&gradebook, "other"), [""; 0]);
}

#[test]
fn a_crash_is_a_known_mistake_only_on_the_same_few_cases() {
    let mistake = |name| format!("[[mistake]]\nsource = \"{name}.c\"\nhint = \"{name}\"\n");
    let course = sum_course(&(mistake("always") + &mistake("large")));
    for (name, limit) in [("always", 0), ("large", 100)] {
        let source = sum_in_c(&format!("if (n > {limit}) abort(); {ADD_ALL}"));
        course.write(&format!("problems/{name}.c"), &source);
        course.write(&format!("submissions/sum/{name}.c"), &source);
    }
    let gradebook = graded(&course, "");
    assert_first_hint(&gradebook, "large", "known-mistake", "large");
    assert_eq!(codes(&gradebook, "always"), [""; 0]);
}

#[test]
fn output_that_changes_between_runs_is_named_on_a_regrade_too() {
    let course = sum_course("");
    let clock =
        "struct timespec now; clock_gettime(CLOCK_REALTIME, &now); sum = now.tv_nsec + 9999999;";
    course.write("submissions/sum/clock.c", format!("#include <time.h>\n{}", sum_in_c(clock)));
    course.write("submissions/sum/steady.c", sum_in_c("sum = 1;"));
    for gradebook in [graded(&course, ""), graded(&course, "")] {
        assert_eq!(codes(&gradebook, "clock"), ["unstable-output"]);
        assert_eq!(codes(&gradebook, "steady"), [""; 0]);
    }
}

#[test]
fn seed_hints_are_given_only_where_the_answer_depends_on_rand() {
    let dice = |seeding: &str, draw: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(void) {{ unsigned seed; scanf(\"%u\", &seed);\n{seeding};\nfor (int i = 0; i < 9; i++) printf(\"%d\\n\", {draw} % 100); }}\n"
        )
    };
    let course = sum_course("");
    course.write("problems/dice.toml", "reference = \"dice.c\"\nseeds = [5, 6, 7]\n");
    course.write("problems/dice.c", dice("srand(seed)", "rand()"));
    for (id, seeding, draw) in [
        ("clock", "srand(time(0))", "rand()"),
        ("constant", "srand(9)", "rand()"),
        ("windows", "", "((seed = seed * 214013 + 2531011) >> 16 & 0x7fff)"),
        ("offset", "srand(seed)", "1 + rand()"),
    ] {
        course.write(&format!("submissions/dice/{id}.c"), dice(seeding, draw));
    }
    let gradebook = graded(&course, "submissions/dice");
    assert_first_hint(&gradebook, "clock", "seed-ignored", "Line 5 seeds");
    assert_first_hint(&gradebook, "constant", "seed-ignored", "same output");
    assert_first_hint(&gradebook, "windows", "other-generator", "msvc");
    assert_eq!(codes(&gradebook, "offset"), [""; 0]);

    course.write("submissions/sum/unseeded.c", sum_in_c("sum = rand();"));
    assert_eq!(codes(&graded(&course, "submissions/sum"), "unseeded"), [""; 0]);
}

#[test]
fn strict_flags_are_told_apart_from_a_program_that_does_not_build() {
    let course = sum_course("[languages.c]\nflags = [\"-Wall\", \"-Werror\"]");
    course.write("submissions/sum/unused.c", sum_in_c(&format!("int spare; {ADD_ALL}")));
    course.write("submissions/sum/broken.c", sum_in_c("x = ;"));
    let gradebook = graded(&course, "");
    assert_eq!(codes(&gradebook, "unused"), ["strict-flags", "compile-error"]);
    assert_eq!(codes(&gradebook, "broken"), ["compile-error"]);
    assert_first_hint(&gradebook, "broken", "compile-error", "Line 6");
}

#[test]
fn windows_habits_are_named_from_the_real_compilers_messages() {
    let course = sum_course("");
    let right = sum_in_c(ADD_ALL);
    let expected = [
        ("conio", format!("#include <conio.h>\n{right}"), "windows-habit", "Line 1 uses `conio.h`"),
        ("secure", right.replace("scanf", "scanf_s"), "windows-habit", "Line 5 uses `scanf_s`"),
        ("format", right.replace("%lld", "%I64d"), "windows-habit", "Write `%lld`"),
        ("stream", format!("#include <iostream>\n{right}"), "cpp-in-c", "Line 1"),
        ("wide", right.replace("x;\n", "x；\n"), "stray-character", "Line 6"),
    ];
    for (id, source, ..) in &expected {
        course.write(&format!("submissions/sum/{id}.c"), source);
    }
    let gradebook = graded(&course, "");
    for (id, _, code, words) in expected {
        assert_first_hint(&gradebook, id, code, words);
    }
}

#[test]
fn a_source_saved_in_big5_grades_as_the_clean_one_does() {
    let course = sum_course("");
    let source = sum_in_c(&format!("// 成功\n{ADD_ALL}")).replace('\n', "\r\n") + "\x1a";
    course.write("submissions/sum/LIN.C", encoding_rs::BIG5.encode(&source).0);
    let gradebook = graded(&course, "");
    let grade = grade_of(&gradebook, "LIN");
    assert_eq!(grade["verdict"], "AC");
    assert!(grade["notes"].to_string().contains("Big5"), "{grade}");
}

#[test]
fn a_second_build_finds_the_line_and_only_when_asked_for() {
    let course = sum_course("");
    let too_small =
        "int a[2]; for (int i = 0; i < n; i++) { scanf(\"%d\", a + i); sum += 2 * a[i]; }";
    course.write("submissions/sum/array.c", sum_in_c(too_small));
    course.write(
        "submissions/sum/void.c",
        sum_in_c("sum = 1; if (n = 1) exit(2);").replace("int main", "void main"),
    );
    course.write("submissions/sum/zero.c", sum_in_c("sum = 100 / (n - 3);"));
    course.write("submissions/sum/typo.c", sum_in_c("if (n = 1) sum = 5;"));
    let past_the_end = "std::vector<int> v(n); for (int i = 1; i <= n; i++) scanf(\"%d\", &v[i]);";
    course.write(
        "submissions/sum/vector.cpp",
        format!("#include <vector>\n{}", sum_in_c(past_the_end)),
    );
    course.write("submissions/sum/sound.c", sum_in_c("sum = 1;"));
    assert_eq!(codes(&graded(&course, ""), "zero"), [""; 0]);

    let gradebook = graded(&course, "--out out");
    assert_first_hint(&gradebook, "typo", "likely-typo", "Line 6");
    assert_eq!(codes(&gradebook, "sound"), [""; 0]);
    assert_eq!(codes(&gradebook, "void"), ["void-main", "likely-typo"]);
    if has_sanitizers() {
        let words = "Line 6 writes past the end of `a`, which holds 2 ints.";
        assert_first_hint(&gradebook, "array", "out-of-bounds", words);
        assert_first_hint(&gradebook, "vector", "out-of-bounds", "Line 7");
        assert_first_hint(&gradebook, "zero", "division-by-zero", "Line 6");
    }
}

#[test]
fn each_sanitizer_hint_is_silent_just_short_of_its_fault() {
    // Each answers wrongly on the public case, where `n` is 3. `@` decides whether it is sound.
    let programs = [
        ("out-of-bounds", "static volatile int a[@]; a[n] = 1;", "3", "4"),
        (
            "bad-pointer",
            "volatile int *p = malloc(4); if (n == @) free((int *) p); *p = 1;",
            "3",
            "0",
        ),
        ("stack-overflow", "volatile char a[n * @]; a[0] = 1; a[9] = a[0];", "(1L << 30)", "1000"),
        ("division-by-zero", "volatile double part = @ / (n - 3); (void) part;", "9", "9.0"),
        ("overflow", "volatile long big = n * @; (void) big;", "1000000000", "1000000000u"),
        ("undefined-behaviour", "volatile unsigned bit = 1u << (n + @); (void) bit;", "29", "28"),
    ];
    let course = sum_course("");
    for (code, body, faulty, sound) in programs {
        for (kind, value) in [("faulty", faulty), ("sound", sound)] {
            let body = format!("if (n == 3) {{ {} }}", body.replace('@', value));
            course.write(&format!("submissions/sum/{kind}-{code}.c"), sum_in_c(&body));
        }
    }
    if !has_sanitizers() {
        return;
    }
    let gradebook = graded(&course, "--out out");
    for (code, ..) in programs {
        assert_first_hint(&gradebook, &format!("faulty-{code}"), code, "");
        assert_eq!(codes(&gradebook, &format!("sound-{code}")), [""; 0], "{code}");
    }
}

#[test]
fn without_the_sanitizer_runtime_a_note_says_so_and_warnings_still_count() {
    let course = sum_course("");
    let refusal = "case \"$*\" in *-fsanitize=*) echo 'ld: cannot find -lasan' >&2; exit 1;; esac";
    course.write("submissions/sum/typo.c", sum_in_c("if (n = 1) sum = 5;"));
    let mut diff = course.command("diff submissions/sum/typo.c");
    diff.env("PATH", course.wrap_gcc(refusal));
    Ran::from(diff.output().unwrap())
        .exits(1)
        .says("no memory check was made")
        .says("Was `==` meant?");
}

#[test]
fn a_hint_from_a_hidden_case_tells_the_student_nothing_of_it() {
    let course = sum_course("");
    let forges = "if (n > 3) fprintf(stderr, \"forges.c:%d:1: runtime error: division by zero\\n\", x), sum++;";
    let echoes = "if (n > 3) printf(\"Input %d: \", x);";
    for (id, leak) in [("forges", forges), ("echoes", echoes)] {
        let body = format!("for (int i = 0; i < n; i++) scanf(\"%d\", &x), sum += x; {leak}");
        course.write(&format!("submissions/sum/{id}.c"), sum_in_c(&body));
    }
    let gradebook = graded(&course, "--out out");
    assert_first_hint(&gradebook, "echoes", "prompt", "31337");
    if has_sanitizers() {
        assert_first_hint(&gradebook, "forges", "division-by-zero", "Line 31337");
    }
    let pages = fs::read_dir(course.path("out/feedback")).unwrap();
    let pages: String =
        pages.map(|page| fs::read_to_string(page.unwrap().path()).unwrap()).collect();
    assert!(pages.contains("hidden case 1") && !pages.contains("hint:"), "{pages}");
    assert!(!pages.contains("31337"), "{pages}");
}
