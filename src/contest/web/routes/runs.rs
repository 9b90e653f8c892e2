//! One run's page.

use super::extract::Number;
use crate::contest::judgement::JudgementView;
use crate::contest::web::refusal::{Refusal, Reply};
use crate::contest::web::visit::Visit;
use crate::model::{SourceFile, Verdict, text::visible_lines};
use crate::problem::saved;
use crate::report;
use minijinja::{Value, context, value::Serde};

pub async fn run(visit: Visit, Number(id): Number) -> Reply {
    visit.require_account()?;
    // Another team's run is answered as one that does not exist.
    let run = visit.runs().find(|run| run.id == id).ok_or_else(Refusal::not_found)?;
    let read = visit.site.blocking(move |site| {
        let store = &site.jury.store;
        Ok((store.files(id)?, store.judgements(id)?))
    });
    let (files, judgements) = read.await?;
    let earlier: Vec<_> = judgements.iter().skip(1).map(|it| it.verdict.code()).collect();
    let latest = judgements.first().and_then(|it| it.view(visit.audience()));

    let failed = run.verdict.is_some_and(|verdict| verdict != Verdict::Accepted);
    let explaining = failed && !run.explained && !run.waiting && visit.audience().sees_hints();
    if explaining {
        visit.site.to_explain.push(run.ticket());
    }
    let content = context! {
        run => visit.run_view(run),
        findings => latest.map(findings_view),
        files => files.into_iter().map(file_view).collect::<Vec<_>>(),
        earlier,
        explaining,
    };
    visit.page("run.html", content)
}

fn findings_view(JudgementView { findings, usage }: JudgementView) -> Value {
    let failure = findings.shown_failure().map(report::case_html).map(Value::from_safe_string);
    context! { failure, usage => Serde(usage), ..Value::from(Serde(findings)) }
}

fn file_view(file: SourceFile) -> Value {
    let text = visible_lines(saved::text(file.bytes));
    let numbers: String = (1..=text.lines().count()).map(|line| format!("{line}\n")).collect();
    context! { path => file.path, text, numbers }
}
