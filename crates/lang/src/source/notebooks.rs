//! Which of a submission's notebooks are part of its program.

use super::{File, Repair, SourceError, aside, jupyter_names};
use seedjudge_core::model::text::visible;
use seedjudge_core::model::{Description, Language, SourceFile};
use seedjudge_core::notebook::{
    GUESSED_NOTE, NotebookError::NoCode, as_script, holds_notebook, script_path,
};

pub fn script_of(file: &SourceFile) -> Result<SourceFile, SourceError> {
    let fault = |cause| SourceError::Notebook { path: visible(&file.path), cause };
    let script = as_script(file).map_err(fault)?;
    if holds_notebook(file) {
        jupyter_names::check(&String::from_utf8_lossy(&script.bytes)).map_err(fault)?;
    }
    Ok(script)
}

/// The files with each notebook as its script, and a note on each notebook that is left out.
/// `tests` is the text of the teacher's calls and tests.
pub fn with_scripts(
    files: &[SourceFile],
    languages: &[Description],
    tests: &str,
) -> Result<(Vec<SourceFile>, Vec<String>), SourceError> {
    let (notebooks, mut all): (Vec<_>, Vec<_>) = files.iter().cloned().partition(holds_notebook);
    let (mut notes, mut scripts) = (Vec::new(), Vec::new());
    for notebook in &notebooks {
        let name = visible(&notebook.path);
        if let Some(other) = program_beside(notebook, &all, languages, tests) {
            let is_export = other == script_path(&notebook.path);
            let is_sure = is_export || matches!(as_script(notebook), Err(NoCode));
            let doubt = if is_sure { "" } else { GUESSED_NOTE };
            notes.push(format!("{name} is left out: {} is graded{doubt}", visible(&other)));
            continue;
        }
        match script_of(notebook) {
            // Jupyter leaves an `Untitled.ipynb` wherever it was opened.
            Err(empty @ SourceError::Notebook { cause: NoCode, .. }) if files.len() > 1 => {
                notes.push(empty.to_string());
            }
            script => scripts.push(script?),
        }
    }
    all.append(&mut scripts);
    Ok((all, notes))
}

/// The path of the notebook's export, or else of a source that is a program without it.
fn program_beside(
    notebook: &SourceFile,
    others: &[SourceFile],
    languages: &[Description],
    tests: &str,
) -> Option<String> {
    let (repair, export) = (Repair::default(), script_path(&notebook.path));
    let read: Vec<_> = others.iter().filter_map(|it| File::read(it, languages, &repair)).collect();
    let mut sources: Vec<_> = read.iter().filter(|it| !it.is_header && !it.is_empty()).collect();
    if let Some(file) = sources.iter().find(|it| it.path == export) {
        return Some(file.path.to_string());
    }
    let script = as_script(notebook).ok();
    let script = script.as_ref().and_then(|it| File::read(it, languages, &repair));
    if script.as_ref().is_some_and(|it| imports(tests, it)) {
        return None;
    }
    // With the notebook there, an editor's starter file or a student's tests are set aside.
    sources.extend(&script);
    aside::set_aside(&mut sources);
    let code = script.as_ref().map_or("", |it| &it.text);
    let is_tested = |file: &File| {
        let is_asked = |name: &str| words(tests).any(|word| word == name);
        imports(tests, file)
            || file.tree().is_some_and(|tree| {
                file.support().definitions(&tree).iter().any(|it| is_asked(it.name.text()))
            })
    };
    let is_program = |file: &&File| {
        if file.language != Language::Python {
            true
        } else if imports(code, file) {
            // A helper may read input for a notebook that has functions of its own.
            !code.contains("def ") && (is_tested(file) || (file.is_entry() && file.reads_input()))
        } else {
            file.is_entry() || is_tested(file)
        }
    };
    sources
        .into_iter()
        .filter(|it| it.path != export)
        .find(is_program)
        .map(|it| it.path.to_string())
}

fn imports(code: &str, module: &File) -> bool {
    code.lines().any(|line| {
        // After `from lab`, the names are no modules.
        let mut words =
            words(line.split(" import ").find(|it| !it.trim().is_empty()).unwrap_or(line));
        let is_import =
            line.trim_start().starts_with("import ") || line.trim_start().starts_with("from ");
        is_import && words.any(|word| word == module.stem())
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_')
}
