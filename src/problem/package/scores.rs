//! A package's groups as a tree of scores, in each version's own terms.

use super::data::{Folder, Item};
use super::yaml::Node;
use super::{Package, unsupported};
use crate::model::InputError;
use crate::problem::scoring::{Combine, Part, Passes, Scoring, Worth};

const LEGACY_KEYS: [&str; 5] =
    ["on_reject", "grader_flags", "accept_score", "reject_score", "range"];
const NEWER_KEYS: [&str; 3] = ["max_score", "score_aggregation", "require_pass"];

impl Package {
    pub fn scoring(&self, data: &Folder) -> Result<Scoring, InputError> {
        let (legacy_key, newer_key) = (find(data, &LEGACY_KEYS), find(data, &NEWER_KEYS));
        // The drafts between the two layouts still scored the legacy way.
        let legacy = self.metadata.legacy || legacy_key.is_some();
        let scoring = match newer_key {
            Some(key) if !self.metadata.scoring || legacy => {
                let hint = "it needs `type: scoring` and `problem_format_version: 2025-09` in \
                    problem.yaml, and none of the legacy keys, such as `grader_flags`";
                return Err(key.error(format_args!("`{}` does not apply here", key.key), hint));
            }
            _ if !self.metadata.scoring => pass_fail(data)?,
            _ if legacy => self.graded(data, &[])?,
            _ => aggregated(data)?,
        };
        let data = self.tree.path("data");
        match scoring.best() {
            f64::INFINITY => Err(unsupported(data.display(), "scores that have no maximum")
                .with_hint("give each group a `max_score`, or in a legacy package a `range`")),
            best if best > 0.0 => Ok(scoring),
            _ => Err(InputError::in_file(&data, "the best possible score is not above 0")
                .with_hint("look at each group's `max_score`, or its `accept_score` and `range`")),
        }
    }

    /// As the legacy default grader scores a folder.
    fn graded(&self, folder: &Folder, ancestors: &[&Folder]) -> Result<Scoring, InputError> {
        let line = [&[folder], ancestors].concat();
        let get = |key| line.iter().find_map(|folder| folder.get(key));
        let score = |key, default| get(key).map_or(Ok(default), |it: &Node| it.number(-1e12, 1e12));
        let rejected = score("reject_score", 0.0)?;
        let worth = if self.metadata.validator_scores {
            Worth::Open { rejected }
        } else {
            Worth::Whole { accepted: score("accept_score", 1.0)?, rejected }
        };
        let mut scoring = Scoring {
            name: if ancestors.is_empty() { "data".into() } else { folder.name.clone() },
            passes: Passes::IfAll,
            stops_at_failure: get("on_reject").map_or(Ok(true), stops_at_failure)?,
            range: get("range").map(Node::range).transpose()?,
            ..Scoring::default()
        };
        let flags = get("grader_flags");
        let ignores_sample = flags.map_or(Ok(false), |it| apply_grader_flags(&mut scoring, it))?;
        for item in &folder.items {
            scoring.parts.push(match item {
                Item::Case(case) => Part::Case(*case, worth),
                Item::Folder(inner) if inner.cases().is_empty() => continue,
                Item::Folder(inner) if ignores_sample && inner.name == "sample" => continue,
                Item::Folder(inner) => Part::Group(self.graded(inner, &line)?),
            });
        }
        Ok(scoring)
    }
}

fn pass_fail(data: &Folder) -> Result<Scoring, InputError> {
    let mut folders = vec![data];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.folders());
        let Some(flags) = folder.get("grader_flags") else { continue };
        let mut graded = Scoring { passes: Passes::IfAll, ..Scoring::default() };
        if apply_grader_flags(&mut graded, flags)? || graded.passes != Passes::IfAll {
            return Err(flags.unsupported("grader flags that excuse a case of a pass-fail problem"));
        }
    }
    Ok(Scoring::of_cases("secret", data.cases(), Worth::Fixed(100.0), Combine::Min))
}

/// The first use of one of `keys`, at any depth.
fn find<'a>(folder: &'a Folder, keys: &[&str]) -> Option<&'a Node> {
    let own = keys.iter().find_map(|key| folder.get(key));
    own.or_else(|| folder.folders().find_map(|inner| find(inner, keys)))
}

fn stops_at_failure(on_reject: &Node) -> Result<bool, InputError> {
    match on_reject.text()? {
        "break" => Ok(true),
        "continue" => Ok(false),
        _ => Err(on_reject.wrong("break or continue")),
    }
}

