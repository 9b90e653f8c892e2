//! The names that a probe uses, and those that a program defines.
//!
//! A library has `max` and `strlen` too, so a probe that builds and runs may have run none of the
//! student's code.

use crate::syntax::{Node, Role, Tree, grammar_for};
use seedjudge_core::model::{Language, SourceFile};
use std::collections::BTreeSet;

pub type Names = BTreeSet<String>;

#[derive(Default)]
pub struct Uses {
    /// But for the variables that it makes by assigning to them.
    pub all: Names,
    /// The functions that it calls by their bare names, and does not itself define or import.
    pub called: Names,
    /// Its own variables.
    pub declared: Names,
}

impl Uses {
    pub fn of(snippet: &str, language: Language) -> Self {
        // A call is written without the mark that ends a statement.
        let (snippet, mut uses) = (format!("{};", snippet.trim_end()), Self::default());
        let Ok(tree) = Tree::parse(&snippet, language) else { return uses };
        let tokens: Vec<_> = tree.root().tokens().collect();
        let text = |index: usize| tokens.get(index).map_or("", |token| token.text());
        let mut not_called: Names = functions_in(&tree).collect();
        let mut assigned = Names::new();
        for (index, name) in tokens.iter().enumerate() {
            if !name.kind().ends_with("identifier") {
                continue;
            }
            if index > 0 && [".", "->", "::", "new"].contains(&text(index - 1)) {
                uses.all.insert(name.text().into());
                continue;
            }
            if is_made_by_assignment(*name) {
                assigned.insert(name.text().into());
                uses.declared.insert(name.text().into());
            }
            if !assigned.contains(name.text()) {
                uses.all.insert(name.text().into());
            }
            if name.field() == Some("declarator") {
                uses.declared.insert(name.text().into());
            }
            let set = if text(index + 1) == "(" { &mut uses.called } else { &mut not_called };
            set.insert(name.text().into());
        }
        uses.called = &(&uses.called - &not_called) - &uses.declared;
        uses
    }
}

/// As `x` is in `x = 1`, `x, y = p` and `for x in xs`, but not in `x = x + 1`.
fn is_made_by_assignment(name: Node) -> bool {
    let target = name.parent().filter(|it| it.kind().contains("pattern")).unwrap_or(name);
    let Some(binder) = target.parent() else { return false };
    let is_read = |value: Node| value.tokens().any(|it| it.text() == name.text());
    target.field() == Some("left")
        && (binder.is(Role::Binder) || binder.is_loop())
        && !binder.child("right").is_some_and(is_read)
}

/// Those outside any class or module.
pub fn functions_in<'t>(tree: &'t Tree) -> impl Iterator<Item = String> + 't {
    let all = crate::of(tree.language).definitions(tree).into_iter();
    all.filter(|it| it.is_function).map(|it| it.name.text().to_owned())
}

/// The functions that the teacher's sources define outside any class or module.
pub fn functions_of(files: &[SourceFile]) -> Names {
    let of_file = |file: &SourceFile| {
        let text = String::from_utf8_lossy(&file.bytes);
        let tree = Tree::parse(&text, grammar_for(&file.path)?).ok()?;
        Some(functions_in(&tree).collect::<Vec<_>>())
    };
    files.iter().filter_map(of_file).flatten().collect()
}

/// Every name that these sources may define, and those that they are imported by. Nothing if one
/// of them cannot be read.
pub fn defined_by(files: &[SourceFile], language: Option<Language>) -> Option<Names> {
    let mut names = Names::new();
    for file in files {
        let Some(language) = grammar_for(&file.path).or(language) else { continue };
        let text = String::from_utf8_lossy(&file.bytes);
        names.extend(defined_in(&Tree::parse(&text, language).ok()?));
        names.extend(words(&file.path));
    }
    Some(names)
}

pub fn defined_in(tree: &Tree) -> Names {
    outer_names(tree, |node| crate::of(tree.language).is_prototype(node))
}

/// With those that it has only a prototype of.
pub fn declared_in(tree: &Tree) -> Names {
    outer_names(tree, |_| false)
}

/// A doubt must cost no points, so a name counts unless it plainly is no definition.
fn outer_names(tree: &Tree, is_left_out: impl Fn(Node) -> bool) -> Names {
    let (mut names, mut skipped_to) = (Names::new(), 0);
    for item in tree.root().children() {
        let is_trusted = !may_be_misread(item);
        for node in item.descendants() {
            if node.bytes().start < skipped_to {
                continue;
            }
            let defines_nothing = is_trusted && (is_inner_or_use(node, tree) || is_left_out(node));
            if defines_nothing || node.is_comment() || node.is_literal() {
                skipped_to = node.bytes().end;
                let aliases = node.descendants().filter(|it| it.field() == Some("alias"));
                names.extend(aliases.map(|alias| alias.text().to_owned()));
            } else if node.is_named() && node.children().next().is_none() {
                // The body of a macro is one node.
                names.extend(words(node.text()));
            }
        }
    }
    names
}

/// It has a mistake to the parser, or starts as the use of a macro does: `FUNCTION(int, f) {`.
fn may_be_misread(item: Node) -> bool {
    let start = item.text().split('(').next().unwrap_or_default();
    start.chars().all(|c| c.is_ascii_uppercase() || c == '_')
        || item.descendants().any(|it| it.kind() == "ERROR" || it.text().is_empty())
}

fn is_inner_or_use(node: Node, tree: &Tree) -> bool {
    match node.field() {
        Some("parameters" | "function" | "return_type") => true,
        Some("body") => node.parent().is_some_and(Node::is_function),
        // In `f(n) {`, which has no type, the name is taken for one.
        Some("type") => {
            let after = tree.text.get(node.bytes().end..).unwrap_or_default();
            node.child("body").is_none() && !after.trim_start().starts_with('(')
        }
        _ => node.is_import(),
    }
}

pub fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 40, ..Config::default() })]

        #[test]
        fn what_follows_a_definition_never_hides_it(rest in r#"(int |max|f\(|["{}()王;\\\n]|/\*|//){0,12}"#) {
            let text = format!("int twice(int n) {{ return 2 * n; }}\n{rest}");
            for language in [Language::C, Language::Cpp] {
                prop_assert!(defined_in(&Tree::parse(&text, language).unwrap()).contains("twice"));
                let uses = Uses::of(&rest, language);
                prop_assert!(uses.called.is_subset(&uses.all));
            }
        }
    }
}
