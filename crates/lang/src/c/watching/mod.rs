//! A copy of a program that logs the variables of one line.

mod variable;

use crate::syntax::{Node, Role, Splice, Tree, spliced};
use crate::trace::{Expressions, MOST_TIMES, Watch, can_be_marked, holds};
use variable::{Shape, Variable, is_overwritten};

const BEGIN: &str = "long seedjudge_time = seedjudge_begin();";

pub fn watch(tree: &Tree, line: usize) -> Option<Watch> {
    let statement = tree.root().descendants().find(|&it| is_watched_for(it, line))?;
    let test = test_of(statement);
    let body = statement.child("body").filter(|_| statement.kind() == "for_range_loop");
    let place = test.or(body).unwrap_or(statement);
    let is_simple = statement.is_simple_step() || statement.is_declaration();
    let is_meant = |it: &Node| {
        // At a loop's last test, an element in its body is past the end through no fault.
        let is_beside = it.line() == line && it.kind() != "subscript_expression";
        is_simple || is_beside || test.is_some_and(|test| holds(test, *it))
    };
    let named = statement.descendants().filter(is_meant).filter(|&it| logging(it, 0).is_some());
    let is_declared = |it: &Node| {
        let mut variables = it.descendants().filter_map(Variable::of);
        variables.all(|variable| variable.name.bytes().end <= place.bytes().start)
    };
    let goes_on = statement.kind() == "expression_statement" || statement.is_declaration();
    let before: Vec<_> = named.collect();
    let after = before.iter().copied().filter(|&it| goes_on && is_changed(it)).collect();
    let before =
        before.into_iter().filter(is_declared).filter(|&it| !goes_on || !is_overwritten(it));
    let expressions = Expressions::new(before.collect(), after)?;

    let first_after = expressions.before.len();
    let logged = |nodes: &[Node], first: usize| {
        let each = nodes.iter().zip(first..).filter_map(|(&it, column)| logging(it, column));
        format!("if (seedjudge_time) {{ {} }}", each.collect::<String>())
    };
    let before = format!("{BEGIN} {}", logged(&expressions.before, 0));
    let after = logged(&expressions.after, first_after);
    let (opening, closing) = if test.is_some() {
        let opening = format!("({{ {before} seedjudge_log_test(seedjudge_time, {first_after}, (");
        (opening, ") ? 1 : 0); })".to_owned())
    } else if statement.is_declaration() {
        (format!("; {before} "), format!(" {after}"))
    } else {
        (format!("{{ {before} "), format!(" {after} }}"))
    };

    let all = expressions.before.iter().chain(&expressions.after).flat_map(|it| it.descendants());
    let mut variables: Vec<_> = all.filter_map(Variable::of).collect();
    variables.sort_by_key(|it| it.name.bytes().start);
    variables.dedup_by_key(|it| it.name.bytes().start);
    let mut splices = vec![Splice::insert(place.bytes().start, opening)];
    splices.extend(variables.into_iter().flat_map(Variable::witnessing));
    splices.push(Splice::insert(place.bytes().end, closing));
    let runtime =
        include_str!("../inserted/watch.c").replace("MOST_TIMES", &MOST_TIMES.to_string());
    Some(Watch {
        text: runtime + &spliced(tree.text, &splices),
        columns: expressions.columns("test"),
    })
}

fn is_watched_for(node: Node, line: usize) -> bool {
    let spans = |it: Node| (it.line()..=it.last_line()).contains(&line);
    let is_on_line = if let Some(test) = test_of(node) {
        node.line() == line || spans(test)
    } else if node.is_declaration() {
        let has_value = node.children().any(|it| it.kind() == "init_declarator");
        has_value && node.is_in(Role::Block) && spans(node)
    } else if ["for_range_loop", "switch_statement"].contains(&node.kind()) {
        node.line() == line
    } else {
        node.is_step() && spans(node) && node.is_simple_step()
    };
    is_on_line && can_be_marked(node)
}

