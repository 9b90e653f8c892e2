//! What a language says about the things that a source uses.

use crate::syntax::{Node, Unparsed};
use seedjudge_core::model::SourceText;

/// What rules need to know of a language, beyond the roles of its nodes.
pub trait Vocabulary {
    fn conventions(&self) -> Conventions {
        Conventions::default()
    }

    /// Each source as its grammar is to read it.
    fn preprocess(&self, sources: &[SourceText]) -> Vec<Result<Expanded, Unparsed>> {
        sources.iter().map(|it| Ok(Expanded { text: it.text.clone(), headers: vec![] })).collect()
    }

    /// Whether the source takes in the file at `path` as code, whatever its ending.
    fn includes(&self, _source: &str, _path: &str) -> bool {
        false
    }

    /// It is given every node in order, headers first, and says which declare a global variable.
    fn global_finder<'t>(&self) -> NodeTest<'t> {
        Box::new(|_| false)
    }

    /// Whether a keyword, a construct or a name only looks like what a rule means by it.
    fn is_lookalike(&self, _node: Node) -> bool {
        false
    }

    /// Whether a library may call the function in the place of one of its own.
    fn may_override(&self, _function: Node) -> bool {
        false
    }

    /// Whether the tree shows that a call cannot be of the student's function of that name.
    fn cannot_reach(&self, _call: Node, _function: Node) -> bool {
        false
    }
}

pub type NodeTest<'t> = Box<dyn FnMut(Node<'t>) -> bool + 't>;

pub struct Expanded {
    /// With no directives, and each line where it was.
    pub text: String,
    /// Each with the line that includes it.
    pub headers: Vec<(usize, String)>,
}

#[derive(Clone, Copy, Default)]
pub struct Conventions {
    /// Without them, `a.f()` calls a field, which is the student's own.
    pub has_methods: bool,
    /// Functions of one name are told apart by their arguments.
    pub has_overloads: bool,
    /// A name that stands alone is never a method.
    pub methods_need_an_object: bool,
    /// `self.f` may be a method that is passed on.
    pub passes_methods: bool,
    /// Where a function is found though nothing imports it.
    pub implicit_namespace: Option<&'static str>,
    /// What a method calls its own object or type.
    pub own_object: &'static [&'static str],
    /// The other keywords that start a path to the student's own code.
    pub own_roots: &'static [&'static str],
    /// What comes before a new name, for code that has no tree.
    pub binding_words: &'static [&'static str],
    /// Methods that the language or its library calls by itself.
    pub called_by_libraries: &'static [&'static str],
    /// With one of these, a program can call a function whose name is only in a string.
    pub calls_by_text: &'static [&'static str],
    /// All that a starter file or a greeting names.
    pub idle_names: &'static [&'static str],
    /// For a compiler that warns of almost nothing until it is asked.
    pub warning_flag: Option<&'static str>,
}
