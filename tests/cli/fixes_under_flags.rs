//! Our tracing and choosing code builds under any flags that a problem sets.

use crate::fixes::{edits, searched};
use crate::harness::grade_of;
use crate::lines::{IN_C, IN_CPP, IN_RUST, counting_course, hand_in};

const STRICT: &str = r#"
languages.c.flags = ["-ansi", "-pedantic-errors", "-Wall", "-Werror", "-Wno-unused-result", "-Wfatal-errors"]
languages.cpp.flags = ["-std=c++98", "-pedantic-errors", "-Wall", "-Wextra", "-Werror"]
languages.rust.flags = ["--edition", "2015", "-Dwarnings"]
"#;

#[test]
fn the_oldest_standards_still_get_a_line_and_a_fix() {
    let course = counting_course(STRICT);
    hand_in(&course, "ada.c", IN_C, "<=", "<");
    hand_in(&course, "bo.cpp", IN_CPP, "<= n", "< n");
    hand_in(&course, "cy.rs", IN_RUST, "..=", "..");
    // A fix takes the place of the traced line, so each has its own run.
    let traced = course.run("grade --out out --json -").exits(0).json();
    let gradebook = searched(&course, "");
    for (id, fix) in [
        ("ada", "5: while (i <= n) {"),
        ("bo", "6: for (int i = 1; i <= n; i++) std::cout << i << \"\\n\";"),
        ("cy", "5: for i in 1..=n {"),
    ] {
        assert_eq!(edits(&gradebook, id), fix);
        let hints = grade_of(&traced, id)["hints"].as_array().unwrap();
        assert!(hints.iter().any(|hint| hint["code"] == "printed-by"), "{id}: {hints:?}");
    }
}
