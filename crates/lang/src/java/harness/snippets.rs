//! Calls and pieces of code go in one of the student's classes, the host, where its private methods
//! are in sight. A static method of another class is called by that class's name.

use super::classes::{self, Class, modifier};
use crate::harness::{Action, Assembly, Probe};
use crate::source::file_name;
use crate::syntax::{Node, Splice, Tree, spliced};
use seedjudge_core::model::Language;
use std::collections::BTreeMap;

/// A compact source file does not build without a `main`, which a student need not write.
pub fn complete_compact_files(assembly: &mut Assembly, paths: &[String]) {
    for path in paths {
        let text = assembly.text(path);
        let Ok(tree) = Tree::parse(&text, Language::Java) else { continue };
        // Beside a class, a method outside it is a slip, and javac's words on that stand.
        if let [file] = &Class::all_in(path, &tree)[..]
            && file.is_file()
            && file.methods("main").next().is_none()
        {
            assembly.append(path, "void main() {}");
        }
    }
}

/// Returns the host's full name, or else the report that each probe is to give.
pub fn add(assembly: &mut Assembly, paths: &[String], probes: &[&Probe]) -> Result<String, String> {
    let texts: Vec<_> = paths.iter().map(|path| assembly.text(path)).collect();
    let trees = paths.iter().zip(&texts).map(|(path, text)| parse(path, text));
    let trees: Vec<_> = trees.collect::<Result<_, _>>()?;
    let classes: Vec<_> =
        paths.iter().zip(&trees).flat_map(|(path, tree)| Class::all_in(path, tree)).collect();
    let lambdas: Vec<_> = probes.iter().map(|probe| lambda_for(probe)).collect();
    let snippets = lambdas.iter().map(|text| parse("the case", text));
    let snippets: Vec<_> = snippets.collect::<Result<_, _>>()?;
    let host = host_among(&classes, &snippets).ok_or_else(|| why_no_host(&trees))?;

    let mut changes: BTreeMap<&str, Vec<Splice>> = BTreeMap::new();
    let mut qualified = Vec::new();
    for snippet in &snippets {
        let mut prefixes = Vec::new();
        for call in bare_calls(snippet).filter(|call| host.method_for(*call).is_none()) {
            let Some((class, method)) = static_method_for(call, &classes) else { continue };
            let prefix = format!("{}{}.", classes::package(class.tree), class.name);
            prefixes.push(Splice::insert(call.bytes().start, prefix));
            let opened = modifier(method, "private").map(|it| Splice::new(it.bytes(), ""));
            changes.entry(class.path).or_default().extend(opened);
        }
        qualified.push(spliced(snippet.text, &prefixes));
    }
    if snippets.iter().any(names_a_collection) {
        let start = classes::package_declaration(host.tree).map_or(0, |it| it.bytes().end);
        changes.entry(host.path).or_default().push(Splice::insert(start, "import java.util.*;"));
    }
    let in_hosts_file = changes.remove(host.path).unwrap_or_default();
    for (path, splices) in changes {
        assembly.put(path, spliced(&assembly.text(path), &splices));
    }
    leave_open(assembly, host, &in_hosts_file);

    let modifier = if host.runs_as_object() { "" } else { "static " };
    for (probe, lambda) in probes.iter().zip(qualified) {
        // It names nothing of `java.lang`, where a student's class may stand in the way.
        let (ours, number) = ("seedjudge_harness.SeedjudgeHarness", probe.number);
        let lambda = lambda.trim_end_matches(';');
        let method = format!(
            "{modifier}{ours}.Value seedjudge_probe_{number}() {{ return {ours}.probe({lambda}); }}"
        );
        assembly.append_probe(host.path, probe, &method);
    }
    if !host.is_file() {
        assembly.append(host.path, "}");
    }
    Ok(classes::package(host.tree) + &host.name)
}

fn parse<'a>(name: &str, text: &'a str) -> Result<Tree<'a>, String> {
    Tree::parse(text, Language::Java).map_err(|why| format!("?{name} {why}"))
}

