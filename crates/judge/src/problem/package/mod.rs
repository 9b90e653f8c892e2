//! Problem packages in the ICPC (Kattis) format, legacy and 2025-09.

mod arguments;
mod data;
mod keys;
mod languages;
mod limits;
mod metadata;
mod nodes;
mod programs;
mod samples;
mod scores;
mod solutions;
#[cfg(test)]
mod tests;
mod tree;
mod unused;
mod yaml;

use super::{Problem, Proof, Solution, ToolRules, figures, saved};
use metadata::Metadata;
use seedjudge_core::model::{InputError, Language};
use serde::de::DeserializeOwned;
use std::fmt::Display;
use std::path::Path;
use tree::Tree;

struct Package {
    tree: Tree,
    metadata: Metadata,
}

pub fn load(path: &Path, name: String) -> Result<Problem, InputError> {
    let mut package = Package { tree: Tree::open(path)?, metadata: Metadata::default() };
    let mut problem = Problem::blank(path, name);
    // A package's judge message is not for teams.
    problem.tool_rules = ToolRules {
        least_time_ms: 60_000,
        valid_exits: &[42],
        shows_judge_message: false,
        ..ToolRules::default()
    };
    let flags = |language| Some((language, seedjudge_lang::of(language).package_flags()?));
    problem.build.flags.extend(Language::all().filter_map(flags));
    problem.checks.proof = Proof::AcceptedSolutions;
    problem.checks.groups_share_inputs = true;
    problem.checks.validators_are_optional = true;
    if !package.tree.has("problem.yaml") {
        return Err(InputError::in_file(path, "this folder has no problem.yaml")
            .with_hint("name a package's folder or zip, or a .toml problem file"));
    }
    package.metadata = Metadata::read(&package, &mut problem)?;
    package.refuse_unsupported_folders()?;
    problem.build.allow.retain(|&language| !package.includes_files_for(language));
    problem.answers.judging = package.judging(&mut problem)?;
    let data = package.read_data(&mut problem)?;
    problem.suite.scoring = package.scoring(&data)?;
    package.note_unused(&data, &mut problem);
    package.read_samples(&data, &mut problem);
    let statement = package.read_statement(&mut problem);
    unless_unreadable(statement, &mut problem);
    package.read_validators(&mut problem);
    package.read_solutions(&mut problem)?;

    let is_timed = problem.checks.solutions.iter().any(Solution::proves_time_limit);
    if !is_timed && problem.inferred_time.multiplier.take().is_some() {
        let why = "it gives none, and has no accepted solution that can be timed here";
        problem.checks.warn(format!("the time limit is the default of 1 s: {why}"));
    }
    if problem.suite.groups.iter().all(|group| !group.hidden) {
        problem.checks.warn("data/secret/ has no case, which the format requires");
    }
    Ok(problem)
}

/// Refuses what would otherwise be judged wrongly.
fn unsupported(place: impl Display, feature: &str) -> InputError {
    InputError::new(format_args!("{place}: seedjudge does not support {feature}"))
        .with_hint("nothing was judged; this package needs a judge that has the feature")
}

/// For a part that grading does not need, such as a validator with a link out of the package.
fn unless_unreadable<T>(read: Result<T, InputError>, problem: &mut Problem) -> Option<T> {
    read.map_err(|error| problem.checks.warn(format!("{error}, and was passed over"))).ok()
}

impl Package {
    fn yaml<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T, InputError> {
        yaml::parse(&self.tree.path(name), &self.text(name)?, self.metadata.legacy)
    }

    fn text(&self, name: &str) -> Result<String, InputError> {
        let bytes = self.tree.read(name, saved::TEXT_LIMIT)?;
        Ok(saved::text(self.metadata.with_constants(&bytes)))
    }

    /// The names in a folder, but for those that the format says to ignore.
    fn names(&self, folder: &str, problem: &mut Problem) -> Result<Vec<&str>, InputError> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-+".contains(&byte);
        let names = self.tree.list(folder)?.into_iter();
        let (kept, ignored): (Vec<_>, Vec<_>) =
            names.partition(|name| !name.starts_with('-') && name.bytes().all(is_plain));
        let warning = |name| format!("{folder}/{name} is ignored: the format forbids such a name");
        problem.checks.warnings.extend(ignored.into_iter().map(warning));
        Ok(kept)
    }

    /// Whether programs in it need files of the package's, which are not given to them.
    fn includes_files_for(&self, language: Language) -> bool {
        let codes = self.tree.list("include").unwrap_or_default();
        codes.into_iter().any(|code| languages::with_code(code) == Some(language))
    }

    fn refuse_unsupported_folders(&self) -> Result<(), InputError> {
        let is_ours = |code: &&str| languages::NEVER_LEFT_OUT.contains(code);
        if let Some(code) = self.tree.list("include")?.into_iter().find(is_ours) {
            let path = self.tree.path(&format!("include/{code}"));
            return Err(unsupported(path.display(), "files included with each submission"));
        }
        let folders = [("static_validator", "static validators"), ("graders", "custom graders")];
        for (folder, feature) in folders {
            if !self.tree.list(folder)?.is_empty() {
                return Err(unsupported(self.tree.path(folder).display(), feature));
            }
        }
        Ok(())
    }

    /// Takes the English statement if there is one, and Markdown before LaTeX.
    fn read_statement(&self, problem: &mut Problem) -> Result<(), InputError> {
        let mut names = Vec::new();
        for folder in ["statement", "problem_statement"] {
            let listed =
                self.tree.list(folder)?.into_iter().filter(|it| it.starts_with("problem."));
            names.extend(listed.map(|name| format!("{folder}/{name}")));
        }
        if names.is_empty() {
            problem.checks.warn("there is no statement, which the format requires");
        }
        let is_english = |name: &str| name.contains(".en.") || name.matches('.').count() == 1;
        let pdfs = names.iter().filter(|name| figures::is_pdf(name));
        if let Some(name) = pdfs.min_by_key(|name| !is_english(name)) {
            let pdf = unless_unreadable(self.tree.read(name, saved::TEXT_LIMIT), problem);
            problem.figures.extend(pdf.map(|bytes| ("statement.pdf".into(), bytes.into())));
        }
        let texts = names.iter().filter(|name| name.ends_with(".md") || name.ends_with(".tex"));
        let Some(name) = texts.min_by_key(|it| (!is_english(it), !it.ends_with(".md"))) else {
            return Ok(());
        };
        let text = self.text(name)?;
        let title = text.split_once("\\problemname{").and_then(|(_, rest)| rest.split_once('}'));
        if let Some((title, _)) =
            title.filter(|it| problem.title == problem.name && !it.0.is_empty())
        {
            title.clone_into(&mut problem.title);
        }
        problem.statement = Some(if name.ends_with(".md") {
            text.replace("{{nextsample}}", "").replace("{{remainingsamples}}", "")
        } else {
            if problem.figures.is_empty() {
                let remedy = "add problem.en.md or problem.en.pdf beside it";
                problem.checks.unused.push(format!("{name} is shown as LaTeX source: {remedy}"));
            }
            format!("~~~~latex\n{}\n~~~~\n", self.metadata.with_latex_constants(&text).trim_end())
        });
        let folder = name.split('/').next().unwrap_or_default();
        let read =
            |picture: &str| self.tree.read(&format!("{folder}/{picture}"), saved::TEXT_LIMIT);
        figures::read_pictures(problem, read);
        Ok(())
    }
}
