//! Students hand in their files both loose and zipped, to be on the safe side.

use super::purpose::{self, Purpose};
use std::collections::{BTreeMap, BTreeSet};

/// The sources that only repeat others: those outside an archive if it holds them all, or else the
/// archive's if all are outside too. Where the two differ, choosing would be a guess.
pub fn repeated(
    files: &BTreeMap<String, Vec<u8>>,
    unpacked: &BTreeSet<String>,
) -> BTreeSet<String> {
    let sources = files.keys().filter(|path| purpose::of(path) == Purpose::Source);
    let (inside, outside): (Vec<_>, Vec<_>) = sources.partition(|path| unpacked.contains(*path));
    let content = |path: &&String| (purpose::file_name(path).to_owned(), &files[*path]);
    let repeats = |these: &[&String], those: &[&String]| {
        let those: BTreeSet<_> = those.iter().map(content).collect();
        these.iter().all(|path| those.contains(&content(path)))
    };
    // An archive keeps its folders, which an `#include` may need, so it is the one to prefer.
    let copies = if repeats(&outside, &inside) {
        outside
    } else if repeats(&inside, &outside) {
        inside
    } else {
        Vec::new()
    };
    copies.into_iter().cloned().collect()
}
