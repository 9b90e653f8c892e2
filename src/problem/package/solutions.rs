//! `submissions/`: the jury's solutions, and the verdicts that each must get.

use super::keys::SolutionKeys;
use super::{Package, metadata, yaml};
use crate::model::InputError;
use crate::model::Verdict::{self, Accepted, RuntimeError, TimeLimit, WrongAnswer};
use crate::problem::{Problem, Promise, Solution};
use regex_lite::Regex;
use serde::Deserialize;
use serde_saphyr::Spanned;
use std::collections::HashMap;

const ANY: [Verdict; 4] = [Accepted, WrongAnswer, TimeLimit, RuntimeError];
const SETTINGS: &str = "submissions/submissions.yaml";

/// One entry of `submissions.yaml`.
struct Pattern {
    text: String,
    glob: Regex,
    keys: SolutionKeys,
    /// Each is for the cases that it matches.
    parts: Vec<Pattern>,
}

impl Pattern {
    fn new(text: String, keys: SolutionKeys) -> Result<Self, String> {
        let parts = keys.others.iter().filter(|(_, part)| part.is_object()).map(|(name, part)| {
            let keys = SolutionKeys::deserialize(part);
            Self::new(name.clone(), keys.map_err(|wanted| format!("`{name}` takes {wanted}"))?)
        });
        Ok(Self { glob: glob(&text)?, parts: parts.collect::<Result<_, _>>()?, text, keys })
    }
}

impl Package {
    fn patterns(&self) -> Result<Vec<Pattern>, InputError> {
        let entries: HashMap<Spanned<String>, Option<SolutionKeys>> = self.yaml(SETTINGS)?;
        let mut entries = Vec::from_iter(entries);
        entries.sort_by_key(|(name, _)| name.referenced.span().offset());
        let pattern = |(name, keys): (Spanned<String>, Option<_>)| {
            Pattern::new(name.value.clone(), keys.unwrap_or_default())
                .map_err(|cause| yaml::error(&self.tree.path(SETTINGS), &name, cause))
        };
        entries.into_iter().map(pattern).collect()
    }

    pub fn read_solutions(&self, problem: &mut Problem) -> Result<(), InputError> {
        let patterns = if self.tree.has(SETTINGS) { self.patterns()? } else { Vec::new() };
        for folder in self.names("submissions", problem)? {
            let path = format!("submissions/{folder}");
            if !self.tree.is_folder(&path) && path != SETTINGS {
                problem
                    .checks
                    .skip(format!("{path} is in no verdict's folder, and was passed over"));
            }
            // A link that leads out must not stop grading, which needs no solutions.
            let Ok(names) = self.names(&path, problem) else {
                problem.checks.skip(format!("{path} is a link that cannot be followed"));
                continue;
            };
            for name in names {
                let name = format!("{folder}/{name}");
                let matching: Vec<_> =
                    patterns.iter().filter(|it| it.glob.is_match(&name)).collect();
                self.read_solution(folder, &format!("submissions/{name}"), &matching, problem)?;
            }
        }
        Ok(())
    }

    fn read_solution(
        &self,
        folder: &str,
        name: &str,
        patterns: &[&Pattern],
        problem: &mut Problem,
    ) -> Result<(), InputError> {
        let Some(tool) = self.runnable(name, problem)? else { return Ok(()) };
        let (cases, checks) = (&problem.suite.cases, &mut problem.checks);
        let mut languages = patterns.iter().flat_map(|it| &it.keys.language);
        if let Some(code) = languages.find(|code| metadata::language(code).is_none()) {
            checks.skip(format!("{name} is in a language that is not supported ({code})"));
            return Ok(());
        }
        let mut promises = Vec::from_iter(self.promise_of_folder(folder, cases.len()));
        for Pattern { text, keys, parts, .. } in patterns {
            // Naming the folder itself changes its promise. Any other pattern adds one.
            match promises.first_mut().filter(|_| text == folder) {
                Some(promise) => apply(promise, keys),
                None => promises.extend(promise(keys, (0..cases.len()).collect())),
            }
            for part in parts {
                let matched =
                    (0..cases.len()).filter(|&case| part.glob.is_match(&cases[case].name));
                let promise = promise(&part.keys, matched.collect());
                promises.extend(promise.map(|promise| Promise { score: None, ..promise }));
            }
            let unchecked = |it: &Pattern| it.keys.message.is_some() || it.keys.score.is_some();
            if keys.message.is_some() || parts.iter().any(unchecked) {
                checks.skip(format!("{name}: its `message`, or its `score` in one group"));
            }
        }
        if promises.is_empty() {
            checks.skip(format!("{name} is in a folder that names no verdict"));
            return Ok(());
        }
        let mut uses = patterns.iter().flat_map(|it| &it.keys.use_for_time_limit);
        let sets_time_limit = folder == "accepted" && uses.all(|it| it.0 != ["false"]);
        checks.solutions.push(Solution { tool, folder: folder.into(), promises, sets_time_limit });
        Ok(())
    }

    fn promise_of_folder(&self, folder: &str, cases: usize) -> Option<Promise> {
        let legacy = self.metadata.legacy;
        let (permitted, required): (&[_], &[_]) = match folder {
            "accepted" => (&[Accepted], &ANY),
            "wrong_answer" => (&[Accepted, WrongAnswer], &[WrongAnswer]),
            "time_limit_exceeded" if legacy => (&[Accepted, WrongAnswer, TimeLimit], &[TimeLimit]),
            "time_limit_exceeded" => (&[Accepted, TimeLimit], &[TimeLimit]),
            "run_time_error" if legacy => (&ANY, &[RuntimeError]),
            "run_time_error" => (&[Accepted, RuntimeError], &[RuntimeError]),
            "rejected" => (&ANY, &[WrongAnswer, TimeLimit, RuntimeError]),
            "brute_force" => (&[Accepted, TimeLimit, RuntimeError], &[TimeLimit, RuntimeError]),
            "partially_accepted" => (&ANY, &ANY),
            _ => return None,
        };
        Some(Promise {
            cases: (0..cases).collect(),
            permitted: permitted.into(),
            required: required.into(),
            score: None,
            partial: folder == "partially_accepted",
        })
    }
}

fn promise(keys: &SolutionKeys, cases: Vec<usize>) -> Option<Promise> {
    let any =
        Promise { cases, permitted: ANY.into(), required: ANY.into(), score: None, partial: false };
    let mut promise = any.clone();
    apply(&mut promise, keys);
    (promise != any).then_some(promise)
}

fn apply(promise: &mut Promise, keys: &SolutionKeys) {
    promise.permitted = keys.permitted.as_ref().map_or(&promise.permitted, |it| &it.0).clone();
    promise.required = keys.required.as_ref().map_or(&promise.required, |it| &it.0).clone();
    promise.score = keys.score.map(|range| range.0);
}

/// Matches the paths that the text names, and whatever is inside them.
fn glob(text: &str) -> Result<Regex, String> {
    let pattern = regex_lite::escape(text.trim_end_matches('/')).replace(r"\*", "[^/]*");
    let pattern = pattern.replace(r"\{", "(?:").replace(',', "|").replace(r"\}", ")");
    Regex::new(&format!("^(?:{pattern})(?:/|$)"))
        .map_err(|_| format!("`{text}` is not a pattern: each {{ needs its }}"))
}
