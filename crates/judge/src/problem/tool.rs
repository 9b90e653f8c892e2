//! The problem's own programs, each a file or a folder, and those that answer and judge.

use super::saved;
use schemars::JsonSchema;
use seedjudge_core::container::{Container, Folder, Kind, Walk};
use seedjudge_core::model::{Description, InputError, KNOWN, SourceFile};
use seedjudge_core::notebook::script_path;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// Far more than a program or a folder of cases has, and few enough to refuse `/` quickly.
const FILE_LIMIT: usize = 200_000;

/// One of the problem's own programs.
#[derive(Clone, Debug)]
pub struct Tool {
    /// For messages.
    pub path: PathBuf,
    /// Its sources, and after them the problem's support files.
    pub files: Vec<SourceFile>,
    /// How many of the files are its own.
    pub own_files: usize,
}

/// Where a problem's answers come from, and who decides whether an output is right.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    pub reference: Option<Reference>,
    pub judging: Judging,
}

impl Answers {
    pub fn reference_program(&self) -> Option<&Tool> {
        if let Some(Reference::Program(tool)) = &self.reference { Some(tool) } else { None }
    }

    pub fn interactor(&self) -> Option<&Tool> {
        if let Judging::Interactor(tool) = &self.judging { Some(tool) } else { None }
    }
}

#[derive(Clone, Debug)]
pub enum Reference {
    Monster,
    Program(Tool),
}

#[derive(Clone, Debug, Default)]
pub enum Judging {
    /// Each group's `comparison`.
    #[default]
    Compare,
    Checker(Tool, Protocol),
    Interactor(Tool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Icpc,
    Testlib,
}

/// What the problem's format says about running its own programs.
#[derive(Clone, Copy, Debug)]
pub struct ToolRules {
    /// They get at least this much time, however short the problem's limit is.
    pub least_time_ms: u64,
    /// A validator exits with one of these when its input is valid.
    pub valid_exits: &'static [i32],
    /// Whether students read a checker's message for the judges, where it has none for them.
    pub shows_judge_message: bool,
    /// For a checker or an interactor, where the problem names them.
    pub checker_time_ms: Option<u64>,
    pub checker_memory_bytes: Option<u64>,
    pub checker_output_bytes: Option<u64>,
}

impl Default for ToolRules {
    fn default() -> Self {
        Self {
            least_time_ms: 3000,
            valid_exits: &[0, 42],
            shows_judge_message: true,
            checker_time_ms: None,
            checker_memory_bytes: None,
            checker_output_bytes: None,
        }
    }
}

impl Tool {
    pub(super) fn of_any_files(path: &Path) -> Result<Self, InputError> {
        let files = sources(path)?;
        Ok(Self { path: path.to_owned(), own_files: files.len(), files })
    }

    /// Reads it with those `support` files that are headers, data or in its own language.
    pub(super) fn read(
        path: &Path,
        support: &[SourceFile],
        known: &[Description],
    ) -> Result<Self, InputError> {
        let mut files = sources(path)?;
        let languages: Vec<_> = files
            .iter()
            .filter_map(|file| Description::of_file(known, &script_path(&file.path)))
            .collect();
        if languages.is_empty() {
            let endings = Vec::from_iter(known.iter().map(|it| format!(".{}", it.extensions[0])));
            return Err(InputError::in_file(path, "this is not a program in a supported language")
                .with_hint(format_args!(
                    "a source file ends in {}; [languages.NAME] adds a language",
                    endings.join(", ")
                )));
        }
        let own_files = files.len();
        for file in support {
            let fits =
                Description::of_file(known, &file.path).is_none_or(|it| languages.contains(&it));
            if fits && files.iter().all(|own| own.path != file.path) {
                files.push(file.clone());
            }
        }
        Ok(Self { path: path.to_owned(), files, own_files })
    }
}

/// One file under its own name, or a folder's files under their paths in it.
pub fn sources(path: &Path) -> Result<Vec<SourceFile>, InputError> {
    let read = |(name, path): (String, PathBuf)| {
        Ok(SourceFile { path: name, bytes: saved::read(&path, saved::TEXT_LIMIT)? })
    };
    if !path.is_dir() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        return Ok(vec![read((name.into_owned(), path.to_owned()))?]);
    }
    let is_project = KNOWN.manifests().any(|name| path.join(name).exists());
    let is_built = |name: &str| is_project && name.starts_with("target/");
    files_under(path)?.into_iter().filter(|(name, _)| !is_built(name)).map(read).collect()
}

/// Each file's name relative to `folder`, and its path, in natural order and without litter.
pub fn files_under(folder: &Path) -> Result<Vec<(String, PathBuf)>, InputError> {
    let enters = |name: &str, _| !saved::is_litter(name);
    let walk = Walk { follows_links: true, ..Walk::up_to(FILE_LIMIT, enters) };
    let listed = Folder::list(folder, &walk, None).map_err(|it| it.at(folder))?;
    let mut files = Vec::new();
    for (member, path) in listed.members().iter().zip(&listed.paths) {
        match &member.kind {
            _ if member.path.split('/').any(saved::is_litter) => {}
            Kind::Refused(cause) => return Err(cause.at(path)),
            Kind::Folder => {}
            Kind::File | Kind::Link => files.push((member.path.clone(), path.clone())),
        }
    }
    files.sort_by(|(a, _), (b, _)| natord::compare(a, b).then_with(|| a.cmp(b)));
    Ok(files)
}
