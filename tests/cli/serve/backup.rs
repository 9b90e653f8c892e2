//! `seedjudge course backup`.

use super::source;
use super::team::Team;
use std::fs;

#[test]
fn a_copy_made_while_hand_ins_and_marks_are_written_opens_whole() {
    let team = Team::with("", &["ada"]);
    team.teacher.mark("ada", 0);
    let (teacher, course, bo) = (&team.teacher, &team.course.0, team.sign_in("bo"));
    let copies = std::thread::scope(|scope| {
        let marking = scope.spawn(|| (1..=20).for_each(|mark| teacher.mark("ada", mark)));
        scope.spawn(|| (0..5).for_each(|_| drop(bo.hand_in(&source("right.c")).is(303))));
        let mut copies = Vec::new();
        while copies.len() < 3 && (copies.is_empty() || !marking.is_finished()) {
            let name = format!("copies/{}.db", copies.len());
            let least = team.latest_entry();
            course.run(&format!("course backup prog --out {name}")).exits(0);
            copies.push((name, least));
        }
        copies
    });
    course.run("course backup prog --out copies/0.db").exits(2).says("there already");
    for (name, least) in copies {
        let restored = Team::course("");
        fs::copy(course.path(&name), restored.0.path("prog/course.db")).unwrap();
        restored.0.write("prog/passwords.csv", course.read("prog/passwords.csv"));
        let restored = Team::serving(restored);
        let count = |query| restored.course.number(query);
        assert_eq!(count("SELECT integrity_check = 'ok' FROM pragma_integrity_check"), 1);
        assert_eq!(count("SELECT count(*) FROM runs"), count("SELECT count(*) FROM files"));
        // The mark is the one that the history's last entry gave.
        assert!(restored.latest_entry() >= least);
        assert_eq!(restored.score("ada"), (99 + restored.latest_entry()).to_string());
    }
}

#[test]
fn a_course_that_was_never_served_has_nothing_to_copy() {
    let course = Team::course("");
    course.0.run("course backup prog").exits(2).says("no database yet");
    assert!(!course.0.path("prog/course.db").exists());
}
