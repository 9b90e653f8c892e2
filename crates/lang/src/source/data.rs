//! The files that a program may open while it runs.

use super::file::folder;
use seedjudge_core::model::SourceFile;
use std::collections::BTreeMap;

/// How many folders above its entry a student may have started a program from.
const START_FOLDERS: usize = 3;

/// Each file under its own path, and under the one that it has from the folders around `entry`.
/// With `lab/src/main.c` and `lab/words.txt`, the program finds `words.txt` too.
pub fn placed(data: &[&SourceFile], entry: &str, sources: &[SourceFile]) -> Vec<SourceFile> {
    let above = |inner: &&str| inner.strip_suffix('/').map(|inner| &entry[..folder(inner).len()]);
    let starts = std::iter::successors(Some(folder(entry)), above).take(START_FOLDERS);
    let mut taken: BTreeMap<_, _> = sources.iter().map(|file| (&*file.path, None)).collect();
    for start in [""].into_iter().chain(starts) {
        for file in data {
            let Some(path) = file.path.strip_prefix(start) else { continue };
            let as_folder = format!("{path}/");
            let is_a_folder = (taken.range(as_folder.as_str()..).next())
                .is_some_and(|(other, _)| other.starts_with(&as_folder));
            let is_in_a_file =
                path.match_indices('/').any(|(end, _)| taken.contains_key(&path[..end]));
            if !is_a_folder && !is_in_a_file {
                taken.entry(path).or_insert(Some(&file.bytes));
            }
        }
    }
    let file = |(path, bytes): (&str, Option<&Vec<u8>>)| {
        Some(SourceFile { path: path.to_owned(), bytes: bytes?.clone() })
    };
    taken.into_iter().filter_map(file).collect()
}
