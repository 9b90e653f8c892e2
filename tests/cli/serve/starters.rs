//! The example problems' starters, as a student gets them.

use super::ServedCourse;
use crate::harness::CHECKOUT;
use std::fs;
use std::io::Cursor;

#[test]
fn each_examples_starter_builds_as_it_is_downloaded() {
    let problems =
        fs::read_dir(format!("{CHECKOUT}/problems")).unwrap().map(|it| it.unwrap().path());
    let has_starter = |text: String| text.lines().any(|line| line.starts_with("starter"));
    let mut problems =
        Vec::from_iter(problems.filter(|it| it.extension() == Some("toml".as_ref())));
    problems.retain(|path| has_starter(fs::read_to_string(path).unwrap()));
    assert!(!problems.is_empty());

    let course = ServedCourse::with("");
    let assignments = problems.iter().map(|path| format!("[[assignment]]\nproblem = {path:?}\n"));
    course.write_settings(&String::from_iter(assignments));
    let server = course.serve("");
    let ada = course.sign_in(&server, "ada");
    for name in problems.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()) {
        let zip = ada.get(&format!("/assignments/{name}/starter.zip")).is(200).bytes;
        let page = ada.upload(&format!("/assignments/{name}/try"), &[], &[("starter.zip", &zip)]);
        page.unwrap().tried().says("It passes").hides(&["verdict CE"]);

        // On the student's own computer, nothing is there but the download.
        let folder = course.0.path(name);
        let mut archive = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
        archive.extract(&folder).unwrap();
        let files = fs::read_dir(&folder).unwrap().map(|it| it.unwrap().path());
        let sources = files.filter(|it| it.extension() == Some("c".as_ref()));
        let built = course.0.program("gcc").arg("-c").args(sources).output().unwrap();
        assert!(built.status.success(), "{name}: {}", String::from_utf8_lossy(&built.stderr));
    }
}
