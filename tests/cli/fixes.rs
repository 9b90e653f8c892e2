//! The proven fix: what is found, what is refused, and who sees it.

use crate::harness::{Course, grade_of, has, has_sanitizers, on_path};
use crate::lines::{IN_C, IN_CPP, IN_PYTHON, IN_RUST, counting_course, hand_in};
use serde_json::{Value, json};

pub fn searched(course: &Course, options: &str) -> Value {
    course.run(&format!("grade --fixes --json - {options}")).exits(0).json()
}

/// Each edit as `line: after`.
pub fn edits(gradebook: &Value, id: &str) -> String {
    let edits = grade_of(gradebook, id)["fix"]["edits"].as_array().cloned().unwrap_or_default();
    let words =
        |edit: &Value| Vec::from_iter(edit["after"].as_str().unwrap().split_whitespace()).join(" ");
    Vec::from_iter(edits.iter().map(|edit| format!("{}: {}", edit["line"], words(edit))))
        .join(" | ")
}

#[track_caller]
fn assert_fixes(source: &str, slips: &[(&str, &str, &str, &str)]) {
    let course = counting_course("");
    slips.iter().for_each(|(name, right, wrong, _)| hand_in(&course, name, source, right, wrong));
    let gradebook = searched(&course, "");
    for (name, .., expected) in slips {
        assert_eq!(edits(&gradebook, name.split('.').next().unwrap()), *expected, "{name}");
    }
}

/// A problem with one case for each `(input, answer)`, of which the last is hidden.
fn course_of(settings: &str, cases: &[(&str, &str)]) -> Course {
    let course = Course::new();
    let hidden = "[[group]]\nname = \"secret\"\nhidden = true\npoints = 50\ncases = \"secret\"\n";
    course.write("problems/count.toml", format!("cases = \"public\"\n{settings}\n{hidden}"));
    for (index, (input, answer)) in cases.iter().enumerate() {
        let folder = if index + 1 == cases.len() { "secret" } else { "public" };
        course.write(&format!("problems/{folder}/{index}.in"), format!("{input}\n"));
        course.write(&format!("problems/{folder}/{index}.out"), format!("{answer}\n"));
    }
    course
}

