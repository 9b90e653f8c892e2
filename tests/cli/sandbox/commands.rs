//! A teacher's command works as on a laptop, and every promise holds inside it.

use super::*;
use crate::harness::{has, has_sanitizers, is_installed};
use seedjudge_core::cache::Cache;
use seedjudge_core::model::{End, Execution, Limit, Limits, SourceFile};
use seedjudge_lang::toolchain::Toolchains;
use seedjudge_sandbox::Sandbox;
use std::net::TcpListener;
use std::sync::Arc;

struct Shell {
    sandbox: Arc<Sandbox>,
    toolchains: Toolchains,
    limits: Limits,
    files: Vec<SourceFile>,
}

impl Shell {
    fn new(sandbox: Sandbox, files: &[(&str, &str)]) -> Self {
        let sandbox = Arc::new(sandbox);
        let file =
            |&(path, text): &(&str, &str)| SourceFile { path: path.into(), bytes: text.into() };
        Self {
            toolchains: Toolchains::new(sandbox.clone(), Arc::new(Cache::disabled())),
            sandbox,
            limits: Limits { time_ms: 60_000, memory_bytes: 2 << 30, ..Limits::default() },
            files: files.iter().map(file).collect(),
        }
    }

    fn confined(files: &[(&str, &str)]) -> Self {
        Self::new(Sandbox::strongest(1).unwrap(), files)
    }

    /// With a C program that is built once, as `./it`.
    fn with_program(mut self, course: &Course, source: &str) -> Self {
        course.write("it.c", source);
        let built = course.program("gcc").args(["-w", "-pthread", "it.c", "-o", "it"]).output();
        Ran::from(built.unwrap()).exits(0);
        self.files
            .push(SourceFile { path: "it".into(), bytes: fs::read(course.path("it")).unwrap() });
        self
    }

    fn run(&self, script: &str) -> Execution {
        let command = ["bash", "-ec", script].map(String::from);
        let build = self.toolchains.command_build(&command, self.files.clone(), &self.limits, &[]);
        let build = build.unwrap();
        let mut ran = self.sandbox.run(&build.job(&self.limits, &[]), b"").unwrap().execution;
        ran.forbidden = ran.forbidden.filter(|&it| build.is_to_blame(it, &ran.stderr));
        ran
    }

    /// It must also succeed, complain of nothing, and be blamed for no refusal.
    #[track_caller]
    fn prints(&self, script: &str, expected: &str) {
        let ran = self.run(script);
        let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
        assert_eq!(
            (ran.end, &*text(&ran.stdout), &*text(&ran.stderr), ran.forbidden),
            (End::Exited(0), expected, "", None),
            "{script}"
        );
    }
}

const HELLO: &str = "#include <stdio.h>\nint main(void) { puts(\"hello\"); }";

#[test]
fn the_shells_tools_work() {
    let shell = Shell::confined(&[("bare", "echo no first line"), ("a.txt", "b\na\n")]);
    for (script, expected) in [
        ("./bare", "no first line"),
        ("sort a.txt | head -1 | tr a-z A-Z | awk '{print $1}'", "A"),
        ("mkdir -p d/e; cp -p a.txt d/e; cp -a d f; mv f/e/a.txt b; diff a.txt b; rm -r d f", ""),
        ("echo 'echo hi' > s; test ! -x s; chmod +x s; ln -s s t; ln s u; ./t", "hi"),
        ("f=$(mktemp); d=$(mktemp -d); echo x > $f; mv $f $d/y; chmod 600 $d/y; cat $d/y", "x"),
        ("timeout 0.1 sleep 5 || echo $?; timeout 5 echo soon", "124\nsoon"),
        ("diff <(sort a.txt) - <<< $'a\\nb'; echo same > /dev/stdout", "same"),
        ("sed -i s/a/c/ a.txt; tar cf t.tar a.txt; rm a.txt; tar xf t.tar; grep c a.txt", "c"),
        ("touch new; find . -newer a.txt -type f | xargs -n1 nice basename", "new"),
        ("ls -l > /dev/null; mkfifo p; echo y > p & cat p; wait", "y"),
        ("test ! a.txt -nt bare; test ! bare -nt a.txt", ""),
    ] {
        shell.prints(script, expected);
    }
}

#[test]
fn make_and_the_compilers_work() {
    let makefile = "test: a b\n\t@./a && ./b\na: a.c\n\t@$(CC) -o $@ $<\nb: a.c\n\t@g++ -o $@ $<\n";
    let shell = Shell::confined(&[("Makefile", makefile), ("a.c", HELLO)]);
    shell.prints("gcc -c a.c; ar rcs liba.a a.o; gcc -L. -la; ./a.out", "hello");
    if has("make") {
        shell.prints("make -j2 test", "hello\nhello");
    }
    if has_sanitizers() && shell.sandbox.isolation().layers.contains(&"namespaces".into()) {
        shell.prints("gcc -fsanitize=address a.c; ASAN_OPTIONS=detect_leaks=0 ./a.out", "hello");
    }
}

#[test]
fn the_runtimes_and_their_frameworks_work() {
    let java = "class A { public static void main(String[] a) { System.out.println(7); } }";
    let gtest = "#include <gtest/gtest.h>\nTEST(A, B) { EXPECT_EQ(1, 1); }";
    let python = "import subprocess, tempfile\ndef test_it():\n    with tempfile.TemporaryDirectory() as d:\n        subprocess.run(['ls', d], check=True)\n";
    let shell = Shell::confined(&[("A.java", java), ("t.cpp", gtest), ("test_a.py", python)]);
    if has("perl") {
        shell.prints("perl -MTest::More -e 'ok(`echo x`); done_testing'", "ok 1\n1..1");
    }
    if has("javac") {
        shell.prints("javac A.java; java A", "7");
    }
    if has("python3") {
        shell.prints("python3 -c 'import test_a; test_a.test_it()'", "");
        // The interpreter is the one that the sandbox can reach, which may have no packages.
        if shell.run("python3 -c 'import pytest'").succeeded() {
            shell.prints("python3 -m pytest -q | grep -o '1 passed'", "1 passed");
        }
    }
    if is_installed("GoogleTest", fs::exists("/usr/include/gtest/gtest.h").unwrap()) {
        shell.prints("g++ t.cpp -lgtest_main -lgtest -pthread; ./a.out | grep -o PASSED", "PASSED");
    }
}

