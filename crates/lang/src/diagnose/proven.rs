//! The hint that announces a fix. It says where, and never what.

use seedjudge_core::model::text::visible;
use seedjudge_core::model::{Cause, Edit, Fix, Hint, SourceFile};
use seedjudge_core::notebook::Cells;

/// `files` are those of the program, and `effect` is what the change does.
pub fn sentence(fix: &Fix, files: &[SourceFile], effect: &str) -> String {
    let in_file = |edits: &[Edit]| {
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
    let places: Vec<_> = fix.edits.chunk_by(|a, b| a.file == b.file).map(in_file).collect();
    format!("A change to {} {effect}.", places.join(", and to "))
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