/// `body` starts on line 4, with `n` read.
fn reading_n(body: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{\n  int n; scanf(\"%d\", &n);\n  {body}\n}}\n")
}

#[test]
fn everyday_slips_in_c_are_fixed() {
    assert_fixes(
        IN_C,
        &[
            ("bound.c", "<=", "<", "5: while (i <= n) {"),
            ("start.c", "i = 1", "i = 0", "3: int n, i = 1;"),
            ("variable.c", "\\n\", i", "\\n\", n", "6: printf(\"%d\\n\", i);"),
            ("misspelt.c", "done", "dnoe", "9: puts(\"done\");"),
            ("debug.c", "while", "printf(\"n is %d\\n\", n);\n    while", "5: "),
            ("endless.c", "        i++;\n", "", "6: printf(\"%d\\n\", i); i++;"),
            ("address.c", "&n", "n", "4: scanf(\"%d\", &n);"),
        ],
    );
}

#[test]
fn a_wider_type_takes_its_conversions_with_it() {
    let course = Course::new();
    course.copy("problems/digit-product.toml").copy("problems/digit-product");
    course.copy("problems/support").copy("submissions/digit-product/ivo.c");
    let found = edits(&searched(&course, ""), "ivo");
    assert!(found.contains("long long n") && found.contains("scanf(\"%lld\", &n)"), "{found}");
}

#[test]
fn simple_compile_errors_are_fixed() {
    assert_fixes(
        IN_C,
        &[
            ("semicolon.c", "i++;", "i++", "7: i++;"),
            ("capital.c", "printf", "Printf", "6: printf(\"%d\\n\", i);"),
            ("brace.c", "    }\n", "", "7: i++; }"),
            (
                "both.c",
                "&n);\n    while (i <=",
                "&n)\n    while (i <",
                "4: scanf(\"%d\", &n); | 5: while (i <= n) {",
            ),
        ],
    );
}

#[test]
fn cpp_rust_and_python_are_fixed_too() {
    assert_fixes(
        IN_CPP,
        &[("a.cpp", "<= n", "< n", "6: for (int i = 1; i <= n; i++) std::cout << i << \"\\n\";")],
    );
    assert_fixes(IN_RUST, &[("a.rs", "..=", "..", "5: for i in 1..=n {")]);
    if has("python3") {
        assert_fixes(
            IN_PYTHON,
            &[("a.py", "<=", "<", "3: while i <= n:"), ("b.py", "n:", "n", "3: while i <= n:")],
        );
    }
}

#[test]
fn a_java_class_in_a_misnamed_file_gets_its_line_and_its_fix() {
    let source = "public class Twice {\n  public static void main(String[] words) {\n    \
        int n = new java.util.Scanner(System.in).nextInt();\n    System.out.println(n * 3);\n  }\n}\n";
    let course = course_of("", &[("3", "6"), ("5", "10")]);
    course.write("submissions/count/lab.java", source);
    if on_path("javac").is_some() {
        assert_eq!(edits(&searched(&course, "--out out"), "lab"), "4: System.out.println(n * 2);");
        assert!(course.read("out/feedback/lab.txt").contains("Line 4 printed"));
    }
}

#[test]
fn a_change_outside_the_functions_or_in_a_second_file_is_found() {
    let course = course_of("", &[("3", "15"), ("5", "25")]);
    let main = reading_n("int scaled(int); printf(\"%d\\n\", scaled(n));");
    for (id, text) in [
        ("macro", "#define RATE 4\nint scaled(int n) { return n * RATE; }\n"),
        ("body", "#define RATE 5\nint scaled(int n) { return n + RATE; }\n"),
    ] {
        course.write(&format!("submissions/count/{id}/main.c"), &main);
        course.write(&format!("submissions/count/{id}/rate.c"), text);
    }
    let gradebook = searched(&course, "");
    assert_eq!(edits(&gradebook, "macro"), "1: #define RATE 5");
    assert_eq!(edits(&gradebook, "body"), "2: int scaled(int n) { return n * RATE; }");
    assert_eq!(grade_of(&gradebook, "body")["hints"][0]["file"], "rate.c");
}

#[test]
fn a_fix_is_whole_lines_in_the_json_and_moves_no_score() {
    let course = counting_course("");
    hand_in(&course, "a.c", &IN_C.replace("done", "Done").replace('\n', "\r\n"), "<=", "<");
    let (plain, gradebook) = (course.run("grade --json -").json(), searched(&course, ""));
    let (before, grade) = (grade_of(&plain, "a"), grade_of(&gradebook, "a"));
    assert_eq!(
        grade["fix"]["edits"],
        json!([
            {"file": "a.c", "line": 5, "before": "    while (i < n) {", "after": "    while (i <= n) {"},
            {"file": "a.c", "line": 9, "before": "    puts(\"Done\");", "after": "    puts(\"done\");"},
        ])
    );
    let text = "A change to lines 5 and 9 makes every case pass.";
    let row = |time, test| json!({"time": time, "values": [format!("{time}"), "3", test]});
    let rows = [row(1, "true"), row(2, "true"), row(3, "false")];
    let mut hint = grade["hints"][0].clone();
    assert_eq!(hint.as_object_mut().unwrap().remove("values").unwrap()["rows"], json!(rows));
    assert_eq!(hint, json!({"code": "proven-fix", "text": text, "file": "a.c", "line": 5}));
    assert!(
        before["fix"].is_null()
            && before["score"] == grade["score"]
            && before["verdict"] == grade["verdict"]
    );
    course.run("grade --fixes").says("1 of 1 failing submission").says(" 0 candidates");
}

#[test]
fn diff_shows_the_fix_last_unless_told_not_to() {
    let course = counting_course("");
    hand_in(&course, "a.c", IN_C, "<=", "<");
    let shown = course.run("diff submissions/count/a.c").exits(1).stdout;
    let last = "-   5 |     while (i < n) {
    +     |     while (i <= n) {
      On three, line 5 ran 3 times, with these values:
        #  i  n   test
        1  1  3   true
        2  2  3   true
        3  3  3  false
";
    assert!(shown.ends_with(last), "{shown}");
    for options in ["--no-fix", "--case three"] {
        assert!(
            !course
                .run(&format!("diff submissions/count/a.c {options}"))
                .exits(1)
                .stdout
                .contains("A change")
        );
    }
}

const WITHOUT_THE_SPECIAL_CASE: &str = "int total = n * 2;\n  printf(\"%d\\n\", total);";
const CLASSMATE: &str = "#include <stdio.h>\nint main(void) {\n  int count; scanf(\"%d\", &count);\n  int price = count * 2;\n  if (count > 5) price = price - count / 2;\n  printf(\"%d\\n\", price);\n}\n";

#[test]
fn a_classmates_statement_is_borrowed_and_reaches_a_student_only_when_the_teacher_says() {
    let borrowed = "if (n > 5) total = total - n / 2;";
    for (setting, sees_line, sees_edit) in
        [("", true, false), ("fixes = 'edit'", true, true), ("fixes = 'off'", false, false)]
    {
        let course = course_of(setting, &[("2", "4"), ("8", "12"), ("6", "9"), ("14", "21")]);
        course.write("submissions/count/passing.c", CLASSMATE);
        for id in ["ada", "bo"] {
            course.write(&format!("submissions/count/{id}.c"), reading_n(WITHOUT_THE_SPECIAL_CASE));
        }
        let gradebook = searched(&course, "--out out --reveal");
        assert_eq!(edits(&gradebook, "ada"), format!("4: int total = n * 2; {borrowed}"));
        let page = course.read("out/feedback/ada.html");
        assert_eq!(
            (page.contains("A line added after line 4"), page.contains("total - n")),
            (sees_line, sees_edit),
            "{setting}"
        );
        let index = course.read("out/index.html");
        assert_eq!(index.matches("total = total - n").count(), 1, "the two share one entry");
    }
}

#[test]
fn a_word_that_only_a_hidden_answer_has_is_never_shown() {
    let course = course_of("fixes = 'edit'", &[("1", "small"), ("2", "small"), ("90", "enormous")]);
    let source = reading_n("if (n < 9) puts(\"small\");\n  else puts(\"enormous\");");
    hand_in(&course, "secret.c", &source, "enormous", "enormus");
    hand_in(&course, "open.c", &source, "small", "smal");
    assert_eq!(edits(&searched(&course, "--out out"), "secret"), "5: else puts(\"enormous\");");
    let page_of = |id| course.read_uncoloured(&format!("out/feedback/{id}.html"));
    let page = page_of("secret");
    assert!(
        !page.contains("A change to") && !page.contains("line added") && !page.contains("enormous")
    );
    assert!(page_of("open").contains("puts(&quot;small"));
}

#[test]
fn printing_the_answer_is_no_fix() {
    for (answer, body) in [("42", "printf(\"%d\\n\", 41);"), ("prime", "puts(\"composite\");")] {
        let course = course_of("", &[("7", answer), ("11", answer)]);
        course.write("submissions/count/a.c", reading_n(body));
        assert_eq!(edits(&searched(&course, ""), "a"), "", "{body}");
    }
}

#[test]
fn an_edit_that_fails_a_fresh_seed_is_no_fix() {
    let right = reading_n("printf(\"%d\\n\", n > 1000 ? 0 : n + 1);");
    for (reference, expected) in
        [(right.as_str(), ""), (&right.replace("n > 1000", "0"), "4: printf(\"%d\\n\", n + 1);")]
    {
        let course = Course::new();
        course
            .write("problems/count.toml", "reference = 'right.c'\nseeds = [3, 5]")
            .write("problems/right.c", reference);
        course.write("submissions/count/a.c", reading_n("printf(\"%d\\n\", n - 1);"));
        let found = edits(&searched(&course, ""), "a");
        assert!(found == expected || expected.is_empty() && found.contains("1000"), "{found}");
    }
}

#[test]
fn an_edit_that_spoils_a_nearby_input_is_no_fix() {
    // `n - 1` fits the one case, and spoils the inputs around it, for which the program was right.
    let reference = reading_n("printf(\"%d\\n\", n - (n == 7));");
    for (setting, is_found) in [("", true), ("reference = 'right.c'", false)] {
        let course = Course::new();
        let case = "[[case]]\ninput = \"7\\n\"\noutput = \"6\\n\"\n";
        course.write("problems/count.toml", format!("{setting}\n{case}"));
        course.write("problems/right.c", &reference);
        course.write("submissions/count/a.c", reading_n("printf(\"%d\\n\", n);"));
        let found = edits(&searched(&course, ""), "a");
        assert_eq!(found == "4: printf(\"%d\\n\", n - 1);", is_found, "{found}");
    }
}

#[test]
fn an_edit_that_leaves_an_access_out_of_bounds_is_not_enough() {
    let course = course_of("", &[("3", "4"), ("4", "5")]);
    let body = "static volatile char spare[2];\n  (void) spare[n];\n  printf(\"%d\\n\", n - 1);";
    course.write("submissions/count/a.c", reading_n(body));
    if has_sanitizers() {
        assert_ne!(edits(&searched(&course, ""), "a"), "6: printf(\"%d\\n\", n + 1);");
    }
}

#[test]
fn a_fix_must_build_under_the_problems_flags() {
    let body = "int extra = 2;\n  n += extra;\n  printf(\"%d\\n\", n);";
    for (flags, is_found) in [("[]", true), ("['-Wall', '-Werror']", false)] {
        let course =
            course_of(&format!("[languages.c]\nflags = {flags}"), &[("3", "3"), ("8", "8")]);
        course.write("submissions/count/a.c", reading_n(body));
        assert_eq!(edits(&searched(&course, ""), "a") == "5: ", is_found, "{flags}");
    }
}

#[test]
fn in_the_example_class_eli_gets_a_line_without_the_known_mistake() {
    let course = Course::new();
    course
        .copy("problems/monster/statement.md")
        .copy("submissions/monster/ada.c")
        .copy("submissions/monster/bo")
        .copy("submissions/monster/eli.c");
    let problem = include_str!("../../problems/monster.toml");
    course.write("problems/monster.toml", problem.split("[[mistake]]").next().unwrap());
    let gradebook = searched(&course, "");
    let hint = &grade_of(&gradebook, "eli")["hints"][0];
    assert!(
        hint["code"] == "proven-fix" && (11..=13).contains(&hint["line"].as_u64().unwrap()),
        "{hint}"
    );
}
