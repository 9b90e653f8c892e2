use super::sample;
use crate::report::causes::common_causes;
use seedjudge_core::model::{Cause, Excerpt, Grade, Gradebook, Hint};

/// A class of copies of the sample's student `like`, each changed by `change`.
fn class<T>(like: &str, each: &[T], change: impl Fn(&mut Grade, &T)) -> Gradebook {
    let mut gradebook = sample::only(like);
    let model = gradebook.problems[0].submissions.remove(0);
    for (index, difference) in each.iter().enumerate() {
        let mut grade = Grade { id: index.to_string(), hints: Vec::new(), ..model.clone() };
        grade.behaviour = Some("the same".into());
        change(&mut grade, difference);
        gradebook.problems[0].submissions.push(grade);
    }
    gradebook
}

fn hint(code: &str, text: &str) -> Hint {
    Hint {
        code: serde_json::from_value(code.into()).unwrap(),
        text: text.into(),
        ..sample::only("bo").problems[0].submissions[0].hints[0].clone()
    }
}

/// Each cause as its students' numbers and its title.
fn told(gradebook: &Gradebook) -> Vec<String> {
    let causes = common_causes(&gradebook.problems[0]).into_iter();
    causes
        .map(|it| {
            format!("{} {}", it.grades.iter().map(|it| &*it.id).collect::<String>(), it.title)
        })
        .collect()
}

fn with_gists(code: &str, gists: &[&str]) -> Vec<String> {
    told(&class("bo", gists, |grade, gist| {
        let text = format!("Line {} is at fault.", grade.id);
        grade.hints = vec![Hint { gist: Some(gist.to_string()), ..hint(code, &text) }];
    }))
}

#[test]
fn a_stored_code_reads_and_is_written_back_even_if_it_is_unknown() {
    for (code, cause) in [("overflow", Cause::Overflow), ("novel", Cause::Other("novel".into()))] {
        let stored = serde_json::json!({ "code": code, "text": "Odd." });
        let hint: Hint = serde_json::from_value(stored.clone()).unwrap();
        assert!(hint.code == cause && hint.code == code);
        assert_eq!(serde_json::to_value(hint).unwrap(), stored);
    }
}

#[test]
fn different_prompts_are_one_cause_and_the_commonest_comes_first() {
    let hints = [
        ("overflow", "a"),
        ("overflow", "b"),
        ("prompt", "c"),
        ("prompt", "d"),
        ("prompt", "e"),
        ("spacing", "f"),
    ];
    let class = class("bo", &hints, |grade, (code, text)| {
        (grade.hints, grade.behaviour) = (vec![hint(code, text)], Some(text.to_string()));
    });
    let prompt = "234 The program prints a prompt or a label that was not asked for.";
    assert_eq!(told(&class), [prompt, "01 A value is too large for its integer type."]);
}

#[test]
fn exceptions_go_together_by_what_they_say_and_not_by_their_line_or_values() {
    let texts = [
        "The program raises KeyError: 5.",
        "The program raises KeyError: -7.",
        "The program raises IndexError: list index out of range.",
        "The program raises IndexError: list index out of range.",
        "The program raises EOFError: EOF when reading a line.",
        "The program throws `std::bad_alloc`, and nothing catches it.",
        "The program throws `std::out_of_range`, and nothing catches it.",
    ];
    let index = "23 The program raises IndexError: list index out of range.";
    assert_eq!(with_gists("exception", &texts), ["01 The program raises KeyError: …", index]);
}

#[test]
fn build_errors_go_together_on_any_line_and_unrelated_link_errors_do_not() {
    let errors = [
        "a.c:2:1: error: expected ';' before 'return'",
        "a.c:8:1: error: expected ';' before '}' token\na.c:9:1: error: later",
        "a.c:8:1: error: expected ')' before '}' token",
        "undefined reference to `main'",
        "undefined reference to `area'",
        "multiple definition of `area'",
    ];
    // As in a gradebook whose hints have no gist.
    let stored = class("fay", &errors, |grade, messages| {
        grade.hints = vec![hint("compile-error", messages)];
        grade.build.as_mut().unwrap().messages = messages.to_string();
    });
    assert_eq!(told(&stored), ["01 The build fails: expected ';'"]);
    assert_eq!(with_gists("compile-error", &["No f1.", "No f2.", "No f1."]), ["02 No f1."]);

    let missing =
        [("a.c:(.text+0x1b)", "area"), ("b.c:(.text+0x2)", "area"), ("c.c:(.text+0x2)", "sum")];
    let unexplained = class("fay", &missing, |grade, (place, name)| {
        let messages =
            format!("{place}: undefined reference to `{name}'\ncollect2: error: ld returned 1");
        grade.build.as_mut().unwrap().messages = messages;
    });
    assert_eq!(told(&unexplained), ["01 The build fails: 'area' is used but never defined"]);
}

#[test]
fn crashes_without_a_hint_are_told_apart_by_standard_error() {
    let class =
        class("echo", &["at 3: no memory", "at 40: no memory", "at 3: no file"], |grade, said| {
            grade.cases[2].evidence.as_mut().unwrap().stderr = Excerpt::head(said.as_bytes(), 99);
        });
    assert_eq!(told(&class), ["01 seed-987123: exit status 987123"]);
    assert!(common_causes(&class.problems[0])[0].quotes_hidden_case);
}

#[test]
fn a_student_counts_under_each_known_mistake_and_never_under_a_fix() {
    let class = class("bo", &[&["Ties."][..], &["Ties.", "Zero."], &["Zero."]], |grade, texts| {
        grade.hints = vec![hint("proven-fix", "Line 7 is at fault.")];
        grade.hints.extend(texts.iter().map(|text| hint("known-mistake", text)));
    });
    assert_eq!(told(&class), ["01 Ties.", "12 Zero."]);
    assert!(!common_causes(&class.problems[0])[0].quotes_hidden_case);
}
