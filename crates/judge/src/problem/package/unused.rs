//! What a package asks for that has no effect here, so that `check` can say so.

use super::Package;
use super::data::Folder;
use crate::problem::Problem;
use jiff::Timestamp;
use seedjudge_core::model::text::counted;
use serde_json::Value;
use std::collections::BTreeMap;

const GRADING_KEYS: [&str; 5] = ["objective", "accept_score", "reject_score", "range", "on_reject"];
const GROUP_KEYS: [&str; 5] =
    ["on_reject", "grader_flags", "accept_score", "reject_score", "range"];
const NEWER_GROUP_KEYS: [&str; 4] = ["max_score", "score_aggregation", "require_pass", "scoring"];

/// A key, and why it has no effect.
type Unused = (String, &'static str);

impl Package {
    pub fn note_unused(&self, data: &Folder, problem: &mut Problem) {
        let mut files = vec!["problem.yaml".to_owned()];
        for folder in data.all() {
            let path = format!("data/{}", folder.name);
            let [newer, older] = ["test_group", "testdata"]
                .map(|it| format!("{}/{it}.yaml", path.trim_end_matches('/')));
            if self.tree.has(&newer) && self.tree.has(&older) {
                problem.checks.unused.push(format!("{older} has no effect beside {newer}"));
            }
            files.extend([newer, older]);
        }
        files.extend(problem.suite.cases.iter().map(|case| format!("data/{}.yaml", case.name)));

        // A key that each of many cases has is one warning.
        let mut places = BTreeMap::<Unused, Vec<&str>>::new();
        for file in files.iter().filter(|file| self.tree.has(file)) {
            for (key, value) in keys_of(&self.yaml(file).unwrap_or_default()) {
                let why = match file.strip_prefix("data/") {
                    Some(name) => why_in_data(name, &key, value),
                    None => why_in_problem(&key, value),
                };
                let Some(why) = why else { continue };
                places.entry((key, why)).or_default().push(file);
            }
        }
        for ((key, why), files) in places {
            let others = match files.len() - 1 {
                0 => String::new(),
                more => format!(" and {}", counted(more, "other file")),
            };
            let unused = format!("`{key}` in {}{others} has no effect: {why}", files[0]);
            problem.checks.unused.push(unused);
        }
        if self.tree.list("attachments").is_ok_and(|names| !names.is_empty()) {
            problem.checks.unused.push("the files in attachments/ are not handed out".into());
        }
    }
}

/// At any depth, as `limits.memory`. A key with no value is as good as absent.
fn keys_of(map: &Value) -> Vec<(String, &Value)> {
    let mut keys = Vec::new();
    for (key, value) in map.as_object().into_iter().flatten().filter(|it| !it.1.is_null()) {
        keys.push((key.clone(), value));
        keys.extend(keys_of(value).into_iter().map(|(inner, it)| (format!("{key}.{inner}"), it)));
    }
    keys
}

fn why_in_problem(key: &str, value: &Value) -> Option<&'static str> {
    if let Some(("grading" | "scoring", inner)) = key.split_once('.') {
        return match inner {
            "on_reject" if value != "first_error" && value != "grade" => {
                Some("here it takes first_error or grade")
            }
            _ if GRADING_KEYS.contains(&inner) => None,
            _ => Some("seedjudge has no such setting"),
        };
    }
    match key {
        "allow_file_writing" if !is_true(value) => Some(
            "a submission may always write in its working folder, which is emptied after each case",
        ),
        // Dates in this layout sort as text.
        "embargo_until" if value.as_str().is_none_or(|it| *it > *Timestamp::now().to_string()) => {
            Some("a contest or a course shows the problem when its own dates say so")
        }
        "libraries" => Some("a submission gets only its language's standard library"),
        "limits.time_safety_margin" | "limits.time_multipliers.time_limit_to_tle" => {
            Some("the margin by which a slow solution times out is not checked")
        }
        "limits.validation_passes" => Some("it is for multi-pass problems"),
        _ => None,
    }
}

/// `file` is a path under `data/`.
fn why_in_data(file: &str, key: &str, value: &Value) -> Option<&'static str> {
    let is_group = matches!(file.rsplit('/').next(), Some("test_group.yaml" | "testdata.yaml"));
    let is_newer = NEWER_GROUP_KEYS.contains(&key);
    match key {
        "full_feedback" if is_true(value) != file.starts_with("sample/") => {
            Some("a sample is always shown, and a secret case is hidden")
        }
        "hint" => Some("it is shown to nobody"),
        "input_visualizer_args" | "output_visualizer_args" => Some("no visualizer is run"),
        "static_validator_args" => Some("no static validator is run"),
        _ if !is_group && (is_newer || GROUP_KEYS.contains(&key)) => {
            Some("it is for a group, not a case")
        }
        _ if is_newer && !file.starts_with("secret/") => Some("only data/secret/ is scored"),
        _ => None,
    }
}

/// As the format's own tools read YAML.
fn is_true(value: &Value) -> bool {
    let is_yes = |word: &str| ["true", "yes", "on"].iter().any(|it| word.eq_ignore_ascii_case(it));
    value == true || value.as_str().is_some_and(is_yes)
}
