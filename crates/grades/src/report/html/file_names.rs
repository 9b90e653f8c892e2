//! File names for students' ids, which are safe in a link and distinct on any disk.

use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;

/// In characters, of which each may take four of a file name's 255 bytes.
const LONGEST: usize = 50;

pub type Stems<'a> = BTreeMap<&'a str, String>;

/// An id is its own stem where it can be. Otherwise it gains `~` and its hash.
pub fn stems<'a>(ids: impl Iterator<Item = &'a str>) -> Stems<'a> {
    let mut by_folded = BTreeMap::<String, Vec<_>>::new();
    for id in ids {
        // As macOS and Windows compare names.
        let folded = id.nfkd().flat_map(char::to_lowercase).flat_map(char::to_uppercase);
        by_folded.entry(folded.collect()).or_default().push(id);
    }
    let stem = |id: &'a str, alone: bool| {
        let tamed = tamed(id);
        if alone && tamed == id && !id.is_empty() && !is_windows_device(id) {
            return (id, tamed);
        }
        (id, format!("{}~{}", tamed.replace('.', "_"), &blake3::hash(id.as_bytes()).to_hex()[..16]))
    };
    by_folded.values().flat_map(|ids| ids.iter().map(|id| stem(id, ids.len() == 1))).collect()
}

fn tamed(id: &str) -> String {
    let tame = |(index, character): (usize, char)| {
        let safe = character.is_alphanumeric() || index > 0 && " .-".contains(character);
        if safe { character } else { '_' }
    };
    id.chars().take(LONGEST).enumerate().map(tame).collect()
}

fn is_windows_device(id: &str) -> bool {
    let name = id.split('.').next().unwrap_or(id).trim_end().to_ascii_uppercase();
    let port = name.strip_suffix(|character: char| character.is_ascii_digit());
    matches!(name.as_str(), "CON" | "PRN" | "AUX" | "NUL") || matches!(port, Some("COM" | "LPT"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn an_ordinary_id_is_its_own_file_name() {
        for id in ["ada", "Ana Silva", "70123", "王小明", "j.doe-2", "a_b"] {
            assert_eq!(stems([id].into_iter())[id], id);
        }
    }

    #[test]
    fn awkward_ids_get_safe_names_that_differ_on_any_disk() {
        let (long, longer) = ("王".repeat(200), "王".repeat(201));
        let ids = [
            "", "..", "../x", "a/b", "a_b", "a?b", "a#b", "%2e", "-rf", "Ada", "ada", "nul",
            "COM1.x", "\u{e9}", "e\u{301}", "ß", "ss", &long, &longer,
        ];
        let stems = stems(ids.into_iter());
        let on_disk = |stem: &String| stem.nfd().collect::<String>().to_uppercase();
        assert_eq!(stems.values().map(on_disk).collect::<BTreeSet<_>>().len(), ids.len());
        for stem in stems.values() {
            assert!(
                !stem.contains(['/', '?', '#', '%']) && !stem.starts_with(['.', '-']),
                "{stem}"
            );
            assert!((1..250).contains(&stem.len()) && !is_windows_device(stem), "{stem}");
        }
    }
}
