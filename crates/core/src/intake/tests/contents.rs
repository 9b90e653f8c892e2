//! Which files of a hand-in are taken.

use super::*;

/// The same files as a folder, as a student's own zip and as a class's tar.
fn everywhere(files: &[(&str, &[u8])]) -> [String; 3] {
    let paths: Vec<_> = files.iter().map(|(path, _)| format!("ada/{path}")).collect();
    let mut inside: Vec<_> = paths.iter().zip(files).map(|(path, it)| (&**path, it.1)).collect();
    inside.push(("bo.c", MAIN));
    let own = of_zip(&[("ada.zip", &zip(files)), ("bo.c", MAIN)]);
    [of_folder(&folder(&inside)), own, try_archive(&tar_gz(&inside)).unwrap()]
        .map(|class| summary(&class).remove(0))
}

#[test]
fn what_tools_and_environments_leave_is_set_aside() {
    let clutter: [&[&str]; 9] = [
        &[
            "myenv/pyvenv.cfg",
            "myenv/bin/activate_this.py",
            "myenv/lib/python3.12/site-packages/x.py",
        ],
        &["pyvenv.cfg", "Scripts/rst2html.py", "Lib/os.py", "Include/Python.h"],
        &["cs101/conda-meta/history", "cs101/lib/python3.12/os.py"],
        &["mine/CMakeCache.txt", "mine/generated.c"],
        &["CMakeLists.txt", "CMakeCache.txt", "CMakeFiles/3.28/CompilerIdC/CMakeCCompilerId.c"],
        &[".vs/lab/x.cpp", "x64/Debug/x.cpp", "out/build/x.c", "vcpkg_installed/zlib.h"],
        &["build-lab-Desktop_Qt_6-Debug/moc_x.cpp", "nbproject/private/c_standard_headers.c"],
        &["lab.egg-info/SOURCES.txt", "lab.dSYM/Contents/x.c", "DerivedData/x.c"],
        &["elsewhere/CACHEDIR.TAG", "elsewhere/out.rs"],
    ];
    for paths in clutter {
        let files: Vec<_> = paths.iter().chain(&["main.c"]).map(|&path| (path, MAIN)).collect();
        for found in everywhere(&files) {
            assert_eq!(found, "ada: main.c", "{paths:?}");
        }
    }
}

#[test]
fn a_students_own_folders_are_not_clutter() {
    let files = ["env/grid.py", "include/a.h", "lib/a.c", "main.c"].map(|path| (path, MAIN));
    assert_eq!(everywhere(&files), ["ada: env/grid.py include/a.h lib/a.c main.c"; 3]);
}

#[test]
fn a_file_of_any_kind_is_taken_if_a_source_speaks_of_it() {
    let source = br#"load("data/k.json"); open('map.level'); sprintf(s, "%d.xml"); puts("sum");"#;
    let files = [
        ("1.xml", MAIN),
        ("a.pdf", MAIN),
        ("data/k.json", MAIN),
        ("main.c", source),
        ("map.level", MAIN),
        ("project.yaml", MAIN),
        ("sum", b"\x7fELF"),
    ];
    assert_eq!(everywhere(&files), ["ada: 1.xml data/k.json main.c map.level"; 3]);
}

#[test]
fn named_data_is_never_crowded_out_or_dropped_in_silence() {
    let source = br#"fopen("words.txt", "r")"#;
    let (filler, words) = (vec![b' '; limits::OTHER_DATA.bytes as usize], vec![b' '; 1 << 20]);
    let files = [("ada/a.txt", &*filler), ("ada/main.c", source), ("ada/words.txt", &words)];
    assert_eq!(summary(&of_folder(&folder(&files))), ["ada: a.txt main.c words.txt"]);

    let huge = vec![b' '; limits::NAMED_DATA.bytes as usize + 1];
    let class = of_folder(&folder(&[("ada/main.c", source), ("ada/words.txt", &huge)]));
    assert!(summary(&class)[0].starts_with("ada! words.txt is named in a source, but"));
}

#[test]
fn deflate64_is_read() {
    // A stream without matches is the same in both methods, so only the method's number differs.
    let mut archive = zip(&[("main.c", b"int main(){}")]);
    let directory = memchr::memmem::find(&archive, b"PK\x01\x02").unwrap();
    assert_eq!((archive[8], archive[directory + 10]), (8, 8));
    (archive[8], archive[directory + 10]) = (9, 9);
    let class = of_zip(&[("ada.zip", &archive), ("bo.c", MAIN)]);
    assert_eq!(class.submissions[0].files[0].bytes, b"int main(){}");
}

#[test]
fn an_environments_link_is_set_aside_with_it() {
    let root = folder(&[("ada/env/pyvenv.cfg", MAIN), ("ada/main.c", MAIN)]);
    std::os::unix::fs::symlink("lib", root.path().join("ada/env/lib64")).unwrap();
    let notes = &of_folder(&root).submissions[0].notes;
    assert_eq!(notes, &["left out of the build: env/lib64/, env/pyvenv.cfg"]);
}
