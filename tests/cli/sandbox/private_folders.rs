//! Each program has its own `/tmp`, or a problem that names it is refused.

use super::*;
use crate::harness::{has, verdicts};

fn has_private_folders(course: &Course) -> bool {
    trial(course, PROBE, &["find ."], "allowed", "");
    gradebook(grading(course, ""))["sandbox"]["layers"].to_string().contains("namespaces")
}

#[test]
fn tmp_is_a_cases_own_and_is_emptied() {
    let course = Course::with_own_cache();
    if !has_private_folders(&course) {
        return;
    }
    let theirs = tempfile::NamedTempFile::new_in("/tmp").unwrap();
    fs::set_permissions(&theirs, Permissions::from_mode(0o666)).unwrap();
    let (theirs, own) = (theirs.path().display(), format!("{}-own", theirs.path().display()));
    let actions = [
        format!("create {own}"),
        format!("find {own}"),
        format!("mkdir {own}"),
        format!("find {own}"),
        format!("find {theirs}"),
        "list /tmp".to_owned(),
    ];
    trial(&course, PROBE, &actions, "allowed", "");
    let gradebook = gradebook(grading(&course, "--jobs 1"));
    assert_eq!(case_verdicts(grade_of(&gradebook, "it")).join(" "), "AC WA AC WA WA AC");
    assert!(!fs::exists(&own).unwrap());
    let outside = "gcc class/it.c && ./a.out < cases/4.in";
    let outside = course.program("sh").args(["-c", outside]).output();
    assert_eq!(Ran::from(outside.unwrap()).stdout, "allowed\n");
}

#[test]
fn tmp_counts_against_the_disk_limit() {
    let course = Course::with_own_cache();
    if !has_private_folders(&course) {
        return;
    }
    let in_tmp = GREEDY.replace("alarm(10);", "alarm(10); if (chdir(\"/tmp\")) return 1;");
    let orders = ["disk 8", "disk 40", "files 1100", "unlinked 40", "locked 40", "disk 8"];
    trial(&course, &in_tmp, &orders, "done", "time = '5s'");
    let gradebook = gradebook(grading(&course, "--jobs 1"));
    assert_eq!(case_verdicts(grade_of(&gradebook, "it")).join(" "), "AC OLE OLE OLE OLE AC");
}

#[test]
fn a_host_without_them_refuses_only_a_problem_that_names_them() {
    let course = Course::with_own_cache();
    course
        .write("class/it.c", "int main(void) { return 0; }")
        .write("lib.h", "#define LOG \"/tmp/log\"");
    let graded = |problem: &str, flags| {
        course.write("problem.toml", problem);
        let mut command = grading(&course, flags);
        // With Landlock off too, there would be no sandbox at all.
        command.env("SEEDJUDGE_NAMESPACES", "off").env_remove("SEEDJUDGE_LANDLOCK");
        Ran::from(command.output().unwrap())
    };
    let case = |keys: &str| format!("[[case]]\nname = 'one'\noutput = ''\n{keys}");
    for flags in ["", "--no-sandbox"] {
        graded(&case("args = ['/tmp/out']"), flags).exits(3).says("the case `one` names /tmp");
        graded(&case("args = ['build/tmp/out']"), flags).exits(0);
    }
    graded(&case("input = 'save /tmp/out'"), "").exits(3).says("seedjudge doctor");
    graded(&case("input = 'simplify /tmp/a/../b'"), "").exits(0);
    graded(&format!("provide = ['lib.h']\n{}", case("")), "").exits(3).says("lib.h names /tmp");
}

#[test]
fn unit_tests_have_both_folders_or_are_refused() {
    if !has("python3") {
        return;
    }
    let (course, can) = (Course::with_own_cache(), has_private_folders(&Course::with_own_cache()));
    let tests = "import shutil, unittest
class Paths(unittest.TestCase):
    def test_paths(self):
        shutil.copy('/autograder/submission/lab.py', '/autograder/source/')
        shutil.copy('/autograder/source/lab.py', '/tmp/output')
        open('/autograder/results/results.json', 'x').close()
        with open('/tmp/output') as file:
            self.assertIn('right', file.read())
";
    course
        .write("problem.toml", "[[group]]\nname = 'unit'\npoints = 1\ntests = 'test_paths.py'")
        .write("test_paths.py", tests)
        .write("class/ada/lab.py", "right = 1")
        .write("class/bo/lab.py", "wrong = 1")
        .write("class/chen/lab.py", "right = 2");
    let ran = Ran::from(grading(&course, "--jobs 1").output().unwrap());
    if can {
        assert_eq!(verdicts(&ran.exits(0).json()), "ada:AC bo:WA chen:AC");
    } else {
        ran.exits(3).says("test_paths.py names /autograder");
    }
}
