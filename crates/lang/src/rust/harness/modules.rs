//! Bringing into sight what a probe names and the student keeps in a module, perhaps in private.

use crate::harness::assembly::Assembly;
use crate::harness::names::Names;
use crate::source::file_name;
use crate::syntax::{Node, Splice, spliced};
use std::collections::BTreeMap;

/// The path of each of `wanted` that is not in the root, and is made public where it is.
pub fn expose(assembly: &mut Assembly, root: &str, mut wanted: Names) -> BTreeMap<String, String> {
    let mut imported = Names::new();
    assembly.read(root, |tree| {
        for item in tree.root().children() {
            wanted.remove(item.child("name").map_or("", Node::text));
            if item.is_import() {
                imported.extend(item.tokens().map(|token| token.text().to_owned()));
            }
        }
    });
    wanted = &wanted - &imported;
    let mut found = Vec::new();
    // Each with the path of its module. `mod a;` in the module `b` is in the folder `b`.
    let mut files = vec![(root.to_owned(), String::new())];
    let folder = &root[..root.len() - file_name(root).len()];
    while let Some((file, module)) = files.pop() {
        let mut splices = Vec::new();
        assembly.read(&file, |tree| {
            let mut lists = vec![(tree.root(), module)];
            while let Some((list, module)) = lists.pop() {
                for (item, name) in items(list) {
                    let inner = format!("{module}{name}::");
                    match (item.kind(), item.child("body")) {
                        ("mod_item", Some(body)) => lists.push((body, inner)),
                        ("mod_item", None) => {
                            let stem = format!("{folder}{}{name}", module.replace("::", "/"));
                            let paths = [format!("{stem}.rs"), format!("{stem}/mod.rs")];
                            files.extend(paths.map(|path| (path, inner.clone())));
                        }
                        _ if wanted.contains(name) => found.push((name.to_owned(), module.clone())),
                        _ => continue,
                    }
                    splices.extend(made_public(item));
                }
            }
        });
        if !splices.is_empty() {
            assembly.put(&file, spliced(&assembly.text(&file), &splices));
        }
    }
    // Of two with one name the last counts, which is one whose module the root imports from.
    found.sort_by_key(|(_, module)| module.split("::").any(|part| imported.contains(part)));
    found
        .into_iter()
        .map(|(name, module)| (name.clone(), format!("crate::{module}{name}")))
        .collect()
}

/// Each with its name. One under `#[cfg(test)]`, or any other condition, may not be built.
fn items(list: Node<'_>) -> Vec<(Node<'_>, &str)> {
    let (mut items, mut is_conditional) = (Vec::new(), false);
    for item in list.parts() {
        if item.kind() == "attribute_item" {
            is_conditional |= item.has_token("cfg");
        } else if !std::mem::take(&mut is_conditional) && item.kind() != "macro_definition" {
            items.extend(item.child("name").map(|name| (item, name.text())));
        }
    }
    items
}

fn made_public(item: Node) -> Option<Splice> {
    let first = item.children().next()?;
    match first.kind() {
        "visibility_modifier" if first.text() == "pub" => None,
        "visibility_modifier" => Some(Splice::new(first.bytes(), "pub(crate)")),
        _ => Some(Splice::insert(first.bytes().start, "pub(crate) ")),
    }
}
