//! Changes that answer a warning which the problem's flags make an error.

use crate::diagnose::Diagnostic;
use crate::fix::EditKind::NamedByCompiler;
use crate::fix::{Changes, conversions_of};
use crate::syntax::{Node, Splice};

pub fn suggest(changes: &mut Changes, error: &Diagnostic) {
    let is_on_line = |it: &Node| error.place.is_some_and(|place| place.line == it.line());
    let on_line = changes.nodes().filter(is_on_line);
    let splices: Vec<_> = match error.option.as_str() {
        "unused-variable" | "unused-but-set-variable" => {
            let is_named = |it: &Node| error.text.contains(&format!("'{}'", it.text()));
            let name = on_line.filter(|it| it.kind() == "identifier").find(is_named);
            name.map(|name| without_variable(changes, name)).unwrap_or_default()
        }
        "parentheses" => on_line.filter(|&it| is_and_in_or(it)).flat_map(bracketed).collect(),
        _ if error.option == "long-long" || error.text.contains("'ll'") => with_long(changes),
        _ => Vec::new(),
    };
    changes.add(NamedByCompiler, splices);
}

fn is_and_in_or(node: Node) -> bool {
    let has = |it: Node, text| it.child("operator").is_some_and(|it| it.text() == text);
    has(node, "&&") && node.parent().is_some_and(|it| has(it, "||"))
}

fn bracketed(node: Node) -> [Splice; 2] {
    [Splice::insert(node.bytes().start, "("), Splice::insert(node.bytes().end, ")")]
}

/// C89 has no `long long`, and its `long` is as wide on a 64-bit Linux.
fn with_long(changes: &Changes) -> Vec<Splice> {
    let shorter = |bytes: std::ops::Range<usize>, long: &str, short: &str| {
        Splice::new(bytes.clone(), changes.tree.text[bytes].replace(long, short))
    };
    let types = changes.nodes().filter(|it| it.kind() == "sized_type_specifier");
    let numbers = changes.nodes().filter(|it| it.is_number());
    let conversions = changes.nodes().flat_map(conversions_of);
    (types.map(|it| shorter(it.bytes(), "long long", "long")))
        .chain(numbers.map(|it| shorter(it.bytes(), "LL", "L")))
        .chain(conversions.map(|it| shorter(it.letters, "ll", "l")))
        .collect()
}

/// Its declaration goes, and each statement that sets it. A call that gave it a value stays.
fn without_variable(changes: &Changes, name: Node) -> Vec<Splice> {
    let Some(declaration) = name.ancestors().find(|it| it.is_declaration()) else {
        return Vec::new();
    };
    let without = |whole: Node, value: Option<Node>| match value {
        Some(call) if call.kind() == "call_expression" => {
            Splice::new(whole.bytes(), format!("{};", call.text()))
        }
        _ => changes.removal(whole),
    };
    let all = Vec::from_iter(declaration.children().filter(|it| it.field() == Some("declarator")));
    let Some(own) = all.iter().position(|it| it.bytes().contains(&name.bytes().start)) else {
        return Vec::new();
    };
    let mut splices = vec![match own {
        _ if all.len() == 1 => without(declaration, all[0].child("value")),
        0 => Splice::new(all[0].bytes().start..all[1].bytes().start, ""),
        _ => Splice::new(all[own - 1].bytes().end..all[own].bytes().end, ""),
    }];
    let scope = declaration.parent().into_iter().flat_map(Node::descendants);
    for step in scope.filter(|it| it.is_simple_step()) {
        if let Some(assignment) = step.parts().next()
            && assignment.child("left").is_some_and(|it| it.text() == name.text())
        {
            splices.push(without(step, assignment.child("right")));
        }
    }
    splices
}
