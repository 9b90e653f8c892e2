//! Functions that fit in one `return`, and those that are not written yet.

use super::returns::{is_docstring, parameters};
use crate::fix::Summary;
use crate::syntax::Node;

/// A longer statement would not be a small change.
const LONGEST_STATEMENT: usize = 160;
const PLACEHOLDERS: [&str; 5] =
    ["pass", "...", "return", "return None", "raise NotImplementedError"];

/// The statement that stands in for its body, and its parameters.
pub fn stub(function: Node<'_>) -> Option<(Node<'_>, Vec<&str>)> {
    let [only] = steps(function.child("body")?)[..] else { return None };
    let start = only.text().split('(').next()?;
    PLACEHOLDERS.contains(&start).then(|| (only, parameters(function)))
}

pub fn summary(function: Node) -> Option<Summary> {
    let body = function.child("body").filter(|_| function.is_function())?;
    let statement = format!("return {}", result(&steps(body))?);
    if statement.len() > LONGEST_STATEMENT || statement.contains('\n') {
        return None;
    }
    let name = function.function_name()?.to_owned();
    let parameters = parameters(function).into_iter().map(str::to_owned).collect();
    Some(Summary { name, parameters, statement })
}

fn steps(block: Node<'_>) -> Vec<Node<'_>> {
    block.parts().filter(|it| !it.is_comment() && !is_docstring(*it)).collect()
}

/// One expression for a plain `return`, a loop that searches, or a loop that counts or collects.
fn result(steps: &[Node]) -> Option<String> {
    match *steps {
        [only] => returned(only).map(str::to_owned),
        [repetition, last] => {
            let (clauses, found) = clauses(repetition)?;
            Some(match (returned(found)?, returned(last)?) {
                ("True", "False") => format!("any(True{clauses})"),
                ("False", "True") => format!("not any(True{clauses})"),
                (found, otherwise) => format!("next(({found}{clauses}), {otherwise})"),
            })
        }
        [first, repetition, last] => {
            let (name, start) = first.text().split_once('=')?;
            let (name, (clauses, step)) = (name.trim(), clauses(repetition)?);
            let total = gathered(start.trim(), step.text().strip_prefix(name)?.trim(), &clauses)?;
            let rest = returned(last)?.strip_prefix(name)?;
            Some(format!("{total}{rest}"))
        }
        _ => None,
    }
}

/// What a variable that begins as `start` holds after the loop does `update` to it.
fn gathered(start: &str, update: &str, clauses: &str) -> Option<String> {
    Some(match start {
        "0" => format!("sum({}{clauses})", update.strip_prefix("+=")?.trim()),
        "[]" => format!("[{}{clauses}]", update.strip_prefix(".append(")?.strip_suffix(')')?),
        _ => return None,
    })
}

fn returned(step: Node<'_>) -> Option<&str> {
    step.parts().next().filter(|_| step.kind() == "return_statement").map(Node::text)
}

/// Nested `for`s and `if`s as a comprehension writes them, and the one statement inside.
fn clauses(step: Node<'_>) -> Option<(String, Node<'_>)> {
    let text = |field| step.child(field).map(Node::text);
    let (clause, body) = match step.kind() {
        _ if step.child("alternative").is_some() => return None,
        "for_statement" => (format!(" for {} in {}", text("left")?, text("right")?), "body"),
        "if_statement" => (format!(" if {}", text("condition")?), "consequence"),
        _ => return Some((String::new(), step)),
    };
    let [only] = steps(step.child(body)?)[..] else { return None };
    let (inner, last) = clauses(only)?;
    Some((clause + &inner, last))
}
