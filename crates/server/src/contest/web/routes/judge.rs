//! The judge's list of runs, and the judge's buttons.

use crate::contest::web::Visit;
use crate::store::StoredRun;
use crate::{Change, Refusal, Reply};
use axum::Form;
use axum::extract::Query;
use axum::response::{IntoResponse, Redirect};
use minijinja::{context, value::Serde};
use seedjudge_core::model::Verdict;
use serde::{Deserialize, Serialize};

const RUNS_PER_PAGE: usize = 100;

/// An empty field lets every run through.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Filter {
    problem: String,
    team: String,
    verdict: String,
    page: usize,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Rejudge {
    token: String,
    problem: String,
    run: Option<i64>,
}

pub async fn runs(visit: Visit, Query(filter): Query<Filter>) -> Reply {
    visit.require_staff()?;
    let matching: Vec<_> = visit.runs().filter(|run| filter.lets_through(run)).collect();
    let page = matching.chunks(RUNS_PER_PAGE).nth(filter.page).unwrap_or_default();
    let not_judged = visit.runs().filter(|run| run.verdict == Some(Verdict::JudgeError));
    let content = context! {
        runs => page.iter().map(|run| visit.run_view(run)).collect::<Vec<_>>(),
        matching => matching.len(),
        pages => matching.len().div_ceil(RUNS_PER_PAGE),
        waiting => visit.runs().filter(|run| run.waiting).count(),
        not_judged => not_judged.count(),
        outdated => Serde(visit.all_outdated()),
        ownerless => visit.snapshot.runs.len() - visit.snapshot.log.runs.len(),
        filter => Serde(filter),
        teams => Serde(&visit.contest().teams),
        verdicts => Serde(Verdict::ALL),
        sandbox_warning => visit.site.service.grader.judge.isolation().warning(),
    };
    visit.page("judge.html", content)
}

pub async fn rejudge(visit: Visit, Form(form): Form<Rejudge>) -> Reply {
    visit.require_staff()?;
    visit.require_own_form(&form.token)?;
    if form.run.is_some_and(|id| visit.runs().all(|run| run.id != id)) {
        return Err(Refusal::not_found());
    }
    let listed = visit.contest().listed_problem(&form.problem)?.clone();
    let next =
        form.run.map_or(format!("/judge?problem={}", listed.key), |run| format!("/runs/{run}"));
    let reopened = visit.site.change(Change::Any, move |site| {
        let tickets = site.service.reopen(&[&listed], form.run);
        Ok(tickets.map(|tickets| tickets.into_iter().for_each(|it| site.to_judge.push(it))))
    });
    // The judge may read what is wrong with a problem.
    reopened.await?.map_err(|error| Refusal::bad(format_args!("Nothing was rejudged: {error}")))?;
    Ok(Redirect::to(&next).into_response())
}

impl Filter {
    fn lets_through(&self, run: &StoredRun) -> bool {
        let verdict = run.verdict.map_or("", Verdict::code);
        let fields =
            [(&self.problem, &*run.problem), (&self.team, &run.account), (&self.verdict, verdict)];
        fields.iter().all(|(wanted, actual)| wanted.is_empty() || wanted == actual)
    }
}
