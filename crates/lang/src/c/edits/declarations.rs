//! Initial values and types.

use crate::fix::EditKind::*;
use crate::fix::{Changes, EditKind, conversions_of};
use crate::syntax::{Node, Splice};

/// A type, a wider one, the kind of edit, and the wider one's conversions for `printf` and for `scanf`.
const WIDER: [(&str, &str, EditKind, &str, &str); 6] = [
    ("int", "long long", WiderType, "lld", "lld"),
    ("int", "double", OtherType, "f", "lf"),
    ("float", "double", WiderType, "f", "lf"),
    ("char", "int", WiderType, "c", "c"),
    ("short", "int", WiderType, "d", "d"),
    ("unsigned", "unsigned long long", WiderType, "llu", "llu"),
];

pub fn suggest(changes: &mut Changes, node: Node) {
    if node.is_declaration() && node.enclosing_function().is_some() {
        initial_values(changes, node);
    }
    let Some(kind) = node.child("type") else { return };
    if node.is_declaration() {
        widen(changes, node, kind);
    } else if node.is_function() && matches!(kind.text(), "void" | "int") {
        match node.function_name() {
            Some("main") => changes.replace(MainType, kind, "int"),
            _ => changes.replace(OtherType, kind, "long long"),
        }
    }
}

fn initial_values(changes: &mut Changes, declaration: Node) {
    let mut all = Vec::new();
    for declarator in declaration.children().filter(|it| it.field() == Some("declarator")) {
        let set = |value| Splice::insert(declarator.bytes().end, format!(" = {value}"));
        if declarator.kind() == "identifier" {
            changes.add(StartsAtZero, [set("0")]);
            changes.add(StartsAtOne, [set("1")]);
            all.push(set("0"));
        } else if declarator.kind() == "array_declarator" {
            changes.add(StartsAtZero, [set("{0}")]);
        }
    }
    changes.add(AllStartAtZero, all);
}

/// The conversions that print or read its variables change with it.
fn widen(changes: &mut Changes, declaration: Node, kind: Node) {
    for (_, wider, cost, printed, read) in WIDER.into_iter().filter(|it| it.0 == kind.text()) {
        let is_declared = |token: Node| {
            changes
                .variable(token)
                .is_some_and(|it| declaration.bytes().contains(&it.name.bytes().start))
        };
        let all = changes.nodes().flat_map(conversions_of);
        let own =
            all.filter(|it| it.argument.is_some_and(|it| it.tokens().take(2).any(is_declared)));
        let changed =
            own.map(|it| Splice::new(it.letters, if it.is_read { read } else { printed }));
        changes.add(cost, Vec::from_iter(changed.chain([Splice::new(kind.bytes(), wider)])));
    }
}
