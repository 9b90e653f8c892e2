//! Names that only Jupyter gives a value: a cell's result, as `_` is, and what `x = !ls` sets.

use crate::syntax::{Node, Tree};
use seedjudge_core::model::{Language, text::shown};
use seedjudge_core::notebook::{Cells, NotebookError, SKIPPED_ASSIGNMENT};

/// A name that is set in one of these is its own.
const SCOPES: [&str; 6] = [
    "function_definition",
    "lambda",
    "list_comprehension",
    "set_comprehension",
    "dictionary_comprehension",
    "generator_expression",
];

/// Refuses a notebook's script that reads such a name.
pub fn check(script: &str) -> Result<(), NotebookError> {
    let Ok(tree) = Tree::parse(script, Language::Python) else { return Ok(()) };
    let needs = |magic: &str, place: Node| {
        let cell = Cells::of(script).cell(place.line());
        Err(NotebookError::Needs { magic: shown(magic), cell })
    };
    let nodes = |kind| tree.root().descendants().filter(move |it| it.kind() == kind);
    let names: Vec<_> = nodes("identifier").filter(|it| is_variable(*it)).collect();
    let results: Vec<_> = names.iter().copied().filter(|it| is_result(it.text())).collect();
    if let Some(read) = first_unset(&results, 0) {
        return needs(read.text(), read);
    }
    for comment in nodes("comment") {
        let Some(line) = comment.text().strip_suffix(SKIPPED_ASSIGNMENT) else { continue };
        let line = line.trim_start_matches(['#', ' ']);
        let targets = line.split('=').next().unwrap_or_default();
        let is_target = |it: &Node| targets.split([',', ' ', '*']).any(|name| name == it.text());
        let uses: Vec<_> = names.iter().copied().filter(is_target).collect();
        if first_unset(&uses, comment.bytes().start).is_some() {
            return needs(line, comment);
        }
    }
    Ok(())
}

/// `_`, `__` and `___` are the last three, and `_7` and `Out[7]` that of the seventh run.
fn is_result(name: &str) -> bool {
    matches!(name, "_" | "__" | "___" | "Out")
        || name.strip_prefix('_').is_some_and(|number| number.parse::<u32>().is_ok())
}

/// The first that may be read after the byte `start`, with no Python since then to set it.
fn first_unset<'t>(names: &[Node<'t>], start: usize) -> Option<Node<'t>> {
    let (set, read): (Vec<Node>, Vec<Node>) = names.iter().copied().partition(|it| is_set(*it));
    read.into_iter().find(|read| {
        let at = read.bytes().start;
        // A function may be called from any later cell.
        let is_deferred = read.ancestors().any(|it| it.kind() == "function_definition");
        let gives_value = |set: &Node| match scope_of(*set) {
            Some(scope) => scope.bytes().contains(&at),
            None => set.bytes().start > start && (is_deferred || set_at(*set) <= at),
        };
        (at > start || is_deferred)
            && !set.iter().any(|it| it.text() == read.text() && gives_value(it))
    })
}

/// In `x = x[0]`, the right side comes first.
fn set_at(name: Node) -> usize {
    name.ancestors().find(|it| it.kind() == "assignment").unwrap_or(name).bytes().end
}

fn scope_of(name: Node<'_>) -> Option<Node<'_>> {
    let is_global = name.parent().is_some_and(|it| it.kind() == "global_statement");
    let is_own_name =
        |scope: &Node| scope.child("name").is_some_and(|it| it.bytes() == name.bytes());
    name.ancestors().find(|it| !is_global && SCOPES.contains(&it.kind()) && !is_own_name(it))
}

fn is_variable(name: Node) -> bool {
    let is_keyword = name.field() == Some("name")
        && name.parent().is_some_and(|it| it.kind() == "keyword_argument");
    !is_keyword && name.field() != Some("attribute")
}

fn is_set(name: Node) -> bool {
    let Some(parent) = name.parent() else { return false };
    match parent.kind() {
        "assignment" | "for_statement" | "for_in_clause" => name.field() == Some("left"),
        "named_expression"
        | "default_parameter"
        | "typed_default_parameter"
        | "function_definition"
        | "class_definition" => name.field() == Some("name"),
        "tuple" | "list" | "parenthesized_expression" => is_set(parent),
        "except_clause" => name.field() == Some("alias"),
        "parameters" | "lambda_parameters" | "typed_parameter" | "pattern_list"
        | "as_pattern_target" | "dotted_name" | "aliased_import" | "global_statement" => true,
        kind => kind.ends_with("_pattern") && kind != "as_pattern",
    }
}
