//! Reads the trees, and tells the student's own names from a library's.

use super::constructs;
use super::functions::Function;
use super::imports::Imports;
use super::names::{Name, NameUse};
use super::recursion::{self, Call, MOST_NAMESAKES};
use super::uses::{Use, What};
use crate::syntax::{Grammar, Node, Tree};
use std::collections::{HashMap, HashSet};

/// A name outside the imports, and the function that it stands in.
struct Found<'t> {
    name: Name<'t>,
    file: usize,
    line: usize,
    within: Option<usize>,
}

/// The first pass, which finds out what is the student's own.
#[derive(Default)]
pub struct Survey<'t> {
    pub uses: Vec<Use>,
    names: Vec<Found<'t>>,
    functions: Vec<Function<'t>>,
    /// One for each file.
    imports: Vec<Imports>,
    /// What `import` calls the student's own files.
    pub modules: HashSet<&'t str>,
    types: HashSet<&'t str>,
}

impl<'t> Survey<'t> {
    pub fn read(&mut self, tree: &'t Tree, file: usize) {
        let (mut imports, mut leaves, mut homes) = (Imports::default(), Vec::new(), Vec::new());
        // The functions that are open, each with the offset where it ends.
        let mut open: Vec<(usize, usize)> = Vec::new();
        let mut skipped_until = 0;
        for node in tree.root().descendants() {
            let (bytes, line) = (node.bytes(), node.line());
            if bytes.start < skipped_until || bytes.is_empty() {
                continue;
            }
            let mut add = |what, is_certain| self.uses.push(Use { what, file, line, is_certain });
            if node.is_import() && node.kind() != "package_declaration" {
                for path in imports.add(node) {
                    let is_own =
                        path.first().is_some_and(|root| self.modules.contains(root.as_str()));
                    (1..=path.len())
                        .for_each(|end| add(What::Import(path[..end].to_vec()), !is_own));
                }
                if tree.grammar != Grammar::Cpp {
                    add(What::Construct("import"), true);
                }
            }
            if node.is_import() || node.is_comment() {
                skipped_until = bytes.end;
                continue;
            }
            constructs::of(node).into_iter().for_each(|it| add(What::Construct(it), true));
            while open.pop_if(|(_, end)| *end <= bytes.start).is_some() {}
            if let Some(function) = Function::defined_by(node) {
                open.push((self.functions.len(), bytes.end));
                self.functions.push(function);
            }
            if node.children().next().is_none() {
                leaves.push(node);
                homes.push(open.last().map(|&(function, _)| function));
            }
        }
        for (at, (&leaf, within)) in leaves.iter().zip(homes).enumerate() {
            if leaf.kind().ends_with("identifier") || leaf.kind() == "primitive_type" {
                let mut name = Name::at(&leaves, at);
                if leaf.kind() == "primitive_type" {
                    name.role = NameUse::Type;
                } else if name.role == NameUse::Bound && declares_type(leaf) {
                    self.types.insert(name.text);
                }
                self.names.push(Found { name, file, line: leaf.line(), within });
            }
        }
        self.imports.push(imports);
    }

    pub fn into_uses(mut self, grammar: Grammar) -> Vec<Use> {
        let bound = self.names.iter().filter(|it| it.name.role == NameUse::Bound);
        let bound: HashSet<_> = bound.map(|it| it.name.text).collect();
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        for (index, function) in self.functions.iter().enumerate() {
            by_name.entry(function.name).or_default().push((index, function));
        }
        let mut calls = Vec::new();
        for &Found { ref name, file, line, within } in &self.names {
            let mut paths = self.imports[file].resolve(&name.path);
            let root = paths[0][0].as_str();
            let is_students = bound.contains(root)
                || self.modules.contains(root)
                || ["", "self", "Self", "this"].contains(&root);
            let is_librarys = paths[0].len() > 1 && !is_students && grammar != Grammar::C;
            let caller = within.map(|function| &self.functions[function]);
            let is_own = match name.role {
                NameUse::Bound => continue,
                _ if is_librarys => false,
                NameUse::Value if name.path.len() > 1 || bound.contains(name.text) => continue,
                NameUse::Value => false,
                NameUse::Type => self.types.contains(name.text),
                NameUse::Call(_) => {
                    let namesakes = by_name.get(name.text).map_or(&[][..], Vec::as_slice);
                    let namesakes = &namesakes[..namesakes.len().min(MOST_NAMESAKES)];
                    let (targets, is_certain) =
                        recursion::targets(name, caller, namesakes, grammar);
                    if let Some(from) = within {
                        calls.extend(targets.iter().map(|&to| Call {
                            from,
                            to,
                            file,
                            line,
                            is_certain,
                        }));
                    }
                    let is_parameter = name.path.len() == 1
                        && caller.is_some_and(|it| it.parameters.contains(name.text));
                    let is_field = name.is_member && grammar == Grammar::C;
                    let is_from_own_file =
                        paths[0].len() > 1 && self.modules.contains(root) && !namesakes.is_empty();
                    !targets.is_empty()
                        || is_parameter
                        || is_field
                        || is_from_own_file
                        || self.types.contains(name.text)
                }
            };
            // C++ finds `std::sort` by its arguments, even with no `using`.
            if grammar == Grammar::Cpp && !name.is_member {
                paths.push(vec!["std".to_owned(), name.text.to_owned()]);
            }
            let what =
                if matches!(name.role, NameUse::Call(_)) { What::Call } else { What::Mention };
            self.uses.extend(paths.into_iter().map(|it| Use {
                what: what(it),
                file,
                line,
                is_certain: !is_own,
            }));
        }
        let certain: Vec<_> = calls.iter().copied().filter(|call| call.is_certain).collect();
        for (calls, is_certain) in [(certain, true), (calls, false)] {
            if let Some(Call { file, line, .. }) =
                recursion::on_a_cycle(&calls, self.functions.len())
            {
                self.uses.push(Use { what: What::Construct("recursion"), file, line, is_certain });
            }
        }
        self.uses
    }
}

fn declares_type(name: Node) -> bool {
    let parent = name.parent().map_or("", Node::kind);
    name.kind() == "type_identifier"
        || ["class_", "enum_", "interface_", "record_"].iter().any(|it| parent.starts_with(it))
}
