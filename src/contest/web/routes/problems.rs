//! The list of problems, and each problem's page.

use crate::contest::admission::SOURCE_LIMIT;
use crate::contest::web::refusal::{Refusal, Reply};
use crate::contest::web::statement::statement_html;
use crate::contest::web::visit::Visit;
use crate::model::{
    Content, Excerpt, Language, Verdict,
    text::{listed, visible_lines},
};
use crate::problem::Sample;
use axum::extract::Path;
use minijinja::{Value, context, value::Serde};

const SAMPLES_SHOWN: usize = 3;
const SAMPLE_BYTES: usize = 1500;

pub async fn home(visit: Visit) -> Reply {
    visit.require_account()?;
    let problem = |letter: String| {
        let prepared = visit.problem(&letter).ok()?;
        let runs: Vec<_> = visit.runs().filter(|run| run.letter == letter).collect();
        let accepted = runs.iter().rfind(|run| run.verdict == Some(Verdict::Accepted));
        Some(context! {
            letter,
            title => prepared.problem.title.as_str(),
            limits => Serde(prepared.problem.limits),
            run => accepted.or(runs.first()).filter(|_| visit.team().is_some()).map(|run| visit.run_view(run)),
        })
    };
    let problems: Vec<_> = visit.contest().letters().into_iter().filter_map(problem).collect();
    let content = context! { problems, runs => own_runs(&visit, None), row => Serde(visit.row()) };
    visit.page("home.html", context! { penalty => visit.contest().penalty, ..content })
}

pub async fn problem(visit: Visit, Path(letter): Path<String>) -> Reply {
    visit.page("problem.html", content(&visit, &letter)?)
}

pub fn content(visit: &Visit, letter: &str) -> Result<Value, Refusal> {
    let prepared = visit.problem(letter)?;
    let problem = &prepared.problem;
    let samples = prepared.samples();
    let shown = samples.iter().take(SAMPLES_SHOWN).map(|Sample { shown, .. }| {
        let other = |ending| shown.others.iter().find(|it| it.0 == ending).map(|it| it.1.clone());
        let (arguments, demands) = (other("args"), other("expects"));
        let files = shown.others.iter().filter_map(|(name, _)| name.strip_prefix("files/"));
        let files = Some(listed(files)).filter(|it| !it.is_empty()).map(Content::from);
        let parts = [
            ("Arguments", &arguments),
            ("Files, in the download", &files),
            ("Input", &shown.input),
            ("Output", &shown.output),
            ("Interaction", &shown.interaction),
            ("Also expected", &demands),
        ];
        let part =
            |(label, bytes): (_, &Option<Content>)| Some(sample_text(label, bytes.as_ref()?));
        parts.into_iter().filter_map(part).collect::<Vec<_>>()
    });
    let language = |it: &Language| context! { id => it.id(), name => it.to_string(), endings => problem.build.description(*it).extensions.join(" ") };
    // A team mostly keeps to one language.
    let last_language = visit.runs().next().map(|run| run.language.id());
    Ok(context! {
        letter,
        title => problem.title.as_str(),
        limits => Serde(problem.limits),
        statement => problem.statement.as_deref().map(statement_html).map(Value::from_safe_string),
        // A statement that has its own example needs no second one in view.
        has_example => problem.statement.as_ref().is_some_and(|text| text.contains("```")),
        samples => shown.collect::<Vec<_>>(),
        sample_count => samples.len(),
        languages => problem.build.allow.iter().map(language).collect::<Vec<_>>(),
        last_language,
        source_limit => SOURCE_LIMIT.0,
        runs => own_runs(visit, Some(letter)),
    })
}

fn own_runs(visit: &Visit, letter: Option<&str>) -> Vec<Value> {
    let wanted =
        |run_letter: &str| visit.team().is_some() && letter.is_none_or(|it| it == run_letter);
    visit.runs().filter(|run| wanted(&run.letter)).map(|run| visit.run_view(run)).collect()
}

fn sample_text(label: &str, bytes: &[u8]) -> Value {
    let excerpt = Excerpt::head(bytes, SAMPLE_BYTES);
    context! { label, text => visible_lines(&excerpt.bytes), is_cut_short => excerpt.is_cut_short() }
}
