//! The submissions that have a fix, grouped by it.

use regex_lite::Regex;
use seedjudge_core::model::{Edit, Grade, ProblemGrades, SourceText};
use seedjudge_lang::syntax::{Tree, grammar_for};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

pub struct NearMiss<'a> {
    /// The first grade's.
    pub edits: &'a [Edit],
    pub grades: Vec<&'a Grade>,
}

/// The smallest changes first, and among those the commonest.
pub fn near_misses(problem: &ProblemGrades) -> Vec<NearMiss<'_>> {
    let mut groups = BTreeMap::new();
    for (grade, fix) in problem.submissions.iter().filter_map(|it| Some((it, it.fix.as_ref()?))) {
        let group = NearMiss { edits: &fix.edits, grades: Vec::new() };
        groups.entry(shape(&fix.edits, &grade.sources)).or_insert(group).grades.push(grade);
    }
    let mut groups = Vec::from_iter(groups.into_values());
    groups
        .sort_by_key(|group| (group.edits.len(), Reverse(group.grades.len()), &group.grades[0].id));
    groups
}

/// The words of the sources that their grammar takes for names, and not for its own.
fn names_in(sources: &[SourceText]) -> HashSet<String> {
    let trees = sources.iter().filter_map(|it| Tree::parse(&it.text, grammar_for(&it.path)?).ok());
    let mut names = HashSet::new();
    for tree in trees {
        let tokens = tree.root().tokens().filter(|token| token.kind().ends_with("identifier"));
        names.extend(tokens.map(|token| token.text().to_owned()));
    }
    names
}

/// Equal for edits that differ only in their place, their spacing and their variables' names.
fn shape(edits: &[Edit], sources: &[SourceText]) -> Vec<String> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\w+\s*\(|[A-Za-z_]\w*|[^\s{]"#)
            .expect("the pattern is valid")
    });
    let own_names = names_in(sources);
    let (mut names, mut shape) = (Vec::new(), Vec::new());
    for Edit { before, after, .. } in edits {
        // Where lines are only added, it does not matter which line they follow.
        let added: Vec<_> = after.lines().filter(|line| line != before).collect();
        let removed = if added.len() < after.lines().count() { "" } else { before };
        for text in [removed].into_iter().chain(added) {
            for token in TOKEN.find_iter(text).map(|it| it.as_str()) {
                if own_names.contains(token) && !names.contains(&token) {
                    names.push(token);
                }
                shape.push(match names.iter().position(|&name| name == token) {
                    Some(number) => format!("name {number}"),
                    None if token.ends_with('(') => token.split_whitespace().collect(),
                    None => token.to_owned(),
                });
            }
            shape.push("\n".to_owned());
        }
    }
    shape
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(before: &str, after: &str) -> Vec<String> {
        let text = "int a, b, i, k, n, size;\nunsigned u;\nshort s;\n".into();
        let edit = Edit {
            file: "a.c".into(),
            line: before.len(),
            before: before.into(),
            after: after.into(),
        };
        shape(&[edit], &[SourceText { path: "a.c".into(), text }])
    }

    #[test]
    fn names_and_spacing_do_not_tell_two_fixes_apart_and_all_else_does() {
        let bound = of("while (i < n) {", "while (i <= n) {");
        assert_eq!(bound, of("\twhile(k<size)", "\twhile(k<=size)"));
        assert_ne!(bound, of("while (i < n) {", "while (n < i) {"));
        assert_ne!(bound, of("if (i < n) {", "if (i <= n) {"));
        assert_ne!(of("puts(\"a\");", "puts(\"a b\");"), of("puts(\"a\");", "puts(\"ab\");"));
        assert_ne!(of("int a;", "unsigned a;"), of("int a;", "short a;"));
        assert_eq!(of("f(a);", "f(a);\ni++;"), of("b = 1;", "b = 1;\n  k++;"));
    }
}
