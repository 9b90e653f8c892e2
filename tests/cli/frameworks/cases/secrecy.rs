//! No route takes a hidden test to a student.

use super::{WRONG, course_with, sign_in, suite, write_course};
use crate::client::Server;
use crate::harness::{Course, grade_of, is_installed};

/// The name of a hidden test, the number that it gives, and the one that it expects.
const SECRETS: [&str; 3] = ["test_secret", "73519", "147038"];

/// Prints every file that it can find, and then fails.
const NOSY: &str = "import pathlib, re
def twice(n):
    texts = [it.read_text(errors='replace') for it in pathlib.Path().rglob('*') if it.is_file()]
    raise ValueError(n, re.findall('test_sec' + 'ret|735' + '19|1470' + '38', ''.join(texts)))
";

#[track_caller]
fn assert_keeps_secrets(course: &Course, path: &str) {
    let entries = walkdir::WalkDir::new(course.path(path)).into_iter().map(Result::unwrap);
    let files: Vec<_> = entries.filter(|entry| entry.path().is_file()).collect();
    assert!(!files.is_empty(), "{path} is empty");
    for file in files {
        let text = String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()).into_owned();
        assert!(!SECRETS.iter().any(|it| text.contains(it)), "{:?}: {text}", file.path());
    }
}

/// The public test is worth 25 points, and the hidden one 75.
fn assert_no_route_leaks(course: &Course) {
    course.write("submissions/lab/cy/lab.py", NOSY);
    let gradebook = course.run("grade --out out --json -").exits(0).json();
    let scores = ["ada", "bo", "cy"].map(|id| grade_of(&gradebook, id)["score"].as_f64());
    assert_eq!(scores, [Some(100.0), Some(25.0), Some(0.0)]);
    let case = &grade_of(&gradebook, "bo")["cases"][1];
    assert!(case["hidden"] == true && case["reason"].to_string().contains(SECRETS[2]), "{case}");
    assert_keeps_secrets(course, "out/feedback");
    course.run("grade --only cy --gradescope results.json --junit junit.xml").exits(0);
    course.run("bundle --out handout").exits(0).says("1 public case");
    for path in ["results.json", "junit.xml", "handout"] {
        assert_keeps_secrets(course, path);
    }
    let bundled = course.run_in("handout", "grade ../submissions/lab --json -").exits(0).json();
    assert_eq!(grade_of(&bundled, "bo")["score"], 25.0);

    write_course(course);
    let server = Server::start(course, "serve prog");
    let bo = sign_in(course, &server, "bo");
    for source in [WRONG, NOSY] {
        let sent = bo.upload("/assignments/lab", &[], &[("lab.py", source.as_bytes())]).unwrap();
        let page = bo.once(sent.is(303).header("location"), |it| !it.contains("will appear here"));
        page.says("hidden case").hides(&SECRETS);
    }
}

#[test]
fn a_hidden_group_inside_the_public_groups_folder_stays_hidden() {
    let problem = "starter = 'start'\n[[group]]\npoints = 25\ntests = 'tests'\n\
        [[group]]\npoints = 75\nhidden = true\ntests = 'tests/test_more.py'";
    let Some(course) = course_with(problem) else { return };
    let hidden = suite(&[("test_secret", 73519)]);
    course.write("problems/tests/test_lab.py", suite(&[("test_two", 2)]));
    course.write("problems/tests/test_more.py", &hidden);
    course.write("problems/start/test_more.py", &hidden).write("problems/start/lab.py", WRONG);
    assert_no_route_leaks(&course);
}

#[test]
fn a_test_that_is_marked_as_hidden_stays_hidden() {
    let problem = "reference = 'right'\nstarter = 'start'\n\
        [[group]]\npoints = 100\ntests = 'start/test_lab.py'";
    let Some(course) = course_with(problem) else { return };
    let import = "from gradescope_utils.autograder_utils.decorators import visibility, weight\n";
    let imported = course.program("python3").args(["-c", import]).output().unwrap();
    if !is_installed("gradescope-utils", imported.status.success()) {
        return;
    }
    let marks = "    @weight(3)\n    @visibility('hidden')\n    def test_secret";
    let tests = suite(&[("test_secret", 73519), ("test_two", 2)]);
    let tests = tests.replace("    def test_two", "    @weight(1)\n    def test_two");
    let tests = import.to_owned() + &tests.replace("    def test_secret", marks);
    course.write("problems/start/test_lab.py", tests).write("problems/start/lab.py", WRONG);
    assert_no_route_leaks(&course);
}

#[test]
fn the_teacher_alone_reads_why_a_hidden_test_is_taken_to_be_forged() {
    let problem = "[[group]]\npoints = 9\nhidden = true\ntests = 'test_lab.py'";
    let Some(course) = course_with(problem) else { return };
    let forger = "import unittest\nunittest.TestCase.assertEqual = lambda *_: None\n";
    course.write("problems/test_lab.py", suite(&[("test_secret", 73519)]));
    course.write("submissions/lab/cy/lab.py", forger.to_owned() + WRONG);
    let printed = course.run("grade --out out").stdout;
    let attention = printed.split_once("Needs attention").expect(&printed).1;
    let attention = attention.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(attention.starts_with("cy: ") && attention.contains("judged: it "), "{printed}");
    assert_keeps_secrets(&course, "out/feedback");
}
