//! A crash or an early exit never passes.

use super::*;

const FAILS_ON_PURPOSE: &str =
    "case = [{ args = ['gone.txt'], exit = 'nonzero', stderr = { contains = 'gone.txt' } }]\n";

/// Adds each program whose language is installed, and grades the class.
fn assert_verdicts(course: &Course, programs: &[(&str, &str, &str)]) -> Value {
    let is_usable = |name: &str| match name.rsplit('.').next().unwrap() {
        "py" => has("python3"),
        "java" => has("javac"),
        "js" => has("node"),
        _ => true,
    };
    let programs: Vec<_> = programs.iter().filter(|(name, ..)| is_usable(name)).collect();
    for (name, source, _) in &programs {
        course.write(&format!("class/{name}"), source);
    }
    let gradebook = graded(course);
    for (name, _, wanted) in programs {
        let id = name.split('.').next().unwrap();
        assert_eq!(cases(&gradebook, id), *wanted, "{}", grade_of(&gradebook, id));
    }
    gradebook
}

#[test]
fn an_uncaught_exception_is_no_exit_status_and_a_caught_one_is() {
    let course = course(&format!("{FAILS_ON_PURPOSE}[languages.js]"), &[]);
    let gradebook = assert_verdicts(
        &course,
        &[
            ("raises.py", "import sys\nopen(sys.argv[1])", "RE"),
            ("reraises.py", "try:\n  open('gone.txt')\nexcept OSError:\n  raise KeyError", "RE"),
            ("exits.py", "import sys\nsys.exit('cannot open ' + sys.argv[1])", "AC"),
            (
                "traces.py",
                "import traceback\nif 1:\n  try:\n    open('gone.txt')\n  except OSError:\n    traceback.print_exc()\n    exit(1)",
                "AC",
            ),
            (
                "logs.py",
                "import logging\ndef main():\n  try:\n    open('gone.txt')\n  except OSError:\n    logging.exception('no')\n    exit(1)\nmain()",
                "AC",
            ),
            (
                "too-early.py",
                "import traceback\ntry:\n  pass\nexcept OSError:\n  traceback.print_exc()\nopen('gone.txt')",
                "RE",
            ),
            (
                "throws.java",
                "class A { public static void main(String[] a) throws Exception { new java.io.FileReader(a[0]); } }",
                "RE",
            ),
            (
                "catches.java",
                "class A { public static void main(String[] a) { try { new java.io.FileReader(a[0]); }
                    catch (Exception e) { e.printStackTrace(); System.exit(1); } } }",
                "AC",
            ),
            ("panics.rs", "fn main() { std::fs::read(\"gone.txt\").expect(\"gone.txt\"); }", "RE"),
            ("errs.rs", "fn main() -> Result<(), &'static str> { Err(\"gone.txt\") }", "AC"),
            ("node-throws.js", "require('fs').readFileSync('gone.txt')", "RE"),
            ("node-exits.js", "console.error(new Error('gone.txt')); process.exit(1)", "AC"),
        ],
    );
    assert_eq!(reason(&gradebook, "panics", 0), "crashed: a panic");
}

#[test]
fn a_reference_that_crashes_or_exits_early_is_refused() {
    let problem = "reference = 'r.c'\ncase = [{ code = 'quit();' }]";
    let quits = "#include <stdlib.h>\nvoid quit(void) { exit(0); }";
    course(problem, &[("r.c", quits)]).run("expected -p p.toml").exits(2).says("add exit = 0");
    if has("python3") {
        course(&format!("reference = 'r.py'\n{FAILS_ON_PURPOSE}"), &[("r.py", "open('gone.txt')")])
            .run("expected -p p.toml")
            .exits(2)
            .says("it crashed");
    }
}

#[test]
fn code_must_run_to_its_end_unless_its_case_gives_an_exit_status() {
    let problem = "case = [
        { code = 'greet();', output = 'hi' },
        { call = 'greet()', output = 'hi' },
        { code = 'greet();', output = 'hi', exit = 0 },
        { call = 'fail()', exit = 1 },
        { call = 'fail()', exit = 1, returns = 1 },
    ]";
    let c = |end| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>
            void greet(void) {{ puts(\"hi\"); {end} }} int fail(void) {{ exit(1); }}"
        )
    };
    let exits = "WA WA AC AC WA";
    let gradebook = assert_verdicts(
        &course(problem, &[]),
        &[
            ("returns.c", &c(""), "AC AC AC AC WA"),
            ("c.c", &c("exit(0);"), exits),
            ("cpp.cpp", &c("exit(0);"), exits),
            (
                "rust.rs",
                "use std::process::exit; fn greet() { println!(\"hi\"); exit(0) } fn fail() -> i32 { exit(1) }",
                exits,
            ),
            ("python.py", "def greet(): print('hi'); exit()\ndef fail(): exit(1)", exits),
            ("raises.py", "def greet(): print('hi')\ndef fail(): 1 / 0", "AC AC AC RE RE"),
            (
                "java.java",
                "class A { static void greet() { System.out.println(\"hi\"); System.exit(0); }
                    static int fail() { System.exit(1); return 1; } }",
                exits,
            ),
        ],
    );
    assert_eq!(reason(&gradebook, "c", 0), "the program exits before the case's code has ended");
}

#[test]
fn a_test_that_is_stopped_after_its_first_parameter_fails() {
    let found = Course::new().program("python3").args(["-c", "import pytest"]).output();
    if !is_installed("pytest", found.is_ok_and(|it| it.status.success())) {
        return;
    }
    let tests = "import pytest, lab\n@pytest.mark.parametrize('n', [1, 2])\ndef test_same(n):\n    assert lab.same(n) == n";
    let problem =
        "limits.time = '10s'\ngroup = [{ name = 'u', points = 1, tests = 'test_lab.py' }]";
    assert_verdicts(
        &course(problem, &[("test_lab.py", tests)]),
        &[
            ("right.py", "def same(n): return n", "AC AC"),
            ("stops.py", "def same(n):\n  if n > 1: raise KeyboardInterrupt\n  return n", "AC WA"),
        ],
    );
}

#[test]
fn a_crash_is_seen_after_much_else_on_standard_error() {
    let python = |end| format!("import sys\nsys.stderr.write('chatter\\n' * 120000)\n{end}");
    let rust = "fn main() { eprint!(\"{}\", \"chatter\\n\".repeat(120000)); panic!() }";
    assert_verdicts(
        &course("case = [{ args = ['a'], exit = 'nonzero', output = '' }]", &[]),
        &[
            ("raises.py", &python("1 / 0"), "RE"),
            ("exits.py", &python("exit(1)"), "AC"),
            ("panics.rs", rust, "RE"),
        ],
    );
}

#[test]
fn java_checks_assertions_except_in_a_whole_program() {
    let problem = "limits.time = '10s'\ncase = [
        { code = 'assert two() == 2; System.out.println(1);', output = '1' },
        { code = 'assert two() == 3 : \"not three\"; System.out.println(1);', output = '1' },
        { call = 'broken()', returns = 1 },
        { input = '', output = '1' },
    ]";
    let source =
        "class A { static int two() { return 2; } static int broken() { assert false; return 1; }
        public static void main(String[] a) { System.out.println(broken()); } }";
    if has("javac") {
        let gradebook =
            assert_verdicts(&course(problem, &[]), &[("a.java", source, "AC WA RE AC")]);
        assert_eq!(reason(&gradebook, "a", 1), "the case's code fails: not three");
    }
}
