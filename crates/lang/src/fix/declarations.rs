//! Initial values and types.

use super::formats::conversions_of;
use super::ideas::Ideas;
use crate::syntax::{Node, Splice};
use seedjudge_core::model::Language;

/// A type, a wider one, and that one's conversions for `printf` and for `scanf`.
const WIDER_IN_C: [(&str, &str, &str, &str); 6] = [
    ("int", "long long", "lld", "lld"),
    ("float", "double", "f", "lf"),
    ("int", "double", "f", "lf"),
    ("char", "int", "c", "c"),
    ("short", "int", "d", "d"),
    ("unsigned", "unsigned long long", "llu", "llu"),
];
const WIDER_IN_RUST: [(&str, &str); 5] =
    [("i32", "i64"), ("u32", "u64"), ("f32", "f64"), ("u8", "u32"), ("usize", "i64")];
const WIDER_IN_JAVA: [(&str, &str); 3] = [("int", "long"), ("float", "double"), ("int", "double")];

pub fn suggest(ideas: &mut Ideas) {
    for node in ideas.nodes() {
        match ideas.tree.language {
            Language::C | Language::Cpp if node.kind() == "declaration" => {
                initial_values(ideas, node);
                widen_in_c(ideas, node);
            }
            Language::C | Language::Cpp if node.is_function() => {
                let kind = node.child("type").filter(|kind| matches!(kind.text(), "void" | "int"));
                let is_main = node.function_name() == Some("main");
                let other = if is_main { "int" } else { "long long" };
                ideas.add(
                    if is_main { 0 } else { 40 },
                    kind.map(|it| Splice::new(it.bytes(), other)),
                );
            }
            Language::Rust if node.kind() == "primitive_type" => widen(ideas, node, &WIDER_IN_RUST),
            Language::Java if node.field() == Some("type") => widen(ideas, node, &WIDER_IN_JAVA),
            Language::Python if node.field() == Some("function") => {
                widen(ideas, node, &[("int", "float"), ("float", "int")]);
                read_in_python(ideas, node);
            }
            _ => {}
        }
    }
}

fn initial_values(ideas: &mut Ideas, declaration: Node) {
    let is_local = declaration.enclosing_function().is_some();
    let declarators =
        declaration.children().filter(|it| it.field() == Some("declarator") && is_local);
    let mut all = Vec::new();
    for declarator in declarators {
        let set = |value| Splice::insert(declarator.bytes().end, format!(" = {value}"));
        match declarator.kind() {
            "identifier" => {
                ideas.add(16, [set("0")]);
                ideas.add(40, [set("1")]);
                all.push(set("0"));
            }
            "array_declarator" => ideas.add(16, [set("{0}")]),
            _ => {}
        }
    }
    ideas.add(30, all);
}

/// The conversions that print or read its variables change with it.
fn widen_in_c(ideas: &mut Ideas, declaration: Node) {
    let Some(kind) = declaration.child("type") else { return };
    for (rank, (_, wider, printed, read)) in
        (0..).zip(WIDER_IN_C.iter().filter(|it| it.0 == kind.text()))
    {
        let is_declared = |token: Node| {
            ideas
                .variable(token)
                .is_some_and(|it| declaration.bytes().contains(&it.name.bytes().start))
        };
        let uses = ideas.nodes().flat_map(conversions_of);
        let uses =
            uses.filter(|it| it.argument.is_some_and(|it| it.tokens().take(2).any(is_declared)));
        let changed =
            uses.map(|it| Splice::new(it.letters, if it.is_read { *read } else { *printed }));
        let splices: Vec<_> = changed.chain([Splice::new(kind.bytes(), *wider)]).collect();
        ideas.add(22 + 20 * rank, splices);
    }
}

fn widen(ideas: &mut Ideas, kind: Node, pairs: &[(&str, &str)]) {
    for &(narrow, wider) in pairs.iter().filter(|(narrow, _)| *narrow == kind.text()) {
        ideas.replace(22, kind, wider);
        let alike = ideas.nodes().filter(|it| it.kind() == kind.kind() && it.text() == narrow);
        ideas.add(24, alike.map(|it| Splice::new(it.bytes(), wider)));
    }
}

fn read_in_python(ideas: &mut Ideas, function: Node) {
    let Some(call) = function.parent().filter(|_| function.text() == "input") else { return };
    ideas.replace(8, call, "input()");
    ideas.replace(20, call, format!("int({})", call.text()));
    ideas.replace(30, call, format!("{}.strip()", call.text()));
}
