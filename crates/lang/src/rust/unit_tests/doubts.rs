//! Where it cannot be known what a name in the tests means. The result is then no grade.

use super::cargo_only::{inner_names, outer_names};
use super::items::{holds_tests, is_for_tests, is_test, items_of, name_of, read, words};
use super::paths::{Names, Student, is_among};
use super::solution::{holds_a_solution, imports_its_parent};
use crate::syntax::Node;

/// A doubt for when a test does not build. `kept` is what stays of the test file's `whole` text.
pub fn other_crate(whole: &str, kept: &str, student: &Student) -> Option<String> {
    let mut names = read(kept, outer_names);
    let defined = read(whole, |root| if whole == kept { Names::new() } else { inner_names(root) });
    let known = [&defined, &student.modules, &student.imports];
    names.retain(|name| known.iter().all(|it| !it.contains(name)));
    // Tests that are inside the student's crate need no name for it.
    let is_inside = read(whole, |root| holds_a_solution(root) || imports_its_parent(root));
    (names.len() > usize::from(!is_inside)).then(|| {
        let names = Vec::from_iter(names).join("` or `");
        format!(
            "a test does not build, and `{names}` may be another crate, which is not available. \
            A `reference` that passes would rule that out"
        )
    })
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
