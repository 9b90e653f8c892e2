//! Which of a submission's notebooks are part of its program.

use super::{File, Repair, SourceError, aside};
use seedjudge_core::model::text::visible;
use seedjudge_core::model::{Description, Language, SourceFile};
use seedjudge_core::notebook::{NotebookError::NoCode, as_script, is_notebook, script_path};

pub fn script_of(file: &SourceFile) -> Result<SourceFile, SourceError> {
    as_script(file).map_err(|cause| SourceError::Notebook { path: visible(&file.path), cause })
}

/// The files with each notebook as its script, and a note on each notebook that is left out.
pub fn with_scripts(
    files: &[SourceFile],
    languages: &[Description],
) -> Result<(Vec<SourceFile>, Vec<String>), SourceError> {
    let (notebooks, mut all): (Vec<_>, Vec<_>) =
        files.iter().cloned().partition(|file| is_notebook(&file.path));
    let (mut notes, mut scripts) = (Vec::new(), Vec::new());
    for notebook in &notebooks {
        let name = visible(&notebook.path);
        if let Some(other) = program_beside(notebook, &all, languages) {
            notes.push(format!("{name} is left out: {other} is graded"));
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

/// The notebook's export, or a program that it can be no part of.
fn program_beside(
    notebook: &SourceFile,
    others: &[SourceFile],
    languages: &[Description],
) -> Option<String> {
    let repair = Repair::default();
    let read: Vec<_> = others.iter().filter_map(|it| File::read(it, languages, &repair)).collect();
    let mut sources: Vec<_> = read.iter().filter(|it| !it.is_header && !it.is_empty()).collect();
    aside::set_aside(&mut sources);
    let export = script_path(&notebook.path);
    let code = as_script(notebook).map(|it| it.bytes).unwrap_or_default();
    let code = String::from_utf8_lossy(&code);
    // A helper may read input for a notebook that has functions of its own.
    let is_helper = |file: &File| {
        code.contains("def ")
            && ["import", "from"].iter().any(|it| code.contains(&format!("{it} {}", file.stem())))
    };
    let is_program = |file: &&File| {
        file.path == export
            || file.language != Language::Python
            || (file.is_entry() && file.reads_input() && !is_helper(file))
    };
    sources.into_iter().find(is_program).map(File::shown)
}
