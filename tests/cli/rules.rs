//! `[[rule]]`, through every command that knows cases.

use crate::harness::{Course, case_verdicts, grade_of, has};

const LOOP: &str = "#include <stdio.h>\nint main(void) { int n, s = 0;\nif (scanf(\"%d\", &n) != 1) return 1;\nwhile (n) s += n--;\nprintf(\"%d\\n\", s); }\n";
const RECURSIVE: &str = "#include <stdio.h>\nint sum(int n) { return n ? n + sum(n - 1) : 0; } // while\nint main(void) { int n; if (scanf(\"%d\", &n) == 1) printf(\"%d\\n\", sum(n)); }\n";

fn course(rules: &str) -> Course {
    let course = Course::new();
    course.write("p.toml", format!("reference = 'class/ada.c'\npoints = 80\n[[case]]\nname = 'four'\ninput = \"4\\n\"\n{rules}"));
    course.write("class/ada.c", RECURSIVE).write("class/bo.c", LOOP);
    course
}

#[test]
fn a_rule_with_points_is_a_case_whose_reason_gives_the_line() {
    let course = course(
        "[[rule]]\nforbid = ['goto', 'while']\npoints = 15\n[[rule]]\nrequire = ['builds', 'no-warnings']\npoints = 5",
    );
    course
        .write("class/cy.c", RECURSIVE.replace("int n;", "int n, spare;"))
        .write("class/dee.c", "int main( {");
    let book = course.run("grade class -p p.toml --out lab --junit j.xml --json -").exits(0).json();
    let scores =
        ["ada", "bo", "cy", "dee"].map(|id| grade_of(&book, id)["score"].as_f64().unwrap());
    assert_eq!(scores, [100.0, 85.0, 95.0, 0.0]);
    let (bo, reason) = (grade_of(&book, "bo"), "line 4 of bo.c uses `while`, which is not allowed");
    assert_eq!((case_verdicts(bo), &bo["verdict"]), (vec!["AC", "WA", "AC"], &"WA".into()));
    assert_eq!(bo["cases"][1]["reason"], reason);
    assert!(course.read("lab/feedback/bo.txt").contains(reason));
    assert!(course.read("j.xml").contains("name=\"forbid goto, while\""));
    assert!(
        course
            .read("lab/feedback/cy.txt")
            .contains("line 3 of cy.c gets a warning: unused variable")
    );
    course.run("diff class/bo.c -p p.toml --case 'forbid goto, while'").exits(1).says(reason);
    course.run("diff class/bo.c -p p.toml --case four").exits(0);
}

#[test]
fn breaking_a_rule_without_points_scores_0_and_a_regrade_follows_the_rule() {
    let course = course("");
    course.run("grade class -p p.toml --out lab").exits(0);
    course.write("p.toml", course.read("p.toml") + "[[rule]]\nrequire = ['recursion']");
    let ran = course.run("grade class -p p.toml --out lab --json -").exits(0);
    assert_eq!(
        ["ada", "bo"].map(|id| grade_of(&ran.json(), id)["score"].as_f64().unwrap()),
        [80.0, 0.0]
    );
    assert!(course.read("lab/changes.txt").contains("bo"));
    assert!(course.read("lab/feedback/bo.txt").contains("scores 0, because it breaks the rule"));
}

#[test]
fn a_rule_is_judged_though_the_cases_before_it_are_skipped() {
    let course = course(
        "[[case]]\nname = 'five'\ninput = \"5\\n\"\n[[rule]]\nforbid = ['goto']\npoints = 20\n[limits]\ntime = '0.1s'",
    );
    course.write("p.toml", format!("give_up_after = 1\n{}", course.read("p.toml")));
    course.write(
        "slow/cy.c",
        "#include <time.h>\nint main(void) { while (clock() < 3 * CLOCKS_PER_SEC) {} }",
    );
    let book = course.run("grade slow -p p.toml --json -").exits(0).json();
    assert_eq!(case_verdicts(grade_of(&book, "cy")), ["TLE", "-", "AC"]);
    assert_eq!(grade_of(&book, "cy")["score"], 20.0);
}

#[test]
fn check_holds_the_reference_to_the_rules_and_a_bundle_carries_them() {
    course("[[rule]]\nrequire = ['loops']").run("check p.toml").exits(1).says("must use `loops`");
    let course = course("[[rule]]\nforbid = ['loops']");
    course.run("check p.toml").exits(0).says("the reference keeps 1 rule");
    course.run("bundle p.toml --out handout").exits(0);
    course.run("diff class/bo.c -p handout/problems/p.toml").exits(1).says("line 4 of bo.c");
}

