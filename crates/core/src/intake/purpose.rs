//! What a file is for, going by its name.

use super::{Wanted, renamed};
pub use crate::model::is_header;
use crate::model::text::extension;
use crate::model::{Description, KNOWN, Language};
use crate::notebook::is_notebook;
use encoding_rs::Encoding;

const DATA: [&str; 5] = ["txt", "dat", "in", "csv", "tsv"];
const ARCHIVES: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
const OTHER_ARCHIVES: [&str; 5] = ["rar", "7z", "bz2", "xz", "zst"];
/// Taken only where a source speaks of them, since editors and tools leave such files too.
const OTHER_DATA: [&str; 18] = [
    "json", "jsonl", "xml", "yaml", "yml", "toml", "ini", "cfg", "conf", "data", "bin", "db",
    "sqlite", "pkl", "npy", "ppm", "pgm", "bmp",
];
const HOUSEKEEPING_STEMS: [&str; 7] =
    ["readme", "license", "licence", "makefile", "cmakelists", "notes", "index"];
const HOUSEKEEPING_ENDINGS: [&str; 13] =
    ["md", "csv", "tsv", "xlsx", "json", "toml", "yaml", "yml", "sh", "log", "in", "out", "ans"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A source, a header or a project's manifest: without it, a grade would be wrong.
    Source,
    /// What a program might include or open.
    Data,
    Archive,
    /// An archive of a kind that we cannot open.
    OtherArchive,
    Other,
    /// The problem names the files that count, and this is none of them.
    Unwanted,
}

/// What a problem says about its submissions' files.
#[derive(Clone, Copy, Default)]
pub struct Reading<'a> {
    /// For names and sources that are not UTF-8.
    pub encoding: Option<&'static Encoding>,
    /// Their files are sources, as those of the built-in languages always are.
    pub languages: &'a [Description],
    /// Where it names any, these are the sources, and no other file is read.
    pub wanted: Wanted<'a>,
    /// The tests that students write, which are read even if `wanted` does not name them.
    pub tests: &'a [String],
}

impl Reading<'_> {
    pub(super) fn may_take(&self, path: &str) -> bool {
        self.wanted.may_take(path) || (!self.tests.is_empty() && Wanted(self.tests).may_take(path))
    }

    pub fn purpose(&self, path: &str) -> Purpose {
        if !self.wanted.0.is_empty() {
            let mut names = renamed::earlier_names(path).chain([path.to_owned()]);
            match of(path) {
                archive @ (Purpose::Archive | Purpose::OtherArchive) => archive,
                _ if names.any(|name| self.may_take(&name)) => Purpose::Source,
                _ => Purpose::Unwanted,
            }
        } else if Description::of_file(self.languages, path).is_some() {
            Purpose::Source
        } else {
            of(path)
        }
    }
}

pub fn of(path: &str) -> Purpose {
    let name = file_name(path).to_ascii_lowercase();
    // Notepad adds `.txt` to a name that it does not know.
    let meant = name.strip_suffix(".txt").unwrap_or(&name);
    if Language::of_file(meant).is_some()
        || is_header(meant)
        || is_manifest(&name)
        || is_notebook(&name)
    {
        Purpose::Source
    } else if is_archive(&name) {
        Purpose::Archive
    } else if OTHER_ARCHIVES.contains(&extension(&name)) {
        Purpose::OtherArchive
    } else if DATA.contains(&extension(&name))
        && !matches!(&*name, "cmakelists.txt" | "cmakecache.txt")
    {
        Purpose::Data
    } else {
        Purpose::Other
    }
}

pub fn is_manifest(name: &str) -> bool {
    KNOWN.manifests().any(|manifest| manifest.eq_ignore_ascii_case(name))
}

pub fn is_archive(path: &str) -> bool {
    ARCHIVES.iter().any(|ending| strip_ending(path, ending).is_some())
}

pub fn is_data_format(path: &str) -> bool {
    DATA.iter().chain(&OTHER_DATA).any(|ending| extension(path).eq_ignore_ascii_case(ending))
}

/// A program that prints `"sum"` does not ask for the `sum` that it was compiled to.
pub fn is_executable(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x7fELF") || bytes.starts_with(b"\xcf\xfa\xed\xfe")
}

/// A teacher's own file in a class folder, such as a README or a roster.
pub fn is_housekeeping(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    matches!(of(name), Purpose::Data | Purpose::Other)
        && (HOUSEKEEPING_STEMS.contains(&stem(&lower))
            || HOUSEKEEPING_ENDINGS.contains(&extension(&lower))
            || name.ends_with('~'))
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// `ada` for `ada.c`, `ada.c.txt` and `ada.tar.gz`.
pub fn stem(name: &str) -> &str {
    let plain = match of(name) {
        Purpose::Source => strip_ending(name, ".txt"),
        _ => strip_ending(name, ".gz"),
    };
    let plain = plain.unwrap_or(name);
    plain.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(plain)
}

fn strip_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (start, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(start)
}