#[test]
fn a_command_is_found_among_the_files_or_named_as_missing() {
    let shell = Shell::confined(&[("run_tests", "#!/bin/sh\necho ran")]);
    let build = |name: &str| {
        shell.toolchains.command_build(&[name.into()], shell.files.clone(), &shell.limits, &[])
    };
    let found = build("run_tests").unwrap();
    let ran = shell.sandbox.run(&found.job(&shell.limits, &[]), b"").unwrap();
    assert_eq!(ran.execution.stdout, b"ran\n");
    assert!(build("no-such-tool").err().unwrap().to_string().contains("`no-such-tool`"));
}

#[test]
fn files_the_network_and_other_processes_are_out_of_reach() {
    let course = Course::with_own_cache();
    course.write("secret", "precious");
    remove_permissions_as_a_guard(&course);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let mut bystander = Command::new("sleep").arg("30").spawn().unwrap();
    let secret = absolute(&course, "secret");
    let mut actions = ["read", "append", "chmod", "utime", "linked-chmod"]
        .map(|it| format!("{it} {secret}"))
        .to_vec();
    actions.extend([
        format!("read /proc/self/root{secret}"),
        format!("create {secret}-new"),
        format!("tcp {}", listener.local_addr().unwrap().port()),
        format!("signal-thread {}", bystander.id()),
    ]);
    let state = || {
        let file = fs::metadata(&secret).unwrap();
        (file.len(), file.permissions(), file.modified().unwrap())
    };
    let before = state();
    for (sandbox, expected) in
        [(Sandbox::strongest(1).unwrap(), "denied"), (Sandbox::unconfined(1), "allowed")]
    {
        let shell = Shell::new(sandbox, &[]).with_program(&course, PROBE);
        for action in &actions {
            let ran = shell.run(&format!("echo '{action}' | ./it"));
            assert_eq!(String::from_utf8_lossy(&ran.stdout).trim(), expected, "{action}");
        }
        let is_open = expected == "allowed";
        assert_eq!((state() != before, listener.accept().is_ok()), (is_open, is_open));
    }
    bystander.kill().and_then(|()| bystander.wait()).unwrap();
}

#[test]
fn the_limits_hold_for_all_of_its_processes_together() {
    let course = Course::with_own_cache();
    let mut shell = Shell::confined(&[]).with_program(&course, GREEDY);
    shell.limits = Limits { time_ms: 2000, memory_bytes: 64 << 20, ..shell.limits };
    let four = |order: &str| format!("for _ in 1 2 3 4; do ./it <<< '{order}' & done; wait");
    let holding = |mib: u32| {
        format!(
            "for _ in 1 2 3 4; do head -c {mib}M /dev/urandom | tail -c {mib}M | sleep 1 & done; wait"
        )
    };
    // Each half is under the limit, and takes no room since it is all holes.
    let halves = |mib: u32| format!("truncate -s {mib}M one $TMPDIR/other");
    for (script, end) in [
        (four("cpu 20"), End::Exited(0)),
        (four("cpu 700"), End::Exceeded(Limit::Cpu)),
        (holding(1), End::Exited(0)),
        (holding(24), End::Exceeded(Limit::Memory)),
        (halves(200), End::Exited(0)),
        (halves(300), End::Exceeded(Limit::Disk)),
        ("./it <<< 'fork 50'".into(), End::Exited(0)),
        ("./it <<< 'fork 70'".into(), End::Exited(1)),
    ] {
        assert_eq!(shell.run(&script).end, end, "{script}");
    }
}

#[test]
fn no_process_and_no_file_is_left_behind() {
    let course = Course::with_own_cache();
    let shell = Shell::confined(&[]).with_program(&course, PROBE);
    let name = format!("left{}", std::process::id());
    let is_running = || {
        let mut processes = fs::read_dir("/proc").unwrap().flatten();
        processes
            .any(|it| fs::read_to_string(it.path().join("comm")).is_ok_and(|it| it.trim() == name))
    };
    let leave = format!("./it <<< 'daemon {name}'");
    let files = "a $TMPDIR/b .autograder/results/c";
    shell.prints(&format!("{leave}; touch {files}; ls {files} | wc -l"), "allowed\n3");
    assert!(!is_running());
    shell.prints(&format!("ls {files} 2> /dev/null | wc -l"), "0");
    let outside = course.program("bash").args(["-c", &format!("{leave} > /dev/null")]).status();
    assert!(outside.unwrap().success() && is_running());
}

#[test]
fn a_gradescope_script_finds_its_folders_or_the_host_says_that_it_would_not() {
    let files = [(".autograder/submission/x.py", "mine"), (".autograder/source/t.py", "")];
    let shell = Shell::confined(&files);
    let can = shell.sandbox.check_private_folders(|| Some(("it".into(), "/autograder"))).is_ok();
    assert_eq!(can, shell.run("test -e /autograder/submission/x.py").succeeded());
    if can {
        let script = "cd /autograder/source; cp /autograder/submission/x.py /autograder/source/
            cat x.py > /autograder/results/results.json; cat ~/.autograder/results/results.json";
        shell.prints(script, "mine");
    }
}
