//! A regrade keeps earlier grades only while the digests stay as the first release stored them.

use super::java::has_junit;
use super::python::has_module;
use crate::harness::Course;
use serde_json::Value;

const FIXTURE: &str = "tests/fixtures/released/unit-tests";
/// Each problem with the start of its digest, and of those of its cases. Never edit them.
const STORED: [(&str, &str, [&str; 2]); 5] = [
    ("five", "19e83bceb66d8672", ["two 804ec9798bfaad38", "three 0e1b97b94119fba5"]),
    ("four", "1ea5d31c480bcebe", ["two 31e87711c07b451a", "three 23635ffb3a582bea"]),
    ("plain", "234e4a300b1501d7", ["test_two 5027d5599e4314ae", "test_three 6f40ea59fc724b6a"]),
    ("rust", "439056096d8f35fa", ["two 19cd8fe88412656f", "three a027b99f7b5930e3"]),
    (
        "unit",
        "a449977bbdbbeaeb",
        ["Twice.test_two 5027d5599e4314ae", "Twice.test_three 6f40ea59fc724b6a"],
    ),
];

#[test]
fn each_frameworks_cases_have_their_stored_names_and_digests() {
    let course = Course::new();
    course.copy(FIXTURE);
    let start = |digest: &Value| digest.as_str().unwrap()[..16].to_owned();
    for (name, digest, cases) in STORED {
        let (can_run, file) = match name {
            "four" | "five" => (has_junit(), "Lab.java"),
            "plain" => (has_module("pytest"), "lab.py"),
            "unit" => (has_module("unittest"), "lab.py"),
            _ => (true, "lib.rs"),
        };
        if !can_run {
            continue;
        }
        course.write(&format!("{name}/ada/{file}"), "!");
        let grade =
            format!("grade {name} -p {FIXTURE}/problems/{name}.toml --out out-{name} --json -");
        let gradebook = course.run(&grade).json();
        let ledger: Value =
            serde_json::from_str(&course.read(&format!("out-{name}/ledger.json"))).unwrap();
        assert_eq!(start(&ledger["problems"][name]["digest"]), digest, "{name}");
        let line =
            |case: &Value| format!("{} {}", case["name"].as_str().unwrap(), start(&case["digest"]));
        let found = gradebook["problems"][0]["cases"].as_array().unwrap().iter().map(line);
        assert_eq!(Vec::from_iter(found), cases, "{name}");
    }
}
