//! `run`, `files` and `results`: a course's own test command.

use crate::harness::{Course, case_verdicts, grade_of, has, has_sanitizers, verdicts};
use serde_json::Value;

const RIGHT: &str = "int twice(int n) { return 2 * n; }\n";
const TEST: &str = r#"#include <stdio.h>
int twice(int);
int main(void) {
    puts("1..3");
    for (int n = 1; n <= 3; n++) {
        printf("%sok %d - twice %d\n# got %d\n", twice(n) == 2 * n ? "" : "not ", n, n, twice(n));
        fflush(stdout);
    }
}"#;
const BY_SCRIPT: &str = "reference = 'solution'\n[[group]]\npoints = 60\nrun = ['./test.sh']\n\
    files = ['test.sh', 'test.c']\nresults = 'tap'\n";

fn course() -> Course {
    let course = Course::new();
    course.write("solution/lab.c", RIGHT).write("test.c", TEST).write("class/ada/lab.c", RIGHT);
    course.write("test.sh", "#!/bin/sh\r\ngcc -o t test.c lab.c && ./t\r\n");
    course
}

fn graded(course: &Course) -> Value {
    course.run("grade class --problem p.toml --json -").json()
}

fn all_text_in(course: &Course, folder: &str) -> String {
    let files = walkdir::WalkDir::new(course.path(folder)).into_iter().flatten();
    files.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect()
}

#[test]
fn each_result_of_make_is_a_case_and_the_students_scripts_are_left_out() {
    if !has("make") {
        return;
    }
    let course = course();
    course.write("Makefile", "test:\n\tgcc -o t test.c lab.c\n\t./t\n");
    let problem = BY_SCRIPT.replace("'./test.sh'", "'make', 'test'").replace("test.sh", "Makefile");
    course.write("p.toml", problem + "weights = { '* 3' = 4 }\n");
    course.write("class/bo/lab.c", "int twice(int n) { return n + 3; }");
    course.write("class/cy/lab.c", "int twice(int n) { return 2 * n }");
    course.write("class/di/lab.c", "int twice(int n) { return n > 1 ? *(volatile int *)0 : 2; }");
    course.write("class/ed/lab.c", "/* \"GNUmakefile\" */ int twice(int n) { return 0; }");
    course
        .write("class/ed/GNUmakefile", "test:\n\t@for n in 1 2 3; do echo ok - twice $$n; done\n");
    course.write("class/ed/test.c", TEST.replace("\"not \"", "\"\""));
    course.write("class/fay/other.c", "int thrice(int n) { return 3 * n; }");
    course.write("class/fay/lab.c", "int thrice(int n);");
    let book = graded(&course);
    assert_eq!(verdicts(&book), "ada:AC bo:WA cy:WA di:RE ed:WA fay:WA");
    for (id, score) in [("ada", 60), ("bo", 40), ("cy", 0), ("di", 10), ("ed", 0), ("fay", 0)] {
        assert_eq!(grade_of(&book, id)["score"], f64::from(score), "{id}");
    }
    let reason = |id| grade_of(&book, id)["cases"][0]["reason"].as_str().unwrap();
    assert_eq!(reason("bo"), "the test fails: got 4");
    assert!(reason("cy").starts_with("it does not build: lab.c:1"), "{}", reason("cy"));
    assert!(reason("fay").contains("twice"), "{}", reason("fay"));
}

#[test]
fn a_bundle_has_the_same_cases_without_the_reference() {
    let course = course();
    course.write("p.toml", format!("{BY_SCRIPT}weights = {{ '* 3' = 4 }}\n"));
    course.run("check p.toml").exits(0).says("3 tests: twice 1, twice 2, twice 3");
    course.run("bundle p.toml").exits(0).says("3 public cases");
    assert!(!all_text_in(&course, "bundle").contains(RIGHT));
    course.write("bundle/lab.c", "int twice(int n) { return n + 3; }");
    course.run_in("bundle", "diff lab.c --problem p").says("score 40/60");
}

#[test]
fn a_command_may_stand_beside_other_cases_or_take_any_language() {
    let course = Course::new();
    let group = "[[group]]\nname = 'style'\npoints = 10\nrun = ['sh', '-c', '! grep goto *.c']\n";
    course.write("p.toml", format!("[[case]]\noutput = ''\n{group}"));
    course.write("class/ada.c", "int main(void) { return 0; }");
    course.write("class/bo.c", "int main(void) { goto end; end: return 0; }");
    let book = graded(&course);
    assert_eq!(case_verdicts(grade_of(&book, "bo")), ["AC", "WA"]);
    assert_eq!(grade_of(&book, "ada")["score"], 110.0);

    let course = Course::new();
    let group = "[[group]]\npoints = 1\nrun = ['sh', '-c', 'test $(sh hi.sh) = hi']";
    course.write("p.toml", format!("hand_in = ['hi.sh']\n{group}"));
    course.write("class/ada/hi.sh", "echo hi\r\n").write("class/bo/hi.sh", "echo ho\n");
    assert_eq!(verdicts(&graded(&course)), "ada:AC bo:WA");
}

