//! A changed program as edits to whole lines, and what those edits give away.

use super::words::{self, differences};
use crate::syntax::{Node, tree_of};
use seedjudge_core::model::{Edit, Program};
use std::collections::{BTreeMap, BTreeSet};

pub const MOST_LINES: usize = 3;

fn lines(program: &Program, file: usize) -> Vec<&str> {
    str::from_utf8(&program.files[file].bytes).unwrap_or_default().split('\n').collect()
}

/// How many lines are changed, added or removed.
pub fn size(original: &Program, changed: &Program) -> usize {
    let each = (0..original.files.len())
        .flat_map(|file| differences(&lines(original, file), &lines(changed, file)));
    each.map(|change| change.old_range().len().max(change.new_range().len())).sum()
}

/// A new line joins the edit of the line before it, unless that one has nothing to look at.
pub fn between(original: &Program, changed: &Program) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (file, source) in original.files.iter().enumerate() {
        let (old, new) = (lines(original, file), lines(changed, file));
        let mut afters = BTreeMap::<usize, Vec<&str>>::new();
        for change in differences(&old, &new) {
            let (gone, mut added) = (change.old_range(), new[change.new_range()].iter().copied());
            for line in gone.clone() {
                afters.insert(line, Vec::from_iter(added.next()));
            }
            let is_bare = |line: usize| matches!(old[line].trim(), "" | "{");
            let joins_next =
                gone.end == 0 || gone.is_empty() && gone.end < old.len() && is_bare(gone.end - 1);
            let anchor = if joins_next { gone.end } else { gone.end - 1 };
            let after = afters.entry(anchor).or_insert_with(|| vec![old[anchor]]);
            let at = if joins_next { 0 } else { after.len() };
            after.splice(at..at, added);
        }
        let edit = |(line, after): (usize, Vec<&str>)| {
            let is_blank = after.iter().all(|line| line.trim().is_empty());
            let after = if is_blank { String::new() } else { after.join("\n") };
            Edit { file: source.path.clone(), line: line + 1, before: old[line].to_owned(), after }
        };
        edits.extend(afters.into_iter().map(edit));
    }
    edits
}

pub fn applied(original: &Program, edits: &[Edit]) -> Program {
    let mut changed = original.clone();
    for (file, source) in changed.files.iter_mut().enumerate() {
        let mut lines = lines(original, file);
        for edit in edits.iter().filter(|edit| edit.file == source.path) {
            lines[edit.line - 1] = &edit.after;
        }
        source.bytes = lines.join("\n").into();
    }
    changed
}

/// The words and numbers in the literals of `changed` that those of `original` lack.
pub fn new_words(original: &Program, changed: &Program) -> BTreeSet<String> {
    let words_of = |program: &Program| {
        let mut found = BTreeSet::new();
        for tree in program.files.iter().filter_map(|file| tree_of(program, file)) {
            let macro_body = crate::of(tree.language).notation().macro_body;
            let is_literal =
                |it: &Node| it.is_literal() || it.is_number() || it.kind() == macro_body;
            for literal in tree.root().descendants().filter(is_literal) {
                let text = literal.text().replace(r"\n", " ").replace(r"\t", " ");
                let text = super::formats::CONVERSION.replace_all(&text, " ");
                let is_word = |word: &&str| word.starts_with(char::is_alphanumeric);
                found.extend(words::split(&text).into_iter().filter(is_word).map(str::to_owned));
            }
        }
        found
    };
    &words_of(changed) - &words_of(original)
}

/// Whether they come to one operator, number or name.
pub fn are_one_word(edits: &[Edit]) -> bool {
    let [edit] = edits else { return false };
    let changes = differences(&words::split(&edit.before), &words::split(&edit.after));
    changes.into_iter().map(|it| it.old_range().len().max(it.new_range().len())).sum::<usize>() == 1
}
