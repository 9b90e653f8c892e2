//! Slips in printing, reading, arithmetic and statements.

use crate::fix::EditKind::*;
use crate::fix::{Changes, conversions_of};
use crate::syntax::{Node, Splice};

pub fn line_end(changes: &mut Changes, step: Node) {
    for token in step.tokens() {
        if token.text() == "puts" {
            changes.replace(LineEnd, token, "printf");
        } else if token.text() == ";" && step.has_token("cout") {
            changes.replace(LineEnd, token, r#" << "\n";"#);
            changes.replace(LineEnd, token, r#" << " ";"#);
        }
    }
}

pub fn format(changes: &mut Changes, call: Node) {
    let (text, conversions) = (changes.tree.text, conversions_of(call));
    for conversion in &conversions {
        let (letters, whole) = (conversion.letters.clone(), conversion.bytes());
        match (&text[letters.clone()], conversion.is_read) {
            ("s", true)
                if conversion.argument.is_some_and(|it| is_address_of_scalar(changes, it)) =>
            {
                changes.put(MisusedRead, letters, "c")
            }
            ("s", true) => changes.put(WholeLineRead, letters, r"[^\n]"),
            ("c", true) => changes.put(ReadConversion, whole.clone(), format!(" {}", &text[whole])),
            ("i", true) => changes.put(ReadConversion, letters, "d"),
            ("I64d", _) => changes.put(FittedConversion, letters, "lld"),
            _ => {}
        }
    }
    let read = conversions.iter().filter(|it| it.is_read);
    let plain = read.clone().filter_map(|it| it.argument).filter(|&it| changes.is_scalar(it));
    changes.add(MisusedRead, Vec::from_iter(plain.map(|it| Splice::insert(it.bytes().start, "&"))));
    // Commas or a prompt between the conversions, which the input does not have.
    let gaps = read.clone().zip(read.skip(1)).map(|(a, b)| a.bytes().end..b.bytes().start);
    let gaps = gaps.filter(|gap| !text[gap.clone()].trim().is_empty());
    changes.add(TextInReadFormat, gaps.map(|gap| Splice::new(gap, " ")));
}

pub fn arithmetic(changes: &mut Changes, operator: Node) {
    let Some(whole) = operator.parent().filter(|it| it.kind() == "binary_expression") else {
        return;
    };
    match (operator.kind(), whole.child("left")) {
        ("/", Some(left)) => {
            changes.replace(DivisionCast, left, format!("(double) {}", left.text()))
        }
        ("*", Some(left)) => changes.replace(WideProduct, left, format!("1LL * {}", left.text())),
        ("%", _) => changes.replace(AbsoluteValue, whole, format!("abs({})", whole.text())),
        ("!=", Some(left)) => end_of_input(changes, whole, left),
        _ => {}
    }
}

fn is_address_of_scalar(changes: &Changes, argument: Node) -> bool {
    argument.kind() == "pointer_expression" && argument.parts().any(|it| changes.is_scalar(it))
}

/// A loop over characters stops at the end of the line and at the end of the input.
fn end_of_input(changes: &mut Changes, comparison: Node, left: Node) {
    let Some(end) = comparison.child("right") else { return };
    let is_read = left.has_token("getchar");
    let assigned = left.descendants().find_map(|it| it.child("left")).filter(|_| is_read);
    let character = assigned.unwrap_or(left).text();
    let others: &[&str] = match end.text() {
        "EOF" | r"'\0'" => &[r"'\n'"],
        r"'\n'" if left.has_token("[") => &[r"'\0'"],
        r"'\n'" => &["EOF"],
        "0" if is_read => &["EOF", r"'\n'"],
        _ => &[],
    };
    for other in others {
        changes.insert(EndOfInput, end.bytes().end, format!(" && {character} != {other}"));
        changes.replace(EndOfInput + 1, end, *other);
    }
}

pub fn statement(changes: &mut Changes, node: Node) {
    if node.is_function() {
        releases(changes, node);
    } else if node.kind() == "case_statement" {
        let last = node.parts().last().filter(|last| last.is_step() && !last.has_token("break"));
        changes.add(MissingBreak, last.and_then(|last| changes.after(last, "break;")));
    } else if matches!(node.kind(), "while_statement" | "do_statement")
        && node.child("body").is_some_and(|body| body.is_block() && body.parts().count() > 0)
    {
        // At the end of the input `scanf` gives -1, which is true.
        let is_scanf = |it: &Node| it.child("function").is_some_and(|it| it.text() == "scanf");
        let call = node.child("condition").and_then(|it| it.parts().find(is_scanf));
        changes.add(MisusedRead, call.map(|call| Splice::insert(call.bytes().end, " > 0")));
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
        changes.add(Release, place(changes, last, &release));
    }
}
