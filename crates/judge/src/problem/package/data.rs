//! `data/`: the cases, and the folders that group them.

use super::keys::DataKeys;
use super::{Package, yaml};
use crate::problem::saved::{self, Saved};
use crate::problem::{Case, Group, Problem};
use seedjudge_core::compare::{Expected, Mode};
use seedjudge_core::model::{InputError, Invocation};

/// A folder under `data/`, as scoring sees it.
pub struct Folder {
    /// Such as `secret/large`. Empty for `data/` itself.
    pub name: String,
    pub settings: Option<DataKeys>,
    /// In judging order.
    pub items: Vec<Item>,
}

pub enum Item {
    /// An index into the problem's cases.
    Case(usize),
    Folder(Box<Folder>),
}

impl Folder {
    /// Itself, then the folders in it at any depth.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.folders().flat_map(Self::all)).collect()
    }

    pub fn folders(&self) -> impl Iterator<Item = &Self> {
        self.items.iter().filter_map(|item| match item {
            Item::Folder(folder) => Some(&**folder),
            Item::Case(_) => None,
        })
    }

    /// The cases in it, at any depth.
    pub fn cases(&self) -> Vec<usize> {
        let cases = |item: &Item| match item {
            Item::Case(case) => vec![*case],
            Item::Folder(folder) => folder.cases(),
        };
        self.items.iter().flat_map(cases).collect()
    }
}

impl Package {
    /// Adds the cases and the groups to a problem whose `judging` is known.
    pub fn read_data(&self, problem: &mut Problem) -> Result<Folder, InputError> {
        let settings = self.group_settings("data")?;
        let inherited = self.with_arguments(Group::default(), settings.as_ref(), problem)?;
        let (arguments, mut items) = (arguments_in(&settings, &[]), Vec::new());
        for (name, hidden) in [("sample", false), ("secret", true)] {
            let inherited = Group { hidden, ..inherited.clone() };
            items.push(self.read_folder(name, &inherited, arguments, problem)?);
        }
        for name in self.names("data", problem)? {
            if !["sample", "secret"].contains(&name) && self.tree.is_folder(&format!("data/{name}"))
            {
                problem.checks.warn(format!("data/{name}/ is neither judged nor checked"));
            }
        }
        if problem.suite.cases.is_empty() {
            return Err(InputError::in_file(&problem.path, "the package has no cases")
                .with_hint("cases are NAME.in with NAME.ans, in data/sample/ and data/secret/"));
        }
        Ok(Folder { name: String::new(), settings, items })
    }

    fn read_folder(
        &self,
        name: &str,
        inherited: &Group,
        arguments: &[String],
        problem: &mut Problem,
    ) -> Result<Item, InputError> {
        let folder = format!("data/{name}");
        let settings = self.group_settings(&folder)?;
        let group = Group { name: name.to_owned(), ..inherited.clone() };
        let group = self.with_arguments(group, settings.as_ref(), problem)?;
        let arguments = arguments_in(&settings, arguments);
        let mut entries = self.names(&folder, problem)?;
        entries.sort_by_key(|entry| entry.strip_suffix(".in").unwrap_or(entry));
        let mut items = Vec::new();
        for entry in entries {
            let (file, inner) = (format!("{folder}/{entry}"), format!("{name}/{entry}"));
            let path = self.tree.path(&file);
            if entry.ends_with(".files") {
                continue;
            }
            if let Some(case) = inner.strip_suffix(".in") {
                items.push(Item::Case(problem.suite.cases.len()));
                self.read_case(case, &group, arguments, problem)?;
            } else if self.tree.is_folder(&file) {
                items.push(self.read_folder(&inner, &group, arguments, problem)?);
            } else if let Some(stem) = file.strip_suffix(".ans") {
                if !self.tree.has(&format!("{stem}.in")) {
                    problem.checks.warn(format!("{} is unpaired: it has no .in", path.display()));
                }
            } else if !entry.contains('.') {
                // A link that leads out may stand for a whole group, which must not go missing.
                self.tree.list(&file)?;
            }
        }
        Ok(Item::Folder(Box::new(Folder { name: name.to_owned(), settings, items })))
    }

    fn read_case(
        &self,
        name: &str,
        group: &Group,
        arguments: &[String],
        problem: &mut Problem,
    ) -> Result<(), InputError> {
        let [input_file, answer_file, settings] =
            ["in", "ans", "yaml"].map(|ending| format!("data/{name}.{ending}"));
        let settings = self.settings(&settings)?;
        let group = self.with_arguments(group.clone(), settings.as_ref(), problem)?;
        let file = self.tree.path(&input_file);
        let input = self.case_file(&input_file, problem)?;
        let answer = if !self.tree.has(&answer_file) {
            let cause = format!("the case `{name}` has no answer: {} is unpaired", file.display());
            if !self.metadata.interactive {
                return Err(InputError::new(cause).with_hint(format!("add {answer_file}")));
            }
            problem.checks.warn(cause);
            Saved::verbatim(Vec::new())
        } else if group.comparison.mode == Mode::Exact {
            // Every byte of whitespace counts here, a carriage return too.
            Saved::verbatim(self.tree.read(&answer_file, saved::CASE_LIMIT)?)
        } else {
            self.case_file(&answer_file, problem)?
        };
        let mode = group.comparison.mode;
        if problem.suite.groups.last() != Some(&group) {
            problem.suite.groups.push(group);
        }
        let arguments = arguments_in(&settings, arguments).to_vec();
        let (folder, mut files) = (format!("data/{name}.files"), Vec::new());
        for source in self.tree.files_under(&folder)? {
            let place = source[folder.len() + 1..].to_owned();
            files.push((place, self.tree.read(&source, saved::CASE_LIMIT)?.into()));
        }
        let mut case = Case {
            name: name.to_owned(),
            group: problem.suite.groups.len() - 1,
            invocation: Invocation { arguments, files, ..Invocation::default() },
            expected: Expected { stdout: answer.into(), ..Expected::default() },
            file: Some(file),
            input_to_validate: Some(input.clean.clone()),
            ..Case::default()
        };
        case.set_input(&input, mode);
        problem.suite.cases.push(case);
        Ok(())
    }

    fn case_file(&self, name: &str, problem: &mut Problem) -> Result<Saved, InputError> {
        let saved = Saved::new(self.tree.read(name, saved::CASE_LIMIT)?);
        problem.checks.warnings.extend(saved.warning(&self.tree.path(name)));
        Ok(saved)
    }

    /// The drafts between the two layouts used either name.
    fn group_settings(&self, folder: &str) -> Result<Option<DataKeys>, InputError> {
        let newer = self.settings(&format!("{folder}/test_group.yaml"))?;
        Ok(newer.or(self.settings(&format!("{folder}/testdata.yaml"))?))
    }

    fn settings(&self, name: &str) -> Result<Option<DataKeys>, InputError> {
        if !self.tree.has(name) {
            return Ok(None);
        }
        let keys = DataKeys { path: self.tree.path(name), ..self.yaml(name)? }.updated();
        if let Some(at) = keys.grading.as_ref().filter(|it| it.value == "custom") {
            Err(yaml::unsupported(&keys.path, at, "custom graders"))
        } else if let Some(at) = &keys.static_validation_score {
            Err(yaml::unsupported(&keys.path, at, "static validators"))
        } else {
            Ok(Some(keys))
        }
    }
}

/// The submission's own arguments.
fn arguments_in<'a>(settings: &'a Option<DataKeys>, inherited: &'a [String]) -> &'a [String] {
    settings.as_ref().and_then(|keys| keys.args.as_ref()).map_or(inherited, |args| &args.value.0)
}
