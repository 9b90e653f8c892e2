//! One run's page.

use crate::contest::judgement::{Judgement, JudgementView};
use crate::contest::web::Visit;
use crate::extract::Number;
use crate::store::Depth;
use crate::{Refusal, Reply};
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::{SourceFile, SourceText, text::decode};
use seedjudge_grades::report;

pub async fn run(visit: Visit, Number(id): Number) -> Reply {
    // Another team's run is answered as one that does not exist.
    let run = visit.runs().find(|run| run.id == id).ok_or_else(Refusal::not_found)?;
    let (site, store) = (&visit.site, visit.site.store());
    let (files, records) =
        site.blocking(|| Ok((store.files(id)?, store.judgements(id, u32::MAX)?)))?;
    let latest = site.blocking(|| records.first().map(Judgement::from_record).transpose())?;
    let earlier: Vec<_> = records.iter().skip(1).map(|it| it.verdict.code()).collect();
    let source =
        |it: SourceFile| SourceText { text: decode(&it.bytes, None).text.into(), path: it.path };
    let sources: Vec<_> = files.into_iter().map(source).collect();
    let latest = latest.and_then(|it| it.view(visit.audience(), Some(run.language), &sources));
    let findings = latest.as_ref().map(|it| &it.findings);
    let sources = site.blocking(|| Ok(report::sources_html(&sources, findings)))?;

    let explaining = visit.audience().sees_hints() && site.look_into(run, Depth::Hints);
    let content = context! {
        run => visit.run_view(run),
        findings => latest.map(findings_view),
        sources,
        earlier,
        explaining,
        outdated => visit.outdated(&run.problem),
    };
    visit.page("run.html", content)
}

fn findings_view(JudgementView { findings, usage }: JudgementView) -> Value {
    let failure = findings.shown_failure().map(report::case_html);
    let hints: Vec<_> = findings.hints.iter().map(report::hint_html).collect();
    let compiler = report::compiler_html(&findings);
    context! { failure, hints, compiler, usage => Serde(usage), ..Value::from(Serde(findings)) }
}
