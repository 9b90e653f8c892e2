//! Why a program does not build.

use super::errors::{Error, errors};
use super::message::quoted_names;
use super::{Cause, Code, Finding, beginner, cited, quoted};
use crate::source::cpp_feature;
use seedjudge_core::model::Language;
use seedjudge_core::model::text::{is_invisible, visible};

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

/// The first error or else its cause, and then the causes of later ones.
pub fn diagnose(code: &Code, messages: &str) -> Vec<Finding> {
    let errors = errors(code, messages);
    // Where the strings of a described language are is not known.
    let is_known = !matches!(code.language, Language::Other(_));
    let mut causes = Vec::from_iter(stray_character(code).filter(|_| is_known));
    causes.extend(huge_array(messages));
    if code.is_c_family() {
        causes.extend(cpp_in_c(code));
        causes.extend(errors.iter().find_map(|error| windows_habit(code, error)));
        causes.extend(errors.iter().find_map(|error| void_main(code, error)));
    }
    let first_place = errors.first().and_then(|error| error.place);
    let explains_first = |cause: &Finding| first_place.is_none() || cause.place == first_place;
    causes.sort_by_key(|cause| !explains_first(cause));
    if !causes.iter().any(explains_first) {
        causes.splice(..0, first_error(code, &errors));
    }
    causes
}

/// For a program that builds with the default flags and not with the problem's.
pub fn strict_flags(flags: &[String]) -> Finding {
    let text = format!(
        "the program builds with the usual flags, and fails only under the course's: {}. Build with these to see what they object to.",
        cited(&flags.join(" "))
    );
    Finding::new(Cause::StrictFlags, text)
}

fn first_error(code: &Code, errors: &[Error]) -> Option<Finding> {
    let error = errors.first()?;
    let place = error.place.or_else(|| code.find(&[error.unknown_name()?, "("]));
    let start = place.map(|place| format!("{}: ", code.name(place))).unwrap_or_default();
    let message = cited(&error.text);
    let stop = if message.ends_with('?') { "" } else { "." };
    let advice = advice(code, error).map(|advice| format!(" {advice}")).unwrap_or_default();
    let order = if errors.len() > 1 {
        " Fix this error first: later ones often follow from it."
    } else {
        ""
    };
    let text = format!("{start}{message}{stop}{advice}{order}");
    Some(Finding::new(Cause::CompileError, text).pointing_at(code, place))
}

fn advice(code: &Code, error: &Error) -> Option<String> {
    if !code.is_c_family() {
        return None;
    }
    if error.text.contains("at end of input") {
        let is_open = |code: &str| code.matches('{').count() > code.matches('}').count();
        code.search(|lexed| is_open(&lexed.code).then_some((0, ())))?;
        let which = code.search(|lexed| beginner::unclosed_brace(&lexed.code)).map(|(place, _)| {
            format!(": going by the indentation, the one for the `{{` on {}", code.name(place))
        });
        return Some(format!("A `}}` is missing{}.", which.unwrap_or_default()));
    }
    let is_included = |header: &str| {
        let stem = header.trim_end_matches(".h");
        let in_c = stem.strip_prefix('c').filter(|_| code.language == Language::Cpp);
        [stem, "stdc"]
            .into_iter()
            .chain(in_c)
            .any(|name| ["<", "/"].iter().any(|&mark| code.find(&[mark, name]).is_some()))
    };
    // A student's own `time` or `stack`, which they forgot to declare, is used as a variable is.
    let name = error.unknown_name()?;
    let is_variable = ["=", "[", "+", "-"].iter().any(|next| code.find(&[name, next]).is_some());
    let is_word = [
        "time", "clock", "log", "round", "floor", "pow", "free", "exit", "sort", "reverse",
        "unique",
    ]
    .contains(&&*name.to_lowercase());
    if is_variable && name.to_uppercase() != name || is_word && code.find(&[name, "("]).is_none() {
        return None;
    }
    beginner::about_unknown_name(name, code.language == Language::Cpp, is_included)
}

fn stray_character(code: &Code) -> Option<Finding> {
    let (place, (character, (kind, plain))) = code.search(|lexed| {
        lexed.code.char_indices().find_map(|(offset, c)| Some((offset, (c, stray_kind(c)?))))
    })?;
    let shown = if is_invisible(character) { String::new() } else { format!(" `{character}`") };
    let advice = match plain {
        Some(' ') => "Type a plain space in its place.".to_owned(),
        Some(plain) => format!("Type `{plain}` in its place."),
        None => "It cannot be seen, so delete the line and type it again.".to_owned(),
    };
    let text = format!("has {kind}{shown} (U+{:04X}). {advice}", character as u32);
    Some(Finding::at(code, place, Cause::StrayCharacter, text))
}

/// What a character that has no place in code is called, and what was meant by it.
pub fn stray_kind(character: char) -> Option<(&'static str, Option<char>)> {
    Some(match character {
        '\0'..='\u{7f}' => return None,
        '“' | '”' | '„' => ("a smart quote", Some('"')),
        '‘' | '’' => ("a smart quote", Some('\'')),
        '–' | '—' | '−' => ("a typographic dash", Some('-')),
        '×' => ("a multiplication sign", Some('*')),
        '\u{37e}' => ("a Greek question mark", Some(';')),
        '。' => ("a full-width", Some('.')),
        '、' => ("a full-width", Some(',')),
        '！'..='～' => ("a full-width", char::from_u32(character as u32 - 0xfee0)),
        '\u{a0}' => ("a non-breaking space", Some(' ')),
        _ if character.is_whitespace() => ("a typographic space", Some(' ')),
        _ if is_invisible(character) => ("a zero-width character", None),
        _ => return None,
    })
}

fn cpp_in_c(code: &Code) -> Option<Finding> {
    let (place, feature) = code.search(cpp_feature).filter(|_| code.language == Language::C)?;
    let text = format!(
        "has `{feature}`, which is C++, but a file that ends in .c is built as C. Name it .cpp."
    );
    Some(Finding::at(code, place, Cause::CppInC, text))
}

/// Code reaches a global variable by a 32-bit distance, and each linker has its words for that.
fn huge_array(messages: &str) -> Option<Finding> {
    let wordings = ["relocation truncated to fit", "relocation overflow", " out of range: "];
    let is_overflow =
        |line: &str| line.contains("relocation") && wordings.iter().any(|it| line.contains(it));
    if !messages.lines().any(|line| is_overflow(line) && !line.contains(" | ")) {
        return None;
    }
    let text = "the global and static arrays are too large: together they take more than 2 GiB. Multiply an array's sizes to see what it needs, and keep less.";
    Some(Finding::new(Cause::CompileError, text))
}

fn windows_habit(code: &Code, error: &Error) -> Option<Finding> {
    let header = error.text.strip_suffix(": No such file or directory");
    let name = error.unknown_name()?;
    let place = error.place.or_else(|| code.find(&[name]))?;
    let known = WINDOWS_NAMES.iter().find(|(names, _)| names.contains(&name));
    let is_standard = header.is_some() && code.line(place).contains('<');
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

fn void_main(code: &Code, error: &Error) -> Option<Finding> {
    let is_about_main = quoted_names(&error.text).any(|name| name.ends_with("main"));
    let place = code.find(&["void", "main", "("]).filter(|_| is_about_main)?;
    let text = "has `void main`. Write `int main` and end it with `return 0;`.";
    Some(Finding::at(code, place, Cause::VoidMain, text))
}
