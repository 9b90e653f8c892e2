use crate::harness::{Course, Ran, case_verdicts, grade_of, on_path, verdicts};
use std::process::Stdio;

const ECHO: &str =
    "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }";
pub const GRADE: &str = "grade class --problem p.toml --json -";

/// A course whose answers are its inputs: 1, 2 and 3 in `cases`, and 4 and 5 in `more`.
pub fn echo_course(course: Course, settings: &str) -> Course {
    for number in 1..=5 {
        let folder = if number <= 3 { "cases" } else { "more" };
        for ending in ["in", "out"] {
            course.write(&format!("{folder}/{number}.{ending}"), format!("{number}\n"));
        }
    }
    course.write("p.toml", format!("cases = 'cases'\n{settings}")).write("class/right.c", ECHO);
    course
}

pub fn echo_but(statement: &str) -> String {
    ECHO.replace("printf", &format!("{statement}; printf"))
}

#[test]
fn the_example_class_earns_every_verdict_but_one() {
    let course = Course::new();
    course.copy("problems/monster.toml").copy("problems/monster").copy("submissions/monster");
    assert_eq!(
        verdicts(&course.run("grade --json -").exits(0).json()),
        "ada:AC bo:AC chen:AC dara:AC eli:WA fay:WA gus:WA hana:PE ivo:TLE jun:MLE kim:OLE lea:RE milo:CE"
    );
}

#[test]
fn each_language_gets_the_problems_rand() {
    let show = "srand(-7); rand(); printf(\"%d %d\\n\", rand(), RAND_MAX);";
    for (rand, number, largest) in [("glibc", 188151887, i32::MAX), ("msvc", 30784, 32767)] {
        let course = Course::new();
        course
            .write("p.toml", format!("cases = 'cases'\nrand = '{rand}'"))
            .write("cases/1.in", "\n")
            .write("cases/1.out", format!("{number} {largest}\n"))
            .write("class/c.c", format!("#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ {show} }}"))
            .write("class/cpp.cpp", format!("#include <cstdio>\n#include <cstdlib>\nint main() {{ {show} }}"))
            .write("class/math.cpp", format!("#include <cstdio>\n#include <cmath>\nint main() {{ {show} }}"))
.write("class/rust.rs", format!(
                "extern \"C\" {{ fn srand(seed: i32); fn rand() -> i32; }}\n\
                 fn main() {{ unsafe {{ srand(-7); rand(); println!(\"{{}} {largest}\", rand()); }} }}"));
        assert_eq!(verdicts(&course.run(GRADE).json()), "c:AC cpp:AC math:AC rust:AC", "{rand}");
    }
}

#[test]
fn a_c_program_may_define_random_or_rand_and_use_posix() {
    let course = echo_course(
        Course::new(),
        "[languages.c]\nflags = ['-std=gnu17', '-Werror=implicit-function-declaration']",
    );
    let with = |definition: &str, statement| {
        format!(
            "#include <math.h>\n#include <stdlib.h>\n#include <string.h>\n{definition}\n{}",
            echo_but(statement)
        )
    };
    course
        .write(
            "class/own-random.c",
            with(
                "/* random() */ int random(int a, int b) { return a + b; }",
                "n = random(n, strlen(strdup(\"abc\"))) - (int)M_PI",
            ),
        )
        .write(
            "class/libm.c",
            format!("double cbrt(double);\n{}", echo_but("n = cbrt(n * n * n) + 0.5")),
        )
        .write("class/own-rand.c", with("int rand(void) { return 0; }", "n += rand()"))
        .write(
            "class/posix-random.c",
            with("", "srand(n); long first = random(); srandom(n); n += first != rand()"),
        );
    assert_eq!(
        verdicts(&course.run(GRADE).json()),
        "libm:AC own-rand:AC own-random:AC posix-random:AC right:AC"
    );
}

#[test]
fn a_projects_header_folders_are_searched_after_the_systems() {
    let course = echo_course(Course::new(), "");
    course
        .write(
            "class/project/src/main.c",
            format!("#include \"math.h\"\n#include \"zero.h\"\n{}", echo_but("n += ZERO * M_PI")),
        )
        .write("class/project/include/zero.h", "#define ZERO 0")
        .write("class/project/include/math.h", "#error not this one");
    assert_eq!(verdicts(&course.run(GRADE).json()), "project:AC right:AC");
}

#[test]
fn groups_score_by_share_or_all_or_nothing() {
    let hidden = "points = 30\n[[group]]\nname = 'more'\nhidden = true\ncases = 'more'\npoints = 70\nscoring = 'all'";
    let course = echo_course(Course::new(), hidden);
    course
        .write("class/two.c", echo_but("n += n == 2"))
        .write("class/four.c", echo_but("n += n == 4"));
    let gradebook = course.run(GRADE).exits(0).json();
    assert_eq!(
        ["right", "two", "four"].map(|id| grade_of(&gradebook, id)["score"].as_f64().unwrap()),
        [100.0, 90.0, 30.0]
    );
    assert_eq!(grade_of(&gradebook, "four")["cases"][3]["hidden"], true);
}

