//! Every route, as each role and as a stranger.

use super::team::Team;
use super::{FIXTURES, in_hours, source};
use crate::client::{Page, Server, Visitor, between};
use crate::harness::Course;
use rusqlite::{Connection, types::Value};
use seedjudge_server::{Routes, contest, course};
use std::collections::BTreeSet;

/// A row is a route, who may use it, and what is sent: an address or a query, and a form, which
/// has a file if it starts with one. `{key}` is `sum`, `{id}` is 1, and `{page}` is Ada's.
const COURSE: &str = r#"
GET /sign-in | anyone
POST /sign-in | anyone | id=ada&password={password}
GET /changes | anyone | ?version=0
GET / | students staff
GET /assignments/{key} | students staff
GET /assignments/{key}/try | students staff
GET /assignments/{key}/samples.zip | students staff
GET /assignments/{key}/starter.zip | students staff
GET /assignments/{key}/files/{name} | students staff | /assignments/sum/files/plot.svg
GET /hand-ins/{id} | ada her-staff
GET /hand-ins/{id}/files/{name} | ada her-staff | /hand-ins/1/files/lovelock.c
GET /compare | ada her-staff | ?old=1&new=1
GET /requests | staff
GET /history | staff
GET /history | her-staff | ?student=ada
GET /teacher | staff
GET /scores.csv | staff
GET /teacher/{key}/ | staff
GET /teacher/{key}/comments | staff
GET /teacher/{key}/alike | her-staff | ?student=ada&comment=1
GET /teacher/{key}/marks | teachers
GET /teacher/{key}/similar.html | teachers
GET /teacher/{key}/students/{page} | her-staff
GET /teacher/{key}/sheet | teachers
POST /teacher/{key}/sheet | teachers | /teacher/shown/sheet | sheet.csv
GET /teacher/{key}/sheet.csv | teachers | /teacher/shown/sheet.csv
POST /teacher/{key}/next | staff
POST /teacher/{key}/students/{page}/claim | her-staff
POST /teacher/{key}/students/{page} | teachers | what=time&extension=2d
POST /teacher/{key}/students/{page} | teachers | what=score&score=7&reason=Oral
POST /teacher/{key}/students/{page} | her-staff | what=marks&mark+Style=7
POST /history/{id}/undo | her-staff | /history/{latest}/undo
POST /teacher/{key}/students/{page}/comments | her-staff | line=2&text=Why
POST /teacher/{key}/comments | her-staff | id=1&text=Reworded&seen={seen}
POST /teacher/{key}/alike | her-staff | ?student=ada&comment=1 | give2=on&line2=1
POST /teacher/{key}/marks | teachers | marks=Gone+(5)&answer=drop
POST /teacher/{key}/release | teachers
POST /extensions | teachers | assignment=sum&extension=2d&for+ada=on
POST /requests/{id} | her-staff | text=Yes
POST /teacher | teachers | ?replaces={replaces} | id=dee
POST /hand-ins/{id} | ada | text=Why
POST /assignments/{key}/draft | students | right.c&files=[{"path":"a.c","text":"x"}]
POST /assignments/{key}/try | students | right.c
POST /assignments/{key} | students | right.c
POST /teacher/{key}/students/{page}/hand-in | her-staff | right.c
POST /hand-ins/{id}/regrade | teachers
POST /teacher/{key}/ | teachers
POST /sign-out | students staff
"#;

/// `{key}` is `A`. Ada has sent run 1 and asked question 1.
const CONTEST: &str = "
GET /sign-in | anyone
POST /sign-in | anyone | id=ada&password={password}
GET /changes | anyone | ?version=0
GET /board | anyone
GET /board.json | anyone
GET / | students judge
GET /problems/{key} | students judge
GET /problems/{key}/samples.zip | students judge
GET /problems/{key}/starter.zip | students judge
GET /problems/{key}/files/{name} | students judge | /problems/A/files/plot.svg
GET /problems/{key}/data.zip | judge
GET /runs/{id} | ada judge
GET /messages | students judge
GET /messages/{id} | students judge
GET /judge | judge
GET /judge/board | judge
GET /judge/unfreeze | judge
POST /problems/{key} | students | right.c
POST /messages | students judge | text=Hello
POST /messages/{id} | judge | text=Yes
POST /messages/{id}/withdraw | judge
POST /judge/rejudge | judge | run=1
";
const CONTEST_AT_ITS_END: &str = "
POST /judge/unfreeze | judge
POST /sign-out | students judge
";

/// Each is the same for anyone.
const FILES: &str = "live.js forms.js page.js icon.svg";
const COURSE_FILES: &str =
    "course.css report.js editor.js draft.js marking.js sheet.js students.js try.js typing.js";
const STORE_NOTHING: [&str; 2] = ["/assignments/{key}/try", "/teacher/{key}/sheet"];
/// In Ada's name, her file's name and her question.
const OF_ADA: [&str; 2] = ["Lovelock", "lovelock"];

pub struct Row {
    pub method: String,
    route: String,
    who: String,
    pub address: String,
    form: String,
}

fn rows(table: &str, files: &str, key: &str) -> Vec<Row> {
    let files = files.split_whitespace().map(|name| format!("GET /static/{name} | anyone"));
    let row = |line: String| {
        let mut cells = line.split(" | ");
        let (method, route) = cells.next().unwrap().split_once(' ').unwrap();
        let who = cells.next().unwrap().to_owned();
        let mut address = route.replace("{key}", key).replace("{id}", "1");
        let mut form = String::new();
        for cell in cells {
            match cell.as_bytes()[0] {
                b'/' => address = cell.into(),
                b'?' => address += cell,
                _ => form = cell.into(),
            }
        }
        let address = address.replace("{page}", "ada.html");
        Row { method: method.into(), route: route.into(), who, address, form }
    };
    files.chain(table.trim().lines().map(str::to_owned)).map(row).collect()
}

pub fn course_rows() -> Vec<Row> {
    rows(COURSE, &format!("{FILES} {COURSE_FILES}"), "sum")
}

impl Row {
    /// Sam has Ada's section, Tia another, and Uma all. Kim is a teacher.
    fn allows(&self, id: &str) -> bool {
        self.who.split(' ').any(|group| match group {
            "anyone" => true,
            "students" => ["ada", "bo"].contains(&id),
            "staff" => ["sam", "tia", "uma", "kim", "teacher"].contains(&id),
            "her-staff" => ["sam", "uma", "kim", "teacher"].contains(&id),
            "teachers" => ["kim", "teacher"].contains(&id),
            one => one == id,
        })
    }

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
fn each_route_has_a_rule_and_each_rule_a_route() {
    let of_contest = format!("{}{CONTEST_AT_ITS_END}", CONTEST.trim_end());
    for (rows, listed) in [
        (course_rows(), Routes::<course::Course>::all().listed),
        (
            rows(&of_contest, &format!("{FILES} contest.css"), "A"),
            Routes::<contest::Contest>::all().listed,
        ),
    ] {
        let ruled =
            BTreeSet::from_iter(rows.iter().map(|it| format!("{} {}", it.method, it.route)));
        let listed = BTreeSet::from_iter(listed);
        assert_eq!(Vec::from_iter(ruled.symmetric_difference(&listed)), [""; 0]);
    }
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
            between(&teacher.get("/teacher").text.split_once("(dee)").unwrap().1, "replaces=", "\"")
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
        for row in rows(table, &format!("{FILES} contest.css"), "A") {
            for (id, visitor) in stranger.iter().chain(&roles) {
                row.check(id, visitor, &store, &|it| it.replace("{password}", password("ada")));
            }
        }
    }
}
