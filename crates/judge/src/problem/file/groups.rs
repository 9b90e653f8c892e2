//! The cases of the top level and of each `[[group]]`, and what they are worth.

use super::case_keys::CaseTable;
use super::keys::{CompareTable, GroupScoring, GroupTable, ProblemFile, Prompts};
use super::values::{Amount, FilePath, Seed};
use super::{commands, paths, rules, settings, stored, student_tests, unit_tests};
use crate::problem::scoring::{Combine, Part, Scoring, Worth};
use crate::problem::suite::Suite;
use crate::problem::tool::Answers;
use crate::problem::{Case, Group, Judging, Problem};
use seedjudge_core::model::{Content, InputError};
use seedjudge_core::toml_file::{Located, TomlFile};
use std::collections::HashMap;
use std::path::PathBuf;

/// The group that the top level's cases form.
const PUBLIC: &str = "public";

pub fn read(toml: TomlFile, file: &ProblemFile, problem: &mut Problem) -> Result<(), InputError> {
    let mut reader = Reader {
        toml,
        problem,
        seeds: HashMap::new(),
        named_count: 0,
        read_before: HashMap::new(),
    };
    let generator_args = file.generator_args.clone().unwrap_or_default().0;
    // On a laptop this flag reports leaks too.
    let finds_leaks = |flag: &String| {
        flag.starts_with("-fsanitize=") && (flag.contains("address") || flag.contains("leak"))
    };
    let flags = &reader.problem.build.flags;
    let memory_check =
        file.memory_check.unwrap_or_else(|| flags.values().flatten().any(finds_leaks));
    let mut defaults = Group { generator_args, memory_check, ..Group::default() };
    reader.apply(file.compare.as_ref(), &mut defaults)?;
    if reader.add_cases(&defaults, &file.seeds, &file.cases, &file.case)? {
        let points = file.points.map_or(100.0, |points| points.0);
        reader.add_group(Group { name: PUBLIC.into(), points, ..defaults.clone() });
    } else if file.points.is_some() {
        let unused = format!("{}: the top level has points but no cases", toml.path.display());
        reader.problem.checks.warnings.push(unused);
    }
    for table in file.group.iter().flatten() {
        reader.read_group(file, table, &defaults)?;
    }
    commands::note_shared_hidden_tests(&mut problem.suite.groups);
    let fault = |cause, hint| Err(InputError::in_file(toml.path, cause).with_hint(hint));
    rules::read(toml, file.rule.as_deref().unwrap_or_default(), problem)?;
    if problem.suite.case_names().next().is_none() {
        return fault(
            "it has no cases",
            "add cases = \"FOLDER\", a [[case]], or seeds = [1] and a reference",
        );
    }
    if problem.suite.scoring.best() == 0.0 {
        return fault("every case is worth 0 points", "give some group more than 0 points");
    }
    // Where rules are all that it has, a case from the command line still needs a group.
    if problem.suite.groups.is_empty() {
        problem.suite.groups.push(Group { name: PUBLIC.into(), ..defaults });
    }
    problem.make_names_unique()
}

pub struct Reader<'a> {
    pub toml: TomlFile<'a>,
    pub problem: &'a mut Problem,
    /// Where in the file each seed is listed.
    seeds: HashMap<i32, usize>,
    pub named_count: usize,
    /// Many cases may name one large file.
    pub read_before: HashMap<PathBuf, Content>,
}

