use super::*;

fn rejected(path: &str, source: &str, messages: &str) -> Vec<Finding> {
    build::diagnose(&Code::new(&program(path, source)), messages)
}

fn causes(findings: Vec<Finding>) -> Vec<Cause> {
    findings.into_iter().map(|finding| finding.cause).collect()
}

fn warned(message: &str) -> Vec<Finding> {
    in_c("", |code| {
        code.support().telling_warnings(code, &format!("a.c:7:1: warning: {message}\n"))
    })
}

#[test]
fn the_first_error_is_given_and_warnings_are_passed_over() {
    let gcc = "a.c:1:1: warning: unused\n    2 | puts(\"a.c:9:1: error: no\")\na.c:2:5: error: expected ';'\na.c:8:1: error: later\n";
    assert_fires(rejected("a.c", "", gcc), Cause::CompileError, "Line 2: expected ';'. Fix this");
    let rustc = "warning: unused\n --> a.rs:1:1\nerror[E0308]: mismatched types\n --> a.rs:3:9\nerror: aborting due to 1 previous error\n";
    assert_eq!(rejected("a.rs", "", rustc)[0].text, "Line 3: mismatched types.");
    let python = "  File \"a.py\", line 2\n    x =\n       ^\nSyntaxError: invalid syntax\n";
    assert_fires(rejected("a.py", "", python), Cause::CompileError, "Line 2: SyntaxError");
    let indent = "Sorry: IndentationError: unexpected indent (a (1).py, line 3)";
    let words = "Line 3: IndentationError: unexpected indent.";
    assert_fires(rejected("src/a (1).py", "", indent), Cause::CompileError, words);
    let linker =
        "(.text+0x17): undefined reference to `main'\ncollect2: error: ld returned 1 exit status\n";
    assert_fires(rejected("a.c", "", linker), Cause::CompileError, "no function called 'main'");
    assert_silent(rejected("a.c", "", "a.c:1:1: warning: unused\n"));
}

#[test]
fn a_stray_character_is_named_outside_comments_and_literals() {
    let error = "a.c:2:1: error: stray '\\342' in program\n";
    for (line, words) in [
        ("puts(“a”);", "Line 2 has a smart quote `“` (U+201C). Type `\"`"),
        ("f()；", "a full-width `；` (U+FF1B). Type `;`"),
        ("int\u{200b} x;", "a zero-width character (U+200B)"),
    ] {
        assert_fires(rejected("a.c", &format!("\n{line}"), error), Cause::StrayCharacter, words);
    }
    assert_eq!(causes(rejected("a.c", "// “\nputs(\"；\") 王", error)), [Cause::CompileError]);
}

#[test]
fn a_cause_on_a_later_line_comes_after_the_first_error() {
    let findings = rejected("a.c", "x\nf()；", "a.c:1:1: error: unknown\n");
    assert_eq!(causes(findings), [Cause::CompileError, Cause::StrayCharacter]);
}

#[test]
fn cpp_is_blamed_only_in_a_c_file() {
    let error = |path| format!("{path}:1:10: fatal error: iostream: No such file or directory\n");
    let source = "#include <iostream>\nint main() {}";
    assert_fires(rejected("a.c", source, &error("a.c")), Cause::CppInC, "Line 1 has `<iostream>`");
    assert_eq!(causes(rejected("a.cpp", source, &error("a.cpp"))), [Cause::CompileError]);
}

#[test]
fn a_windows_habit_is_named_only_when_the_compiler_trips_on_it() {
    for (source, message, words) in [
        (
            "#include <conio.h>",
            "a.c:1:1: fatal error: conio.h: No such file or directory",
            "Remove it",
        ),
        (
            "#include <Stdio.h>",
            "a.c:1:1: fatal error: Stdio.h: No such file or directory",
            "write <stdio.h>",
        ),
        (
            "\nscanf_s(f);",
            "a.c:(.text+0x1): undefined reference to `scanf_s'",
            "Line 2 uses `scanf_s`",
        ),
        ("gets(s);", "a.c:1:1: error: 'gets' was not declared in this scope", "fgets"),
    ] {
        assert_fires(rejected("a.c", source, message), Cause::WindowsHabit, words);
    }
    for (source, message) in [
        ("#include \"Army.h\"", "a.c:1:1: fatal error: Army.h: No such file or directory"),
        ("itoa(1);", "a.c:1:1: error: too few arguments to function 'itoa'"),
        ("gets(s)", "a.c:1:1: error: expected ';'"),
    ] {
        assert_eq!(causes(rejected("a.c", source, message)), [Cause::CompileError]);
    }
}

#[test]
fn void_main_is_named_when_the_compiler_rejects_it() {
    let error = "a.cpp:1:1: error: '::main' must return 'int'";
    assert_fires(rejected("a.cpp", "void main() {}", error), Cause::VoidMain, "Line 1");
    let other = "a.c:1:1: error: expected ';'";
    assert_eq!(causes(rejected("a.c", "void main() {}", other)), [Cause::CompileError]);
}

#[test]
fn warnings_that_change_what_a_program_does_become_hints() {
    for (message, cause, words) in [
        (
            "'sum' may be used uninitialized [-Wmaybe-uninitialized]",
            Cause::Uninitialised,
            "Line 7 may read `sum`",
        ),
        (
            "format '%d' expects argument of type 'int *', but argument 2 has type 'int' [-Wformat=]",
            Cause::FormatMismatch,
            "`&`",
        ),
        (
            "format '%d' expects argument of type 'int', but argument 2 has type 'long long int' [-Wformat=]",
            Cause::FormatMismatch,
            "`long long int`",
        ),
        (
            "format '%f' expects argument of type 'float *', but argument 2 has type 'double *' [-Wformat=]",
            Cause::FormatMismatch,
            "`double *`",
        ),
        (
            "control reaches end of non-void function [-Wreturn-type]",
            Cause::MissingReturn,
            "without returning",
        ),
        (
            "suggest parentheses around assignment used as truth value [-Wparentheses]",
            Cause::LikelyTypo,
            "`==`",
        ),
        (
            "suggest braces around empty body in an 'if' statement [-Wempty-body]",
            Cause::LikelyTypo,
            "`;`",
        ),
    ] {
        assert_fires(warned(message), cause, words);
    }
}

#[test]
fn harmless_warnings_stay_silent() {
    for message in [
        "unused variable 'sum' [-Wunused-variable]",
        "format '%s' expects argument of type 'char *', but argument 2 has type 'char (*)[9]' [-Wformat=]",
        "format '%d' expects argument of type 'int', but argument 2 has type 'long unsigned int' [-Wformat=]",
        "format '%ld' expects argument of type 'long int', but argument 2 has type 'long long int' [-Wformat=]",
        "return type defaults to 'int' [-Wreturn-type]",
        "suggest parentheses around '&&' within '||' [-Wparentheses]",
    ] {
        assert_silent(warned(message));
    }
    let in_library = "/usr/include/b.h:7:1: warning: 'x' is used uninitialized [-Wuninitialized]";
    assert_silent(in_c("", |code| code.support().telling_warnings(code, in_library)));
}
