//! Lowering a `[[case]]`.

use super::case_keys::{
    CaseTable, ExitValue, InputValue, MatcherTable, MatcherValue, OneOrMore, WritesValue,
};
use super::groups::Reader;
use super::paths::{open, open_at};
use super::values::FilePath;
use super::{functions, stored};
use crate::problem::saved::{self, Saved};
use crate::problem::{Case, Group, Judging, tool};
use seedjudge_core::compare::{Exit, Expected, Matcher, Pattern, has_binary_bytes};
use seedjudge_core::model::text::visible;
use seedjudge_core::model::{Content, InputError, Invocation, Size};
use seedjudge_core::toml_file::Located;
use std::path::{Path, PathBuf};

/// They are copied for every execution.
const FILES_LIMIT: usize = 1000;
const FILE_BYTES_LIMIT: u64 = 256 << 20;

impl Reader<'_> {
    pub fn named_case(
        &mut self,
        table: &Located<CaseTable>,
        group: &Group,
    ) -> Result<Case, InputError> {
        self.named_count += 1;
        let cases = &self.problem.suite.cases;
        let name = table.name.as_deref().map(str::trim).filter(|name| !name.is_empty());
        let is_free = |name: &String| cases.iter().all(|case| case.name != *name);
        let name = name.map(str::to_owned).or_else(|| functions::call_text(table).filter(is_free));
        let name = name.unwrap_or(format!("case-{}", self.named_count));
        let probe = functions::add_probe(self.toml, table, group, self.problem)?;
        let arguments = table.args.clone().unwrap_or_default().0;
        let files = self.files(table.files.as_deref().unwrap_or_default())?;
        let mut case = Case {
            group: self.problem.suite.groups.len(),
            invocation: Invocation { arguments, files, probe, ..Invocation::default() },
            expected: self.expected(table, &name, group)?,
            line: Some(self.toml.line(table.offset())),
            name,
            ..Case::default()
        };
        let input = match table.input.as_ref().map(|input| (input.offset(), &**input)) {
            Some((at, InputValue::File { file })) => self.case_file(at, file)?,
            Some((_, InputValue::Text(text))) => Saved::verbatim(text.clone().into_bytes()),
            None => Saved::verbatim(Vec::new()),
        };
        case.set_input(&input, group.comparison.mode);
        case.forgive_editors(&input, group.comparison.mode);
        Ok(case)
    }

    fn files(&mut self, named: &[FilePath]) -> Result<Vec<(String, Content)>, InputError> {
        let mut files: Vec<(String, Content)> = Vec::new();
        for path in named {
            let found = open(self.toml, path, under_last_name)?;
            let top = |path: &str| path.split('/').next().map(str::to_owned);
            let name = found.first().and_then(|(name, _)| top(name));
            if files.iter().any(|(other, _)| top(other) == name) {
                let cause =
                    format!("two of this case's files are called {}", name.unwrap_or_default());
                let hint = "rename one, or name the folders they are in";
                return Err(self.toml.error(path, cause, hint));
            }
            let mut bytes_left =
                FILE_BYTES_LIMIT - files.iter().map(|it| it.1.len() as u64).sum::<u64>();
            for (name, source) in found {
                let size = source.metadata().map_or(0, |it| it.len());
                if files.len() == FILES_LIMIT || size > bytes_left {
                    let cause = format!(
                        "a case has at most {FILES_LIMIT} files and {} in all",
                        Size(FILE_BYTES_LIMIT)
                    );
                    return Err(self.toml.error(path, cause, "name only the files that it needs"));
                }
                bytes_left -= size;
                if !self.read_before.contains_key(&source) {
                    let bytes = open(self.toml, path, |_| saved::read(&source, size))?;
                    self.read_before.insert(source.clone(), bytes.into());
                }
                files.push((name, self.read_before[&source].clone()));
            }
        }
        Ok(files)
    }

    fn expected(
        &mut self,
        table: &Located<CaseTable>,
        name: &str,
        group: &Group,
    ) -> Result<Expected, InputError> {
        let has_reference = self.problem.answers.reference.is_some();
        let is_interactive = matches!(self.problem.answers.judging, Judging::Interactor(_));
        let returns = functions::returns(table, has_reference);
        let mut expected = Expected { returns, ..Expected::default() };
        match &table.output {
            Some(output) => expected.stdout = self.matcher(output.offset(), output)?,
            // What a call prints is asked of the reference only if it returns nothing.
            None if table.returns.is_none() && (has_reference || is_interactive) => {}
            None => expected.stdout = Matcher::Anything,
        }
        if let Some(stderr) = &table.stderr {
            expected.stderr = self.matcher(stderr.offset(), stderr)?;
        }
        expected.exit = match table.exit {
            Some(ExitValue::Named(_)) => Exit::Nonzero,
            Some(ExitValue::Status(status)) => Exit::Status(status),
            None => Exit::Status(0),
        };
        match table.writes.as_ref().map(|writes| (writes.offset(), &**writes)) {
            Some((at, WritesValue::Files(files))) => {
                for (path, value) in files {
                    expected.files.push((self.inside(at, path)?, self.matcher(at, value)?));
                }
            }
            Some((at, WritesValue::LikeReference(_))) if !has_reference => {
                let cause =
                    "a list in `writes` means the reference's files, and there is no reference";
                let hint = "add reference = \"FILE\", or write { \"NAME\" = { file = \"FILE\" } }";
                return Err(self.toml.error_at(at, cause, hint));
            }
            Some((at, WritesValue::LikeReference(globs))) => {
                expected.reference_files = self.globs(at, globs)?;
            }
            None => {}
        }
        if let Some(globs) = &table.writes_no_other {
            expected.no_other_files = self.globs(globs.offset(), globs)?;
        }
        let streams = [&expected.stdout, &expected.stderr];
        let checks_a_stream = !streams.iter().all(|it| matches!(it, Matcher::Anything));
        if !(checks_a_stream
            || expected.returns.is_some()
            || table.exit.is_some()
            || expected.names_files()
            || group.memory_check
            || is_interactive)
        {
            let cause = format!("the case `{}` checks nothing", visible(name));
            let hint =
                "give it `output`, `returns`, `exit`, `stderr` or `writes`, or name a `reference`";
            return Err(self.toml.error(table, cause, hint));
        }
        if let Some(output) = &table.output
            && is_interactive
            && expected.stdout.demand().is_some()
        {
            let cause = "the interactor reads the output, so no pattern can";
            return Err(self.toml.error(output, cause, "remove this line"));
        }
        Ok(expected)
    }

    fn matcher(&mut self, at: usize, value: &MatcherValue) -> Result<Matcher, InputError> {
        let MatcherTable { file, contains, regex, ignore } = match value {
            MatcherValue::Text(text) => return Ok(Matcher::text(text.as_str())),
            MatcherValue::Table(table) => table,
        };
        match (file, contains.clone(), regex, ignore) {
            (Some(file), None, None, None) => {
                let saved = self.case_file(at, file)?;
                let is_binary = saved.is_binary() || has_binary_bytes(&saved.clean);
                Ok(if is_binary { Matcher::Bytes(saved.stored) } else { saved.into() })
            }
            (None, Some(OneOrMore::One(part)), None, None) => Ok(Matcher::Contains(vec![part])),
            (None, Some(OneOrMore::More(parts)), None, None) => Ok(Matcher::Contains(parts)),
            (None, None, Some(regex), None) => self.pattern(at, regex).map(Matcher::Regex),
            (None, None, None, Some(true)) => Ok(Matcher::Anything),
            _ => Err(self.toml.error_at(
                at,
                "a matcher has exactly one of `file`, `contains`, `regex` and `ignore = true`",
                "to check two things, write two cases or one regex",
            )),
        }
    }

    fn case_file(&mut self, at: usize, named: &str) -> Result<Saved, InputError> {
        open_at(self.toml, at, named, |path| stored::case_file(path, self.problem))
    }

    fn globs(&self, at: usize, globs: &[String]) -> Result<Vec<String>, InputError> {
        let checked = |glob: &String| match glob::Pattern::new(glob) {
            Ok(_) => self.inside(at, glob),
            Err(error) => {
                let cause = format!("`{}` is not a glob: {}", visible(glob), error.msg);
                Err(self.toml.error_at(at, cause, "for example \"*.jpg\" or \"out/page-?.txt\""))
            }
        };
        globs.iter().map(checked).collect()
    }

    /// A path in the working folder, in its one spelling.
    fn inside(&self, at: usize, path: &str) -> Result<String, InputError> {
        let parts: Vec<_> = path.split(['/', '\\']).filter(|it| !["", "."].contains(it)).collect();
        if path.starts_with(['/', '\\'])
            || parts.is_empty()
            || parts.contains(&"..")
            || path.contains('\0')
        {
            let cause = format!("`{}` is not a path inside the working folder", visible(path));
            return Err(self.toml.error_at(at, cause, "write it as \"out.txt\" or \"out/a.txt\""));
        }
        Ok(parts.join("/"))
    }

    pub fn pattern(&self, at: usize, text: &str) -> Result<Pattern, InputError> {
        Pattern::new(text).map_err(|error| {
            let hint =
                r"write it in 'single quotes', with \ before a literal ( [ { . * + ? | ^ or $";
            let cause = format!("this is not a regular expression (regex): {error}");
            self.toml.error_at(at, cause, hint)
        })
    }
}

/// A file, or each file of a folder, with the path that it gets in the working folder.
fn under_last_name(path: &Path) -> Result<Vec<(String, PathBuf)>, InputError> {
    let unnamed = || InputError::in_file(path, "this path has no last name to go under");
    let last_name = path.file_name().ok_or_else(unnamed)?.to_string_lossy();
    if !path.is_dir() {
        return Ok(vec![(last_name.into_owned(), path.to_owned())]);
    }
    let files = tool::files_under(path)?;
    if files.is_empty() {
        return Err(InputError::in_file(path, "there is no file in this folder"));
    }
    Ok(files.into_iter().map(|(name, path)| (format!("{last_name}/{name}"), path)).collect())
}
