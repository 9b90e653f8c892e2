//! What the first release wrote: a graded course, its shards and a contest, with invented students.
//! Every later version must open them whole. Never edit the fixtures.

use crate::course::{RIGHT, standings};
use crate::harness::{Course, Ran, grade_of};
use serde_json::Value;

const RELEASED: &str = "tests/fixtures/released/format-1";

struct Released(Course);

impl Released {
    fn new() -> Self {
        let course = Course::new();
        course.copy(RELEASED);
        Self(course)
    }

    fn run(&self, arguments: &str) -> Ran {
        self.0.run_in(&format!("{RELEASED}/course"), arguments)
    }

    fn regrade_only(&self, id: &str) -> Ran {
        let late = "--late late.csv --late-penalty 10";
        self.run(&format!("grade class -p sum.toml --out out {late} --only {id}"))
    }

    fn read(&self, name: &str) -> String {
        self.0.read(&format!("{RELEASED}/course/{name}"))
    }

    fn gradebook(&self) -> Value {
        serde_json::from_str(&self.read("out/gradebook.json")).unwrap()
    }
}

#[test]
fn a_partial_regrade_keeps_the_other_scores_the_override_and_the_penalty() {
    let released = Released::new();
    let before = released.gradebook();
    released.0.write(&format!("{RELEASED}/course/class/bo.c"), RIGHT);
    released.regrade_only("bo").exits(0);

    let after = released.gradebook();
    assert_eq!(standings(&after), "ada AC 100.0, bo AC 100.0, cy WA 40.0, dee AC 75.0");
    for id in ["ada", "cy", "dee"] {
        for (field, value) in grade_of(&before, id).as_object().unwrap() {
            assert_eq!(&grade_of(&after, id)[field], value, "{id}: {field}");
        }
    }
    let changes = released.read("out/changes.txt");
    assert!(changes.contains("bo: WA 66.67/100 -> AC 100/100"), "{changes}");
    assert_eq!(changes.lines().count(), 1, "{changes}");
    assert!(released.read("out/feedback/cy.txt").contains("Appeal upheld"));
}

#[test]
fn a_regrade_finds_the_override_still_about_the_same_source() {
    let released = Released::new();
    let before = grade_of(&released.gradebook(), "cy").clone();
    released.regrade_only("cy").exits(0);
    let after = grade_of(&released.gradebook(), "cy").clone();
    for field in ["score", "adjustments", "source_digest"] {
        assert_eq!(after[field], before[field], "{field}");
    }
}

#[test]
fn the_shards_merge() {
    let merged = Released::new().run("merge shards --json -").exits(0).json();
    let scores = ["ada", "bo", "cy", "dee"].map(|id| grade_of(&merged, id)["score"].as_f64());
    assert_eq!(scores.map(|score| score.map(f64::round)), [100.0, 67.0, 0.0, 100.0].map(Some));
}

#[test]
fn the_contest_opens_whole_and_a_rejudge_moves_nothing() {
    let released = Released::new();
    let rows = || {
        let board = released.run("contest board ../contest --json -").exits(0).json();
        let row = |row: &Value| {
            let cell = &row["problems"][0];
            format!("{} tries {} solved at {}", row["team_id"], cell["num_judged"], cell["time"])
        };
        board["rows"].as_array().unwrap().iter().map(row).collect::<Vec<_>>()
    };
    let expected = ["\"ada\" tries 1 solved at 12", "\"bo\" tries 2 solved at 30"];
    assert_eq!(rows(), expected);
    released.run("contest rejudge ../contest --problem A").exits(0);
    assert_eq!(rows(), expected);
}

/// Format 1 had no courses, so its contest is what reaches the newest tables.
#[test]
fn the_contests_database_gets_the_tables_of_a_new_one() {
    let released = Released::new();
    let settings = released.0.read(&format!("{RELEASED}/contest/contest.toml"));
    released.0.write(&format!("{RELEASED}/new/contest.toml"), settings);
    let [upgraded, new] = ["contest", "new"].map(|folder| {
        released.run(&format!("contest passwords ../{folder}")).exits(0);
        let path = released.0.path(&format!("{RELEASED}/{folder}/contest.db"));
        let columns =
            "SELECT group_concat(it.name || '.' || field.name ORDER BY it.name, field.cid)
                       FROM sqlite_schema AS it, pragma_table_info(it.name) AS field";
        let database = rusqlite::Connection::open(path).unwrap();
        database.query_one(columns, [], |row| row.get::<_, String>(0)).unwrap()
    });
    assert!(upgraded == new && new.contains("history.undoes"), "{upgraded}\n{new}");
}