impl Reader<'_> {
    fn read_group(
        &mut self,
        file: &ProblemFile,
        table: &Located<GroupTable>,
        defaults: &Group,
    ) -> Result<(), InputError> {
        let (toml, groups) = (self.toml, &self.problem.suite.groups);
        let name = table.name.clone().filter(|name| !name.trim().is_empty());
        let name = name.unwrap_or(format!("group-{}", groups.len() + 1));
        let fault = |cause, hint| toml.error(table, format!("the group `{name}` {cause}"), hint);
        if groups.iter().any(|other| other.name == name) {
            let hint = "give each its own name; the top level's cases are the group `public`";
            return Err(fault("is there twice", hint));
        }
        commands::check_keys(toml, table)?;
        // Any number does until the results are listed.
        let points = table.points.or(commands::may_have_points(table).then_some(Amount(1.0)));
        let points = points.ok_or_else(|| fault("has no points", "add a line like points = 60"))?;
        if table.compare.as_ref().is_some_and(|it| it.checker.is_some() || it.protocol.is_some()) {
            let hint = "one checker judges every group: name it and its protocol under [compare]";
            return Err(fault("has a checker of its own", hint));
        }
        let mut group = Group {
            name: name.clone(),
            points: points.0,
            memory_check: table.memory_check.unwrap_or(defaults.memory_check),
            hidden: table.hidden.unwrap_or(false),
            all_or_nothing: table.scoring.is_some_and(|it| it.0 == GroupScoring::All),
            ..defaults.clone()
        };
        if let Some(arguments) = &table.generator_args {
            group.generator_args.clone_from(&arguments.0);
        }
        self.apply(table.compare.as_ref(), &mut group)?;
        let has_cases = self.add_cases(&group, &table.seeds, &table.cases, &table.case)?;
        let has_cases =
            student_tests::add_cases(toml, table, &mut group, self.problem)? || has_cases;
        if let Some(weights) = &table.weights {
            if table.tests.is_none() && table.results.is_none() {
                let cause = "`weights` are those of unit tests, and this group has none";
                return Err(toml.error(
                    weights,
                    cause,
                    "add tests = \"FILE\", or remove this line",
                ));
            }
            group.weights = weights.iter().map(|(names, it)| (names.clone(), it.0)).collect();
        }
        if let (Some(list), None, None) = (&table.test_list, &table.tests, &table.run) {
            let cause = "`test_list` lists unit tests, and this group has none";
            return Err(toml.error(list, cause, "add tests = \"FILE\", or remove this line"));
        }
        if let Some(named) = &table.tests {
            let case =
                unit_tests::unlisted_case(toml, file, (table, named), &mut group, self.problem)?;
            self.problem.suite.cases.push(case);
        } else if let Some(run) = &table.run {
            let case = commands::unlisted_case(toml, file, (table, run), &mut group, self.problem)?;
            self.problem.suite.cases.push(case);
        } else if !has_cases {
            let hint =
                "add seeds = [7, 8, 9], cases = \"FOLDER\", tests = \"FILE\" or a [[group.case]]";
            return Err(fault("has no cases", hint));
        }
        self.add_group(group);
        Ok(())
    }

    fn apply(&self, table: Option<&CompareTable>, group: &mut Group) -> Result<(), InputError> {
        let Some(table) = table else { return Ok(()) };
        group.comparison = settings::comparison(table, group.comparison);
        let is_compared = matches!(self.problem.answers.judging, Judging::Compare);
        if let Some(extract) = &table.extract {
            if !is_compared {
                let cause = "`extract` chooses what is compared, and here a program decides";
                return Err(self.toml.error(extract, cause, "remove this line"));
            }
            // An empty one lets a group do without the problem's.
            let pattern = self.pattern(extract.offset(), extract)?;
            group.extract = if extract.is_empty() { None } else { Some(pattern) };
        }
        if let Some(prompts) = &table.prompts {
            group.ignores_prompts = prompts.0 == Prompts::Ignore;
            if group.ignores_prompts
                && matches!(self.problem.answers.judging, Judging::Interactor(_))
            {
                let cause =
                    "`prompts` types a case's input, and here an interactor gives the input";
                return Err(self.toml.error(prompts, cause, "remove this line"));
            }
        }
        let Some(arguments) = &table.args else { return Ok(()) };
        if is_compared && !arguments.0.is_empty() {
            let cause = "`args` here are a checker's arguments, and there is no checker";
            let hint = "add checker = \"FILE\" under [compare], or remove this line";
            return Err(self.toml.error(arguments, cause, hint));
        }
        group.checker_args.clone_from(&arguments.0);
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

    /// Returns whether there were any.
    fn add_cases(
        &mut self,
        settings: &Group,
        seeds: &Option<Located<Vec<Located<Seed>>>>,
        folder: &Option<FilePath>,
        tables: &Option<Vec<Located<CaseTable>>>,
    ) -> Result<bool, InputError> {
        let (group, before) = (self.problem.suite.groups.len(), self.problem.suite.cases.len());
        let mut lists = Vec::new();
        if let Some(seeds) = seeds {
            let cases = seeds.iter().map(|seed| Ok(Case::from_seed(self.new_seed(seed)?, group)));
            lists.push((seeds.offset(), cases.collect::<Result<_, InputError>>()?));
        }
        if let Some(folder) = folder {
            let mode = settings.comparison.mode;
            let cases = paths::open(self.toml, folder, |it| stored::cases(it, mode, self.problem))?;
            lists.push((folder.offset(), cases));
        }
        lists.sort_by_key(|(offset, _)| *offset);
        for (offset, cases) in lists {
            self.require_answers(&cases, offset)?;
            self.problem.suite.cases.extend(cases);
        }
        for table in tables.iter().flatten() {
            let case = self.named_case(table, settings)?;
            self.problem.suite.cases.push(case);
        }
        Ok(self.problem.suite.cases.len() > before)
    }

    fn new_seed(&mut self, listed: &Located<Seed>) -> Result<i32, InputError> {
        let Seed(seed) = **listed;
        let Some(first) = self.seeds.insert(seed, listed.offset()) else { return Ok(seed) };
        let cause =
            format!("the seed {seed} is listed twice, first on line {}", self.toml.line(first));
        Err(self.toml.error(listed, cause, "remove one, or change it to another number"))
    }

    fn require_answers(&self, cases: &[Case], offset: usize) -> Result<(), InputError> {
        let Answers { reference, judging } = &self.problem.answers;
        let needed = reference.is_none() && !matches!(judging, Judging::Interactor(_));
        let unanswered = cases.iter().find(|case| needed && case.expected.answer().is_none());
        let Some(Case { name, file, .. }) = unanswered else { return Ok(()) };
        Err(match file {
            Some(file) => self.toml.error_at(
                offset,
                format_args!("the case `{name}` has no answer: {} is unpaired", file.display()),
                format_args!("save the answer as {name}.out beside it, or name a `reference`"),
            ),
            None => self.toml.error_at(
                offset,
                format_args!("the case `{name}` has no answer, since there is no reference"),
                "add reference = \"FILE\" at the top: a correct solution, which answers each seed",
            ),
        })
    }
}
