//! A hint, with the lines of the source that it points at.

use super::audience::Audience;
use super::line_message::Place;
use super::values::ValuesView;
use seedjudge_core::model::text::{shortened, visible_lines};
use seedjudge_core::model::{Disclosure, Edit, Fix, Hint, SourceText, Values, prose};
use seedjudge_core::notebook::Cells;
use serde::Serialize;

const LINE_CHARACTERS: usize = 200;

#[derive(PartialEq, Serialize)]
pub struct HintView {
    pub text: String,
    /// The lines that it is about.
    pub places: Vec<Place>,
    pub lines: Vec<SourceLine>,
    pub values: Option<ValuesView>,
}

#[derive(PartialEq, Serialize)]
pub struct SourceLine {
    pub role: LineMark,
    /// The role's sign and the number, as in `> 12 | `.
    pub margin: String,
    pub code: String,
    /// Its ending tells how to colour the code.
    pub file: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum LineMark {
    Context,
    Meant,
    Removed,
    Added,
}

impl HintView {
    pub(super) fn new(hint: &Hint, sources: &[SourceText]) -> Self {
        let source = sources.iter().find(|source| Some(&source.path) == hint.file.as_ref());
        let lines = source.zip(hint.line).map(|(source, line)| around(source, line));
        let cells = source.map(|source| Cells::of(&source.text)).unwrap_or_default();
        let values = hint.values.as_ref().zip(hint.line);
        let values = values.map(|(values, line)| ValuesView::new(values, &cells.number(line)));
        let place = hint.file.as_ref().zip(hint.line).map(|(file, line)| Place::new(file, line));
        Self {
            text: prose::lines(&hint.text),
            places: Vec::from_iter(place),
            lines: lines.unwrap_or_default(),
            values,
        }
    }

    /// Nothing if the problem keeps fixes from `audience`.
    pub(super) fn of_fix(
        text: &str,
        fix: &Fix,
        values: Option<&Values>,
        sources: &[SourceText],
        audience: Audience,
    ) -> Option<Self> {
        let meant = |it: &Edit| {
            SourceLine::new(LineMark::Meant, &it.file, &number_of(it, sources), &it.before)
        };
        let lines = match if audience.is_teacher() { Disclosure::Edit } else { fix.shown } {
            Disclosure::Edit => SourceLine::of_edits(&fix.edits, sources),
            Disclosure::Line => fix.edits.iter().map(meant).collect(),
            Disclosure::Off => return None,
        };
        let values = values.zip(fix.edits.first());
        let values =
            values.map(|(values, edit)| ValuesView::new(values, &number_of(edit, sources)));
        let places = fix.edits.iter().map(|it| Place::new(&it.file, it.line)).collect();
        Some(Self { text: prose::lines(text), places, lines, values })
    }
}

/// The line and its neighbours, unless they are blank.
fn around(source: &SourceText, meant: usize) -> Vec<SourceLine> {
    let near = (1..).zip(source.text.lines()).skip(meant.saturating_sub(2));
    let near = near.take_while(|(number, _)| number - 1 <= meant);
    let cells = Cells::of(&source.text);
    let is_written =
        |number, text: &str| !text.trim().is_empty() && !cells.number(number).is_empty();
    let shown = near.filter(|(number, text)| *number == meant || is_written(*number, text));
    let role = |number| if number == meant { LineMark::Meant } else { LineMark::Context };
    shown
        .map(|(number, text)| {
            SourceLine::new(role(number), &source.path, &cells.number(number), text)
        })
        .collect()
}

fn number_of(edit: &Edit, sources: &[SourceText]) -> String {
    let source = sources.iter().find(|source| source.path == edit.file);
    source.map(|source| Cells::of(&source.text)).unwrap_or_default().number(edit.line)
}

impl SourceLine {
    /// A line that an edit only adds to is shown as it stays.
    pub fn of_edits(edits: &[Edit], sources: &[SourceText]) -> Vec<Self> {
        let mut lines = Vec::new();
        for edit @ Edit { file, before, after, .. } in edits {
            let number = number_of(edit, sources);
            let kept = after.lines().position(|text| text == before);
            lines.extend(
                kept.is_none().then(|| Self::new(LineMark::Removed, file, &number, before)),
            );
            lines.extend(after.lines().enumerate().map(|(index, text)| {
                match Some(index) == kept {
                    true => Self::new(LineMark::Context, file, &number, text),
                    false => Self::new(LineMark::Added, file, "", text),
                }
            }));
        }
        lines
    }

    pub(super) fn new(role: LineMark, file: &str, number: &str, text: &str) -> Self {
        let sign = match role {
            LineMark::Context => ' ',
            LineMark::Meant => '>',
            LineMark::Removed => '-',
            LineMark::Added => '+',
        };
        let code =
            shortened(&visible_lines(text.trim_end()).replace('\t', "    "), LINE_CHARACTERS);
        Self { role, margin: format!("{sign} {number:>3} | "), code, file: file.to_owned() }
    }
}
