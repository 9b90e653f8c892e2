//! What tests may ask of Cargo, which does not build them here: other crates, and its variables.

use super::items::{items_of, words};
use super::paths::{Names, crate_names, imports_in, is_among, is_built_in, modules_in};
use crate::syntax::{Node, Splice};
use crate::unit_tests::SuiteFault;

/// Tests often use these, and no course calls its own crate so. Any other name may be the student's.
const TESTING_CRATES: &str = "anyhow approx assert_approx_eq assert_cmd assert_matches fastrand \
    float_cmp insta lazy_static maplit mockall ntest once_cell predicates pretty_assertions \
    proptest quickcheck rand rand_chacha rstest serde serde_json serial_test tempfile test_case tokio";
/// The working folder stands for these.
const FOLDER_VARIABLES: [&str; 2] = ["\"CARGO_MANIFEST_DIR\"", "\"CARGO_TARGET_TMPDIR\""];

/// Why no program could pass the tests in this file.
pub fn fault_in(path: &str, root: Node) -> Option<SuiteFault> {
    if let Some(name) = outer_names(root).iter().find(|it| is_among(TESTING_CRATES, it)) {
        let cause = format!("{path} uses the crate `{name}`, and other crates are not available");
        return Some(SuiteFault::new(cause, "write the tests with the standard library alone"));
    }
    let (variable, _) = variables(root).into_iter().find(|(_, splice)| splice.is_none())?;
    let cause = format!("{path} needs env!({variable}), which only Cargo sets");
    Some(SuiteFault::new(cause, "write the value itself, or a path from the test's file"))
}

/// Each is the student's crate, one of their modules, or another crate.
pub fn outer_names(root: Node) -> Names {
    let mut names: Names = crate_names(root).iter().map(|it| it.text().to_owned()).collect();
    for item in root.descendants().filter(|it| it.kind() == "extern_crate_declaration") {
        names.extend(item.child("name").map(|it| it.text().to_owned()));
        if let Some(alias) = item.child("alias") {
            names.remove(alias.text());
        }
    }
    names.retain(|name| !is_built_in(name));
    names
}

/// The names that the file itself gives a meaning.
pub fn inner_names(root: Node) -> Names {
    let items =
        items_of(root).filter_map(|it| it.child("name").filter(|_| words(it)[0] != "extern"));
    items.map(|it| it.text().to_owned()).chain(&modules_in(root) | &imports_in(root)).collect()
}

pub fn folders_filled_in(root: Node) -> impl Iterator<Item = Splice> {
    variables(root).into_iter().filter_map(|(_, splice)| splice)
}

/// Each variable of Cargo's that `env!` reads, with what takes its place if anything can.
fn variables(root: Node<'_>) -> Vec<(&str, Option<Splice>)> {
    let tokens = Vec::from_iter(root.tokens());
    let mut found = Vec::new();
    for (at, three) in tokens.windows(3).enumerate() {
        if three.iter().map(|it| it.text()).ne(["env", "!", "("]) {
            continue;
        }
        let Some(arguments) = three[2].parent() else { continue };
        let name = arguments.parts().map(Node::text).find(|it| it.starts_with("\"CARGO"));
        let Some(name) = name else { continue };
        // `include_str!` reads while the tests are built, and from another folder.
        let mut statement =
            tokens[..at].iter().rev().take_while(|it| !is_among("; { }", it.text()));
        let is_included =
            statement.any(|it| is_among("include include_str include_bytes", it.text()));
        let call = three[0].bytes().start..arguments.bytes().end;
        let can_fill = FOLDER_VARIABLES.contains(&name) && !is_included;
        found.push((name, can_fill.then(|| Splice::new(call, "concat!(\".\")"))));
    }
    found
}
