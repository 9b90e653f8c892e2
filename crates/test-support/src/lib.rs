//! What the unit tests of every crate share: a folder of files, and a way to mangle them.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::fs;
use tempfile::TempDir;

pub fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(2008), failure_persistence: None, ..Config::default() }
}

/// `original` with a few stretches replaced by other bytes.
pub fn mangled(original: &[u8]) -> impl Strategy<Value = Vec<u8>> + use<> {
    let original = original.to_vec();
    let text = "[-0-9a-z=:#*&{}\\[\\]\"\n. 王]{0,6}".prop_map(String::into_bytes);
    let filling = prop_oneof![text, prop::collection::vec(any::<u8>(), 0..4)];
    prop::collection::vec((0..original.len(), 0..8usize, filling), 1..4).prop_map(move |edits| {
        let mut bytes = original.clone();
        for (start, length, filling) in edits {
            bytes.splice(start.min(bytes.len())..(start + length).min(bytes.len()), filling);
        }
        bytes
    })
}
