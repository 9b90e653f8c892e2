//! What a language says about its grammar, and the part that each kind of node plays.

use seedjudge_core::model::Language;

/// How a language's sources are parsed. One with no grammar has no trees, so it gets no rules,
/// traces, fixes or comparison for similarity.
pub trait Syntax {
    fn grammar(&self) -> Option<tree_sitter::Language> {
        None
    }

    /// The grammar's kinds of node that play each role.
    fn kinds(&self) -> Kinds {
        &[]
    }

    /// The names of the functions, macros and streams that print.
    fn printing_names(&self) -> &'static [&'static str] {
        &[]
    }

    /// The language that its code can be copied into as it is.
    fn superset(&self) -> Option<Language> {
        None
    }

    /// Whether its grammar is the one for a header, whose ending does not tell its language.
    fn reads_headers(&self) -> bool {
        false
    }
}

pub type Kinds = &'static [(Role, &'static [&'static str])];

/// A part that a node plays in whichever language. A kind of node may play several.
#[derive(Clone, Copy)]
pub enum Role {
    Block,
    Comment,
    /// It declares variables.
    Declaration,
    Function,
    If,
    /// An `#include`, `import`, `use` or `using`, or Java's `package`.
    Import,
    /// A string or a character, with its quotes.
    Literal,
    Loop,
    /// A step, though the name of its kind does not end in `_statement`.
    Step,
    /// It only holds or labels steps.
    Frame,
    /// What it holds is part of a head, and is no step.
    Head,
    /// A step where it stands in a block, as an expression is.
    MacroCall,
}
