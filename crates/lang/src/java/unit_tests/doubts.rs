//! A package that the tests use may be a library that is missing, or the student's to write.

use super::assemble::TEACHERS_FOLDER;
use super::source::Outline;
use crate::harness::Assembly;

/// A doubt for when a test does not build. `unfound` are names such as `org.json.JSONObject`.
pub fn missing_library(runner: &Assembly, unfound: &[String]) -> Option<String> {
    let (mut classes, mut packages, mut imports) = (Vec::new(), Vec::new(), Vec::new());
    for path in runner.program.units.iter().filter(|it| !it.starts_with("seedjudge_harness/")) {
        let outline = runner.read(path, |tree| Outline::of(path, tree));
        if path.starts_with(TEACHERS_FOLDER) {
            imports.extend(outline.imports);
        } else {
            classes.extend(outline.classes);
            packages.push(outline.package);
        }
    }
    // The tests are listed with such a program, and no library would earn it anything.
    if classes.is_empty() {
        return None;
    }
    let is_defined = |name: &&String| name.split('.').any(|it| classes.iter().any(|own| own == it));
    packages.extend(imports.iter().filter(is_defined).map(|it| package_of(it)));
    let package = unfound.iter().map(|it| package_of(it)).find(|it| !packages.contains(it))?;
    Some(format!(
        "a test does not build, and the package `{}` may be a library that is missing. Add its jar \
        to `provide`, or give a `reference` if it is the students' to write",
        package.trim_end_matches('.')
    ))
}

/// With its last dot. It ends before the first later word that is not in lower case.
fn package_of(name: &str) -> String {
    let is_package = |(at, word): &(usize, &str)| *at == 0 || word.starts_with(char::is_lowercase);
    name.split('.').enumerate().take_while(is_package).flat_map(|(_, word)| [word, "."]).collect()
}
