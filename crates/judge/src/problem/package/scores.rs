//! A package's groups as a tree of scores, in each version's own terms.

use super::data::{Folder, Item};
use super::keys::{Aggregation, DataKeys, MaxScore, OnReject};
use super::{Package, unsupported, yaml};
use crate::problem::scoring::{Combine, Part, Passes, Scoring, Worth};
use seedjudge_core::model::InputError;

impl Package {
    pub fn scoring(&self, data: &Folder) -> Result<Scoring, InputError> {
        let settings: Vec<_> = data.all().into_iter().flat_map(|it| &it.settings).collect();
        // The drafts between the two layouts still scored the legacy way.
        let legacy = self.metadata.legacy || settings.iter().any(|keys| has_legacy_key(keys));
        if !self.metadata.scoring || legacy {
            settings.iter().try_for_each(|keys| refuse_newer_keys(keys))?;
        }
        let scoring = match data.folders().find(|folder| folder.name == "secret") {
            _ if !self.metadata.scoring => pass_fail(data, &settings)?,
            // In 2025-09, samples count only where a group requires them.
            Some(secret) if !legacy => aggregate(secret, data)?,
            _ => self.graded(data, &[])?,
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
        let nearest = || line.iter().flat_map(|folder| &folder.settings);
        let common = &self.metadata.grading;
        let rejected = common.reject_score.or(nearest().find_map(|it| it.reject_score));
        let accepted = common.accept_score.or(nearest().find_map(|it| it.accept_score));
        let (accepted, rejected) =
            (accepted.map_or(1.0, |it| it.0), rejected.map_or(0.0, |it| it.0));
        let stops_at_failure = match common.on_reject.as_deref() {
            Some("first_error") => true,
            Some("grade") => false,
            _ => nearest().find_map(|it| it.on_reject) != Some(OnReject::Continue),
        };
        let worth = if self.metadata.validator_scores {
            Worth::Open { rejected }
        } else {
            Worth::Whole { accepted, rejected }
        };
        let mut scoring = Scoring {
            name: if ancestors.is_empty() { "data".into() } else { folder.name.clone() },
            passes: Passes::IfAll,
            stops_at_failure,
            range: common.range.or(nearest().find_map(|it| it.range)).map(|range| range.0),
            ..Scoring::default()
        };
        let flags = nearest().find(|it| it.grader_flags.is_some());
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

fn has_legacy_key(keys: &DataKeys) -> bool {
    let has_score = keys.accept_score.or(keys.reject_score).is_some() || keys.range.is_some();
    has_score || keys.on_reject.is_some() || keys.grader_flags.is_some()
}

fn refuse_newer_keys(keys: &DataKeys) -> Result<(), InputError> {
    let hint = "it needs `type: scoring` and a newer `problem_format_version` in problem.yaml, \
        and none of the legacy keys, such as `grader_flags`";
    let misplaced = |key| format!("`{key}` does not apply here");
    let error = match (&keys.max_score, &keys.score_aggregation, &keys.require_pass) {
        (Some(at), ..) => yaml::error(&keys.path, at, misplaced("max_score")),
        (_, Some(at), _) => yaml::error(&keys.path, at, misplaced("score_aggregation")),
        (.., Some(at)) => yaml::error(&keys.path, at, misplaced("require_pass")),
        _ => return Ok(()),
    };
    Err(error.with_hint(hint))
}

fn pass_fail(data: &Folder, settings: &[&DataKeys]) -> Result<Scoring, InputError> {
    for keys in settings {
        let Some(flags) = &keys.grader_flags else { continue };
        let mut graded = Scoring { passes: Passes::IfAll, ..Scoring::default() };
        if apply_grader_flags(&mut graded, keys)? || graded.passes != Passes::IfAll {
            let feature = "grader flags that excuse a case of a pass-fail problem";
            return Err(yaml::unsupported(&keys.path, flags, feature));
        }
    }
    Ok(Scoring::of_cases("secret", data.cases(), Worth::Fixed(100.0), Combine::Min))
}

/// Returns whether the samples are ignored.
fn apply_grader_flags(scoring: &mut Scoring, keys: &DataKeys) -> Result<bool, InputError> {
    let Some(at) = &keys.grader_flags else { return Ok(false) };
    let unknown = |flag| yaml::error(&keys.path, at, format!("there is no grader flag `{flag}`"));
    for flag in &at.value.0 {
        match flag.as_str() {
            "sum" => scoring.combine = Combine::Sum,
            "avg" => scoring.combine = Combine::Average,
            "min" => scoring.combine = Combine::Min,
            "max" => scoring.combine = Combine::Max,
            "always_accept" => scoring.passes = Passes::Always,
            "worst_error" | "first_error" | "no_errors" => scoring.passes = Passes::IfAll,
            "accept_if_any_accepted" | "ignore_sample" => {}
            _ => return Err(unknown(flag)),
        }
    }
    let has = |wanted| at.value.0.iter().any(|flag| flag == wanted);
    if has("accept_if_any_accepted") && scoring.passes == Passes::IfAll {
        scoring.passes = Passes::IfAny;
    }
    Ok(has("ignore_sample"))
}

/// As 2025-09 scores `secret` or a group in it.
fn aggregate(group: &Folder, data: &Folder) -> Result<Scoring, InputError> {
    let (is_secret, keys) = (group.name == "secret", group.settings.as_ref());
    let most = match keys.and_then(|it| it.max_score.as_ref()).map(|it| it.value) {
        Some(MaxScore::Points(points)) => points.0,
        None if is_secret => 100.0,
        _ => f64::INFINITY,
    };
    let default = if is_secret { Aggregation::Sum } else { Aggregation::PassFail };
    let cases = group.cases();
    let aggregation = keys.and_then(|it| it.score_aggregation.as_ref());
    let (combine, worth) = match aggregation.map_or(default, |it| it.value) {
        Aggregation::Sum => (Combine::Sum, up_to(most / cases.len() as f64)),
        Aggregation::Min => (Combine::Min, up_to(most)),
        Aggregation::PassFail => (Combine::Min, Worth::Whole { accepted: most, rejected: 0.0 }),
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
    scoring.requires = required(group, data)?;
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
fn required(group: &Folder, data: &Folder) -> Result<Vec<usize>, InputError> {
    let (mut cases, mut seen, all) = (Vec::new(), Vec::new(), data.all());
    let mut pending = Vec::from_iter(&group.settings);
    while let Some(keys) = pending.pop() {
        let Some(names) = &keys.require_pass else { continue };
        for name in &names.value.0 {
            let group = all.iter().find(|it| it.name == *name).ok_or_else(|| {
                let hint = "name a group by its path under data/, such as sample or secret/small";
                yaml::error(&keys.path, names, format!("there is no group `{name}`"))
                    .with_hint(hint)
            })?;
            if !seen.contains(&name) {
                seen.push(name);
                cases.extend(group.cases());
                pending.extend(&group.settings);
            }
        }
    }
    Ok(cases)
}
