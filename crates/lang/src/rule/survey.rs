//! The first pass over the trees, which collects names, functions and constructs.

use super::constructs::{self, SHAPES};
use super::functions::Function;
use super::imports::{Imports, Path};
use super::misread::Misread;
use super::names::{Name, NameUse};
use super::usage::{Use, What};
use super::{Conventions, NodeTest, reach};
use crate::of;
use crate::syntax::{Node, Role, Tree};
use std::collections::{HashMap, HashSet};

/// A name outside the imports, and the function that it stands in.
pub struct Found<'t> {
    pub name: Name<'t>,
    /// What it may stand for, by the file's imports.
    pub paths: Vec<Path>,
    pub file: usize,
    pub within: Option<usize>,
    /// It comes after a `return`, or under `if (0)`.
    pub is_dead: bool,
    pub is_misread: bool,
}

impl Found<'_> {
    /// The name that it was imported under is not the function's own.
    pub fn meant(&self) -> &str {
        self.paths[0].last().map_or(self.name.text, String::as_str)
    }
}

#[derive(Default)]
pub struct Survey<'t> {
    /// Each with the function that it stands in.
    pub uses: Vec<(Use, Option<usize>)>,
    pub names: Vec<Found<'t>>,
    pub functions: Vec<Function<'t>>,
    /// The indices of the functions of each name.
    pub by_name: HashMap<&'t str, Vec<usize>>,
    /// What `import` calls the student's own files.
    pub modules: HashSet<&'t str>,
    pub types: HashSet<&'t str>,
    /// Names that are declared as something other than a function.
    pub variables: HashSet<&'t str>,
    /// Functions with a default argument, which only a prototype may show.
    pub with_defaults: HashSet<&'t str>,
    /// Where functions start and end is in doubt, in some file.
    pub is_shapeless: bool,
    pub conventions: Conventions,
}

impl<'t> Survey<'t> {
    pub fn read(&mut self, tree: &'t Tree, file: usize, is_global: &mut NodeTest<'t>) {
        let (mut imports, mut leaves, mut places) = (Imports::default(), Vec::new(), Vec::new());
        let misread = Misread::of(tree);
        self.is_shapeless |= misread.is_shapeless;
        let has_goto = tree.root().has_token("goto");
        // The functions that are open, each with the offset where it ends.
        let mut open: Vec<(usize, usize)> = Vec::new();
        let (mut skipped_until, mut dead) = (0, 0..0);
        for node in tree.root().descendants() {
            let (bytes, line) = (node.bytes(), node.line());
            if bytes.start < skipped_until || bytes.is_empty() {
                continue;
            }
            if node.is_import() && !node.is(Role::Package) {
                self.add_imports(node, imports.add(node), file);
            }
            if node.is_import() || node.is_comment() {
                skipped_until = bytes.end;
                continue;
            }
            let is_misread = misread.covers(node);
            if bytes.start >= dead.end && !has_goto && !is_misread {
                dead = reach::dead_code(node).unwrap_or(dead);
            }
            let is_dead = dead.contains(&bytes.start);
            while open.pop_if(|(_, end)| *end <= bytes.start).is_some() {}
            let within = open.last().map(|&(function, _)| function);
            let global = is_global(node).then_some("global");
            for construct in constructs::of(node).into_iter().chain(global) {
                let is_certain = !(is_misread && node.is_named() && SHAPES.contains(&construct));
                let what = What::Construct(construct);
                self.uses.push((Use { what, file, line, is_certain, can_run: !is_dead }, within));
            }
            if let Some(function) = Function::defined_by(node) {
                open.push((self.functions.len(), bytes.end));
                self.by_name.entry(function.name).or_default().push(self.functions.len());
                self.functions.push(function);
            }
            if node.field() == Some("default_value") {
                let head = node.ancestors().nth(2).and_then(|it| it.child("declarator"));
                self.with_defaults.extend(head.map(Node::text));
            }
            if node.children().next().is_none() {
                leaves.push(node);
                places.push((within, is_dead, is_misread));
            }
        }
        for (at, (&leaf, (within, is_dead, is_misread))) in leaves.iter().zip(places).enumerate() {
            if leaf.kind().ends_with("identifier") || leaf.is(Role::Primitive) {
                let name = self.name_at(&leaves, at);
                let paths = imports.resolve(&name.path);
                self.names.push(Found { name, paths, file, within, is_dead, is_misread });
            }
        }
    }

    /// An import or a header, which counts wherever it stands.
    pub fn add(&mut self, what: What, file: usize, line: usize, is_certain: bool) {
        self.uses.push((Use { what, file, line, is_certain, can_run: true }, None));
    }

    fn add_imports(&mut self, node: Node, paths: Vec<Path>, file: usize) {
        let line = node.line();
        for path in paths {
            let is_own = path.first().is_some_and(|root| self.modules.contains(root.as_str()));
            for end in 1..=path.len() {
                self.add(What::Import(path[..end].to_vec()), file, line, !is_own);
            }
        }
        if !of(node.language()).is_lookalike(node) {
            self.add(What::Construct("import"), file, line, true);
        }
    }

    fn name_at(&mut self, leaves: &[Node<'t>], at: usize) -> Name<'t> {
        let (leaf, mut name) = (leaves[at], Name::at(leaves, at));
        let heads_function = leaf.is_in(Role::Function) || leaf.is_in(Role::Signature);
        let heads_type = leaf.kind() == "type_identifier" || leaf.is_in(Role::Class);
        if leaf.is(Role::Primitive) {
            name.role = NameUse::Type;
        } else if name.role == NameUse::Bound && heads_type {
            self.types.insert(name.text);
        } else if name.role == NameUse::Bound && !heads_function {
            self.variables.insert(name.text);
        }
        name
    }
}
