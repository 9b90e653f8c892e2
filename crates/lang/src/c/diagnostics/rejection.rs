//! The habits behind a compiler's errors, and what a beginner should change.

use super::{CFamily, headers};
use crate::c::sources::cpp_feature;
use crate::diagnose::build::{stray_character, unclosed_brace};
use crate::diagnose::{Cause, Code, Diagnostic, Finding, Kind, quoted};
use seedjudge_core::model::text::visible;

/// A name that only Windows compilers know, and what to do instead.
const WINDOWS_NAMES: [(&[&str], &str); 12] = [
    (
        &["conio.h", "getch", "_getch", "getche", "clrscr"],
        "Remove it: the program needs no pause and no screen control.",
    ),
    (
        &["windows.h", "Windows.h", "Sleep", "tchar.h"],
        "Remove it, and use only the standard library.",
    ),
    (&["stdafx.h", "pch.h"], "Remove that line."),
    (&["scanf_s", "sscanf_s", "fscanf_s"], "Drop the `_s`, and the size that follows each string."),
    (&["printf_s"], "Write `printf`."),
    (&["strcpy_s", "strcat_s", "sprintf_s"], "Drop the `_s`, and the size argument."),
    (&["gets", "gets_s"], "Use `fgets(line, sizeof line, stdin)`, which keeps the newline."),
    (&["__int64"], "Write `long long`."),
    (&["itoa", "_itoa"], "Use `sprintf(text, \"%d\", number)`."),
    (&["strrev", "strlwr", "strupr", "_strrev"], "Write the loop yourself."),
    (&["stricmp", "_stricmp", "strcmpi"], "Use `strcasecmp` from <strings.h>."),
    (&["_tmain"], "Write `int main(void)`."),
];

pub fn causes(family: CFamily, code: &Code, errors: &[Diagnostic]) -> Vec<Finding> {
    let has = |kind| errors.iter().any(|error| error.kind == kind);
    let mut causes = Vec::from_iter(stray_character(code));
    if has(Kind::DataTooLarge) {
        let text = "the global and static arrays are too large: together they take more than 2 GiB. Multiply an array's sizes to see what it needs, and keep less.";
        causes.push(Finding::new(Cause::CompileError, text));
    }
    if family == CFamily::C {
        causes.extend(cpp_in_c(code));
    }
    causes.extend(errors.iter().find_map(|error| windows_habit(code, error)));
    if has(Kind::BadMain) {
        let text = "has `void main`. Write `int main` and end it with `return 0;`.";
        causes.extend(
            code.find("void main (").map(|it| Finding::at(code, it, Cause::VoidMain, text)),
        );
    }
    causes
}

pub fn advice(family: CFamily, code: &Code, error: &Diagnostic) -> Option<String> {
    if error.kind == Kind::UnclosedBlock {
        if code.texts().all(|text| text.matches('{').count() <= text.matches('}').count()) {
            return None;
        }
        let which = code.search(|lexed| unclosed_brace(&lexed.code)).map(|(place, _)| {
            format!(": going by the indentation, the one for the `{{` on {}", code.name(place))
        });
        return Some(format!("A `}}` is missing{}.", which.unwrap_or_default()));
    }
    let is_cpp = family == CFamily::Cpp;
    let precedes = |first: &str, second: &str| code.find(&format!("{first} {second}")).is_some();
    let is_included = |header: &str| {
        let stem = header.trim_end_matches(".h");
        let in_c = if is_cpp { stem.strip_prefix('c') } else { None };
        [stem, "stdc"]
            .into_iter()
            .chain(in_c)
            .any(|name| ["<", "/"].iter().any(|&mark| precedes(mark, name)))
    };
    // A student's own `time` or `stack`, which they forgot to declare, is used as a variable is.
    let name = error.unknown_name()?;
    let is_variable = ["=", "[", "+", "-"].iter().any(|next| precedes(name, next));
    let is_word = [
        "time", "clock", "log", "round", "floor", "pow", "free", "exit", "sort", "reverse",
        "unique",
    ]
    .contains(&&*name.to_lowercase());
    if is_variable && name.to_uppercase() != name || is_word && !precedes(name, "(") {
        return None;
    }
    headers::about_unknown_name(name, is_cpp, is_included)
}

fn cpp_in_c(code: &Code) -> Option<Finding> {
    let (place, feature) = code.search(cpp_feature)?;
    let text = format!(
        "has `{feature}`, which is C++, but a file that ends in .c is built as C. Name it .cpp."
    );
    Some(Finding::at(code, place, Cause::CppInC, text))
}

fn windows_habit(code: &Code, error: &Diagnostic) -> Option<Finding> {
    let name = error.unknown_name()?;
    let place = error.place.or_else(|| code.find(name))?;
    let known = WINDOWS_NAMES.iter().find(|(names, _)| names.contains(&name));
    let is_standard = error.kind == Kind::MissingHeader && code.line(place).contains('<');
    let text = match known {
        Some((_, advice)) => {
            format!("uses {}, which this compiler does not have. {advice}", quoted(name))
        }
        None if is_standard && name.contains(|c: char| c.is_ascii_uppercase() || c == '\\') => {
            format!(
                "includes <{}>. Outside Windows the spelling must be exact: write <{}>.",
                visible(name),
                visible(name.to_ascii_lowercase().replace('\\', "/"))
            )
        }
        None => return None,
    };
    Some(Finding::at(code, place, Cause::WindowsHabit, text))
}
