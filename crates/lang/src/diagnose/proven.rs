//! The hint that announces a fix. It says where, and never what.

use seedjudge_core::model::text::visible;
use seedjudge_core::model::{Cause, Edit, Fix, Hint, SourceFile};
use seedjudge_core::notebook::Cells;

/// What an edit does at its line.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Changes,
    AddsAfter,
    AddsBefore,
}

fn manner(edit: &Edit) -> Manner {
    match edit.after.split('\n').collect::<Vec<_>>()[..] {
        [first, _, ..] if first == edit.before => Manner::AddsAfter,
        [_, .., last] if last == edit.before => Manner::AddsBefore,
        _ => Manner::Changes,
    }
}

/// `files` are those of the program, and `effect` is what the change does.
pub fn sentence(fix: &Fix, files: &[SourceFile], effect: &str) -> String {
    let in_file = |edits: &[&Edit]| {
        let source = files.iter().find(|file| file.path == edits[0].file);
        let cells = source.map(|file| Cells::of(&file.bytes)).unwrap_or_default();
        let numbers: Vec<_> = edits.iter().map(|edit| edit.line.to_string()).collect();
        let lines = match numbers.split_last() {
            _ if cells.is_notebook() => {
                Vec::from_iter(edits.iter().map(|edit| cells.name(edit.line))).join(" and ")
            }
            Some((last, earlier @ [_, ..])) => format!("lines {} and {last}", earlier.join(", ")),
            _ => format!("line {}", numbers.concat()),
        };
        if files.len() == 1 {
            lines
        } else {
            format!("{lines} of {}", visible(cells.path(&edits[0].file)))
        }
    };
    let mut parts = Vec::new();
    for (wanted, relation) in
        [(Manner::Changes, "to"), (Manner::AddsAfter, "after"), (Manner::AddsBefore, "before")]
    {
        let edits: Vec<_> = fix.edits.iter().filter(|edit| manner(edit) == wanted).collect();
        let what = match edits[..] {
            [] => continue,
            _ if wanted == Manner::Changes => "a change",
            [only] if only.after.matches('\n').count() == 1 => "a line added",
            _ => "code added",
        };
        let places: Vec<_> = edits.chunk_by(|a, b| a.file == b.file).map(in_file).collect();
        parts.push(format!("{what} {relation} {}", places.join(&format!(", and {relation} "))));
    }
    let pause = if parts.len() > 1 { "," } else { "" };
    let mut text = format!("{}{pause} {effect}.", parts.join(", with "));
    text[..1].make_ascii_uppercase();
    text
}

pub fn hint(fix: &Fix, files: &[SourceFile]) -> Hint {
    let text = sentence(fix, files, "makes every case pass");
    let first = fix.edits.first();
    Hint {
        file: first.map(|it| it.file.clone()),
        line: first.map(|it| it.line),
        ..Hint::new(Cause::ProvenFix, text)
    }
}

/// After the author's own words and a compiler's first error, which say why, and before every guess.
pub fn add_to(hints: &mut Vec<Hint>, hint: Hint) {
    hints.insert(hints.iter().take_while(|it| it.code.is_certain()).count(), hint);
}

#[cfg(test)]
mod tests {
    use super::*;
    use seedjudge_core::model::{Disclosure, Language, Program};

    #[test]
    fn a_line_that_stays_is_not_said_to_change() {
        let program = Program::of_one_file(Language::Python, "a.py", "a\na\n");
        for (afters, expected) in [
            (&["b"][..], "A change to line 1 helps."),
            (&["a\nb"], "A line added after line 1 helps."),
            (&["b\na"], "A line added before line 1 helps."),
            (&["a\nb\nc"], "Code added after line 1 helps."),
            (&["a\nb", ""], "A change to line 2, with a line added after line 1, helps."),
        ] {
            let edit = |(line, after): (usize, &&str)| Edit {
                file: "a.py".into(),
                line,
                before: "a".into(),
                after: (*after).into(),
            };
            let fix = Fix { edits: (1..).zip(afters).map(edit).collect(), shown: Disclosure::Off };
            assert_eq!(sentence(&fix, &program.files, "helps"), expected);
        }
    }
}
