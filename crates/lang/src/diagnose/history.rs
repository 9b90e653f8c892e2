//! A program's statements, and which of them a value can have come from.
//!
//! It goes by names, and not by order, so it finds too many sooner than too few.

use crate::syntax::{Node, Role, Tree};
use crate::trace::Line;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

const ASSIGNMENTS: [&str; 9] = ["=", "+=", "-=", "*=", "/=", "//=", "%=", "++", "--"];
/// As in `++i`, `scanf("%d", &n)` and `cin >> n`.
const BEFORE_A_TARGET: [&str; 4] = ["++", "--", "&", ">>"];

/// A step, a declaration or the head of a branch, without the statements that it holds.
pub struct Statement<'t> {
    pub node: Node<'t>,
    pub line: Line,
    /// The position of the statement that holds it.
    pub holder: Option<usize>,
    pub function: Option<&'t str>,
    pub words: Vec<&'t str>,
    declares: BTreeSet<&'t str>,
    sets: BTreeSet<&'t str>,
    names: BTreeSet<&'t str>,
}

impl<'t> Statement<'t> {
    fn new(node: Node<'t>, file: usize, holder: Option<usize>, tokens: &[Node<'t>]) -> Self {
        let is_name = |it: &Node| it.kind().ends_with("identifier");
        let words: Vec<_> = tokens.iter().map(|it| it.text()).collect();
        let names: Vec<_> = tokens.iter().flat_map(|it| it.descendants()).filter(is_name).collect();
        let declares: BTreeSet<_> =
            names.iter().copied().filter(is_declared).map(Node::text).collect();
        let is_target = |&(at, _): &(usize, &Node)| {
            words.get(at + 1).is_some_and(|next| ASSIGNMENTS.contains(next))
                || words[..at].last().is_some_and(|last| BEFORE_A_TARGET.contains(last))
        };
        let own_names = tokens.iter().enumerate().filter(|(_, it)| is_name(it));
        let mut sets = declares.clone();
        sets.extend(own_names.clone().filter(is_target).map(|(_, it)| it.text()));
        if node.is_simple_step() && !node.is_printing() && !words.contains(&"return") {
            // `a[i] = x` sets its first name, and a bare call may set any.
            let assigns = words.iter().any(|word| ASSIGNMENTS.contains(word));
            let most = if assigns { 1 } else { usize::MAX };
            sets.extend(own_names.take(most).map(|(_, it)| it.text()));
        }
        let names = names.iter().map(|it| it.text()).collect();
        let function = node.enclosing_function().and_then(Node::function_name);
        let line = Line { file, number: node.line() };
        Self { node, line, holder, function, words, declares, sets, names }
    }

    pub fn is_return(&self) -> bool {
        self.words.iter().take(1).any(|word| ["return", "yield"].contains(word))
    }

    pub fn is_branch(&self) -> bool {
        !self.node.is_loop() && self.node.child("condition").is_some()
    }
}

fn is_declared(name: &Node) -> bool {
    name.parent().is_some_and(|it| crate::of(name.language()).declares_variable(*name, it))
}

fn is_statement(node: Node) -> bool {
    node.is_step()
        || node.is_loop()
        || node.is_declaration() && !node.is_in(Role::Loop)
        || node.child("condition").is_some() && !node.is(Role::Ternary)
}

/// In source order, so each comes after its holder.
pub fn statements<'t>(trees: &'t [(usize, Tree<'t>)]) -> Vec<Statement<'t>> {
    let mut all = Vec::new();
    for (file, tree) in trees {
        let nodes: Vec<_> = tree.root().descendants().filter(|&it| is_statement(it)).collect();
        let key = |node: Node| (node.bytes().start, node.bytes().end, node.kind());
        let positions = BTreeMap::from_iter(nodes.iter().map(|&node| key(node)).zip(0..));
        let holder_of = |node: Node| -> Option<usize> {
            let mut holders = node.ancestors().take_while(|it| !it.is_function());
            holders.find_map(|it| positions.get(&key(it)).copied())
        };
        let mut tokens = vec![Vec::new(); nodes.len()];
        for token in tree.root().tokens() {
            if let Some(holder) = holder_of(token) {
                tokens[holder].push(token);
            }
        }
        let first = all.len();
        all.extend(nodes.iter().zip(tokens).map(|(&node, tokens)| {
            Statement::new(node, *file, holder_of(node).map(|it| first + it), &tokens)
        }));
    }
    all
}

/// For each statement that the `results` depend on, the number of steps back to it.
pub fn steps_back(statements: &[Statement], results: &[usize]) -> BTreeMap<usize, usize> {
    let globals = statements.iter().filter(|it| it.function.is_none());
    let globals: BTreeSet<_> = globals.flat_map(|it| &it.declares).collect();
    let returning = statements.iter().filter(|it| it.is_return() && !it.names.is_empty());
    let returning: BTreeSet<_> = returning.map(|it| it.function).collect();
    let depends_on = |later: &Statement, earlier: &Statement| {
        let is_shared = |name| earlier.function == later.function || globals.contains(name);
        let is_result = earlier.is_return()
            || !returning.contains(&earlier.function) && !earlier.sets.is_empty();
        later.names.intersection(&earlier.sets).any(is_shared)
            || is_result && earlier.function.is_some_and(|it| later.names.contains(it))
            || later.function.is_some_and(|it| earlier.names.contains(it))
    };
    let mut found: BTreeMap<_, _> = results.iter().map(|&result| (result, 0)).collect();
    let mut waiting = VecDeque::from_iter(results.iter().copied());
    while let Some(position) = waiting.pop_front() {
        let (later, steps) = (&statements[position], found[&position] + 1);
        for (other, earlier) in statements.iter().enumerate() {
            if !found.contains_key(&other)
                && (later.holder == Some(other) || depends_on(later, earlier))
            {
                found.insert(other, steps);
                waiting.push_back(other);
            }
        }
    }
    found
}
