//! Files as the texts that the editor holds and that a comparison shows.

use super::draft::DRAFT_LIMIT;
use crate::store::TextFile;
use crate::upload::MOST_FILES;
use seedjudge_core::intake::{self, is_archive};
use seedjudge_core::model::SourceFile;
use seedjudge_core::model::text::decode;
use seedjudge_core::notebook::{as_script, is_notebook};
use seedjudge_judge::problem::Problem;
use seedjudge_judge::reading_of;
use serde::Serialize;

#[derive(Clone, Default, Serialize)]
pub struct Texts {
    pub files: Vec<TextFile>,
    /// The names of what is not text, or does not fit in a draft.
    pub left_out: Vec<String>,
}

impl Texts {
    /// A notebook gives its code.
    pub fn of<'a>(files: impl IntoIterator<Item = &'a SourceFile>, problem: &Problem) -> Self {
        let (mut texts, mut room) = (Self::default(), DRAFT_LIMIT.0 as usize);
        for file in files {
            let script = if is_notebook(&file.path) { as_script(file).ok() } else { None };
            let SourceFile { path, bytes } = script.as_ref().unwrap_or(file);
            let text = decode(bytes, problem.build.encoding).text;
            let size = path.len() + text.len();
            let is_taken = texts.files.iter().any(|it| it.path == *path);
            if text.contains('\0') || size > room || texts.files.len() == MOST_FILES || is_taken {
                texts.left_out.push(file.path.clone());
            } else {
                room -= size;
                texts.files.push(TextFile { path: path.clone(), text: text.to_string() });
            }
        }
        texts
    }

    /// A zip gives the files that were taken from it.
    pub fn of_hand_in(sent: &[SourceFile], problem: &Problem) -> Self {
        if sent.iter().any(|file| is_archive(&file.path)) {
            return Self::of(&intake::sent("", sent, reading_of(problem)).files, problem);
        }
        Self::of(sent, problem)
    }
}
