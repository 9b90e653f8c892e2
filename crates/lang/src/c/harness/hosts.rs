//! Which of the student's units a call or a piece of code goes in.

use crate::c::build::left_out;
use crate::harness::names::{Names, Uses, declared_in, defined_in};
use crate::harness::{Assembly, Probe};
use crate::syntax::{Node, Tree};
use seedjudge_core::model::is_header;

pub struct Hosts<'a> {
    units: Vec<(&'a str, Unit)>,
    /// Any unit can be given a header.
    in_headers: Names,
}

#[derive(Default)]
struct Unit {
    declared: Names,
    defined: Names,
    /// Its functions, by their linkage.
    internal: Names,
    external: Names,
}

impl<'a> Hosts<'a> {
    /// `paths` is not empty.
    pub fn of(assembly: &Assembly, paths: &'a [String]) -> Self {
        if let [only] = paths {
            return Self { units: vec![(only, Unit::default())], in_headers: Names::new() };
        }
        let headers = assembly.program.files.iter().filter(|file| is_header(&file.path));
        Self {
            units: paths.iter().map(|path| (&**path, assembly.read(path, Unit::of))).collect(),
            in_headers: headers.flat_map(|file| assembly.read(&file.path, declared_in)).collect(),
        }
    }

    /// The first unit that hides no called function behind a static namesake, sees the most of
    /// what the code uses, and defines the most of what it calls.
    pub fn best_for(&self, uses: &Uses, has_prototype: impl Fn(&str) -> bool) -> &'a str {
        let is_external =
            |name: &&String| self.units.iter().any(|(_, it)| it.external.contains(*name));
        let mut needed = &(&(&uses.all - &uses.declared) - &self.in_headers) | &uses.called;
        needed.retain(|name| !(uses.called.contains(name) && has_prototype(name)));
        let faults = |unit: &Unit| {
            let only_internal = &unit.internal - &unit.external;
            (
                uses.called.intersection(&only_internal).filter(is_external).count(),
                needed.difference(&unit.declared).count(),
                uses.called.difference(&unit.defined).count(),
            )
        };
        self.units.iter().min_by_key(|(_, unit)| faults(unit)).expect("there is a unit").0
    }
}

impl Unit {
    fn of(tree: &Tree) -> Self {
        let mut unit =
            Self { declared: declared_in(tree), defined: defined_in(tree), ..Self::default() };
        let declared_static = declared_static(tree);
        let is_member = |it: Node| it.ancestors().any(|it| it.kind() == "field_declaration_list");
        for function in tree.root().descendants().filter(|it| it.is_function() && !is_member(*it)) {
            let is_unnamed =
                |it: Node| it.kind() == "namespace_definition" && it.child("name").is_none();
            let name = function.function_name().map(str::to_owned);
            if says_static(function)
                || name.as_ref().is_some_and(|name| declared_static.contains(name))
                || function.ancestors().any(is_unnamed)
            {
                unit.internal.extend(name);
            } else if function.child("declarator").is_some_and(|it| !is_qualified(it)) {
                unit.external.extend(name);
            }
        }
        unit
    }
}

/// The sources that are no units, and that a call must go in to reach a static function there.
pub fn left_out_hosts(assembly: &Assembly, units: &[String], probes: &[&Probe]) -> Vec<String> {
    let (program, language) = (&assembly.program, assembly.program.language);
    let is_wanted = |path: &String| {
        let defined = units.iter().flat_map(|unit| assembly.read(unit, defined_in)).collect();
        let only_here = &assembly.read(path, Unit::of).internal - &defined;
        let mut texts = probes.iter().filter_map(|probe| probe.text(language));
        texts.any(|text| !Uses::of(text, language).called.is_disjoint(&only_here))
    };
    left_out::unreached(program).iter().map(|file| file.path.clone()).filter(is_wanted).collect()
}

pub fn says_static(node: Node) -> bool {
    node.children().any(|it| it.text() == "static")
}

/// The functions with a `static` prototype. Their definitions need not repeat the word.
pub fn declared_static(tree: &Tree) -> Names {
    let is_static = |it: &Node| it.kind() == "declaration" && says_static(*it);
    let is_global = |it: &Node| it.ancestors().all(|outer| outer.kind() != "compound_statement");
    let declarations = tree.root().descendants().filter(is_static).filter(is_global);
    let parts = declarations.flat_map(|it| it.descendants());
    let names = parts.filter(|it| it.kind() == "function_declarator");
    names.filter_map(|it| Some(it.child("declarator")?.text().to_owned())).collect()
}

/// As the `Stack::push(int)` of a method that is defined outside its class.
fn is_qualified(declarator: Node) -> bool {
    declarator.text().split('(').next().is_some_and(|name| name.contains("::"))
}
