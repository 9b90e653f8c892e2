//! A Cargo project that plain `rustc` can build.

use crate::source::{File, SourceError, file_name, folder};
use seedjudge_core::model::SourceFile;
use seedjudge_core::model::text::{decode, listed, visible};
use serde::{Deserialize, de::IgnoredAny};
use std::collections::BTreeMap;

const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Manifest {
    package: Package,
    dependencies: BTreeMap<String, IgnoredAny>,
    bin: Vec<Binary>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Package {
    name: String,
    /// A year, or a table that points to the workspace.
    edition: Option<toml::Value>,
}

#[derive(Deserialize)]
struct Binary {
    path: Option<String>,
}

pub struct Project {
    pub edition: String,
    /// The paths that may be the root of its binary.
    pub roots: Vec<String>,
    library: String,
    crate_name: String,
}

impl Project {
    /// The project that the topmost `Cargo.toml` describes. Several side by side are no project.
    pub fn find(files: &[SourceFile]) -> Result<Option<Self>, SourceError> {
        let mut manifests = files.iter().filter(|file| file_name(&file.path) == "Cargo.toml");
        let Some(manifest) = manifests.clone().min_by_key(|file| file.path.len()) else {
            return Ok(None);
        };
        if !manifests.all(|other| other.path.starts_with(folder(&manifest.path))) {
            return Ok(None);
        }
        let (path, folder) = (visible(&manifest.path), folder(&manifest.path));
        let bad =
            |cause: &str| SourceError::BadManifest { path: path.clone(), cause: visible(cause) };
        let Manifest { package, dependencies, bin } =
            toml::from_str(&decode(&manifest.bytes, None).text)
                .map_err(|error| bad(error.message()))?;
        if !dependencies.is_empty() {
            return Err(SourceError::Dependencies { path, crates: listed(dependencies.keys()) });
        }
        let edition = package.edition.as_ref().and_then(|it| it.as_str()).unwrap_or(EDITIONS[0]);
        if !EDITIONS.contains(&edition) {
            return Err(bad(&format!("there is no edition {edition}")));
        }
        let roots = bin.iter().filter_map(|binary| binary.path.as_deref()).chain(["src/main.rs"]);
        Ok(Some(Self {
            edition: edition.to_owned(),
            roots: roots.map(|path| format!("{folder}{}", path.trim_start_matches("./"))).collect(),
            library: format!("{folder}src/lib.rs"),
            crate_name: package.name.replace('-', "_"),
        }))
    }

    /// A binary that uses its package's library takes two builds, and must not pass for a `CE`.
    pub fn refuse_library_use(&self, root: &File, files: &[File]) -> Result<(), SourceError> {
        let has_library = files.iter().any(|file| file.path == self.library);
        if has_library && root.lexed().find(&[&self.crate_name, ":", ":"]).is_some() {
            return Err(SourceError::LibraryCrate(root.shown()));
        }
        Ok(())
    }
}
