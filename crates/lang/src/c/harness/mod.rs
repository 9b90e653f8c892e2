//! The harness for C and C++. Its `main` is a unit of its own, and its header comes ahead of the
//! student's code, so that no macro of theirs reaches either.

mod hosts;
mod snippets;

use super::CFamily;
use crate::harness::assembly::Assembly;
use crate::harness::names::{functions_of, words};
use crate::harness::{Harness, Probe};
use crate::source::file_name;
use crate::source::patterns::captures;
use crate::syntax::{Node, Splice, spliced};
use seedjudge_core::model::{Language, is_header};

const HEADER: (&str, &str) = ("seedjudge_harness.h", include_str!("runtime/harness.h"));
/// The head of the function that runs a probe by its number.
const RUN: &str = "SEEDJUDGE_EXTERN void seedjudge_run(seedjudge_int seedjudge_number)";
/// gcc turns a loop that does the work of one of these into a call, also in the function itself.
const MADE_OF_LOOPS: [&str; 4] = ["memcpy", "memmove", "memset", "strlen"];

impl Harness for CFamily {
    fn has_harness(&self) -> bool {
        true
    }

    fn add_harness(&self, assembly: &mut Assembly, probes: &[&Probe]) {
        if probes.is_empty() {
            super::unit_tests::leave_out_own_tests(assembly);
        }
        let own = add_provided_units(assembly);
        for unit in assembly.program.units.clone() {
            set_main_aside(assembly, &unit);
        }
        let entry = format!("seedjudge_entry.{}", assembly.program.language.id());
        assembly.program.units.push(entry.clone());
        if probes.is_empty() {
            return assembly.put(&entry, "int main(void) { return 0; }\n");
        }
        add_header(assembly);
        assembly.put(&entry, "#include \"seedjudge_entry.h\"\n");
        snippets::add(assembly, own, &entry, probes);
        assembly.put("seedjudge_entry.h", include_str!("runtime/entry.h"));
    }

    fn fit_provided(&self, assembly: &mut Assembly) -> bool {
        let own = add_provided_units(assembly);
        let mut teachers = assembly.program.units.iter().filter(|unit| !own.contains(unit));
        if teachers.any(|unit| assembly.has_main(unit)) {
            own.iter().for_each(|unit| set_main_aside(assembly, unit));
        }
        true
    }

    /// `vector<int> v(N);` reads as a prototype too, so a parameter must be more than one name.
    fn is_prototype(&self, node: Node) -> bool {
        let is_one_name = |it: Node| it.parts().all(|part| part.kind() == "type_identifier");
        let mut outer = node.ancestors().skip_while(|it| it.kind().ends_with("_declarator"));
        node.kind() == "function_declarator"
            && node.child("declarator").is_some_and(|it| it.kind() == "identifier")
            && node.child("parameters").is_some_and(|it| !it.parts().any(is_one_name))
            && outer.next().is_some_and(|it| it.kind() == "declaration")
    }

    fn borrows_calls_from(&self) -> Option<Language> {
        (*self == Self::Cpp).then_some(Language::C)
    }
}

pub(super) fn includes_of(text: &str) -> Vec<String> {
    captures(r#"^\s*#\s*include\s*["<]([^">]+)"#, text)
}

/// With the flags that any code of ours or the teacher's needs beside the student's.
pub(super) fn add_header(assembly: &mut Assembly) {
    assembly.problem_flags =
        assembly.problem_flags.iter().filter_map(|it| as_warning(it)).collect();
    keep_own_functions(assembly);
    assembly.put(HEADER.0, HEADER.1);
    assembly.flags.extend(["-include", HEADER.0].map(String::from));
}

/// The flag that warns where this one rejects.
fn as_warning(flag: &str) -> Option<String> {
    match flag.strip_prefix("-Werror") {
        Some("") => None,
        Some(rest) => Some(format!("-W{}", rest.trim_start_matches(['=', '-']))),
        None if flag.ends_with("-pedantic-errors") => Some("-pedantic".into()),
        None => Some(flag.to_owned()),
    }
}

/// gcc knows what the library's `strlen` returns, and would not call the student's.
fn keep_own_functions(assembly: &mut Assembly) {
    let is_plain = |name: &&String| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let own = functions_of(&assembly.program.files);
    assembly.flags.extend(own.iter().filter(is_plain).map(|name| format!("-fno-builtin-{name}")));
    if MADE_OF_LOOPS.iter().any(|name| own.contains(*name)) {
        assembly.flags.push("-DSEEDJUDGE_KEEP_LOOPS".into());
    }
}

/// Returns the student's units. One that the teacher's code includes is no longer among them.
pub(super) fn add_provided_units(assembly: &mut Assembly) -> Vec<String> {
    if !assembly.provided.is_empty() {
        // A course's header is often included as a system's is: `<cs50.h>`.
        assembly.flags.push("-idirafter.".into());
    }
    let language = assembly.program.language;
    let paths: Vec<_> = assembly.provided.iter().map(|file| file.path.clone()).collect();
    let stem = |path: &str| path.rsplit_once('.').map(|(stem, _)| stem.to_owned());
    let is_unit = |path: &&String| match Language::of_file(path) {
        Some(own) if own == language => true,
        // A library in C serves C++ too, unless it is also given in C++.
        Some(Language::C) => !paths.iter().any(|it| {
            stem(it) == stem(path) && it != *path && Language::of_file(it) == Some(language)
        }),
        _ => false,
    };
    let units: Vec<_> = paths.iter().filter(is_unit).cloned().collect();
    let included = units.iter().flat_map(|unit| includes_of(&assembly.text(unit)));
    let included = included.filter(|path| Language::of_file(path).is_some());
    let included: Vec<_> = included.map(|path| file_name(&path).to_owned()).collect();
    assembly.rename_only_unit(included.clone());
    let is_included = |unit: &String| included.iter().any(|name| name == file_name(unit));
    for unit in assembly.program.units.clone().iter().filter(|unit| is_included(unit)) {
        // In one unit with the teacher's, it cannot be the weaker of two.
        let renames: Vec<_> = assembly.read(unit, |tree| {
            let mains = tree.root().tokens().filter(|token| token.text() == "main");
            mains.map(|main| Splice::new(main.bytes(), "seedjudge_main")).collect()
        });
        assembly.put(unit, spliced(&assembly.text(unit), &renames));
    }
    assembly.program.units.retain(|unit| !is_included(unit));
    let own = assembly.program.units.clone();
    assembly.program.units.extend(units.into_iter().filter(|unit| !is_included(unit)));
    own
}

/// The linker then prefers ours, and the compiler still treats this one as a `main`. A macro or a
/// header may hold it, and the line does no harm where there is none, so the bare word is enough.
pub(super) fn set_main_aside(assembly: &mut Assembly, unit: &str) {
    let paths = assembly.program.files.iter().map(|file| &file.path);
    let mut parts = paths.filter(|path| *path == unit || is_header(path));
    if parts.any(|path| words(&assembly.text(path)).any(|word| word == "main")) {
        assembly.append(unit, "#pragma weak main");
    }
}
