//! What a case has beside standard input and output, ready to draw.

use super::listing::Listing;
use crate::report::mismatch::Mismatch;
use seedjudge_core::compare::has_binary_bytes;
use seedjudge_core::model::text::{shell_word, shortened, visible};
use seedjudge_core::model::{CaseRecord, Channel, Evidence, GivenFile, Language, Size};
use serde::Serialize;

const LINES: usize = 10;
const CODE_LINES: usize = 30;
/// The rest are only named.
const FILES_SHOWN: usize = 3;

#[derive(Serialize)]
pub struct Channels {
    /// Absent where there are no arguments.
    pub command_line: Option<String>,
    /// What runs in place of `main`.
    pub code: Vec<FileView>,
    pub files: Vec<FileView>,
    /// The channel at fault, if that is not the whole of standard output.
    pub failed: Option<ChannelView>,
}

#[derive(Serialize)]
pub struct FileView {
    /// Its path and size.
    pub title: String,
    /// Absent for binary data.
    pub start: Option<Listing>,
}

/// It has either a mismatch or what was found.
#[derive(Serialize)]
pub struct ChannelView {
    pub title: String,
    pub verb: &'static str,
    pub mismatch: Option<Mismatch>,
    pub found: Option<Listing>,
}

impl Channels {
    pub(super) fn new(
        record: &CaseRecord,
        evidence: &Evidence,
        language: Option<Language>,
    ) -> Self {
        let words: Vec<_> = record.arguments.iter().map(|word| shell_word(word)).collect();
        let command_line = shortened(&visible(format!("./program {}", words.join(" "))), 1000);
        let file = |(index, GivenFile { path, start }): (usize, &GivenFile)| {
            let is_text = str::from_utf8(&start.bytes).is_ok() && !has_binary_bytes(&start.bytes);
            FileView {
                title: format!("{} ({})", visible(path), Size(start.total_bytes as u64)),
                start: (is_text && index < FILES_SHOWN).then(|| Listing::of_excerpt(start, LINES)),
            }
        };
        let failed = evidence.side.as_deref().map(|side| {
            let compared = side.answer.as_ref().zip(side.difference);
            let mismatch = compared.and_then(|(answer, at)| {
                Mismatch::new(&evidence.comparison, answer, &side.found, at)
            });
            ChannelView {
                title: side.channel.to_string(),
                verb: if matches!(side.channel, Channel::File(_)) { "written" } else { "printed" },
                found: mismatch.is_none().then(|| Listing::of_excerpt(&side.found, LINES)),
                mismatch,
            }
        });
        Self {
            command_line: (!words.is_empty()).then_some(command_line),
            code: code(record, language),
            files: record.files.iter().enumerate().map(file).collect(),
            failed,
        }
    }
}

/// The text that ran with a program in `language`. Where that is not known, each under its id.
fn code(record: &CaseRecord, language: Option<Language>) -> Vec<FileView> {
    let view = |id: &str, text: &String| FileView {
        title: visible(id),
        start: Some(Listing::of_text(text, CODE_LINES)),
    };
    let borrowed = language.and_then(|it| seedjudge_lang::of(it).borrows_calls_from());
    match language.into_iter().chain(borrowed).find_map(|it| record.code.get(it.id())) {
        Some(text) => vec![view("", text)],
        None => record.code.iter().map(|(id, text)| view(id, text)).collect(),
    }
}
