//! The table of what a line's variables held.

use crate::harness::{Course, grade_of, has};
use crate::lines::{IN_C, IN_CPP, IN_PYTHON, counting_course, hand_in};
use serde_json::Value;

/// Its head and its rows, as `i n | 3: 3 3`.
fn written(table: &Value) -> String {
    let words = |list: &Value| {
        Vec::from_iter(list.as_array().unwrap().iter().map(|it| it.as_str().unwrap())).join(" ")
    };
    let Some(rows) = table["rows"].as_array() else { return String::new() };
    let rows = rows.iter().map(|row| format!(" | {}: {}", row["time"], words(&row["values"])));
    words(&table["columns"]) + &rows.collect::<String>()
}

fn first_table(gradebook: &Value, id: &str) -> String {
    let hints = grade_of(gradebook, id)["hints"].as_array().unwrap();
    hints.iter().find_map(|hint| hint.get("values")).map(written).unwrap_or_default()
}

#[test]
fn a_loop_that_stops_early_shows_its_last_test_on_the_smallest_case() {
    let course = counting_course("");
    hand_in(&course, "a.c", IN_C, "<= n", "< n");
    let mut expected = vec![("a", "i n test | 1: 1 3 true | 2: 2 3 true | 3: 3 3 false")];
    if has("python3") {
        hand_in(&course, "b.py", IN_PYTHON, "<= n", "< n");
        expected.push(("b", "i n test | 1: 1 3 True | 2: 2 3 True | 3: 3 3 False"));
    }
    let gradebook = course.run("grade --fixes --out out --json -").exits(0).json();
    for (id, table) in expected {
        assert_eq!(written(&grade_of(&gradebook, id)["public_fix"]["values"]), table);
        for ending in ["txt", "html"] {
            let feedback = course.read(&format!("out/feedback/{id}.{ending}"));
            assert_eq!(feedback.matches("ran 3 times, with these values").count(), 1, "{feedback}");
        }
    }
}

#[test]
fn watching_reads_nothing_unset_or_out_of_bounds_and_changes_nothing() {
    let course = counting_course("");
    let print = "printf(\"%d\\n\", i);\n        i++;";
    hand_in(&course, "step.c", IN_C, print, "printf(\"%d\\n\", 2 * i++);");
    let unset = "static int a[2] = {7, 8}; int late;\nprintf(\"%d\\n\", i < 2 ? a[i] : i > 9 ? late + 1 : 0);\nlate = 5; i++;";
    hand_in(&course, "guarded.c", IN_C, print, unset);
    hand_in(&course, "stream.cpp", IN_CPP, "std::cout << i <<", "\nstd::cout << i * 1.5 + n <<");
    let gradebook = course.run("grade --out out --json -").exits(0).json();
    assert_eq!(first_table(&gradebook, "step"), "i i after | 1: 1 2 | 2: 2 3 | 3: 3 4");
    assert_eq!(
        first_table(&gradebook, "guarded"),
        "i a[i] late | 1: 1 8 not set | 2: 2 out of bounds not set | 3: 3 out of bounds not set"
    );
    assert_eq!(first_table(&gradebook, "stream"), "i n | 1: 1 3 | 2: 2 3 | 3: 3 3");
}

#[test]
fn an_endless_loop_shows_its_first_rounds() {
    let course = counting_course("");
    hand_in(&course, "a.c", IN_C, "i++;", "");
    let gradebook = course.run("grade --out out --json -").exits(0).json();
    let table = first_table(&gradebook, "a");
    assert!(
        table.starts_with("i n test | 1: 1 3 true") && table.ends_with("5: 1 3 true"),
        "{table}"
    );
    assert!(course.read("out/feedback/a.txt").contains("began with these values"));
}

#[test]
fn there_is_no_table_for_a_hidden_failure_a_copy_that_differs_or_a_plain_grade() {
    let course = counting_course("");
    hand_in(&course, "hidden.c", IN_C, "\", i)", "\", i % 10)");
    let differs = "\n#ifdef SEEDJUDGE_WATCH\nn++;\n#endif\nprintf(\"%d\\n\", n); while";
    hand_in(&course, "differs.c", IN_C, "while", differs);
    hand_in(&course, "shown.c", IN_C, "\", i)", "\", i + 1)");
    let gradebook = course.run("grade --out out --json -").exits(0).json();
    for id in ["hidden", "differs"] {
        assert_eq!(grade_of(&gradebook, id)["verdict"], "WA");
        assert_eq!(first_table(&gradebook, id), "", "{id}");
    }
    assert_ne!(first_table(&gradebook, "shown"), "");
    assert_eq!(first_table(&course.run("grade --json -").exits(0).json(), "shown"), "");
}

#[test]
fn a_call_is_watched_under_strict_flags() {
    let course = Course::new();
    let flags = "[languages.c]\nflags = ['-ansi', '-pedantic-errors', '-Wall', '-Werror']\n";
    let case = |call, value| format!("[[case]]\ncall = '{call}'\nreturns = {value}\n");
    course.write("problems/p.toml", case("total(10)", 55) + &case("total(2)", 3) + flags);
    let in_c = "int total(int n) {\n  int i, sum = 0;\n  for (i = 1; i < n; i++)\n    sum += i;\n  return sum;\n}\n";
    course.write("submissions/p/a.c", in_c);
    let mut expected = vec![("a", "i n test | 1: 1 2 true | 2: 2 2 false")];
    if has("python3") {
        let in_python = "def total(n):\n  s = 0\n  for i in range(n):\n    s += i\n  return s\n";
        course.write("submissions/p/b.py", in_python);
        expected.push(("b", "i n loop | 1: 0 2 goes on | 2: 1 2 goes on | 3: 1 2 ends"));
    }
    let gradebook = course.run("grade --fixes --json -").exits(0).json();
    for (id, table) in expected {
        assert_eq!(first_table(&gradebook, id), table, "{id}");
    }
}

#[test]
fn a_value_stays_text() {
    let course = counting_course("");
    let markup = "char s[] = \"<i>\\033[2J\";\nputs(s)";
    hand_in(&course, "a.c", IN_C, "puts(\"done\")", markup);
    course.run("grade --out out").exits(0);
    assert!(course.read("out/feedback/a.txt").contains("1  \"<i>\\x1b[2J\""));
    assert!(course.read("out/feedback/a.html").contains("<td><bdi>&quot;&lt;i&gt;\\x1b[2J"));
}

#[test]
fn a_fraction_has_the_digits_that_tell_it_from_its_neighbours() {
    let course = counting_course("");
    let print = "printf(\"%d\\n\", i);";
    let floats = "static float big = 1000002.31f, tenth = 0.1f;\nprintf(\"%f\\n\", big + tenth);";
    hand_in(&course, "a.c", IN_C, print, floats);
    hand_in(&course, "b.c", IN_C, print, "static double sum = 0.1 + 0.2;\nprintf(\"%f\\n\", sum);");
    let gradebook = course.run("grade --out out --json -").exits(0).json();
    for (id, row) in [("a", "1: 1000002.31 0.1 |"), ("b", "1: 0.30000000000000004 |")] {
        let table = first_table(&gradebook, id);
        assert!(table.contains(row), "{table}");
    }
}
