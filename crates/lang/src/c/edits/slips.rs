//! Slips in printing, reading, arithmetic and statements.

use crate::fix::{Changes, conversions_of};
use crate::syntax::{Node, Splice};

pub fn line_end(changes: &mut Changes, step: Node) {
    for token in step.tokens() {
        if token.text() == "puts" {
            changes.replace(13, token, "printf");
        } else if token.text() == ";" && step.has_token("cout") {
            changes.replace(13, token, r#" << "\n";"#);
            changes.replace(13, token, r#" << " ";"#);
        }
    }
}

pub fn format(changes: &mut Changes, call: Node) {
    let (text, conversions) = (changes.tree.text, conversions_of(call));
    for conversion in &conversions {
        let (letters, whole) = (conversion.letters.clone(), conversion.bytes());
        match (&text[letters.clone()], conversion.is_read) {
            ("s", true) => changes.put(14, letters, r"[^\n]"),
            ("c", true) => changes.put(18, whole.clone(), format!(" {}", &text[whole])),
            ("i", true) => changes.put(18, letters, "d"),
            ("I64d", _) => changes.put(5, letters, "lld"),
            _ => {}
        }
    }
    let read = conversions.iter().filter(|it| it.is_read);
    let plain = read.clone().filter_map(|it| it.argument).filter(|&it| changes.is_scalar(it));
    changes.add(5, Vec::from_iter(plain.map(|it| Splice::insert(it.bytes().start, "&"))));
    // Commas or a prompt between the conversions, which the input does not have.
    let gaps = read.clone().zip(read.skip(1)).map(|(a, b)| a.bytes().end..b.bytes().start);
    let gaps = gaps.filter(|gap| !text[gap.clone()].trim().is_empty());
    changes.add(12, gaps.map(|gap| Splice::new(gap, " ")));
}

pub fn arithmetic(changes: &mut Changes, operator: Node) {
    let Some(whole) = operator.parent().filter(|it| it.kind() == "binary_expression") else {
        return;
    };
    match (operator.kind(), whole.child("left")) {
        ("/", Some(left)) => changes.replace(20, left, format!("(double) {}", left.text())),
        ("*", Some(left)) => changes.replace(30, left, format!("1LL * {}", left.text())),
        ("%", _) => changes.replace(40, whole, format!("abs({})", whole.text())),
        _ => {}
    }
}

pub fn statement(changes: &mut Changes, node: Node) {
    if node.is_function() {
        releases(changes, node);
    } else if node.kind() == "case_statement" {
        let last = node.parts().last().filter(|last| last.is_step() && !last.has_token("break"));
        changes.add(14, last.and_then(|last| changes.after(last, "break;")));
    } else if matches!(node.kind(), "while_statement" | "do_statement")
        && node.child("body").is_some_and(|body| body.is_block() && body.parts().count() > 0)
    {
        // At the end of the input `scanf` gives -1, which is true.
        let is_scanf = |it: &Node| it.child("function").is_some_and(|it| it.text() == "scanf");
        let call = node.child("condition").and_then(|it| it.parts().find(is_scanf));
        changes.add(5, call.map(|call| Splice::insert(call.bytes().end, " > 0")));
    }
}

/// Memory that a function takes, and never gives back.
fn releases(changes: &mut Changes, function: Node) {
    let Some(last) = function.child("body").and_then(|body| body.parts().last()) else { return };
    for name in function.descendants().filter(|it| it.kind() == "identifier") {
        let set = name.ancestors().take(2).find_map(|it| it.child("value").or(it.child("right")));
        let Some(value) = set.filter(|it| name.bytes().end <= it.bytes().start) else { continue };
        let release = if value.has_token("new") {
            format!("delete{} {};", if value.has_token("[") { "[]" } else { "" }, name.text())
        } else if ["malloc", "calloc", "strdup"].iter().any(|it| value.has_token(it)) {
            format!("free({});", name.text())
        } else {
            continue;
        };
        let place =
            if last.kind() == "return_statement" { Changes::before } else { Changes::after };
        changes.add(24, place(changes, last, &release));
    }
}
