//! The course in a browser.

mod assignments;
mod class;
mod decision;
mod decision_form;
mod hand_in;
mod receipt;
mod sheet;
mod stray_marks;
mod students;
mod views;

use super::ServedCourse;
use super::settings::TEACHER;
use super::snapshot::Snapshot;
use crate::store::{Depth, Ticket};
use crate::{
    self as server, Account, Edition, Grader, Refusal, ServerError, Service, Site, Watched,
    fingerprint, static_file, templates, upload,
};
use axum::Router;
use axum::routing::{get, post};
use include_dir::{Dir, include_dir};
use jiff::Timestamp;
use minijinja::{Environment, Value, context};
use seedjudge_grades::report::{BASE_STYLE, INDEX_SCRIPT, INDEX_STYLE, PAGE_STYLE};
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

type Visit = server::Visit<ServedCourse>;

/// The class report's rules are nested, so that they reach nothing around it.
static STYLE: LazyLock<String> = LazyLock::new(|| {
    let own = include_str!("static/course.css");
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
    (visit.site.service.refused_edit(), visit.snapshot.unlisted_notices())
}

impl Service for ServedCourse {
    type Snapshot = Snapshot;

    const STAFF: &str = TEACHER;
    const NOUN: &str = "course";
    const RUNS: &str = "hand-ins";
    const COOKIE: &str = "seedjudge-course";
    const PROBLEMS: &str = "/assignments";

    fn grader(&self) -> &Grader {
        &self.grader
    }

    fn snapshot(
        &self,
        previous: Option<&Snapshot>,
        only: Option<&str>,
    ) -> Result<Snapshot, ServerError> {
        Ok(match previous.zip(only) {
            Some((previous, id)) => previous.with_runs_of(id, &self.grader.store)?,
            None => self.read_snapshot()?,
        })
    }

    fn members(snapshot: &Snapshot) -> &[Account] {
        &snapshot.course.students
    }

    fn settings_files(&self) -> Vec<PathBuf> {
        self.course().files.clone()
    }

    fn reload(&self) -> Result<(), ServerError> {
        self.read_settings_again()
    }

    fn prepare_all(&self) -> Result<(), ServerError> {
        self.grader.prepare_all(self.course().problems())
    }

    fn judge(&self, ticket: &Ticket) -> Result<Option<String>, ServerError> {
        self.judge_run(ticket)
    }

    fn explain(
        &self,
        ticket: &Ticket,
        depth: Depth,
        give_way: &(dyn Fn() + Sync),
    ) -> Result<(), ServerError> {
        self.look_deeper(ticket, depth, give_way)
    }

    fn routes() -> Router<Arc<Site<Self>>> {
        let hand_in = post(hand_in::hand_in).layer(upload::room());
        Router::new()
            .route("/", get(assignments::home))
            .route("/assignments/{key}", hand_in.get(assignments::assignment))
            .route("/hand-ins/{id}", get(receipt::page))
            .route("/hand-ins/{id}/files/{name}", get(receipt::file))
            .route("/hand-ins/{id}/regrade", post(receipt::regrade))
            .route("/teacher", get(students::list).post(students::new_password))
            .route("/teacher/{key}/", get(class::report).post(class::regrade))
            .route("/teacher/{key}/marks", get(stray_marks::page).post(stray_marks::answer))
            .route("/teacher/{key}/similar.html", get(class::similar))
            .route("/teacher/{key}/sheet", post(sheet::fill).layer(upload::room()).get(sheet::form))
            .route("/teacher/{key}/sheet.csv", get(sheet::download))
            .route("/teacher/{key}/students/{page}", get(decision::page).post(decision::decide))
            .route("/static/course.css", static_file("text/css; charset=utf-8", &STYLE))
            .route("/static/report.js", static_file("text/javascript", INDEX_SCRIPT))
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

    fn problem(visit: &Visit, name: &str) -> Result<Arc<Edition>, Refusal> {
        let assignment = visit.assignment(name)?;
        visit.site.service.grader.edition(assignment.name()).ok_or_else(Refusal::not_found)
    }
}
