//! What a source uses, for rules.

use super::globals::Globals;
use super::macros::Preprocessor;
use super::{CFamily, overloads};
use crate::rule::{Conventions, Expanded, NodeTest, Vocabulary};
use crate::syntax::{Node, Role, Unparsed};
use seedjudge_core::model::SourceText;

impl Vocabulary for CFamily {
    fn conventions(&self) -> Conventions {
        let is_cpp = *self == Self::Cpp;
        Conventions {
            has_methods: is_cpp,
            has_overloads: is_cpp,
            // C++ finds `std::sort` by its arguments, even with no `using`.
            implicit_namespace: is_cpp.then_some("std"),
            own_object: &["this"],
            binding_words: &["struct"],
            called_by_libraries: &["begin", "end", "what"],
            idle_names: &["printf", "puts", "print", "println", "cout", "endl", "std", "NULL"],
            warning_flag: Some("-Wall"),
            ..Conventions::default()
        }
    }

    fn preprocess(&self, sources: &[SourceText]) -> Vec<Result<Expanded, Unparsed>> {
        let mut preprocessor = Preprocessor::new(sources, *self);
        sources.iter().map(|source| preprocessor.expand(&source.text)).collect()
    }

    fn includes(&self, source: &str, path: &str) -> bool {
        let mut directives = source.lines().filter(|line| line.trim_start().starts_with('#'));
        directives.any(|line| line.contains("include") && line.contains(&format!("{path}\"")))
    }

    fn global_finder<'t>(&self) -> NodeTest<'t> {
        let mut globals = Globals::default();
        Box::new(move |node| globals.read(node))
    }

    fn is_lookalike(&self, node: Node) -> bool {
        match (node.kind(), node.parent().map_or("", Node::kind)) {
            ("class", "enum_specifier" | "type_parameter_declaration")
            | ("delete", "delete_method_clause")
            | ("using_declaration", _) => true,
            // `char *argv[]` is a pointer.
            ("array_declarator", _) => node.ancestors().take(4).any(|it| it.is(Role::Parameter)),
            _ => matches!(node.text(), "min" | "max") && is_limit(node),
        }
    }

    fn cannot_reach(&self, call: Node, function: Node) -> bool {
        *self == Self::Cpp && overloads::gives_an_address_for_a_number(call, function)
    }
}

/// `numeric_limits<int>::max()` and `mt19937::max()` are constants.
fn is_limit(name: Node) -> bool {
    let Some(scope) = name.text_before().trim_end().strip_suffix("::") else { return false };
    let arguments = name.ancestors().take(3).find_map(|it| it.child("arguments"));
    scope.trim_end().ends_with('>')
        || arguments.is_some_and(|it| it.kind() == "argument_list" && it.parts().count() == 0)
}
