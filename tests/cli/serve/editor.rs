//! The editor's drafts, what it opens with, and comparing attempts.

use super::{SUM, ServedCourse, source};
use crate::client::{Page, Visitor, between};
use serde_json::{Value, json};

fn main_c(text: &str) -> Value {
    json!([{ "path": "main.c", "text": text }])
}

impl Visitor {
    fn save_draft(&self, basis: &str, files: &Value) -> Page {
        let fields = [("basis", basis), ("files", &files.to_string())];
        self.upload(&format!("{SUM}/draft"), &fields, &[]).unwrap()
    }

    fn editor(&self, query: &str) -> Value {
        let page = self.get(&format!("{SUM}{query}")).is(200);
        let state = between(&page.text, "data-state=\"", "\"").to_owned();
        let escapes =
            [("&quot;", "\""), ("&#x2f;", "/"), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];
        let state = escapes.iter().fold(state, |text, (from, to)| text.replace(from, to));
        serde_json::from_str(&state).unwrap()
    }

    fn hand_in_tabs(&self, tabs: &[(&str, &str)]) -> Page {
        // A field's name ends where the client closes its quotes.
        let names: Vec<_> = tabs.iter().map(|tab| format!("tab\"; filename=\"{}", tab.0)).collect();
        let mut fields = vec![("language", "c")];
        fields.extend(names.iter().zip(tabs).map(|(name, tab)| (name.as_str(), tab.1)));
        self.upload(SUM, &fields, &[]).unwrap()
    }
}

#[test]
fn a_draft_is_its_owners_is_bounded_and_is_never_replaced_unseen() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let (ada, bo) = (course.sign_in(&server, "ada"), course.sign_in(&server, "bo"));
    let first = ada.save_draft("", &main_c("first </textarea>")).is(200).json();
    assert_eq!(ada.save_draft("", &main_c("first </textarea>")).is(200).json(), first);
    let clash = ada.save_draft("", &main_c("other tab")).is(409).json();
    assert_eq!(clash["files"], main_c("first </textarea>"));
    let seen = clash["revision"].as_str().unwrap();
    ada.save_draft(seen, &main_c(&"x".repeat(1 << 20))).is(400).says("up to 1 MiB");
    ada.save_draft(seen, &json!([])).is(400);
    ada.save_draft(seen, &json!({ "path": 1 })).is(400);
    server.stranger().save_draft(seen, &main_c("a stranger")).is(303);
    assert_eq!(ada.editor("")["opened"]["files"], main_c("first </textarea>"));
    assert_eq!(bo.editor("")["opened"]["files"], json!([]));
    ada.save_draft(seen, &main_c("second")).is(200);
    assert_eq!(course.number("SELECT count(*) FROM drafts"), 1);

    drop(server);
    course.0.run("course rename prog ada ada2").exits(0);
    let moved = "SELECT count(*) FROM drafts WHERE account = 'ada2' AND files LIKE '%second%'";
    assert_eq!(course.number(moved), 1);
}

#[test]
fn the_editor_opens_with_the_last_code_and_attempts_are_compared() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let (ada, bo) = (course.sign_in(&server, "ada"), course.sign_in(&server, "bo"));
    let (right, narrow) = (source("right.c"), source("narrow.c"));
    assert_eq!(ada.editor("")["starts"]["python"]["files"][0]["path"], "main.py");
    let basis = ada.save_draft("", &main_c(&narrow)).json();
    ada.hand_in_tabs(&[("main.c", &narrow)]).is(303);
    ada.hand_in(&right).is(303);
    assert_eq!(ada.editor("")["opened"]["files"], main_c(&right));
    assert_eq!(ada.editor("?from=1")["asked"]["texts"]["files"], main_c(&narrow));
    ada.get(&format!("{SUM}?from=2")).says("wrap=\"off\">\n#include");
    assert_eq!(bo.editor("?from=1")["asked"], Value::Null);

    ada.save_draft(basis["revision"].as_str().unwrap(), &main_c("not handed in")).is(200);
    ada.hand_in(&right).is(303);
    assert_eq!(ada.editor("")["opened"]["files"], main_c("not handed in"));

    let changes = ada.get("/compare?old=1&new=2").is(200).says("Go on from attempt 1");
    assert!(between(&changes.text, "class=\"added", "</tr>").contains("a + b);"));
    assert!(
        between(&changes.text, "class=\"removed", "</tr>").contains("Right on the sample only")
    );
    ada.get("/compare?old=2&new=3").says("the same").hides(&["class=\"added"]);
    bo.hand_in(&right).is(303);
    for pair in ["old=1&new=4", "old=4&new=1", "old=1&new=2"] {
        bo.get(&format!("/compare?{pair}")).is(404);
    }
}

#[test]
fn tabs_keep_their_folders_and_a_slip_costs_no_attempt() {
    let course = ServedCourse::with("attempts = 1");
    let server = course.serve("");
    let (ada, right) = (course.sign_in(&server, "ada"), source("right.c"));
    for name in ["../a.c", "/a.c", "a//b.c", "a/./b.c"] {
        ada.hand_in_tabs(&[(name, &right)]).is(400).says("cannot be a file");
    }
    ada.hand_in_tabs(&[("a.c", &right), ("a.c/b.c", "")]).is(400).says("a file and a folder");
    ada.hand_in_tabs(&[("main.c", " \n")]).is(400).says("The editor is empty");
    ada.hand_in_tabs(&[("main.c", "print(input())")]).is(400).says("reads as Python");
    let tabs = [("main.c", "#include \"lib/all.h\"\n"), ("lib/all.h", &right)];
    ada.feedback(ada.hand_in_tabs(&tabs)).says("<b>100</b>");
    assert_eq!(ada.get("/hand-ins/1/files/lib%2Fall.h").text, right);
    course.0.run("course export prog --out out").exits(0);
    assert_eq!(course.0.read("out/submissions/sum/ada/lib/all.h"), right);
}
