//! `[[case]]`: arguments, files, exit status, standard error, written files and patterns.

use super::{course, failure, graded, program};
use crate::harness::{case_verdicts, grade_of, verdicts};

#[test]
fn arguments_and_files_reach_the_program_and_each_case_has_its_own() {
    let case = |name, word, output| {
        format!(
            "[[case]]\nargs = ['{name}', '{word}']\nfiles = ['data/a.txt', 'data/deep']\noutput = '{output}'\n"
        )
    };
    let problem = case("a.txt", "$x y", "A $x y")
        + &case("deep/er/b.txt", "", "B")
        + &case("a.txt", "z", "A z");
    let spoils = "FILE *f = fopen(argv[1], \"r+\"); printf(\"%c %s\", getc(f), argv[2]); rewind(f); putc('?', f);";
    let course = course(&problem, &[("ada", spoils)]);
    course.write("data/a.txt", "A\n").write("data/deep/er/b.txt", "B\n");
    assert_eq!(case_verdicts(grade_of(&graded(&course), "ada")), ["AC", "AC", "AC"]);
    // The cache must notice a changed file.
    course.write("data/deep/er/b.txt", "C\n");
    assert_eq!(case_verdicts(grade_of(&graded(&course), "ada")), ["AC", "WA", "AC"]);
}

#[test]
fn the_exit_status_and_standard_error_are_judged() {
    let usage = |status| format!("fputs(\"Usage: x\\n\", stderr); return {status};");
    let [one, two, zero] = [1, 2, 0].map(usage);
    let class = [
        ("crash", "abort();"),
        ("mute", "puts(\"Usage\"); return 1;"),
        ("one", &one),
        ("two", &two),
        ("zero", &zero),
    ];
    let problem = "[[case]]\nexit = 'nonzero'\n[[case]]\nexit = 1\nstderr = { contains = 'Usage' }";
    let gradebook = graded(&course(problem, &class));
    assert_eq!(verdicts(&gradebook), "crash:RE mute:WA one:AC two:WA zero:WA");
    assert_eq!(failure(&gradebook, "mute"), "WA in standard error, `Usage` is missing");
    assert_eq!(
        failure(&gradebook, "two"),
        "WA it should exit with status 1; it exited with status 2"
    );
    assert!(failure(&gradebook, "zero").contains("a status other than 0"));
    for id in ["mute", "two", "zero"] {
        assert_eq!(grade_of(&gradebook, id)["hints"].to_string(), "[]", "{id}");
    }
}

#[test]
fn a_written_file_must_be_the_programs_own_plain_file() {
    let writes = |text| format!("fputs(\"{text}\", fopen(\"out.csv\", \"a\"));");
    let [right, wrong, spaced] = ["a,1\\nb 2\\n", "a,1\\nb 3\\n", "a,1\\nb  2\\n"].map(writes);
    let class = [
        ("huge", "FILE *f = fopen(\"out.csv\", \"w\"); fseek(f, 40 << 20, SEEK_SET); putc(1, f);"),
        ("link", "symlink(\"want.csv\", \"out.csv\");"),
        ("none", ""),
        ("spaced", &spaced),
        ("wrong", &wrong),
    ];
    let course = course(
        "[[case]]\nfiles = ['want.csv']\nwrites = { 'out.csv' = { file = 'want.csv' } }",
        &class,
    );
    course.write("want.csv", "a,1\r\nb 2\r\n");
    course.write("class/right/main.c", program(&right)).write("class/right/out.csv", "stale\n");
    course.write("class/ready/main.c", program("fopen(\"out.csv\", \"r\");"));
    course.write("class/ready/out.csv", "a,1\nb 2\n");
    let gradebook = graded(&course);
    assert_eq!(
        verdicts(&gradebook),
        "huge:OLE link:WA none:WA ready:WA right:AC spaced:PE wrong:WA"
    );
    assert_eq!(failure(&gradebook, "none"), "WA out.csv was not written");
    assert_eq!(grade_of(&gradebook, "none")["hints"].to_string(), "[]");
    assert_eq!(
        failure(&gradebook, "link"),
        "WA out.csv is a link or a folder, and should be a plain file"
    );
    assert!(
        failure(&gradebook, "wrong").starts_with("WA in out.csv, output line 2 should be `b 2`")
    );
    assert_eq!(graded(&course)["problems"], gradebook["problems"], "from the cache");
}

