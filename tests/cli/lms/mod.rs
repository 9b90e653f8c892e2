//! A served course as an LTI 1.3 tool, against a stand-in for the LMS. Everyone here is invented.

mod grades;
mod launches;
mod people;
mod relinking;
mod set_up;
mod stand_in;
mod troubles;

use crate::client::{Page, Visitor, between, soon};
use crate::serve::ServedCourse;
use crate::serve::team::Team;
use serde_json::Value;
use stand_in::{Fault, StandIn, TOOL, member};

/// The server comes first, so that it ends before its LMS does.
struct School {
    team: Team,
    lms: StandIn,
}

/// A browser that the tool has sent to the LMS, and what the LMS is about to sign.
struct Launch {
    browser: Visitor,
    state: String,
    claims: Value,
}

fn kim() -> Value {
    member("kim", "Kim", "Instructor")
}

fn student(username: &str) -> Value {
    member(username, "", "Learner")
}

fn make_key(course: &ServedCourse) -> String {
    course.0.run(&format!("course lms prog --url {TOOL}")).exits(0).stdout
}

impl School {
    /// Registered by hand. The LMS has Kim and these, and a column out of 20 for `sum`.
    fn unlinked(course: ServedCourse, members: &[Value]) -> Self {
        let lms = StandIn::start();
        course
            .0
            .write("prog/course.toml", course.0.read("prog/course.toml") + "\n" + &lms.settings());
        make_key(&course);
        let team = Team::serving(course);
        lms.state().tool_keys = team.server.stranger().get("/lti/keys").is(200).json();
        lms.state().members = [&[kim()], members].concat();
        lms.add_column(1, "sum", 20);
        Self { team, lms }
    }

    fn of(course: ServedCourse, members: &[Value]) -> Self {
        let school = Self::unlinked(course, members);
        school.link(&school.send(&school.begin(&kim())), "teacher").is(303);
        school.page_once("Its roster was read");
        school
    }

    /// Those on the roster of [`Team`] are in the LMS too, but for Dee.
    fn with(settings: &str) -> Self {
        Self::of(Team::course(settings), &["ada", "bo", "cy"].map(student))
    }

    fn begin(&self, who: &Value) -> Launch {
        let mut browser = self.team.server.stranger();
        let reply = browser.post("/lti/login", &self.lms.login()).is(303);
        browser.headers.push(("cookie", between(reply.header("set-cookie"), "", ";").into()));
        let (state, claims) = self.lms.authorize(reply.header("location"), who, "sum");
        Launch { browser, state, claims }
    }

    fn send(&self, launch: &Launch) -> Page {
        self.send_token(&launch.state, &self.lms.sign(&launch.claims))
    }

    /// As a form from another site comes: with no cookie.
    fn send_token(&self, state: &str, token: &str) -> Page {
        let mut browser = self.team.server.stranger();
        browser.headers.push(("sec-fetch-site", "cross-site".into()));
        browser.post("/lti/launch", &format!("state={state}&id_token={token}"))
    }

    /// Fills in the form on `page` with that account's password.
    fn link(&self, page: &Page, id: &str) -> Page {
        let passwords = self.team.course.0.read("prog/passwords.csv");
        let row = passwords.lines().find(|row| row.starts_with(&format!("{id},")));
        let password = row.map_or("wrong", |row| row.rsplit(',').next().unwrap());
        let ticket = between(&page.text, "name=\"ticket\" value=\"", "\"");
        let form = format!("ticket={ticket}&id={id}&password={password}");
        self.team.server.stranger().post("/lti/link", &form)
    }

    /// The last reply of a launch, which signs them in or says why not.
    fn click(&self, who: &Value) -> Page {
        let launch = self.begin(who);
        launch.browser.get(self.send(&launch).is(303).header("location"))
    }

    fn enter(&self, who: &Value) -> Visitor {
        self.team.server.signed_in_by(&self.click(who).is(303))
    }

    /// Presses a button on the teacher's page.
    fn press(&self, fields: &str) {
        self.team.teacher.post("/lms", fields).is(303);
    }

    #[track_caller]
    fn page_once(&self, text: &str) -> Page {
        let page = || self.team.teacher.get("/lms").is(200);
        if !soon(|| page().text.contains(text)) {
            panic!("no {text:?} in {}", page().text);
        }
        page()
    }

    fn fail(&self, text: &'static str, fault: Fault) {
        self.lms.state().faults.push((text, fault));
    }

    fn recover(&self) {
        self.lms.state().faults.clear();
    }

    /// What column 1 holds for a student, as `15/20` or as the progress of a score without a number.
    fn grade(&self, username: &str) -> String {
        let state = self.lms.state();
        let Some(score) = state.scores.get(&(1, format!("u-{username}"))) else {
            return String::new();
        };
        match score["scoreGiven"].as_f64().zip(score["scoreMaximum"].as_f64()) {
            Some((given, most)) => format!("{given}/{most}"),
            None => score["gradingProgress"].as_str().unwrap().into(),
        }
    }

    #[track_caller]
    fn gets(&self, username: &str, grade: &str) {
        soon(|| self.grade(username) == grade);
        assert_eq!(self.grade(username), grade);
    }

    /// After a `kill -9`.
    fn restarted(self) -> Self {
        Self { team: self.team.restarted(), lms: self.lms }
    }
}
