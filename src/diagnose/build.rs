//! Why a program does not build.

use super::code::Place;
use super::message::{self, path_and_line, quoted_names};
use super::{Cause, Code, Finding, cited, ending, quoted};
use crate::model::Language;
use crate::model::text::{is_invisible, visible};
use crate::source::cpp_feature;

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
        causes.splice(..0, first_error(code, messages, &errors));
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

struct Error {
    place: Option<Place>,
    text: String,
}

fn errors(code: &Code, messages: &str) -> Vec<Error> {
    if code.language == Language::Rust {
        return rust_errors(code, messages);
    }
    let from_compiler = message::parse(code, messages).filter(|message| message.is_error);
    let from_compiler =
        from_compiler.map(|message| Error { place: message.place, text: message.text.to_owned() });
    let from_linker = messages.lines().filter_map(|line| {
        let name = |phrase| line.split_once(phrase)?.1.get(2..)?.split('\'').next();
        let text = match (name("undefined reference to"), name("multiple definition of")) {
            (Some("main"), _) => "there is no function called 'main'".to_owned(),
            (Some(name), _) => format!("'{name}' is used but never defined"),
            (_, name) => format!("'{}' is defined more than once", name?),
        };
        Some(Error { place: None, text })
    });
    from_compiler.chain(from_linker).collect()
}

fn rust_errors(code: &Code, messages: &str) -> Vec<Error> {
    let following = messages.lines().skip(1).chain([""]);
    let error = |(line, next): (&str, &str)| {
        // The short format puts the location before the message, and the long one after it.
        let (location, rest) = match line.strip_prefix("error") {
            Some(rest) => (next.trim_start().strip_prefix("--> ").unwrap_or(""), rest),
            None => line.split_once(": error").filter(|_| !line.starts_with(' '))?,
        };
        let text = rest.split_once(": ")?.1.to_owned();
        let place = path_and_line(location).and_then(|(path, line)| code.place(path, line));
        (!text.starts_with("aborting due to")).then_some(Error { place, text })
    };
    messages.lines().zip(following).filter_map(error).collect()
}

fn first_error(code: &Code, messages: &str, errors: &[Error]) -> Option<Finding> {
    let (line, message) = match code.language {
        Language::Python => {
            let found = ending::traceback(code, messages).or_else(|| indentation(code, messages));
            found.map(|(line, text)| (Some(line), text))?
        }
        _ => {
            errors.first().map(|error| (error.place.map(|place| code.name(place)), &*error.text))?
        }
    };
    let start = line.map(|line| format!("{line}: ")).unwrap_or_default();
    let message = cited(message);
    let stop = if message.ends_with('?') { "" } else { "." };
    let advice = if errors.len() > 1 {
        " Fix this error first: later ones often follow from it."
    } else {
        ""
    };
    Some(Finding::new(Cause::CompileError, format!("{start}{message}{stop}{advice}")))
}

/// Reads `Sorry: IndentationError: unexpected indent (a.py, line 3)`, which has no traceback.
fn indentation<'a>(code: &Code, messages: &'a str) -> Option<(String, &'a str)> {
    let error = messages.lines().find_map(|line| line.strip_prefix("Sorry: "))?;
    let (start, line) = error.strip_suffix(')')?.rsplit_once(", line ")?;
    let (message, name) = start.split_once(" (")?;
    Some((code.name(code.place_by_file_name(name, line.parse().ok()?)?), message))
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
fn stray_kind(character: char) -> Option<(&'static str, Option<char>)> {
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
    let name = header.or_else(|| quoted_names(&error.text).next())?;
    let place = error.place.or_else(|| code.find(&[name]))?;
    let known = WINDOWS_NAMES.iter().find(|(names, _)| names.contains(&name));
    let is_standard = header.is_some() && code.line(place).contains('<');
    let is_missing = [
        "not declared",
        "never defined",
        "implicit",
        "unknown type",
        "not name a type",
        "undeclared",
    ];
    let is_missing = header.is_some() || is_missing.iter().any(|words| error.text.contains(words));
    let text = match known.filter(|_| is_missing) {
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
