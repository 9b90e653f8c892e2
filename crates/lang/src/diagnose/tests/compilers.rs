use super::errors::{complaint, first_error};
use super::*;
use Language::{C, Cpp, Java, Python, Rust};

fn go() -> Language {
    Language::with_id("go").unwrap()
}

#[test]
fn each_compilers_first_error_has_its_line_kind_and_name() {
    use Kind::*;
    for (language, messages, line, kind, name) in [
        (
            C,
            "a.c:3:5: error: 'n' undeclared (first use in this function)",
            Some(3),
            UnknownName,
            "n",
        ),
        (C, "a.c:3:5: error: use of undeclared identifier 'n'", Some(3), UnknownName, "n"),
        (
            C,
            "a.c:1:9: fatal error: conio.h: No such file or directory",
            Some(1),
            MissingHeader,
            "conio.h",
        ),
        (C, "a.c:1:9: fatal error: 'conio.h' file not found", Some(1), MissingHeader, "conio.h"),
        (C, "ld: a.c:(.text+0x1): undefined reference to `f'", None, UndefinedSymbol, "f"),
        (C, "a.o:a.c:function main: error: undefined reference to 'f'", None, UndefinedSymbol, "f"),
        (Cpp, "ld.lld: error: undefined symbol: A::f(int)", None, UndefinedSymbol, "A::f(int)"),
        (
            C,
            "ld: b.o:(.bss+0x0): multiple definition of `n'; a.o: first",
            None,
            DuplicateSymbol,
            "n",
        ),
        (Cpp, "a.cpp:2:1: error: '::main' must return 'int'", Some(2), BadMain, "::main"),
        (
            Rust,
            "error[E0425]: cannot find value `n` in this scope\n --> a.rs:4:1",
            Some(4),
            UnknownName,
            "n",
        ),
        (
            Rust,
            "a.rs:4:1: error[E0384]: cannot assign twice to immutable variable `n`",
            Some(4),
            Immutable,
            "n",
        ),
        (
            Java,
            "A.java:6: error: cannot find symbol\n  f(1);\n  ^\n  symbol:   method f(int,int)",
            Some(6),
            UnknownName,
            "f",
        ),
        (
            Python,
            "  File \"a.py\", line 2\nSyntaxError: Missing parentheses in call to 'print'.",
            Some(2),
            CallWithoutParentheses,
            "print",
        ),
        (go(), "# package\n./a.go:7:2: 'n' is odd", Some(7), Other, "n"),
    ] {
        let error = first_error(language, messages).expect(messages);
        assert_eq!(
            (error.line, error.kind, error.name.as_deref()),
            (line, kind, Some(name)),
            "{messages}"
        );
    }
}

#[test]
fn a_warning_has_its_option_however_it_is_spelled() {
    for option in ["-Wformat=", "-Wformat", "-Werror=format=", "-Werror,-Wformat"] {
        let found =
            crate::of(C).diagnostics(&format!("a.c:1:1: warning: odd [{option}]")).remove(0);
        assert_eq!(
            (found.kind, &*found.option, &*found.text),
            (Kind::FormatMismatch, "format", "odd")
        );
    }
}

#[test]
fn quoted_source_and_a_warnings_words_are_no_error() {
    let messages = "a.c:1:1: warning: odd: error: no\n    1 | // undefined reference to `f'\n12345 | a.c:1: error: no";
    for language in [C, Rust, Java, Python, go()] {
        assert_eq!(first_error(language, messages), None, "{language:?}");
    }
}

#[test]
fn a_complaint_is_the_line_that_says_why() {
    let linker = "ld: cannot find -lfoo\ncollect2: error: ld returned 1 exit status";
    assert_eq!(complaint(C, linker), "ld: cannot find -lfoo");
    assert_eq!(complaint(go(), "a.js:1\n(\n\nSyntaxError: odd\n"), "SyntaxError: odd");
}

#[test]
fn a_hints_gist_leaves_out_what_belongs_to_one_student() {
    let gist =
        |messages: &str| in_c("", |code| build::diagnose(code, messages)).remove(0).shown().gist;
    for messages in [
        "a.c:2:1: error: expected ';' before 'return'",
        "a.c:8:1: error: expected ';' before '}' token\na.c:9:1: error: later",
    ] {
        assert_eq!(gist(messages).unwrap(), "The build fails: expected ';'");
    }
    assert_ne!(gist("undefined reference to `f'"), gist("undefined reference to `g'"));
    assert_ne!(gist("undefined reference to `f'"), gist("multiple definition of `f'"));
    let raised =
        in_c("", |code| Finding::at(code, Place { file: 0, line: 3 }, Cause::Exception, "throws."));
    assert_eq!(raised.on_case("big").shown().gist.unwrap(), "The program throws.");
}
