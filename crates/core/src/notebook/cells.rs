//! Naming a line of a notebook's script by its cell.

use crate::intake::file_name;
use crate::model::SourceText;
use regex_lite::{Captures, Regex, escape};

pub(super) const HEADING: &str = "# The code cells of a notebook";
pub(super) const MARK: &str = "# ---- cell ";

/// The line of each cell's mark, with the cell's number. Any other source has none.
#[derive(Default)]
pub struct Cells(Vec<(usize, usize)>);

impl Cells {
    pub fn of(source: impl AsRef<[u8]>) -> Self {
        if !source.as_ref().starts_with(HEADING.as_bytes()) {
            return Self::default();
        }
        let mark =
            |(line, text): (usize, &str)| Some((line, text.strip_prefix(MARK)?.parse().ok()?));
        Self((1..).zip(String::from_utf8_lossy(source.as_ref()).lines()).filter_map(mark).collect())
    }

    pub fn is_notebook(&self) -> bool {
        !self.0.is_empty()
    }

    /// The cell, and the line in it. Nothing for a line that the student did not write.
    pub fn place(&self, line: usize) -> Option<(usize, usize)> {
        let (mark, cell) = self.0[..self.0.partition_point(|it| it.0 <= line)].last()?;
        (line > *mark).then(|| (*cell, line - mark))
    }

    /// The number of the cell that holds a line, or 0.
    pub fn cell(&self, line: usize) -> usize {
        self.place(line).map_or(0, |(cell, _)| cell)
    }

    /// `line 2 of cell 3`, or `line 12` in any other source.
    pub fn name(&self, line: usize) -> String {
        match self.place(line) {
            Some((cell, line)) => format!("line {line} of cell {cell}"),
            None => format!("line {line}"),
        }
    }

    /// For a margin: `3:2` for line 2 of cell 3, or `12` in any other source.
    pub fn number(&self, line: usize) -> String {
        match self.place(line) {
            None if self.is_notebook() => String::new(),
            place => margin_number(line, place),
        }
    }

    /// The path that its owner knows a source by.
    pub fn path(&self, path: &str) -> String {
        if self.is_notebook() { notebook_path(path) } else { path.to_owned() }
    }
}

fn margin_number(line: usize, cell: Option<(usize, usize)>) -> String {
    cell.map_or_else(|| line.to_string(), |(cell, line)| format!("{cell}:{line}"))
}

fn notebook_path(script: &str) -> String {
    script.strip_suffix(".py").map_or_else(|| script.to_owned(), |stem| format!("{stem}.ipynb"))
}

/// What [`Cells::path`] and [`Cells::number`] give, from a [`Cells::place`] that was kept without its source.
pub fn path_and_number(path: &str, line: usize, cell: Option<(usize, usize)>) -> (String, String) {
    let path = if cell.is_some() { notebook_path(path) } else { path.to_owned() };
    (path, margin_number(line, cell))
}

/// Rewrites the places in notebooks that Python's messages, or ours, name in each of `texts`.
pub fn name_cells<'a>(sources: &[SourceText], texts: impl Iterator<Item = &'a mut String>) {
    let mut texts: Vec<_> = texts.collect();
    for source in sources {
        let cells = Cells::of(&source.text);
        if !cells.is_notebook() {
            continue;
        }
        let (name, own) = (file_name(&source.path), cells.path(file_name(&source.path)));
        let script = escape(name);
        let mut forms = vec![
            (format!(r#"(["/]){script}", line (\d+)"#), format!("{own}\", "), String::new()),
            (format!(r"(\(){script}, line (\d+)"), format!("{own}, "), String::new()),
            (format!(r"(?m)(^|[ /]){script}:(\d+)"), format!("{own}, "), String::new()),
            (format!(r"()line (\d+) of (?:\S*/)?{script}\b"), String::new(), format!(" of {own}")),
        ];
        // A syntax error's wording names a second line, without its file.
        if sources.iter().filter(|it| it.path.ends_with(".py")).count() == 1 {
            let words = r"((?:statement|definition|'\S') on |detected at )line (\d+)";
            forms.push((words.to_owned(), String::new(), String::new()));
        }
        for (pattern, before, after) in forms {
            let Ok(pattern) = Regex::new(&pattern) else { continue };
            let named = |found: &Captures| match found[2].parse() {
                Ok(line) => format!("{}{before}{}{after}", &found[1], cells.name(line)),
                Err(_) => found[0].to_owned(),
            };
            for text in &mut texts {
                **text = pattern.replace_all(text, named).into_owned();
            }
        }
    }
}
