//! Canvas renames a second upload of `util.h` to `util-1.h`, and from the eighth on to
//! `util-UUID.h`. It can happen again to one file.

use super::mentions::Mentions;
use std::collections::{BTreeMap, HashSet};
use std::iter::successors;

/// Names that a language gives a meaning, though no source says them.
const CONVENTIONAL: [&str; 5] = ["main", "cargo", "lib", "__init__", "__main__"];
const MOST_RENAMINGS: usize = 4;
const UUID_PARTS: [usize; 5] = [8, 4, 4, 4, 12];

/// The names that a file may have had, the longest first.
pub fn earlier_names(name: &str) -> impl Iterator<Item = String> {
    successors(without_suffix(name), |name| without_suffix(name)).take(MOST_RENAMINGS)
}

fn without_suffix(name: &str) -> Option<String> {
    let dash = name.rfind('-')?;
    let end = name[dash..].find('.').map_or(name.len(), |dot| dash + dot);
    let (stem, extensions) = name.split_at(end);
    let numbered = || stem[dash + 1..].parse::<u16>().ok().map(|_| &stem[..dash]);
    let plain = without_uuid(stem).or_else(numbered).filter(|plain| !plain.is_empty())?;
    Some(format!("{plain}{extensions}"))
}

fn without_uuid(stem: &str) -> Option<&str> {
    UUID_PARTS.iter().rev().try_fold(stem, |rest, &length| {
        let (rest, part) = rest.rsplit_once('-')?;
        (part.len() == length && part.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(rest)
    })
}

/// For each name that is to be restored, the files that may have had it. `lab-1.c` may be a real
/// name, so a number goes only where a source speaks of the plain name and none of the numbered.
pub fn claims<'a>(
    names: impl Iterator<Item = &'a String>,
    sources: &str,
    mentions: &Mentions,
) -> BTreeMap<String, Vec<String>> {
    let lower = sources.to_lowercase();
    let known: HashSet<_> = words(&lower).chain(CONVENTIONAL).collect();
    let stem = |name: &str| name.split('.').next().unwrap_or_default().to_lowercase();
    let mut claims: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for name in names.filter(|name| !name.contains('/') && !mentions.has_file(name)) {
        let asked_for = || earlier_names(name).find(|plain| mentions.has_file(plain));
        let spoken_of =
            || earlier_names(name).filter(|it| words(&stem(it)).all(|w| known.contains(w))).last();
        let had_uuid = || without_uuid(&stem(name)).and(without_suffix(name));
        if let Some(plain) = asked_for().or_else(spoken_of).or_else(had_uuid) {
            claims.entry(plain).or_default().push(name.clone());
        }
    }
    claims
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}
