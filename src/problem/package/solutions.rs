//! `submissions/`: the jury's solutions, and the verdicts that each must get.

use super::yaml::Node;
use super::{Package, metadata};
use crate::model::InputError;
use crate::model::Verdict::{self, Accepted, RuntimeError, TimeLimit, WrongAnswer};
use crate::problem::{Problem, Promise, Solution};
use regex_lite::Regex;

const ANY: [Verdict; 4] = [Accepted, WrongAnswer, TimeLimit, RuntimeError];
const SETTINGS: &str = "submissions/submissions.yaml";

impl Package {
    pub fn read_solutions(&self, problem: &mut Problem) -> Result<(), InputError> {
        let settings = self.yaml(SETTINGS)?;
        let patterns = settings.as_ref().map_or(Ok(&[][..]), Node::entries)?;
        let patterns = patterns.iter().map(|it| Ok((glob(it)?, it)));
        let patterns: Vec<_> = patterns.collect::<Result<_, InputError>>()?;
        for folder in self.names("submissions", problem)? {
            let path = format!("submissions/{folder}");
            if !self.tree.is_folder(&path) && path != SETTINGS {
                problem
                    .checks
                    .skipped
                    .push(format!("{path} is in no verdict's folder, and was passed over"));
            }
            // A link that leads out must not stop grading, which needs no solutions.
            let Ok(names) = self.names(&path, problem) else {
                problem.checks.skipped.push(format!("{path} is a link that cannot be followed"));
                continue;
            };
            for name in names {
                let name = format!("{folder}/{name}");
                let matching = patterns.iter().filter(|(glob, _)| glob.is_match(&name));
                let matching: Vec<_> = matching.map(|(_, node)| *node).collect();
                self.read_solution(folder, &format!("submissions/{name}"), &matching, problem)?;
            }
        }
        Ok(())
    }

    fn read_solution(
        &self,
        folder: &str,
        name: &str,
        settings: &[&Node],
        problem: &mut Problem,
    ) -> Result<(), InputError> {
        let Some(tool) = self.runnable(name, problem)? else { return Ok(()) };
        let mut languages = settings.iter().filter_map(|node| node.get("language")?.text().ok());
        if let Some(code) = languages.find(|code| metadata::language(code).is_none()) {
            problem
                .checks
                .skipped
                .push(format!("{name} is in a language that is not supported ({code})"));
            return Ok(());
        }
        let mut promises = Vec::from_iter(self.promise_of_folder(folder, problem));
        for node in settings {
            // Naming the folder itself changes its promise. Any other pattern adds one.
            match promises.first_mut().filter(|_| node.key == folder) {
                Some(promise) => apply(promise, node)?,
                None => promises.extend(promise(node, (0..problem.suite.cases.len()).collect())?),
            }
            for part in node.entries()?.iter().filter(|it| it.is_map() && it.key != "authors") {
                promises.extend(promise_on_some_cases(part, problem)?);
            }
            let parts = node.entries()?;
            let unchecked = |it: &Node| it.get("message").or(it.get("score")).is_some();
            if node.get("message").is_some() || parts.iter().any(unchecked) {
                problem
                    .checks
                    .skipped
                    .push(format!("{name}: its `message`, or its `score` in one group"));
            }
        }
        if promises.is_empty() {
            problem.checks.skipped.push(format!("{name} is in a folder that names no verdict"));
            return Ok(());
        }
        let opts_out =
            |node: &&Node| node.get("use_for_time_limit").map(Node::text) == Some(Ok("false"));
        let sets_time_limit = folder == "accepted" && !settings.iter().any(opts_out);
        problem.checks.solutions.push(Solution {
            tool,
            folder: folder.to_owned(),
            promises,
            sets_time_limit,
        });
        Ok(())
    }

    fn promise_of_folder(&self, folder: &str, problem: &Problem) -> Option<Promise> {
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
            cases: (0..problem.suite.cases.len()).collect(),
            permitted: permitted.into(),
            required: required.into(),
            score: None,
            partial: folder == "partially_accepted",
        })
    }
}

fn promise(node: &Node, cases: Vec<usize>) -> Result<Option<Promise>, InputError> {
    let any =
        Promise { cases, permitted: ANY.into(), required: ANY.into(), score: None, partial: false };
    let mut promise = any.clone();
    apply(&mut promise, node)?;
    Ok((promise != any).then_some(promise))
}

fn promise_on_some_cases(node: &Node, problem: &Problem) -> Result<Option<Promise>, InputError> {
    let glob = glob(node)?;
    let cases = (0..problem.suite.cases.len())
        .filter(|&case| glob.is_match(&problem.suite.cases[case].name));
    Ok(promise(node, cases.collect())?.map(|promise| Promise { score: None, ..promise }))
}

fn apply(promise: &mut Promise, node: &Node) -> Result<(), InputError> {
    for (key, verdicts) in
        [("permitted", &mut promise.permitted), ("required", &mut promise.required)]
    {
        let Some(list) = node.get(key) else { continue };
        let verdict = |code: &String| {
            let verdict = Verdict::from_code(if code == "RTE" { "RE" } else { code });
            verdict.filter(|it| ANY.contains(it)).ok_or_else(|| list.wrong("AC, WA, TLE or RTE"))
        };
        *verdicts = list.words()?.iter().map(verdict).collect::<Result<_, _>>()?;
    }
    promise.score = node.get("score").map(Node::range).transpose()?;
    Ok(())
}

/// Matches the paths that the node's key names, and whatever is inside them.
fn glob(node: &Node) -> Result<Regex, InputError> {
    let mut pattern = String::new();
    for character in node.key.trim_end_matches('/').chars() {
        match character {
            '*' => pattern += "[^/]*",
            '{' => pattern += "(?:",
            ',' => pattern += "|",
            '}' => pattern += ")",
            _ => pattern += &regex_lite::escape(&character.to_string()),
        }
    }
    Regex::new(&format!("^(?:{pattern})(?:/|$)")).map_err(|_| {
        node.error(format_args!("`{}` is not a pattern", node.key), "each { needs its }")
    })
}
