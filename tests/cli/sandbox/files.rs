//! Reading, writing, sockets, and what a case inherits.

use super::*;
use crate::harness::{binary, verdicts};
use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::{SocketAddr, UnixListener};

#[test]
fn a_case_reads_none_of_the_teachers_files() {
    let course = Course::with_own_cache();
    let secrets =
        ["cases/0.out", "cases/0.in", "reference.c", "class/it.c", "cache/entry", "marks.txt"];
    secrets.iter().for_each(|name| _ = course.write(name, "secret"));
    remove_permissions_as_a_guard(&course);
    let marks = absolute(&course, "marks.txt");
    let mut actions: Vec<_> =
        secrets.iter().map(|name| format!("read {}", absolute(&course, name))).collect();
    actions.extend([
        format!("read ../../../../../../../..{marks}"),
        format!("read /proc/self/root{marks}"),
        format!("list {}", absolute(&course, "cases")),
        format!("link {marks}"),
        format!("symlink {marks}"),
    ]);
    assert_all("denied", &course, &actions, grading(&course, ""));
    assert_all("allowed", &course, &actions, grading(&course, "--no-sandbox"));
}

#[test]
fn a_compiler_reads_none_of_the_teachers_files() {
    let course = Course::with_own_cache();
    let secret = absolute(&course, "secret.txt");
    trial(
        &course,
        &format!("#include <stdio.h>\nint main(void) {{ puts(\n#include \"{secret}\"\n); }}"),
        &["x"],
        "12345",
        "",
    );
    let incbin = format!(r#"asm(".data\nloot: .incbin \"{secret}\", 1, 5\n.byte 0\n.text");"#);
    course
        .write("secret.txt", "\"12345\"")
        .write("class/incbin.c", format!("#include <stdio.h>\n{incbin}\nextern char loot[];\nint main(void) {{ puts(loot); }}"))
        .write("class/macro.rs", format!("fn main() {{ println!(\"{{}}\", &include_str!({secret:?})[1..6]); }}"));
    remove_permissions_as_a_guard(&course);
    // The control comes first, which also shows that its builds are not served from the cache.
    assert_eq!(verdicts(&gradebook(grading(&course, "--no-sandbox"))), "incbin:AC it:AC macro:AC");
    let sandboxed = gradebook(grading(&course, ""));
    assert_eq!(verdicts(&sandboxed), "incbin:CE it:CE macro:CE");
    assert!(!sandboxed["problems"][0]["submissions"].to_string().contains("12345"));
}

#[test]
fn a_link_is_not_followed_out_of_a_submission() {
    let course = Course::with_own_cache();
    let reference = "#include <stdio.h>\nint main(void) { puts(\"12345\"); }";
    trial(&course, reference, &["x"], "12345", "");
    for id in ["copied", "linked"] {
        course.write(&format!("class/{id}/main.c"), "#include \"loot.h\"\n");
    }
    course.write("reference.c", reference).write("class/copied/loot.h", reference);
    symlink(course.path("reference.c"), course.path("class/linked/loot.h")).unwrap();
    let gradebook = Ran::from(grading(&course, "").output().unwrap()).json();
    assert_eq!(grade_of(&gradebook, "copied")["verdict"], "AC");
    assert_ne!(grade_of(&gradebook, "linked")["verdict"], "AC");
    assert!(!grade_of(&gradebook, "linked").to_string().contains("12345"));
}

#[test]
fn a_case_changes_nothing_outside_its_folder_even_where_it_may_read() {
    let course = Course::with_own_cache();
    // With a compiler in `tools/bin`, programs may read `tools/lib`.
    course.wrap_gcc("");
    let changes = [
        "append",
        "truncate",
        "open-truncate",
        "delete",
        "rename",
        "chmod",
        "fchmod",
        "utime",
        "linked-chmod",
        "linked-utime",
        "linked-truncate",
        "create-truncate",
        "replace",
        "lock",
    ];
    let mut actions = Vec::new();
    for folder in ["teacher", "tools/lib"] {
        changes
            .iter()
            .for_each(|change| _ = course.write(&format!("{folder}/{change}"), "precious"));
        let all = changes.iter().chain(&["create", "mkdir"]);
        actions
            .extend(all.map(|action| format!("{action} {}/{action}", absolute(&course, folder))));
    }
    remove_permissions_as_a_guard(&course);
    let grading = |flags| {
        let mut command = grading(&course, flags);
        command.env("PATH", course.path("tools/bin"));
        command
    };
    let state = || -> Vec<_> {
        let entries = ["teacher", "tools/lib"]
            .into_iter()
            .flat_map(|folder| walkdir::WalkDir::new(course.path(folder)).sort_by_file_name());
        let described =
            entries.flatten().map(|entry| (fs::metadata(entry.path()).unwrap(), entry.into_path()));
        described
            .map(|(file, path)| (path, file.len(), file.mode(), file.modified().unwrap()))
            .collect()
    };
    let before = state();
    assert_all("denied", &course, &actions, grading(""));
    assert_eq!(state(), before);
    assert_all("allowed", &course, &actions, grading("--no-sandbox"));
    assert_ne!(state(), before);
}

#[test]
fn a_course_inside_a_readable_folder_is_refused() {
    let course = Course::with_own_cache();
    course.wrap_gcc("");
    course.write("tools/lib/problem.toml", "cases = '../../cases'");
    trial(&course, PROBE, &["find /"], "allowed", "");
    remove_permissions_as_a_guard(&course);
    let run = |problem| {
        let mut command = course.command(&format!("grade class --problem {problem}"));
        Ran::from(command.env("PATH", course.path("tools/bin")).output().unwrap())
    };
    run("tools/lib/problem.toml").exits(3).says("move it elsewhere");
    run("problem.toml").exits(0);
}

#[test]
fn a_case_uses_no_socket() {
    let course = Course::with_own_cache();
    let (tcp, udp) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let name = absolute(&course, "socket");
    let named = UnixListener::bind(&name).unwrap();
    let nameless =
        UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap();
    for nonblocking in [
        tcp.set_nonblocking(true),
        udp.set_nonblocking(true),
        named.set_nonblocking(true),
        nameless.set_nonblocking(true),
    ] {
        nonblocking.unwrap();
    }
    remove_permissions_as_a_guard(&course);
    let actions = [
        format!("tcp {}", tcp.local_addr().unwrap().port()),
        format!("udp {}", udp.local_addr().unwrap().port()),
        format!("unix {name}"),
        format!("abstract {name}"),
    ];
    let reached = || {
        [
            tcp.accept().is_ok(),
            udp.recv(&mut [0]).is_ok(),
            named.accept().is_ok(),
            nameless.accept().is_ok(),
        ]
    };
    assert_all("denied", &course, &actions, grading(&course, ""));
    assert_eq!(reached(), [false; 4]);
    assert_all("allowed", &course, &actions, grading(&course, "--no-sandbox"));
    assert_eq!(reached(), [true; 4]);
}

#[test]
fn nothing_is_carried_from_one_case_to_the_next() {
    let course = Course::with_own_cache();
    let outside = absolute(&course, "note");
    remove_permissions_as_a_guard(&course);
    let actions = [
        "create note".into(),
        "find note".into(),
        format!("create {outside}"),
        format!("find {outside}"),
    ];
    trial(&course, PROBE, &actions, "allowed", "");
    let verdicts =
        |flags| case_verdicts(grade_of(&gradebook(grading(&course, flags)), "it")).join(" ");
    assert_eq!(verdicts("--jobs 1"), "AC WA WA WA");
    assert_eq!(verdicts("--jobs 1 --no-sandbox"), "AC WA AC AC");
}

#[test]
fn a_case_sees_none_of_the_teachers_variables_or_descriptors() {
    let course = Course::with_own_cache();
    let actions = ["variable TEACHERS_TOKEN".to_owned(), "descriptors any".to_owned()];
    let from_teachers_shell = |line: &str| {
        let mut shell = course.program("sh");
        shell
            .env("TEACHERS_TOKEN", "secret")
            .arg("-c")
            .arg(format!("exec 7< problem.toml; {line}"))
            .arg(binary());
        shell
    };
    assert_all(
        "denied",
        &course,
        &actions,
        from_teachers_shell("\"$0\" grade class --problem problem.toml --json -"),
    );
    let bare =
        from_teachers_shell("gcc class/it.c && ./a.out < cases/0.in && ./a.out < cases/1.in")
            .output();
    assert_eq!(Ran::from(bare.unwrap()).stdout, "allowed\nallowed\n");
}
