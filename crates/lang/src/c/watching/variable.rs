//! What a name stands for, as far as its declaration in the same file says.

use crate::syntax::{Node, Role, Splice};
use crate::trace::holds;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Plain,
    Pointer,
    Array,
    Characters,
    /// The standard library's.
    Vector,
    String,
}

#[derive(Clone, Copy)]
pub struct Variable<'t> {
    /// Where it is declared.
    pub name: Node<'t>,
    declaration: Node<'t>,
}

impl<'t> Variable<'t> {
    pub fn of(used: Node<'t>) -> Option<Self> {
        if used.kind() != "identifier" || used.field() == Some("name") {
            return None;
        }
        let declared = used.ancestors().flat_map(declarations_in).flat_map(|declaration| {
            let declarators = declaration.children().filter(|it| it.field() == Some("declarator"));
            declarators.filter_map(move |it| Some(Self { name: name_in(it)?, declaration }))
        });
        declared
            .filter(|it| it.name.bytes().start <= used.bytes().start)
            .find(|it| it.name.text() == used.text())
    }

    pub fn shape(self) -> Shape {
        let around = self.name.parent().map_or("", Node::kind);
        let kind = self.declaration.child("type").map_or("", Node::text);
        let standard =
            kind.trim_start_matches("std::").split('<').next().unwrap_or_default().trim();
        let is_library = || {
            let is_own = |it: Node| {
                it.kind() == "type_identifier" && it.text() == standard && {
                    it.is_in(Role::Class) || it.field() == Some("declarator")
                }
            };
            !root_of(self.name).descendants().any(is_own)
        };
        let is_flat = self
            .name
            .ancestors()
            .nth(1)
            .is_some_and(|it| !["array_declarator", "pointer_declarator"].contains(&it.kind()));
        match around {
            "pointer_declarator" => Shape::Pointer,
            "array_declarator" if self.declaration.is(Role::Parameter) => Shape::Pointer,
            "array_declarator" if kind == "char" && is_flat => Shape::Characters,
            "array_declarator" => Shape::Array,
            _ if standard == "vector" && is_library() => Shape::Vector,
            _ if standard == "string" && is_library() => Shape::String,
            _ => Shape::Plain,
        }
    }

    /// It is a local, and its declaration gives it no value.
    pub fn starts_unset(self) -> bool {
        let mut within = self.name.ancestors().take_while(|it| !it.is_declaration());
        self.declaration.is_declaration()
            && self.declaration.enclosing_function().is_some()
            && self.declaration.child("value").is_none()
            && !["static", "extern"].iter().any(|word| self.declaration.has_token(word))
            && !within.any(|it| it.kind() == "init_declarator" || it.is(Role::Signature))
            && !matches!(self.shape(), Shape::Vector | Shape::String)
    }

    /// The name of a pointer that is null until something may have set the variable. Where a macro
    /// names the variable, that cannot be told.
    pub fn witness(self) -> Option<String> {
        let name = self.name.text();
        let mut macros = root_of(self.name).descendants().filter(|it| it.is(Role::MacroText));
        let names_it = |it: Node| {
            it.text().split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
        };
        let can_tell = self.shape() == Shape::Plain
            && !self.declaration.has_token("register")
            && !macros.any(names_it);
        (self.starts_unset() && can_tell)
            .then(|| format!("seedjudge_set_{}", self.name.bytes().start))
    }

    /// Declares the witness, and points it at the variable wherever that may be set.
    pub fn witnessing(self) -> Vec<Splice> {
        let Some(witness) = self.witness() else { return Vec::new() };
        let around = |it: Node| {
            let opening = Splice::insert(it.bytes().start, format!("(*({witness} = &"));
            [opening, Splice::insert(it.bytes().end, "))")]
        };
        let declared = Splice::insert(self.name.bytes().end, format!(", *{witness} = 0"));
        self.uses().filter(|&it| may_be_set(it)).flat_map(around).chain([declared]).collect()
    }

    /// Whether anything before `place` is given the whole array, as `scanf` is.
    pub fn is_filled_before(self, place: Node) -> bool {
        let is_whole =
            |it: &Node| it.parent().is_some_and(|it| it.kind() != "subscript_expression");
        self.uses().filter(is_whole).any(|it| it.bytes().end < place.bytes().start)
    }

    fn uses(self) -> impl Iterator<Item = Node<'t>> {
        let scope = self.name.enclosing_function().into_iter().flat_map(Node::descendants);
        scope.filter(move |&it| {
            it.text() == self.name.text()
                && !holds(self.name, it)
                && Self::of(it).is_some_and(|found| found.name.bytes() == self.name.bytes())
        })
    }
}

/// It gets a value that does not come from its own: `a = 1`, `&a` or `cin >> a`.
pub fn is_overwritten(node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    match (parent.kind(), parent.child("operator").map(Node::text), node.field()) {
        ("assignment_expression", Some("="), Some("left")) => !parent
            .child("right")
            .is_some_and(|right| right.descendants().any(|it| it.text() == node.text())),
        ("pointer_expression", Some("&"), _) => true,
        ("binary_expression", Some(">>"), Some("right")) => is_cpp(node),
        _ => false,
    }
}

/// A reference or a macro can set what it is given.
fn may_be_set(used: Node) -> bool {
    let Some(parent) = used.parent() else { return false };
    let is_macro = |name: &str| {
        let mut macros =
            root_of(used).descendants().filter(|it| it.kind() == "preproc_function_def");
        macros.any(|it| it.child("name").is_some_and(|it| it.text() == name))
    };
    match parent.kind() {
        "argument_list" => {
            let called = parent.parent().and_then(|it| it.child("function")).map_or("", Node::text);
            is_cpp(used) && called != "printf" || is_macro(called)
        }
        "init_declarator" => parent.has_token("&"),
        "field_expression" | "parenthesized_expression" | "conditional_expression" => true,
        _ => is_overwritten(used),
    }
}

fn is_cpp(node: Node) -> bool {
    node.language() == seedjudge_core::model::Language::Cpp
}

fn root_of(node: Node) -> Node {
    node.ancestors().last().unwrap_or(node)
}

fn declarations_in(scope: Node) -> Vec<Node> {
    match scope.kind() {
        "for_range_loop" => vec![scope],
        "function_definition" | "lambda_expression" => {
            let head = scope.child("declarator").into_iter().flat_map(Node::descendants);
            let list = head.into_iter().find(|it| it.kind() == "parameter_list");
            list.into_iter().flat_map(Node::parts).collect()
        }
        _ => scope.children().filter(|it| it.is_declaration()).collect(),
    }
}

/// Nothing for a function. The grammar takes a local such as `vector<int> v(n)` for one.
fn name_in(declarator: Node) -> Option<Node> {
    let is_local = is_cpp(declarator) && declarator.enclosing_function().is_some();
    let name = declarator.descendants().find(|it| it.kind() == "identifier")?;
    (is_local || !name.is_in(Role::Signature)).then_some(name)
}
