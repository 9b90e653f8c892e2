//! A Cargo project that plain `rustc` can build.

use super::decode::decode;
use super::file::{File, file_name, folder};
use crate::model::text::listed;
use crate::model::text::visible;
use crate::model::{Language, SourceFile};
use toml::{Table, Value};

const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

pub struct Project {
    pub edition: String,
    /// The paths that may be the root of its binary.
    pub roots: Vec<String>,
    library: String,
    crate_name: String,
}

impl Project {
    /// The project that the topmost `Cargo.toml` describes. Several side by side are no project.
    pub fn find(files: &[SourceFile]) -> Result<Option<Self>, String> {
        let mut manifests = files.iter().filter(|file| file_name(&file.path) == "Cargo.toml");
        let Some(manifest) = manifests.clone().min_by_key(|file| file.path.len()) else {
            return Ok(None);
        };
        if !manifests.all(|other| other.path.starts_with(folder(&manifest.path))) {
            return Ok(None);
        }
        let at_manifest = |what: String| format!("{} {what}", visible(&manifest.path));
        let table = decode(&manifest.bytes, Language::Rust, None).text.parse::<Table>();
        let table =
            table.map_err(|error| format!("is not valid TOML: {}", visible(error.message())));
        table
            .and_then(|table| Self::read(&table, folder(&manifest.path)))
            .map(Some)
            .map_err(at_manifest)
    }

    fn read(manifest: &Table, folder: &str) -> Result<Self, String> {
        let dependencies = manifest.get("dependencies").and_then(Value::as_table);
        if let Some(crates) = dependencies.filter(|crates| !crates.is_empty()) {
            let crates = listed(crates.keys().map(String::as_str));
            return Err(format!(
                "has dependencies ({crates}); only the standard library is available"
            ));
        }
        let package = |key| manifest.get("package")?.get(key)?.as_str();
        let edition = package("edition").unwrap_or(EDITIONS[0]);
        if !EDITIONS.contains(&edition) {
            return Err(format!("asks for the unknown edition {}", visible(edition)));
        }
        let binaries = manifest.get("bin").and_then(Value::as_array).into_iter().flatten();
        let named = binaries.filter_map(|binary| binary.get("path")?.as_str());
        let roots = named.chain(["src/main.rs"]);
        Ok(Self {
            edition: edition.to_owned(),
            roots: roots.map(|path| format!("{folder}{}", path.trim_start_matches("./"))).collect(),
            library: format!("{folder}src/lib.rs"),
            crate_name: package("name").unwrap_or_default().replace('-', "_"),
        })
    }

    /// A binary that uses its package's library takes two builds, and must not pass for a `CE`.
    pub fn refuse_library_use(&self, root: &File, files: &[File]) -> Result<(), String> {
        let has_library = files.iter().any(|file| file.path() == self.library);
        if has_library && root.lexed().find(&[&self.crate_name, ":", ":"]).is_some() {
            return Err(format!(
                "{} uses the package's library crate, which is not built; make lib.rs a module of it",
                root.shown()
            ));
        }
        Ok(())
    }
}
