use super::{RIGHT, WRONG, course_with, names, sign_in, suite, write_course};
use crate::client::Server;
use crate::harness::{Course, grade_of};

const GROUP: &str = "[[group]]\nname = 'unit'\npoints = 100\ntests = 'test_lab.py'\n";
const WEIGHTS: &str = "weights = { test_three = 3 }\n";

fn lab(problem: &str) -> Option<Course> {
    let course = course_with(problem)?;
    course.write("problems/test_lab.py", suite(&[("test_two", 2), ("test_three", 3)]));
    Some(course)
}

#[test]
fn shards_and_a_regrade_of_one_student_agree_with_a_whole_grading() {
    let Some(course) = lab(&format!("{GROUP}{WEIGHTS}")) else { return };
    for share in [1, 2] {
        course.run(&format!("grade --shard {share}/2 --json {share}.json")).exits(0);
    }
    course.run("grade --out out").exits(0);
    for command in ["merge 1.json 2.json --json -", "grade --only bo --out out --json -"] {
        let gradebook = course.run(command).exits(0).json();
        let scores = ["ada", "bo"].map(|id| grade_of(&gradebook, id)["score"].as_f64());
        assert_eq!(scores, [Some(100.0), Some(25.0)], "{command}");
    }
}

#[test]
fn check_names_the_tests_and_diff_shows_one_without_noise() {
    let Some(course) = lab(&format!("reference = 'right'\n{GROUP}{WEIGHTS}")) else { return };
    let gradebook = course.run("grade --out out --json -").exits(0).json();
    let [two, three] = names(&gradebook)[..] else { panic!("{gradebook}") };
    course.run("check lab").exits(0).says(&format!("unit has 2 tests: {two}, {three} (weight 3)"));
    course.run(&format!("diff submissions/lab/bo --case {two}")).exits(0);
    let shown = course.run(&format!("diff submissions/lab/bo --case {three}")).exits(1);
    let shown = shown.says("9 != 6").says("assertEqual(lab.twice(3), 6)").stdout;
    assert!(!shown.contains("(nothing)"), "{shown}");
    assert!(!course.read("out/feedback/bo.html").contains(">nothing<"));
    course.write("problems/lab.toml", format!("{GROUP}weights = {{ test_four = 3 }}"));
    course.run("check lab").exits(1).says("like `test_four`").says(&format!("are {two}, {three}"));
}

#[test]
fn a_broken_suite_stops_the_server_and_a_regrade_lists_the_tests_again() {
    let Some(course) = lab(&format!("reference = 'right'\n{GROUP}")) else { return };
    write_course(&course);
    course.write("problems/right/lab.py", WRONG);
    for command in ["grade", "serve prog --port 0"] {
        course.run(command).exits(2).says("with the reference").says("test_three");
    }
    course.write("problems/right/lab.py", RIGHT);
    let server = Server::start(&course, "serve prog");
    let [bo, teacher] = ["bo", "teacher"].map(|id| sign_in(&course, &server, id));
    let sent = bo.upload("/assignments/lab", &[], &[("lab.py", WRONG.as_bytes())]).unwrap().is(303);
    bo.once(sent.header("location"), |page| page.contains("<b>50</b>"));
    course.write("problems/test_lab.py", suite(&[("test_two", 2)]));
    teacher.post("/teacher/lab/", "").is(303);
    bo.once(sent.header("location"), |page| page.contains("<b>100</b>"));
}

#[test]
fn a_bundle_has_the_same_cases_and_weights_from_a_file_and_a_folder() {
    let group = GROUP.replace("'test_lab.py'", "['test_lab.py', 'more']");
    let Some(course) = lab(&format!("reference = 'right'\n{group}{WEIGHTS}")) else { return };
    // Without a solution, the framework cannot know this test.
    let made = "if lab.twice(1) == 2 or lab.twice(1) == 1:\n    T.test_made = T.test_five\n";
    course.write("problems/more/test_more.py", suite(&[("test_five", 5)]) + made);
    course.run("bundle --out handout").exits(0);
    let own = course.run("grade --json -").exits(0).json();
    let bundled = course.run_in("handout", "grade ../submissions/lab --json -").exits(0).json();
    assert_eq!((names(&own).len(), names(&own)), (4, names(&bundled)));
    for id in ["ada", "bo"] {
        assert_eq!(grade_of(&own, id)["score"], grade_of(&bundled, id)["score"]);
    }
}

#[test]
fn each_folder_of_a_list_gives_its_tests() {
    let course = Course::new();
    course.write("p.toml", "[[group]]\npoints = 10\ntests = ['a', 'b']");
    course.write("class/ada.rs", "pub fn twice(n: u32) -> u32 { n * n }");
    for (folder, n) in [("a", 2), ("b", 3)] {
        let test =
            format!("use lab::twice;\n#[test]\nfn of_{n}() {{ assert_eq!(twice({n}), 2 * {n}); }}");
        course.write(&format!("{folder}/test_{folder}.rs"), test);
    }
    let gradebook = course.run("grade class --problem p.toml --json -").exits(0).json();
    assert_eq!(grade_of(&gradebook, "ada")["score"], 5.0);
}
