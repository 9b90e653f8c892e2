use super::*;
use std::os::unix::{ffi::OsStrExt, fs::symlink};

#[test]
fn each_source_and_each_subfolder_is_one_submission() {
    let files = ["ada.c", "bo/main.c", "bo/army.c", "王 小明.CPP", "cy.c.txt", "j.doe/a/b/main.rs"];
    let class = of_folder(&folder(&files.map(|path| (path, MAIN))));
    assert_eq!(
        summary(&class),
        [
            "ada: ada.c",
            "bo: army.c main.c",
            "cy: cy.c.txt",
            "j.doe: main.rs",
            "王 小明: 王 小明.CPP"
        ]
    );
    assert!(class.notes.is_empty() && class.submissions.iter().all(|s| s.notes.is_empty()));
}

#[test]
fn a_wrong_file_type_is_listed_but_a_readme_is_nobodys() {
    let files = ["ada.pdf", "bo.c", "bo.pdf", "cy.rar", "README.md", ".gitignore", "._bo.c"];
    let folder = folder(&files.map(|path| (path, MAIN)));
    fs::create_dir(folder.path().join("di")).unwrap();
    let class = of_folder(&folder);
    assert_eq!(
        summary(&class),
        [
            "ada! there is no source file, only ada.pdf",
            "bo: bo.c",
            "cy! cy.rar cannot be opened: only zip, tar and tar.gz archives can",
            "di! nothing was handed in",
        ]
    );
    assert_eq!(class.submissions[1].notes, ["left out of the build: bo.pdf"]);
    assert_eq!(class.notes, ["not a submission: .gitignore, README.md"]);
}

#[test]
fn of_several_submissions_with_one_id_none_keeps_it() {
    let class = of_folder(&folder(&["ada.c", "ada.cpp", "ada/main.c"].map(|path| (path, MAIN))));
    assert_eq!(summary(&class), ["ada (folder): main.c", "ada.c: ada.c", "ada.cpp: ada.cpp"]);
    for submission in &class.submissions {
        assert_eq!(submission.notes, ["several submissions have the id ada: ada, ada.c, ada.cpp"]);
    }
}

#[test]
fn a_cloned_repository_is_read_without_its_history_and_builds() {
    let files =
        ["ada/.git/hooks/x.c", "ada/target/debug/y.rs", "ada/Cargo.toml", "ada/src/main.rs"];
    let folder = folder(&files.map(|path| (path, MAIN)));
    fs::create_dir(folder.path().join("build")).unwrap();
    fs::write(folder.path().join("build/main.c"), MAIN).unwrap();
    let class = of_folder(&folder);
    assert_eq!(summary(&class), ["ada: Cargo.toml src/main.rs", "build: main.c"]);
    assert_eq!(class.submissions[0].notes, ["left out of the build: .git/, target/"]);
}

#[test]
fn links_and_pipes_are_listed_and_never_read() {
    let outside = folder(&[("answer.c", b"secret")]);
    let folder = folder(&[("bo/main.c", MAIN), ("cy/main.c", MAIN)]);
    symlink(outside.path().join("answer.c"), folder.path().join("ada.c")).unwrap();
    symlink(outside.path().join("answer.c"), folder.path().join("bo/answer.h")).unwrap();
    symlink(outside.path(), folder.path().join("cy/more")).unwrap();
    let pipe = std::process::Command::new("mkfifo").arg(folder.path().join("di.c")).status();
    assert!(pipe.unwrap().success());
    let class = of_folder(&folder);
    assert_eq!(
        summary(&class),
        [
            "ada! ada.c is a link, and links are not followed",
            "bo! answer.h is a link, and links are not followed",
            "cy: main.c",
            "di! di.c is a pipe or a device, not a file",
        ]
    );
    assert_eq!(class.submissions[2].notes, ["more is a link, and links are not followed"]);
    assert!(class.submissions.iter().flat_map(|s| &s.files).all(|file| file.bytes == MAIN));
}

#[test]
fn sources_past_the_limit_are_refused_but_large_data_is_only_left_out() {
    let large = vec![b' '; limits::SOURCES.bytes as usize + 1];
    let files =
        [("ada.c", &*large), ("bo/main.c", MAIN), ("bo/big.txt", &large), ("bo/a.txt", MAIN)];
    assert_eq!(
        summary(&of_folder(&folder(&files))),
        ["ada! ada.c takes the sources past 500 files or 4 MiB", "bo: a.txt main.c"]
    );
}

#[test]
fn every_origin_leads_back_to_the_same_files() {
    let archive = zip(&[("main.c", MAIN)]);
    let files = [("ada.c", MAIN), ("ada.h", MAIN), ("bo/main.c", MAIN), ("cy.zip", &archive)];
    let folder = folder(&files);
    let legacy = std::ffi::OsStr::from_bytes(b"Jos\xe9 Ant\xf3nio.c");
    fs::write(folder.path().join(legacy), MAIN).unwrap();
    let class = of_folder(&folder);
    assert_eq!(summary(&class)[..2], ["José António: José António.c", "ada: ada.c ada.h"]);
    for listed in class.submissions {
        assert_eq!(submission(listed.origin.as_ref(), Reading::default()).unwrap(), listed);
    }
}

#[test]
fn a_folder_without_submissions_is_an_error() {
    let folder = folder(&[("README.md", MAIN)]);
    let message = |path: &Path| class(path, Reading::default()).unwrap_err().to_string();
    assert!(message(folder.path()).ends_with("there are no submissions here"));
    assert!(message(&folder.path().join("gone")).ends_with("No such file or directory"));
}

#[test]
fn work_that_is_both_loose_and_zipped_is_taken_once_unless_the_two_differ() {
    let whole = zip(&[("lab/main.c", MAIN), ("lab/include/a.h", b"//")]);
    let (alone, other) = (zip(&[("main.c", MAIN)]), zip(&[("main.c", b"int main() {}")]));
    let class = of_folder(&folder(&[
        ("ada/main.c", MAIN),
        ("ada/lab.zip", &whole),
        ("bo/main.c", MAIN),
        ("bo/a.h", b"//"),
        ("bo/lab.zip", &alone),
        ("cy/lab/main.c", MAIN),
        ("cy/lab.zip", &alone),
        ("di/main.c", MAIN),
        ("di/lab.zip", &other),
    ]));
    assert_eq!(
        summary(&class),
        ["ada: include/a.h main.c", "bo: a.h main.c", "cy: main.c", "di: lab/main.c main.c"]
    );
    assert!(class.submissions[0].notes[0].ends_with("graded once: main.c"));
    assert!(class.submissions[3].notes.is_empty());
}

/// Permissions would not stop root, so the file goes after it has been listed.
#[test]
fn a_source_that_cannot_be_read_is_listed_and_the_rest_are_taken_in() {
    let root = folder(&[("ada/main.c", MAIN), ("ada/util.c", MAIN), ("bo.c", MAIN)]);
    let class = open(root.path(), Reading::default()).unwrap();
    let division = layout::divide(class.members(), true, Reading::default());
    fs::remove_file(root.path().join("ada/util.c")).unwrap();
    let submissions = collect(&*class, division.hand_ins, Reading::default());
    assert_eq!(
        summary(&Class { submissions, notes: division.notes, layout: division.layout }),
        ["ada! util.c cannot be read: No such file or directory", "bo: bo.c"]
    );
}
