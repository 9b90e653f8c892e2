//! What a function returns, and where.

use super::values::visible_at;
use crate::fix::Changes;
use crate::fix::EditKind::*;
use crate::syntax::{Node, Splice};

const PLAIN_VALUES: [&str; 8] = ["False", "True", "0", "[]", "()", "\"\"", "None", "-1"];

pub fn suggest(changes: &mut Changes, node: Node) {
    let Some(function) = node.enclosing_function() else { return };
    match node.kind() {
        "block" if node.parent().is_some_and(Node::is_function) => body(changes, function, node),
        "return_statement" => {
            for value in results(changes, function, node) {
                changes.replace(WrongReturnValue, node, format!("return {value}"));
            }
            out_of_loop(changes, node);
        }
        "expression_statement" => unreturned(changes, node),
        _ => {}
    }
}

pub fn parameters(function: Node<'_>) -> Vec<&str> {
    let each = function.child("parameters").into_iter().flat_map(Node::parts);
    let names = each.filter_map(|it| it.tokens().find(|token| token.kind() == "identifier"));
    names.map(Node::text).filter(|&name| name != "self").collect()
}

/// What the function might return at `place`.
fn results(changes: &Changes, function: Node, place: Node) -> Vec<String> {
    let lengths = parameters(function).into_iter().map(|name| format!("len({name})"));
    let variables = visible_at(changes, place).into_iter().map(str::to_owned);
    let mut results: Vec<_> =
        lengths.chain(PLAIN_VALUES.map(str::to_owned)).chain(variables).collect();
    results.extend(parameters(function).into_iter().map(|name| format!("[{name}]")));
    results
}

pub fn is_docstring(step: Node) -> bool {
    step.kind() == "expression_statement" && step.parts().all(Node::is_literal)
}

fn body(changes: &mut Changes, function: Node, body: Node) {
    let steps: Vec<_> = body.parts().filter(|it| it.is_step() && !is_docstring(*it)).collect();
    let (Some(&first), Some(&last)) = (steps.first(), steps.last()) else { return };
    if last.kind() != "return_statement" {
        for value in results(changes, function, last.tokens().last().unwrap_or(last)) {
            changes.add(NoLastReturn, changes.after(last, &format!("return {value}")));
        }
    }
    for name in parameters(function) {
        for value in [name].into_iter().chain(PLAIN_VALUES) {
            let guard = format!("if not {name}: return {value}");
            changes.add(NoEmptyCase, changes.before(first, &guard));
        }
    }
}

/// It moves to after its loop, and takes with it an `else` that holds nothing more.
fn out_of_loop(changes: &mut Changes, step: Node) {
    let mut holders = step.ancestors().take_while(|it| !it.is_function());
    let Some(repetition) = holders.find(|it| it.is_loop()) else { return };
    let Some(moved) = changes.after(repetition, step.text()) else { return };
    let block = step.parent().filter(|block| block.parts().count() == 1);
    let removal = match block.and_then(Node::parent).filter(|it| it.kind() == "else_clause") {
        Some(clause) => Splice::new(clause.text_before().trim_end().len()..clause.bytes().end, ""),
        None => changes.removal(step),
    };
    changes.add(ReturnsEarly, [removal, moved]);
}

fn unreturned(changes: &mut Changes, step: Node) {
    let Some(value) = step.parts().next() else { return };
    let returned = |step: Node| {
        let call = step.parts().next().filter(|_| step.kind() == "expression_statement")?;
        let arguments = call.child("arguments").filter(|it| it.parts().count() == 1)?;
        let text = format!("return {}", arguments.parts().next()?.text());
        (call.child("function")?.text() == "print").then(|| Splice::new(step.bytes(), text))
    };
    if let Some(splice) = returned(step) {
        changes.add(PrintsForReturning, [splice]);
        let all = step.enclosing_function().into_iter().flat_map(Node::descendants);
        changes.add(PrintsForReturning, all.filter_map(returned));
    } else if !value.kind().ends_with("assignment") && !value.is_literal() {
        changes.replace(NoLastReturn, step, format!("return {}", step.text()));
    }
}