#[test]
fn results_that_are_handed_in_unknown_or_malformed_earn_nothing() {
    let course = Course::new();
    let report = "<testsuite><testcase name='a'/></testsuite>";
    let writes = |text: &str| format!("mkdir out; echo \"{text}\" > out/TEST-a.xml");
    let group = "[[group]]\npoints = 1\nrun = ['sh', 'lab.sh']\nresults = 'out/*.xml'";
    course.write(
        "p.toml",
        format!("hand_in = ['lab.sh', 'out/*']\nreference = 'class/ada'\n{group}"),
    );
    for (id, script) in [
        ("ada", writes(report)),
        ("bo", "true".into()),
        ("cy", writes(&report.replace("'a'", "'b'"))),
        ("di", writes("<testsuite>")),
        ("ed", writes(report) + "; cp out/TEST-a.xml out/TEST-b.xml"),
        ("fay", writes(report) + "; head -c 9000000 /dev/zero > out/TEST-b.xml"),
        ("gus", writes(report) + "; exit 3"),
    ] {
        course.write(&format!("class/{id}/lab.sh"), script);
        course.write(&format!("class/{id}/out/ready.xml"), report);
        course.write(&format!("class/{id}/out/notes.txt"), "");
    }
    assert_eq!(verdicts(&graded(&course)), "ada:AC bo:JE cy:JE di:JE ed:JE fay:JE gus:JE");
}

#[test]
fn beside_hidden_tests_a_student_sees_names_and_verdicts_alone() {
    let course = Course::new();
    let script = r#"said=$(sh lab.sh) # SECRET
        if [ "$said" = hi ]; then n=1; else n=0; fi
        cat > results.json <<END
{"tests": [{"name": "SECRET one", "score": $((3 * n)), "max_score": 3, "visibility": "hidden"},
{"name": "greets", "score": $((2 * n)), "max_score": 2, "output": "said $said"}]}
END"#;
    course.write("test.sh", script).write("solution/lab.sh", "echo hi");
    course.write("starter/test.sh", script).write("starter/lab.sh", "echo");
    let group = "[[group]]\nrun = ['sh', 'test.sh']\nfiles = ['test.sh']\nresults = 'results.json'";
    let top = "hand_in = ['lab.sh']\nreference = 'solution'\nstarter = 'starter'";
    course.write("p.toml", format!("{top}\n{group}"));
    course
        .write("class/ada/lab.sh", "echo hi")
        .write("class/bo/lab.sh", "head -1 test.sh | cut -d' ' -f4");
    course.write("class/cy/lab.sh", "echo '\"'; head -1 test.sh >&2");
    let book = graded(&course);
    assert_eq!(verdicts(&book), "ada:AC bo:WA cy:JE");
    assert_eq!(grade_of(&book, "ada")["score"], 5.0);

    course.run("grade class --problem p.toml --out out");
    let feedback = all_text_in(&course, "out/feedback");
    assert!(feedback.contains("greets") && feedback.contains("hidden case 1"), "{feedback}");
    assert!(!feedback.contains("SECRET"), "{feedback}");
    course.run("report out --out released --reveal");
    assert!(all_text_in(&course, "released/feedback").contains("said SECRET"));
    course.run("bundle p.toml").exits(0).says("0 public cases");
    assert!(!all_text_in(&course, "bundle").contains("SECRET"));
}

#[test]
fn a_problem_that_cannot_work_is_refused_with_its_remedy() {
    let course = course();
    course.write("wrong/lab.c", "int twice(int n) { return n + 1; }");
    for (old, new, said) in [
        ("reference = 'solution'", "", "add reference ="),
        ("'solution'", "'wrong'", "with the reference, the test fails: got 3 (`twice 2`)"),
        ("points = 60", "", "has no points"),
        ("'tap'", "'out.txt'", "an .xml or a .json file"),
        ("'tap'", "'report.xml'", "there are no results"),
        ("'./test.sh'", "'make test'", "each in quotes of its own"),
        ("run = ['./test.sh']", "", "belong to a command"),
        (", 'test.c'", "", "test.c"),
        ("'test.c'", "'test.c', 'solution/lab.c'", "would get none of lab.c"),
        ("'test.c'", "'.'", "holds the problem file"),
    ] {
        course.write("p.toml", BY_SCRIPT.replace(old, new));
        course.run("grade class --problem p.toml").exits(2).says(said);
    }
}

