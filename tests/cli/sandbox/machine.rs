//! A full disk, a host's limit, a signal from outside or a busy core is nobody's verdict.

use super::processes::living;
use super::*;
use crate::harness::{binary, verdicts};
use rustix::process::{Signal, kill_process};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};
use std::process::Stdio;
use std::time::Duration;

/// Prints `done`, from an executable that is this large.
fn initialised_array(megabytes: u32) -> String {
    format!(
        "#include <stdio.h>\nvolatile char a[{megabytes}000000] = {{1}};\n\
         int main(void) {{ puts(a[0] ? \"done\" : \"\"); }}"
    )
}

/// Grades the class from a shell that has run `setup`.
fn grade_after(mut shell: Command, setup: &str) -> Ran {
    let script = format!("{setup} && \"$0\" grade class --problem problem.toml --json -");
    shell.args(["-c", &script]).arg(binary()).output().unwrap().into()
}

#[track_caller]
fn assert_unjudged(gradebook: &Value, id: &str, cause: &str) {
    let grade = grade_of(gradebook, id);
    assert_eq!((&grade["verdict"], &grade["score"]), (&"JE".into(), &Value::Null), "{grade}");
    assert!(grade["notes"].to_string().contains(cause), "{}", grade["notes"]);
}

fn has_broker() -> bool {
    std::env::var("SEEDJUDGE_BROKER").as_deref() != Ok("off")
}

#[test]
fn a_build_that_fills_the_disk_is_not_rejected() {
    let course = Course::with_own_cache();
    trial(&course, &initialised_array(48), &["x"], "done", "");
    course.write("class/typo.c", "int main(void) { retrun 0; }").write("small/.keep", "");
    if !course.program("unshare").args(["-rm", "true"]).status().is_ok_and(|it| it.success()) {
        return eprintln!("skipped: no namespace to mount a small disk in");
    }
    let mut shell = course.program("unshare");
    shell.args(["-rm", "sh"]);
    let cramped =
        grade_after(shell, "mount -t tmpfs -o size=40m tmpfs small && export TMPDIR=small");
    let cramped = cramped.exits(3).json();
    assert_unjudged(&cramped, "it", "make room");
    assert_eq!(grade_of(&cramped, "typo")["verdict"], if has_broker() { "CE" } else { "JE" });
    assert_eq!(verdicts(&gradebook(grading(&course, ""))), "it:AC typo:CE");
}

#[test]
fn a_limit_on_file_size_fails_no_build_and_no_program() {
    let course = Course::with_own_cache();
    trial(&course, &initialised_array(12), &["x"], "done", "");
    let carries_on = "#include <signal.h>\n#include <stdio.h>\nchar a[12000000];\nint main(void) {\
        signal(SIGXFSZ, SIG_IGN); puts(fwrite(a, sizeof a, 1, fopen(\"f\", \"w\")) ? \"done\" : \"no\"); }";
    // Its output is too large for the cache to write.
    let loud = "#include <stdio.h>\nint main(void) { printf(\"%7000000s\", \"!\"); }";
    course.write("class/carries_on.c", carries_on).write("class/loud.c", loud);
    course.write("class/typo.c", "int main(void) { retrun 0; }");
    let cramped = grade_after(course.program("sh"), "ulimit -f 6000").exits(3).json();
    assert_unjudged(&cramped, "it", "ulimit -H -f");
    assert_unjudged(&cramped, "carries_on", "ulimit -H -f");
    assert_eq!(grade_of(&cramped, "loud")["verdict"], "WA");
    assert_eq!(grade_of(&cramped, "typo")["verdict"], if has_broker() { "CE" } else { "JE" });
    assert_eq!(verdicts(&gradebook(grading(&course, ""))), "carries_on:AC it:AC loud:WA typo:CE");
}

#[test]
fn memory_that_the_host_refuses_is_no_wrong_answer() {
    let course = Course::with_own_cache();
    let asks_for = |mib: u32| {
        format!(
            "#include <stdio.h>\n#include <stdlib.h>\nvoid *volatile kept;\n\
             int main(void) {{ puts((kept = malloc({mib}L << 20)) ? \"done\" : \"no memory\"); }}"
        )
    };
    trial(&course, &asks_for(1600), &["x"], "done", "");
    course.write("class/modest.c", asks_for(10));
    for option in ["-v", "-d"] {
        let cramped = grade_after(course.program("sh"), &format!("ulimit {option} 1500000")).json();
        assert_eq!(grade_of(&cramped, "modest")["verdict"], "AC");
        if has_broker() {
            assert_unjudged(&cramped, "it", &format!("ulimit -H {option}"));
        }
    }
    assert_eq!(verdicts(&gradebook(grading(&course, ""))), "it:AC modest:AC");
}

