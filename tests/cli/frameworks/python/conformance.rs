use super::super::{Results, results_of};
use super::{graded, has_module, write_problem};
use crate::harness::Course;

const FIXTURES: &str = "tests/fixtures/frameworks/python";

fn agrees_with_its_own_runner(framework: &str, tests: &str, helpers: &[&str]) {
    if !has_module(framework) {
        return;
    }
    let (course, folder) = (Course::new(), format!("{FIXTURES}/{framework}"));
    course.copy(FIXTURES);
    write_problem(&course, &format!("{folder}/{tests}"));
    let right = course.read(&format!("{FIXTURES}/programs/right.py"));
    let programs = [
        ("right", right.clone()),
        ("wrong", right.replace("2 * n", "n * n").replace("pop()", "pop(0)").replace("Hi", "Ho")),
        ("partial", right.replace("def half", "def other").replace("Stack", "Pile")),
        ("crashing", right.replace("n / 2", "n / 0").replace("= []", "= [][0]")),
    ];
    for (student, program) in &programs {
        course.write(&format!("class/{student}/lab.py"), program);
    }
    let gradebook = graded(&course);
    for (student, program) in &programs {
        for name in helpers.iter().chain([&tests]) {
            course.write(&format!("{student}/{name}"), course.read(&format!("{folder}/{name}")));
        }
        course.write(&format!("{student}/lab.py"), program);
        let mut plain = course.program("python3");
        plain.arg(course.path(&format!("{FIXTURES}/plain.py"))).arg(framework);
        plain.arg(course.path(&folder)).current_dir(course.path(student)).output().unwrap();
        let wanted: Results =
            serde_json::from_str(&course.read(&format!("{student}/results.json"))).unwrap();
        assert_eq!(wanted.values().all(|passes| *passes), *student == "right", "{wanted:?}");
        assert_eq!(results_of(&gradebook, student), wanted, "{student}");
    }
}

#[test]
fn unittest_agrees_with_its_own_runner() {
    agrees_with_its_own_runner("unittest", "test_lab.py", &["helpers.py"]);
}

#[test]
fn pytest_agrees_with_its_own_runner() {
    agrees_with_its_own_runner("pytest", "test_lab.py", &["conftest.py"]);
}

#[test]
fn doctest_agrees_with_its_own_runner() {
    agrees_with_its_own_runner("doctest", "lab.py", &[]);
}
