//! The errors in what a compiler said.

use super::message::{self, path_and_line, quoted_names};
use super::{Code, Place, ending};
use seedjudge_core::model::Language;

pub struct Error {
    pub place: Option<Place>,
    pub text: String,
}

impl Error {
    /// The name, or the header, that it says does not exist.
    pub fn unknown_name(&self) -> Option<&str> {
        const WORDINGS: [&str; 9] = [
            "not declared",
            "never defined",
            "implicit declaration",
            "unknown type",
            "not name a type",
            "undeclared",
            "is not a member of 'std'",
            "cannot find",
            "not name a template type",
        ];
        let is_unknown = WORDINGS.iter().any(|words| self.text.contains(words));
        let header = self.text.strip_suffix(": No such file or directory");
        header.or_else(|| self.first_name().filter(|_| is_unknown))
    }

    pub fn first_name(&self) -> Option<&str> {
        quoted_names(&self.text).next().or_else(|| self.text.split('`').nth(1))
    }
}

/// Whether the compiler got past the first of the errors that it gave `before`.
pub fn gets_further(before: &[Error], after: &[Error]) -> bool {
    let line = |error: &Error| error.place.map_or(usize::MAX, |place| place.line);
    before.first().zip(after.first()).is_some_and(|(old, new)| {
        line(new) > line(old) + 1
            || old.text != new.text && (after.len() < before.len() || line(new) > line(old))
    })
}

pub fn errors(code: &Code, messages: &str) -> Vec<Error> {
    if code.language == Language::Rust {
        return rust_errors(code, messages);
    }
    if code.language == Language::Python {
        let found = ending::traceback(code, messages).or_else(|| indentation(code, messages));
        return Vec::from_iter(
            found.map(|(place, text)| Error { place: Some(place), text: text.to_owned() }),
        );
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

/// Reads `Sorry: IndentationError: unexpected indent (a.py, line 3)`, which has no traceback.
fn indentation<'a>(code: &Code, messages: &'a str) -> Option<(Place, &'a str)> {
    let error = messages.lines().find_map(|line| line.strip_prefix("Sorry: "))?;
    let (start, line) = error.strip_suffix(')')?.rsplit_once(", line ")?;
    let (message, name) = start.split_once(" (")?;
    Some((code.place_by_file_name(name, line.parse().ok()?)?, message))
}
