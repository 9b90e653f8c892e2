//! The problem's rules as cases. They run nothing, so they are judged even where others are skipped.

use super::prepared::Prepared;
use super::score::Credit;
use super::verdict::Ruling;
use crate::problem::{Case, Problem, RuleCase};
use seedjudge_core::cache::Key;
use seedjudge_core::model::text::{decode, visible};
use seedjudge_core::model::{
    CaseRecord, CaseResult, Grade, Language, Program, SourceFile, SourceText, Verdict,
};
use seedjudge_lang::rule::{Callers, Usage, first_warning};
use seedjudge_lang::source::Lexed;
use seedjudge_lang::source::file_name;
use seedjudge_lang::syntax::grammar_for;
use std::collections::HashSet;

const EMPTY: &str = "the program works nothing out, so keeping the rule earns no points";

pub fn records(problem: &Problem) -> impl Iterator<Item = CaseRecord> {
    problem.suite.rules.iter().map(|case| CaseRecord {
        name: case.name.clone(),
        group: RuleCase::GROUP.to_owned(),
        digest: Key::of("rule", &case.rule).hex(),
        ..CaseRecord::default()
    })
}

/// Where only the student's tests can earn points. No rule is broken then, and none earns any.
pub fn without_a_program(grade: &mut Grade, prepared: &Prepared) -> Vec<Credit> {
    let results = grade.cases[prepared.cases.len()..].iter_mut();
    let credit = |(result, rule): (&mut CaseResult, &RuleCase)| {
        result.reason = Some("there is no program that builds".to_owned());
        Credit { accepted: rule.points.is_none(), partial: None }
    };
    results.zip(&prepared.problem.suite.rules).map(credit).collect()
}

/// Each rule's verdict and reason, for a program that built with these `messages`.
/// A program that is known to solve the problem is not empty, however little it has.
pub fn judge(prepared: &Prepared, program: &Program, messages: &str, solves: bool) -> Vec<Ruling> {
    let problem = &prepared.problem;
    if problem.suite.rules.is_empty() {
        return Vec::new();
    }
    let sources = sources(prepared, program);
    let warning = first_warning(messages, &sources);
    let usage = Usage::of(&sources, program.language, &callers(problem, program.language));
    // Where no case gives the program anything, printing constants may be the whole task.
    let has_input = |it: &Case| !it.invocation.is_plain() || !it.invocation.input.is_empty();
    let must_compute = problem.suite.cases.iter().any(has_input);
    let is_empty = !solves
        && usage.as_ref().is_ok_and(|it| it.is_idle && (must_compute || !it.calls_anything));
    let none_needed = Usage::default();
    let ruling = |RuleCase { rule, points, .. }: &RuleCase| {
        let usage = match &usage {
            _ if rule.terms().all(|term| term.is_about_the_build()) => &none_needed,
            Ok(usage) => usage,
            Err(cause) => return Ruling::failed(Verdict::JudgeError, cause.clone()),
        };
        match rule.broken_by(usage, warning.as_deref()) {
            Some(reason) => Ruling::failed(Verdict::WrongAnswer, reason),
            None if is_empty && points.is_some() && !rule.only_needs_a_build() => {
                Ruling::failed(Verdict::WrongAnswer, EMPTY.to_owned())
            }
            None => Ruling::ACCEPTED,
        }
    };
    problem.suite.rules.iter().map(ruling).collect()
}

/// Fills in the last of a grade's cases, which are the rules, and returns what they earned.
pub fn add_results(grade: &mut Grade, prepared: &Prepared, program: &Program) -> Vec<Credit> {
    let messages = grade.build.as_ref().map_or("", |build| &build.messages);
    let first = grade.cases.len() - prepared.problem.suite.rules.len();
    let is_accepted = |case: &CaseResult| case.verdict == Some(Verdict::Accepted);
    let solves = first > 0 && grade.cases[..first].iter().all(is_accepted);
    let rulings = judge(prepared, program, messages, solves);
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

fn callers(problem: &Problem, language: Language) -> Callers {
    let suite = &problem.suite;
    if suite.cases.is_empty() || suite.commands().next().is_some() {
        return Callers::Unknown;
    }
    let mut words = HashSet::new();
    let mut add = |text: &str| {
        words.extend(text.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned));
    };
    problem.build.provided.iter().for_each(|file| add(&String::from_utf8_lossy(&file.bytes)));
    let mut read = HashSet::new();
    for case in &suite.cases {
        let Some(probe) = case.invocation.probe.map(|it| &suite.probes[it]) else { continue };
        let is_hidden = suite.groups[case.group].hidden;
        let texts: Vec<_> = match probe.suite() {
            Some(_) if !read.insert(probe.set) => continue,
            Some(tests) => tests.sources().map(|(_, text)| text).collect(),
            None => probe.text(language).map(Into::into).into_iter().collect(),
        };
        for text in texts {
            match is_hidden {
                // A function could be named for a guess at a hidden string, and the verdict would tell.
                true => add(&Lexed::new(&text, language).code),
                false => add(&text),
            }
        }
    }
    Callers::Naming(words)
}

/// The student's own code: not the teacher's files, and no data unless it is included as code.
fn sources(prepared: &Prepared, program: &Program) -> Vec<SourceText> {
    let provided = &prepared.problem.build.provided;
    let is_replaced = |path: &str| provided.iter().any(|it| file_name(&it.path) == file_name(path));
    let source = |file: &SourceFile| SourceText {
        path: file.path.clone(),
        text: decode(&file.bytes, prepared.problem.build.encoding).text.into_owned(),
    };
    let own = program.files.iter().filter(|file| !is_replaced(&file.path));
    let (mut code, mut data): (Vec<_>, Vec<_>) =
        own.map(source).partition(|it| grammar_for(&it.path).is_some());
    let language = seedjudge_lang::of(program.language);
    data.retain(|file| code.iter().any(|source| language.includes(&source.text, &file.path)));
    code.append(&mut data);
    code
}
