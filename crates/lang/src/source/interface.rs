//! What a language says about: which files are the program, and how its text is read.

use super::{File, Files, HandIn, Masker, Shape, SourceError, Text, signs};
use crate::syntax::{Node, Tree};
use encoding_rs::Encoding;
use seedjudge_core::model::{Language, Program, SourceFile};

/// A function or a type that a source defines outside any other.
#[derive(Clone, Copy)]
pub struct Definition<'t> {
    pub name: Node<'t>,
    /// All of it, with its body.
    pub whole: Node<'t>,
    pub is_function: bool,
}

#[derive(Default)]
pub struct SourceFacts {
    /// Without one, no repair touches the code.
    pub masker: Option<Masker>,
    /// The languages whose files may make up one program with this one's.
    pub akin: &'static [Language],
    /// What code says to read its input or its arguments: words, with blanks between them.
    pub ways_to_read: &'static [&'static str],
    /// Its compiler is given the entry alone, and finds the other files from there.
    pub builds_from_entry: bool,
}

/// The methods come in the order that a hand-in meets them: its text is read and repaired, its
/// entry is chosen, and its units are named. The defaults go by the names of files.
pub trait Sources {
    fn source_facts(&self) -> SourceFacts {
        SourceFacts { ways_to_read: &["stdin"], ..SourceFacts::default() }
    }

    /// The encoding that a source says that it is in.
    fn declared_encoding(&self, _bytes: &[u8]) -> Option<&'static Encoding> {
        None
    }

    /// Undoes what only made sense in the encoding that the source was saved in.
    fn repair_decoded(&self, _text: &mut Text) {}

    /// The language that a file is in, where that is not the one that its ending stands for.
    fn other_language(&self, _path: &str, _text: &str) -> Option<Language> {
        None
    }

    /// Repairs the way in which a file names others among the hand-in's `paths`.
    fn repair_paths(&self, _file: &mut File, _paths: &[&str]) {}

    /// In source order.
    fn definitions<'t>(&self, _tree: &'t Tree) -> Vec<Definition<'t>> {
        Vec::new()
    }

    /// The name of each `main` that a program could start in, also in a source with mistakes.
    fn mains<'t>(&self, _tree: &'t Tree) -> Vec<Node<'t>> {
        Vec::new()
    }

    /// Whether a program could start in it.
    fn is_entry(&self, file: &File) -> bool {
        signs::has_main(file)
    }

    fn belongs_to_a_build_tool(&self, _file: &File) -> bool {
        false
    }

    /// Takes out the sources that only come in through another, or that a project does not build.
    fn narrow(&self, _sources: &mut Files, _hand_in: HandIn) -> Result<(), SourceError> {
        Ok(())
    }

    /// Those of the language's `own` sources that are likeliest to be where the program starts.
    /// They are `alone` when no other language has any.
    fn entries<'f>(&self, own: &[&'f File<'f>], _alone: bool, _hand_in: HandIn) -> Files<'f> {
        signs::entries_by_name(own)
    }

    /// Puts the last touches to a program that has no files yet, or refuses it. The entry is the
    /// first of its `own` sources.
    fn complete(&self, _: &mut Program, _own: &mut Files, _: HandIn) -> Result<(), SourceError> {
        Ok(())
    }

    /// Whether the student is told which of several `own` sources is run.
    fn notes_entry(&self, _own: &[&File], _shape: Shape) -> bool {
        false
    }

    /// What the compiler wants a unit to be called, without its ending, if it minds.
    fn stem_for(&self, _file: &File, _stem: &str) -> Option<String> {
        None
    }

    /// A source to compile, for a hand-in that has only headers.
    fn unit_for_headers(&self, _paths: &[&str]) -> Option<SourceFile> {
        None
    }
}

impl<'t> Definition<'t> {
    /// Of a node that has a `name` field.
    pub(crate) fn named(whole: Node<'t>, is_function: bool) -> Option<Self> {
        Some(Self { name: whole.child("name")?, whole, is_function })
    }
}
