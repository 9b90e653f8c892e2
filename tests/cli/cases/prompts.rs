//! `prompts = "ignore"`.
#![cfg(target_os = "linux")]

use super::*;
use crate::harness::{Ran, has, verdicts};

const IGNORE: &str = "[compare]\nprompts = 'ignore'\n";
const SUM: &str = "[[case]]\nname = 'sum'\ninput = \"3\\n4\\n\"\noutput = \"7\\n\"\n";
const ASKS: &str = r#"int a, b; printf("First: "); scanf("%d", &a); puts("And the second, please");
    scanf("%d", &b); printf("%d\n", a + b);"#;

#[test]
fn the_key_passes_a_program_that_prompts_and_a_class_without_it_is_told_of_it() {
    let labels = ASKS.replace(r#""%d\n""#, r#""The sum is %d\n""#);
    let terse =
        r#"int a, b; printf("Enter a, b: "); scanf("%d%d", &a, &b); printf("%d\n", a + b);"#;
    let course = course(SUM, &[("a", terse), ("b", &terse.replace("Enter", "Type"))]);
    assert_eq!(verdicts(&graded(&course)), "a:WA b:WA");
    course.run("grade class -p p.toml --out out").says("prompts = \"ignore\"");
    assert!(course.read("out/index.html").contains("To allow prompts"));
    course.write("p.toml", format!("{IGNORE}{SUM}"));
    course
        .write("class/c.c", program(&labels))
        .write("class/d.c", program(&labels.replace("sum", "total")));
    for _cached in 0..2 {
        assert_eq!(verdicts(&graded(&course)), "a:AC b:AC c:WA d:WA");
    }
    assert!(!course.run("grade class -p p.toml").stdout.contains("To allow prompts"));
}

#[test]
fn every_way_of_waiting_is_seen_and_no_clock_decides() {
    let waits_in = |call: &str| {
        let ask =
            format!(r#"dprintf(1, "Number? "); {call}; read(in, line, 9); sum += atoi(line);"#);
        "#include <poll.h>\n#include <sys/epoll.h>\n#include <sys/select.h>\n".to_owned()
            + &program(&format!(
                r#"int in = dup(0), sum = 0, set = epoll_create1(0); char line[10] = ""; fd_set one;
                struct epoll_event event = {{EPOLLIN}}; epoll_ctl(set, EPOLL_CTL_ADD, in, &event);
                for (int i = 0; i < 2; i++) {{ {ask} }} printf("%d\n", sum);"#
            ))
    };
    let slow = ASKS.replace("scanf", r#"fflush(stdout); usleep(60000); printf("> "); scanf"#);
    let reopens = format!(r#"FILE *in = fopen("/dev/stdin", "r"); setbuf(stdout, 0); {ASKS}"#);
    // More than a pipe holds, so the grader is taking it while the launcher counts.
    let verbose = ASKS.replace("First: ", r#"%300000s", "?"#);
    let course = course(
        &format!("{IGNORE}{SUM}"),
        &[
            ("reopens", &reopens.replace("scanf(", "fscanf(in, ")),
            ("slow", &slow),
            ("verbose", &verbose),
        ],
    );
    course.write("class/poll.c", waits_in("poll(&(struct pollfd){in, POLLIN}, 1, -1)"));
    course.write("class/epoll.c", waits_in("epoll_wait(set, &event, 1, -1)"));
    course.write(
        "class/select.c",
        waits_in("FD_ZERO(&one); FD_SET(in, &one); select(9, &one, 0, 0, 0)"),
    );
    for flags in ["", "--no-sandbox"] {
        let gradebook = course.run(&format!("grade class -p p.toml --json - {flags}")).json();
        assert_eq!(
            verdicts(&gradebook),
            "epoll:AC poll:AC reopens:AC select:AC slow:AC verbose:AC"
        );
    }
}

#[test]
fn other_languages_prompt_too() {
    let course = course(&format!("[languages.js]\n{IGNORE}{SUM}"), &[]);
    let python = "import sys\na = int(input('First: '))\nprint('Second')\nprint(a + int(sys.stdin.readline()))";
    let java = r#"class Main { public static void main(String[] words) { var in = new java.util.Scanner(System.in);
        System.out.print("First: "); int a = in.nextInt(); System.out.print("Second: ");
        System.out.println(a + in.nextInt()); } }"#;
    let js = "const io = require('readline').createInterface(process.stdin, process.stdout);
        io.question('First: ', a => io.question('Second: ', b => { console.log(+a + +b); io.close(); }));";
    let slow_ones = std::env::var_os("SEEDJUDGE_TEST_ALL").is_some();
    let class =
        [("a.py", python, has("python3")), ("b.java", java, slow_ones), ("c.js", js, slow_ones)];
    for (name, source, _) in class.into_iter().filter(|(_, _, is_tried)| *is_tried) {
        course.write(name, source).run(&format!("diff {name} -p p.toml --no-fix")).exits(0);
    }
}

#[test]
fn long_lines_many_lines_and_the_end_of_the_input_are_typed_whole() {
    let counts = r#"long n = 0; while (getchar() != EOF) n++; printf("%ld\n", n);"#;
    let case = "[[case]]\ninput = { file = 'in' }\noutput = '110003'\n";
    let course = course(&format!("{IGNORE}{case}[limits]\ntime = '9s'"), &[("it", counts)]);
    course.write("in", "x".repeat(100_000) + &"1\n".repeat(5000) + "end");
    assert_eq!(verdicts(&graded(&course)), "it:AC");
}

#[test]
fn a_program_that_sleeps_floods_or_forks_is_held_as_ever() {
    let class = [
        ("floods", r#"for (int i = 0; i < 9999; i++) printf("%999d?", getchar());"#),
        ("forks", &format!("if (fork()) return wait(0) < 0; {ASKS}")),
        ("sleeps", "getchar(); sleep(10);"),
    ];
    let limits = "[limits]\ntime = '100ms'\noutput = '100KiB'\nprocesses = 2";
    let course = course(&format!("{IGNORE}{SUM}{limits}"), &class);
    let forks = course.read("class/forks.c");
    course.write("class/forks.c", format!("#include <sys/wait.h>\n{forks}"));
    assert_eq!(verdicts(&graded(&course)), "floods:OLE forks:AC sleeps:TLE");
}

#[test]
fn a_pattern_is_not_satisfied_by_a_prompt() {
    let case = SUM.replace(r#""7\n""#, "{ regex = '^7$' }");
    let adds =
        r#"int a, b; printf("Two numbers: "); scanf("%d%d", &a, &b); printf("%d\n", a + b);"#;
    let course = course(&format!("{IGNORE}{case}"), &[("it", adds)]);
    assert_eq!(verdicts(&graded(&course)), "it:AC");
    course.write("p.toml", format!("{IGNORE}{}", case.replace("^7$", "Two")));
    assert_eq!(verdicts(&graded(&course)), "it:WA");
}

#[test]
fn the_key_is_refused_where_it_cannot_work() {
    let course = course(&format!("{IGNORE}{SUM}"), &[("it", ASKS)]);
    let mut command = course.command("grade class -p p.toml");
    let refused = Ran::from(command.env("SEEDJUDGE_BROKER", "off").output().unwrap());
    refused.exits(3).says("seedjudge doctor");
    course.write("p.toml", format!("interactor = 'class/it.c'\n{IGNORE}{SUM}"));
    course.run("grade class -p p.toml").exits(2).says("p.toml:3").says("interactor");
    course.write("p.toml", format!("{}{SUM}", IGNORE.replace("ignore", "skip")));
    course.run("grade class -p p.toml").exits(2).says("p.toml:2").says("ignore");
}

#[test]
fn the_example_menu_shows_its_dialogue_and_hides_a_hidden_one() {
    let course = Course::new();
    course.run("init .").exits(0);
    let grade = |problem| format!("grade submissions/bank -p {problem} --json -");
    let whole = course.run(&grade("bank --out out")).exits(0).json();
    assert_eq!(verdicts(&whole), "ada:AC bo:WA chen:AC dara:WA");
    assert_eq!(
        failure(&whole, "dara"),
        "WA output line 2 should be `Balance: 10`; the program printed `Balance: -1`"
    );
    course.write("one/bo.cpp", course.read("submissions/bank/bo.cpp"));
    let fixed = course.run("grade one -p bank --fixes --json -").json();
    assert!(grade_of(&fixed, "bo")["fix"].to_string().contains("sum <= money"));
    let shown = course.run("diff submissions/bank/dara.c -p bank --no-fix").exits(1);
    shown.says("| Amount to withdraw: ‹11›\n").says("| Not enough money\n");
    let hints = grade_of(&whole, "bo")["hints"].as_array().unwrap();
    assert!(hints.iter().any(|hint| hint["line"] == 13), "{hints:#?}");
    let page = course.read("out/feedback/dara.html");
    assert!(page.contains("<kbd>11</kbd>") && !page.contains("<kbd>99</kbd>"));
    assert!(course.read("out/students/dara.html").contains("<kbd>99</kbd>"));
    course.run("expected -p bank --case 'can be emptied'").says("Balance: 0\nGoodbye\n");
    course.run("bundle bank --out handout").exits(0);
    assert_eq!(
        verdicts(&course.run(&grade("handout/problems/bank.toml")).json()),
        verdicts(&whole)
    );
}

#[test]
fn a_long_dialogue_is_timed_without_our_pauses() {
    // Each spends by its own CPU clock, so the machine's speed has no say. The first stands for a
    // program that only the typing makes slow.
    let spends = |when: &str| {
        "#include <time.h>\n".to_owned()
            + &program(&format!(
                r#"int n, sum = 0; while (printf("Next: "), scanf("%d", &n) == 1) sum += n;
                if ({when}) while (clock() < CLOCKS_PER_SEC * 3 / 10) {{}} printf("%d\n", sum);"#
            ))
    };
    let case = "[[case]]\ninput = { file = 'in' }\noutput = '5000'\n[limits]\ntime = '100ms'";
    let course = course(&format!("{IGNORE}{case}"), &[]);
    course.write("in", "1\n".repeat(5000));
    let is_typed = "lseek(0, 0, SEEK_CUR) < 0";
    course.write("class/paused.c", spends(is_typed)).write("class/slow.c", spends("1"));
    course.write("class/wrong.c", spends(is_typed).replace("sum = 0", "sum = 1"));
    assert_eq!(verdicts(&graded(&course)), "paused:AC slow:TLE wrong:WA");
}

#[test]
fn a_prompts_line_may_be_ended_after_the_end_of_the_input() {
    let right = r#"int n, sum = 0; while (printf("Next: "), scanf("%d", &n) == 1) sum += n;
        printf("\n%d\n", sum);"#;
    let early = ASKS.replace("puts", "printf").replace(r#""%d\n""#, r#""\n%d\n""#);
    let wrong = right.replace("sum = 0", "sum = 1");
    let class = [("early", &*early), ("right", right), ("wrong", &wrong)];
    let course = course(&format!("{IGNORE}{SUM}"), &class);
    assert_eq!(verdicts(&graded(&course)), "early:PE right:AC wrong:WA");
    let shown = course.run("diff class/wrong.c -p p.toml --no-fix").exits(1);
    shown.says("output line 1 should be `7`").says("| Next: (end of input)\n");
}
