//! A submission as a list of statements, each reduced to what a disguise does not change.

use super::shape::{self, NAME, Shape, symbol};
use seedjudge_lang::of;
use seedjudge_lang::syntax::{Node, Role, Tree};
use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub struct Statement {
    /// An index into the submission's sources.
    pub file: usize,
    pub lines: RangeInclusive<usize>,
    /// A hash of its tokens as they are written.
    pub wording: u64,
    pub shape: Shape,
}

/// The names that the student chose. The others are a library's, and cannot be changed.
pub fn declared_names<'t>(tree: &'t Tree) -> impl Iterator<Item = &'t str> {
    let declares = |node: &Node| {
        matches!(node.field(), Some("name" | "declarator" | "alias" | "pattern" | "left"))
            && !node.is_in(Role::Reference)
    };
    tree.root().tokens().filter(declares).map(Node::text)
}

/// The head of an `if` or a function is a statement, and so is each part of a `for`'s head. So a
/// `for` gives the same statements as the `while` that replaces it, in another order.
pub fn statements(tree: &Tree, file: usize, declared: &HashSet<&str>) -> Vec<Statement> {
    let mut found = Vec::new();
    let mut add = |tokens: &[Node], shape: Shape| {
        if !shape.is_empty() {
            let lines = tokens[0].line()..=tokens[tokens.len() - 1].last_line();
            let wording = shape::hash(tokens.iter().map(|it| it.text().trim()).collect::<Vec<_>>());
            found.push(Statement { file, lines, wording, shape });
        }
    };
    let shape_of = |tokens: &[Node]| -> Shape {
        let is_called =
            |at: usize| tokens.get(at + 1).is_some_and(|it| matches!(it.kind(), "(" | "!"));
        let is_library = |at: usize| {
            (is_called(at) || tokens[at].kind() == "type_identifier")
                && !declared.contains(tokens[at].text())
        };
        (0..tokens.len())
            .filter(|&at| !is_filler(tokens, at))
            .map(|at| token_symbol(tokens[at], is_library(at)))
            .collect()
    };

    let starts = starts(tree);
    let tokens: Vec<Node> = tree.root().tokens().collect();
    let same_statement = |a: &Node, b: &Node| {
        let next_start = starts.range(a.bytes().start + 1..).next();
        next_start.is_none_or(|(&start, _)| start > b.bytes().start)
    };
    for tokens in tokens.chunk_by(same_statement) {
        match starts.get(&tokens[0].bytes().start) {
            Some(Start::Ignored) => {}
            Some(Start::LoopCondition) => add(tokens, shape::loop_test(&shape_of(tokens))),
            _ => match as_while(tokens, shape_of) {
                Some(shapes) => shapes.into_iter().for_each(|shape| add(tokens, shape)),
                None => add(tokens, shape::with_usual_step(shape_of(tokens))),
            },
        }
    }
    found
}

/// The start, the test and the step of the `while` that does the same as a `for` over a range.
fn as_while(head: &[Node], shape_of: impl Fn(&[Node]) -> Shape) -> Option<[Shape; 3]> {
    let whole = if head[0].kind() == "for" { head[0].parent()? } else { return None };
    let bounds = of(whole.language()).counted_range(whole)?;
    // A bound that holds statements of its own has been cut from the head.
    if head.last()?.bytes().end < bounds.bytes().end {
        return None;
    }
    let is_inclusive = bounds.children().any(|child| child.kind() == "..=");
    let bounds: Vec<_> =
        bounds.parts().map(|bound| shape_of(&bound.tokens().collect::<Vec<_>>())).collect();
    let (zero, one) = (vec![symbol("0")], vec![symbol("1")]);
    let (first, limit, step) = match &bounds[..] {
        [limit] => (&zero, limit, &one),
        [first, limit] => (first, limit, &one),
        [first, limit, step] => (first, limit, step),
        _ => return None,
    };
    let counter = |operator, value: &[u32]| [&[NAME, symbol(operator)], value].concat();
    let step = match step.strip_prefix(&[symbol("-")]) {
        Some(size) => counter("-=", size),
        None => counter("+=", step),
    };
    Some([
        counter("=", first),
        shape::loop_test(&counter(if is_inclusive { "<=" } else { "<" }, limit)),
        shape::with_usual_step(step),
    ])
}

#[derive(Clone, Copy)]
enum Start {
    Plain,
    LoopCondition,
    Ignored,
}

/// The offsets at which a statement starts.
fn starts(tree: &Tree) -> BTreeMap<usize, Start> {
    let mut starts = BTreeMap::new();
    let mut ignored_until = 0;
    for node in tree.root().descendants().filter(|node| !node.is_comment()) {
        let Some(parent) = node.parent() else { continue };
        let in_loop = parent.is(Role::PlainLoop);
        let start = if node.bytes().start < ignored_until {
            continue;
        } else if node.is_import() || is_docstring(node) {
            ignored_until = node.bytes().end;
            Start::Ignored
        } else if in_loop && node.field() == Some("condition") {
            Start::LoopCondition
        } else if parent.is_block()
            || parent.is(Role::Body)
            || node.kind().ends_with("_statement")
            || matches!(node.kind(), "else" | "{" | "}")
            || (in_loop && node.field() == Some("update"))
        {
            Start::Plain
        } else {
            continue;
        };
        starts.entry(node.bytes().end).or_insert(Start::Plain);
        // What a condition starts with must not make it plain again.
        let slot = starts.entry(node.bytes().start).or_insert(start);
        if !matches!(start, Start::Plain) {
            *slot = start;
        }
    }
    starts
}

fn is_docstring(node: Node) -> bool {
    node.kind() == "expression_statement" && node.children().all(Node::is_literal)
}

/// What can be added or left out with no change in meaning, or says only which loop it is.
fn is_filler(tokens: &[Node], at: usize) -> bool {
    let token = tokens[at];
    match token.text() {
        "{" | "}" | ";" | ":" | "let" | "mut" | "const" | "final" | "std" => true,
        "::" => at > 0 && tokens[at - 1].text() == "std",
        "for" | "while" | "do" | "," => token.is_in(Role::PlainLoop),
        "(" | ")" => token.is_in(Role::Brackets) || token.is_in(Role::PlainLoop),
        _ => false,
    }
}

fn token_symbol(token: Node, is_library: bool) -> u32 {
    let text = token.text();
    if token.is_literal() {
        shape::literal(text, of(token.language()).grammar().has_placeholders)
    } else if token.is(Role::MacroText) {
        // A macro's body is not parsed, and may end in a comment.
        symbol(text.trim_start().split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default())
    } else if token.kind().ends_with("identifier") && !is_library {
        NAME
    } else {
        // `n > i` is `i < n` turned round.
        symbol(match text {
            ">" => "<",
            ">=" => "<=",
            _ => text,
        })
    }
}
