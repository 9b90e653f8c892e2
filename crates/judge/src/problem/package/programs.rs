//! A package's validators, and what it takes for one of its programs to be run here.

use super::languages::{OTHER_ENDINGS, in_disguise, with_usual_ending};
use super::{Package, unless_unreadable, unsupported};
use crate::problem::{Judging, Problem, Protocol, Tool, saved};
use seedjudge_core::model::{InputError, KNOWN, SourceFile};

pub enum Found {
    Program(Tool),
    /// Why it cannot be run, to follow the word "it".
    Foreign(String),
    Stray,
}

impl Package {
    pub fn program(&self, name: &str) -> Result<Found, InputError> {
        let names = if self.tree.is_folder(name) {
            self.tree.files_under(name)?
        } else {
            vec![name.into()]
        };
        let relative = |file: &str| match file.strip_prefix(&format!("{name}/")) {
            Some(inside) => inside.to_owned(),
            None => name.rsplit('/').next().unwrap_or(name).to_owned(),
        };
        if names.iter().any(|file| ["build", "run"].contains(&relative(file).as_str())) {
            return Ok(Found::Foreign("has a `build` or `run` script".into()));
        }
        if names.iter().all(|file| !KNOWN.all().any(|language| language.owns(file))) {
            let mut endings = names.iter().filter_map(|file| Some(file.rsplit_once('.')?.1));
            let other = endings.find(|it| OTHER_ENDINGS.split(' ').any(|known| known == *it));
            let foreign = |ending| format!("is in a language that is not supported (.{ending})");
            return Ok(other.map(foreign).map_or(Found::Stray, Found::Foreign));
        }
        let mut languages = KNOWN.all().filter(|it| names.iter().any(|file| it.owns(file)));
        if languages.any(|it| self.includes_files_for(it.id)) {
            return Ok(Found::Foreign(
                "needs the files in include/, which is not supported".into(),
            ));
        }
        let mut files = Vec::new();
        for file in &names {
            let bytes = self.metadata.with_constants(&self.tree.read(file, saved::TEXT_LIMIT)?);
            files.push(SourceFile { path: with_usual_ending(relative(file)), bytes });
        }
        if let Some(name) = files.iter().find_map(in_disguise) {
            return Ok(Found::Foreign(format!("is in a language that is not supported ({name})")));
        }
        Ok(Found::Program(Tool { path: self.tree.path(name), own_files: files.len(), files }))
    }

    /// The program, if it can be run here. Otherwise `check` will say why not.
    pub fn runnable(&self, name: &str, problem: &mut Problem) -> Result<Option<Tool>, InputError> {
        let why = match self.program(name)? {
            Found::Program(tool) => return Ok(Some(tool)),
            Found::Foreign(why) => why,
            Found::Stray => "is not a program, and was passed over".into(),
        };
        problem.checks.skipped.push(format!("{name} {why}"));
        Ok(None)
    }

    pub fn read_validators(&self, problem: &mut Problem) {
        let mut any = false;
        for folder in ["input_validators", "input_format_validators"] {
            let names = unless_unreadable(self.names(folder, problem), problem);
            any |= names.as_ref().is_none_or(|names| !names.is_empty());
            for name in names.into_iter().flatten() {
                let validator = self.runnable(&format!("{folder}/{name}"), problem);
                let validator = unless_unreadable(validator, problem).flatten();
                problem.suite.validators.extend(validator);
            }
        }
        if !any {
            problem.checks.warn("there is no input validator, which the format requires");
        }
    }

    pub fn judging(&self, problem: &mut Problem) -> Result<Judging, InputError> {
        let names = self.output_validators(problem);
        let declared = self.metadata.custom_validation || self.metadata.interactive;
        if self.metadata.legacy && !declared {
            for name in unless_unreadable(names, problem).into_iter().flatten() {
                problem.checks.warn(format!("{name} is unused without `validation: custom`"));
            }
            return Ok(Judging::Compare);
        }
        let names = names?;
        let mut tools = Vec::new();
        for name in &names {
            match self.program(name)? {
                Found::Program(tool) => tools.push(tool),
                Found::Stray => {}
                Found::Foreign(why) => {
                    let feature = format!("this output validator, which {why}");
                    return Err(unsupported(self.tree.path(name).display(), &feature));
                }
            }
        }
        match tools.pop() {
            Some(_) if !tools.is_empty() => {
                Err(unsupported(problem.path.display(), "several output validators"))
            }
            Some(tool) if self.metadata.interactive => Ok(Judging::Interactor(tool)),
            Some(tool) => Ok(Judging::Checker(tool, Protocol::Icpc)),
            None if names.is_empty() && !declared => Ok(Judging::Compare),
            None => Err(InputError::in_file(&problem.path, "its output validator is missing")
                .with_hint("put its source in output_validator/ (legacy: output_validators/)")),
        }
    }

    fn output_validators(&self, problem: &mut Problem) -> Result<Vec<String>, InputError> {
        let older = self.names("output_validators", problem)?;
        let older = older.into_iter().map(|name| format!("output_validators/{name}"));
        // The folder is the program, though drafts put the program in it.
        let newer = match self.tree.list("output_validator")?[..] {
            [] => None,
            [only] => Some(format!("output_validator/{only}")),
            _ => Some("output_validator".to_owned()),
        };
        Ok(older.chain(newer).collect())
    }
}
