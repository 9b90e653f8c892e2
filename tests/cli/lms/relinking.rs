//! What the LMS said of one course holds in no other.

use super::stand_in::member;
use super::{Fault, School, kim, student};
use crate::client::eventually;
use crate::serve::team::Team;
use serde_json::Value;

impl School {
    /// Kim opens an activity that is there already, in a course with her and these.
    fn link_second_course(&self, members: &[Value]) {
        self.lms.state().context = "course-2";
        self.lms.state().members = [&[kim()], members].concat();
        self.link(&self.send(&self.begin(&kim())), "teacher").is(303);
    }
}

#[test]
fn the_lmss_staff_go_with_the_link_and_its_students_stay() {
    let (tom, eve) = (member("tom", "Tom", "Instructor"), student("eve"));
    let school = School::of(Team::course(""), &[tom.clone(), student("ned"), eve.clone()]);
    // As Moodle sends a non-editing teacher.
    let staff = [tom, member("ned", "", "Instructor")].map(|who| school.enter(&who));
    let statuses = || staff.each_ref().map(|it| it.get("/teacher").status);
    school.enter(&eve).graded("right.c");
    assert_eq!(statuses(), [200; 2]);
    school.press("do=unlink");
    assert_eq!(statuses(), [303; 2]);
    school.team.teacher.get("/scores.csv").says("eve,");

    school.link_second_course(&["tom", "ned"].map(student));
    school.page_once("3 in the LMS");
    assert_eq!(statuses(), [303; 2]);
    school.enter(&student("ned")).get("/teacher").is(403);
}

#[test]
fn a_tab_that_was_signed_out_stays_so_when_its_course_is_linked_again() {
    let tom = member("tom", "Tom", "Instructor");
    let school = School::of(Team::course(""), std::slice::from_ref(&tom));
    let (browser, listed) = (school.enter(&tom), school.enter(&kim()));
    school.press("do=unlink");
    school.link(&school.send(&school.begin(&kim())), "teacher").is(303);
    school.page_once("2 in the LMS");
    browser.get("/teacher").is(303);
    listed.get("/teacher").is(200);
    school.enter(&tom).get("/lms").is(200);
}

#[test]
fn no_grade_goes_to_a_new_course_by_the_last_ones_roster() {
    let school = School::of(Team::course(""), &["ada", "eve"].map(student));
    let eve = school.enter(&student("eve"));
    school.press("do=unlink");
    for id in ["ada", "eve"] {
        school.set(id, 60);
    }
    school.fail("/members", Fault::Status(503));
    school.link_second_course(&[student("ada")]);
    school.page_once("The roster was not read").hides(&["Its roster was read"]);
    eve.get("/").is(303);
    school.recover();
    school.gets("ada", "10/20");
    assert_eq!(school.lms.calls("u-eve"), 0);
}

#[test]
fn a_slow_answer_from_a_course_that_was_unlinked_meanwhile_is_dropped() {
    let tom = member("tom", "Tom", "Instructor");
    let school = School::of(Team::course(""), std::slice::from_ref(&tom));
    let browser = school.enter(&tom);
    let lists = ["GET /members", "GET /columns"];
    let reads = || lists.map(|list| school.lms.calls(list));
    school.page_once("out of 20");
    lists.into_iter().for_each(|list| school.fail(list, Fault::Hang));
    let before = reads();
    school.press("do=read");
    eventually(|| reads().iter().zip(before).all(|(now, before)| *now > before));
    school.press("do=unlink");
    school.recover();
    let kept = "SELECT count(*) FROM lms WHERE kind = 'column'";
    // Nothing shows that an answer was dropped, so it gets time to do harm.
    for _ in 0..20 {
        std::thread::sleep(std::time::Duration::from_millis(50));
        browser.get("/teacher").is(303);
        assert_eq!(school.team.course.number(kept), 0);
    }
}
