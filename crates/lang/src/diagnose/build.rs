//! Why a program does not build.

use super::errors::errors;
use super::{Cause, Code, Diagnostic, Finding, Kind, cited};
use seedjudge_core::model::text::is_invisible;

/// The first error or else its cause, and then the causes of later ones.
pub fn diagnose(code: &Code, messages: &str) -> Vec<Finding> {
    let errors = errors(code, messages);
    let mut causes = code.support().causes_of_errors(code, &errors);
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

fn first_error(code: &Code, errors: &[Diagnostic]) -> Option<Finding> {
    let error = errors.first()?;
    let place = error.place.or_else(|| code.find(&format!("{} (", error.unknown_name()?)));
    let start = place.map(|place| format!("{}: ", code.name(place))).unwrap_or_default();
    let message = cited(&error.text);
    let stop = if message.ends_with('?') { "" } else { "." };
    let advice = code.support().advice_on_error(code, error).or_else(|| missing_file(error));
    let advice = advice.map(|advice| format!(" {advice}")).unwrap_or_default();
    let order = if errors.len() > 1 {
        " Fix this error first: later ones often follow from it."
    } else {
        ""
    };
    let text = format!("{start}{message}{stop}{advice}{order}");
    Some(Finding {
        gist: error.gist(),
        ..Finding::new(Cause::CompileError, text).pointing_at(code, place)
    })
}

/// A linker cannot tell a function that was never written from one whose file was left out.
fn missing_file(error: &Diagnostic) -> Option<String> {
    let advice = "If it is in another file, that file may be missing: hand in all your files.";
    let is_undefined = error.kind == Kind::UndefinedSymbol && error.unknown_name().is_some();
    is_undefined.then(|| advice.to_owned())
}

pub fn stray_character(code: &Code) -> Option<Finding> {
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

/// The offset of the `{` that lacks its `}`, in code whose comments and literals are blanked, and
/// the offset at which the indentation says that its block has ended.
pub fn unclosed_brace(code: &str) -> Option<(usize, usize)> {
    if code.matches('{').count() != code.matches('}').count() + 1 {
        return None;
    }
    let (mut open, mut start) = (Vec::new(), 0);
    for line in code.split_inclusive('\n') {
        let text = line.trim_start();
        let indent = line[..line.len() - text.len()].replace('\t', "    ").len();
        let is_label = text.starts_with("case") || text.trim_end().ends_with(':');
        if let Some(&(brace, outer)) = open.last()
            && !(text.is_empty() || text.starts_with('#') || is_label)
            && indent + usize::from(text.starts_with('}')) <= outer
        {
            // Code that is not indented at all shows nothing.
            let is_indented =
                code[brace..start].contains("\n ") || code[brace..start].contains("\n\t");
            return is_indented.then_some((brace, start));
        }
        for (at, mark) in line.match_indices(['{', '}']) {
            match mark {
                "{" => open.push((start + at, indent)),
                _ => open.truncate(open.len().saturating_sub(1)),
            }
        }
        start += line.len();
    }
    Some((open.last()?.0, code.len()))
}
