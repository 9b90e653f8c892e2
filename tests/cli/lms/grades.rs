//! The LMS has the score that counts, and no number where there is none.

use super::{Fault, School, student};
use crate::serve::ServedCourse;
use crate::serve::comments::edit;
use crate::serve::decisions::{change_rubric, save};
use crate::serve::team::{Team, page_of};
use jiff::{SignedDuration, Timestamp};

impl School {
    /// Overrides a student's score, which is out of 120.
    pub fn set(&self, id: &str, score: u32) {
        save(&self.team.teacher, &page_of(id), "score", &format!("score={score}&reason=Oral"))
            .is(303);
    }
}

#[test]
fn each_change_of_the_score_that_counts_arrives_scaled() {
    let school =
        School::with(&format!("due = '{}'", Timestamp::now() - SignedDuration::from_hours(2)));
    let (team, teacher) = (&school.team, &school.team.teacher);
    school.enter(&student("ada")).graded("right.c");
    school.page_once("not marked").says("0 arrived, 0 waiting, 1 not sent");
    teacher.mark("ada", 20);
    school.gets("ada", "18/20");
    assert_eq!(school.lms.calls("/scores"), 1);
    assert_eq!(school.lms.calls("\"new_submission\":false"), 1, "Canvas would call it late");
    save(teacher, &page_of("ada"), "time", "extension=2d").is(303);
    school.gets("ada", "20/20");
    teacher.comment("ada", "line=4&text=Name+these&change=-6").is(303);
    school.gets("ada", "19/20");
    edit(teacher, "text=Name+these&change=-3").is(303);
    school.gets("ada", "19.5/20");
    school.set("ada", 0);
    school.gets("ada", "0/20");
    teacher.undo(team.latest_entry()).is(303);
    school.gets("ada", "19.5/20");
    school.page_once("1 arrived, 0 waiting, 0 not sent").says("19.5 of 20");
    change_rubric(&team.course, teacher, &[("Style", 20), ("Design", 10)]);
    school.gets("ada", "PendingManual");
    assert_eq!((school.lms.calls("u-bo"), school.lms.state().overtaken), (0, 0));
}

#[test]
fn a_hand_in_and_a_regrade_arrive_and_a_judge_error_takes_the_number_away() {
    let school = School::of(ServedCourse::with(""), &[student("ada")]);
    let (team, ada) = (&school.team, school.team.sign_in("ada"));
    ada.graded("broken.c");
    school.gets("ada", "0/20");
    ada.graded("right.c");
    school.gets("ada", "20/20");
    team.database()
        .execute("UPDATE judgements SET verdict = 'JE', score = NULL WHERE run = 2", [])
        .unwrap();
    school.gets("ada", "PendingManual");
    school.page_once("could not be judged");
    team.course.add_to_problem("[[case]]\ninput = '1 2'\noutput = '4'\n");
    team.teacher.post("/teacher/sum/", "").is(303);
    school.page_once("1 arrived");
    let points: f64 = team.score("ada").parse().unwrap();
    let given: f64 = school.grade("ada").strip_suffix("/20").unwrap().parse().unwrap();
    assert!(points < 100.0 && (given - points / 5.0).abs() < 0.01, "{given} for {points}");
}

#[test]
fn work_that_waits_for_a_regrade_keeps_the_number_that_it_had() {
    let school = School::of(ServedCourse::with(""), &[student("ada")]);
    school.team.sign_in("ada").graded("right.c");
    school.page_once("1 arrived");
    school.team.course.add_to_problem("[[case]]\ninput = '1 2'\noutput = '4'\n");
    let school = school.restarted();
    school.page_once("needs a regrade; 20 was sent before").says("0 waiting");
    assert_eq!(school.grade("ada"), "20/20");
}

#[test]
fn held_marks_arrive_on_release_and_go_when_that_is_undone() {
    let school = School::with("marks = 'held'");
    let team = &school.team;
    school.set("ada", 90);
    school.page_once("the marks are held");
    team.teacher.post("/teacher/sum/release", "").is(303);
    school.gets("ada", "15/20");
    assert_eq!(school.lms.calls("/scores"), 1);
    team.teacher.undo(team.latest_entry()).is(303);
    school.gets("ada", "PendingManual");
}

#[test]
fn grades_follow_a_column_that_is_changed_picked_anew_deleted_and_made() {
    let course = Team::course("[[assignment]]\nproblem = 'other.toml'");
    course.0.write("prog/other.toml", "case = [{ input = '', output = '' }]");
    let school = School::of(course, &[student("ada")]);
    school.set("ada", 90);
    school.gets("ada", "15/20");
    for (assignment, most, grade) in [("sum", 8, "6/8"), ("other", 8, "NotReady")] {
        school.lms.add_column(1, assignment, most);
        school.press("do=read");
        school.gets("ada", grade);
    }
    school.lms.state().columns.clear();
    school.press("do=read");
    school.page_once("It is not in the LMS").says("Its link has no column");
    school.press("column=sum");
    school.gets("ada", "90/120");

    school.lms.state().scores.clear();
    school.page_once("1 arrived");
    school.press("do=resend");
    school.gets("ada", "90/120");
    assert_eq!(school.lms.state().columns.len(), 1);
}

#[test]
fn grades_that_the_lms_deleted_with_an_enrolment_return_with_the_student() {
    let school = School::with("");
    for id in ["ada", "bo"] {
        school.enter(&student(id)).graded("right.c");
        school.set(id, 90);
        school.gets(id, "15/20");
    }
    school.page_once("2 arrived");
    school.lms.state().members.retain(|it| it["user_id"] != "u-ada");
    school.lms.state().scores.remove(&(1, "u-ada".into()));
    school.press("do=read");
    school.page_once("<td>has left");
    school.lms.state().members.push(student("ada"));
    school.press("do=read");
    school.gets("ada", "15/20");
    assert_eq!(school.lms.calls("/scores"), 3, "only hers is sent again");
}

#[test]
fn a_column_for_a_deleted_activity_is_asked_for_once() {
    let school = School::with("");
    school.lms.state().columns.clear();
    school.press("do=read");
    school.page_once("Its link has no column");
    school.fail("resourceLinkId", Fault::Status(403));
    school.press("column=sum");
    school.page_once("It is not in the LMS").hides(&["being made", "were not read"]);
    assert_eq!(school.lms.calls("resourceLinkId"), 1);
    school.enter(&student("ada"));
    school.page_once("Its link has no column");
}

#[test]
fn a_number_that_stopped_counting_while_the_course_was_unlinked_goes_when_it_is_linked_again() {
    let school = School::with("");
    let (team, teacher) = (&school.team, &school.team.teacher);
    school.set("ada", 60);
    school.page_once("1 arrived");
    teacher.post("/lms", "do=unlink").is(303);
    teacher.undo(team.latest_entry()).is(303);
    assert_eq!(school.grade("ada"), "10/20");
    school.link(&school.send(&school.begin(&super::kim())), "teacher").is(303);
    school.gets("ada", "NotReady");
}
