//! One message of gcc or clang.

use super::code::{Code, Place};

pub struct Message<'a> {
    /// Nothing when it is about a library's header.
    pub place: Option<Place>,
    pub is_error: bool,
    pub text: &'a str,
    /// The option that asks for it, less `-W` and `-Werror=`; empty for a plain error.
    pub option: &'a str,
}

pub fn parse<'a>(code: &Code, messages: &'a str) -> impl Iterator<Item = Message<'a>> {
    messages.lines().filter_map(|line| {
        let kinds = [(": error: ", true), (": fatal error: ", true), (": warning: ", false)];
        let split = |(kind, is_error)| Some((line.split_once(kind)?, is_error));
        let ((location, text), is_error) = kinds.into_iter().find_map(split)?;
        let (path, line) = path_and_line(location).filter(|_| !line.starts_with(' '))?;
        let (text, option) = text.rsplit_once(" [-W").unwrap_or((text, ""));
        let option = option.trim_start_matches("error=").trim_end_matches([']', '=']);
        Some(Message { place: code.place(path, line), is_error, text, option })
    })
}

/// Reads `main.c:12` and `main.c:12:5`.
pub fn path_and_line(location: &str) -> Option<(&str, usize)> {
    let split =
        |text| str::rsplit_once(text, ':').and_then(|(path, n)| Some((path, n.parse().ok()?)));
    let last = split(location.trim())?;
    Some(split(last.0).unwrap_or(last))
}

/// What stands between single quotes, plain or curly.
pub fn quoted_names(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\'', '‘', '’']).skip(1).step_by(2)
}
