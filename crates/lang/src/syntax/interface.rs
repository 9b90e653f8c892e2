//! What a language says about its grammar, and the part that each kind of node plays.

use super::Node;
use seedjudge_core::model::Language;

/// How a language's sources are parsed. One with no parser has no trees, so it gets no rules,
/// traces, fixes or comparison for similarity.
pub trait Syntax {
    fn grammar(&self) -> Grammar {
        Grammar::default()
    }

    /// What holds the bounds, if this is a `for` over a range of numbers: `(1, n)` or `1..n`.
    fn counted_range<'t>(&self, _for_loop: Node<'t>) -> Option<Node<'t>> {
        None
    }
}

#[derive(Default)]
pub struct Grammar {
    pub parser: Option<tree_sitter::Language>,
    /// The kinds of node that play each role.
    pub kinds: Kinds,
    /// The names of the functions, macros and streams that print.
    pub printing_names: &'static [&'static str],
    /// In a function's head, these let the compiler run it, and then it cannot be traced.
    pub compile_time_words: &'static [&'static str],
    /// A program is the statements outside its functions, and not a function `main`.
    pub runs_top_level: bool,
    /// Braces in a string are a place for a value, and can name a variable, as in `f"{total}"`.
    pub has_placeholders: bool,
    /// The language that its code can be copied into as it is.
    pub superset: Option<Language>,
    /// It is the one for a header, whose ending does not tell its language.
    pub reads_headers: bool,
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
    /// Each of its children stands by itself, though it is no block: a file, or a class's body.
    Body,
    /// A `for`, `while` or `do` that could be written as either of the others.
    PlainLoop,
    DoLoop,
    /// It only puts round brackets about an expression.
    Brackets,
    /// Text that the grammar leaves as one token or as a list of them, such as a macro's.
    MacroText,
    Package,
    /// It defines a type, or methods or a variant of one.
    Class,
    /// A function's name and parameters, where these have a node of their own.
    Signature,
    /// A parameter that may be a type alone.
    Parameter,
    Primitive,
    Lambda,
    Ternary,
    Array,
    Comprehension,
    /// It stands for the name in its last part, as `a.b` and `(b)` do.
    Wrapper,
    /// Its `name` is used there, and not declared.
    Reference,
    /// A name that stands in it is read.
    Reader,
    /// A name that stands in it, and is not read, is declared.
    Binder,
}
