//! Taking hidden tests out of a source that students get.

use super::source::{is_test, line_ends};
use crate::java::harness::classes::Class;
use crate::syntax::{Node, Splice, Tree, spliced};
use crate::unit_tests::UnitTest;
use seedjudge_core::model::{Language, SourceFile};

/// Each goes with the comments about it. Other lines keep their numbers.
pub fn remove(file: &mut SourceFile, hidden: &[UnitTest]) {
    let tests: Vec<_> = hidden.iter().filter(|test| test.file == file.path).collect();
    if tests.is_empty() {
        return;
    }
    let text = String::from_utf8_lossy(&file.bytes).into_owned();
    let Ok(tree) = Tree::parse(&text, Language::Java) else { return file.bytes.clear() };
    let mut gone = Vec::new();
    for class in Class::all_in(&file.path, &tree) {
        for test in &tests {
            let name = test.id.rsplit('#').next().unwrap_or_default();
            if class.methods(name).any(|it| it.line() == test.line) {
                let methods =
                    class.methods(name).filter(|it| is_test(*it) || it.line() == test.line);
                gone.extend(methods.flat_map(with_comments));
            }
        }
    }
    gone.sort_by_key(|it| it.bytes().start);
    gone.dedup_by_key(|it| it.bytes().start);
    let splices: Vec<_> =
        gone.iter().map(|it| Splice::new(it.bytes(), line_ends(it.text()))).collect();
    file.bytes = spliced(&text, &splices).into_bytes();
}

/// Those just before it, and one that ends its last line.
fn with_comments(method: Node<'_>) -> Vec<Node<'_>> {
    let members: Vec<_> = method.parent().into_iter().flat_map(Node::children).collect();
    let at = members.partition_point(|it| it.bytes().start < method.bytes().start);
    let before = members[..at].iter().rev().take_while(|it| it.is_comment());
    let after = members[at + 1..]
        .iter()
        .take_while(|it| it.is_comment() && it.line() == method.last_line());
    before.chain(after).copied().chain([method]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 40, ..Config::default() })]
        #[test]
        fn only_the_hidden_tests_go(methods in prop::collection::vec((any::<bool>(), "[a-zé{} ]{0,9}"), 1..6)) {
            let (mut text, mut hidden) = ("class T {\r\n".to_owned(), Vec::new());
            for (at, (is_hidden, noise)) in methods.iter().enumerate() {
                text += &format!("/** <{at}> {noise} */\r\n@Test void t{at}() {{ f(\"<{at}> {noise}\"); }}\r\n");
                if *is_hidden {
                    let (id, file) = (format!("T#t{at}"), "T.java".to_owned());
                    hidden.push(UnitTest { id, file, line: 3 + 2 * at, ..UnitTest::default() });
                }
            }
            text += "}";
            let mut file = SourceFile { path: "T.java".into(), bytes: text.clone().into_bytes() };
            remove(&mut file, &hidden);
            let left = String::from_utf8(file.bytes).unwrap();
            prop_assert_eq!(left.lines().count(), text.lines().count());
            for (at, (is_hidden, _)) in methods.iter().enumerate() {
                let count = left.matches(&format!("<{at}>")).count();
                prop_assert_eq!(count, if *is_hidden { 0 } else { 2 });
            }
        }
    }
}
