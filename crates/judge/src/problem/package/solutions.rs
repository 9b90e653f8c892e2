//! `submissions/`: the jury's solutions, and the verdicts that each must get.

use super::keys::SolutionKeys;
use super::languages::with_code;
use super::{Package, unless_unreadable, yaml};
use crate::problem::{Case, Problem, Promise, Solution};
use regex_lite::Regex;
use seedjudge_core::model::InputError;
use seedjudge_core::model::Verdict::{self, Accepted, RuntimeError, TimeLimit, WrongAnswer};
use serde::Deserialize;
use serde_json::Value;
use serde_saphyr::Spanned;
use std::collections::{BTreeSet, HashMap};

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

    /// The keys that nothing reads, and the parts that match none of the cases.
    fn unused_keys(&self, cases: &[Case]) -> Vec<&str> {
        let is_unused =
            |(key, value): &(&String, &Value)| !value.is_object() && *key != "model_solution";
        let mut keys: Vec<_> =
            self.keys.others.iter().filter(is_unused).map(|it| &**it.0).collect();
        for part in &self.parts {
            if !cases.iter().any(|case| part.glob.is_match(&case.name)) {
                keys.push(&part.text);
            }
            keys.extend(part.unused_keys(cases));
        }
        keys
    }
}

impl Package {
    fn patterns(&self, text: &str) -> Result<Vec<Pattern>, InputError> {
        let path = &self.tree.path(SETTINGS);
        let entries: HashMap<Spanned<String>, Option<SolutionKeys>> =
            yaml::parse(path, text, self.metadata.legacy)?;
        let mut entries = Vec::from_iter(entries);
        entries.sort_by_key(|(name, _)| name.defined.span().offset());
        // Their positions tell a repeated key's entries apart, and only the last one counts.
        let last: HashMap<_, _> =
            entries.iter().map(|(name, _)| (name.value.clone(), name.defined)).collect();
        entries.retain(|(name, _)| last[&name.value] == name.defined);
        let pattern = |(name, keys): (Spanned<String>, Option<_>)| {
            Pattern::new(name.value.clone(), keys.unwrap_or_default())
                .map_err(|cause| yaml::error(path, &name, cause))
        };
        entries.into_iter().map(pattern).collect()
    }

    pub fn read_solutions(&self, problem: &mut Problem) -> Result<(), InputError> {
        let folders = self.names("submissions", problem);
        let Some(folders) = unless_unneeded(folders, problem)? else { return Ok(()) };
        let text = self.tree.has(SETTINGS).then(|| self.text(SETTINGS)).transpose();
        let text = unless_unneeded(text, problem)?.flatten();
        let patterns = self.patterns(&text.unwrap_or_default())?;
        for pattern in &patterns {
            for key in pattern.unused_keys(&problem.suite.cases) {
                let place = format!("under `{}` in {SETTINGS}", pattern.text);
                problem.checks.unused.push(format!("`{key}` {place} has no effect"));
            }
        }
        for folder in folders {
            let path = format!("submissions/{folder}");
            let names = unless_unreadable(self.names(&path, problem), problem);
            if names.is_some() && !self.tree.is_folder(&path) && path != SETTINGS {
                let why = "is in no verdict's folder, and was passed over";
                problem.checks.skipped.push(format!("{path} {why}"));
            }
            for name in names.into_iter().flatten() {
                let name = format!("{folder}/{name}");
                let matching: Vec<_> =
                    patterns.iter().filter(|it| it.glob.is_match(&name)).collect();
                let read =
                    self.read_solution(folder, &format!("submissions/{name}"), &matching, problem);
                match folder {
                    "accepted" => unless_unneeded(read, problem)?,
                    _ => unless_unreadable(read, problem),
                };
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
        let (cases, skipped) = (&problem.suite.cases, &mut problem.checks.skipped);
        let mut languages = patterns.iter().flat_map(|it| &it.keys.language);
        if let Some(code) = languages.find(|code| with_code(code).is_none()) {
            skipped.push(format!("{name} is in a language that is not supported ({code})"));
            return Ok(());
        }
        let mut promises = Vec::from_iter(self.promise_of_folder(folder, cases.len()));
        let (mut opted_in, mut opted_out) = (BTreeSet::new(), BTreeSet::new());
        let mut note_use = |keys: &SolutionKeys, cases: &[usize]| match time_limit_use(keys) {
            "lower" => opted_in.extend(cases.iter().copied()),
            "false" | "no" => opted_out.extend(cases.iter().copied()),
            _ => {}
        };
        let all: Vec<_> = (0..cases.len()).collect();
        for Pattern { text, keys, parts, .. } in patterns {
            note_use(keys, &all);
            // Naming the folder itself changes its promise. Any other pattern adds one.
            match promises.first_mut() {
                Some(promise) if text == folder => apply(promise, keys),
                _ => promises.extend(promise(keys, all.clone())),
            }
            for part in parts {
                let mut matched = all.clone();
                matched.retain(|&case| part.glob.is_match(&cases[case].name));
                note_use(&part.keys, &matched);
                let promise = promise(&part.keys, matched);
                promises.extend(promise.map(|promise| Promise { score: None, ..promise }));
            }
            let unchecked = |it: &Pattern| it.keys.message.is_some() || it.keys.score.is_some();
            if keys.message.is_some() || parts.iter().any(unchecked) {
                skipped.push(format!("{name}: its `message`, or its `score` in one group"));
            }
        }
        if promises.is_empty() {
            skipped.push(format!("{name} is in a folder that names no verdict"));
            return Ok(());
        }
        let bounds_time = |promise: &&Promise| self.bounds_time(promise, folder);
        opted_in.extend(promises.iter().filter(bounds_time).flat_map(|promise| &promise.cases));
        let timed_cases = opted_in.difference(&opted_out).copied().collect();
        let solution = Solution { tool, folder: folder.into(), promises, timed_cases };
        problem.checks.solutions.push(solution);
        Ok(())
    }

    fn bounds_time(&self, Promise { permitted, .. }: &Promise, folder: &str) -> bool {
        // A program that an interactor has rejected may spin on for as long as it is let.
        let may_spin = self.metadata.interactive && permitted.contains(&WrongAnswer);
        let is_considered = !self.metadata.legacy || folder == "accepted";
        is_considered && !may_spin && !permitted.contains(&TimeLimit)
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
    match time_limit_use(keys) {
        "lower" => promise.permitted.retain(|&verdict| verdict != TimeLimit),
        "upper" => promise.required = vec![TimeLimit],
        _ => {}
    }
}

fn time_limit_use(keys: &SolutionKeys) -> &str {
    keys.use_for_time_limit.as_ref().and_then(|words| words.0.first()).map_or("", String::as_str)
}

/// Grading needs the solutions only where the time limit comes from them.
fn unless_unneeded<T>(
    read: Result<T, InputError>,
    problem: &mut Problem,
) -> Result<Option<T>, InputError> {
    match problem.inferred_time.multiplier {
        Some(_) => read.map(Some),
        None => Ok(unless_unreadable(read, problem)),
    }
}

/// Matches the paths that the text names, and whatever is inside them.
fn glob(text: &str) -> Result<Regex, String> {
    let pattern = regex_lite::escape(text.trim_end_matches('/')).replace(r"\*", "[^/]*");
    let pattern = pattern.replace(r"\{", "(?:").replace(',', "|").replace(r"\}", ")");
    Regex::new(&format!("^(?:{pattern})(?:/|$)"))
        .map_err(|_| format!("`{text}` is not a pattern: each {{ needs its }}"))
}
