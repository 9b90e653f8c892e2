use super::*;
use crate::grade::echo_but;

/// C under another name, so that these tests need no more than gcc.
const SEA: &str = "[languages.sea]\nextensions = ['sea']
    build = ['gcc', '-xc', '{sources}', '-o', '{output}']\nrun = ['{output}']";
const TRIAL: &str = "trial = 'int puts(const char *); int main(void) { puts(\"ok\"); }'";
const SHELL: &str = "[languages.shell]\nextensions = ['shell']\nrun = ['sh', '{main}']";

fn sea_class(settings: &str) -> Course {
    let course = echo_course(Course::new(), settings);
    course.write("class/broken.sea", echo_but("n = m")).write("class/good/a.sea", echo_but(""));
    course
}

#[test]
fn a_described_language_is_built_run_and_named_in_the_gradebook() {
    let course = sea_class(&format!("allow = ['c', 'sea', 'shell']\n{SEA}\n{SHELL}"));
    course
        .write("class/script.shell", "read n\r\necho $n\r\n")
        .write("class/wrong.shell", "echo 1");
    let gradebook = course.run(GRADE).exits(0).json();
    assert_eq!(verdicts(&gradebook), "broken:CE good:AC right:AC script:AC wrong:WA");
    assert_eq!(grade_of(&gradebook, "script")["language"], "shell");
    assert!(gradebook["compilers"]["sea"].is_string());
    course.write("book.json", gradebook.to_string()).run("report book.json").exits(0);
}

#[test]
fn a_bundle_and_the_problems_own_programs_have_the_language_too() {
    let course = Course::new();
    course.write("p.toml", format!("reference = 'r.shell'\nseeds = [4]\n{SHELL}"));
    course.write("r.shell", "read n; echo $n").write("mine.shell", "echo 4");
    course.run("bundle p.toml --out handout").exits(0);
    course.run("diff mine.shell -p handout/problems/p.toml").exits(0).says("AC");
}

#[test]
fn a_broken_description_is_never_the_students_fault() {
    let misspelt = SEA.replace("-xc", "--no-such-flag");
    for (settings, advice) in [
        (misspelt.clone(), "Add `trial`"),
        (format!("{misspelt}\n{TRIAL}"), "Correct [languages.sea]"),
        (SEA.replace("gcc", "no-such-compiler"), "no no-such-compiler on PATH"),
        (
            "[languages.sea]\nextensions = ['sea']\nrun = ['sh', '--no-such-flag', '{main}']"
                .to_owned(),
            "Correct [languages.sea]",
        ),
    ] {
        let gradebook = sea_class(&settings).run(GRADE).exits(3).says(advice).json();
        assert_eq!(verdicts(&gradebook), "broken:JE good:JE right:AC");
    }
}

#[test]
fn a_failed_trial_names_the_path_to_make_readable() {
    let library = tempfile::tempdir().unwrap();
    let open = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(library.path(), open).unwrap();
    let prelude = library.path().join("prelude");
    std::fs::write(&prelude, "one=1").unwrap();
    let run = format!("['sh', '-c', '. {}; . ./$0', '{{main}}']", prelude.display());
    let settings = format!("[languages.x]\nextensions = ['x']\nrun = {run}");
    let course = one_case(&settings);
    course.write("class/ada.x", "echo $one");
    let key = format!("readable = [{prelude:?}]");
    course.run("grade class -p p.toml").exits(3).says("readable");
    let note = grade_of(&course.run(GRADE).json(), "ada")["notes"][0].as_str().unwrap().to_owned();
    assert!(note.ends_with(&key), "{note}");
    course.write("p.toml", format!("cases = 'cases'\n{settings}\n{key}"));
    assert_eq!(verdicts(&course.run(GRADE).json()), "ada:AC");
}

#[test]
fn a_description_that_cannot_work_is_refused_as_it_is_read() {
    for (table, cause) in [
        ("[languages.x]\nrun = ['x', '{main}']", "needs `extensions`"),
        ("[languages.x]\nextensions = ['x']", "needs `run`"),
        ("[languages.x]\nextensions = ['x']\nrun = ['x', '{file}']", "{file}"),
        ("[languages.x]\nextensions = ['x']\nrun = ['x']", "{main}"),
        ("[languages.x]\nextensions = ['x']\nrun = ['{output}']", "no `build` writes"),
        ("[languages.x]\nextensions = ['x']\nrun = ['./x', '{main}']", "whole path"),
        ("[languages.x]\nextensions = ['x']\nrun = ['x', '{main}']\nflags = ['-a']", "{flags}"),
        ("[languages.c]\nrun = ['tcc', '{main}']", "is built in"),
        ("[languages.'a b']", "name of a language"),
    ] {
        one_case(table).write("class/a.c", "").run(GRADE).exits(2).says(cause).says("p.toml:");
    }
}

#[test]
fn a_language_that_the_problem_lacks_is_named_with_its_key() {
    let course = echo_course(Course::new(), "");
    course.write("class/ada.js", "1").write("class/bo/main.kt", "1");
    let gradebook = course.run(GRADE).exits(3).json();
    assert_eq!(verdicts(&gradebook), "ada:JE bo:JE right:AC");
    let note = grade_of(&gradebook, "ada")["notes"][0].to_string();
    assert!(note.contains("JavaScript") && note.contains("[languages.js]"), "{note}");
    assert!(grade_of(&gradebook, "bo")["notes"][0].to_string().contains("Kotlin"));
}

/// With the recipe that seedjudge knows, and with the one that the manual spells out.
fn assert_recipe(id: &str, ending: &str, right: &str) {
    let manual = include_str!("../../../docs/languages.md");
    let heading = format!("[languages.{id}]\nextensions");
    let spelt = manual.find(&heading).map(|start| manual[start..].split_once("```").unwrap().0);
    let known = format!("[languages.{id}]");
    for settings in [&*known].into_iter().chain(spelt) {
        let course = one_case(settings);
        course
            .write(&format!("class/a.{ending}"), right)
            .write(&format!("class/b.{ending}"), "} (");
        assert_eq!(verdicts(&course.run(GRADE).json()), "a:AC b:CE", "{settings}");
    }
}

#[test]
fn the_recipe_for_javascript_works() {
    if has("node") {
        let deep = "const depth = n => n && 1 + depth(n - 1); depth(200000);";
        assert_recipe("js", "js", &format!("{deep} console.log(+require('fs').readFileSync(0))"));
    }
}

#[test]
fn the_recipe_for_go_works() {
    if has("go") {
        let source =
            "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n) }";
        assert_recipe("go", "go", source);
    }
}
