//! Who may use each route, with a request that succeeds. A new route needs a row here.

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

/// These exist only in a course with an LMS, and so have their tests in `lms`.
const LMS: &str = "
GET /lms | teachers
POST /lms | teachers | do=read
GET /lti/keys | anyone
GET /lti/register/{secret} | anyone | /lti/register/guess
GET /lti/login | anyone
POST /lti/login | anyone
POST /lti/launch | anyone
POST /lti/link | anyone
GET /lti/enter | anyone
";

/// `{key}` is `A`. Ada has sent run 1 and asked question 1.
pub const CONTEST: &str = "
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
pub const CONTEST_AT_ITS_END: &str = "
POST /judge/unfreeze | judge
POST /sign-out | students judge
";

/// Each is the same for anyone.
const FILES: &str = "loading.js live.js forms.js page.js icon.svg";
const COURSE_FILES: &str = "course.css report.js editor.js draft.js lms.js marking.js registered.js \
    sheet.js students.js try.js typing.js";

pub struct Row {
    pub method: String,
    pub route: String,
    who: String,
    pub address: String,
    pub form: String,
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

pub fn lms_rows() -> Vec<Row> {
    rows(LMS, "", "sum")
}

pub fn contest_rows(table: &str) -> Vec<Row> {
    rows(table, &format!("{FILES} contest.css"), "A")
}

impl Row {
    /// Sam has Ada's section, Tia another, and Uma all. Kim is a teacher.
    pub fn allows(&self, id: &str) -> bool {
        self.who.split(' ').any(|group| match group {
            "anyone" => true,
            "students" => ["ada", "bo"].contains(&id),
            "staff" => ["sam", "tia", "uma", "kim", "teacher"].contains(&id),
            "her-staff" => ["sam", "uma", "kim", "teacher"].contains(&id),
            "teachers" => ["kim", "teacher"].contains(&id),
            one => one == id,
        })
    }
}

#[test]
fn each_route_has_a_rule_and_each_rule_a_route() {
    let of_contest = [CONTEST, CONTEST_AT_ITS_END].into_iter().flat_map(contest_rows).collect();
    for (rows, listed) in [
        (
            course_rows().into_iter().chain(lms_rows()).collect::<Vec<_>>(),
            Routes::<course::Course>::all().listed,
        ),
        (of_contest, Routes::<contest::Contest>::all().listed),
    ] {
        let ruled =
            BTreeSet::from_iter(rows.iter().map(|it| format!("{} {}", it.method, it.route)));
        let listed = BTreeSet::from_iter(listed);
        assert_eq!(Vec::from_iter(ruled.symmetric_difference(&listed)), [""; 0]);
    }
}
