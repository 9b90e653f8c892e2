use super::*;

const CALLS: &str = r#"case = [
    { call = "add(2, 3)", returns = 5 },
    { call = "half(1)", returns = 0.5 },
    { call = "name()", returns = "a\"b" },
    { call = "greet()", output = "hi" },
]"#;

#[test]
fn one_call_serves_each_language_and_main_is_set_aside() {
    let c = r#"#include <stdio.h>
        static int add(int a, int b) { return a + b; } double half(int a) { return a / 2.0; }
        const char *name(void) { return "a\"b"; } void greet(void) { puts("hi"); }
        int main(void) { puts("main"); return 1; }"#;
    let rust = r#"mod sums; fn half(a: i32) -> f64 { a as f64 / 2.0 } fn name() -> String { "a\"b".into() }
fn greet() { println!("hi") }
fn main() { panic!() }"#;
    let course = course(
        CALLS,
        &[
            ("class/c.c", c),
            ("class/cpp.cpp", c),
            ("class/rust/main.rs", rust),
            ("class/rust/sums.rs", "fn add(a: i32, b: i32) -> i32 { a + b }"),
        ],
    );
    let mut ids = vec!["c", "cpp", "rust"];
    if has("python3") {
        let script = "n = int(input('n? '))\nprint(n)\ndef add(a, b): return a + b\ndef half(a): return a / 2\n\
            def name(): return 'a\"b'\ndef greet(): print('hi')\n";
        course.write("class/python.py", script);
        ids.push("python");
    }
    if has("javac") {
        let class = r#"package lab; public class Lab { private static int add(int a, int b) { return Sums.of(a, b); }
            static double half(int a) { return a / 2.0; } static String name() { return "a\"b"; }
            static void greet() { System.out.println("hi"); } }
            class Sums { static int of(int a, int b) { return a + b; } }"#;
        course.write("class/java.java", class);
        ids.push("java");
    }
    let gradebook = graded(&course);
    for id in ids {
        assert_eq!(cases(&gradebook, id), "AC AC AC AC", "{}", grade_of(&gradebook, id));
    }
}

#[test]
fn a_missing_function_or_a_wrong_signature_fails_only_its_cases() {
    let c = "int add(int a, int b) { return a - b; } double half(void) { return 0.5; } char *name(void) { return \"a\\\"b\"; }";
    let rust = "fn add(a: i32, b: i32) -> i32 { a - b } fn half() -> f64 { 0.5 } fn name() -> &'static str { \"a\\\"b\" }";
    let course = course(CALLS, &[("class/c.c", c), ("class/rust.rs", rust)]);
    let mut ids = vec!["c", "rust"];
    if has("javac") {
        let class = r#"class A { static int add(int a, int b) { return a - b; } static double half() { return 0.5; }
            static String name() { return "a\"b"; } }"#;
        course.write("class/java.java", class);
        ids.push("java");
    }
    let gradebook = graded(&course);
    for id in ids {
        assert_eq!(cases(&gradebook, id), "WA WA AC WA");
        assert_eq!(reason(&gradebook, id, 0), "`add(2, 3)` should return 5; it returned -1");
        assert_eq!(reason(&gradebook, id, 3), "`greet()` does not build: your code has no `greet`");
        assert!(!grade_of(&gradebook, id).to_string().to_lowercase().contains("seedjudge"));
    }
}

#[test]
fn printing_the_value_or_exiting_is_no_return() {
    let course = course(
        "case = [{ call = 'add(2, 3)', returns = 5 }]",
        &[
            (
                "class/exits.c",
                "#include <stdio.h>\n#include <stdlib.h>\nint add(int a, int b) { puts(\"5\"); exit(0); }",
            ),
            (
                "class/chatty.c",
                "#include <stdio.h>\nint add(int a, int b) { puts(\"debug\"); return a + b; }",
            ),
            ("class/broken.c", "int add(int a, int b) { return a + }"),
        ],
    );
    let gradebook = graded(&course);
    assert_eq!(verdicts(&gradebook), "broken:CE chatty:AC exits:WA");
    assert_eq!(reason(&gradebook, "exits", 0), "`add(2, 3)` should return 5; it ended the program");
}

#[test]
fn a_hidden_call_is_in_no_public_build_and_on_no_page() {
    let problem = "case = [{ call = 'length(\"ab\")', returns = 2 }]\n\
        [[group]]\nname = 'h'\nhidden = true\npoints = 1\ncase = [{ call = 'length(\"zqxSECRET\", 1)', returns = 1 }, { call = 'length(\"zqxSECRET\")', returns = 9 }]";
    // It returns the right value only if no constant near its argument is the secret.
    let searches = "#define _GNU_SOURCE\n#include <string.h>\n\
        int length(const char *s) { char word[] = \"ZQXsecret\"; for (int i = 0; i < 9; i++) ((volatile char *)word)[i] ^= 32;\n\
        return memmem(s - 64, 256, word, 9) ? -1 : strlen(s); }";
    let course = course(problem, &[("class/ada.c", searches)]);
    let gradebook = course.run("grade class -p p.toml --out out --json -").json();
    assert_eq!(cases(&gradebook, "ada"), "AC WA WA");
    assert!(reason(&gradebook, "ada", 2).ends_with("it returned -1"));
    for page in std::fs::read_dir(course.path("out/feedback")).unwrap() {
        assert!(!std::fs::read_to_string(page.unwrap().path()).unwrap().contains("SECRET"));
    }
}

#[test]
fn the_teachers_main_and_header_replace_the_students() {
    let course = course(
        "provide = ['main.c', 'add.h']\ncase = [{ output = '5' }]",
        &[
            (
                "main.c",
                "#include <stdio.h>\n#include \"add.h\"\nint main(void) { printf(\"%d\", add(2, 3)); }",
            ),
            ("add.h", "int add(int, int);"),
            ("class/module.c", "#include <add.h>\nint add(int a, int b) { return a + b; }"),
            (
                "class/own/add.c",
                "#include \"add.h\"\nint add(int a, int b) { return a + b; }\nint main(void) { return 9; }",
            ),
            ("class/own/add.h", "#error"),
            ("class/cheat/main.c", "#include <stdio.h>\nint main(void) { puts(\"5\"); }"),
            ("class/cheat/add.c", "int add(int a, int b) { return 0; }"),
        ],
    );
    assert_eq!(verdicts(&graded(&course)), "cheat:WA module:AC own:AC");
}

#[test]
fn a_language_without_a_call_is_left_ungraded() {
    let problem = "case = [{ call = { rust = 'one()' }, returns = 1 }]";
    let gradebook = graded(&course(problem, &[("class/ada.c", "int one(void) { return 1; }")]));
    assert_eq!(verdicts(&gradebook), "ada:JE");
    assert!(reason(&gradebook, "ada", 0).contains("no call or test for C"));
}

#[test]
fn a_slip_in_a_case_is_an_error_with_its_line() {
    for (case, said) in [
        ("returns = 1\noutput = ''", "p.toml:2: `returns` is the value of a `call`"),
        ("call = 'f()'\ncode = 'g();'", "p.toml:3: a case has `call` or `code`, not both"),
        ("call = { go = 'f()' }", "p.toml:2: no function can be called in `go`"),
        ("call = ' '", "p.toml:2: there is no code here"),
    ] {
        course(&format!("[[case]]\n{case}"), &[]).run("expected -p p.toml").exits(2).says(said);
    }
}