#[test]
fn the_reference_says_which_files_a_glob_stands_for() {
    let writes = |count, last| {
        format!(
            "for (int i = 0; i < {count}; i++) {{ char s[9]; sprintf(s, \"%d.bin\", i);
             fprintf(fopen(s, \"w\"), \"%c%c\", 0, i == 1 ? {last} : 7); }} fopen(\"log\", \"w\");"
        )
    };
    let [right, few, many, blank] = [(2, 32), (1, 32), (3, 32), (2, 9)].map(|(a, b)| writes(a, b));
    let class = [("blank", &*blank), ("few", &few), ("many", &many), ("right", &right)];
    let gradebook =
        graded(&course("reference = 'class/right.c'\n[[case]]\nwrites = ['*.bin']", &class));
    assert_eq!(failure(&gradebook, "right"), "none");
    assert_eq!(failure(&gradebook, "few"), "WA 1.bin was not written");
    assert_eq!(failure(&gradebook, "many"), "WA 2.bin should not be written");
    assert_eq!(
        failure(&gradebook, "blank"),
        "WA in 1.bin, the byte at offset 1 should be 0x20, not 0x09"
    );
}

#[test]
fn extract_compares_only_what_its_groups_capture() {
    let problem = "[compare]\nextract = '(-?\\d+) is the median'\n[[case]]\noutput = 'Numbers? 2 is the median'";
    let class = [
        ("chatty", "puts(\"Enter 3 numbers > 2 is the median.\\nBye\");"),
        ("hedges", "puts(\"2 is the median\\n3 is the median\");"),
        ("other", "puts(\"The median is 2\");"),
        ("wrong", "puts(\"Numbers? -2 is the median\");"),
    ];
    let course = course(problem, &class);
    let gradebook = graded(&course);
    assert_eq!(verdicts(&gradebook), "chatty:AC hedges:WA other:WA wrong:WA");
    assert_eq!(failure(&gradebook, "other"), "WA the output has nothing like `2 is the median`");
    // Otherwise a class of empty outputs would pass.
    course.write("p.toml", problem.replace("Numbers? 2 is the median", "2"));
    course.run("grade class -p p.toml").exits(2).says("`extract` finds nothing in any answer");
}

#[test]
fn a_bad_case_is_refused_with_its_line_before_any_build() {
    let faults = [
        ("output = { regex = '(' }", ":3: this is not a regular expression"),
        ("output = { regx = 'a' }", ":3: there is no setting `regx`"),
        ("output = { regex = 'a', contains = 'b' }", ":3: a matcher has exactly one of"),
        ("output = 7", ":3: `output` takes text or a matcher"),
        ("output = { file = 'gone' }", ":3: cannot read gone"),
        ("input = { file = 'gone' }\nexit = 0", ":3: cannot read gone"),
        ("files = ['gone']", ":3: cannot read gone"),
        ("files = ['p.toml', './p.toml']", ":3: two of this case's files are called p.toml"),
        ("writes = { '../x' = 'a' }", ":3: `../x` is not a path inside the working folder"),
        ("writes = { '/etc/x' = 'a' }", ":3: `/etc/x` is not a path inside"),
        ("writes_no_other = ['a/../../*']", ":3: `a/../../*` is not a path inside"),
        ("writes = ['*.jpg']", ":3: a list in `writes` means the reference's files"),
        ("exit = 256", ":3: `exit` takes a number from 0 to 255"),
        ("args = '-l'", ":3: `args` takes a list"),
        ("args = ['-l']", ":1: the case `a` checks nothing"),
        ("output = { ignore = true }", ":1: the case `a` checks nothing"),
        ("exit = 1\n[[case]]\nname = 'a'\nexit = 2", ":4: two cases are named"),
    ];
    let course = course("", &[("ada", "")]);
    for (lines, error) in faults {
        course.write("p.toml", format!("[[case]]\nname = 'a'\n{lines}"));
        let mut without_compilers = course.command("grade class -p p.toml");
        let ran = without_compilers.env("PATH", "").output().unwrap();
        crate::harness::Ran::from(ran).exits(2).says(&format!("p.toml{error}"));
    }
}

#[test]
fn a_reference_that_ends_otherwise_than_the_case_says_is_the_teachers_error() {
    let course = course("reference = 'class/ada.c'\n[[case]]\nargs = []", &[("ada", "return 3;")]);
    course.run("grade class -p p.toml").exits(2).says("add exit = 3 to the case on line 2");
    course.write("p.toml", "reference = 'class/ada.c'\n[[case]]\nexit = 3\nwrites = ['*.txt']");
    course.run("grade class -p p.toml").exits(2).says("the reference writes no file like *.txt");
}

#[test]
fn a_timeout_skips_the_later_cases_only_where_they_cannot_change_the_score() {
    let group = |scoring| {
        let case = |word| format!("[[group.case]]\nargs = ['{word}']\noutput = 'ok'\n");
        format!("[[group]]\npoints = 30\nscoring = '{scoring}'\n")
            + &["ok", "slow", "ok"].map(case).concat()
    };
    let slow =
        r#"if (argv[1][0] == 's') for (volatile long i = 0; i < 3000000000; i++); puts("ok");"#;
    let course = course("", &[("slow", slow), ("wrong", "puts(argv[1]);")]);
    for (scorings, verdicts, score) in [
        (["each", "all"], "AC TLE AC AC TLE -", 20.0),
        (["all", "each"], "AC TLE AC AC TLE AC", 20.0),
    ] {
        course.write(
            "p.toml",
            "[limits]\ntime = '50ms'\n".to_owned() + &scorings.map(group).concat(),
        );
        let gradebook = graded(&course);
        let of = |id| crate::harness::case_verdicts(grade_of(&gradebook, id)).join(" ");
        assert_eq!(
            (of("slow"), &grade_of(&gradebook, "slow")["score"]),
            (verdicts.into(), &score.into())
        );
        assert_eq!(of("wrong"), "AC WA AC AC WA AC");
    }
}