#[test]
fn a_mistyped_rule_does_not_pass_in_silence() {
    let said = |rule: &str| course(&format!("[[rule]]\n{rule}")).run("grade class -p p.toml");
    said("require = ['recursoin']").exits(2).says("p.toml:7").says("did you mean `recursion`");
    said("forbids = ['goto']").exits(2).says("`forbid`");
    said("forbid = ['goto, qsort']").exits(2).says("a string of its own");
    said("forbid = ['no-warnings']").exits(2).says("move it to `require`");
    said("points = 5").exits(2).says("forbids and requires nothing");
    said("forbid = ['qsrot']").exits(0).says("did you mean `qsort`");
    course("[[rule]]\nforbid = ['qsrot']").run("check p.toml").says("did you mean `qsort`");
}

#[test]
fn rules_alone_make_a_problem_in_any_language() {
    let course = Course::new();
    course.write("p.toml", "[[rule]]\nforbid = ['sort', 'sorted']\npoints = 3\n[[rule]]\nrequire = ['no-warnings']\npoints = 1");
    course.write("class/rs.rs", "fn main() {\nlet mut v = [1];\nv.sort(); let spare = 1; }");
    course.write(
        "class/cc.cpp",
        "#include <algorithm>\n#define S std::sort\nint main() { int v[1] = {1}; S(v, v + 1); }",
    );
    let mut ids = vec!["rs", "cc"];
    if has("python3") {
        course.write("class/py.py", "s = sorted\nprint(s is 1)");
        ids.push("py");
    }
    let book = course.run("grade class -p p.toml --out lab --json -").exits(0).json();
    for id in ids {
        assert_eq!(
            case_verdicts(grade_of(&book, id)),
            ["WA", if id == "cc" { "AC" } else { "WA" }],
            "{id}"
        );
    }
    course.run("check p.toml").exits(0);
}

#[test]
fn a_rule_gives_no_points_for_code_that_never_runs() {
    let course = course(
        "[[rule]]\nrequire = ['recursion']\npoints = 15\n[[rule]]\nforbid = ['goto']\npoints = 5",
    );
    course
        .write("class/decoy.c", format!("{LOOP}int down(int n) {{ return down(n - 1); }}"))
        .write("class/empty.c", "int main(void) { return 0; }")
        .write("class/hello.c", "#include <stdio.h>\nint main(void) { puts(\"Hello\"); }")
        .write("class/wrong.c", RECURSIVE.replace("n + sum", "n - sum"));
    let book = course.run("grade class -p p.toml --json -").exits(0).json();
    let scores =
        ["ada", "decoy", "empty", "hello", "wrong"].map(|id| &grade_of(&book, id)["score"]);
    assert_eq!(scores, [100.0, 85.0, 0.0, 0.0, 20.0]);
    let reason = &grade_of(&book, "decoy")["cases"][1]["reason"];
    assert!(reason.as_str().unwrap().ends_with("only in code that never runs"), "{reason}");
}

#[test]
fn a_function_runs_when_the_teachers_code_calls_it() {
    let course = Course::new();
    let rule = "[[rule]]\nrequire = ['recursion']\npoints = 5";
    course.write("p.toml", format!("[[case]]\ncall = 'sum(3)'\nreturns = 6\n{rule}"));
    course.write("class/ada.c", "int sum(int n) { return n ? n + sum(n - 1) : 0; }");
    course.write("class/bo.c", "int f(void) { return f(); }\nint sum(int n) { return n + n; }");
    let book = course.run("grade class -p p.toml --json -").exits(0).json();
    let verdicts = ["ada", "bo"].map(|id| case_verdicts(grade_of(&book, id)));
    assert_eq!(verdicts, [["AC", "AC"], ["AC", "WA"]]);
}

#[test]
fn a_constant_or_old_c_costs_nothing_and_a_sized_vector_is_a_global() {
    let course = Course::new();
    course.write("p.toml", "[[case]]\nexit = 0\n[[rule]]\nforbid = ['max', 'globals']");
    course
        .write("class/constant.c", "char *const NAME = \"x\";\nint main() {}")
        .write("class/old.c", "f(int n) { int k = n; return k; }\nmain() { return f(0); }")
        .write(
            "class/limit.cpp",
            "#include <limits>\nint main() { std::numeric_limits<int>::max(); }",
        )
        .write(
            "class/memo.cpp",
            "#include <vector>\nconst int N = 2;\nstd::vector<int> memo(N);\nint main() {}",
        );
    let book = course.run("grade class -p p.toml --json -").exits(0).json();
    let verdicts = ["constant", "old", "limit", "memo"].map(|id| &grade_of(&book, id)["verdict"]);
    assert_eq!(verdicts, ["AC", "AC", "AC", "WA"]);
}
