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
mod lms_page;
mod lti;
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

use super::lms::{Lms, tool, worker};
use super::snapshot::Snapshot;
use super::{Course, ServedCourse};
use crate::extract::TEXT_LIMIT;
use crate::{Change, Refusal, Routes, ServerError, Service, Site, Watched, fingerprint, templates};
use include_dir::{Dir, include_dir};
use jiff::Timestamp;
use minijinja::{Environment, Value, context};
use seedjudge_grades::report::{BASE_STYLE, INDEX_STYLE, PAGE_STYLE, signed};
use std::sync::atomic::Ordering;
use std::sync::{Arc, LazyLock};

type Visit = crate::Visit<Course>;

/// The class report's rules are nested, so that they reach nothing around it.
static STYLE: LazyLock<String> = LazyLock::new(|| {
    let own = concat!(
        include_str!("static/course.css"),
        include_str!("static/editor.css"),
        include_str!("static/marking.css"),
        include_str!("static/lms.css")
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

#[derive(Default)]
pub struct Memory {
    sheets: sheet::SentSheets,
    pub(super) lms: Lms,
}

impl Service for Course {
    type Snapshot = Snapshot;
    type Memory = Memory;

    const RUNS: &str = "hand-ins";
    const COOKIE: &str = "seedjudge-course";
    const PROBLEMS: &str = "/assignments";
    const OPEN_TO_OTHER_SITES: &[&str] = &[tool::LOGIN, tool::LAUNCH];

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

    fn start(site: &Arc<Site<Self>>) {
        worker::start(site);
    }

    fn templates() -> &'static Environment<'static> {
        &TEMPLATES
    }

    fn frame(visit: &Visit) -> Value {
        let (refused_edit, unlisted, empty_sections) = notices(visit);
        context! {
            title => visit.snapshot.course.title.as_str(),
            open_requests => visit.is_staff().then(|| requests::open(visit).len()),
            has_lms => visit.snapshot.course.has_lms,
            lms_doubts => visit.is_teacher().then_some(visit.snapshot.course.lms_doubts),
            text_limit => TEXT_LIMIT,
            refused_edit,
            unlisted,
            empty_sections,
        }
    }

    fn version(visit: &Visit, watched: Watched) -> u64 {
        let (snapshot, records) = (&visit.snapshot, visit.fingerprint_of_work());
        let passed = visit.moments().filter(|&moment| moment <= visit.now).count();
        let edition = |name| visit.problem(name).ok().map(|it| (it.wording, it.id.clone()));
        let editions: Vec<_> =
            snapshot.course.assignments.iter().map(|it| edition(it.name())).collect();
        let follows_lms = watched == Watched::Everyone && visit.is_teacher();
        let lms = follows_lms.then(|| visit.site.memory.lms.version.load(Ordering::Relaxed));
        fingerprint((snapshot.fingerprint, records, passed, editions, notices(visit), lms))
    }

    fn next_change(visit: &Visit) -> Option<Timestamp> {
        visit.moments().filter(|&moment| moment > visit.now).min()
    }

    fn require_open(visit: &Visit, name: &str) -> Result<(), Refusal> {
        visit.assignment(name).map(drop)
    }
}
