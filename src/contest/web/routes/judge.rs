//! The judge's list of runs, and the judge's buttons.

use crate::contest::Phase;
use crate::contest::web::Visit;
use crate::model::Verdict;
use crate::server::store::{Runs, StoredRun};
use crate::server::{Change, Refusal, Reply};
use axum::Form;
use axum::extract::Query;
use axum::response::{IntoResponse, Redirect};
use minijinja::{context, value::Serde};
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

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Unfreeze {
    token: String,
    /// Present when the judge has been told of the runs that have no verdict.
    anyway: Option<String>,
}

pub async fn runs(visit: Visit, Query(filter): Query<Filter>) -> Reply {
    visit.require_staff()?;
    let matching: Vec<_> = visit.runs().filter(|run| filter.lets_through(run)).collect();
    let page = matching.chunks(RUNS_PER_PAGE).nth(filter.page).unwrap_or_default();
    let not_judged = visit.runs().filter(|run| run.verdict == Some(Verdict::JudgeError));
    let outdated =
        visit.contest().letters().into_iter().map(|it| (it.clone(), visit.outdated(&it)));
    let content = context! {
        runs => page.iter().map(|run| visit.run_view(run)).collect::<Vec<_>>(),
        matching => matching.len(),
        pages => matching.len().div_ceil(RUNS_PER_PAGE),
        waiting => visit.runs().filter(|run| run.waiting).count(),
        not_judged => not_judged.count(),
        outdated => Serde(outdated.filter(|(_, count)| *count > 0).collect::<Vec<_>>()),
        filter => Serde(filter),
        teams => Serde(&visit.contest().teams),
        verdicts => Serde(Verdict::ALL),
        sandbox_warning => visit.site.service.office.judge.isolation().warning(),
    };
    visit.page("judge.html", content)
}

pub async fn rejudge(visit: Visit, Form(form): Form<Rejudge>) -> Reply {
    visit.require_staff()?;
    visit.require_own_form(&form.token)?;
    let listed = visit.contest().listed_problem(&form.problem)?.clone();
    let next =
        form.run.map_or(format!("/judge?problem={}", listed.key), |run| format!("/runs/{run}"));
    let reopened = visit.site.change(Change::Any, move |site| {
        let tickets =
            site.service.office.reopen(&[&listed], |_| form.run.map_or(Runs::All, Runs::One));
        Ok(tickets.map(|tickets| tickets.into_iter().for_each(|it| site.to_judge.push(it))))
    });
    // The judge may read what is wrong with a problem.
    reopened.await?.map_err(|error| Refusal::bad(format_args!("Nothing was rejudged: {error}")))?;
    Ok(Redirect::to(&next).into_response())
}

pub async fn unfreeze(visit: Visit, Form(form): Form<Unfreeze>) -> Reply {
    visit.require_staff()?;
    visit.require_own_form(&form.token)?;
    if visit.phase() != Phase::Over {
        return Err(Refusal::bad("The board can be unfrozen once the contest has ended."));
    }
    if visit.unsettled() > 0 && form.anyway.is_none() {
        let message = "Some runs are waiting or at JE, so the standings are not final. Look at the scoreboard again.";
        return Err(Refusal::bad(message));
    }
    let now = visit.now;
    visit.site.change(Change::Any, move |site| site.store().unfreeze(now)).await?;
    Ok(Redirect::to("/board").into_response())
}

impl Filter {
    fn lets_through(&self, run: &StoredRun) -> bool {
        let verdict = run.verdict.map_or("", Verdict::code);
        let fields =
            [(&self.problem, &*run.problem), (&self.team, &run.account), (&self.verdict, verdict)];
        fields.iter().all(|(wanted, actual)| wanted.is_empty() || wanted == actual)
    }
}
