//! A passing program's function in one line, for a function that is a stub.

use super::EditKind::BorrowedFunction;
use super::{Changes, Outline};
use crate::of;
use crate::syntax::Node;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// A name, with the dot that makes it an attribute.
static NAME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\.?\w+").expect("it is valid"));

/// A function whose work can be written as one statement.
pub struct Summary {
    pub name: String,
    pub parameters: Vec<String>,
    pub statement: String,
}

pub fn suggest(changes: &mut Changes, donors: &[&Outline]) {
    let tree = changes.tree;
    for (rank, donor) in (0..).zip(donors.iter().filter(|it| it.language == tree.language)) {
        for summary in &donor.summaries {
            let is_namesake =
                |it: &Node| it.is_function() && it.function_name() == Some(summary.name.as_str());
            let Some(own) = changes.nodes().filter(is_namesake).last() else { continue };
            let Some((stub, parameters)) = of(tree.language).stub(own) else { continue };
            let renamed = NAME.replace_all(&summary.statement, |name: &Captures| {
                let position = summary.parameters.iter().position(|it| *it == name[0]);
                position.and_then(|it| parameters.get(it)).map_or(&name[0], |it| *it).to_owned()
            });
            changes.replace(BorrowedFunction + rank, stub, renamed);
        }
    }
}
