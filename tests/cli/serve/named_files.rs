//! A served course with `hand_in`, and with notebooks.

use super::{FIXTURES, SUM, ServedCourse, source};
use crate::harness::has;

#[test]
fn a_missing_file_costs_no_attempt_and_pasted_text_takes_its_name() {
    let course = ServedCourse::with("attempts = 1");
    let problem = format!("hand_in = ['src/sum.c']\n{}", source("sum.toml"));
    course.0.write(&format!("{FIXTURES}/sum.toml"), problem);
    let server = course.serve("");
    let ada = course.sign_in(&server, "ada");
    let refused = ada.upload(SUM, &[], &[("other.c", source("right.c").as_bytes())]).unwrap();
    refused.is(400).says("sum.c must be handed in").says("no attempt was used");
    ada.graded("right.c").says("<b>100</b>").says("sum.c");
}

#[test]
fn an_uploaded_notebook_is_graded_and_listed_by_its_cells() {
    if !has("python3") {
        return;
    }
    let course = ServedCourse::with("");
    course.0.write(&format!("{FIXTURES}/sum.toml"), "[[case]]\noutput = '3'\n");
    let server = course.serve("");
    let ada = course.sign_in(&server, "ada");
    let notebook = br#"{"cells": [{"cell_type": "code", "source": "%ls\nprint(3)"}]}"#;
    let page = ada.feedback(ada.upload(SUM, &[], &[("lab.ipynb", notebook)]).unwrap());
    page.says("<b>100</b>").says("data-line=\"1:2\"");
}
