//! The compiler's warnings that often explain a wrong answer or a crash.

use crate::diagnose::diagnostic::quoted_names;
use crate::diagnose::{Cause, Code, Diagnostic, Finding, quoted};

/// At most one for each cause and for each line.
pub fn diagnose(code: &Code, messages: &str) -> Vec<Finding> {
    let explain = |message: Diagnostic| {
        let (cause, text) = explained(&message)?;
        Some(Finding::at(code, message.place?, cause, text))
    };
    let mut findings: Vec<Finding> = Vec::new();
    for finding in code.diagnostics(messages).filter_map(explain) {
        if findings.iter().all(|other| other.cause != finding.cause && other.place != finding.place)
        {
            findings.push(finding);
        }
    }
    findings
}

/// The cause, and the rest of a sentence that starts with the line.
fn explained(message: &Diagnostic) -> Option<(Cause, String)> {
    let names: Vec<&str> = quoted_names(&message.text).collect();
    let says = |words| message.text.contains(words);
    Some(match message.option.as_str() {
        "uninitialized" | "maybe-uninitialized" | "sometimes-uninitialized" => {
            let reads = if message.option == "uninitialized" { "reads" } else { "may read" };
            let name = quoted(names.first()?);
            (Cause::Uninitialised, format!("{reads} {name} before it has a value. A local variable does not start at 0."))
        }
        "format" => (Cause::FormatMismatch, format_mismatch(&message.text, &names)?),
        "return-type" if says("control reaches") || says("no return statement") => (
            Cause::MissingReturn,
            "ends a function that can get there without returning a value.".to_owned(),
        ),
        "parentheses" if says("assignment") => {
            (Cause::LikelyTypo, "assigns with `=` inside a condition. Was `==` meant?".to_owned())
        }
        "parentheses" if says("mathematical meaning") => (
            Cause::LikelyTypo,
            "chains two comparisons, which C does not read as mathematics does. Write `a < b && b < c`.".to_owned(),
        ),
        "empty-body" => (Cause::LikelyTypo, "has a `;` right after its `if` or `else`, which leaves it empty.".to_owned()),
        "address" if says("string literal") => {
            (Cause::LikelyTypo, "compares strings with `==`, which compares their addresses. Use `strcmp`.".to_owned())
        }
        _ => return None,
    })
}

/// Silent about the mismatches that do no harm on 64-bit Linux.
fn format_mismatch(text: &str, names: &[&str]) -> Option<String> {
    let &[format, wanted, given, ..] = names else {
        return text
            .contains("expects a matching")
            .then(|| "has more % conversions than values.".to_owned());
    };
    if wanted.ends_with('*') && !given.contains('*') && format != "%s" {
        return Some(format!(
            "gives {} a value where it needs an address. Is an `&` missing?",
            quoted(format)
        ));
    }
    let kind = |name: &str| {
        let has = |word| name.contains(word);
        (has("double"), has("float"), has("long"), has("char"), has("short"), has("*"))
    };
    let is_length = wanted == "int" && given.contains("size_t")
        || given == "long unsigned int"
        || given.contains("size_type");
    let is_alias = text.contains("{aka");
    (kind(wanted) != kind(given) && !is_length && !is_alias).then(|| {
        format!(
            "uses {}, which is for {}, with a value of type {}.",
            quoted(format),
            quoted(wanted),
            quoted(given)
        )
    })
}
