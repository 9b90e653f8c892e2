//! A student asks, and the staff answer from one list.

use super::team::Team;

#[test]
fn requests_are_listed_by_age_and_section_and_an_answer_closes_one_though_marks_are_held() {
    let team = Team::with("marks = 'held'", &["ada", "cy"]);
    let [ada, cy, sam, uma] = ["ada", "cy", "sam", "uma"].map(|id| team.sign_in(id));
    cy.post("/hand-ins/2", "text=<i>Oldest&kind=look&sending=a").is(303);
    for _ in 0..2 {
        ada.post("/hand-ins/1", "text=Newest&sending=b").is(303);
    }
    let list = uma.get("/requests").says("second look").says("&lt;i&gt;Oldest").text;
    assert!(list.find("Oldest") < list.find("Newest") && list.matches("Newest").count() == 1);
    sam.get("/requests").says("Newest").hides(&["Oldest"]);

    sam.post("/requests/2", "text=+").is(400).says("Write something");
    sam.post("/requests/2", "text=See+line+4").is(303);
    uma.post("/requests/2", "text=My+words").is(409).says("Sam has answered").says("My words");
    uma.get("/requests").says("Oldest").hides(&["Newest"]);
    ada.get("/hand-ins/1").says("See line 4").says("Sam").hides(&["Oldest"]);
}

#[test]
fn a_fourth_open_request_is_refused_and_keeps_its_words() {
    let team = Team::with("", &["ada"]);
    let ada = team.sign_in("ada");
    let ask = |words| ada.post("/hand-ins/1", &format!("text={words}&sending={words}"));
    for words in ["one", "two", "three"] {
        ask(words).is(303);
    }
    ask("Fourth").is(400).says("3 requests open").says(">Fourth<");
    team.teacher.post("/requests/1", "text=Yes").is(303);
    ask("Fourth").is(303);
}
