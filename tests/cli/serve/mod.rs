//! `seedjudge serve`, on a small course of invented students in the folder `prog`.

mod access;
pub mod access_rules;
mod backup;
pub mod comments;
pub mod decisions;
mod editor;
mod edits;
mod export;
mod hand_ins;
mod held;
mod history;
mod marking;
mod named_files;
mod reading;
mod requests;
mod second_thoughts;
mod secrecy;
mod sending;
mod sheets;
mod staff;
mod starters;
mod table;
mod teacher;
pub mod team;
mod tries;
mod try_limits;

use crate::client::{Page, Server, Visitor};
use crate::harness::{CHECKOUT, Course};
use jiff::{SignedDuration, Timestamp};

/// An input and its answer, from the one hidden case.
const HIDDEN: [&str; 2] = ["4000000007", "8000000016"];
const FIXTURES: &str = "tests/fixtures/contest";
const SUM: &str = "/assignments/sum";

pub struct ServedCourse(pub Course);

impl ServedCourse {
    /// `settings` go under its one assignment.
    pub fn with(settings: &str) -> Self {
        let course = Self(Course::new());
        course
            .0
            .copy(FIXTURES)
            .write("prog/roster.csv", "id,name\nada,Ada\nbo,<b>Bo</b>\ncy,=Cy\n");
        course.write_settings(settings);
        course
    }

    pub fn write_settings(&self, settings: &str) {
        let top = "title = 'Prog'\nroster = 'roster.csv'\n[late]\nper_day = 10\ngrace = '15min'\nmax = 40";
        let text = format!("{top}\n[[assignment]]\nproblem = '../{FIXTURES}/sum.toml'\n{settings}");
        self.0.write("prog/course.toml", text);
    }

    pub fn add_to_problem(&self, settings: &str) {
        self.0.write(&format!("{FIXTURES}/sum.toml"), source("sum.toml") + settings);
    }

    pub fn serve(&self, flags: &str) -> Server {
        Server::start(&self.0, &format!("serve prog {flags}"))
    }

    fn sign_in(&self, server: &Server, id: &str) -> Visitor {
        let passwords = self.0.read("prog/passwords.csv");
        let row = passwords.lines().rfind(|row| row.starts_with(&format!("{id},"))).unwrap();
        server.sign_in(id, row.rsplit(',').next().unwrap())
    }

    pub fn number(&self, query: &str) -> i64 {
        let database = rusqlite::Connection::open(self.0.path("prog/course.db")).unwrap();
        database.query_one(query, [], |row| row.get(0)).unwrap()
    }
}

/// A moment this many hours from now, in quotes.
fn in_hours(hours: i64) -> String {
    format!("'{}'", Timestamp::now() + SignedDuration::from_hours(hours))
}

fn source(name: &str) -> String {
    std::fs::read_to_string(format!("{CHECKOUT}/{FIXTURES}/{name}")).unwrap()
}

impl Visitor {
    fn hand_in(&self, text: &str) -> Page {
        self.upload(SUM, &[("language", "c"), ("source", text)], &[]).unwrap()
    }

    /// Gives the page that a hand-in led to, once the feedback is on it.
    fn feedback(&self, reply: Page) -> Page {
        self.once(reply.is(303).header("location"), |page| !page.contains("will appear here"))
    }

    pub fn graded(&self, fixture: &str) -> Page {
        self.feedback(self.hand_in(&source(fixture)))
    }
}

#[test]
fn the_example_course_can_be_tried_at_once_and_keeps_nothing() {
    let course = Course::new();
    course.run("init demo").exits(0);
    let server = Server::start(&course, "serve demo --practice");
    let row = server.printed.lines().find(|row| row.starts_with("ada ")).unwrap();
    let ada = server.sign_in("ada", row.split_whitespace().nth(1).unwrap());
    ada.get("/").says("Monster Battle").hides(&["not open yet", "closed"]);
    let right = course.read("demo/submissions/repeats/ada.c");
    let sent = ada.upload("/assignments/repeats", &[], &[("ada.c", right.as_bytes())]).unwrap();
    ada.feedback(sent).says("<b>100</b>");
    assert!(!course.path("demo/course.db").exists() && !course.path("demo/passwords.csv").exists());
}

#[test]
fn a_mistake_in_the_settings_or_the_roster_is_named_by_its_line() {
    let refused = |course: &ServedCourse| course.0.run("serve prog --port 0").exits(2);
    refused(&ServedCourse::with("attemps = 3")).says("course.toml:9").says("`attempts`");
    refused(&ServedCourse::with("due = '2027-02-08 23:59'"))
        .says("course.toml:9")
        .says("time zone");
    let course = ServedCourse::with("");
    for (row, cause) in
        [("../x", "a student's folder"), ("Teacher", "own id"), ("ADA", "listed twice")]
    {
        course.0.write("prog/roster.csv", format!("id\nada\n{row}\n"));
        refused(&course).says("roster.csv:3").says(cause);
    }
}
