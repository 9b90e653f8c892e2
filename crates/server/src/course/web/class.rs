//! The staff's page on one assignment: the class report, regrades, releasing marks, and similar work.

use super::{Visit, marking, views};
use crate::course::work::Work;
use crate::extract::Confirmation;
use crate::store::{Depth, StoredRun};
use crate::templates::segment;
use crate::{Reply, Watched};
use axum::Form;
use axum::extract::Path;
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::response::{Html, IntoResponse, Redirect};
use minijinja::context;
use seedjudge_core::model::Verdict;
use seedjudge_grades::report;
use seedjudge_grades::similar::{self, Likeness, USUAL_MIN_SCORE};

pub async fn report(visit: Visit, Path(name): Path<String>) -> Reply {
    visit.site.blocking(|| Ok(render(&visit, &name)))?
}

fn render(visit: &Visit, name: &str) -> Reply {
    let (assignment, edition, site) = (visit.assignment(name)?, visit.problem(name)?, &visit.site);
    let class =
        site.served.class(assignment, visit.class(assignment)).map_err(|it| site.fault(it))?;
    let works: Vec<_> = visit.class(assignment).collect();
    // The report's causes come from hints, which a student who left at once never asked for.
    for run in works.iter().filter_map(Work::counting) {
        site.look_into(run, Depth::Hints);
    }
    let runs = || works.iter().flat_map(|work| work.runs.iter().map(move |run| (work, run)));
    let who = |work: &Work| views::who(assignment, work.student);
    let listed = |is_wanted: fn(&StoredRun) -> bool| -> Vec<_> {
        let view = |(work, run): (_, &StoredRun)| {
            context! { id => run.id, student => who(work), before => run.earlier_score, now => run.score }
        };
        runs().filter(|(_, run)| !run.waiting && is_wanted(run)).map(view).collect()
    };
    let content = context! {
        name,
        title => edition.problem().title.as_str(),
        terms => views::terms(assignment, None, visit.now),
        report => (!class.submissions.is_empty()).then(|| report::class_html(&class, segment)),
        absent => works.iter().filter(|work| work.runs.is_empty()).map(who).collect::<Vec<_>>(),
        waiting => runs().filter(|(_, run)| run.waiting).count(),
        outdated => runs().filter(|(_, run)| run.is_older_than(&edition.id)).count(),
        in_question => works.iter().filter(|work| work.question(&edition).is_some()).count(),
        unjudged => listed(|run| run.verdict == Some(Verdict::JudgeError)),
        moved => listed(|run| run.earlier_score.is_some() && run.earlier_score != run.score),
        progress => marking::progress(visit, assignment, &edition)?,
        is_held => visit.snapshot.is_held(assignment),
        has_comments => !visit.comments(assignment).is_empty(),
        sandbox_warning => site.served.grader.judge.isolation().warning(),
    };
    visit.page_watching(Watched::Everyone, "class.html", content)
}

/// Reads the problem's files again, and has every hand-in judged that its tests have not judged.
pub async fn regrade(
    visit: Visit,
    Path(name): Path<String>,
    Form(form): Form<Confirmation>,
) -> Reply {
    visit.require_own_form(&form.token)?;
    let assignment = visit.assignment(&name)?;
    visit.site.rejudge(&assignment.problem, "regraded")?;
    Ok(Redirect::to(&views::class_address(assignment)).into_response())
}

/// Undoing it in the history holds the marks again.
pub async fn release(
    visit: Visit,
    Path(name): Path<String>,
    Form(form): Form<Confirmation>,
) -> Reply {
    visit.require_own_form(&form.token)?;
    let assignment = visit.assignment(&name)?;
    if visit.snapshot.is_held(assignment) {
        visit.decide(assignment, |deciding| Ok(deciding.set_released(true)?))?;
    }
    Ok(Redirect::to(&views::class_address(assignment)).into_response())
}

pub async fn similar(visit: Visit, Path(name): Path<String>) -> Reply {
    let (assignment, edition) = (visit.assignment(&name)?, visit.problem(&name)?);
    let page = visit.site.blocking(|| {
        let class = visit.site.served.class(assignment, visit.class(assignment))?;
        let starter = edition.problem().handed_out();
        let likeness = Likeness::of(similar::Work::graded(&class), &starter, USUAL_MIN_SCORE);
        Ok(similar::page(&[(&class.title, likeness)]))
    });
    // The page carries a policy of its own, which lets in its style and nothing else.
    Ok(([(CONTENT_SECURITY_POLICY, "frame-ancestors 'none'")], Html(page?)).into_response())
}
