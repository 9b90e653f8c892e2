//! Items and their attributes.

use crate::syntax::{Node, Splice, Tree, spliced};
use seedjudge_core::model::Language;
use std::cmp::Reverse;
use std::ops::Range;

/// What `look` finds in the text's tree.
pub fn read<T: Default>(text: &str, look: impl FnOnce(Node) -> T) -> T {
    Tree::parse(text, Language::Rust).map(|tree| look(tree.root())).unwrap_or_default()
}

/// Of two splices that overlap, the outer one counts.
pub fn rewritten(text: &str, changes: impl FnOnce(Node) -> Vec<Splice>) -> String {
    let mut splices = read(text, changes);
    splices.sort_by_key(|it| (it.bytes.start, Reverse(it.bytes.end)));
    splices.dedup_by(|next, kept| next.bytes.start < kept.bytes.end);
    spliced(text, &splices)
}

/// Lines keep their numbers. `text` is the whole file's, up to the end of `bytes` at least.
pub fn replaced(text: &str, bytes: Range<usize>, with: &str) -> Splice {
    let line_ends: String = text[bytes.clone()].matches('\n').collect();
    Splice::new(bytes, format!("{with}{line_ends}"))
}

/// With its attributes and its documentation, which cannot stand alone.
pub fn removed(text: &str, item: Node) -> Splice {
    let start = preamble(item).first().unwrap_or(&item).bytes().start;
    replaced(text, start..item.bytes().end, "")
}

fn preamble(item: Node<'_>) -> Vec<Node<'_>> {
    let siblings = item.parent().into_iter().flat_map(Node::children);
    let mut before: Vec<_> = siblings.take_while(|it| it.bytes() != item.bytes()).collect();
    let other = before.iter().rposition(|it| it.kind() != "attribute_item" && !it.is_comment());
    before.split_off(other.map_or(0, |at| at + 1))
}

pub fn items_of(list: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    list.parts().filter(|it| !it.is_comment() && !it.kind().ends_with("attribute_item"))
}

pub fn name_of(item: Node<'_>) -> &str {
    item.child("name").map_or("", Node::text)
}

pub fn words(node: Node<'_>) -> Vec<&str> {
    node.tokens().map(Node::text).collect()
}

/// Also in the text of a macro.
pub fn holds_tests(node: Node) -> bool {
    words(node).windows(4).any(|it| it == ["#", "[", "test", "]"])
}

pub fn is_test(item: Node) -> bool {
    item.is_function() && preamble(item).into_iter().any(holds_tests)
}

/// Whether it is under `#[cfg(test)]`, perhaps with further conditions.
pub fn is_for_tests(item: Node) -> bool {
    preamble(item).into_iter().map(words).any(|words| {
        matches!(words[..], ["#", "[", "cfg", "(", "test", ..])
            || matches!(words[..], ["#", "[", "cfg", "(", "all", "(", "test", ..])
    })
}

/// The names in each `mod name;`.
pub fn file_modules(text: &str) -> Vec<String> {
    read(text, |root| {
        let modules = items_of(root).filter(|it| it.kind() == "mod_item");
        modules.filter(|it| it.child("body").is_none()).map(|it| name_of(it).to_owned()).collect()
    })
}
