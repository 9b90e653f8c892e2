//! What a student sends, what comes back, and what survives.

use super::{FIXTURES, SUM, ServedCourse, in_hours, source};
use crate::client::eventually;
use jiff::{SignedDuration, Timestamp};
use std::io::{Cursor, Read, Write};
use std::sync::Mutex;

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn text_files_and_a_zip_are_each_graded_and_get_a_receipt() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let ada = course.sign_in(&server, "ada");
    ada.graded("broken.c").says("The compiler said");
    let (main, header) = ("#include \"all.h\"\n", source("right.c"));
    let files = [("main.c", main.as_bytes()), ("all.h", header.as_bytes())];
    ada.feedback(ada.upload(SUM, &[], &files).unwrap()).says("<b>100</b>").says("attempt 2");
    let zip = zipped(&[("lab/main.c", main), ("lab/all.h", &header), ("lab/notes.pdf", "")]);
    let page = ada.feedback(ada.upload(SUM, &[], &[("lab 1.zip", &zip)]).unwrap());
    page.says("<b>100</b>").says(&blake3::hash(&zip).to_string()).says("notes.pdf");
    assert_eq!(ada.get("/hand-ins/3/files/lab%201.zip").bytes, zip);
    ada.get("/hand-ins/1").says("The compiler said").hides(&["this one counts"]);
}

#[test]
fn a_failure_gains_its_line_and_a_fix_after_the_score() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let ada = course.sign_in(&server, "ada");
    ada.feedback(ada.hand_in(&source("right.c").replace("a + b", "a - b")));
    let page = ada.once("/hand-ins/1", |page| !page.contains("Looking for"));
    page.says("class=\"meant\"").says("makes every public case pass").says("<b>0</b>");
    assert_eq!(course.number("SELECT explained FROM judgements"), 2);
}

#[test]
fn a_refusal_names_the_file_keeps_the_text_and_costs_no_attempt() {
    let course = ServedCourse::with("attempts = 1");
    let server = course.serve("");
    let ada = course.sign_in(&server, "ada");
    let refused = |files: &[(&str, &[u8])]| ada.upload(SUM, &[], files).unwrap().is(400);
    refused(&[("report.pdf", b"%PDF")]).says("<code>report.pdf</code> was not taken");
    refused(&[("lab.zip", b"PK\x03\x04 cut short")]).says("<code>lab.zip</code>").says("damaged");
    refused(&[("lab.zip", &zipped(&[("../up.c", "int x;")]))]).says("climbs out");
    refused(&[("a/main.c", b"int x;"), ("b\\main.c", b"int y;")]).says("Two files are called");
    refused(&[("..", b"int x;")]).says("cannot be a file");
    refused(&[("video.c", &vec![b' '; 5 << 20])])
        .says("<code>video.c</code> is over the limit of 4 MiB");
    let both = ada.upload(SUM, &[("source", "</textarea> mine")], &[("a.c", b"int x;")]).unwrap();
    both.is(400).says("textarea&gt; mine");

    let fields = [("sending", "x"), ("language", "c"), ("source", &source("right.c"))];
    for _twice in 0..2 {
        assert_eq!(
            ada.upload(SUM, &fields, &[]).unwrap().is(303).header("location"),
            "/hand-ins/1"
        );
    }
    ada.hand_in("int one_more;").is(403).says("used all your attempts").says("int one_more;");
}

#[test]
fn the_time_is_that_of_the_last_byte() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let ada = course.sign_in(&server, "ada");
    let (mut upload, end) = ada.begin_upload(SUM, &source("broken.c"));
    let closes = Timestamp::now() + SignedDuration::from_millis(100);
    course.write_settings(&format!("closes = '{closes}'"));
    ada.once(SUM, |page| page.contains("This assignment closed on"));
    let mut reply = String::new();
    upload.write_all(end).and_then(|()| upload.read_to_string(&mut reply)).unwrap();
    assert!(reply.starts_with("HTTP/1.1 403") && reply.contains("closed on"), "{reply}");
    assert_eq!(course.number("SELECT count(*) FROM runs"), 0);
}

#[test]
fn a_kill_in_a_rush_loses_no_acknowledged_hand_in_and_judges_none_twice() {
    let course = ServedCourse::with(&format!("due = {}", in_hours(1)));
    let server = course.serve("--jobs 1");
    let students = ["ada", "bo", "cy"].map(|id| course.sign_in(&server, id));
    students[0].graded("broken.c");
    let acknowledged = Mutex::new(Vec::new());
    std::thread::scope(|scope| {
        for (student, number) in students.iter().zip(0..) {
            let acknowledged = &acknowledged;
            scope.spawn(move || {
                for turn in 0..8 {
                    // No two are alike, so none comes from the cache.
                    let text =
                        format!("{}// {number} {turn} {}", source("right.c"), Timestamp::now());
                    let Ok(reply) = student.upload(SUM, &[], &[("a.c", text.as_bytes())]) else {
                        return;
                    };
                    let address = reply.is(303).header("location").to_owned();
                    acknowledged.lock().unwrap().push((number, address, text));
                }
            });
        }
        while acknowledged.lock().is_ok_and(|so_far| so_far.len() < 8)
            && course.number("SELECT count(*) FROM runs") < 25
        {
            std::thread::yield_now();
        }
        drop(server);
    });
    let (runs, judged) = ("SELECT count(*) FROM runs", "SELECT count(*) FROM judgements");
    assert!(course.number(judged) < course.number(runs), "the kill came too late to test anything");
    let unchanging = ["SELECT sum(at) FROM runs", "SELECT at FROM judgements WHERE run = 1"];
    let before = unchanging.map(|query| course.number(query));

    let server = course.serve("");
    for (number, address, text) in acknowledged.into_inner().unwrap() {
        let student = server.welcome_back(&students[number]);
        let page = student.once(&address, |page| page.contains("<b>100</b>"));
        page.says(&blake3::hash(text.as_bytes()).to_string()).hides(&[">late<"]);
    }
    eventually(|| course.number(judged) == course.number(runs));
    assert_eq!(course.number("SELECT max(round) FROM judgements"), 1);
    assert_eq!(unchanging.map(|query| course.number(query)), before);
}

#[test]
fn pasted_text_is_not_mistaken_for_the_main_that_the_teacher_provides() {
    let course = ServedCourse::with("");
    let main = "#include <stdio.h>\nlong long add(long long, long long);\n\
        int main(void) { long long a, b; scanf(\"%lld %lld\", &a, &b); printf(\"%lld\\n\", add(a, b)); }";
    course.0.write(&format!("{FIXTURES}/main.c"), main);
    course.0.write(
        &format!("{FIXTURES}/sum.toml"),
        format!("provide = ['main.c']\n{}", source("sum.toml")),
    );
    let server = course.serve("");
    let ada = course.sign_in(&server, "ada");
    ada.feedback(ada.hand_in("long long add(long long a, long long b) { return a + b; }"))
        .says("<b>100</b>");
}
