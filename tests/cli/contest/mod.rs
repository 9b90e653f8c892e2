//! `seedjudge contest`, on a small invented contest in the folder `cup`.

mod commands;
mod on_the_day;
mod second_thoughts;
mod secrecy;
mod server;
mod sign_in;

use crate::client::{Server, Visitor};
use crate::harness::{CHECKOUT, Course};
use jiff::{SignedDuration, Timestamp};
use serde_json::Value;

/// An input and its answer, from the one hidden case.
const HIDDEN: [&str; 2] = ["4000000007", "8000000016"];
const FIXTURES: &str = "tests/fixtures/contest";

/// Four hours long, and frozen after three.
struct Cup {
    course: Course,
    start: Timestamp,
}

impl Cup {
    fn at_minute(minute: i64) -> Self {
        let start = Timestamp::now() - SignedDuration::from_mins(minute);
        let cup = Self { course: Course::new(), start };
        cup.course.copy(FIXTURES);
        cup.write_settings("duration = '4h'\nfreeze = '3h'");
        cup
    }

    fn write_settings(&self, settings: &str) {
        let text = format!(
            "title = 'Cup'\nstart = '{}'\n{settings}\n[problems]\nA = '../{FIXTURES}/sum.toml'\n\
             [teams]\nada = 'Ada'\nbo = \"<b>Bo</b>\\u001b[2J\"\n",
            self.start
        );
        self.course.write("cup/contest.toml", text);
    }

    /// `run` is a team, a letter and a fixture's name, then any flags.
    fn submit(&self, run: &str) -> crate::harness::Ran {
        let words: Vec<_> = run.splitn(3, ' ').collect();
        self.course
            .run(&format!("contest submit cup {} {} {FIXTURES}/{}", words[0], words[1], words[2]))
    }

    fn board(&self, flags: &str) -> Value {
        self.course.run(&format!("contest board cup --json - {flags}")).exits(0).json()
    }

    fn password(&self, id: &str) -> String {
        if !self.course.path("passwords.json").exists() {
            self.course.run("contest passwords cup --json passwords.json").exits(0);
        }
        let slips: Vec<Value> = serde_json::from_str(&self.course.read("passwords.json")).unwrap();
        slips.iter().find(|slip| slip["id"] == id).unwrap()["password"].as_str().unwrap().into()
    }

    fn serve(&self, flags: &str) -> Server {
        self.password("judge");
        Server::start(&self.course, &format!("contest serve cup {flags}"))
    }

    fn sign_in(&self, server: &Server, id: &str) -> Visitor {
        server.sign_in(id, &self.password(id))
    }

    fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.course.path("cup/contest.db")).unwrap()
    }

    fn count(&self, table: &str) -> i64 {
        let query = format!("SELECT count(*) FROM {table}");
        self.database().query_one(&query, [], |row| row.get(0)).unwrap()
    }
}

fn source(name: &str) -> String {
    std::fs::read_to_string(format!("{CHECKOUT}/{FIXTURES}/{name}")).unwrap()
}

/// A team's one cell in a CLICS board: judged, pending, and the minute of its solve.
#[track_caller]
fn cell(board: &Value, team: &str) -> (u64, u64, Option<u64>) {
    let row = board["rows"].as_array().unwrap().iter().find(|row| row["team_id"] == team).unwrap();
    let figure = |name: &str| row["problems"][0][name].as_u64();
    (figure("num_judged").unwrap(), figure("num_pending").unwrap(), figure("time"))
}
