//! A test file that also holds the teacher's solution, or stubs. Those give way to the student's code.

use super::items::{holds_tests, is_for_tests, is_test, items_of, name_of, removed, words};
use super::paths::{crate_names, imports_in, is_among};
use crate::syntax::{Node, Splice};

const PRELUDE: &str = "Box Clone Copy Debug Default Drop Eq Err Fn FnMut FnOnce From Hash Into \
    IntoIterator Iterator None Ok Option Ord PartialEq PartialOrd Result Self Send Sized Some \
    String Sync ToString TryFrom TryInto Vec drop";

/// Whether the tests sit beside the code that they test, as in Rustlings. A file that names the
/// student's code has only helpers beside them, unless it offers code of its own.
pub fn holds_a_solution(root: Node) -> bool {
    let is_code = |item: &Node| !is_for_tests(*item) && !is_test(*item) && !holds_tests(*item);
    let code: Vec<_> = items_of(root).filter(is_code).collect();
    if code.iter().any(|item| item.is_function() && name_of(*item) == "main") {
        return true;
    }
    let names_the_student = !crate_names(root).is_empty() || imports_its_parent(root);
    let has_test_module = items_of(root).any(|it| is_for_tests(it) && holds_tests(it));
    let is_offered = |item: &Node| item.child("name").is_some() && item.text().starts_with("pub ");
    let (offers, defines) =
        (code.iter().any(is_offered), code.iter().any(|item| item.child("name").is_some()));
    match names_the_student {
        true => has_test_module && offers,
        false => defines && (has_test_module || offers || is_self_contained(root)),
    }
}

pub fn imports_its_parent(root: Node) -> bool {
    items_of(root).any(|it| !is_for_tests(it) && words(it) == ["use", "super", "::", "*", ";"])
}

/// Whether it has every function and type that it uses, so that it would test nothing of a student's.
fn is_self_contained(root: Node) -> bool {
    let (tokens, imports) = (Vec::from_iter(root.tokens()), imports_in(root));
    let defines = |it: Node| {
        it.kind().ends_with("_item") || ["enum_variant", "type_parameter"].contains(&it.kind())
    };
    let is_definition = |it: &&Node| {
        it.field() == Some("pattern")
            || it.field() == Some("name") && it.parent().is_some_and(defines)
    };
    let defined: Vec<_> = tokens.iter().filter(is_definition).map(|it| it.text()).collect();
    tokens.windows(3).all(|three| {
        let [before, name, after] = [0, 1, 2].map(|at| three[at].text());
        let is_an_item = three[1].kind().ends_with("identifier")
            && !["::", ".", "["].contains(&before)
            && (after == "(" || name.starts_with(char::is_uppercase));
        !is_an_item || defined.contains(&name) || imports.contains(name) || is_among(PRELUDE, name)
    })
}

/// Imports from the standard library stay, since the student need not have the same.
pub fn solution_removed(text: &str, root: Node) -> Vec<Splice> {
    let makes_tests = |name: &str| {
        items_of(root)
            .any(|it| it.kind() == "macro_definition" && name_of(it) == name && holds_tests(it))
    };
    let stays = |item: Node| {
        let words = words(item);
        is_for_tests(item)
            || is_test(item)
            || holds_tests(item)
            || words.starts_with(&["use", "std"])
            || words.first().is_some_and(|name| makes_tests(name))
    };
    items_of(root).filter(|item| !stays(*item)).map(|item| removed(text, item)).collect()
}
