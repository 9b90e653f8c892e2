//! The teacher's files and settings for one problem, which `--out` remembers.

use seedjudge_core::disk::real;
use seedjudge_core::model::text::{points, shell_word};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub roster: Option<PathBuf>,
    pub sheet: Option<PathBuf>,
    pub sheet_column: Option<String>,
    pub sheet_out: Option<PathBuf>,
    pub late: Option<PathBuf>,
    pub late_penalty: Option<f64>,
    pub marks: Option<PathBuf>,
}

impl Options {
    /// Paths in the folder that holds `out` are kept relative to it, so that a course can be moved.
    /// A pipe cannot be read twice, and is not kept.
    pub fn to_store(&self, out: &Path) -> Self {
        let course = course_folder(out);
        self.with_paths(|path| {
            let is_lasting = path != "-" && (path.is_file() || !path.exists());
            let full = Some(real(path)).filter(|full| is_lasting && full.to_str().is_some())?;
            Some(full.strip_prefix(&course).unwrap_or(&full).to_owned())
        })
    }

    /// The reverse of [`Self::to_store`], with paths as they would be typed here.
    pub fn restored(&self, out: &Path) -> Self {
        let (course, here) = (course_folder(out), real(".".as_ref()));
        self.with_paths(|path| {
            let full = course.join(path);
            Some(full.strip_prefix(&here).unwrap_or(&full).to_owned())
        })
    }

    /// Takes out the rosters, sheets and lists that are gone, unless they were `given` just now.
    pub fn take_missing(&mut self, given: &Self) -> Vec<PathBuf> {
        let typed = [&given.roster, &given.sheet, &given.late];
        let files = [&mut self.roster, &mut self.sheet, &mut self.late].into_iter().zip(typed);
        let remembered = files.filter(|(_, typed)| typed.is_none());
        let missing = remembered.filter_map(|(file, _)| file.take_if(|path| !path.exists()));
        let missing = missing.collect();
        if self.sheet.is_none() {
            (self.sheet_column, self.sheet_out) = (None, None);
        }
        missing
    }

    /// With the `earlier` ones that these do not replace. A column and a place belong to their sheet.
    pub fn or(self, mut earlier: Self) -> Self {
        if let Some(sheet) = &self.sheet {
            earlier.sheet_out = None;
            if earlier.sheet.as_deref().map(real) != Some(real(sheet)) {
                earlier.sheet_column = None;
            }
        }
        Self {
            roster: self.roster.or(earlier.roster),
            sheet: self.sheet.or(earlier.sheet),
            sheet_column: self.sheet_column.or(earlier.sheet_column),
            sheet_out: self.sheet_out.or(earlier.sheet_out),
            late: self.late.or(earlier.late),
            late_penalty: self.late_penalty.or(earlier.late_penalty),
            marks: self.marks.or(earlier.marks),
        }
    }

    /// As they would be typed.
    pub fn flags(&self) -> Vec<String> {
        let path = |path: &Option<PathBuf>| path.as_ref().map(|path| path.display().to_string());
        let values = [
            ("--roster", path(&self.roster)),
            ("--sheet", path(&self.sheet)),
            ("--sheet-column", self.sheet_column.clone()),
            ("--sheet-out", path(&self.sheet_out)),
            ("--late", path(&self.late)),
            ("--late-penalty", self.late_penalty.map(points)),
            ("--marks", path(&self.marks)),
        ];
        let flag =
            |(flag, value): (_, Option<String>)| Some(format!("{flag} {}", shell_word(&value?)));
        values.into_iter().filter_map(flag).collect()
    }

    fn with_paths(&self, change: impl Fn(&Path) -> Option<PathBuf>) -> Self {
        let mut changed = self.clone();
        let Self { roster, sheet, sheet_out, late, marks, .. } = &mut changed;
        for path in [roster, sheet, sheet_out, late, marks] {
            *path = path.as_deref().and_then(&change);
        }
        changed
    }
}

fn course_folder(out: &Path) -> PathBuf {
    real(out).parent().map(Path::to_owned).unwrap_or_default()
}
