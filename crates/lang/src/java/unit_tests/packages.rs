//! Making the names in the teacher's code mean the right classes: the student's in whatever package
//! they chose, and the framework's whatever the student's are called.

use super::jars::holds;
use super::source::{Outline, imported, is_library, line_ends};
use crate::harness::Assembly;
use crate::java::harness::classes::package_declaration;
use crate::syntax::{Splice, Tree, spliced};

/// What tests assert with. A name such as `Order` is the framework's only as an annotation.
const ASSERTING: [&str; 9] = [
    "Assert",
    "Assertions",
    "Assume",
    "Assumptions",
    "CoreMatchers",
    "MatcherAssert",
    "Matchers",
    "TestCase",
    "Truth",
];

/// A file's path, and the names in it.
pub type Unit = (String, Outline);

/// Moves a program that is all in one package to where the tests look for it, so that they also
/// reach what is not public. Any other is imported by [`imports_for`].
pub fn move_program(assembly: &mut Assembly, students: &mut [Unit], teachers: &[Unit]) {
    let Some(from) = students.first().map(|(_, it)| it.package.clone()) else { return };
    if students.iter().any(|(_, it)| it.package != from) {
        return;
    }
    let classes: Vec<_> = students.iter().flat_map(|(_, it)| it.classes.clone()).collect();
    let wanted: Vec<_> =
        teachers.iter().filter_map(|(_, it)| sought_in(it, &classes, &from)).collect();
    let Some(to) = wanted.first().filter(|_| !wanted.contains(&from)) else { return };
    let imports_member =
        |import: &String| import.strip_prefix(&from).is_some_and(|it| it.contains('.'));
    // Nothing can be imported from a class that has no package.
    if to.is_empty() && students.iter().any(|(_, it)| it.imports.iter().any(imports_member)) {
        return;
    }
    for (path, outline) in students {
        let text = assembly.read(path, |tree| moved(tree, &from, to, &classes));
        if !text.is_empty() {
            assembly.put(path, text);
            outline.package.clone_from(to);
        }
    }
}

/// The package in which this file of the teacher's looks for one of the student's classes.
fn sought_in(teachers: &Outline, classes: &[String], own_package: &str) -> Option<String> {
    let is_used =
        |class: &&String| teachers.mentions(class) && !teachers.annotations.contains(class);
    let used: Vec<_> = classes.iter().filter(is_used).collect();
    used.first()?;
    let is_course =
        |it: &&String| !is_library(it) && !it.starts_with("java.") && !it.starts_with("javax.");
    let imports = || teachers.imports.iter().filter(is_course);
    let by_name = |import: &String| {
        let at = used.iter().find_map(|class| format!("{import}.").find(&format!(".{class}.")))?;
        Some(import[..=at].to_owned())
    };
    let first = own_package.split('.').next().unwrap_or_default();
    let is_qualified =
        teachers.package != own_package && teachers.mentions(first) && imports().count() == 0;
    if is_qualified || imports().any(|it| it.strip_suffix('*') == Some(own_package)) {
        return Some(own_package.to_owned());
    }
    imports().find_map(by_name).or(Some(teachers.package.clone()))
}

fn moved(tree: &Tree, from: &str, to: &str, classes: &[String]) -> String {
    let declaration = to.strip_suffix('.').map_or(String::new(), |name| format!("package {name};"));
    let mut splices = vec![match package_declaration(tree) {
        Some(old) => Splice::new(old.bytes(), declaration + &line_ends(old.text())),
        None => Splice::insert(0, declaration),
    }];
    for node in tree.root().descendants().filter(|_| !from.is_empty()) {
        let is_own = |name: &str| {
            name.strip_prefix(from)
                .is_some_and(|it| it == "*" || classes.iter().any(|class| class == it))
        };
        if imported(node).is_some_and(|name| is_own(&name)) {
            splices.push(Splice::new(node.bytes(), line_ends(node.text())));
        } else if node.kind() != "import_declaration" && is_own(node.text()) {
            let start = node.bytes().start;
            splices.push(Splice::new(start..start + from.len(), to));
        }
    }
    // An import that goes is wider than the name in it, and must come first.
    splices.dedup_by(|inner, outer| inner.bytes.end <= outer.bytes.end);
    spliced(tree.text, &splices)
}

/// The imports to add to a file of the teacher's. One by name goes before a class of the same package.
pub fn imports_for(teachers: &Outline, students: &[Unit], assembly: &Assembly) -> String {
    let wildcards = || teachers.imports.iter().filter_map(|it| it.strip_suffix('*'));
    let is_visible =
        |package: &str| package == teachers.package || wildcards().any(|it| it == package);
    let mut imports = String::new();
    for class in students.iter().flat_map(|(_, it)| &it.classes) {
        let is_imported = teachers.imports.iter().any(|it| it.rsplit('.').next() == Some(class));
        if is_imported || !teachers.mentions(class) || teachers.classes.contains(class) {
            continue;
        }
        let is_in_jar = |package: &&str| {
            let entry = format!("{}{class}.class", package.replace('.', "/"));
            assembly.libraries.iter().any(|jar| holds(jar, &entry))
        };
        let owners = students.iter().filter(|(_, it)| it.classes.contains(class));
        let packages: Vec<_> = owners.map(|(_, it)| &*it.package).collect();
        let is_frameworks = teachers.annotations.contains(class) || ASSERTING.contains(&&**class);
        let package = match packages[..] {
            _ if is_frameworks => wildcards().find(is_in_jar),
            [only] if !only.is_empty() && !is_visible(only) => Some(only),
            _ => None,
        };
        imports.extend(package.map(|package| format!("import {package}{class};")));
    }
    imports
}
