//! The course in a browser.

mod alike;
mod assignments;
mod class;
mod comments;
mod compare;
mod decision;
mod decision_form;
mod draft;
mod editor;
mod extensions;
mod fields;
mod hand_in;
mod history;
mod marking;
mod passwords;
mod receipt;
mod requests;
mod routes;
mod sheet;
mod stray_marks;
mod students;
mod texts;
mod time_left;
mod trying;
mod views;
mod visit;

use super::snapshot::Snapshot;
use super::{Course, ServedCourse};
use crate::extract::TEXT_LIMIT;
use crate::{Change, Refusal, Routes, ServerError, Service, Watched, fingerprint, templates};
use include_dir::{Dir, include_dir};
use jiff::Timestamp;
use minijinja::{Environment, Value, context};
use seedjudge_grades::report::{BASE_STYLE, INDEX_STYLE, PAGE_STYLE, signed};
use std::sync::LazyLock;

type Visit = crate::Visit<Course>;

/// The class report's rules are nested, so that they reach nothing around it.
static STYLE: LazyLock<String> = LazyLock::new(|| {
    let own = concat!(
        include_str!("static/course.css"),
        include_str!("static/editor.css"),
        include_str!("static/marking.css")
    );
    [BASE_STYLE, PAGE_STYLE, templates::STYLE, ".class-report {\n", INDEX_STYLE, "}\n", own]
        .concat()
});
static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/course/web/templates");
static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = templates::environment(&SOURCES, "");
    environment.add_filter("signed", signed);
    environment
});

/// For teachers alone: why an edit is not in use, work that belongs to nobody, and empty sections.
fn notices(visit: &Visit) -> (Option<String>, Vec<String>, Vec<String>) {
    if !visit.is_teacher() {
        return Default::default();
    }
    let (served, snapshot) = (&visit.site.served, &visit.snapshot);
    (served.refused_edit(), snapshot.unlisted_notices(), snapshot.course.empty_sections())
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
        change: &Change,
    ) -> Result<Snapshot, ServerError> {
        let store = &served.grader.store;
        match (previous, change) {
            (Some(previous), Change::RunsOf(id)) => previous.caught_up(Some(id), store),
            (Some(previous), Change::Decisions) => previous.caught_up(None, store),
            _ => served.read_snapshot(),
        }
    }

    fn settings_in(snapshot: &Snapshot) -> &Self {
        &snapshot.course
    }

    fn routes(routes: Routes<Self>) -> Routes<Self> {
        routes::add_to(routes)
    }

    fn templates() -> &'static Environment<'static> {
        &TEMPLATES
    }

    fn frame(visit: &Visit) -> Value {
        let (refused_edit, unlisted, empty_sections) = notices(visit);
        context! {
            title => visit.snapshot.course.title.as_str(),
            open_requests => visit.is_staff().then(|| requests::open(visit).len()),
            text_limit => TEXT_LIMIT,
            refused_edit,
            unlisted,
            empty_sections,
        }
    }

    fn version(visit: &Visit, _: Watched) -> u64 {
        let (snapshot, records) = (&visit.snapshot, visit.fingerprint_of_work());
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