/// The condition of a loop or an `if`, without its brackets.
fn test_of(statement: Node) -> Option<Node> {
    let test = statement.child("condition").filter(|_| statement.is_loop() || statement.is_if())?;
    if statement.kind() == "for_statement" {
        return Some(test);
    }
    test.parts().last().filter(|it| !it.is_declaration())
}

fn is_changed(node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    match parent.kind() {
        "assignment_expression" => node.field() == Some("left"),
        "update_expression" => true,
        "init_declarator" => node.field() == Some("declarator"),
        _ => is_overwritten(node),
    }
}

/// A statement that logs the expression, if reading it can neither fail nor change anything.
fn logging(node: Node, column: usize) -> Option<String> {
    let call =
        |way: &str, what: &str| format!("seedjudge_log_{way}(seedjudge_time, {column}, {what});");
    let (text, say) = (node.text(), |words: &str| call("say", &format!("\"{words}\"")));
    let is_indexed = node.field() == Some("argument")
        && node.parent().is_some_and(|it| it.kind() == "subscript_expression");
    match node.kind() {
        "identifier" if node.field() != Some("function") => {
            let variable = Variable::of(node)?;
            let is_unset = variable.starts_unset();
            match (variable.shape(), is_set(variable)) {
                (Shape::Plain, Some(is_set)) => {
                    Some(format!("if ({is_set}) {} else {}", call("show", text), say("not set")))
                }
                (Shape::Plain, None) if !has_fields(node) => Some(call("show", text)),
                (Shape::Pointer, _) if !is_unset && !is_indexed => {
                    Some(call("say", &format!("{text} ? \"not NULL\" : \"NULL\"")))
                }
                (Shape::Characters, _) if !is_unset || variable.is_filled_before(node) => {
                    Some(call("text", &format!("{text}, sizeof {text}")))
                }
                (Shape::String, _) => Some(call("text", &format!("{text}.data(), {text}.size()"))),
                _ => None,
            }
        }
        "field_expression"
            if node.field() != Some("function") && node.child("operator")?.text() == "." =>
        {
            let variable = Variable::of(node.child("argument")?)?;
            (variable.shape() == Shape::Plain && !variable.starts_unset())
                .then(|| call("show", text))
        }
        "call_expression" => {
            let method = node.child("function")?;
            let shape = Variable::of(method.child("argument")?)?.shape();
            let is_size = ["size", "length"].contains(&method.child("field")?.text());
            (is_size && matches!(shape, Shape::Vector | Shape::String)).then(|| call("show", text))
        }
        "subscript_expression" => {
            let array = node.child("argument")?;
            let name = array.text();
            let size = match Variable::of(array)?.shape() {
                Shape::Array | Shape::Characters => format!("sizeof {name} / sizeof {name}[0]"),
                Shape::Vector | Shape::String => format!("{name}.size()"),
                Shape::Plain | Shape::Pointer => return None,
            };
            let index = node.child("index").or_else(|| node.child("indices")?.parts().next())?;
            let (shown, outside) = (call("show", text), say("out of bounds"));
            let (is_known, index) = (is_known(index)?, index.text());
            Some(format!(
                "if ({is_known}) {{ if ((unsigned long)({index}) < {size}) {shown} else {outside} }}"
            ))
        }
        _ => None,
    }
}

fn has_fields(node: Node) -> bool {
    node.parent().is_some_and(|it| it.kind() == "field_expression")
}

/// A condition, where the copy keeps track.
fn is_set(variable: Variable) -> Option<String> {
    Some(format!("({} || seedjudge_sets_itself({}))", variable.witness()?, variable.name.text()))
}

/// The condition that an index has a value. Nothing unless it only adds and subtracts variables
/// and numbers.
fn is_known(index: Node) -> Option<String> {
    let mut condition = "1".to_owned();
    for node in index.descendants() {
        match node.kind() {
            "identifier" => {
                let variable = Variable::of(node).filter(|it| it.shape() == Shape::Plain)?;
                condition += &format!(" && !seedjudge_sets_itself({})", node.text());
                condition.extend(is_set(variable).map(|it| format!(" && {it}")));
            }
            "number_literal" | "binary_expression" | "+" | "-" => {}
            _ => return None,
        }
    }
    Some(condition)
}
