//! What lies beside the program: starter files, tests, tools' sources, text copies and data.

use super::choice::{assert_refused, assert_units};
use super::*;

const C: &str = "int main(void) { int n; scanf(\"%d\", &n); }";
const OTHER_C: &str = "int main(void) { return getchar(); }";
const PYTHON: &str = "def add(a): return a\nif __name__ == '__main__': print(add(input()))";
const RUST: &str = "fn main() { std::io::stdin(); }";

/// `program` is graded, and a note says why `beside` is not.
#[track_caller]
fn assert_aside(program: (&str, &str), beside: (&str, &str), why: &str) {
    let language = Language::of_file(program.0).unwrap();
    let notes = assert_units(&[program, beside], language, &[program.0]).notes;
    assert!(notes[0].starts_with(beside.0) && notes[0].contains(why), "{notes:?}");
}

#[test]
fn an_editors_starter_file_is_not_the_program() {
    let pycharm = "def print_hi(name):\n    print(f'Hi, {name}')\nif __name__ == '__main__':\n    print_hi('PyCharm')";
    let uv =
        "def main():\n    print(\"Hello from lab1!\")\nif __name__ == \"__main__\":\n    main()";
    let clion = "#include <iostream>\nint main() { std::cout << \"Hello, World!\" << std::endl; }";
    let dev_cpp = "int main(int argc, char *argv[]) { return 0; }";
    for starter in [("main.py", pycharm), ("main.py", uv), ("main.cpp", clion), ("main.c", dev_cpp)]
    {
        for program in [("lab1.py", PYTHON), ("lab1.c", C)] {
            assert_aside(program, starter, "starter");
        }
    }
    assert_aside(("lab1.py", "print(7)"), ("main.py", pycharm), "starter");
    assert_units(&[("main.cpp", clion), ("gen.py", "print(7)")], Language::Cpp, &["main.cpp"]);
    let cargo = ("src/main.rs", "fn main() { println!(\"Hello, world!\"); }");
    let named = [("Cargo.toml", ""), cargo, ("src/bin/lab.rs", RUST)];
    assert_units(&named, Language::Rust, &["src/bin/lab.rs"]);
}

#[test]
fn a_main_that_greets_and_then_works_is_no_starter() {
    for main in [
        "import lab1\nprint('Hello')",
        "print('Hello', input())",
        "from lab1 import *\nprint('Hello')",
    ] {
        assert_units(
            &[("main.py", main), ("lab1.py", "print(input())")],
            Language::Python,
            &["main.py"],
        );
    }
    assert_refused(
        &[("main.c", "int main() { puts(\"Hello\"); run(); }"), ("old.c", C)],
        "several",
    );
    let greeter = [("main.c", "int main() { puts(\"Hello\"); }"), ("util.c", "int x;")];
    assert_units(&greeter, Language::C, &["main.c", "util.c"]);
}

#[test]
fn a_doubtful_main_py_is_left_to_a_person() {
    assert_refused(&[("main.py", "print(1 + 1)"), ("lab1.py", PYTHON)], "several mains");
    assert_refused(
        &[("main.py", "print('Hi, you')"), ("lab1.py", "print('Hello')")],
        "several mains",
    );
}

#[test]
fn the_students_own_tests_are_not_the_program() {
    let mocked = "import unittest, sys\nimport lab\nsys.stdin = None\nunittest.main()";
    assert_aside(("lab.py", PYTHON), ("test_lab.py", mocked), "own tests");
    assert_aside(
        ("lab.py", "def f(): pass"),
        ("lab_test.py", "import lab\nassert lab.f()"),
        "own tests",
    );
    assert_aside(("main.c", C), ("tests/add.c", "int main(void) { check(); }"), "own tests");
    assert_aside(("main.cpp", C), ("AddTest.cpp", "TEST_CASE(\"a\") {}"), "own tests");
    assert_aside(("lab.rs", RUST), ("test2.rs", "fn main() { check(); }"), "own tests");
    let named = [
        ("main.c", C),
        ("add.c", "int add;"),
        ("test/all.c", "#include \"../add.c\"\nint main() { UNITY_BEGIN(); }"),
        ("test/unity/unity.c", "void setUp(void);"),
    ];
    assert_units(&named, Language::C, &["add.c", "main.c"]);
}

#[test]
fn a_name_alone_makes_no_test() {
    assert_refused(&[("main.c", C), ("test.c", OTHER_C)], "several mains");
    assert_refused(&[("contest.c", "int main() { assert(run()); }"), ("a.c", C)], "several mains");
    assert_units(
        &[("test/a.c", C), ("test/b.c", "int b;")],
        Language::C,
        &["test/a.c", "test/b.c"],
    );
    let named = [("main.c", C), ("test_prime.c", "int test(int n) { assert(n); return 1; }")];
    assert_units(&named, Language::C, &["main.c", "test_prime.c"]);
    let named =
        [("io.c", "int get() { return getchar(); }"), ("test.c", "int main() { assert(get()); }")];
    assert_units(&named, Language::C, &["io.c", "test.c"]);
}

#[test]
fn a_build_tools_sources_are_not_the_program() {
    assert_aside(("main.c", C), ("out/CMakeCCompilerId.c", OTHER_C), "build tool");
    assert_aside(("main.c", C), ("CMakeCXXCompilerId.cpp", OTHER_C), "build tool");
    assert_aside(
        ("lab.py", PYTHON),
        ("setup.py", "import setuptools\nsetuptools.setup()"),
        "build tool",
    );
}

#[test]
fn notepads_txt_is_taken_off() {
    let notes = assert_units(&[("lab3.c.txt", C)], Language::C, &["lab3.c"]).notes;
    assert_eq!(notes, ["lab3.c.txt is read as lab3.c: Notepad adds .txt"]);
    let named = [("a.c", C), ("b.c.TXT", "int b;"), ("b.h.txt", "int b;")];
    assert_eq!(text_of(&assert_units(&named, Language::C, &["a.c", "b.c"]), "b.h"), "int b;");
    assert_aside(("a.c", C), ("old.c.txt", OTHER_C), "ends in .txt");
    let both = assert_units(&[("a.c.txt", OTHER_C), ("a.c", C)], Language::C, &["a.c"]);
    assert_eq!(text_of(&both, "a.c"), C);
}

#[test]
fn data_is_found_from_each_folder_around_the_program() {
    let named =
        [("lab/src/a.c", C), ("lab/in/k.txt", ""), ("lab/src/j.json", ""), ("lab/src/in", "")];
    let data = prepared(&named).unwrap().data;
    let paths: Vec<_> = data.iter().map(|file| &*file.path).collect();
    let all =
        ["in", "j.json", "lab/in/k.txt", "lab/src/in", "lab/src/j.json", "src/in", "src/j.json"];
    assert_eq!(paths, all);
}
