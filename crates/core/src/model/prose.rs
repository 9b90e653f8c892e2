//! Names, titles and reasons that people wrote: as written, yet safe to show.

use super::text::visible;

/// Like [`visible`], but keeps the spaces, joiners and direction marks that French, Japanese,
/// Persian or Hebrew is spelt with. A line break or a tab becomes a space.
pub fn inline(text: &str) -> String {
    let parts = text.split(['\n', '\t']).map(|part| part.strip_suffix('\r').unwrap_or(part));
    parts.map(spelt).collect::<Vec<_>>().join(" ")
}

/// Like [`inline`], but keeps the line breaks.
pub fn lines(text: &str) -> String {
    text.trim_end().lines().map(inline).collect::<Vec<_>>().join("\n")
}

/// A cell that no spreadsheet takes for a formula, even one that splits rows at semicolons.
pub fn spreadsheet_cell(cell: &str) -> String {
    let defused = |part: &str| {
        let formula = part
            .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if formula { "'" } else { "" })
    };
    inline(cell).split(';').map(defused).collect::<Vec<_>>().join(";")
}

fn spelt(text: &str) -> String {
    let part = |part: &str| {
        let (plain, kept) = part.split_at(part.trim_end_matches(is_spelling).len());
        visible(plain) + kept
    };
    text.split_inclusive(is_spelling).map(part).collect()
}

fn is_spelling(character: char) -> bool {
    matches!(
        character,
        '\u{a0}' | '\u{ad}' | '\u{61c}' | '\u{2000}'..='\u{200f}' | '\u{202f}' | '\u{3000}'
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_stays_and_what_moves_a_cursor_or_turns_text_around_does_not() {
        let written = "می\u{200c}شود 第\u{3000}一 oui\u{202f}! שלום\u{200f}";
        assert_eq!(inline(written), written);
        assert_eq!(inline("a\x1b[2J\rb\u{202e}\u{2028}"), r"a\x1b[2J\rb\u{202e}\u{2028}");
    }

    #[test]
    fn a_line_break_is_a_space_or_a_line_break_and_never_an_escape() {
        assert_eq!(inline("a\r\nb\tc"), "a b c");
        assert_eq!(lines("a\r\nb\tc\n"), "a\nb c");
    }
}
