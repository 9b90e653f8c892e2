//! Which code can run. Whatever is in doubt can.

use super::names::NameUse;
use super::survey::{Found, Survey};
use crate::syntax::{Node, Role};
use std::collections::HashSet;
use std::ops::Range;

/// Who calls the student's functions, besides the program itself.
pub enum Callers {
    /// The words of the teacher's calls, tests and files.
    Naming(HashSet<String>),
    /// The problem runs nothing, so the source may be a library.
    Unknown,
}

/// For each function, whether code that runs names it.
pub fn reached(survey: &Survey, callers: &Callers) -> Vec<bool> {
    let Survey { functions, by_name, names, conventions, .. } = survey;
    let mut waiting: Vec<&str> = match callers {
        Callers::Naming(words) => words.iter().map(String::as_str).collect(),
        Callers::Unknown if functions.iter().any(|it| it.name == "main") => Vec::new(),
        Callers::Unknown => return vec![true; functions.len()],
    };
    let mut named_by = vec![Vec::new(); functions.len()];
    for found in names.iter().filter(|it| !it.name.is_declared && !it.is_dead) {
        match found.within.filter(|&function| !functions[function].is_entry) {
            Some(function) => named_by[function].push(found.meant()),
            None => waiting.push(found.meant()),
        }
    }
    let mut reached: Vec<_> = functions.iter().map(|it| it.is_entry).collect();
    while let Some(name) = waiting.pop() {
        if conventions.calls_by_text.contains(&name) && !by_name.contains_key(name) {
            return vec![true; functions.len()];
        }
        for &function in by_name.get(name).into_iter().flatten() {
            reached[function] = true;
            waiting.append(&mut named_by[function]);
        }
    }
    reached
}

/// Whether the name reads a variable or calls something, beyond printing a constant.
pub fn does_work(found: &Found, survey: &Survey) -> bool {
    let name = &found.name;
    !name.is_declared
        && name.role != NameUse::Type
        && !survey.by_name.contains_key(found.meant())
        && !survey.conventions.idle_names.contains(&name.text)
}

/// The code that this node rules out: the rest of its block after a `return`, or itself under
/// `if (0)`. A `goto` could lead there all the same.
pub fn dead_code(node: Node) -> Option<Range<usize>> {
    let parent = node.parent()?;
    match node.field() {
        Some("consequence" | "body") if !parent.is(Role::DoLoop) && never_holds(parent) => {
            Some(node.bytes())
        }
        _ if parent.is_block() && node.is_step() && node.tokens().next()?.kind() == "return" => {
            Some(node.bytes().end..parent.bytes().end)
        }
        _ => None,
    }
}

pub fn never_holds(statement: Node) -> bool {
    let condition = statement.child("condition").map_or("", Node::text);
    matches!(condition.trim_matches(['(', ')', ' ']), "0" | "false" | "False")
}
