//! A language as data. The built-in ones are in `languages.toml`.

use super::Language;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub static KNOWN: LazyLock<Known> = LazyLock::new(|| {
    toml::from_str(include_str!("languages.toml")).expect("languages.toml is valid")
});

#[derive(Deserialize)]
pub struct Known {
    #[serde(rename = "language")]
    pub built_in: Vec<Description>,
    #[serde(rename = "command")]
    pub commands: BTreeMap<String, Command>,
}

/// In a command, `{sources}` and `{flags}` stand for any number of words, `{main}` for the source
/// in which the program starts, and `{output}` for what the build writes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Description {
    pub id: Language,
    pub name: String,
    /// The usual one first.
    pub extensions: Vec<String>,
    /// Without `{output}` it only checks the sources, which are then run.
    #[serde(default)]
    pub build: Vec<String>,
    pub run: Vec<String>,
    /// What `{flags}` stands for, unless the problem has its own.
    #[serde(default)]
    pub flags: Vec<String>,
    #[serde(default)]
    pub environment: BTreeMap<String, String>,
    /// The language whose compiler this one's calls.
    pub links_with: Option<Language>,
    /// A program that prints `ok`, to prove the whole toolchain inside the sandbox.
    pub trial: String,
    /// A program that no set of warnings objects to, to prove a problem's flags.
    #[serde(default)]
    pub blameless: String,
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
}

impl Description {
    pub fn is_compiled(&self) -> bool {
        self.build.iter().any(|word| word.contains("{output}"))
    }

    /// Whether a file's ending is one of this language's, in any letter case.
    pub fn owns(&self, path: &str) -> bool {
        let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
        self.extensions.iter().any(|own| own.eq_ignore_ascii_case(ending))
    }
}
