//! Every command handles a case with arguments and files, here on the example problem `pack`.

use super::{course, failure, program};
use crate::harness::{Course, verdicts};

fn pack() -> Course {
    let course = Course::new();
    course.copy("problems/pack.toml").copy("problems/pack").copy("submissions/pack");
    course
}

#[test]
fn the_example_class_is_graded_and_a_hidden_cases_arguments_and_files_stay_hidden() {
    let course = pack();
    let gradebook = course.run("grade submissions/pack --out out --json -").exits(0).json();
    assert_eq!(verdicts(&gradebook), "ada:AC bo:WA chen:WA");
    assert!(failure(&gradebook, "chen").contains("in house.txt.rle, the byte at offset"));
    assert!(course.read("out/students/bo.html").contains("fence.txt"));
    for page in ["bo.html", "bo.txt", "chen.html", "chen.txt"] {
        let page = course.read(&format!("out/feedback/{page}"));
        assert!(!page.contains("fence") && !page.contains("|====="), "{page}");
    }
    // Only a hidden case shows this mistake.
    assert!(course.read("out/students/bo.html").contains("A count is one byte"));
    assert!(!course.read("out/feedback/bo.txt").contains("A count is one byte"));
    assert!(course.read("out/feedback/chen.html").contains("program -o small.bin house.txt"));
}

#[test]
fn diff_shows_the_command_line_the_files_and_a_written_files_difference() {
    let problem = "[[case]]\nargs = ['-n', 'my file.txt']\nfiles = ['my file.txt']\nwrites = { 'o.txt' = \"1\\n2\\n\" }";
    let course = course(problem, &[("ada", "fputs(\"1\\n3\\n\", fopen(\"o.txt\", \"w\"));")]);
    course.write("my file.txt", "a poem\n");
    let ran = course.run("diff class/ada.c -p p.toml").exits(1);
    ran.says("program -n 'my file.txt'")
        .says("1 | a poem")
        .says("expected 2 | 2")
        .says("written  2 | 3");
}

#[test]
fn expected_writes_all_that_a_case_has() {
    let course = pack();
    course.run("expected -p pack --out answers").exits(0);
    assert_eq!(course.read("answers/-o names the output.args"), "-o small.bin house.txt\n");
    assert!(course.read("answers/packs a picture.writes/house.txt.rle").starts_with("\x06 \x01/"));
    assert!(course.read("answers/packs a picture.files/house.txt").contains("[]"));
    assert!(course.read("answers/asks for a file name.expects").contains("exit with status 2"));
    let ran = course.run("expected -p pack --case 'a run of more than 255'").exits(0);
    assert_eq!(ran.says("it should write fence.txt.rle").stdout, "603 -> 12 bytes\n");
}

#[test]
fn a_cases_name_never_leads_out_of_the_folder() {
    let course = course("[[case]]\nname = '../../up'\noutput = 'a'", &[]);
    course.run("expected -p p.toml --out a/b/answers").exits(0);
    assert!(!course.path("a/up.in").exists() && course.path("a/b/answers/_/_").is_dir());
}

#[test]
fn a_bundle_judges_the_public_cases_as_the_problem_does() {
    let course = pack();
    course.run("bundle pack --out handout").exits(0).says("5 public cases");
    let text = course.read("handout/problems/pack.toml");
    assert!(!text.contains("fence") && !text.contains("reference"), "{text}");
    let cases = |problem: &str| {
        let gradebook = course.run(&format!("grade submissions/pack -p {problem} --json -")).json();
        let cases = gradebook["problems"][0]["cases"].as_array().unwrap()[..5].to_vec();
        (cases, failure(&gradebook, "ada"), failure(&gradebook, "chen"))
    };
    assert_eq!(cases("handout/problems/pack.toml"), cases("pack"));
}

#[test]
fn check_warns_of_a_pattern_that_proves_nothing() {
    let problem = "reference = 'class/right.c'\n[[mistake]]\nsource = 'class/wrong.c'\n\
        [[case]]\nname = 'empty'\nargs = ['1']\noutput = { regex = '\\d*' }\n\
        [[case]]\nname = 'weak'\nargs = ['2']\noutput = { contains = 'total' }\n\
        [[case]]\nname = 'strong'\nargs = ['3']\noutput = { contains = 'total 5' }";
    let course =
        course(problem, &[("right", "puts(\"total 5\");"), ("wrong", "puts(\"total 6\");")]);
    let ran = course.run("check p.toml").exits(0);
    let ran =
        ran.says("case empty: an empty output satisfies").says("case weak: every known mistake");
    assert!(!ran.stdout.contains("case strong:"), "{}", ran.stdout);
}

#[test]
fn stress_gives_new_inputs_the_arguments_of_the_listed_cases() {
    let scales = |limit| {
        format!("int n; scanf(\"%d\", &n); printf(\"%d\", n > {limit} ? 0 : n * atoi(argv[1]));")
    };
    let problem =
        "reference = 'class/right.c'\ngenerator = 'g.c'\n[[case]]\nargs = ['3']\ninput = '1'";
    let course = course(problem, &[("right", &scales(999)), ("wrong", &scales(50))]);
    course.write("g.c", program("int n; scanf(\"%d\", &n); printf(\"%d\\n\", n % 100);"));
    course.run("stress class/right.c -p p.toml --count 5").exits(0);
    course
        .run("stress class/wrong.c -p p.toml --master-seed 1 --out found")
        .exits(1)
        .says("program 3");
}

#[test]
fn a_packages_args_and_files_reach_the_submission_and_the_validator() {
    let reads = "printf(\"%c\\n\", getc(fopen(argv[argc - 1], \"r\")));";
    let course = course("", &[("ada", reads), ("bo", "puts(\"A\");")]);
    course.write("pkg/problem.yaml", "problem_format_version: 2025-09\nname: Files");
    course.write("pkg/input_validators/v.c", program("return fopen(argv[1], \"r\") ? 42 : 43;"));
    course.write("pkg/data/secret/test_group.yaml", "args: [a]");
    course.write("pkg/data/secret/2.yaml", "args: [in/b]");
    for (case, file, text) in [(1, "a", "A"), (2, "in/b", "B")] {
        let path = |rest: &str| format!("pkg/data/secret/{case}.{rest}");
        course.write(&path("in"), "").write(&path("ans"), text);
        course.write(&path(&format!("files/{file}")), text);
    }
    assert_eq!(
        verdicts(&course.run("grade class -p pkg --json -").exits(0).json()),
        "ada:AC bo:WA"
    );
}
