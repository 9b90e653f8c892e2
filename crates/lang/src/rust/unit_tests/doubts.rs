//! Where it cannot be known what a name in the tests means. The result is then no grade.

use super::cargo_only::{inner_names, outer_names};
use super::items::{holds_tests, is_for_tests, is_test, items_of, name_of, read, words};
use super::paths::{Names, Student, crate_names, imports_in, is_among};
use super::solution::{holds_a_solution, imports_its_parent};
use crate::syntax::Node;

/// A doubt for when a test does not build. `kept` is what stays of the test file's `whole` text.
/// `answered` are the outside names through which the tests reach something of the student's.
pub fn other_crate(whole: &str, kept: &str, student: &Student, answered: &Names) -> Option<String> {
    let mut names = read(kept, outer_names);
    let defined = read(whole, |root| if whole == kept { Names::new() } else { inner_names(root) });
    let known = [&defined, &student.modules, &student.imports];
    names.retain(|name| known.iter().all(|it| !it.contains(name)));
    // Tests that are inside the student's crate need no name for it.
    let is_inside = read(whole, |root| holds_a_solution(root) || imports_its_parent(root));
    let is_students_crate = !is_inside && names.len() == 1 && names.is_subset(answered);
    (!names.is_empty() && !is_students_crate).then(|| {
        let names = Vec::from_iter(names).join("` or `");
        format!(
            "a test does not build, and `{names}` may be another crate, which is not available. \
            Write the tests without it, or give a `reference` if it is the students' to write"
        )
    })
}

/// What a file of the student's offers to tests.
pub fn offered_by(root: Node) -> Names {
    let passed_on = items_of(root).filter(|it| it.is_import() && it.has_token("pub"));
    let names =
        items_of(root).map(|it| name_of(it).to_owned()).chain(passed_on.flat_map(imports_in));
    names.filter(|name| !name.is_empty() && name != "main").collect()
}

pub fn mentions_any(node: Node, names: &Names) -> bool {
    node.tokens().any(|it| it.kind().ends_with("identifier") && names.contains(it.text()))
}

/// The outside names from which the file takes something that is `offered`. Where nothing is,
/// that is all of them, since no other crate would earn such a program anything.
pub fn answered_names(root: Node, offered: &Names) -> Names {
    let is_answered = |name: &String| {
        let paths = Vec::from_iter(crate_names(root).into_iter().filter(|it| it.text() == name));
        let takes_some = |first: &Node| match first.ancestors().find(|it| it.is_import()) {
            // After `use lab::*` or `use lab as l`, any word may be from there.
            Some(import) if import.has_token("*") || words(import).get(2) == Some(&"as") => {
                mentions_any(root, offered)
            }
            Some(import) => mentions_any(import, offered),
            None => words(root)
                .windows(3)
                .any(|it| it[..2] == [name.as_str(), "::"] && offered.contains(it[2])),
        };
        offered.is_empty()
            || paths.iter().any(takes_some)
            || paths.is_empty() && mentions_any(root, offered)
    };
    outer_names(root).into_iter().filter(is_answered).collect()
}

/// A doubt for when a test passes, though the tests name nothing that the student has.
pub fn tested_instead(root: Node) -> Option<String> {
    let name = name_of(code_in(root).find(|it| !only_asserts(*it))?);
    Some(format!(
        "a test passes with nothing of this program's, and the tests' file has its own `{name}`. \
        Delete it if it is a solution, or mark it #[cfg(test)] if it is a helper"
    ))
}

/// The functions, types and modules outside a file's tests.
pub fn code_in(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let kinds = "function_item struct_item enum_item union_item trait_item type_item mod_item";
    items_of(root).filter(move |it| {
        is_among(kinds, it.kind())
            && !(is_for_tests(*it) || is_test(*it) || holds_tests(*it))
            && (it.kind() != "mod_item" || it.child("body").is_some())
    })
}

/// A doubt for any run: the teacher's item hides the student's, and may be a helper or a solution.
pub fn hidden_item(root: Node, students: &Names) -> Option<String> {
    let (all, crates) = (words(root), outer_names(root));
    let names_the_students =
        |name: &str| all.windows(3).any(|it| crates.contains(it[0]) && it[1..] == ["::", name]);
    let mut shared = code_in(root).filter(|it| students.contains(name_of(*it)));
    let name = name_of(shared.find(|it| !only_asserts(*it) && !names_the_students(name_of(*it)))?);
    Some(format!(
        "the tests' file has its own `{name}`, which hides this program's. \
        Delete it if it is a solution, or mark it #[cfg(test)] if it is a helper"
    ))
}

/// Such a function gives a test nothing to look at, so it is a helper.
fn only_asserts(item: Node) -> bool {
    item.child("return_type").is_none()
        && item.child("parameters").is_some_and(|it| !words(it).contains(&"mut"))
        && words(item).iter().any(|it| is_among("assert assert_eq assert_ne", it))
}
