//! What a language says about changes that may fix a program, and about trying many in one build.

use super::{Changes, Outline};
use crate::diagnose::Diagnostic;
use crate::syntax::{Node, Tree};
use seedjudge_core::model::Program;

/// The slips that all languages share are found by `fix`, which writes them in the language's
/// [`Notation`]. A language adds its own.
pub trait Edits {
    fn rewriting(&self) -> Rewriting {
        Rewriting::default()
    }

    fn notation(&self) -> Notation {
        Notation::default()
    }

    /// Adds the changes to `node` that only this language has.
    fn suggest(&self, _changes: &mut Changes, _topic: Topic, _node: Node) {}

    /// Whether the identifier `name` declares a variable, or may be the first to set one.
    fn declares_variable(&self, _name: Node, _parent: Node) -> bool {
        false
    }

    /// A statement for `tree` that prints the string `literal`, and no line break.
    fn print_statement(&self, _tree: &Tree, _literal: &str) -> Option<String> {
        None
    }

    /// Whether `node` may be replaced by a choice between its versions.
    fn can_be_chosen(&self, node: Node) -> bool {
        node.is_step() || node.is_block()
    }

    /// If the node is a function whose work fits in one statement.
    fn summary(&self, _function: Node) -> Option<super::Summary> {
        None
    }

    /// If the function is not written yet, the statement that stands in it, and its parameters.
    fn stub<'t>(&self, _function: Node<'t>) -> Option<(Node<'t>, Vec<&'t str>)> {
        None
    }
}

/// What is being looked for. Of two changes of one cost, that of the earlier topic is tried first.
#[derive(Clone, Copy)]
pub enum Topic<'a> {
    /// A line break too many or too few. The node is a statement that prints.
    LineEnds,
    Formats,
    Expressions,
    /// Types and initial values.
    Declarations,
    Statements,
    /// An answer to the compiler's first error. The node is the root.
    Rejection(&'a Diagnostic),
}

/// How a language writes what all of them have. An empty text is something that it lacks.
#[derive(Default)]
pub struct Notation {
    /// Blocks are made by indenting, and not by braces.
    pub is_indented: bool,
    pub statement_end: &'static str,
    pub empty_statement: &'static str,
    pub else_if: &'static str,
    /// The mark that is most often missing from the end of a line.
    pub forgotten_mark: &'static str,
    /// What goes before an assignment, to make it declare an integer.
    pub declaring_words: &'static str,
    /// After a variable, these add one, take one away, and drop a digit.
    pub counting_steps: [&'static str; 3],
    /// Writes a base to the power of an exponent.
    pub power: Option<fn(&str, &str) -> String>,
    /// A call that prints one string adds no line break.
    pub prints_exactly: bool,
    /// A variable's type, and the letters of the conversion that prints it and that reads it.
    pub conversions: &'static [(&'static str, &'static str, &'static str)],
    /// The names that read values, those that read lines, and the one that reads by a format.
    pub value_readers: &'static [&'static str],
    pub line_readers: &'static [&'static str],
    pub format_reader: &'static str,

    // The rest are kinds of node.
    /// It holds a row of statements, though it is no block.
    pub statement_list: &'static str,
    /// Its last part is an index.
    pub indexing: &'static str,
    pub array_declarator: &'static str,
    pub pointer_declarator: &'static str,
    /// They give a name to a constant or a macro.
    pub definitions: &'static [&'static str],
    /// The text of a macro, which is not parsed.
    pub macro_body: &'static str,
}

impl Notation {
    pub(crate) fn with_braces() -> Self {
        let (statement_end, empty_statement, forgotten_mark) = (";", "{}", ";");
        Self {
            statement_end,
            empty_statement,
            forgotten_mark,
            else_if: "else if",
            ..Self::default()
        }
    }

    /// Whether it stands in a row of statements.
    pub(super) fn is_in_list(&self, node: Node) -> bool {
        node.parent().is_some_and(|it| it.is_block() || it.kind() == self.statement_list)
    }
}

/// How changed copies of a program are built and tried.
#[derive(Default)]
pub struct Rewriting {
    /// A language without one gets no search.
    pub budget: Option<Budget>,
    pub chooser: Option<Chooser>,
    /// With these no warning stops a build: a problem's flags are meant for what students write.
    pub lenient_flags: FlagChange,
    /// With these a build takes less time, and its program more.
    pub quick_flags: FlagChange,
}

/// A larger program takes longer to build, and so gets fewer candidates.
const USUAL_TOKENS: i64 = 400;

/// How far a search goes. It counts candidates, so that a faster machine finds the same fix.
#[derive(Clone, Copy)]
pub struct Budget {
    pub candidates: i64,
    /// How many candidates a build for one alone counts as.
    pub own_build: i64,
    /// Ample for a program that does next to nothing.
    pub start_ms: u64,
}

impl Budget {
    pub fn candidates_for(self, program: &Program) -> i64 {
        let tokens: usize = Outline::of_program(program).map(|it| it.tokens.len()).sum();
        (self.candidates * USUAL_TOKENS / USUAL_TOKENS.max(tokens as i64)).max(self.candidates / 4)
    }
}

/// How one build runs the candidate whose number is in [`super::CHOICE_VARIABLE`].
pub enum Chooser {
    /// Each changed statement becomes a choice. The `usize` is the file's position in its program.
    Statements {
        /// Adds the code that reads the number to a file's text.
        with_reader: fn(String, usize) -> String,
        /// The expression that gives the number, at a node.
        number: fn(Node, usize) -> String,
    },
    /// Nothing is built: a candidate's file takes the original's place.
    Interpreter(super::screening::Screener),
}

#[derive(Default)]
pub struct FlagChange {
    /// The starts of the flags that go.
    pub dropped: &'static [&'static str],
    pub added: &'static [&'static str],
}

impl FlagChange {
    pub fn apply(&self, flags: &mut Vec<String>) {
        flags.retain(|flag| !self.dropped.iter().any(|start| flag.starts_with(start)));
        flags.extend(self.added.iter().map(|&flag| flag.to_owned()));
    }
}
