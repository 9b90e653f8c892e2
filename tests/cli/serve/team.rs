//! A course with a rubric, two sections and a staff of four. Everyone in it is invented.

use super::decisions::{rubric, save};
use super::{ServedCourse, source};
use crate::client::{Page, Server, Visitor};

const ROSTER: &str = "id,name,section\nada,Ada Lovelock,A\nbo,Bo,a\ncy,=Cy,B\ndee,Dee,C and B\n";
pub const STAFF: &str = "[staff]
kim = { name = 'Kim', role = 'teacher' }
sam = { name = 'Sam', role = 'assistant', sections = ['A'] }
tia = { name = 'Tia', role = 'assistant', sections = ['B'] }
uma = { name = 'Uma', role = 'assistant' }
";

pub struct Team {
    pub server: Server,
    pub course: ServedCourse,
    pub teacher: Visitor,
}

impl Team {
    /// Its assignment has 100 points for cases and 20 for `Style`.
    pub fn course(settings: &str) -> ServedCourse {
        let course = ServedCourse::with(&format!("{settings}\n{STAFF}"));
        course.add_to_problem(&rubric(&[("Style", 20)]));
        course.0.write("prog/roster.csv", ROSTER);
        course
    }

    pub fn serving(course: ServedCourse) -> Self {
        let server = course.serve("");
        Self { teacher: course.sign_in(&server, "teacher"), server, course }
    }

    /// Each of `students` hands in a right program, in this order.
    pub fn with(settings: &str, students: &[&str]) -> Self {
        let team = Self::serving(Self::course(settings));
        for id in students {
            team.sign_in(id).graded("right.c");
        }
        team
    }

    /// After a `kill -9`.
    pub fn restarted(self) -> Self {
        drop(self.server);
        Self::serving(self.course)
    }

    pub fn sign_in(&self, id: &str) -> Visitor {
        self.course.sign_in(&self.server, id)
    }

    /// A student's cell in the table's download.
    pub fn score(&self, id: &str) -> String {
        let table = self.teacher.get("/scores.csv").is(200).text;
        let row = table.lines().find(|row| row.starts_with(&format!("{id},"))).unwrap();
        row.split(',').nth(3).unwrap().to_owned()
    }

    pub fn latest_entry(&self) -> i64 {
        self.course.number("SELECT coalesce(max(id), 0) FROM history")
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.course.0.path("prog/course.db")).unwrap()
    }
}

pub fn page_of(student: &str) -> String {
    format!("/teacher/sum/students/{student}.html")
}

/// As right as `right.c`, and not the same work.
pub fn rewritten() -> String {
    source("right.c") + "// again\n"
}

impl Visitor {
    #[track_caller]
    pub fn mark(&self, student: &str, style: u32) {
        save(self, &page_of(student), "marks", &format!("mark+Style={style}")).is(303);
    }

    pub fn comment(&self, student: &str, fields: &str) -> Page {
        self.post(&format!("{}/comments", page_of(student)), &format!("item=Style&{fields}"))
    }

    pub fn undo(&self, entry: i64) -> Page {
        self.post(&format!("/history/{entry}/undo"), "")
    }

    pub fn hand_in_for(&self, student: &str, received: &str) -> Page {
        let (address, text) = (format!("{}/hand-in", page_of(student)), source("right.c"));
        self.upload(&address, &[("received", received)], &[("a.c", text.as_bytes())]).unwrap()
    }
}
