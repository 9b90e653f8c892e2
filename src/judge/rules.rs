//! The problem's rules as cases. They run nothing, so they are judged even where others are skipped.

use super::prepared::Prepared;
use super::score::Credit;
use super::verdict::Ruling;
use crate::cache::Key;
use crate::model::text::{decode, visible};
use crate::model::{CaseRecord, Grade, Program, SourceFile, SourceText, Verdict};
use crate::problem::{Problem, RuleCase};
use crate::rule::{Usage, first_warning};
use crate::syntax::Grammar;

pub fn records(problem: &Problem) -> impl Iterator<Item = CaseRecord> {
    problem.suite.rules.iter().map(|case| CaseRecord {
        name: case.name.clone(),
        group: RuleCase::GROUP.to_owned(),
        digest: Key::of("rule", &case.rule).hex(),
        ..CaseRecord::default()
    })
}

/// Each rule's verdict and reason, for a program that built with these `messages`.
pub fn judge(prepared: &Prepared, program: &Program, messages: &str) -> Vec<Ruling> {
    let problem = &prepared.problem;
    if problem.suite.rules.is_empty() {
        return Vec::new();
    }
    let sources = sources(prepared, program);
    let warning = first_warning(messages, &sources);
    let usage = match Grammar::of_language(program.language) {
        Some(grammar) => Usage::of(&sources, grammar),
        None => Err(format!("seedjudge has no grammar for {}", program.language)),
    };
    let none_needed = Usage::default();
    let ruling = |RuleCase { rule, .. }: &RuleCase| {
        let usage = match &usage {
            _ if rule.terms().all(|term| term.is_about_the_build()) => &none_needed,
            Ok(usage) => usage,
            Err(cause) => return Ruling::failed(Verdict::JudgeError, cause.clone()),
        };
        match rule.broken_by(usage, warning.as_deref()) {
            Some(reason) => Ruling::failed(Verdict::WrongAnswer, reason),
            None => Ruling::ACCEPTED,
        }
    };
    problem.suite.rules.iter().map(ruling).collect()
}

/// Fills in the last of a grade's cases, which are the rules, and returns what they earned.
pub fn add_results(grade: &mut Grade, prepared: &Prepared, program: &Program) -> Vec<Credit> {
    let messages = grade.build.as_ref().map_or("", |build| &build.messages);
    let rulings = judge(prepared, program, messages);
    let first = grade.cases.len() - rulings.len();
    for ((result, ruling), case) in
        grade.cases[first..].iter_mut().zip(&rulings).zip(&prepared.problem.suite.rules)
    {
        (result.verdict, result.reason) = (Some(ruling.verdict), ruling.reason.clone());
        if ruling.verdict == Verdict::WrongAnswer && case.points.is_none() {
            grade
                .notes
                .push(format!("it scores 0, because it breaks the rule `{}`", visible(&case.name)));
        }
    }
    rulings.iter().map(Ruling::credit).collect()
}

/// The student's own code: not the teacher's files, and no data unless it is included as code.
fn sources(prepared: &Prepared, program: &Program) -> Vec<SourceText> {
    let plan = prepared.build_plan(program);
    let source = |file: &SourceFile| SourceText {
        path: file.path.clone(),
        text: decode(&file.bytes, prepared.problem.build.encoding).text.into_owned(),
    };
    let own = program.files.iter().filter(|file| !plan.replaces(&file.path));
    let (mut code, data): (Vec<_>, Vec<_>) =
        own.map(source).partition(|it| Grammar::of_file(&it.path).is_some());
    let lines = code.iter().flat_map(|source| source.text.lines());
    let includes: String = lines
        .filter(|line| line.trim_start().starts_with('#') && line.contains("include"))
        .collect();
    code.extend(data.into_iter().filter(|it| includes.contains(&format!("{}\"", it.path))));
    code
}
