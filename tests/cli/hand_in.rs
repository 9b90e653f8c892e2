//! `hand_in`, and notebooks.

use crate::harness::{Course, grade_of, has, verdicts};
use serde_json::json;

const RIGHT: &str = "int twice(int n) { return 2 * n; }\n";
const WRONG: &str = "int twice(int n) { return 3 * n; }\n";
const CALL: &str = "[[case]]\ncall = 'twice(2)'\nreturns = 4\n";

fn notebook(cells: &[&str], output_bytes: usize) -> String {
    let outputs = json!([{"output_type": "stream", "text": "x".repeat(output_bytes)}]);
    let code =
        cells.iter().map(|it| json!({"cell_type": "code", "source": it, "outputs": outputs}));
    let title = json!({"cell_type": "markdown", "source": "# Lab"});
    json!({"nbformat": 4, "cells": Vec::from_iter([title].into_iter().chain(code))}).to_string()
}

#[test]
fn only_the_named_files_count_and_none_is_chosen_by_guess() {
    let course = Course::new();
    let top = "hand_in = ['week3/twice.c', 'week3/*.h']\nreference = 'mine.c'\n";
    course.write("p.toml", format!("{top}{CALL}")).write("mine.c", RIGHT);
    for week in 4..510 {
        course.write(&format!("class/repo/cs1/week{week}/demo.c"), "int main() {}");
    }
    for (path, text) in [
        ("repo/cs1/week2/twice.c", WRONG),
        ("repo/cs1/week2/two.h", "#define TWO 3\n"),
        ("repo/cs1/week3/twice.c", "#include \"two.h\"\nint twice(int n) { return TWO * n; }\n"),
        ("repo/cs1/week3/two.h", "#define TWO 2\n"),
        ("repo/cs1/.git/week3/twice.c", WRONG),
        ("repo/cs1/data.zip", "not a zip"),
        ("flat/Twice.c", "#include \"two.h\"\nint twice(int n) { return TWO * n; }\n"),
        ("flat/two.h", "#define TWO 2\n"),
        ("flat/bonus.c", RIGHT),
        ("lone.c", RIGHT),
        ("missing/other.c", RIGHT),
        ("missing/week2/twice.c", RIGHT),
        ("two/a/twice.c", RIGHT),
        ("two/b/twice.c", WRONG),
    ] {
        course.write(&format!("class/{path}"), text);
    }
    let gradebook = course.run("grade class -p p.toml --json -").json();
    for id in ["repo", "flat", "lone"] {
        assert_eq!(grade_of(&gradebook, id)["verdict"], "AC", "{}", verdicts(&gradebook));
    }
    for (id, cause) in [
        ("missing", "week3/twice.c must be handed in, and is missing"),
        ("two", "could be any of a/twice.c"),
    ] {
        let grade = grade_of(&gradebook, id);
        assert!(
            grade["score"].is_null() && grade["notes"][0].to_string().contains(cause),
            "{grade}"
        );
    }
    course.run("bundle p.toml --out given").exits(0);
    assert!(course.read("given/problems/p.toml").contains("week3/*.h"));
}

#[test]
fn a_data_file_is_not_blamed_for_a_build_that_fails() {
    let course = Course::new();
    course.write("p.toml", CALL).write("class/a/twice.c", RIGHT);
    course.write("class/a/bonus.c", format!("{RIGHT}const char *data = \"poem.txt\";\n"));
    course.write("class/a/poem.txt", "A “quoted” line.\n");
    let gradebook = course.run("grade class -p p.toml --json -").json();
    let hints = grade_of(&gradebook, "a")["hints"].to_string();
    assert!(hints.contains("twice") && !hints.contains("quote"), "{hints}");
}