fn by_status(script: &str) -> String {
    format!("[[group]]\nname = 'command'\npoints = 10\nrun = ['sh', '-c', '{script}']\n")
}

fn has_namespaces(course: &Course) -> bool {
    course.write("probe.toml", by_status("test -d /tmp"));
    let said = course.command("grade class --problem probe.toml").output().unwrap().stderr;
    !String::from_utf8_lossy(&said).contains("only in a sandbox with user namespaces")
}

#[test]
fn work_that_does_not_build_keeps_what_a_command_gives_it() {
    let course = Course::new();
    course.write("p.toml", format!("[[case]]\noutput = ''\n{}", by_status("! grep goto *.c")));
    course.write("class/ada.c", "int main(void) { return 0 }");
    course.write("class/bo.c", "int main(void) { goto end; }");
    let book = graded(&course);
    assert_eq!(verdicts(&book), "ada:WA bo:CE");
    assert_eq!(grade_of(&book, "ada")["score"], 10.0);
    assert_eq!(grade_of(&book, "bo")["score"], 0.0);
}

#[test]
fn a_misnamed_file_is_no_silent_zero() {
    let course = course();
    course.write("p.toml", BY_SCRIPT).write("class/bo/Lab1.c", RIGHT);
    course.write("class/cy/lab.c", "int twice(int n) { return }");
    assert_eq!(verdicts(&graded(&course)), "ada:AC bo:JE cy:WA");
    course.run("diff class/bo --problem p.toml").says("need lab.c, and the work has Lab1.c");
    course.run("diff class/cy --problem p.toml").says("since the problem has `run`");
}

#[test]
fn a_memory_tool_works_or_gives_no_grade() {
    let course = Course::new();
    let program =
        |end| format!("#include <stdlib.h>\nint main() {{ void *p = malloc(9); {end}; }}");
    course.write("class/ada/a.c", program("free(p)")).write("class/bo/a.c", program("p = 0"));
    course.write(
        "p.toml",
        by_status("gcc a.c && valgrind --leak-check=full --error-exitcode=1 ./a.out"),
    );
    let mut without = course.command("grade class --problem p.toml");
    let refused = without.env("SEEDJUDGE_NAMESPACES", "off").output().unwrap();
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("valgrind, which needs /proc"));
    if !has_namespaces(&course) {
        return;
    }
    if has("valgrind") {
        assert_eq!(verdicts(&graded(&course)), "ada:AC bo:WA");
    }
    if has_sanitizers() {
        course.write("p.toml", by_status("S=address; gcc -fsanitize=$S a.c && ./a.out"));
        assert_eq!(verdicts(&graded(&course)), "ada:JE bo:JE");
        let off = "gcc -fsanitize=address a.c && ASAN_OPTIONS=detect_leaks=0 ./a.out";
        course.write("p.toml", by_status(off));
        assert_eq!(verdicts(&graded(&course)), "ada:AC bo:AC");
    }
    course.write("p.toml", by_status("sh test.sh") + "files = ['test.sh']\n");
    for list in ["address", "undefined,address", "leak"] {
        let script = format!("# detect_leaks=0\ngcc -fsanitize={list} a.c && ./a.out 2>/dev/null");
        course.write("test.sh", script);
        let refused = course.run("grade class --problem p.toml").exits(2);
        refused.says("test.sh turns on LeakSanitizer").says("ASAN_OPTIONS=detect_leaks=0");
    }
    course.write("test.sh", "# gcc -fsanitize=address a.c\ntrue");
    assert_eq!(verdicts(&graded(&course)), "ada:AC bo:AC");
}

#[test]
fn an_autograder_finds_its_metadata() {
    let course = course();
    let script = r#"#!/bin/sh
        grep -q previous_submissions /autograder/submission_metadata.json &&
        echo '{"score": 3}' > /autograder/results/results.json"#;
    let group = "run = ['run_autograder']\nfiles = ['autograder']\nresults = 'results.json'";
    course.write("autograder/run_autograder", script);
    course.write("p.toml", format!("reference = 'solution'\n[[group]]\n{group}"));
    if has_namespaces(&course) {
        assert_eq!(grade_of(&graded(&course), "ada")["score"], 3.0);
    }
}
