//! `problem.yaml`: what kind of problem it is, and its limits.

use super::Package;
use super::keys::{Grading, ProblemKeys};
use super::languages::with_code;
use super::yaml::{self, Words};
use crate::problem::Problem;
use regex_lite::{Captures, Regex};
use seedjudge_core::model::{InputError, KNOWN};
use serde_json::Value;
use serde_saphyr::Spanned;
use std::{collections::BTreeMap, path::Path, str::Utf8Chunk, sync::LazyLock};

const VERSIONS: [&str; 6] =
    ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09"];
static CONSTANT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{(\w+)(?:\.(\w+))?\}\}").expect("the pattern is valid"));
static LATEX_CONSTANT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\\constant\{(\w+)(?:\.(\w+))?\}").expect("the pattern is valid"));

#[derive(Default)]
pub struct Metadata {
    pub legacy: bool,
    pub scoring: bool,
    pub interactive: bool,
    /// A legacy package says that it has an output validator. A newer one just has it.
    pub custom_validation: bool,
    /// A legacy package says that its output validator gives scores.
    pub validator_scores: bool,
    pub validator_flags: Option<Spanned<Words>>,
    pub grading: Grading,
    constants: BTreeMap<String, Value>,
}

impl Metadata {
    /// Also sets the problem's title, limits and languages.
    pub fn read(package: &Package, problem: &mut Problem) -> Result<Self, InputError> {
        let path = &package.tree.path("problem.yaml");
        let text = package.text("problem.yaml")?;
        let legacy = is_legacy(path, yaml::parse(path, &text, true)?)?;
        let file: ProblemKeys = yaml::parse(path, &text, legacy)?;
        let mut metadata = Self { legacy, ..Self::default() };
        metadata.read_kind(path, &file)?;
        if file.grading.is_some() && file.scoring.is_some() {
            let unused = "`scoring` in problem.yaml has no effect beside `grading`";
            problem.checks.unused.push(unused.into());
        }
        let grading = file.grading.or(file.scoring).unwrap_or_default();
        if let Some(at) = grading.objective.as_ref().filter(|it| it.value != "max") {
            let feature = "scores where lower is better (`objective: min`)";
            return Err(yaml::unsupported(path, at, feature));
        }
        if let Some(name) = &file.name {
            let title = name.value.get("en").or_else(|| name.value.as_object()?.values().next());
            let title = yaml::text(title.unwrap_or(&name.value));
            problem.title = title.ok_or_else(|| yaml::error(path, name, "`name` takes text"))?;
        }
        KNOWN.recipes.iter().for_each(|recipe| problem.build.add(recipe.clone()));
        if let Some(codes) = file.languages.as_ref().filter(|it| it.value.0 != ["all"]) {
            problem.build.allow = codes.value.0.iter().filter_map(|code| with_code(code)).collect();
            if problem.build.allow.is_empty() {
                let feature = "problems that allow no language that seedjudge has";
                return Err(yaml::unsupported(path, codes, feature));
            }
        }
        package.read_limits(file.limits.unwrap_or_default(), legacy, problem)?;
        for (key, is_given) in [("name", file.name.is_some()), ("uuid", file.uuid.is_some())] {
            let warning = format!("problem.yaml has no `{key}`, which the format requires");
            problem.checks.warnings.extend((!is_given && !legacy).then_some(warning));
        }
        let constants = file.constants.unwrap_or_default();
        Ok(Self { validator_flags: file.validator_flags, grading, constants, ..metadata })
    }

    fn read_kind(&mut self, path: &Path, file: &ProblemKeys) -> Result<(), InputError> {
        for (key, words, wanted) in [
            ("type", &file.r#type, "pass-fail, scoring or interactive"),
            ("validation", &file.validation, "default, or custom with interactive or score"),
        ] {
            let Some(words) = words else { continue };
            for word in &words.value.0 {
                match (key, word.as_str()) {
                    ("type", "pass-fail") | ("validation", "default") => {}
                    ("type", "scoring") => self.scoring = true,
                    ("validation", "custom") => self.custom_validation = true,
                    ("validation", "score") => self.validator_scores = true,
                    (_, "interactive") => self.interactive = true,
                    (_, "multi-pass" | "submit-answer") => {
                        return Err(yaml::unsupported(path, words, &format!("{word} problems")));
                    }
                    _ => return Err(yaml::error(path, words, format!("`{key}` takes {wanted}"))),
                }
            }
        }
        Ok(())
    }

    /// Replaces each `{{name}}` or `{{name.variant}}` of a constant with its value.
    pub fn with_constants(&self, bytes: &[u8]) -> Vec<u8> {
        let replacement = |token: &Captures| self.replacement(token);
        let replaced = |chunk: Utf8Chunk| {
            [CONSTANT.replace_all(chunk.valid(), replacement).as_bytes(), chunk.invalid()].concat()
        };
        bytes.utf8_chunks().flat_map(replaced).collect()
    }

    /// The same for LaTeX's `\constant{name}`.
    pub fn with_latex_constants(&self, text: &str) -> String {
        LATEX_CONSTANT.replace_all(text, |token: &Captures| self.replacement(token)).into_owned()
    }

    fn replacement(&self, token: &Captures) -> String {
        let variant = token.get(2).map_or("value", |variant| variant.as_str());
        let value = self.constants.get(&token[1]).and_then(|constant| {
            yaml::text(constant.get(variant).or((variant == "value").then_some(constant))?)
        });
        value.unwrap_or_else(|| token[0].to_owned())
    }
}

/// Read before the other keys, which a later version may have changed.
#[derive(Default, serde::Deserialize)]
struct Version {
    problem_format_version: Option<Spanned<String>>,
}

fn is_legacy(path: &Path, file: Version) -> Result<bool, InputError> {
    let Some(version) = &file.problem_format_version else { return Ok(true) };
    let name = version.value.as_str();
    if VERSIONS.contains(&name) {
        return Ok(name.starts_with("legacy"));
    }
    let cause = format!("the package format `{name}` is not one that this version reads");
    let hint = format!("it reads {}; for a newer one, upgrade seedjudge", VERSIONS.join(", "));
    Err(yaml::error(path, version, cause).with_hint(hint))
}
