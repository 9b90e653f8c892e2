//! A hint, with the lines of the source that it points at.

use super::audience::Audience;
use seedjudge_core::model::text::{shortened, visible_lines};
use seedjudge_core::model::{Disclosure, Edit, Fix, Hint, SourceText, prose};
use serde::Serialize;

const LINE_CHARACTERS: usize = 200;

#[derive(PartialEq, Serialize)]
pub struct HintView {
    pub text: String,
    pub lines: Vec<SourceLine>,
}

#[derive(PartialEq, Serialize)]
pub struct SourceLine {
    pub role: LineMark,
    /// The role's sign, the number and the text, as in `> 12 | i++;`.
    pub text: String,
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
        Self { text: prose::lines(&hint.text), lines: lines.unwrap_or_default() }
    }

    /// Nothing if the problem keeps fixes from `audience`.
    pub(super) fn of_fix(text: &str, fix: &Fix, audience: Audience) -> Option<Self> {
        let meant = |it: &Edit| SourceLine::new(LineMark::Meant, Some(it.line), &it.before);
        let lines = match if audience.is_teacher() { Disclosure::Edit } else { fix.shown } {
            Disclosure::Edit => SourceLine::of_edits(&fix.edits),
            Disclosure::Line => fix.edits.iter().map(meant).collect(),
            Disclosure::Off => return None,
        };
        Some(Self { text: prose::lines(text), lines })
    }
}

/// The line and its neighbours, unless they are blank.
fn around(source: &SourceText, meant: usize) -> Vec<SourceLine> {
    let near = (1..).zip(source.text.lines()).skip(meant.saturating_sub(2));
    let near = near.take_while(|(number, _)| number - 1 <= meant);
    let shown = near.filter(|(number, text)| *number == meant || !text.trim().is_empty());
    let role = |number| if number == meant { LineMark::Meant } else { LineMark::Context };
    shown.map(|(number, text)| SourceLine::new(role(number), Some(number), text)).collect()
}

impl SourceLine {
    /// A line that an edit only adds to is shown as it stays.
    pub fn of_edits(edits: &[Edit]) -> Vec<Self> {
        let mut lines = Vec::new();
        for Edit { line, before, after, .. } in edits {
            let kept = after.lines().position(|text| text == before);
            lines.extend(kept.is_none().then(|| Self::new(LineMark::Removed, Some(*line), before)));
            lines.extend(after.lines().enumerate().map(|(index, text)| {
                match Some(index) == kept {
                    true => Self::new(LineMark::Context, Some(*line), text),
                    false => Self::new(LineMark::Added, None, text),
                }
            }));
        }
        lines
    }

    fn new(role: LineMark, number: Option<usize>, text: &str) -> Self {
        let sign = match role {
            LineMark::Context => ' ',
            LineMark::Meant => '>',
            LineMark::Removed => '-',
            LineMark::Added => '+',
        };
        let number = number.map(|number| number.to_string()).unwrap_or_default();
        let text =
            shortened(&visible_lines(text.trim_end()).replace('\t', "    "), LINE_CHARACTERS);
        Self { role, text: format!("{sign} {number:>3} | {text}") }
    }
}
