//! The second pass, which tells the student's own names from a library's, and finds the calls.

use super::functions::Function;
use super::names::NameUse;
use super::recursion::{self, Call};
use super::survey::{Found, Survey};
use super::usage::{Use, What};
use crate::of;
use crate::syntax::{Node, Role};
use std::collections::HashSet;

/// A close look at a call may read all of the source. Past this many bytes, calls stay in doubt.
const MOST_BYTES_LOOKED_AT: usize = 32 << 20;

pub struct Resolver<'s, 't> {
    survey: &'s Survey<'t>,
    close_looks_left: usize,
    bound: HashSet<&'t str>,
}

impl<'s, 't> Resolver<'s, 't> {
    pub fn new(survey: &'s Survey<'t>, source_bytes: usize) -> Self {
        let bound = survey.names.iter().filter(|it| it.name.role == NameUse::Bound);
        let close_looks_left = MOST_BYTES_LOOKED_AT / source_bytes.max(1);
        Self { survey, close_looks_left, bound: bound.map(|it| it.name.text).collect() }
    }

    /// One for each thing that the name may stand for. None where it is a variable.
    pub fn uses(&self, found: &Found, has_targets: bool, can_run: bool) -> Vec<Use> {
        let (name, file, line) = (&found.name, found.file, found.name.node.line());
        let Some(is_own) = self.is_own(found, has_targets) else { return Vec::new() };
        let may_be_own = found.is_misread && self.bound.contains(name.text);
        let is_certain =
            !is_own && !may_be_own && !of(name.node.language()).is_lookalike(name.node);
        let mut paths = found.paths.clone();
        if !name.is_member
            && let Some(namespace) = self.survey.conventions.implicit_namespace
        {
            paths.push(vec![namespace.to_owned(), name.text.to_owned()]);
        }
        let what = if matches!(name.role, NameUse::Call(_)) { What::Call } else { What::Mention };
        let use_of = |path| Use { what: what(path), file, line, is_certain, can_run };
        paths.into_iter().map(use_of).collect()
    }

    /// The calls of the student's own functions that the name may make.
    pub fn calls(&self, found: &Found, targets: Vec<usize>, is_certain: bool) -> Vec<Call> {
        let &Found { ref name, file, within: Some(from), .. } = found else { return Vec::new() };
        let (targets, is_certain) = match name.role {
            _ if self.is_librarys(found) => return Vec::new(),
            // A C++ lambda that is handed itself.
            NameUse::Call(_) if name.text == "self" && self.is_parameter(found) => {
                (vec![from], false)
            }
            NameUse::Call(_) => (targets, is_certain),
            // As in `map(size, children)`, and in `int rest(sum(n))`, which reads as a prototype.
            NameUse::Value | NameUse::Type if self.may_pass_function(found) => (targets, false),
            _ => return Vec::new(),
        };
        let (line, is_certain) = (name.node.line(), is_certain && !found.is_misread);
        targets.into_iter().map(|to| Call { from, to, file, line, is_certain }).collect()
    }

    fn may_pass_function(&self, Found { name, .. }: &Found) -> bool {
        !self.survey.variables.contains(name.text)
            && !self.survey.types.contains(name.text)
            && (!name.is_member || self.survey.conventions.passes_methods && name.path[0] == "self")
    }

    fn caller(&self, found: &Found) -> Option<&Function<'t>> {
        found.within.map(|function| &self.survey.functions[function])
    }

    /// The student's functions that the name may stand for, and whether it surely stands for one.
    pub fn targets(&mut self, found: &Found) -> (Vec<usize>, bool) {
        let (name, survey) = (&found.name, self.survey);
        let (mut targets, is_certain) = recursion::targets(name, self.caller(found), survey);
        let is_call = |it: &Node| !it.is(Role::Wrapper) && it.child("arguments").is_some();
        if let (&[only], NameUse::Call(Some(_))) = (&targets[..], name.role)
            && self.close_looks_left > 0
            && let Some(call) = name.node.ancestors().find(is_call)
        {
            self.close_looks_left -= 1;
            let function = survey.functions[only].node;
            let hands_on = name.is_member && !is_certain && is_all_it_does(call, function);
            if hands_on || of(call.language()).cannot_reach(call, function) {
                targets.clear();
            }
        }
        (targets, is_certain)
    }

    fn is_parameter(&self, found: &Found) -> bool {
        found.name.path.len() == 1
            && self.caller(found).is_some_and(|it| it.parameters.contains(found.name.text))
    }

    fn is_librarys(&self, found: &Found) -> bool {
        let root = found.paths[0][0].as_str();
        let is_students = self.bound.contains(root)
            || self.survey.modules.contains(root)
            || self.survey.conventions.own_object.contains(&root)
            || root.is_empty();
        found.paths[0].len() > 1 && !is_students && self.survey.conventions.has_methods
    }

    fn is_own(&self, found: &Found, has_targets: bool) -> Option<bool> {
        let (name, path, types) = (&found.name, &found.paths[0], &self.survey.types);
        Some(match name.role {
            // The parser may have taken a call for a declaration.
            NameUse::Bound if found.is_misread => true,
            NameUse::Bound => return None,
            _ if self.is_librarys(found) => false,
            NameUse::Value if name.path.len() > 1 || self.bound.contains(name.text) => return None,
            NameUse::Value => false,
            // In C++, `vector<int> v(count)` reads as a prototype that takes a `count`.
            NameUse::Type if name.is_bare_parameter => self.bound.contains(name.text),
            NameUse::Type => types.contains(name.text),
            NameUse::Call(_) => {
                let is_field = name.is_member && !self.survey.conventions.has_methods;
                let is_from_own_file = path.len() > 1
                    && self.survey.modules.contains(path[0].as_str())
                    && self.survey.by_name.contains_key(name.text);
                has_targets
                    || self.is_parameter(found)
                    || is_field
                    || is_from_own_file
                    || types.contains(name.text)
            }
        })
    }
}

/// As in `def sort(self): self.items.sort()`. Were that call its own, it could never end.
fn is_all_it_does(call: Node, function: Node) -> bool {
    let steps: Vec<_> = function.child("body").into_iter().flat_map(Node::parts).take(2).collect();
    matches!(steps[..], [step] if step.parts().next().is_some_and(|it| it.bytes() == call.bytes())
        && step.bytes().start == call.bytes().start && step.kind().ends_with("_statement"))
}
