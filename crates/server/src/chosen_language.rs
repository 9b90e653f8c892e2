//! A source that has no name is in the language that its form says, which may be left from last time.

use super::Refusal;
use seedjudge_core::model::{Description, Language};
use seedjudge_judge::problem::Problem;
use seedjudge_lang::syntax::Tree;

/// In bytes. Parsing a longer text in a wrong grammar takes seconds.
const LONGEST: usize = 64 << 10;

/// Refuses a source that has errors in the chosen language and none in another.
pub fn check_chosen_language(
    source: &[u8],
    chosen: &Description,
    problem: &Problem,
) -> Result<(), Refusal> {
    let fitting = fitting_instead(&String::from_utf8_lossy(source), chosen.id);
    let Some(first) = fitting.first() else { return Ok(()) };
    let (name, ending) = (chosen.id, &chosen.extensions[0]);
    let allowed = fitting.iter().filter(|it| problem.build.allow.contains(it));
    let allowed = allowed.map(ToString::to_string).collect::<Vec<_>>().join(" or ");
    let cause = if allowed.is_empty() {
        format!("This reads as {first}, which is not allowed here.")
    } else {
        format!("This reads as {allowed}, but {name} is chosen. Choose {allowed}.")
    };
    Err(Refusal::bad(format!(
        "{cause} Nothing was counted. If it is {name}, send it as a file that ends in `.{ending}`."
    )))
}

fn fitting_instead(text: &str, chosen: Language) -> Vec<Language> {
    // A stray word is a whole program in Python's grammar. A real one calls or defines something.
    let is_program = text.contains('(');
    if !is_program || text.len() > LONGEST || parses(text, chosen) != Some(false) {
        return Vec::new();
    }
    Language::all().filter(|&other| parses(text, other) == Some(true)).collect()
}

/// Absent where there is no telling.
fn parses(text: &str, language: Language) -> Option<bool> {
    let tree = Tree::parse(text, language).ok()?;
    Some(tree.root().descendants().all(|node| node.kind() != "ERROR" && !node.text().is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use Language::{C, Cpp, Java, Python, Rust};
    use proptest::prelude::*;

    const PROGRAMS: [(Language, &str); 7] = [
        (C, "#include <stdio.h>\nint main(void) { int a; scanf(\"%d\", &a); printf(\"\"); }"),
        (Cpp, "#include <iostream>\nusing namespace std;\nint main() { int a; std::cin >> a; }"),
        (Python, "a, b = map(int, input().split())\nprint(a + b)\n"),
        (Python, "print(sum(map(int, input().split())))"),
        (Python, "# Lab 1\ndef add(a, b):\n    return a + b\n"),
        (
            Java,
            "public class Main { public static void main(String[] a) { System.out.println(); } }",
        ),
        (Rust, "fn main() { let mut a = String::new(); println!(\"{a}\"); }"),
    ];

    #[test]
    fn a_program_is_known_under_any_other_choice_and_passes_under_its_own() {
        for (language, text) in PROGRAMS {
            for chosen in Language::all() {
                let fitting = fitting_instead(text, chosen);
                if chosen == language || (language, chosen) == (C, Cpp) {
                    assert_eq!(fitting, [], "{text} as {chosen}");
                } else {
                    assert!(fitting.contains(&language), "{text} as {chosen}: {fitting:?}");
                }
            }
        }
    }

    #[test]
    fn a_beginners_slip_is_left_to_the_compiler() {
        for (language, text) in [
            (C, "#include <stdio.h>\nint main(void) { printf(\"hi\") }"),
            (C, "int add(int a, int b) { return a + b }"),
            (C, "todo"),
            (Python, "if int(input()) > 1\n    print(1)\n"),
            (Java, "class Main { void f() { int a = 1 } }"),
        ] {
            assert_eq!(fitting_instead(text, language), [], "{text}");
        }
    }

    proptest! {
        #![proptest_config(test_support::seeded())]

        #[test]
        fn the_chosen_language_is_never_the_advice(text in r"(int |def |f\(\)|[{};:\né]){0,8}") {
            prop_assert!(!fitting_instead(&text, C).contains(&C));
        }
    }
}
