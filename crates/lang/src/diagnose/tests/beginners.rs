use super::*;
use crate::syntax::Tree;
use seedjudge_core::model::Language;

fn said(path: &str, source: &str, error: &str) -> String {
    let messages = format!("{path}:2:1: error: {error}\n");
    build::diagnose(&Code::new(&program(path, source)), &messages).remove(0).text
}

#[test]
fn a_missing_header_is_named_unless_it_is_included() {
    let error = "'strlen' was not declared in this scope";
    assert!(
        said("a.cpp", "#include <iostream>\nstrlen(s);", error)
            .ends_with("Add `#include <cstring>`, which declares it.")
    );
    assert!(said("a.c", "\nbool b;", "unknown type name 'bool'").contains("<stdbool.h>"));
    assert!(
        said("a.cpp", "#include <iostream>\ncout;", "'cout' was not declared")
            .ends_with("Write `std::cout`.")
    );
    for header in ["cstring", "string.h", "bits/stdc++.h"] {
        assert!(
            said("a.cpp", &format!("#include <{header}>\nstrlen(s);"), error).ends_with("scope.")
        );
    }
    assert!(
        said("a.cpp", "\nstrlen();", "too few arguments to function 'strlen'")
            .ends_with("'strlen'.")
    );
}

#[test]
fn a_variable_that_is_called_like_a_library_name_needs_no_header() {
    for (path, source, name) in [
        ("a.c", "\ntime = 1;", "time"),
        ("a.cpp", "\nstack[0] = 1;", "stack"),
        ("a.c", "\nTime = 1;", "Time"),
    ] {
        assert!(
            said(path, source, &format!("'{name}' undeclared")).ends_with("undeclared."),
            "{source}"
        );
    }
}

#[test]
fn wrong_capitals_are_named_at_their_line_even_by_the_linker() {
    let found = |source, name| {
        let messages = format!("a.c:(.text+0x1): undefined reference to `{name}'\n");
        in_c(source, |code| build::diagnose(code, &messages)).remove(0).shown()
    };
    let hint = found("\n\nPrintf(s);", "Printf");
    assert!(hint.text.ends_with("write `printf`.") && hint.line == Some(3), "{hint:?}");
    assert_eq!(
        found("Show(s);", "Show").text,
        "Line 1: 'Show' is used but never defined. If it is in another file, that file may be missing: hand in all your files."
    );
    assert!(!found("int f;", "main").text.contains("missing"));
}

#[test]
fn a_missing_brace_is_traced_by_the_indentation() {
    let error = "expected declaration or statement at end of input";
    assert!(
        said("a.c", "int main() {\n  if (a) {\n    f();\n  g();\n}\n", error)
            .ends_with("the `{` on line 2.")
    );
    assert!(
        said("a.c", "int main()\n{\n  if (a)\n  {\n    f();\n  }\n", error)
            .ends_with("the `{` on line 2.")
    );
    assert!(said("a.c", "int main() {\nif (a) {\nf();\n}\n", error).ends_with("A `}` is missing."));
    assert!(!said("a.c", "int main() {\n}\nint", error).contains("missing"));
}

#[test]
fn a_python_beginner_is_told_what_to_change() {
    let advice = |message: &str, is_right| {
        let trace =
            format!("Traceback (most recent call last):\n  File \"a.py\", line 1\n{message}");
        let program = program("a.py", "");
        let found = crate::of(Language::Python).exception(&Code::new(&program), &trace, is_right);
        let text = found.unwrap().text;
        text.strip_prefix(&format!("Line 1 raises {message}.")).unwrap().trim().to_owned()
    };
    let (at_end, not_int) = (
        "EOFError: EOF when reading a line",
        "ValueError: invalid literal for int() with base 10:",
    );
    assert!(advice(at_end, true).contains("Remove this `input()`"));
    assert!(advice(at_end, false).starts_with("The input has no more lines"));
    assert!(advice(&format!("{not_int} '35 90 60'"), false).contains("map(int, input().split())"));
    assert!(advice(&format!("{not_int} '3.5'"), false).contains("use `float`"));
    for other in [&format!("{not_int} 'ab cd'"), &format!("{not_int} ''"), "KeyError: '1 2'"] {
        assert_eq!(advice(other, true), "");
    }
}

#[test]
fn a_variable_is_suspected_only_where_some_path_leaves_it_unset() {
    for (body, is_suspect) in [
        ("if (a) x = 1; if (b) x = 2; printf(f, x);", true),
        ("x += 1;", true),
        ("x = x + 1;", true),
        ("if (a) x = 1; else x = 2; printf(f, x);", false),
        ("if (a) x = 1; else return 0; printf(f, x);", false),
        ("if (a) { x = 1; x++; }", false),
        ("scanf(f, &x); x++;", false),
        ("std::cin >> x; x++;", false),
        ("for (x = 0; x < 3; x++) {}", false),
    ] {
        let text = format!("int main() {{ int x; {body} }}");
        assert_eq!(
            crate::of(Language::Cpp)
                .unset_variables(&Tree::parse(&text, Language::Cpp).unwrap())
                .len()
                == 1,
            is_suspect,
            "{body}"
        );
    }
}
