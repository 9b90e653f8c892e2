//! The judge's list of runs, and the judge's buttons.

use crate::contest::web::Visit;
use crate::store::StoredRun;
use crate::{Refusal, Reply};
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
        teams => Serde(&visit.settings().teams),
        verdicts => Serde(Verdict::ALL),
        sandbox_warning => visit.site.served.grader.judge.isolation().warning(),
    };
    visit.page("judge.html", content)
}

pub async fn rejudge(visit: Visit, Form(form): Form<Rejudge>) -> Reply {
    visit.require_own_form(&form.token)?;
    if let Some(id) = form.run {
        visit.runs().find(|run| run.id == id).ok_or_else(Refusal::not_found)?;
        visit.site.repeat(id)?;
        return Ok(Redirect::to(&format!("/runs/{id}")).into_response());
    }
    let listed = visit.settings().listed_problem(&form.problem)?;
    visit.site.rejudge(listed, "rejudged")?;
    Ok(Redirect::to(&format!("/judge?problem={}", listed.key)).into_response())
}

impl Filter {
    fn lets_through(&self, run: &StoredRun) -> bool {
        let verdict = run.verdict.map_or("", Verdict::code);
        let fields =
            [(&self.problem, &*run.problem), (&self.team, &run.account), (&self.verdict, verdict)];
        fields.iter().all(|(wanted, actual)| wanted.is_empty() || wanted == actual)
    }
}
