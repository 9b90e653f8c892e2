//! What a student reads is the same whatever a hidden case holds, as long as its verdict is.

use crate::fixes::{edits, searched};
use crate::harness::{Course, grade_of};
use serde_json::Value;

const SECRETS: [u32; 2] = [7, 8];

/// Doubles a number. `body` starts on line 5, and may change the result `r`.
fn doubling(body: &str) -> String {
    let start = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n  int n, r; scanf(\"%d\", &n); r = 2 * n;";
    format!("{start}\n{body}\n  printf(\"%d\\n\", r);\n}}\n")
}

/// The gradebook, and all that students read apart from timings.
fn graded(secret: u32, settings: &str, class: &[(&str, &str)]) -> (Value, String) {
    let course = Course::new();
    let public =
        "[[case]]\ninput = \"2\\n\"\noutput = '4'\n[[case]]\ninput = \"3\\n\"\noutput = '6'";
    let hidden = format!("[[group.case]]\ninput = \"{secret}\\n\"\noutput = '{}'", 2 * secret);
    let group = "[[group]]\nname = 'rest'\nhidden = true\npoints = 50";
    course.write("problems/double.toml", format!("{settings}\n{public}\n{group}\n{hidden}"));
    course.write("problems/mistake.c", doubling("if (n > 3) r = 0;"));
    for (id, body) in class {
        course.write(&format!("submissions/double/{id}.c"), doubling(body));
    }
    let gradebook = searched(&course, "--out out");
    let read = |(id, _): &(&str, &str)| course.read(&format!("out/feedback/{id}.txt"));
    (gradebook, class.iter().map(read).collect())
}

#[test]
fn the_line_of_a_fix_names_no_hidden_input_even_when_a_public_case_fails_too() {
    let guesses = "if (n == 7) r++;\nif (n == 8) r++;";
    let both = format!("{guesses}\nif (n < 4) r++;");
    let class = [("hidden", guesses), ("both", &both)];
    for setting in ["", "fixes = 'edit'"] {
        let [(book, seven), (other_book, eight)] = SECRETS.map(|it| graded(it, setting, &class));
        assert!(edits(&book, "hidden").starts_with("5:"));
        assert!(edits(&other_book, "hidden").starts_with("6:"));
        assert_eq!(seven, eight);
        assert_eq!(seven.matches("A change to").count(), 1, "{seven}");
        assert!(seven.contains("A change to line 7 makes every public case pass."), "{seven}");
    }
}

#[test]
fn a_hidden_input_chooses_no_hint_and_no_note() {
    let mistake = "[[mistake]]\nsource = 'mistake.c'\nhint = 'Large numbers give 0.'";
    let class = [
        ("code", "if (n == 7) return 0;\nif (n == 8) printf(\"Result: \");"),
        ("known", "if (n > 3) r = n - 7;"),
        ("luck", "int unset;\nif (n == 7) r += unset == 12345;"),
        ("warned", "if (n == 7) r = 1;\nif (n == 8) printf(\"Result: \");\nif (r = r) n++;"),
    ];
    let settings = format!("fixes = 'off'\n{mistake}");
    let [(book, seven), (other_book, eight)] = SECRETS.map(|it| graded(it, &settings, &class));
    assert_eq!(seven, eight);
    assert!(seven.contains("Was `==` meant?"), "{seven}");
    let has = |book, id, code: &str| grade_of(book, id)["hints"].to_string().contains(code);
    assert!(has(&book, "code", "no-output") && has(&other_book, "code", "prompt"));
    assert!(has(&book, "known", "known-mistake") && !has(&other_book, "known", "known-mistake"));
}

#[test]
fn a_fresh_seed_gives_a_student_the_line_that_no_public_case_can() {
    let course = Course::new();
    let hidden = "[[group]]\nname = 'rest'\nhidden = true\npoints = 50\nseeds = [5000]";
    course.write("problems/half.toml", format!("reference = 'right.c'\nseeds = [3]\n{hidden}"));
    course.write("problems/right.c", doubling("r = n / 2;"));
    course.write("submissions/half/ada.c", doubling("r = n / 2;\nif (n > 1000) r++;"));
    searched(&course, "--out out");
    let feedback = course.read("out/feedback/ada.txt");
    assert!(feedback.contains("A change to line 6 corrects the program on a random"), "{feedback}");
}
