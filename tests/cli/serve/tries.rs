//! What a try runs and shows, and what it never does.

use super::{FIXTURES, HIDDEN, SUM, ServedCourse, in_hours, source};
use crate::client::{Page, Visitor, between};

pub const TRY: &str = "/assignments/sum/try";

impl Visitor {
    /// On the public cases, or else on this input.
    pub fn try_it(&self, text: &str, input: Option<&str>) -> Page {
        let own = input.map(|input| [("own_input", ""), ("input", input)]);
        let own = own.as_ref().map_or(&[][..], |it| it);
        self.upload(TRY, own, &[("lab.c", text.as_bytes())]).unwrap()
    }
}

impl Page {
    /// Without the statement and the form, which repeat the samples and the source.
    #[track_caller]
    pub fn tried(self) -> Self {
        let page = self.is(200);
        Self { text: between(&page.text, "id=\"try-result\"", "</section>").into(), ..page }
    }
}

/// A course whose one assignment is this problem, beside these files.
pub fn course_of(problem: &str, files: &[(&str, &str)]) -> ServedCourse {
    let course = ServedCourse::with("");
    for (name, text) in [("sum.toml", problem)].iter().chain(files) {
        course.0.write(&format!("{FIXTURES}/{name}"), text);
    }
    course
}

#[test]
fn a_try_shows_cases_errors_and_hints_and_neither_costs_nor_needs_an_attempt() {
    let course = ServedCourse::with("attempts = 1");
    let server = course.serve("");
    let ada = course.sign_in(&server, "ada");
    let right = source("right.c");
    let pasted = ada.upload(TRY, &[("language", "c"), ("source", &right)], &[]).unwrap();
    let pasted = pasted.says("long long a, b;").tried().says("passes 1 of 1 public case");
    pasted.says("not a hand-in").says("uses no attempt").says("not stored").hides(&["score"]);
    ada.try_it(&right.replace("a + b", "a - b"), None)
        .tried()
        .says("passes 0 of 1")
        .says("Expected");
    ada.try_it(&right.replace("b;", "b"), None).tried().says("does not build").says("lab.c:");
    let opens_file = right.replace("scanf(", "fscanf(fopen(\"in.txt\", \"r\"), ");
    ada.try_it(&opens_file, None).tried().says("<b>Hint</b>");
    ada.upload(TRY, &[], &[("notes.txt", b"hello")]).unwrap().is(400).says("id=\"refusal\"");
    for table in ["runs", "judgements"] {
        assert_eq!(course.number(&format!("SELECT count(*) FROM {table}")), 0);
    }
    assert_eq!(ada.get(TRY).is(303).header("location"), SUM);

    ada.graded("right.c").says("attempt 1 of 1");
    ada.try_it(&right, None).tried().says("passes 1 of 1");
}

#[test]
fn own_input_is_run_as_typed_and_what_it_prints_stays_text() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let ada = course.sign_in(&server, "ada");
    let page = ada.try_it(&source("narrow.c"), Some("1200\r\n34")).tried();
    page.says("1234\n").says("1200 34 &lt;img").says("not judged").hides(&["<img", "public case"]);
    ada.try_it(&source("narrow.c"), Some("")).tried().says("exited with status 1");
    ada.try_it(&source("broken.c"), Some("1 2")).tried().says("does not build");
    let bytes = "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) > 0;) printf(\"%d,\", c); }";
    ada.try_it(bytes, Some("a\r\nb")).tried().says("97,10,98,10,<");
    ada.try_it(bytes, Some(&"a".repeat(64 << 10))).tried().says("the rest is not shown");
}

#[test]
fn a_try_runs_no_hidden_case_even_for_a_program_that_repeats_its_input() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let [ada, teacher] = ["ada", "teacher"].map(|id| course.sign_in(&server, id));
    let page = ada.try_it(&source("narrow.c"), None).hides(&HIDDEN).tried();
    page.says("passes 1 of 1").says("Hidden cases run only when").hides(&["WA", "hidden case"]);
    // The same program does fail on the hidden case, and does repeat it.
    ada.graded("narrow.c").says("hidden case 1");
    teacher.get("/hand-ins/1").says(HIDDEN[0]);
}