#[test]
fn a_notebook_is_a_program_whose_lines_are_named_by_their_cells() {
    if !has("python3") {
        return;
    }
    let course = Course::new();
    let right = "def twice(n):\n    return 2 * n";
    let rule = "[[rule]]\nforbid = ['eval']\n";
    course.write("p.toml", format!("hand_in = ['lab.py']\nreference = 'mine.ipynb'\n{CALL}{rule}"));
    course.write("mine.ipynb", notebook(&[right], 0));
    course.write("class/big/lab.ipynb", notebook(&["!pip list", right, "display(1)"], 2 << 20));
    course.write("class/big/.ipynb_checkpoints/lab.ipynb", notebook(&["oops("], 0));
    let wrong = [
        ("syntax", "def twice(n):\n    return 2 *"),
        ("raises", "def twice(n):\n    return n / 0"),
        ("rule", "def twice(n):\n    return eval('2 * n')"),
        ("near", "def twice(n):\n    return n - n"),
    ];
    for (id, cell) in wrong {
        course.write(&format!("class/{id}/lab.ipynb"), notebook(&["import math", cell], 0));
    }
    let gradebook = course.run("grade class -p p.toml --json -").json();
    assert_eq!(grade_of(&gradebook, "big")["verdict"], "AC");
    for id in ["syntax", "raises", "rule"] {
        let grade = grade_of(&gradebook, id).to_string();
        assert!(grade.contains("line 2 of cell 3") && !grade.contains("line 6"), "{grade}");
    }
    let near = course.run("diff class/near -p p.toml");
    near.says("A change to line 2 of cell 3").says("3:2 |");
}

#[test]
fn a_notebook_counts_only_where_no_script_is_the_program() {
    if !has("python3") {
        return;
    }
    let course = Course::new();
    let (right, wrong) = ("def twice(n):\n    return 2 * n\n", "def twice(n):\n    return n + 1\n");
    course.write("calls.toml", CALL).write("runs.toml", "[[case]]\ninput = ''\noutput = '4'\n");
    for (path, text) in [
        ("calls/rival/lab.py", right.to_owned()),
        ("calls/rival/notes.ipynb", notebook(&[wrong, "print(1)"], 0)),
        ("calls/unused/util.py", "def other():\n    pass\n".to_owned()),
        ("calls/unused/lab.ipynb", notebook(&[right], 0)),
        ("runs/script/lab.py", "print(4)\n".to_owned()),
        ("runs/script/notes.ipynb", notebook(&["print(1)"], 0)),
        ("runs/helper/util.py", right.to_owned()),
        ("runs/helper/lab.ipynb", notebook(&["from util import twice", "print(twice(2))"], 0)),
        ("runs/renamed/lab.py", notebook(&["print(4)"], 0)),
    ] {
        course.write(path, text);
    }
    for (class, ids) in
        [("calls", &["rival", "unused"][..]), ("runs", &["script", "helper", "renamed"])]
    {
        let gradebook = course.run(&format!("grade {class} -p {class}.toml --json -")).json();
        for id in ids {
            assert_eq!(grade_of(&gradebook, id)["verdict"], "AC", "{}", verdicts(&gradebook));
        }
    }
    course.write("glob.toml", format!("hand_in = ['*.ipynb']\n{CALL}"));
    course.write("near/lab.ipynb", notebook(&["def twice(n):\n    return n - n"], 0));
    course.run("diff near -p glob.toml").says("A change to line 2 of cell 2");
}

#[test]
fn a_students_tests_count_unlisted_and_another_weeks_file_does_not() {
    if !has("python3") {
        return;
    }
    let course = Course::new();
    let right = "def twice(n):\n    return 2 * n\n";
    let top = "hand_in = ['week3/lab.py']\nreference = 'lab.py'\n[[mistake]]\nsource = 'bad.py'\n";
    let group = "[[group]]\nname = 'own'\npoints = 10\nstudent_tests = 'test_lab.py'\n";
    course.write("p.toml", format!("{top}{CALL}{group}")).write("lab.py", right);
    course.write("bad.py", "def twice(n):\n    return 3 * n\n");
    let tests = "import unittest, lab\nclass T(unittest.TestCase):\n    def test_a(self):\n        self.assertEqual(lab.twice(1), 2)\n";
    course.write("class/ada/week3/lab.py", right).write("class/ada/week3/test_lab.py", tests);
    course.write("class/bo/Week 02 loops/lab.py", right);
    let gradebook = course.run("grade class -p p.toml --json -").json();
    assert_eq!(grade_of(&gradebook, "ada")["verdict"], "AC", "{}", grade_of(&gradebook, "ada"));
    assert_eq!(grade_of(&gradebook, "bo")["verdict"], "JE");
}

