//! `problem.yaml`: what kind of problem it is, and its limits.

use super::yaml::Node;
use crate::model::{InputError, Language};
use crate::problem::Problem;
use std::collections::BTreeMap;

const KEYS: &str = "problem_format_version type name uuid version author credits source source_url \
    license rights_owner embargo_until limits validation validator_flags grading scoring keywords \
    languages libraries allow_file_writing constants";
const LIMIT_KEYS: &str = "time_limit time_multiplier time_multipliers time_safety_margin \
    time_resolution memory output code compilation_time compilation_memory validation_time \
    validation_memory validation_output validation_passes";
const VERSIONS: [&str; 6] =
    ["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09"];

#[derive(Default)]
pub struct Metadata {
    pub legacy: bool,
    pub scoring: bool,
    pub interactive: bool,
    /// A legacy package says that it has an output validator. A newer one just has it.
    pub custom_validation: bool,
    /// A legacy package says that its output validator gives scores.
    pub validator_scores: bool,
    pub validator_flags: Option<Node>,
    /// By `name` and by `name.variant`.
    pub constants: BTreeMap<String, String>,
}

impl Metadata {
    /// Also sets the problem's title, limits and languages.
    pub fn read(file: &Node, problem: &mut Problem) -> Result<Self, InputError> {
        let mut metadata = Self { legacy: is_legacy(file)?, ..Self::default() };
        file.checked(KEYS)?;
        for node in ["type", "validation"].into_iter().filter_map(|key| file.get(key)) {
            metadata.read_kind(node)?;
        }
        let objectives = ["grading", "scoring"].map(|key| file.get(key)?.get("objective"));
        if let Some(node) = objectives.into_iter().flatten().find(|it| it.text() != Ok("max")) {
            return Err(node.unsupported("scores where lower is better (`objective: min`)"));
        }
        metadata.validator_flags = file.get("validator_flags").cloned();
        metadata.constants = file.get("constants").map(constants).transpose()?.unwrap_or_default();
        if let Some(name) = file.get("name") {
            let in_any_language = name.get("en").or_else(|| name.entries().ok()?.first());
            problem.title = in_any_language.unwrap_or(name).text()?.to_owned();
        }
        if let Some(languages) = file.get("languages") {
            problem.build.allow = allowed(languages)?;
        }
        problem.limits.memory_bytes = 2048 << 20;
        problem.inferred_time.multiplier = Some(if metadata.legacy { 5.0 } else { 2.0 });
        file.get("limits").map(|limits| read_limits(limits, problem)).transpose()?;
        let absent = |key: &&str| !metadata.legacy && file.get(key).is_none();
        for key in ["name", "uuid"].into_iter().filter(absent) {
            problem
                .checks
                .warnings
                .push(format!("problem.yaml has no `{key}`, which the format requires"));
        }
        Ok(metadata)
    }

    fn read_kind(&mut self, node: &Node) -> Result<(), InputError> {
        for word in node.words()? {
            match (node.key.as_str(), word.as_str()) {
                ("type", "pass-fail") | ("validation", "default") => {}
                ("type", "scoring") => self.scoring = true,
                ("validation", "custom") => self.custom_validation = true,
                ("validation", "score") => self.validator_scores = true,
                (_, "interactive") => self.interactive = true,
                (_, "multi-pass") => return Err(node.unsupported("multi-pass problems")),
                (_, "submit-answer") => return Err(node.unsupported("submit-answer problems")),
                ("type", _) => return Err(node.wrong("pass-fail, scoring or interactive")),
                _ => return Err(node.wrong("default, or custom with interactive or score")),
            }
        }
        Ok(())
    }

    /// Replaces each `{{name}}` of a constant with its value.
    pub fn with_constants(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        for (name, value) in &self.constants {
            let token = format!("{{{{{name}}}}}");
            let (mut replaced, mut copied) = (Vec::new(), 0);
            for at in memchr::memmem::find_iter(&bytes, &token) {
                replaced.extend([&bytes[copied..at], value.as_bytes()].concat());
                copied = at + token.len();
            }
            replaced.extend(&bytes[copied..]);
            bytes = replaced;
        }
        bytes
    }
}

