//! The cases of the top level and of each `[[group]]`, and what they are worth.

use super::table::{Place, Table, Value};
use super::{keys, settings, stored};
use crate::model::InputError;
use crate::problem::answers::Answers;
use crate::problem::scoring::{Combine, Part, Scoring, Worth};
use crate::problem::suite::Suite;
use crate::problem::{Case, Group, Judging, Problem};
use std::collections::{HashMap, HashSet};

/// The group that the top level's cases form.
const PUBLIC: &str = "public";

/// Adds the groups and their cases. `defaults` holds what the top level says for all of them.
pub fn read(top: &Table, defaults: &Group, problem: &mut Problem) -> Result<(), InputError> {
    let mut reader = Reader { problem, seeds: HashMap::new() };
    let points = top.read("points", |value| value.amount("40"))?;
    reader.add_cases(top)?;
    if !reader.problem.suite.cases.is_empty() {
        let points = points.unwrap_or(100.0);
        reader.add_group(Group { name: PUBLIC.into(), points, ..defaults.clone() });
    } else if points.is_some() {
        let unused = format!("{}: the top level has points but no cases", top.place.path.display());
        reader.problem.checks.warnings.push(unused);
    }
    for table in top.tables("group", &keys::GROUP)? {
        reader.read_group(&table, defaults)?;
    }
    let fault = |cause, hint| Err(InputError::in_file(top.place.path, cause).with_hint(hint));
    if problem.suite.cases.is_empty() {
        return fault("it has no cases", "add cases = \"FOLDER\", or seeds = [1] and a reference");
    }
    if problem.suite.scoring.best() == 0.0 {
        return fault("every case is worth 0 points", "give some group more than 0 points");
    }
    make_names_unique(problem)
}

struct Reader<'a, 'p> {
    problem: &'p mut Problem,
    /// Where each seed is listed.
    seeds: HashMap<i32, Place<'a>>,
}

impl<'a> Reader<'a, '_> {
    fn read_group(&mut self, table: &Table<'a>, defaults: &Group) -> Result<(), InputError> {
        let name = table.read("name", Value::text)?.filter(|name| !name.trim().is_empty());
        let name =
            name.map_or(format!("group-{}", self.problem.suite.groups.len() + 1), str::to_owned);
        let fault = |cause, hint| table.place.error(format!("the group `{name}` {cause}"), hint);
        if self.problem.suite.groups.iter().any(|other| other.name == name) {
            let hint = "give each its own name; the top level's cases are the group `public`";
            return Err(fault("is there twice", hint));
        }
        let points = table.read("points", |value| value.amount("60"))?;
        let points = points.ok_or_else(|| fault("has no points", "add a line like points = 60"))?;
        let cases_before = self.problem.suite.cases.len();
        self.add_cases(table)?;
        if self.problem.suite.cases.len() == cases_before {
            return Err(fault("has no cases", "add seeds = [7, 8, 9] or cases = \"FOLDER\""));
        }
        let mut group = Group { name, points, ..defaults.clone() };
        group.hidden = table.read("hidden", Value::flag)?.unwrap_or(false);
        if let Some(args) = table.read("generator_args", Value::words)? {
            group.generator_args = args;
        }
        if let Some(own) = table.read("compare", |value| value.table(&keys::GROUP_COMPARE))? {
            settings::compare(&own, &mut group)?;
        }
        let ways = [("each", false), ("all", true)];
        group.all_or_nothing = table.read("scoring", |it| it.choice(&ways))?.unwrap_or(false);
        self.add_group(group);
        Ok(())
    }

    /// Makes a group of the cases that were just added.
    fn add_group(&mut self, group: Group) {
        let Suite { cases, groups, scoring, .. } = &mut self.problem.suite;
        let members = cases.partition_point(|case| case.group < groups.len())..cases.len();
        let (combine, shares) =
            if group.all_or_nothing { (Combine::Min, 1) } else { (Combine::Sum, members.len()) };
        let worth = Worth::Share(group.points / shares as f64);
        scoring.parts.push(Part::Group(Scoring::of_cases(&group.name, members, worth, combine)));
        groups.push(group);
    }

    fn add_cases(&mut self, table: &Table<'a>) -> Result<(), InputError> {
        let mut lists: Vec<_> = table.get("seeds").into_iter().chain(table.get("cases")).collect();
        lists.sort_by_key(|list| list.place.offset);
        for list in lists {
            let group = self.problem.suite.groups.len();
            let cases = match list.key {
                "seeds" => list.list(|item| Ok(Case::from_seed(self.new_seed(item)?, group)))?,
                _ => list.open(|folder| {
                    stored::cases(folder, group, &mut self.problem.checks.warnings)
                })?,
            };
            self.require_answers(&cases, list.place)?;
            self.problem.suite.cases.extend(cases);
        }
        Ok(())
    }

    fn new_seed(&mut self, item: &Value<'a>) -> Result<i32, InputError> {
        let seed = item.integer().and_then(|seed| i32::try_from(seed).ok()).ok_or_else(|| {
            item.wrong("whole numbers", format!("a seed is from {} to {}", i32::MIN, i32::MAX))
        })?;
        match self.seeds.insert(seed, item.place) {
            None => Ok(seed),
            Some(first) => Err(item.place.error(
                format_args!("the seed {seed} is listed twice, first on line {}", first.line()),
                "remove one, or change it to another number",
            )),
        }
    }

    fn require_answers(&self, cases: &[Case], place: Place) -> Result<(), InputError> {
        let Answers { reference, judging } = &self.problem.answers;
        let needed = reference.is_none() && !matches!(judging, Judging::Interactor(_));
        let Some(case) = cases.iter().find(|case| needed && case.expected.answer().is_none())
        else {
            return Ok(());
        };
        let name = &case.name;
        Err(match &case.file {
            Some(file) => place.error(
                format_args!("the case `{name}` has no answer: {} is unpaired", file.display()),
                format_args!("save the answer as {name}.out beside it, or name a `reference`"),
            ),
            None => place.error(
                format_args!("the case `{name}` has no answer, since there is no reference"),
                "add reference = \"FILE\" at the top: a correct solution, which answers each seed",
            ),
        })
    }
}

/// Puts the group before each stored case whose name another case has too.
fn make_names_unique(problem: &mut Problem) -> Result<(), InputError> {
    let mut seen = HashSet::new();
    let names = problem.suite.cases.iter().map(|case| &case.name);
    let shared: HashSet<_> = names.filter(|name| !seen.insert(*name)).cloned().collect();
    for case in &mut problem.suite.cases {
        if case.file.is_some() && shared.contains(&case.name) {
            // A case's name becomes a file's, so the group's must not lead out of a folder.
            let group = problem.suite.groups[case.group].name.replace(['/', '.'], "_");
            case.name = format!("{group}/{}", case.name);
        }
    }
    let mut seen = HashSet::new();
    match problem.suite.cases.iter().find(|case| !seen.insert(&case.name)) {
        None => Ok(()),
        Some(Case { name, .. }) => {
            Err(InputError::in_file(&problem.path, format_args!("two cases are named `{name}`"))
                .with_hint("rename one of the files"))
        }
    }
}