/// Returns whether the samples are ignored.
fn apply_grader_flags(scoring: &mut Scoring, node: &Node) -> Result<bool, InputError> {
    let flags = node.words()?;
    for flag in &flags {
        match flag.as_str() {
            "sum" => scoring.combine = Combine::Sum,
            "avg" => scoring.combine = Combine::Average,
            "min" => scoring.combine = Combine::Min,
            "max" => scoring.combine = Combine::Max,
            "always_accept" => scoring.passes = Passes::Always,
            "worst_error" | "first_error" | "no_errors" => scoring.passes = Passes::IfAll,
            "accept_if_any_accepted" | "ignore_sample" => {}
            _ => return Err(node.wrong(&format!("the default grader's flags, not `{flag}`"))),
        }
    }
    let has = |wanted| flags.iter().any(|flag| flag == wanted);
    if has("accept_if_any_accepted") && scoring.passes == Passes::IfAll {
        scoring.passes = Passes::IfAny;
    }
    Ok(has("ignore_sample"))
}

/// As 2025-09 scores `secret`. Samples count only where a group requires them.
fn aggregated(data: &Folder) -> Result<Scoring, InputError> {
    match data.folders().find(|folder| folder.name == "secret") {
        Some(secret) => aggregate(secret, data),
        None => Ok(Scoring::default()),
    }
}

fn aggregate(group: &Folder, data: &Folder) -> Result<Scoring, InputError> {
    let is_secret = group.name == "secret";
    let most = match group.get("max_score") {
        Some(node) if node.text()? != "unbounded" => node.number(0.0, 1e12)?,
        None if is_secret => 100.0,
        _ => f64::INFINITY,
    };
    let default = if is_secret { "sum" } else { "pass-fail" };
    let node = group.get("score_aggregation");
    let cases = group.cases();
    let (combine, worth) = match (node.map_or(Ok(default), Node::text)?, node) {
        ("sum", _) => (Combine::Sum, up_to(most / cases.len() as f64)),
        ("min", _) => (Combine::Min, up_to(most)),
        (other, Some(node)) if other != "pass-fail" => {
            return Err(node.wrong("pass-fail, sum or min"));
        }
        _ => (Combine::Min, Worth::Whole { accepted: most, rejected: 0.0 }),
    };
    let mut scoring = Scoring::of_cases(&group.name, cases, worth, combine);
    let has_groups = group.folders().any(|inner| inner.settings.is_some());
    if has_groups && !matches!(worth, Worth::Whole { .. }) {
        scoring.parts = inner_groups(group, data)?;
        let parts = scoring.best();
        if parts > most + 1e-6 {
            let cause = match parts {
                f64::INFINITY => format!("a group in data/{} has no `max_score`", group.name),
                _ => format!("the groups in data/{} give {parts} of {most} points", group.name),
            };
            let hint = "give each group a `max_score`, within that of the folder that holds them";
            return Err(InputError::new(cause).with_hint(hint));
        }
    }
    scoring.requires = group.get("require_pass").map_or(Ok(Vec::new()), |it| required(it, data))?;
    Ok(scoring)
}

fn up_to(points: f64) -> Worth {
    if points.is_finite() { Worth::UpTo(points) } else { Worth::Open { rejected: 0.0 } }
}

fn inner_groups(group: &Folder, data: &Folder) -> Result<Vec<Part>, InputError> {
    let part = |item: &Item| match item {
        Item::Folder(inner) if inner.settings.is_some() => aggregate(inner, data).map(Part::Group),
        _ => Err(InputError::new(format!("data/{} holds both groups and other cases", group.name))
            .with_hint("move each case into a folder that has a test_group.yaml")),
    };
    group.items.iter().map(part).collect()
}

/// The cases of the groups that `require_pass` names, and of those that they require in turn.
fn required(require_pass: &Node, data: &Folder) -> Result<Vec<usize>, InputError> {
    let (mut cases, mut seen) = (Vec::new(), Vec::new());
    let mut pending = vec![require_pass];
    while let Some(node) = pending.pop() {
        for name in node.words()? {
            let group = named(data, &name).ok_or_else(|| {
                let hint = "name a group by its path under data/, such as sample or secret/small";
                node.error(format_args!("there is no group `{name}`"), hint)
            })?;
            if !seen.contains(&name) {
                seen.push(name);
                cases.extend(group.cases());
                pending.extend(group.get("require_pass"));
            }
        }
    }
    Ok(cases)
}

fn named<'a>(folder: &'a Folder, name: &str) -> Option<&'a Folder> {
    (folder.name == name)
        .then_some(folder)
        .or_else(|| folder.folders().find_map(|it| named(it, name)))
}