#[test]
fn a_namesake_elsewhere_does_not_stand_for_a_misnamed_file() {
    if !has("python3") {
        return;
    }
    let course = Course::new();
    let (right, wrong) = ("def twice(n):\n    return 2 * n\n", "def twice(n):\n    pass\n");
    course.write("p.toml", format!("hand_in = ['week3/lab.py']\n{CALL}"));
    course.write("class/ada/starter/lab.py", wrong).write("class/ada/week3/lab3.py", right);
    course.write("class/bo/starter/lab.py", wrong).write("class/bo/week3/lab (1).py", right);
    course.write("class/cy/lab.py", right).write("class/cy/lab.ipynb", notebook(&[wrong], 0));
    course.write("class/di/lab.py", right).write("class/di/week3/README.md", "Week 3");
    course.write("class/ed/lab(1).py", right).write("class/ed/lab(2).py", wrong);
    let book = course.run("grade class -p p.toml --json -").json();
    assert_eq!(verdicts(&book), "ada:JE bo:AC cy:AC di:AC ed:JE");
    for (id, note) in [
        ("ada", "its folder has week3/lab3.py"),
        ("bo", "lab (1).py is graded as week3/lab.py"),
        ("cy", "lab.ipynb is left out: lab.py is graded"),
    ] {
        let notes = grade_of(&book, id)["notes"].to_string();
        assert!(notes.contains(note), "{notes}");
    }
}

#[test]
fn a_value_that_only_jupyter_has_is_no_zero() {
    if !has("python3") {
        return;
    }
    let course = Course::new();
    course.write("p.toml", "[[case]]\noutput = '4'\n");
    let own = "for _ in [1]:\n    a, _ = 1, 4\nf = lambda _: _\nprint(f(_))";
    for (id, cells) in [
        ("a", ["2 + 2", "print(_)"]),
        ("b", ["len([0 for _ in 'four'])", "print(f'{_}')"]),
        ("c", ["x = !echo 4", "x = x[0]\nprint(x)"]),
        ("d", ["x = [3]\nx = !echo 4", "print(x[0])"]),
        ("e", ["x = !ls", "def f(x):\n    return x\nx = 4\nprint(f(x=x))"]),
        ("f", ["x = 4\n# x = !ls", "print(x)"]),
        ("g", ["1", own]),
    ] {
        course.write(&format!("class/{id}/lab.ipynb"), notebook(&cells, 0));
    }
    let book = course.run("grade class -p p.toml --json -").json();
    assert_eq!(verdicts(&book), "a:JE b:JE c:JE d:JE e:AC f:AC g:AC");
    for (id, cause) in [("a", "`_` in cell 3"), ("c", "`x = !echo 4` in cell 2")] {
        let note = grade_of(&book, id)["notes"][0].to_string();
        assert!(note.contains(cause), "{note}");
    }
}

#[test]
fn a_failure_of_what_was_guessed_over_a_notebook_needs_attention() {
    if !has("python3") {
        return;
    }
    let course = Course::new();
    course.write("p.toml", "[[case]]\noutput = '4'\n");
    for (id, script, number) in [("ada", "plot", 1), ("bo", "plot", 4), ("cy", "lab", 1)] {
        course.write(&format!("class/{id}/lab.ipynb"), notebook(&["print(4)"], 0));
        course.write(&format!("class/{id}/{script}.py"), format!("print({number})\n"));
    }
    let table = course.run("grade class -p p.toml").stdout;
    let attention = table.split_once("Needs attention").expect(&table).1;
    assert!(attention.contains("ada: lab.ipynb is left out: plot.py"), "{table}");
    assert!(!attention.contains("bo:") && !attention.contains("cy:"), "{table}");
}
