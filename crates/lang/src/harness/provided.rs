//! Fitting a student's program to a `main` that the teacher provides.

use super::assembly::{Assembly, file_name};
use super::test_file::captures;
use super::{c_family, python};
use crate::source::Lexed;
use seedjudge_core::model::{Language, Program, SourceFile};

fn has_main(file: &SourceFile) -> bool {
    let text = String::from_utf8_lossy(&file.bytes);
    match Language::of_file(&file.path) {
        Some(Language::Python) => file_name(&file.path) == "main.py",
        Some(language) => Lexed::new(&text, language).find(&["main", "("]).is_some(),
        None => false,
    }
}

/// The program with the teacher's files in it. A `main` among those is the one that runs.
/// Nothing for a language that needs no fitting.
pub fn with_provided_main(program: &Program, provided: &[SourceFile]) -> Option<Assembly> {
    let mut assembly = Assembly::of(program, provided);
    let is_main = |file: &&SourceFile| {
        Language::of_file(&file.path) == Some(program.language) && has_main(file)
    };
    let main = provided.iter().find(is_main);
    match (program.language, main) {
        (Language::C | Language::Cpp, _) => {
            let own = c_family::add_provided_units(&mut assembly);
            if provided
                .iter()
                .any(|file| assembly.program.units.contains(&file.path) && has_main(file))
            {
                own.iter().for_each(|unit| c_family::set_main_aside(&mut assembly, unit));
            }
        }
        (Language::Rust, Some(main)) => {
            let modules = captures(r"^\s*(?:pub\s+)?mod\s+(\w+)\s*;", &assembly.text(&main.path));
            assembly.rename_only_unit(modules.into_iter().map(|name| name + ".rs"));
            assembly.program.units = vec![main.path.clone()];
        }
        (Language::Python, Some(main)) => python::run_script(&mut assembly, &main.path),
        (Language::Rust | Language::Python, None) => {}
        _ => return None,
    }
    Some(assembly)
}
