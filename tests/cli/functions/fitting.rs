//! A right function passes, whatever else the program holds and whatever the flags are.

use super::*;

const CALL: &str = "case = [{ call = 'twice(2)', returns = 4 }]";
const C: &str = "int twice(int n) { return 2 * n; }\n";
const RUST: &str = "fn twice(n: i32) -> i32 { 2 * n }\n";

/// `TWICE` in a source stands for the right function.
fn class(problem: &str, sources: &[(&str, &str)]) -> Value {
    let course = course(problem, &[]);
    for (path, text) in sources {
        let function = if path.ends_with(".rs") { RUST } else { C };
        course.write(&format!("class/{path}"), text.replace("TWICE", function));
    }
    graded(&course)
}

fn assert_all_pass(problem: &str, sources: &[(&str, &str)]) {
    let gradebook = class(problem, sources);
    for (path, _) in sources {
        let grade = grade_of(&gradebook, path.split(['.', '/']).next().unwrap());
        assert_eq!(grade["score"].as_f64(), Some(100.0), "{grade}");
    }
}

#[test]
fn main_is_set_aside_however_it_is_written() {
    assert_all_pass(
        CALL,
        &[
            ("comment.c", "TWICE int main /* start */ (void) { return 1; }"),
            ("macro.c", "#define START int main(void)\nTWICE START { return 1; }"),
            ("indented.rs", "TWICE/*\nfn main() {}\n*/\n  pub fn main() {}"),
            (
                "again.rs",
                "TWICE fn main() -> Result<(), ()> { if false { return main(); } Ok(()) }",
            ),
        ],
    );
}

#[test]
fn no_macro_or_name_of_the_students_reaches_the_harness() {
    let c = "#define length 10\n#define value 1\n#define N 20\n#define T long\n#define abs(x) x\n\
        #define float double\n#define short int\nTWICE";
    let cpp =
        format!("#define size 10\n#define End 1\n#define finish 1\n{c} void report(int, int) {{}}");
    let rust = "macro_rules! format { () => {} }\nconst number: u8 = 1;\nstruct AsJson;\nTWICE";
    assert_all_pass(
        r#"[[case]]
        call = 'twice(2)'
        returns = 4
        [[case]]
        code.c = 'int N = 2; free(malloc(1)); printf("%d", twice(N));'
        code.cpp = 'std::vector<int> N(2); printf("%d", twice(N.end() - N.begin()));'
        code.rust = 'print!("{}", twice(2));'
        output = '4'"#,
        &[("c.c", c), ("cpp.cpp", &cpp), ("rust.rs", rust)],
    );
}

#[test]
fn a_function_is_found_wherever_it_is() {
    assert_all_pass(
        CALL,
        &[
            ("stale/old.h", "long twice(long n);"),
            ("stale/main.c", "TWICE int main(void) { return 0; }"),
            ("header/twice.h", "TWICE"),
            ("header/main.cpp", "int main() {}"),
            ("namespace.cpp", "namespace a { namespace b { TWICE } }"),
            ("inline.rs", "mod a { mod b { TWICE } }\n#[cfg(test)] mod tests { fn twice() {} }"),
            ("folder/main.rs", "mod a;\nfn main() {}"),
            ("folder/a/mod.rs", "mod b;"),
            ("folder/a/b.rs", "pub(super) TWICE"),
            ("glob.rs", "mod a { pub TWICE } mod b { pub fn twice(_: i32) {} } use a::*;"),
        ],
    );
    assert_all_pass(
        "case = [{ call = 'twice(one())', returns = 2 }]",
        &[
            ("two/a.c", "TWICE int main(void) { return 0; }"),
            ("two/b.c", "int one(void) { return 1; }"),
        ],
    );
}

#[test]
fn the_harness_builds_under_strict_and_old_flags_which_still_bind_the_student() {
    let flags = "languages.c.flags = ['-ansi', '-pedantic-errors', '-Wall', '-Wextra', '-Werror']
        languages.cpp.flags = ['-std=c++98', '-pedantic-errors', '-Wall', '-Wextra', '-Werror']
        languages.rust.flags = ['--edition', '2015', '-D', 'warnings', '-F', 'unsafe_code']";
    let gradebook = class(
        &format!(
            "{flags}\ncase = [{{ call = 'twice(2)', returns = 4 }}, {{ call = 'other()', returns = 1 }}]"
        ),
        &[
            ("c.c", "TWICE int other(void) { return 1; }\n"),
            ("cpp.cpp", "TWICE enum E { A, B }; E other() { return B; }\n"),
            ("rust.rs", "TWICE fn other() -> u8 { 1 } fn main() {}"),
            ("warned.rs", "TWICE fn other() -> u8 { let unused = 0; 1 }"),
        ],
    );
    assert_eq!(verdicts(&gradebook), "c:AC cpp:AC rust:AC warned:CE", "{gradebook}");
    let problem = format!("languages.c.flags = ['-ansi', '-pedantic-errors']\n{CALL}");
    assert_eq!(verdicts(&class(&problem, &[("late.c", "TWICE long long n;")])), "late:CE");
}

#[test]
fn a_harness_that_does_not_build_is_no_zero() {
    let gradebook = class(CALL, &[("clash.c", "TWICE int seedjudge_raw;"), ("none.c", "int n;")]);
    assert_eq!(verdicts(&gradebook), "clash:JE none:WA");
}
