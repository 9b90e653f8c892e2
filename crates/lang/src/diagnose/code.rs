//! A program's sources, as something to search and to point into.

use super::Diagnostic;
use crate::Support;
use crate::source::Lexed;
use crate::syntax::{Node, Tree, tree_of};
use seedjudge_core::model::Program;
use seedjudge_core::model::SourceFile;
use seedjudge_core::model::text::visible;
use seedjudge_core::notebook::Cells;

pub struct Code<'a> {
    pub program: &'a Program,
    files: Vec<(&'a str, Lexed<'a>)>,
}

/// A line of one of the program's own files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The position of the file in the program.
    pub file: usize,
    pub line: usize,
}

impl<'a> Code<'a> {
    pub fn new(program: &'a Program) -> Self {
        let includes = |source: &SourceFile, path: &str| {
            crate::of(program.language).includes(&String::from_utf8_lossy(&source.bytes), path)
        };
        let files = program.files.iter().map(|file| {
            // What a source only opens is not code, whatever it holds.
            if program.data.iter().any(|data| data.path == file.path)
                && !program.files.iter().any(|source| includes(source, &file.path))
            {
                return (file.path.as_str(), Lexed::new("", program.language));
            }
            // Only a problem that turns repair off has sources that are not UTF-8.
            let text = file.bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            (file.path.as_str(), Lexed::new(text, program.language))
        });
        Self { program, files: files.collect() }
    }

    pub fn support(&self) -> &'static dyn Support {
        crate::of(self.program.language)
    }

    /// What the compiler said, each message with its place in the program.
    pub fn diagnostics(&self, messages: &str) -> impl Iterator<Item = Diagnostic> {
        self.support().diagnostics(messages).into_iter().map(|found| {
            let place = found.file.as_deref().zip(found.line).and_then(|(path, line)| {
                self.place(path, line).or_else(|| self.place_by_file_name(path, line))
            });
            Diagnostic { place, ..found }
        })
    }

    /// Each file, with its comments and literals blanked.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|(_, lexed)| &*lexed.code)
    }

    /// Each with its file's position.
    pub fn trees(&self) -> impl Iterator<Item = (usize, Tree<'a>)> {
        let files = self.program.files.iter().enumerate();
        files.filter_map(|(index, file)| Some((index, tree_of(self.program, file)?)))
    }

    /// The first node in which `look` finds something.
    pub fn find_node<T>(&self, look: impl Fn(Node) -> Option<T>) -> Option<(Place, T)> {
        self.trees().find_map(|(file, tree)| {
            let mut nodes = tree.root().descendants();
            nodes.find_map(|node| Some((Place { file, line: node.line() }, look(node)?)))
        })
    }

    /// The first thing that `look` finds, by its offset, in any file, whether or not it parses.
    pub fn search<'s, T>(
        &'s self,
        look: impl Fn(&'s Lexed<'a>) -> Option<(usize, T)>,
    ) -> Option<(Place, T)> {
        self.files.iter().enumerate().find_map(|(file, (_, lexed))| {
            let (offset, found) = look(lexed)?;
            Some((Place { file, line: lexed.line_of(offset) }, found))
        })
    }

    /// Where the words of `phrase` first stand in a row, outside comments and literals. Unlike a
    /// tree, this sees into macros.
    pub fn find(&self, phrase: &str) -> Option<Place> {
        let words: Vec<_> = phrase.split(' ').collect();
        self.search(|lexed| Some((lexed.find(&words)?, ()))).map(|(place, ())| place)
    }

    pub fn has_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.find(phrase).is_some())
    }

    /// The place that a tool means by `path` and `line`. Nothing when it is in a library.
    pub fn place(&self, path: &str, line: usize) -> Option<Place> {
        let is_meant = |own: &str| {
            path.strip_suffix(own).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
        };
        let is_library = ["/usr/", "/rustc/", "../"].iter().any(|start| path.starts_with(start));
        let fitting = self.files.iter().enumerate().filter(|(_, (own, _))| is_meant(own));
        let (file, _) = fitting.max_by_key(|(_, (own, _))| own.len())?;
        (!is_library).then_some(Place { file, line })
    }

    /// For a tool that leaves the folders out.
    pub fn place_by_file_name(&self, name: &str, line: usize) -> Option<Place> {
        let file = self.files.iter().position(|(own, _)| own.rsplit('/').next() == Some(name))?;
        Some(Place { file, line })
    }

    /// `line 12`, or `line 12 of army.c` in a program of several files.
    pub fn name(&self, place: Place) -> String {
        let (path, lexed) = &self.files[place.file];
        let cells = Cells::of(lexed.text);
        match self.files.len() {
            1 => cells.name(place.line),
            _ => format!("{} of {}", cells.name(place.line), visible(cells.path(path))),
        }
    }

    /// Nothing for a line that the file does not have, which a program's own message can name.
    pub fn path(&self, place: Place) -> Option<&str> {
        let (path, lexed) = &self.files[place.file];
        (1..=lexed.code.lines().count()).contains(&place.line).then_some(path)
    }

    /// The line, with its comments and literals blanked.
    pub fn line(&self, place: Place) -> &str {
        self.files[place.file].1.code.lines().nth(place.line.saturating_sub(1)).unwrap_or("")
    }
}
