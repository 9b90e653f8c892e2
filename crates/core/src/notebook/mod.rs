//! A Jupyter notebook as a Python script, whose comments say where each cell starts.

mod cells;
mod magics;
#[cfg(test)]
mod tests;

pub use cells::{Cells, name_cells, path_and_number};
pub use magics::SKIPPED_ASSIGNMENT;

use crate::model::SourceFile;
use crate::model::text::{decode, extension, shown};
use serde::Deserialize;
use serde_json::Value;

/// Ends the note on a notebook that is left out for a program which is not its export.
pub const GUESSED_NOTE: &str = ", which is a guess; `hand_in` can name the file that counts";

/// Worded to follow the notebook's name.
#[derive(Debug, thiserror::Error)]
pub enum NotebookError {
    #[error("cannot be read as a notebook ({0}); open it in Jupyter, and save it again")]
    Damaged(#[from] serde_json::Error),
    #[error("is a notebook for {0}, and only Python notebooks are graded")]
    OtherKernel(String),
    #[error("has no code cell")]
    NoCode,
    #[error("needs `{magic}` in cell {cell}, which works only in Jupyter; use plain Python there")]
    Needs { magic: String, cell: usize },
}

#[derive(Deserialize)]
struct Notebook {
    #[serde(default)]
    cells: Vec<Cell>,
    /// Format 3 keeps its cells in these.
    #[serde(default)]
    worksheets: Vec<Notebook>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    #[serde(alias = "input")]
    source: Option<Text>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Whole(String),
    Lines(Vec<String>),
}

pub fn is_notebook(path: &str) -> bool {
    extension(path).eq_ignore_ascii_case("ipynb")
}

/// By its name, or by its text where it was renamed to `lab.py` instead of exported.
pub fn holds_notebook(file: &SourceFile) -> bool {
    let has_cells =
        || serde_json::from_slice(&file.bytes).is_ok_and(|it: Notebook| !it.cells.is_empty());
    is_notebook(&file.path) || (extension(&file.path) == "py" && has_cells())
}

/// `lab.py` for `lab.ipynb`. Any other path stays as it is.
pub fn script_path(path: &str) -> String {
    match path.rsplit_once('.') {
        Some((stem, _)) if is_notebook(path) => format!("{stem}.py"),
        _ => path.to_owned(),
    }
}

/// A notebook as its script, and any other file as it is.
pub fn as_script(file: &SourceFile) -> Result<SourceFile, NotebookError> {
    if !holds_notebook(file) {
        return Ok(file.clone());
    }
    Ok(SourceFile { path: script_path(&file.path), bytes: script(&file.bytes)?.into_bytes() })
}

pub fn script(bytes: &[u8]) -> Result<String, NotebookError> {
    let notebook: Notebook = serde_json::from_str(&decode(bytes, None).text)?;
    if let Some(language) = other_language(&notebook.metadata) {
        return Err(NotebookError::OtherKernel(shown(language)));
    }
    let all = notebook.cells.iter().chain(notebook.worksheets.iter().flat_map(|it| &it.cells));
    let (mut futures, mut body) = (String::new(), String::new());
    for (number, cell) in (1..).zip(all) {
        let Some(code) = cell.code() else { continue };
        body += &format!("{}{number}\n", cells::MARK);
        let lines = magics::plain_lines(&code)
            .map_err(|magic| NotebookError::Needs { magic: shown(&magic), cell: number })?;
        for line in lines {
            // Any cell may have these, and a script only at its start.
            if line.starts_with("from __future__ import") && !line.contains(['(', '\\']) {
                futures += &format!("{line}\n");
                body += "# ";
            }
            body += &format!("{line}\n");
        }
    }
    if body.is_empty() {
        return Err(NotebookError::NoCode);
    }
    let display =
        format!("display = {}  # Jupyter's own, which prints nothing\n", magics::DOES_NOTHING);
    let display = if body.contains("display(") { &display } else { "" };
    Ok(format!("{}\n{futures}{display}{body}", cells::HEADING))
}

/// Still a notebook, but without the outputs and pictures that make up most of its size.
pub fn without_outputs(bytes: Vec<u8>) -> Vec<u8> {
    fn clear(value: &mut Value) {
        let Some(table) = value.as_object_mut() else { return };
        table.retain(|key, _| key != "attachments" && key != "widgets");
        for (key, value) in table {
            match value {
                Value::Array(items) if key == "outputs" => items.clear(),
                Value::Array(items) => items.iter_mut().for_each(clear),
                _ => clear(value),
            }
        }
    }
    let Ok(mut notebook) = serde_json::from_str(&decode(&bytes, None).text) else { return bytes };
    clear(&mut notebook);
    notebook.to_string().into_bytes()
}

fn other_language(metadata: &Value) -> Option<&str> {
    let places = ["/kernelspec/language", "/language_info/name", "/language", "/kernelspec/name"];
    let mut named = places.into_iter().filter_map(|place| metadata.pointer(place)?.as_str());
    // Colab gives only the name of its kernel for R. Other such names are those of environments.
    let is_kernel_alone = places[..3].iter().all(|place| metadata.pointer(place).is_none());
    let language = named.find(|name| !name.is_empty())?;
    let is_other = match is_kernel_alone {
        true => language == "ir" || language.starts_with("julia"),
        false => !language.to_lowercase().contains("python"),
    };
    is_other.then_some(language)
}

impl Cell {
    fn code(&self) -> Option<String> {
        // VS Code saves a cell of SQL or of a shell as code too.
        let language = self.metadata.pointer("/vscode/languageId").and_then(Value::as_str);
        let is_other = matches!(language, Some("sql" | "shellscript" | "markdown" | "raw"));
        if self.cell_type != "code" || is_other {
            return None;
        }
        let text = match self.source.as_ref()? {
            Text::Whole(text) => text.clone(),
            // Early versions of format 3 left the line ends out.
            Text::Lines(lines) if lines.iter().all(|it| !it.contains('\n')) => lines.join("\n"),
            Text::Lines(lines) => lines.concat(),
        };
        (!text.trim().is_empty()).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
    }
}
