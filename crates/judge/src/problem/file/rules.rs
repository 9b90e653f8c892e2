//! Each `[[rule]]`, as a case that comes after those that run the program.

use super::values::Amount;
use crate::problem::scoring::{Part, Scoring, Worth};
use crate::problem::{Problem, RuleCase};
use schemars::JsonSchema;
use seedjudge_core::model::InputError;
use seedjudge_core::toml_file::{Located, TomlFile};
use seedjudge_lang::rule::{Rule, Term};
use serde::{Deserialize, Serialize};

/// What a submission's source must or must not use.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleTable {
    /// The name of its case: what it forbids and requires, when absent.
    pub name: Option<String>,
    /// Constructs, calls, headers or imports, such as "goto", "qsort", "string.h" or "numpy".
    pub forbid: Option<Vec<Located<String>>>,
    /// The same, or "recursion", "builds" or "no-warnings".
    pub require: Option<Vec<Located<String>>>,
    /// What keeping it earns. When absent, a submission that breaks it scores 0.
    pub points: Option<Amount>,
}

/// Comes after the groups, whose points a rule can take away.
pub fn read(
    toml: TomlFile,
    tables: &[Located<RuleTable>],
    problem: &mut Problem,
) -> Result<(), InputError> {
    for table in tables {
        let case = rule_case(toml, table)?;
        if problem.suite.case_names().any(|name| name == case.name) {
            let cause = format!("two cases are named `{}`", case.name);
            return Err(toml.error(table, cause, "remove this rule, or give it a `name`"));
        }
        if case.rule.terms().any(Term::needs_warnings) {
            turn_on_warnings(problem);
        }
        problem.suite.rules.push(case);
    }
    let suite = &mut problem.suite;
    let numbered = || suite.rules.iter().zip(suite.cases.len()..);
    let parts =
        numbered().map(|(it, case)| Part::Case(case, Worth::Fixed(it.points.unwrap_or(0.0))));
    let rules =
        Scoring { name: RuleCase::GROUP.into(), parts: parts.collect(), ..Scoring::default() };
    suite.scoring.parts.extend((!tables.is_empty()).then_some(Part::Group(rules)));
    let required: Vec<_> =
        numbered().filter(|(it, _)| it.points.is_none()).map(|it| it.1).collect();
    for part in &mut suite.scoring.parts {
        if let Part::Group(group) = part {
            group.requires.extend(&required);
        }
    }
    Ok(())
}

fn rule_case(toml: TomlFile, table: &Located<RuleTable>) -> Result<RuleCase, InputError> {
    let term = |word: &Located<String>, is_forbidden: bool| match Term::parse(word.trim()) {
        Ok(term) if is_forbidden && term.is_about_the_build() => Err(toml.error(
            word,
            format!("`{}` cannot be forbidden", **word),
            "move it to `require`",
        )),
        Ok(term) => Ok(term),
        Err(hint) => Err(toml.error(word, format!("a rule cannot name `{}`", **word), hint)),
    };
    let terms = |words: &Option<Vec<_>>, is_forbidden| -> Result<Vec<_>, _> {
        words.iter().flatten().map(|word| term(word, is_forbidden)).collect()
    };
    let rule = Rule { forbid: terms(&table.forbid, true)?, require: terms(&table.require, false)? };
    if rule.terms().next().is_none() {
        let hint = "add forbid = [\"goto\"] or require = [\"recursion\"]";
        return Err(toml.error(table, "this rule forbids and requires nothing", hint));
    }
    if let Some(term) = rule.forbid.iter().find(|term| rule.require.contains(term)) {
        let cause = format!("this rule forbids and requires `{}`", term.text());
        return Err(toml.error(table, cause, "remove one of the two"));
    }
    let name = table.name.clone().filter(|name| !name.trim().is_empty());
    let points = table.points.map(|points| points.0);
    Ok(RuleCase { name: name.unwrap_or_else(|| rule.name()), rule, points })
}

fn turn_on_warnings(problem: &mut Problem) {
    for &language in &problem.build.allow {
        let Some(wanted) = seedjudge_lang::of(language).conventions().warning_flag else {
            continue;
        };
        let usual = problem.build.description(language).flags.clone();
        let flags = problem.build.flags.entry(language).or_insert(usual);
        if !flags.iter().any(|flag| flag == wanted) {
            // First, so that the teacher's own `-Wno-…` comes after it.
            flags.insert(0, wanted.to_owned());
        }
    }
}

impl From<&RuleCase> for RuleTable {
    fn from(RuleCase { name, rule, points }: &RuleCase) -> Self {
        let words = |terms: &[Term]| {
            (!terms.is_empty())
                .then(|| terms.iter().map(|it| it.text().to_owned().into()).collect())
        };
        let (forbid, require) = (words(&rule.forbid), words(&rule.require));
        Self { name: Some(name.clone()), forbid, require, points: points.map(Amount) }
    }
}