fn is_legacy(file: &Node) -> Result<bool, InputError> {
    let Some(node) = file.get("problem_format_version") else { return Ok(true) };
    match node.text()? {
        version if VERSIONS.contains(&version) => Ok(version.starts_with("legacy")),
        version => Err(node.error(
            format_args!("the package format `{version}` is not one that this version reads"),
            format_args!("it reads {}; for a newer one, upgrade seedjudge", VERSIONS.join(", ")),
        )),
    }
}

fn constants(node: &Node) -> Result<BTreeMap<String, String>, InputError> {
    let mut constants = BTreeMap::new();
    for constant in node.entries()? {
        let name = &constant.key;
        let value = constant.get("value").unwrap_or(constant);
        let mut forms = vec![(name.clone(), value), (format!("{name}.value"), value)];
        let variants = constant.entries().unwrap_or_default();
        forms.extend(variants.iter().map(|variant| (format!("{name}.{}", variant.key), variant)));
        for (name, value) in forms {
            // One constant inside another could double a file's size with each of them.
            if value.text()?.contains("{{") {
                return Err(value.unsupported("constants that hold `{{`"));
            }
            constants.insert(name, value.text()?.to_owned());
        }
    }
    Ok(constants)
}

/// The language that the format calls `code`.
pub fn language(code: &str) -> Option<Language> {
    let id = if code == "python3" { "python" } else { code };
    Language::ALL.into_iter().find(|language| language.id() == id)
}

fn allowed(node: &Node) -> Result<Vec<Language>, InputError> {
    let codes = node.words()?;
    let languages: Vec<_> = codes.iter().filter_map(|code| language(code)).collect();
    match languages[..] {
        _ if codes == ["all"] => Ok(Language::ALL.into()),
        [] => Err(node.unsupported("problems that allow none of C, C++, Rust and Python 3")),
        _ => Ok(languages),
    }
}

fn read_limits(limits: &Node, problem: &mut Problem) -> Result<(), InputError> {
    limits.checked(LIMIT_KEYS)?;
    let milliseconds =
        |node: &Node| node.number(0.001, 3600.0).map(|s| (s * 1000.0).round() as u64);
    let bytes = |node: &Node, most| node.number(1.0, most).map(|mib| (mib * 1048576.0) as u64);
    let multipliers = limits.get("time_multipliers");
    multipliers.map(|node| node.checked("ac_to_time_limit time_limit_to_tle")).transpose()?;
    let multiplier = multipliers.and_then(|node| node.get("ac_to_time_limit"));
    if let Some(node) = multiplier.or(limits.get("time_multiplier")) {
        problem.inferred_time.multiplier = Some(node.number(1.0, 1000.0)?);
    }
    if let Some(node) = limits.get("time_limit") {
        (problem.limits.time_ms, problem.inferred_time.multiplier) = (milliseconds(node)?, None);
    }
    if let Some(node) = limits.get("time_resolution") {
        problem.inferred_time.step_ms = milliseconds(node)?;
    }
    if let Some(node) = limits.get("memory") {
        problem.limits.memory_bytes = bytes(node, 1048576.0)?;
    }
    if let Some(node) = limits.get("output") {
        problem.limits.output_bytes = bytes(node, 1024.0)?;
    }
    if let Some(node) = limits.get("compilation_time") {
        problem.limits.build_time_ms = milliseconds(node)?;
    }
    if let Some(node) = limits.get("compilation_memory") {
        problem.limits.build_memory_bytes = bytes(node, 1048576.0)?;
    }
    if limits.get("code").is_some() {
        problem
            .checks
            .warnings
            .push("the limit on the size of a source (`code`) is not enforced".into());
    }
    Ok(())
}
