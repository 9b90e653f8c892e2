//! A `[[case]]` as it is written.

use super::values::{FilePath, Words};
use schemars::JsonSchema;
use seedjudge_core::toml_file::Located;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One execution, and what is expected of it.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseTable {
    /// What students read: `case-N` when absent.
    pub name: Option<String>,
    /// An expression that calls the student's functions, in place of running `main`.
    pub call: Option<Located<SnippetValue>>,
    /// The value of `call`. When absent, the reference answers.
    #[schemars(with = "Option<serde_json::Value>")]
    pub returns: Option<Located<toml::Value>>,
    /// Statements that use the student's functions, in place of running `main`.
    pub code: Option<Located<SnippetValue>>,
    /// The program's arguments.
    pub args: Option<Words>,
    /// Files or folders that are put in the working folder, under their last name.
    pub files: Option<Vec<FilePath>>,
    /// Standard input: empty when absent.
    pub input: Option<Located<InputValue>>,
    /// Standard output. When absent, the reference answers.
    pub output: Option<Located<MatcherValue>>,
    /// Standard error: not checked when absent.
    pub stderr: Option<Located<MatcherValue>>,
    /// The exit status: 0 when absent.
    pub exit: Option<ExitValue>,
    /// Files that the program must write: each with what it holds, or globs for the reference's.
    pub writes: Option<Located<WritesValue>>,
    /// Globs that no file may match, but for those that `writes` names.
    pub writes_no_other: Option<Located<Vec<String>>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(title = "code, or a table with code for each language")]
#[schemars(extend("x-hint" = "write {key} = \"f(1)\" or {key} = { c = \"f(1)\", rust = \"f(1)\" }"))]
pub enum SnippetValue {
    Any(String),
    Each(BTreeMap<String, String>),
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[schemars(title = "text or a file")]
#[schemars(extend("x-hint" = "write input = \"3 4\\n\" or input = { file = \"big.in\" }"))]
pub enum InputValue {
    Text(String),
    File { file: String },
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(title = "text or a matcher")]
#[schemars(extend("x-hint" = "write \"TEXT\", { file = \"FILE\" }, { contains = \"TEXT\" }, { regex = 'PATTERN' } or { ignore = true }"))]
pub enum MatcherValue {
    Text(String),
    Table(MatcherTable),
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MatcherTable {
    /// It is this file's text, or its bytes if it is binary.
    pub file: Option<String>,
    /// It holds this text, or each of these in order.
    pub contains: Option<OneOrMore>,
    /// This regular expression is found in it. ^ and $ are the ends of any line.
    pub regex: Option<String>,
    /// `true` accepts anything.
    pub ignore: Option<bool>,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum OneOrMore {
    One(String),
    More(Vec<String>),
}

impl OneOrMore {
    pub fn all(&self) -> &[String] {
        match self {
            Self::One(text) => std::slice::from_ref(text),
            Self::More(texts) => texts,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(title = "a number from 0 to 255, or \"nonzero\"", extend("x-hint" = "for example exit = 1"))]
pub enum ExitValue {
    Status(u8),
    Named(ExitName),
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ExitName {
    Nonzero,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(title = "a table of files, or a list of globs")]
#[schemars(extend("x-hint" = "write { \"out.txt\" = \"TEXT\" }, with the name in quotes, or [\"*.jpg\"]"))]
pub enum WritesValue {
    LikeReference(Vec<String>),
    Files(BTreeMap<String, MatcherValue>),
}
