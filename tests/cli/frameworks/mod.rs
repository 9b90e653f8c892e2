//! Each test framework, against its own runner on the same suites and programs.

mod c;
mod cases;
mod digests;
mod java;
mod python;
mod rust;

use crate::harness::grade_of;
use serde_json::Value;
use std::collections::BTreeMap;

/// Whether each test passes, by its case's name.
pub type Results = BTreeMap<String, bool>;

pub fn results_of(gradebook: &Value, student: &str) -> Results {
    let grade = grade_of(gradebook, student);
    assert_ne!(grade["verdict"], "JE", "{student}: {}", grade["notes"]);
    let result =
        |case: &Value| (case["name"].as_str().unwrap().to_owned(), case["verdict"] == "AC");
    grade["cases"].as_array().unwrap().iter().map(result).collect()
}
