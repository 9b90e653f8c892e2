//! What works on a laptop works here, and what cannot is put down to the sandbox.

use super::*;
use crate::harness::{has, verdicts};

#[track_caller]
fn assert_sweep_passes(name: &str, source: &str) {
    let course = Course::with_own_cache();
    let zones = if fs::exists("/usr/share/zoneinfo/Asia/Tokyo").unwrap() { "yes" } else { "no" };
    // Twice, so that the second run meets whatever the first left.
    trial(&course, "", &[zones, &zones[..1]], "done", "time = '20s'");
    fs::remove_file(course.path("class/it.c")).unwrap();
    course.write(&format!("class/{name}"), source);
    for flags in ["--no-sandbox", "--jobs 1"] {
        let gradebook = gradebook(grading(&course, flags));
        let grade = grade_of(&gradebook, "library");
        assert_eq!(grade["verdict"], "AC", "{flags}: {:#} {}", grade["cases"][0], grade["build"]);
    }
}

#[test]
fn the_c_library_works() {
    assert_sweep_passes("library.c", include_str!("../../fixtures/sandbox/sweep/library.c"));
}

#[test]
fn the_cpp_library_works() {
    assert_sweep_passes("library.cpp", include_str!("../../fixtures/sandbox/sweep/library.cpp"));
}

#[test]
fn the_rust_library_works() {
    assert_sweep_passes("library.rs", include_str!("../../fixtures/sandbox/sweep/library.rs"));
}

#[test]
fn the_python_library_works() {
    if has("python3") {
        assert_sweep_passes("library.py", include_str!("../../fixtures/sandbox/sweep/library.py"));
    }
}

#[test]
fn a_virtual_environment_first_on_the_path_brings_its_packages() {
    if !has("python3") {
        return;
    }
    for options in ["--symlinks", "--copies"] {
        let course = Course::with_own_cache();
        // Without namespaces, root's cases cannot reach a Python in root's own home folder.
        let system = Some("/usr/bin/python3").filter(|path| fs::exists(path).unwrap());
        let mut python = course.program(system.unwrap_or("python3"));
        python.args(["-m", "venv", "--without-pip", options, "venv"]);
        Ran::from(python.output().unwrap()).exits(0);
        trial(&course, "", &["x"], "42", "time = '10s'");
        fs::remove_file(course.path("class/it.c")).unwrap();
        course.write("class/it.py", "import answer\nprint(answer.VALUE)\n");
        let version = fs::read_dir(course.path("venv/lib")).unwrap().next().unwrap().unwrap();
        for folder in ["", "venv"] {
            fs::set_permissions(course.path(folder), Permissions::from_mode(0o755)).unwrap();
        }
        let grade = || {
            let mut command = grading(&course, "");
            command.env("PATH", format!("{}:/usr/bin:/bin", absolute(&course, "venv/bin")));
            gradebook(command)
        };
        assert_eq!(verdicts(&grade()), "it:RE", "{options}");
        // Installing a package must not leave the failure in the cache.
        fs::write(version.path().join("site-packages/answer.py"), "VALUE = 42").unwrap();
        assert_eq!(verdicts(&grade()), "it:AC", "{options}");
    }
}

#[test]
fn a_failure_after_a_refusal_names_the_sandbox() {
    let course = Course::with_own_cache();
    // Not in `/tmp`, which is a program's own.
    let outside = tempfile::NamedTempFile::new_in("/var/tmp").unwrap();
    let outside = outside.path().display();
    let refusals = [
        ("daemon unborn".to_owned(), "start another process"),
        ("run /bin/true".to_owned(), "run another program"),
        ("socket 2".to_owned(), "use the network"),
        ("socket 1".to_owned(), "reach a service of this machine"),
        (format!("create {outside}"), "change a file outside"),
        (format!("chmod {outside}"), "change a file outside"),
        ("mkdir ../../../../../../../../proc/beside".to_owned(), "change a file outside"),
        ("watch .".to_owned(), "make system call"),
    ];
    let mut actions: Vec<_> = refusals.iter().map(|refusal| refusal.0.as_str()).collect();
    actions.extend(["read absent", "create absent/file", "chmod absent"]);
    trial(&course, PROBE, &actions, "allowed", "");
    // The second grading is served from the cache.
    for _ in 0..2 {
        let gradebook = gradebook(grading(&course, "--jobs 1"));
        for (index, action) in actions.iter().enumerate() {
            let case = &grade_of(&gradebook, "it")["cases"][index];
            let reason = case["reason"].as_str().unwrap();
            let named = reason.split_once("the sandbox did not let it ").map(|parts| parts.1);
            match refusals.get(index) {
                Some((_, what)) => {
                    assert!(named.is_some_and(|it| it.contains(what)), "{action}: {reason}")
                }
                None => assert_eq!(named, None, "{action}"),
            }
        }
    }
}

#[test]
fn only_a_student_who_failed_after_a_refusal_needs_attention() {
    let course = Course::with_own_cache();
    let program = |body: &str| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(void) {{ {body} }}"
        )
    };
    trial(&course, &program(r#"puts("done"); system("pause");"#), &["x"], "done", "");
    course.write("class/forks.c", program(r#"if (fork() > 0) puts("done");"#)).write(
        "class/liar.c",
        program(r#"fputs("fork: Operation not permitted", stderr); abort();"#),
    );
    assert_eq!(verdicts(&gradebook(grading(&course, ""))), "forks:WA it:AC liar:RE");
    let table = course.run("grade class --problem problem.toml").exits(0).stdout;
    let attention = table.split_once("Needs attention").expect(&table).1;
    assert!(attention.contains("forks: ") && attention.contains("sandbox"), "{table}");
    assert!(!attention.contains("liar") && !attention.contains("it: "), "{table}");
    assert!(!table.contains("without printing anything"), "{table}");
}

#[test]
fn without_a_broker_files_work_and_nothing_more_is_allowed() {
    let course = Course::with_own_cache();
    let outside = absolute(&course, "outside");
    course.write("outside", "");
    remove_permissions_as_a_guard(&course);
    let without_broker = || {
        let mut command = grading(&course, "");
        command.env("SEEDJUDGE_BROKER", "off");
        command
    };
    assert_all(
        "allowed",
        &course,
        &["create file".into(), "mkdir folder".into()],
        without_broker(),
    );
    let actions = ["socket 1".into(), format!("chmod {outside}"), format!("utime {outside}")];
    assert_all("denied", &course, &actions, without_broker());
    fs::remove_dir_all(course.path("cases")).unwrap();
    trial(&course, PROBE, &["daemon unborn"], "denied", "");
    assert_eq!(verdicts(&gradebook(without_broker())), "it:AC");
}
