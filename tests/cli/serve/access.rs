//! Every route, as each role and as a stranger.

use super::access_rules::{CONTEST, CONTEST_AT_ITS_END, Row, contest_rows, course_rows};
use super::team::Team;
use super::{FIXTURES, in_hours, source};
use crate::client::{Page, Server, Visitor, between};
use crate::harness::Course;
use rusqlite::{Connection, types::Value};

const STORE_NOTHING: [&str; 2] = ["/assignments/{key}/try", "/teacher/{key}/sheet"];
/// In Ada's name, her file's name and her question.
const OF_ADA: [&str; 2] = ["Lovelock", "lovelock"];

impl Row {
    fn send(&self, visitor: &Visitor, fill: &dyn Fn(&str) -> String) -> Page {
        let (address, form) = (fill(&self.address), fill(&self.form));
        let (first, rest) = form.split_once('&').unwrap_or((&form, ""));
        let upload = |text: &str| {
            let texts = Vec::from_iter(rest.split_once('='));
            visitor.upload(&address, &texts, &[(first, text.as_bytes())]).unwrap()
        };
        match first {
            _ if self.method == "GET" => visitor.get(&address),
            "right.c" => upload(&source(first)),
            "sheet.csv" => upload("id,grade\nada,\n"),
            _ => visitor.post(&address, &form),
        }
    }

    fn check(
        &self,
        id: &str,
        visitor: &Visitor,
        store: &Connection,
        fill: &dyn Fn(&str) -> String,
    ) {
        let what = format!("{} {} {} as {id}", self.method, self.address, self.form);
        let (before, is_post) = (contents(store), self.method == "POST");
        if is_post && self.allows(id) && self.route != "/sign-in" {
            let mut outdated = visitor.clone();
            outdated.token = "0".repeat(visitor.token.len());
            assert_eq!(self.send(&outdated, fill).status, 403, "{what}, with a wrong token");
            assert_eq!(contents(store), before, "{what}, with a wrong token");
        }
        let page = self.send(visitor, fill);
        let leads_to = if page.status == 303 { page.header("location") } else { "" };
        let must_sign_in = leads_to.starts_with("/sign-in");
        if self.allows(id) {
            assert!(matches!(page.status, 200 | 303), "{what}: {} {}", page.status, page.text);
            assert_eq!(must_sign_in, self.route == "/sign-out", "{what}");
        } else {
            assert!(
                must_sign_in || matches!(page.status, 401 | 403 | 404),
                "{what}: {}",
                page.status
            );
        }
        let stores = is_post && self.allows(id) && !STORE_NOTHING.contains(&&*self.route);
        assert_eq!(contents(store) != before, stores, "whether {what} stored anything");
        if ["stranger", "bo", "tia"].contains(&id) {
            assert!(!OF_ADA.iter().any(|it| page.text.contains(it)), "{what}: {}", page.text);
            assert!(!leads_to.starts_with("/teacher/sum/students/ada"), "{what}");
        }
    }
}

/// Every row of the database, but for those that the judge writes in its own time.
fn contents(store: &Connection) -> Vec<Vec<Value>> {
    let all = |query: &str| -> Vec<Vec<Value>> {
        let mut query = store.prepare(query).unwrap();
        let width = query.column_count();
        let rows = query.query_map([], |row| (0..width).map(|it| row.get(it)).collect());
        rows.unwrap().map(Result::unwrap).collect()
    };
    let tables = "SELECT 'SELECT * FROM ' || name FROM sqlite_schema
                  WHERE type = 'table' AND name NOT IN ('judgements', 'editions')";
    let of_table = |row: &Vec<Value>| match &row[0] {
        Value::Text(query) => all(query),
        other => panic!("{other:?}"),
    };
    all(tables).iter().flat_map(of_table).collect()
}

fn add_figure(course: &Course) {
    course.write(&format!("{FIXTURES}/sum/statement.md"), "![A plot](plot.svg)");
    course.write(&format!("{FIXTURES}/sum/plot.svg"), "<svg xmlns='http://www.w3.org/2000/svg'/>");
}

