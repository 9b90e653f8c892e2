//! A try: the public cases or the student's own input. It is no hand-in, and nothing is recorded.

use super::{Visit, assignments, hand_in};
use crate::course::Course;
use crate::templates::segment;
use crate::tries::too_busy;
use crate::upload::{Body, Upload};
use crate::{Edition, Refusal, Reply, Settings};
use axum::extract::Path;
use axum::response::Redirect;
use minijinja::{Value, context};
use seedjudge_core::model::text::visible_lines;
use seedjudge_core::model::{Excerpt, ProblemGrades, Seconds, Size, SourceFile, Verdict};
use seedjudge_grades::report::{self, Audience};
use seedjudge_judge::{OwnRun, TRY_TIME_LIMIT_MS, Tried};
use std::time::Duration;

/// Less than a hand-in's, since every try that waits is held in memory.
const FILES_LIMIT: Size = Size(1 << 20);
/// Far more than anyone types.
const INPUT_LIMIT: Size = Size(64 << 10);
const SHOWN_BYTES: usize = 16 << 10;

pub async fn try_it(visit: Visit, Path(name): Path<String>, body: Body) -> Reply {
    let (visit, upload, read) = visit.receive(body, FILES_LIMIT).await;
    let tried = read.and_then(|()| run(&visit, &name, &upload));
    let content = context! { typed => upload.typed(), ..assignments::content(&visit, &name)? };
    match tried {
        Ok(tried) => visit.page("try.html", context! { tried, ..content }),
        Err(refusal) => visit.page_refusing(refusal, "assignment.html", content),
    }
}

/// A result is not kept, so its address leads to the assignment.
pub async fn back(_: Visit, Path(name): Path<String>) -> Redirect {
    Redirect::to(&format!("/assignments/{}", segment(&name)))
}

fn run(visit: &Visit, name: &str, upload: &Upload) -> Result<Value, Refusal> {
    let (site, student) = (&visit.site, visit.require_member()?);
    let work = visit.work(visit.assignment(name)?, student);
    // Having no attempt left is no obstacle to a try.
    if work.is_closed(visit.now) {
        return Err(Refusal::forbidden(work.obstacle(visit.now).unwrap_or_default()));
    }
    let edition = visit.problem(name)?;
    let (problem, prepared) = (edition.problem(), &edition.prepared);
    let (files, input) = (hand_in::files_of(upload, problem)?, own_input(upload)?);
    check_size(&files)?;
    let place = site.tries.join(&student.id)?;
    site.try_rate.count(&student.id, "tries")?;
    if upload.files.is_empty() || upload.is_from_editor {
        visit.check_language(upload, problem)?;
    }
    site.blocking(|| Ok(hand_in::language_of(&files, problem)))??;

    let may_go_on = || place.wait_for_turn(&site.to_judge, site.served.grader.judge.jobs());
    if !site.blocking(|| Ok(may_go_on()))? {
        return Err(too_busy());
    }
    let is_own_input = input.is_some();
    let tried = site.blocking(|| {
        let submission = Course::submission(&student.id, &files, problem);
        Ok(match input {
            Some(input) => prepared.try_own_input(&submission, input)?,
            None => prepared.try_public_cases(&submission, &may_go_on)?,
        })
    })?;
    drop(place);
    // Why the judge failed can name and quote the problem's own files.
    if let Some(Tried { grade, .. }) = &tried
        && grade.verdict == Verdict::JudgeError
    {
        let why = grade.notes.first().map_or("", String::as_str);
        return Err(site.fault(format_args!("a try of {name} could not be judged: {why}")));
    }
    let result = tried.map(|tried| result(&edition, tried));
    Ok(context! { is_own_input, result, ..left_out(&edition) })
}

fn own_input(upload: &Upload) -> Result<Option<Vec<u8>>, Refusal> {
    if !upload.has("own_input") {
        return Ok(None);
    }
    // A browser sends every line with CRLF, and at a terminal the last line is ended too.
    let mut input = upload.text("input").replace("\r\n", "\n");
    if input.len() as u64 > INPUT_LIMIT.0 {
        return Err(Refusal::bad(format_args!("The input is over the limit of {INPUT_LIMIT}.")));
    }
    if !input.is_empty() && !input.ends_with('\n') {
        input.push('\n');
    }
    Ok(Some(input.into_bytes()))
}

fn check_size(files: &[SourceFile]) -> Result<(), Refusal> {
    if files.iter().map(|file| file.bytes.len() as u64).sum::<u64>() > FILES_LIMIT.0 {
        return Err(Refusal::bad(format_args!("A try takes up to {FILES_LIMIT} of files.")));
    }
    Ok(())
}

/// Where a hand-in is judged otherwise.
fn left_out(edition: &Edition) -> Value {
    let (problem, cases) = (edition.problem(), &edition.cases);
    let time_limit = Seconds(Duration::from_millis(TRY_TIME_LIMIT_MS)).to_string();
    context! {
        has_hidden_cases => cases.iter().any(|case| case.hidden),
        has_hidden_command => cases.iter().any(|case| case.beside_hidden),
        has_student_tests => problem.suite.has_student_tests(),
        has_rules => !problem.suite.rules.is_empty(),
        shorter_time_limit => (problem.limits.time_ms > TRY_TIME_LIMIT_MS).then_some(time_limit),
    }
}

fn result(edition: &Edition, Tried { grade, cases, own_run }: Tried) -> Value {
    let problem = ProblemGrades { cases, ..edition.heading.clone() };
    let audience = Audience::Student { hints: true, hidden_cases: false };
    context! {
        verdict => grade.verdict.code(),
        passed => grade.passed(),
        cases => grade.cases.len(),
        not_run => grade.cases.iter().filter(|case| case.verdict.is_none()).count(),
        findings => report::findings_html(&problem, &grade, audience),
        own_run => own_run.map(own_run_view),
    }
}

fn own_run_view(OwnRun { execution, ending }: OwnRun) -> Value {
    let stream = |bytes: &[u8]| {
        let excerpt = Excerpt::head(bytes, SHOWN_BYTES);
        context! { text => visible_lines(&excerpt.bytes), is_cut_short => excerpt.is_cut_short() }
    };
    context! { ending, output => stream(&execution.stdout), errors => stream(&execution.stderr) }
}
