//! A language as data. Those that seedjudge knows are in `languages.toml`.

use super::Language;
use super::text::{extension, shown};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

pub static KNOWN: LazyLock<Known> = LazyLock::new(|| {
    toml::from_str(include_str!("languages.toml")).expect("languages.toml is valid")
});

#[derive(Deserialize)]
pub struct Known {
    /// Every problem has these.
    #[serde(rename = "language")]
    pub built_in: Vec<Description>,
    /// A package has these too, and a problem file has the ones that it names.
    #[serde(rename = "recipe")]
    pub recipes: Vec<Description>,
    /// The names of yet other languages, by their files' ending.
    pub endings: BTreeMap<String, String>,
    #[serde(rename = "command")]
    pub commands: BTreeMap<String, Command>,
}

/// In a command, `{sources}` and `{flags}` stand for any number of words, `{main}` for the source
/// in which the program starts, and `{output}` for the file that the build writes. In `run`,
/// `{memory}` is the memory limit in MiB and `{stack}` is half of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Description {
    pub id: Language,
    pub name: String,
    /// The usual one first.
    pub extensions: Vec<String>,
    /// The endings of files that sources include, and that are not compiled themselves.
    pub headers: Vec<String>,
    /// The name of the file that describes a project.
    pub manifest: Option<String>,
    /// Without `{output}` it only checks the sources, which are then run.
    pub build: Vec<String>,
    pub run: Vec<String>,
    /// What `{flags}` stands for, unless the problem has its own.
    pub flags: Vec<String>,
    /// For both commands.
    pub environment: BTreeMap<String, String>,
    /// What the commands may read, beside what is found for them.
    pub readable: Vec<String>,
    /// The language whose compiler this one's calls.
    pub links_with: Option<Language>,
    /// A program that prints `ok`, to prove the whole toolchain inside the sandbox.
    pub trial: Option<String>,
    /// A program that no set of warnings objects to, if the trial is not one.
    pub blameless: Option<String>,
    /// What the runtime may take on top of the problem's limits.
    pub extra_time_ms: u64,
    pub extra_memory_mib: u64,
    /// What the runtime prints to standard error as it dies for want of memory.
    pub out_of_memory: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Command {
    /// Tried when the usual name does not work.
    pub other_names: Vec<String>,
    /// What to install, if that is not the command's name.
    pub install: Option<String>,
    /// Arguments that make a version manager's stand-in print a path.
    pub locate: Vec<String>,
    /// What to add to that path to reach the real program.
    pub located_at: String,
    /// The argument that makes it print its version, if that is not `--version`.
    pub version: Option<String>,
    /// What it reads beside its libraries, from the folder above its `bin`. A last `*` stands for
    /// a version.
    pub reads: Vec<String>,
}

impl Default for Description {
    fn default() -> Self {
        Self {
            id: Language::Other(Default::default()),
            name: String::new(),
            extensions: Vec::new(),
            headers: Vec::new(),
            manifest: None,
            build: Vec::new(),
            run: Vec::new(),
            flags: Vec::new(),
            environment: BTreeMap::new(),
            readable: Vec::new(),
            links_with: None,
            trial: None,
            blameless: None,
            extra_time_ms: 0,
            extra_memory_mib: 0,
            out_of_memory: None,
        }
    }
}

impl Description {
    pub fn is_compiled(&self) -> bool {
        self.build.iter().any(|word| word.contains("{output}"))
    }

    /// The one that is looked for first: the compiler, or else the interpreter.
    pub fn first_command(&self) -> &str {
        self.build.first().unwrap_or(&self.run[0])
    }

    /// Whether what it builds is an executable.
    pub fn is_native(&self) -> bool {
        self.run[0] == "{output}"
    }

    /// Whether a file's ending is one of this language's, in any letter case.
    pub fn owns(&self, path: &str) -> bool {
        self.extensions.iter().any(|own| own.eq_ignore_ascii_case(extension(path)))
    }

    /// The one among `languages` that a file is in. A later one takes an ending from an earlier one.
    pub fn of_file<'a>(languages: &'a [Self], path: &str) -> Option<&'a Self> {
        languages.iter().rfind(|language| language.owns(path))
    }
}

impl Known {
    pub fn all(&self) -> impl Iterator<Item = &Description> {
        self.built_in.iter().chain(&self.recipes)
    }

    pub fn manifests(&self) -> impl Iterator<Item = &str> {
        self.built_in.iter().filter_map(|language| language.manifest.as_deref())
    }

    /// What to say of a source in a language that a problem lacks, if its ending is one we know.
    pub fn lacking(&'static self, path: &str) -> Option<LackedLanguage> {
        let recipe = Description::of_file(&self.recipes, path).map(|it| (it.id.id(), &*it.name));
        let named = self.endings.get_key_value(&extension(path).to_ascii_lowercase());
        let (id, name) = recipe.or(named.map(|(ending, name)| (&**ending, &**name)))?;
        Some(LackedLanguage { path: shown(path), id, name })
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "{path} is in {name}, which this problem does not have: add [languages.{id}] to the problem file"
)]
pub struct LackedLanguage {
    path: String,
    id: &'static str,
    name: &'static str,
}

pub fn is_header(path: &str) -> bool {
    Language::of_header(path).is_some()
}

#[doc(hidden)]
impl Language {
    /// The built-in ones.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        KNOWN.built_in.iter().map(|description| description.id)
    }

    /// As seedjudge knows it. A problem may describe it otherwise.
    pub fn description(self) -> Option<&'static Description> {
        KNOWN.all().find(|description| description.id == self)
    }

    /// The built-in language that a file's ending stands for. Headers have none.
    pub fn of_file(path: &str) -> Option<Self> {
        Description::of_file(&KNOWN.built_in, path).map(|language| language.id)
    }

    /// The built-in language that has such headers, going by the file's ending.
    pub fn of_header(path: &str) -> Option<Self> {
        let fits = |own: &String| own.eq_ignore_ascii_case(extension(path));
        KNOWN.built_in.iter().find(|it| it.headers.iter().any(fits)).map(|it| it.id)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.description().map_or(self.id(), |known| &known.name))
    }
}