/// A program that goes by `name` and waits, for 10 s at most, to be told to go on by `SIGUSR1`.
fn waiting_program(name: &str, then: &str) -> String {
    format!(
        "#include <signal.h>\n#include <stdio.h>\n#include <sys/prctl.h>\n#include <time.h>\n\
         int main(void) {{ sigset_t go; sigemptyset(&go); sigaddset(&go, SIGUSR1);\n\
         sigprocmask(SIG_BLOCK, &go, NULL); prctl(PR_SET_NAME, {name:?});\n\
         sigtimedwait(&go, NULL, &(struct timespec){{10, 0}}); {then}; }}"
    )
}

/// Sends each new process of this name the next signal, and the last to all after that.
fn disturb(mut command: Command, name: &str, signals: &[Signal]) -> Ran {
    let mut grader = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut signalled = Vec::new();
    while grader.try_wait().unwrap().is_none() {
        for process in living(name) {
            if !signalled.contains(&process) {
                let _ = kill_process(process, signals[signalled.len().min(signals.len() - 1)]);
                signalled.push(process);
            }
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    assert!(signalled.len() >= signals.len(), "it ran {} times", signalled.len());
    grader.wait_with_output().unwrap().into()
}

#[test]
fn a_signal_from_outside_earns_a_second_try_and_then_no_grade() {
    let course = Course::with_own_cache();
    let name = processes::unique_name(&course);
    trial(&course, &waiting_program(&name, "puts(\"done\")"), &["x"], "done", "time = '9s'");
    if has_broker() {
        for (signal, flags) in
            [(Signal::TERM, ""), (Signal::KILL, ""), (Signal::HUP, "--no-sandbox")]
        {
            let hounded = disturb(grading(&course, flags), &name, &[signal]).exits(3).json();
            assert_unjudged(&hounded, "it", &format!("signal {}", signal.as_raw()));
        }
    }
    let once = disturb(grading(&course, ""), &name, &[Signal::TERM, Signal::USR1]);
    assert_eq!(verdicts(&once.exits(0).json()), "it:AC");
}

#[test]
fn a_signal_that_a_program_sends_itself_is_its_crash() {
    let course = Course::with_own_cache();
    trial(&course, GREEDY, &["raise 1", "raise 2", "raise 15", "exit 143"], "done", "");
    for flags in ["", "--no-sandbox"] {
        let gradebook = gradebook(grading(&course, flags));
        assert_eq!(case_verdicts(grade_of(&gradebook, "it")), ["RE"; 4]);
    }
}

#[test]
fn a_signal_from_outside_does_not_break_a_problems_own_programs() {
    let roles = [
        ("reference = 'own.c'", "puts(\"done\")"),
        ("[compare]\nchecker = 'own.c'", "return 42"),
        ("interactor = 'own.c'", "return 42"),
    ];
    for (role, then) in roles {
        let course = Course::with_own_cache();
        let name = processes::unique_name(&course);
        trial(&course, &initialised_array(1), &["x"], "done", "");
        course.write("problem.toml", format!("cases = 'cases'\n{role}"));
        course.write("own.c", waiting_program(&name, then));
        if role.starts_with("reference") {
            fs::remove_file(course.path("cases/0.out")).unwrap();
        }
        let once = disturb(grading(&course, ""), &name, &[Signal::TERM, Signal::USR1]);
        assert_eq!(verdicts(&once.exits(0).json()), "it:AC", "{role}");
    }
}

#[test]
fn a_compiler_whose_child_is_killed_rejects_nothing() {
    let course = Course::with_own_cache();
    let name = processes::unique_name(&course);
    trial(&course, &initialised_array(1), &["x"], "done", "");
    // Each of gcc's children runs through this, and the one that gets `it.c` waits first.
    let source = "#include <string.h>\n#include <unistd.h>\n".to_owned()
        + &waiting_program(&name, "return 0").replace("int main", "int pause_here")
        + "\nint main(int count, char **words) {\n\
           for (int i = 1; i < count; i++) if (!strcmp(words[i], \"it.c\")) { pause_here(); break; }\n\
           execvp(words[1], words + 1); }";
    let wrapper = course.write("wrapper.c", source).path("tools/bin/wrapper");
    let tools = course.wrap_gcc(&format!("set -- -wrapper {} \"$@\"", wrapper.display()));
    assert!(
        course.program("gcc").args(["wrapper.c", "-o"]).arg(wrapper).status().unwrap().success()
    );
    let grading = || {
        let mut command = grading(&course, "");
        command.env("PATH", format!("{}:/usr/bin:/bin", tools.display()));
        command
    };
    if has_broker() {
        let hounded = disturb(grading(), &name, &[Signal::TERM]).exits(3).json();
        assert_unjudged(&hounded, "it", "was killed");
    }
    let once = disturb(grading(), &name, &[Signal::TERM, Signal::USR1]);
    assert_eq!(verdicts(&once.exits(0).json()), "it:AC");
}

/// Grades on one core, which `rivals` other processes keep busy for 30 s at most.
fn grade_on_a_busy_core(course: &Course, rivals: usize) -> Value {
    // The kernel may share a core between sessions first, so each has its own.
    course
        .write("rival.c", "#include <unistd.h>\nint main(void) { setsid(); alarm(30); for (;;); }");
    assert!(course.program("gcc").args(["rival.c", "-o", "rival"]).status().unwrap().success());
    let pinned = || {
        let mut core = CpuSet::new();
        core.set(sched_getcpu());
        // This thread's children inherit it.
        sched_setaffinity(None, &core).unwrap();
        let rivals: Vec<_> =
            (0..rivals).map(|_| course.program(course.path("rival")).spawn().unwrap()).collect();
        let output = grading(course, "").output();
        for mut rival in rivals {
            rival.kill().and_then(|()| rival.wait()).unwrap();
        }
        output
    };
    let output = std::thread::scope(|scope| scope.spawn(pinned).join().unwrap());
    Ran::from(output.unwrap()).exits(0).json()
}

#[test]
fn the_waits_of_threads_that_have_ended_are_not_held_against_a_program() {
    let course = Course::with_own_cache();
    let source = "#include <pthread.h>\n#include <stdio.h>\n#include <time.h>\n\
        void *work(void *unused) { clock_t from = clock(); while (clock() < from + 12000); return unused; }\n\
        int main(void) { pthread_t thread;\n\
        for (int i = 0; i < 40; i++) pthread_create(&thread, NULL, work, NULL), pthread_join(thread, NULL);\n\
        puts(\"done\"); }";
    // Built beforehand, so that only the case meets the rivals.
    trial(&course, source, &["x"], "done", "time = '700ms'");
    gradebook(grading(&course, ""));
    course.write("cases/0.in", "y\n");
    assert_eq!(verdicts(&grade_on_a_busy_core(&course, 7)), "it:AC");
}

#[test]
fn an_interactors_time_is_not_held_against_a_submission() {
    let course = Course::with_own_cache();
    let listens = "#include <stdio.h>\nint main(void) { getchar(); }";
    trial(&course, listens, &["x"], "", "");
    course.write("class/stuck.c", listens.replace("getchar()", "while (getchar() != EOF)"));
    // It works for longer than the submission's wall limit, on any machine.
    let slow = "#include <stdio.h>\n#include <time.h>\nint main(void) {\n\
        while (clock() < 1400000); puts(\"go\"); fflush(stdout); getchar(); return 42; }";
    let problem = "cases = 'cases'\ninteractor = 'slow.c'\n[limits]\ntime = '100ms'";
    course.write("slow.c", slow).write("problem.toml", problem);
    assert_eq!(verdicts(&gradebook(grading(&course, ""))), "it:AC stuck:TLE");
}

#[test]
fn a_build_that_only_waits_is_unjudged_and_names_the_limit() {
    let course = Course::with_own_cache();
    trial(&course, &initialised_array(1), &["x"], "done", "build_time = '300ms'");
    let tools = course.wrap_gcc("case \"$*\" in *it.c*) sleep 10;; esac");
    let mut command = grading(&course, "");
    command.env("PATH", format!("{}:/usr/bin:/bin", tools.display()));
    assert_unjudged(&Ran::from(command.output().unwrap()).exits(3).json(), "it", "`build_time`");
}
