//! `marking` is a teacher at work in a course of 30,000 hand-ins, half of whose work is marked.
//!
//! For each assignment, one wrong and one right program are really judged, and the right one is
//! marked and commented on. Those rows are then multiplied in SQL.

use crate::browser::{Browser, Server, between, percentile};
use crate::{CHECKOUT, STUDENTS, make_passwords, serve, timed};
use std::fs;
use std::path::Path;
use std::sync::Mutex;

const ASSIGNMENTS: usize = 10;
const ROUNDS: usize = 40;
const PROBLEM: &str =
    "case = [{ input = '3 4', output = '7' }]\n[[rubric]]\nname = 'Style'\npoints = 20";
const DUE: &str = "due = '2026-03-01 12:00[Europe/Berlin]'\nlate = { per_day = 1, max = 50 }";

/// Each student has ten hand-ins on each assignment, an hour apart. The eighth is right, and the
/// last two are late. Those with an even number are marked.
const MULTIPLY: &str = "
    PRAGMA foreign_keys = OFF;
    BEGIN;
    CREATE TEMP TABLE copies AS
        WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < 2999)
        SELECT 1000 + row_number() OVER (ORDER BY n % 10, id, n) AS copy, id AS original,
            's' || (n / 10) AS student, unixepoch('2026-03-01 03:30') + 3600 * (n % 10) AS second
        FROM numbers, runs JOIN judgements ON run = id WHERE (score = 100) = (n % 10 = 7);
    INSERT INTO runs (id, at, team, problem, language)
        SELECT copy, second * 1000, student, problem, language FROM copies JOIN runs ON id = original;
    INSERT INTO files SELECT copy, path, bytes FROM copies JOIN files ON run = original;
    INSERT INTO judgements
        SELECT copy, round, at, verdict, explained, findings, score, edition, source
        FROM copies JOIN judgements ON run = original;
    DELETE FROM files WHERE run < 1000;
    DELETE FROM judgements WHERE run < 1000;
    DELETE FROM runs WHERE id < 1000;
    CREATE TEMP TABLE marked AS SELECT problem, decision FROM decisions;
    DELETE FROM decisions;
    INSERT INTO decisions SELECT account, problem, decision FROM enrolled, marked
        WHERE substr(account, 2) % 2 = 0;
    COMMIT";

pub fn in_a_full_course() {
    let folder = tempfile::tempdir().unwrap();
    let (_server, teacher) = full_course(folder.path());
    let [next, save, table, download, home] = [(); 5].map(|()| Mutex::default());
    let mut form = teacher.get("/");
    for round in 0..ROUNDS {
        // Only odd students are unmarked. Each round marks one, which leads to the one after.
        let (student, left) = (2 * round + 1, STUDENTS / 2 - round);
        let page = timed(&next, || follow(&teacher, "/teacher/a0/next", &form, &[]));
        require_marking(&page, student, left);
        let marks = [("what", "marks"), ("mark Style", "10"), ("next", "yes")];
        form = timed(&save, || follow(&teacher, &page_of(0, student), &page, &marks));
        require_marking(&form, student + 2, left - 1);

        let page = timed(&table, || teacher.get("/teacher"));
        assert_eq!(page.matches("<b>116</b>").count(), ASSIGNMENTS * STUDENTS / 2);
        assert_eq!(page.matches("<b>110</b> <small>so far").count(), round + 1);
        let file = timed(&download, || teacher.get("/scores.csv"));
        assert_eq!(file.matches(",116,1160,").count(), STUDENTS / 2);
        assert_eq!(file.matches("a0: not marked").count(), left - 1);
        assert!(timed(&home, || teacher.get("/")).contains(&format!(">{} to mark", left - 1)));
    }
    println!(
        "{STUDENTS} students, {ASSIGNMENTS} assignments and 30,000 hand-ins, {ROUNDS} times each"
    );
    for (name, times) in [
        ("next unmarked, with its page", next),
        ("save and next, with its page", save),
        ("the table", table),
        ("its download", download),
        ("the home page", home),
    ] {
        let times = times.into_inner().unwrap();
        let [median, most] = [50, 100].map(|it| percentile(times.iter().copied(), it));
        println!("  {name}: median {median:.1?}, slowest {most:.1?} (the aim is under 200ms)");
    }
}

fn full_course(folder: &Path) -> (Server, Browser) {
    let roster = String::from_iter((0..STUDENTS).map(|number| format!("s{number}\n")));
    fs::write(folder.join("roster.csv"), format!("id\n{roster}")).unwrap();
    let mut settings = "title = 'Marking'\nroster = 'roster.csv'\n".to_owned();
    for number in 0..ASSIGNMENTS {
        fs::write(folder.join(format!("a{number}.toml")), PROBLEM).unwrap();
        settings += &format!("[[assignment]]\nproblem = 'a{number}.toml'\n{DUE}\n");
    }
    fs::write(folder.join("course.toml"), settings).unwrap();
    let (slips, server) = (make_passwords(folder), serve(folder));
    let teacher = Browser::signed_in(&server.url, &slips[STUDENTS]);
    for (number, slip) in slips.iter().enumerate().take(ASSIGNMENTS) {
        judge_and_mark(&Browser::signed_in(&server.url, slip), &teacher, number);
    }
    drop(server);

    let database = rusqlite::Connection::open(folder.join("course.db")).unwrap();
    database.execute_batch(MULTIPLY).unwrap();
    let judged = "SELECT count(*) FROM runs JOIN judgements ON run = id";
    assert_eq!(database.query_one(judged, [], |row| row.get(0)), Ok(30_000));
    let server = serve(folder);
    let teacher = Browser::signed_in(&server.url, &slips[STUDENTS]);
    (server, teacher)
}

/// `number` is both the student's and the assignment's. The right program gets 116.
fn judge_and_mark(student: &Browser, teacher: &Browser, number: usize) {
    let right = fs::read_to_string(format!("{CHECKOUT}/tests/fixtures/contest/right.c")).unwrap();
    let address = format!("/assignments/a{number}");
    for source in [right.replace("a + b", "a - b"), right] {
        student.paste(&address, &student.get(&address), &source);
    }
    let mut page = student.get(&address);
    for _ in 0..20 {
        if page.contains("Being judged") {
            student.wait_for_change(&page);
            page = student.get(&address);
        }
    }
    let (address, form) = (page_of(number, number), teacher.get("/"));
    follow(teacher, &address, &form, &[("what", "marks"), ("mark Style", "20")]);
    for line in ["4", "6"] {
        let comment = [("line", line), ("text", "Name these"), ("item", "Style"), ("change", "-2")];
        follow(teacher, &format!("{address}/comments"), &form, &comment);
    }
}

fn page_of(assignment: usize, student: usize) -> String {
    format!("/teacher/a{assignment}/students/s{student}.html")
}

#[track_caller]
fn require_marking(page: &str, student: usize, left: usize) {
    let wanted = [format!("<bdi>s{student}</bdi>"), format!(">{left} left to mark")];
    assert!(wanted.iter().all(|it| page.contains(it)), "no {wanted:?} in {page}");
}

/// Sends a form with the token of `page`, and gives the page that it leads to.
fn follow(browser: &Browser, path: &str, page: &str, fields: &[(&str, &str)]) -> String {
    let token = [("token", between(page, "name=\"token\" value=\"", "\""))];
    let request = browser.agent.post(format!("{}{path}", browser.url));
    let reply = request.header("cookie", &browser.cookie).send_form([&token, fields].concat());
    browser.get(reply.unwrap().headers()["location"].to_str().unwrap())
}
