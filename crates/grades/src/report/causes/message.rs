//! A message without what belongs to one student: their case, their line and their values.

use regex_lite::Regex;
use seedjudge_core::model::{Grade, Hint};
use std::sync::LazyLock;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the patterns are constants")
}

/// What is the same in the hints of all who made one mistake.
pub fn gist(grade: &Grade, hint: &Hint) -> String {
    let message = without_place(grade, hint);
    // A compiler's error keeps its names, since two missing functions are two mistakes.
    if hint.code == "exception" { without_values(&message) } else { message }
}

/// `On big, line 3 raises KeyError.` becomes `The program raises KeyError.`
pub fn without_place(grade: &Grade, hint: &Hint) -> String {
    static LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[Ll]ine \d+( of .+?\.\w+)?:? "));
    let after_on = hint.text.strip_prefix("On ");
    let after_case = |name: &str| after_on?.strip_prefix(name)?.strip_prefix(", ");
    let text = grade.cases.iter().find_map(|case| after_case(&case.name)).unwrap_or(&hint.text);
    let (line, rest) = text.split_at(LINE.find(text).map_or(0, |line| line.end()));
    match hint.code.as_str() {
        "known-mistake" => hint.text.clone(),
        "compile-error" => of_compiler(rest),
        _ if line.is_empty() || line.ends_with(": ") => capitalised(rest),
        _ => format!("The program {rest}"),
    }
}

/// The error itself, without its place, the token that follows it, and guesses at a remedy.
pub fn of_compiler(error: &str) -> String {
    static BEFORE: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^.*?\berror(\[\w+\])?: |^.*\(\.text.*?\): "));
    static AFTER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"( before |; did you mean| \(first use|[.?] Fix this error first|\.$).*")
    });
    format!("The build fails: {}", AFTER.replace(&BEFORE.replace(error, ""), ""))
}

/// Numbers, and a value that is quoted after a colon, come from the input.
pub fn without_values(message: &str) -> String {
    static VALUE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(: )['"].*['"]|-?\b\d+\b"#));
    VALUE.replace_all(message, "${1}…").replace("….", "…")
}

fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
