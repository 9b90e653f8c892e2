//! Known mistakes in twos and in a contest, and a pass by luck.

use crate::harness::{Course, grade_of};
use serde_json::Value;

/// Should print its input. It prints 0 where `condition` holds.
fn wrong_where(condition: &str) -> String {
    format!(
        "#include <stdio.h>\nint main(void) {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", {condition} ? 0 : n); }}\n"
    )
}

fn echo_course() -> Course {
    let course = Course::new();
    let mut toml = "cases = 'cases'\n".to_owned();
    for (n, hint) in [(1, "One is special."), (2, "Two is special.")] {
        toml += &format!("[[mistake]]\nsource = '{n}.c'\nhint = '{hint}'\n");
        course.write(&format!("problems/{n}.c"), wrong_where(&format!("n == {n}")));
    }
    for n in 1..=4 {
        course.write(&format!("problems/cases/{n}.in"), format!("{n}\n"));
        course.write(&format!("problems/cases/{n}.out"), format!("{n}\n"));
    }
    course.write("problems/echo.toml", toml);
    course
}

fn hints<'a>(gradebook: &'a Value, id: &str) -> Vec<&'a str> {
    let hints = grade_of(gradebook, id)["hints"].as_array().unwrap();
    hints.iter().map(|hint| hint["text"].as_str().unwrap()).collect()
}

#[test]
fn two_mistakes_are_both_named_only_when_they_account_for_every_failure() {
    let course = echo_course();
    for (id, condition) in
        [("one", "n == 1"), ("both", "n < 3"), ("more", "n < 4"), ("other", "n % 2")]
    {
        course.write(&format!("submissions/echo/{id}.c"), wrong_where(condition));
    }
    let gradebook = course.run("grade --json -").exits(0).json();
    assert_eq!(hints(&gradebook, "one"), ["One is special."]);
    assert_eq!(hints(&gradebook, "both"), ["One is special.", "Two is special."]);
    assert!(hints(&gradebook, "more").is_empty() && hints(&gradebook, "other").is_empty());
}

#[test]
fn a_pass_that_rests_on_an_unset_variable_gets_a_note_and_keeps_its_score() {
    let course = Course::new();
    course.write("problems/top.toml", "cases = 'cases'");
    course.write("problems/cases/tie.in", "0 0\n").write("problems/cases/tie.out", "0\n");
    // Whatever `top` holds, it is almost never the value that the check starts it with.
    let source = |second| {
        format!(
            "#include <stdio.h>\nint main(void) {{\n int x, y, top;\n scanf(\"%d%d\", &x, &y);\n if (x > y) top = x;\n if (y {second} x) top = y;\n printf(\"%d\\n\", top == 12345); }}\n"
        )
    };
    course
        .write("submissions/top/lucky.c", source(">"))
        .write("submissions/top/sound.c", source(">="));
    let gradebook = course.run("grade --json -").exits(0).json();
    let lucky = grade_of(&gradebook, "lucky");
    assert!(
        lucky["notes"][0].as_str().unwrap().contains("by luck: line 3 gives `top` no value"),
        "{lucky}"
    );
    assert_eq!((&lucky["verdict"], &lucky["score"]), (&"AC".into(), &100.0.into()));
    assert_eq!(grade_of(&gradebook, "sound")["notes"], serde_json::json!([]));
}
