//! The course in a browser.

mod assignments;
mod class;
mod compare;
mod decision;
mod decision_form;
mod draft;
mod editor;
mod hand_in;
mod receipt;
mod sheet;
mod stray_marks;
mod students;
mod texts;
mod time_left;
mod trying;
mod views;

use super::snapshot::Snapshot;
use super::{Course, ServedCourse};
use crate::{
    Refusal, ServerError, Service, Site, Watched, fingerprint, static_file, templates, upload,
};
use axum::Router;
use axum::routing::{get, post};
use include_dir::{Dir, include_dir};
use jiff::Timestamp;
use minijinja::{Environment, Value, context};
use seedjudge_grades::report::{BASE_STYLE, INDEX_SCRIPT, INDEX_STYLE, PAGE_STYLE};
use std::sync::{Arc, LazyLock};

type Visit = crate::Visit<Course>;

/// The class report's rules are nested, so that they reach nothing around it.
static STYLE: LazyLock<String> = LazyLock::new(|| {
    let own = concat!(include_str!("static/course.css"), include_str!("static/editor.css"));
    [BASE_STYLE, PAGE_STYLE, templates::STYLE, ".class-report {\n", INDEX_STYLE, "}\n", own]
        .concat()
});
static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/course/web/templates");
static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| templates::environment(&SOURCES, ""));

/// For the teacher alone: why an edit is not in use, and the work that belongs to nobody.
fn notices(visit: &Visit) -> (Option<String>, Vec<String>) {
    if !visit.is_staff() {
        return Default::default();
    }
    (visit.site.served.refused_edit(), visit.snapshot.unlisted_notices())
}

impl Service for Course {
    type Snapshot = Snapshot;
    type Memory = sheet::SentSheets;

    const RUNS: &str = "hand-ins";
    const COOKIE: &str = "seedjudge-course";
    const PROBLEMS: &str = "/assignments";

    fn snapshot(
        served: &ServedCourse,
        previous: Option<&Snapshot>,
        only: Option<&str>,
    ) -> Result<Snapshot, ServerError> {
        match previous.zip(only) {
            Some((previous, id)) => previous.with_runs_of(id, &served.grader.store),
            None => served.read_snapshot(),
        }
    }

    fn settings_in(snapshot: &Snapshot) -> &Self {
        &snapshot.course
    }

    fn routes() -> Router<Arc<Site<Self>>> {
        let hand_in = post(hand_in::hand_in).layer(upload::room());
        let script = |text| static_file("text/javascript", text);
        Router::new()
            .route("/", get(assignments::home))
            .route("/assignments/{key}", hand_in.get(assignments::assignment))
            .route(
                "/assignments/{key}/try",
                post(trying::try_it).layer(upload::room()).get(trying::back),
            )
            .route("/hand-ins/{id}", get(receipt::page))
            .route("/hand-ins/{id}/files/{name}", get(receipt::file))
            .route("/hand-ins/{id}/regrade", post(receipt::regrade))
            .route("/assignments/{key}/draft", post(draft::save).layer(upload::room()))
            .route("/compare", get(compare::page))
            .route("/teacher", get(students::list).post(students::new_password))
            .route("/teacher/{key}/", get(class::report).post(class::regrade))
            .route("/teacher/{key}/marks", get(stray_marks::page).post(stray_marks::answer))
            .route("/teacher/{key}/similar.html", get(class::similar))
            .route("/teacher/{key}/sheet", post(sheet::fill).layer(upload::room()).get(sheet::form))
            .route("/teacher/{key}/sheet.csv", get(sheet::download))
            .route("/teacher/{key}/students/{page}", get(decision::page).post(decision::decide))
            .route("/static/course.css", static_file("text/css; charset=utf-8", &STYLE))
            .route("/static/report.js", script(INDEX_SCRIPT))
            .route("/static/editor.js", script(include_str!("static/editor.js")))
            .route("/static/draft.js", script(include_str!("static/draft.js")))
            .route("/static/sheet.js", script(include_str!("static/sheet.js")))
            .route("/static/try.js", script(include_str!("static/try.js")))
            .route("/static/typing.js", script(include_str!("static/typing.js")))
    }

    fn templates() -> &'static Environment<'static> {
        &TEMPLATES
    }

    fn frame(visit: &Visit) -> Value {
        let (refused_edit, unlisted) = notices(visit);
        context! { title => visit.snapshot.course.title.as_str(), refused_edit, unlisted }
    }

    fn version(visit: &Visit, _: Watched) -> u64 {
        let snapshot = &visit.snapshot;
        let records: Vec<_> = visit.students().map(|it| snapshot.fingerprint_of(it)).collect();
        let passed = visit.moments().filter(|&moment| moment <= visit.now).count();
        let edition = |name| visit.problem(name).ok().map(|it| (it.wording, it.id.clone()));
        let editions: Vec<_> =
            snapshot.course.assignments.iter().map(|it| edition(it.name())).collect();
        fingerprint((snapshot.fingerprint, records, passed, editions, notices(visit)))
    }

    fn next_change(visit: &Visit) -> Option<Timestamp> {
        visit.moments().filter(|&moment| moment > visit.now).min()
    }

    fn require_open(visit: &Visit, name: &str) -> Result<(), Refusal> {
        visit.assignment(name).map(drop)
    }
}
