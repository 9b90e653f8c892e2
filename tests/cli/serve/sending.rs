//! What a student starts from, and what they are told of a hand-in that is not what they meant.

use super::{FIXTURES, SUM, ServedCourse, source};
use crate::harness::{Course, grade_of};
use std::io::Cursor;

const HEADER: &str = "long long add(long long a, long long b);\n";
const REPLACED: &str = "is replaced by the teacher";

fn course_with(settings: &str) -> ServedCourse {
    let course = ServedCourse::with("");
    course.0.write(&format!("{FIXTURES}/add.h"), HEADER);
    course.0.write(&format!("{FIXTURES}/starter/add.h"), "// An old copy.\n");
    course.0.write(&format!("{FIXTURES}/starter/add.c"), "#include \"add.h\"\n");
    course.0.write(&format!("{FIXTURES}/lib/words.txt"), "one\n");
    course.0.write(&format!("{FIXTURES}/sum.toml"), format!("{settings}\n{}", source("sum.toml")));
    course
}

#[test]
fn the_starter_comes_with_the_provided_files() {
    let provide = "provide = ['add.h', 'lib']";
    for (settings, label, names) in [
        (format!("{provide}\nstarter = 'starter'"), "the starter", "add.c add.h lib/words.txt"),
        (provide.to_owned(), "the provided files", "add.h lib/words.txt"),
    ] {
        let course = course_with(&settings);
        let server = course.serve("");
        let ada = course.sign_in(&server, "ada");
        ada.get(SUM).says(&format!("Download {label}"));
        let zip = ada.get(&format!("{SUM}/starter.zip")).is(200).bytes;
        let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
        assert_eq!(zip.len(), names.split(' ').count());
        assert!(names.split(' ').all(|name| zip.by_name(name).is_ok()), "{names}");
        assert_eq!(std::io::read_to_string(zip.by_name("add.h").unwrap()).unwrap(), HEADER);
    }
}

#[test]
fn a_changed_copy_of_a_provided_file_gets_a_note_on_its_receipt() {
    let course = course_with("provide = ['add.h']");
    let server = course.serve("");
    let (ada, program) = (course.sign_in(&server, "ada"), source("right.c"));
    let files = [("main.c", program.as_bytes()), ("add.h", b"int mine;")];
    ada.feedback(ada.upload(SUM, &[], &files).unwrap()).says(&format!("add.h {REPLACED}"));
}

#[test]
fn grade_notes_a_replaced_file_unless_it_is_an_unchanged_copy() {
    let course = Course::new();
    course.write("add.h", HEADER).write("words.txt", "one\n").write("cases/1.in", "1 2\n");
    course.write("cases/1.out", "3\n");
    course.write("add.toml", "cases = 'cases'\nprovide = ['add.h', 'words.txt']");
    let from_windows = format!("\u{feff}{}", HEADER.replace('\n', "\r\n"));
    let students = [
        ("own", "add.h", "int mine;", true),
        ("nested", "include/add.h", "int mine;", true),
        ("data", "words.txt", "two\n", true),
        ("copy", "add.h", &from_windows, false),
        ("other", "sum.h", "int mine;", false),
    ];
    for (id, name, text, _) in students {
        course.write(&format!("class/{id}/main.c"), source("right.c"));
        course.write(&format!("class/{id}/{name}"), text);
    }
    let gradebook = course.run("grade class --problem add --json -").exits(0).json();
    for (id, name, _, is_noted) in students {
        let grade = grade_of(&gradebook, id);
        let notes = grade["notes"].to_string();
        assert_eq!(notes.contains(&format!("{name} {REPLACED}")), is_noted, "{id}: {notes}");
        assert_eq!(grade["verdict"], "AC");
    }
}

#[test]
fn python_that_is_pasted_as_c_costs_no_attempt() {
    let python = "a, b = map(int, input().split())\nprint(a + b)\n";
    for (settings, cause) in [("", "but C is chosen"), ("allow = ['c']", "not allowed here")] {
        let course = course_with(settings);
        let server = course.serve("");
        let ada = course.sign_in(&server, "ada");
        ada.hand_in(python).is(400).says("reads as Python").says(cause).says("print(a + b)");
        assert_eq!(course.number("SELECT count(*) FROM runs"), 0);
        ada.hand_in("int main(void) { return 0 }").is(303);
    }
}

#[test]
fn an_upload_of_any_size_is_refused_in_words() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let (ada, video) = (course.sign_in(&server, "ada"), vec![b' '; 40 << 20]);
    let refused = |files: &[(&str, &[u8])]| {
        ada.upload(SUM, &[("source", "my draft")], files).unwrap().is(400).says("my draft")
    };
    refused(&[("lab.zip", &video)]).says("<code>lab.zip</code> is over the limit of 4 MiB");
    let part = &video[..3 << 20];
    refused(&[("a.c", part), ("b.c", part), ("c.c", part)]).says("With <code>b.c</code>");
    refused(&[("a.c", &b"int x;"[..]); 201]).says("The limit is 200 files");
    assert_eq!(course.number("SELECT count(*) FROM runs"), 0);
}