#[test]
fn a_try_runs_no_hidden_call_no_hidden_command_and_none_of_the_students_tests() {
    let problem = "reference = 'lab.c'\n\
        [[group]]\nname = 'h'\nhidden = true\npoints = 1\ncase = [{ call = 'twice(7007)' }]\n\
        [[group]]\nname = 'p'\npoints = 1\ncase = [{ call = 'twice(2)' }]\n\
        [[group]]\nname = 'open'\npoints = 1\nrun = ['sh', '-c', 'grep -q twice lab.c']\n\
        [[group]]\nname = 'both'\nrun = ['sh', 't.sh']\nfiles = ['t.sh']\nresults = 'results.json'\n\
        [[group]]\nname = 'own'\npoints = 1\nstudent_tests = 'test_lab.c'\n\
        [[mistake]]\nsource = 'bad.c'\nhint = 'confidential'\n";
    let script = r#"n=$(grep -c '2 \* n' lab.c); cat > results.json <<END
{"tests": [{"name": "confidential", "score": $n, "max_score": 1, "visibility": "hidden"},
{"name": "beside", "score": $n, "max_score": 1}]}
END"#;
    let files = [
        ("lab.c", "int twice(int n) { return 2 * n; }"),
        ("bad.c", "int twice(int n) { return 4; }"),
        ("t.sh", script),
    ];
    let course = course_of(problem, &files);
    let server = course.serve("");
    let [ada, teacher] = ["ada", "teacher"].map(|id| course.sign_in(&server, id));
    let tests =
        "#include <assert.h>\nint twice(int);\nvoid test_it(void) { assert(twice(2) == 4); }";
    let work = [("lab.c", files[1].1.as_bytes()), ("test_lab.c", tests.as_bytes())];
    let only_at_hand_in = ["7007", "beside", "the tests catch"];
    let page = ada.upload(TRY, &[], &work).unwrap().tried().says("passes 2 of 2 public cases");
    let page = page.says("also runs hidden tests is left out. Your own tests are left out");
    page.hides(&only_at_hand_in).hides(&["confidential"]);
    ada.feedback(ada.upload(SUM, &[], &work).unwrap());
    only_at_hand_in.iter().fold(teacher.get("/hand-ins/1"), |page, text| page.says(text));
}

#[test]
fn no_program_of_the_teachers_runs_on_a_students_input() {
    // Each crashes on any input but the one case's, which is a fault of the problem.
    let tool = |rest| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) {{ int n = 0; {rest} }}"
        )
    };
    let reference = tool("scanf(\"%d\", &n); if (n != 1) abort(); puts(\"1\");");
    let validator = tool("scanf(\"%d\", &n); if (n != 1) abort();");
    let checker =
        tool("fscanf(fopen(words[1], \"r\"), \"%d\", &n); if (n != 1) abort(); return 42;");
    let problem = "reference = 'ref.c'\nvalidator = 'valid.c'\ncase = [{ input = '1' }]\n\
        [compare]\nchecker = 'check.c'\nprotocol = 'icpc'\n";
    let files = [("ref.c", &*reference), ("valid.c", &validator), ("check.c", &checker)];
    let course = course_of(problem, &files);
    let server = course.serve("");
    let ada = course.sign_in(&server, "ada");
    let echo = tool("scanf(\"%d\", &n); printf(\"got %d\", n);");
    ada.try_it(&echo, None).tried().says("passes 1 of 1");
    ada.try_it(&echo, Some("2")).tried().says("got 2").says("status 0").hides(&["Expected"]);
    assert!(!course.0.read("server.log").contains("SIGABRT"));

    // They do crash when they are given that input.
    course
        .0
        .write("echo.c", echo)
        .write(&format!("{FIXTURES}/two.toml"), problem.replace("'1'", "'2'"));
    course.0.run(&format!("diff echo.c --problem {FIXTURES}/two.toml")).exits(2).says("SIGABRT");
}

#[test]
fn a_try_follows_the_students_own_dates_and_needs_their_form() {
    let right = source("right.c");
    let course = ServedCourse::with(&format!("opens = {}", in_hours(1)));
    let server = course.serve("");
    let [ada, bo, teacher] = ["ada", "bo", "teacher"].map(|id| course.sign_in(&server, id));
    ada.try_it(&right, None).is(404).hides(&["Adding Up"]);
    course.write_settings(&format!("due = {0}\ncloses = {0}", in_hours(-1)));
    ada.once("/", |page| page.contains("Adding Up"));
    teacher.post("/teacher/sum/students/bo.html", "what=time&extension=2d").is(303);
    for input in [None, Some("1 2")] {
        ada.try_it(&right, input).is(403).says("closed on").hides(&["id=\"try-result\""]);
        bo.try_it(&right, input).tried();
    }
    server.stranger().try_it(&right, None).is(303);
    let mut from_elsewhere = bo.clone();
    from_elsewhere.token.clone_from(&ada.token);
    from_elsewhere.try_it(&right, None).is(403);
}