#[test]
fn in_a_course_each_role_can_do_its_own_and_nothing_else() {
    let shown = format!("[[assignment]]\nproblem = '../{FIXTURES}/shown.toml'");
    let course = Team::course(&format!("marks = 'held'\ndue = {}\n{shown}", in_hours(5)));
    course.0.write(&format!("{FIXTURES}/shown.toml"), source("sum.toml"));
    add_figure(&course.0);
    let team = Team::serving(course);
    let (teacher, store, ada) = (&team.teacher, team.database(), team.sign_in("ada"));
    let right = source("right.c");
    ada.feedback(ada.upload(super::SUM, &[], &[("lovelock.c", right.as_bytes())]).unwrap());
    for id in ["bo", "cy"] {
        team.sign_in(id).graded("right.c");
    }
    ada.feedback(ada.upload("/assignments/shown", &[], &[("a.c", right.as_bytes())]).unwrap());
    ada.post("/hand-ins/1", "text=From+Lovelock").is(303);
    teacher.comment("ada", "line=1&text=Neat").is(303);
    let stray = r#"{"marks":{"Gone":4.0},"marks_out_of":{"Gone":5.0}}"#;
    store.execute("INSERT INTO decisions VALUES ('dee', 'sum', ?)", [stray]).unwrap();
    teacher.once("/teacher/sum/marks", |page| page.contains("Gone"));

    let passwords = team.course.0.read("prog/passwords.csv");
    let value = |name: &str| match name {
        "password" => between(&passwords, "Ada Lovelock,", "\n").trim().to_owned(),
        "latest" => team.latest_entry().to_string(),
        "seen" => {
            between(&teacher.get("/teacher/sum/comments").text, "\"seen\" value=\"", "\"").into()
        }
        _ => {
            between(teacher.get("/teacher").text.split_once("(dee)").unwrap().1, "replaces=", "\"")
                .into()
        }
    };
    let fill = |text: &str| {
        let names = ["password", "latest", "seen", "replaces"];
        let name = names.into_iter().find(|name| text.contains(&format!("{{{name}}}")));
        name.map_or(text.to_owned(), |name| text.replace(&format!("{{{name}}}"), &value(name)))
    };
    let roles =
        ["ada", "bo", "sam", "tia", "uma", "kim", "teacher"].map(|id| (id, team.sign_in(id)));
    let stranger = [("stranger", team.server.stranger())];
    for row in course_rows() {
        for (id, visitor) in stranger.iter().chain(&roles) {
            let entry = team.latest_entry();
            row.check(id, visitor, &store, &fill);
            // The next role finds the same to do.
            store.execute("DELETE FROM claims", []).unwrap();
            if team.latest_entry() != entry {
                let by = format!("SELECT staff = '{id}' FROM history WHERE id = {entry} + 1");
                assert_eq!(team.course.number(&by), 1);
                teacher.undo(entry + 1).is(303);
            }
        }
    }
}

#[test]
fn in_a_contest_each_role_can_do_its_own_and_nothing_else() {
    for (table, hours) in [(CONTEST, -1), (CONTEST_AT_ITS_END, -5)] {
        let course = Course::new();
        add_figure(course.copy(FIXTURES));
        let settings = format!(
            "title = 'Cup'\nstart = {}\nduration = '4h'\nfreeze = '3h'\n\
             problems.A = '{FIXTURES}/sum.toml'\nteams = {{ ada = 'Ada', bo = 'Bo' }}",
            in_hours(hours)
        );
        let slips =
            course.write("contest.toml", settings).run("contest passwords . --json -").json();
        let password = |id: &str| {
            let slip = slips.as_array().unwrap().iter().find(|slip| slip["id"] == id);
            slip.unwrap()["password"].as_str().unwrap()
        };
        let server = Server::start(&course, "contest serve .");
        let roles = ["ada", "bo", "judge"].map(|id| (id, server.sign_in(id, password(id))));
        if table == CONTEST {
            roles[0].1.judged(&(source("right.c") + "// Lovelock\n"));
            roles[0].1.post("/messages", "text=From+Lovelock").is(303);
        }
        let store = Connection::open(course.path("contest.db")).unwrap();
        let stranger = [("stranger", server.stranger())];
        for row in contest_rows(table) {
            for (id, visitor) in stranger.iter().chain(&roles) {
                row.check(id, visitor, &store, &|it| it.replace("{password}", password("ada")));
            }
        }
    }
}
