//! One source or header of a submission, read as text.

use super::repair::{Repair, Text, decode, repair};
use super::{Lexed, SourceFacts, file_name};
use crate::Support;
use crate::syntax::Tree;
use seedjudge_core::model::text::{listed, visible};
use seedjudge_core::model::{Description, Language, SourceFile};
use std::cell::OnceCell;

pub type Files<'f> = Vec<&'f File<'f>>;

pub struct File<'a> {
    pub original: &'a SourceFile,
    /// Without the `.txt` that Notepad adds.
    pub path: &'a str,
    pub language: Language,
    pub is_header: bool,
    /// Repaired, even where the problem builds the original, since the choice of units reads it.
    pub text: String,
    /// Each goes on from the file's name.
    pub notes: Vec<String>,
    /// Kept, since finding out may take a parse.
    is_entry: OnceCell<bool>,
}

impl<'a> File<'a> {
    /// Nothing when its name is not that of a source or a header.
    pub fn read(
        original: &'a SourceFile,
        languages: &[Description],
        options: &Repair,
    ) -> Option<Self> {
        let (stem, ending) = original.path.rsplit_once('.')?;
        let is_disguised = options.enabled && ending.eq_ignore_ascii_case("txt");
        let path = if is_disguised { stem } else { &original.path };
        let own = Description::of_file(languages, path).map(|language| language.id);
        let (language, is_header) = (own.or(Language::of_header(path))?, own.is_none());
        let mut decoded = decode(&original.bytes, language, options.encoding);
        repair(&mut decoded, language);
        let language = crate::of(language).other_language(path, &decoded.text).unwrap_or(language);
        if is_disguised {
            let note = format!("is read as {}: Notepad adds .txt", visible(file_name(path)));
            decoded.notes.insert(0, note);
        }
        let Text { text, notes, .. } = decoded;
        Some(Self { original, path, language, is_header, text, notes, is_entry: OnceCell::new() })
    }

    pub fn is_disguised(&self) -> bool {
        self.path != self.original.path
    }

    /// The path as it was handed in, safe to show.
    pub fn shown(&self) -> String {
        visible(&self.original.path)
    }

    pub fn lexed(&self) -> Lexed<'_> {
        Lexed::new(&self.text, self.language)
    }

    /// Its name up to the first dot.
    pub fn stem(&self) -> &'a str {
        file_name(self.path).split('.').next().unwrap_or_default()
    }

    pub fn support(&self) -> &'static dyn Support {
        crate::of(self.language)
    }

    pub fn facts(&self) -> SourceFacts {
        self.support().source_facts()
    }

    pub fn tree(&self) -> Option<Tree<'_>> {
        Tree::parse(&self.text, self.language).ok()
    }

    /// Whether its files and those of `language` may make up one program.
    pub fn is_akin(&self, language: Language) -> bool {
        self.language == language || self.facts().akin.contains(&language)
    }

    pub fn is_entry(&self) -> bool {
        *self.is_entry.get_or_init(|| self.support().is_entry(self))
    }

    /// Each phrase is words with blanks between them.
    pub fn says_any(&self, phrases: &[&str]) -> bool {
        let lexed = self.lexed();
        phrases.iter().any(|phrase| lexed.find(&Vec::from_iter(phrase.split(' '))).is_some())
    }

    /// From standard input or from its arguments.
    pub fn reads_input(&self) -> bool {
        self.says_any(self.facts().ways_to_read)
    }

    pub fn is_empty(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// What it is instead, when it is not plain text.
    pub fn other_format(&self) -> Option<&'static str> {
        let text = self.text.trim_end_matches('\0');
        let is_binary = |c: &char| c.is_ascii_control() && !c.is_whitespace() && *c != '\x1b';
        match self.original.bytes[..] {
            [b'{', b'\\', b'r', b't', b'f', ..] => Some("a rich-text document"),
            [b'%', b'P', b'D', b'F', b'-', ..] => Some("a PDF document"),
            [b'P', b'K', 3, 4, ..] => Some("a zip archive or a word processor's document"),
            [0x7f, b'E', b'L', b'F', ..] => Some("a compiled binary"),
            _ if text.is_empty() && !self.text.is_empty() => Some("a binary file"),
            _ => (20 * text.chars().filter(is_binary).count() > text.chars().count())
                .then_some("a binary file"),
        }
    }
}

pub fn paths(files: &[&File]) -> String {
    listed(files.iter().map(|file| file.path))
}

/// With its last `/`, so empty at the top.
pub fn folder(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}