#[test]
fn giving_up_skips_the_same_cases_with_any_number_of_workers() {
    let settings = "give_up_after = 2\n[limits]\ntime = '50ms'\n[[group]]\nname = 'more'\ncases = 'more'\npoints = 1";
    let course = echo_course(Course::with_own_cache(), settings);
    course.write(
        "class/slow.c",
        format!("#include <time.h>\n{}", echo_but("while (n != 2 && n != 5 && clock() < 3000000)")),
    );
    for jobs in [1, 6] {
        let gradebook = course.run(&format!("{GRADE} --fresh --jobs {jobs}")).exits(0).json();
        assert_eq!(case_verdicts(grade_of(&gradebook, "slow")), ["TLE", "AC", "TLE", "TLE", "-"]);
    }
}

#[test]
fn a_missing_or_broken_compiler_leaves_only_its_language_ungraded() {
    let course = echo_course(Course::new(), "");
    course
        .write("class/cpp.cpp", ECHO)
        .write("class/rust.rs", "fn main() {}")
        .write("tools/bin/.keep", "");
    std::os::unix::fs::symlink(on_path("gcc").unwrap(), course.path("tools/bin/gcc")).unwrap();
    std::os::unix::fs::symlink(on_path("true").unwrap(), course.path("tools/bin/g++")).unwrap();
    let ran =
        Ran::from(course.command(GRADE).env("PATH", course.path("tools/bin")).output().unwrap());
    let gradebook = ran.exits(3).says("no rustc on PATH").says("g++ does not work").json();
    assert_eq!(verdicts(&gradebook), "cpp:JE right:AC rust:JE");
    assert!(grade_of(&gradebook, "cpp")["score"].is_null());
}

#[test]
fn a_flag_that_the_compiler_does_not_know_is_nobodys_zero() {
    let course = echo_course(Course::new(), "[languages.c]\nflags = ['-std=c18000']");
    course.run(GRADE).exits(2).says("p.toml").says("c18000");
}

#[test]
fn odd_submissions_are_graded_or_listed_and_stop_nobody() {
    let course = echo_course(Course::new(), "");
    for name in [
        "王 小明.c",
        "-o.c",
        "@x.c",
        "=1+1.c",
        "esc\x1b[2J.c",
        "seedjudge-program/seedjudge-program.c",
    ] {
        course.write(&format!("class/{name}"), ECHO);
    }
    course
        .write("class/empty.c", "")
        .write("class/binary.c", b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0\x03\0");
    let table = course
        .run("grade class --problem p.toml --json g.json --csv g.csv")
        .exits(3)
        .says("王 小明")
        .stdout;
    let gradebook = serde_json::from_str(&course.read("g.json")).unwrap();
    let all = verdicts(&gradebook);
    assert_eq!((all.matches(":AC").count(), all.matches(":JE").count()), (7, 2), "{all}");
    assert!(!table.contains('\x1b') && course.read("g.csv").contains("'=1+1"));
}

#[test]
fn a_missing_or_empty_class_is_bad_input() {
    let course = echo_course(Course::new(), "");
    std::fs::create_dir(course.path("nobody")).unwrap();
    course.run("grade nowhere --problem p.toml").exits(2).says("nowhere");
    course.run("grade nobody --problem p.toml").exits(2).says("nobody");
    course.run("grade class").exits(2).says("--problem");
}

#[test]
fn a_closed_pipe_is_quiet_and_files_are_still_written() {
    let course = echo_course(Course::new(), "");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = course.command("grade class --problem p.toml --csv g.csv");
    let ran = Ran::from(command.stdout(writer).stderr(Stdio::piped()).output().unwrap()).exits(0);
    assert!(!ran.stderr.contains("pipe") && course.read("g.csv").contains("right"), "{ran:?}");
}

#[test]
fn a_precompiled_header_hides_no_missing_include() {
    let course = echo_course(Course::with_own_cache(), "");
    let main =
        "int main() { int n; std::cin >> n; std::map<int, int> m{{0, n}}; std::cout << m[0]; }";
    for index in 0..4 {
        course.write(
            &format!("class/{index}.cpp"),
            format!("// {index}\n#include <iostream>\n#include <map>\n{main}"),
        );
    }
    course.write("class/forgot.cpp", format!("#include <iostream>\n{main}"));
    assert_eq!(verdicts(&course.run(GRADE).json()), "0:AC 1:AC 2:AC 3:AC forgot:CE right:AC");
}
