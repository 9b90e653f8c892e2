//! The submissions that have a fix, grouped by it.

use regex_lite::Regex;
use seedjudge_core::model::{Edit, Grade, ProblemGrades};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

const KEYWORDS: &str = "if else elif for while do return break continue and or not int long float double char true false";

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
        groups.entry(shape(&fix.edits)).or_insert(group).grades.push(grade);
    }
    let mut groups = Vec::from_iter(groups.into_values());
    groups
        .sort_by_key(|group| (group.edits.len(), Reverse(group.grades.len()), &group.grades[0].id));
    groups
}

/// Equal for edits that differ only in their place, their spacing and their variables' names.
fn shape(edits: &[Edit]) -> Vec<String> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#""(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\w+\s*\(|([A-Za-z_]\w*)|[^\s{]"#)
            .expect("the pattern is valid")
    });
    let (mut names, mut shape) = (Vec::new(), Vec::new());
    for Edit { before, after, .. } in edits {
        // Where lines are only added, it does not matter which line they follow.
        let added: Vec<_> = after.lines().filter(|line| line != before).collect();
        let removed = if added.len() < after.lines().count() { "" } else { before };
        for text in [removed].into_iter().chain(added) {
            for token in TOKEN.captures_iter(text) {
                let name = token
                    .get(1)
                    .map(|it| it.as_str())
                    .filter(|it| !KEYWORDS.split(' ').any(|word| word == *it));
                names.extend(name.filter(|name| !names.contains(name)));
                shape.push(match names.iter().position(|&known| Some(known) == name) {
                    Some(number) => format!("name {number}"),
                    None if token[0].ends_with('(') => token[0].split_whitespace().collect(),
                    None => token[0].to_owned(),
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
        shape(&[Edit {
            file: "a.c".into(),
            line: before.len(),
            before: before.into(),
            after: after.into(),
        }])
    }

    #[test]
    fn names_and_spacing_do_not_tell_two_fixes_apart_and_all_else_does() {
        let bound = of("while (i < n) {", "while (i <= n) {");
        assert_eq!(bound, of("\twhile(k<size)", "\twhile(k<=size)"));
        assert_ne!(bound, of("while (i < n) {", "while (n < i) {"));
        assert_ne!(bound, of("if (i < n) {", "if (i <= n) {"));
        assert_ne!(of("puts(\"a\");", "puts(\"a b\");"), of("puts(\"a\");", "puts(\"ab\");"));
        assert_eq!(of("f(a);", "f(a);\ni++;"), of("b = 1;", "b = 1;\n  k++;"));
    }
}