/// As a statement, so that it parses by itself.
fn lambda_for(probe: &Probe) -> String {
    let text = probe.text(Language::Java).unwrap_or_default();
    match probe.action {
        Action::Call(_) => format!("() -> {}\n;", text.trim().trim_end_matches(';')),
        _ => format!("() -> {{ {text}\n}};"),
    }
}

/// The calls with no object or class before them, but for those of a snippet's own methods.
fn bare_calls<'t>(snippet: &'t Tree) -> impl Iterator<Item = Node<'t>> {
    let name = |node: Node<'t>| node.child("name").map(Node::text);
    let of_kind = move |kind| snippet.root().descendants().filter(move |it| it.kind() == kind);
    let declared: Vec<_> = of_kind("method_declaration").map(name).collect();
    of_kind("method_invocation")
        .filter(move |it| it.child("object").is_none() && !declared.contains(&name(*it)))
}

/// The class that answers the most calls. Of several, one in the first file: the class that the
/// file is named after, or else the one with `main`.
fn host_among<'c, 't>(classes: &'c [Class<'t>], snippets: &[Tree]) -> Option<&'c Class<'t>> {
    let calls: Vec<_> = snippets.iter().flat_map(|it| bare_calls(it)).collect();
    let first_path = classes.first()?.path;
    classes.iter().filter(|class| !class.is_nested).min_by_key(|class| {
        let answers = |call: Node| {
            let method = class.method_for(call);
            method.is_some_and(|it| class.runs_as_object() || modifier(it, "static").is_some())
        };
        // javac's words on a method with other parameters help more than "there is none".
        let has_namesake =
            |call: Node| call.child("name").is_some_and(|it| class.methods(it.text()).count() > 0);
        (
            calls.iter().filter(|it| !answers(**it)).count(),
            calls.iter().filter(|it| !has_namesake(**it)).count(),
            class.path != first_path,
            class.name != classes::stem(class.path),
            class.methods("main").next().is_none(),
        )
    })
}

fn why_no_host(trees: &[Tree]) -> String {
    match trees.iter().any(|tree| tree.root().descendants().any(|it| it.kind() == "ERROR")) {
        true => "?seedjudge cannot read the program's classes".to_owned(),
        false => "!your code has no class".to_owned(),
    }
}

fn static_method_for<'c, 't>(
    call: Node,
    classes: &'c [Class<'t>],
) -> Option<(&'c Class<'t>, Node<'t>)> {
    // No other class can name a compact source file's.
    let named = classes.iter().filter(|class| !class.is_file());
    let mut found = named.filter_map(|class| Some((class, class.method_for(call)?)));
    found.find(|(_, method)| modifier(*method, "static").is_some())
}

fn names_a_collection(snippet: &Tree) -> bool {
    let mut words = snippet.root().tokens().map(Node::text);
    words.any(|word| ["List", "Map", "Set", "Arrays"].iter().any(|it| word.ends_with(it)))
}

/// Makes the changes, and ends the file before the host's closing brace. The classes after the host
/// move to a file of the same name, and keep their line numbers.
fn leave_open(assembly: &mut Assembly, host: &Class, changes: &[Splice]) {
    let (text, end) = (host.tree.text, host.body.bytes().end);
    let with = |cut: Splice| spliced(text, &[changes, &[cut]].concat());
    if host.is_file() {
        return assembly.put(host.path, spliced(text, changes));
    }
    if !text[end..].trim().is_empty() {
        let moved = classes::header_end(host.tree)..end;
        let line_ends: String = text[moved.clone()].matches('\n').collect();
        let rest = format!("seedjudge_rest/{}", file_name(host.path));
        assembly.put(&rest, with(Splice::new(moved, line_ends)));
        assembly.program.units.push(rest);
    }
    // The `;` ends an enum's constants.
    assembly.put(host.path, with(Splice::new(end - 1..text.len(), ";")));
}
