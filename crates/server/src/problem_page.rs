//! A problem's statement, its samples, and the files that go with them.

use super::templates::segment;
use super::{Edition, Refusal, Reply, Service, Visit};
use axum::extract::Path;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::text::{listed, visible_lines};
use seedjudge_core::model::{Content, Excerpt, Language};
use seedjudge_judge::problem::{Sample, figures};
use std::collections::BTreeMap;

const SAMPLES_SHOWN: usize = 3;
const SAMPLE_BYTES: usize = 1500;
/// An SVG that is opened by itself is a page, in which nothing may run.
const PICTURE_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; sandbox";

/// What `statement.html` and the form beside it need.
pub fn content<S: Service>(key: &str, edition: &Edition) -> Value {
    let (problem, samples) = (edition.problem(), edition.prepared.samples());
    let address = format!("{}/{}", S::PROBLEMS, segment(key));
    let language = |it: &Language| {
        let endings = problem.build.description(*it).extensions.join(" ");
        context! { id => it.id(), name => it.to_string(), endings }
    };
    let pdf = problem.figures.iter().find(|(name, _)| figures::is_pdf(name));
    context! {
        title => problem.title.as_str(),
        limits => Serde(problem.limits),
        statement => edition.statement_html(&address).map(|html| Value::from_safe_string(html.into())),
        pdf => pdf.map(|(name, _)| format!("{address}/files/{}", segment(name))),
        // A statement that has its own example needs no second one in view.
        has_example => problem.statement.as_ref().is_some_and(|text| text.contains("```")),
        samples => samples.iter().take(SAMPLES_SHOWN).map(sample).collect::<Vec<_>>(),
        sample_count => samples.len(),
        has_starter => !problem.starter.is_empty(),
        has_provided => !problem.build.provided.is_empty(),
        languages => problem.build.allow.iter().map(language).collect::<Vec<_>>(),
        sending => super::upload::new_sending(),
        address,
    }
}

fn sample(Sample { shown, .. }: &Sample) -> Vec<Value> {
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
        (if shown.output.is_some() { "Also expected" } else { "Expected" }, &demands),
    ];
    let code =
        shown.others.iter().filter_map(|(ending, text)| Some(part(&code_label(ending)?, text)));
    let parts = parts.into_iter().filter_map(|(label, bytes)| Some(part(label, bytes.as_ref()?)));
    code.chain(parts).collect()
}

fn code_label(ending: &str) -> Option<String> {
    if ending == "code" {
        return Some("Code".to_owned());
    }
    let id = ending.strip_prefix("code-")?;
    let language = Language::all().find(|it| it.id() == id)?;
    Some(format!("Code in {language}"))
}

fn part(label: &str, bytes: &Content) -> Value {
    let excerpt = Excerpt::head(bytes, SAMPLE_BYTES);
    let text = visible_lines(&excerpt.bytes);
    context! { label, text, is_cut_short => excerpt.is_cut_short() }
}

pub(super) async fn samples<S: Service>(visit: Visit<S>, Path(key): Path<String>) -> Reply {
    let samples = visit.problem(&key)?.prepared.samples();
    let files = samples.iter().flat_map(|sample| sample.download.named(&sample.name)).collect();
    zip(&visit, &format!("{key}-samples.zip"), files)
}

/// With the provided files, without which it would not build.
pub(super) async fn starter<S: Service>(visit: Visit<S>, Path(key): Path<String>) -> Reply {
    let edition = visit.problem(&key)?;
    let problem = edition.problem();
    // Of two with one path the provided one stays, as in a build.
    let files = problem.starter.iter().chain(&problem.build.provided);
    let files: BTreeMap<_, _> =
        files.map(|file| (file.path.clone(), file.bytes.clone().into())).collect();
    let files = files.into_iter().collect();
    zip(&visit, &format!("{key}-starter.zip"), files)
}

/// Only what the statement names can be had, and only by those who may read it.
pub(super) async fn figure<S: Service>(
    visit: Visit<S>,
    Path((key, name)): Path<(String, String)>,
) -> Reply {
    let edition = visit.problem(&key)?;
    let found = edition.problem().figures.iter().find(|(known, _)| *known == name);
    let ((_, content), kind) = found.zip(figures::kind_of(&name)).ok_or_else(Refusal::not_found)?;
    // A browser's reader of PDF does not start under a stricter policy.
    let policy = if figures::is_pdf(&name) { "frame-ancestors 'none'" } else { PICTURE_POLICY };
    Ok(([(CONTENT_TYPE, kind), (CONTENT_SECURITY_POLICY, policy)], content.to_vec())
        .into_response())
}

pub fn zip<S: Service>(visit: &Visit<S>, name: &str, files: Vec<(String, Content)>) -> Reply {
    let zip = visit.site.blocking(|| Ok(visit.site.archives.of(&files)?))?;
    Ok(download(name, "application/zip", zip))
}

/// A file that a browser saves and never shows.
pub fn download(name: &str, kind: &'static str, bytes: impl IntoResponse) -> Response {
    let disposition = match segment(name) {
        plain if plain == name => format!("attachment; filename=\"{name}\""),
        encoded => format!("attachment; filename*=UTF-8''{encoded}"),
    };
    ([(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, &disposition)], bytes).into_response()
}
