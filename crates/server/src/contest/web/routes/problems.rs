//! The list of problems, and each problem's page.

use crate::contest::Contest;
use crate::contest::admission::SOURCE_LIMIT;
use crate::contest::web::Visit;
use crate::{Refusal, Reply, problem_page};
use axum::extract::Path;
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::Verdict;

pub async fn home(visit: Visit) -> Reply {
    let problem = |letter: String| {
        let edition = visit.problem(&letter).ok()?;
        let runs: Vec<_> = visit.runs().filter(|run| run.problem == letter).collect();
        let accepted = runs.iter().rfind(|run| run.verdict == Some(Verdict::Accepted));
        Some(context! {
            letter,
            title => edition.problem().title.as_str(),
            limits => Serde(edition.problem().limits),
            run => accepted.or(runs.first()).filter(|_| visit.member().is_some()).map(|run| visit.run_view(run)),
        })
    };
    let problems: Vec<_> = visit.settings().letters().into_iter().filter_map(problem).collect();
    let content = context! { problems, runs => own_runs(&visit, None), row => Serde(visit.row()) };
    visit.page("home.html", context! { penalty => visit.settings().penalty, ..content })
}

pub async fn problem(visit: Visit, Path(letter): Path<String>) -> Reply {
    visit.page("problem.html", content(&visit, &letter)?)
}

pub fn content(visit: &Visit, letter: &str) -> Result<Value, Refusal> {
    Ok(context! {
        letter,
        // A team mostly keeps to one language.
        last_language => visit.runs().next().map(|run| run.language.id().to_owned()),
        source_limit => SOURCE_LIMIT.0,
        has_data => visit.audience().sees_hidden_cases(),
        runs => own_runs(visit, Some(letter)),
        ..problem_page::content::<Contest>(letter, &*visit.problem(letter)?)
    })
}

fn own_runs(visit: &Visit, letter: Option<&str>) -> Vec<Value> {
    let wanted =
        |run_letter: &str| visit.member().is_some() && letter.is_none_or(|it| it == run_letter);
    visit.runs().filter(|run| wanted(&run.problem)).map(|run| visit.run_view(run)).collect()
}
