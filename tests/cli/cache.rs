use crate::grade::{GRADE, echo_but, echo_course};
use crate::harness::{Course, Ran, case_verdicts, grade_of, verdicts};
use std::fs;
use std::process::Stdio;

fn graded_once() -> Course {
    let course = echo_course(Course::with_own_cache(), "");
    course.write("class/spaced.c", echo_but("putchar(' ')"));
    course.run(GRADE).says("2 builds, 6 executions");
    course
}

fn entries(course: &Course) -> Vec<std::path::PathBuf> {
    fs::read_dir(course.path("cache/seedjudge-entries"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect()
}

#[test]
fn a_second_grading_does_only_what_changed() {
    let course = graded_once();
    let with =
        |settings: &str| course.write("p.toml", format!("cases = 'cases'\n{settings}")).run(GRADE);
    with("").says("0 builds, 0 executions");
    let reweighed =
        with("points = 7\n[compare]\nmode = 'tokens'").says("0 builds, 0 executions").json();
    assert_eq!(grade_of(&reweighed, "spaced")["score"], 7.0);
    course.write("cases/9.in", "9\n").write("cases/9.out", "9\n");
    with("").says("0 builds, 2 executions");
    course.write("class/spaced.c", echo_but("n++"));
    with("").says("1 build, 4 executions");
    with("[limits]\ntime = '2s'").says("0 builds, 8 executions");
    with("[languages.c]\nflags = ['-O0']").says("2 builds, 8 executions");
    with("rand = 'msvc'").says("2 builds");
    course.run(&format!("{GRADE} --fresh")).says("2 builds, 8 executions");
}

#[test]
fn a_changed_header_or_compiler_is_never_served_stale() {
    let course = echo_course(Course::with_own_cache(), "");
    let install = |flag: &str| {
        let include = course.path("tools/include");
        course.wrap_gcc(&format!("set -- -isystem {} {flag} \"$@\"", include.display()));
    };
    let verdict = || {
        let ran = Ran::from(
            course.command(GRADE).env("PATH", course.path("tools/bin")).output().unwrap(),
        );
        grade_of(&ran.json(), "sum")["verdict"].clone()
    };
    install("-DCOMPILER=0");
    course
        .write(
            "class/sum/main.c",
            format!(
                "#include <site.h>\n#include \"own.h\"\n{}",
                echo_but("n += OWN + SITE + COMPILER")
            ),
        )
        .write("class/sum/own.h", "#define OWN 0")
        .write("tools/include/site.h", "#define SITE 0");
    assert_eq!(verdict(), "AC");
    course.write("class/sum/own.h", "#define OWN 1");
    assert_eq!(verdict(), "WA");
    course.write("tools/include/site.h", "#define SITE -1");
    assert_eq!(verdict(), "AC");
    install("-DCOMPILER=10");
    assert_eq!(verdict(), "WA");
}

#[test]
fn truncated_entries_are_made_again() {
    let course = graded_once();
    for entry in entries(&course) {
        let bytes = fs::read(&entry).unwrap();
        fs::write(entry, &bytes[..bytes.len() - 1]).unwrap();
    }
    assert_eq!(
        verdicts(&course.run(GRADE).says("2 builds, 6 executions").json()),
        "right:AC spaced:PE"
    );
    course.run(GRADE).says("0 builds, 0 executions");
}

#[test]
fn a_cache_that_cannot_be_written_costs_only_time() {
    let course = echo_course(Course::with_own_cache(), "");
    course.write("cache", "a file where the folder should be");
    assert_eq!(verdicts(&course.run(GRADE).exits(0).json()), "right:AC");
}

#[test]
fn two_graders_can_share_a_cache() {
    let course = echo_course(Course::with_own_cache(), "");
    let graders = [(); 2].map(|()| {
        course.command(GRADE).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    });
    for grader in graders {
        assert_eq!(verdicts(&Ran::from(grader.wait_with_output().unwrap()).json()), "right:AC");
    }
    course.run(GRADE).says("0 builds, 0 executions");
}

#[test]
fn over_its_cap_the_cache_drops_its_oldest_entries() {
    let course = echo_course(Course::with_own_cache(), "");
    course.write("cache/seedjudge-entries/old", vec![0; 2 << 20]);
    let grade =
        || Ran::from(course.command(GRADE).env("SEEDJUDGE_CACHE_MIB", "1").output().unwrap());
    grade().says("1 build");
    assert!(!course.path("cache/seedjudge-entries/old").exists());
    grade().says("0 builds, 0 executions");
}

#[test]
fn clearing_removes_our_entries_and_nothing_else() {
    let course = graded_once();
    course.write("cache/thesis.tex", "mine");
    course.run("cache show").says(&format!("entries  {}", entries(&course).len() - 1));
    course.run("cache clear").exits(0);
    course.run("cache").says("entries  0");
    assert_eq!(course.read("cache/thesis.tex"), "mine");
}

#[test]
fn the_cap_holds_while_a_class_is_graded() {
    let course = echo_course(Course::with_own_cache(), "");
    for case in 0..25 {
        course.write(&format!("cases/{case}.in"), format!("{case}\n"));
        course.write(&format!("cases/{case}.out"), format!("{case}\n"));
    }
    // Only without the sandbox can a program see the cache. It crashes if that is over 1 MiB.
    let source = r#"#include <glob.h>
        #include <stdio.h>
        #include <sys/stat.h>
        int main(void) {
            glob_t found; struct stat file; long size = 0; int n;
            if (glob("CACHE/*", 0, NULL, &found) || scanf("%d", &n) != 1) return 2;
            for (size_t i = 0; i < found.gl_pathc; i++)
                if (!stat(found.gl_pathv[i], &file)) size += file.st_size;
            printf("%d%*s", n, n == 7 ? 2 << 20 : 200 << 10, "!");
            return size > 1 << 20;
        }"#;
    let cache = course.path("cache/seedjudge-entries");
    course.write("class/loud.c", source.replace("CACHE", cache.to_str().unwrap()));
    let mut grading = course.command(&format!("{GRADE} --no-sandbox --jobs 1"));
    let gradebook = Ran::from(grading.env("SEEDJUDGE_CACHE_MIB", "1").output().unwrap()).json();
    let verdicts = case_verdicts(grade_of(&gradebook, "loud"));
    assert!(verdicts.len() >= 25 && verdicts.iter().all(|it| *it == "WA"), "{verdicts:?}");
    assert!(entries(&course).len() > 2, "nothing was stored");
}
