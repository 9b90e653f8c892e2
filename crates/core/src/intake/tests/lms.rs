use super::*;

#[test]
fn every_moodle_layout_gives_the_same_submission() {
    for separator in ["/", "_/", "_"] {
        let path = |name| format!("Ana_Silva_70123_assignsubmission_file{separator}{name}");
        let class = of_zip(&[(&path("main.c"), MAIN), (&path("_util.h"), MAIN)]);
        assert_eq!(summary(&class), ["70123: _util.h main.c"], "{separator}");
        assert_eq!((class.layout, &*class.submissions[0].name), (Layout::Moodle, "Ana_Silva"));
    }
}

#[test]
fn an_unpacked_download_may_be_wrapped_and_added_to() {
    let files = [
        "Lab 3/Ana_1_assignsubmission_file/main.c",
        "Lab 3/Ana_1_assignsubmission_onlinetext/onlinetext.html",
        "Lab 3/Bo_2_assignsubmission_onlinetext/onlinetext.html",
        "Lab 3/3.c",
        "Lab 3/1.c",
    ];
    assert_eq!(
        summary(&of_folder(&folder(&files.map(|path| (path, MAIN))))),
        [
            "1: main.c",
            "1 (added): 1.c",
            "2! there is no source file, only onlinetext.html",
            "3: 3.c"
        ]
    );
}

#[test]
fn a_download_that_is_alone_in_its_folder_is_the_class() {
    let download =
        zip(&["A_1_assignsubmission_file/a.c", "B_2_assignsubmission_file/b.c"].map(|p| (p, MAIN)));
    let class = of_folder(&folder(&[("download.zip", &download), ("README.md", MAIN)]));
    assert_eq!(summary(&class), ["1: a.c", "2: b.c"]);
    let own = of_folder(&folder(&[("ada.zip", &zip(&[("main.c", MAIN), ("util.c", MAIN)]))]));
    assert_eq!(summary(&own), ["ada: main.c util.c"]);
}

#[test]
fn canvas_names_give_the_user_id_and_lateness() {
    let cases = [
        ("silvaana_40211_9911223_main.c", "40211", "silvaana", false, "main.c"),
        ("silva_ana_LATE_40211_9911223_my_main.c", "40211", "silva_ana", true, "my_main.c"),
        ("team_2_40211_9911223_main.c", "40211", "team_2", false, "main.c"),
        ("ana_40211_9911223_20231234_lab.c", "40211", "ana", false, "20231234_lab.c"),
        ("LATE_40211_9911223_main.c", "40211", "40211", true, "main.c"),
        ("anon_aB3dE_9911223_main.c", "anon_aB3dE", "anon_aB3dE", false, "main.c"),
        ("LATE_anon_12345_9911223_main.c", "anon_12345", "anon_12345", true, "main.c"),
        ("anon_40211_link.html", "anon_40211", "anon_40211", false, "link.html"),
        ("_40211_9911223_main.c", "40211", "40211", false, "main.c"),
        ("ana_40211_text.html", "40211", "ana", false, "text.html"),
    ];
    for (file, id, name, late, path) in cases {
        assert_eq!(
            canvas::Download::default().label(file),
            Some(hand_in::Label { id, name, late, path })
        );
    }
}

#[test]
fn canvas_numbering_is_undone_only_where_a_source_asks_for_the_plain_name() {
    let class = of_zip(&[
        ("ana_40211_9911223_lab-1.c", b"#include \"util.h\"\n#include \"part-2.h\"\n"),
        ("ana_40211_9911224_util-1.h", b""),
        ("ana_40211_9911225_part-2.h", b""),
    ]);
    assert_eq!(summary(&class), ["40211: lab-1.c part-2.h util.h"]);
}

const UUID: &str = "0b9d6c1e-52f7-4c3a-9e41-7d2a8f60b135";

#[test]
fn every_canvas_renaming_is_undone_in_every_language() {
    let programs = [
        [("main", ".c", "#include \"util.h\""), ("util", ".h", "")],
        [("main", ".rs", "pub mod  util ;"), ("util", ".rs", "")],
        [("main", ".py", "import os, util"), ("util", ".py", "")],
        [("main", ".py", "open('my words.json')"), ("my words", ".json", "")],
        [("main", ".c.txt", "#include <part-2.h>"), ("part-2", ".h", "")],
    ];
    for program in programs {
        for suffix in ["-1", "-12", "-7-1", &format!("-{UUID}"), &format!("-3-{UUID}")] {
            let path =
                |at: usize| format!("a_401_900{at}_{}{suffix}{}", program[at].0, program[at].1);
            let class = of_zip(&[(&path(0), program[0].2.as_bytes()), (&path(1), b"")]);
            let [first, second] = program.map(|(stem, ending, _)| format!("{stem}{ending}"));
            assert_eq!(summary(&class), [format!("401: {first} {second}")], "{suffix}");
        }
    }
    assert_eq!(summary(&of_zip(&[(&format!("a_401_9001_lab-{UUID}.c"), MAIN)])), ["401: lab.c"]);
}

#[test]
fn two_uploads_of_one_header_need_a_person() {
    let class = of_zip(&[
        ("a_401_9001_lab.c", b"#include \"util.h\""),
        ("a_401_9002_util-1.h", b"1"),
        ("a_401_9003_util-2.h", b"2"),
    ]);
    let expected = "401! util.h is named in a source, and could be any of util-1.h, util-2.h";
    assert_eq!(summary(&class), [expected]);
}

#[test]
fn the_members_of_a_canvas_group_share_their_attachments() {
    let names = ["a_401_9001_m.c", "a_401_9002_u.h", "b_LATE_402_9001_m.c", "b_LATE_402_9002_u.h"];
    let class = of_zip(&names.map(|name| (name, MAIN)));
    assert_eq!(summary(&class), ["401: m.c u.h", "402: m.c u.h"]);
    assert!(!class.submissions[0].late && class.submissions[1].late);
}

#[test]
fn the_other_names_of_a_download_tell_where_a_name_with_numbers_ends() {
    let names = ["a_40211_9911223_m.c", "team_2024_40212_9911224_m.c", "c_40213_9911225_2024_m.c"];
    let class = of_zip(&names.map(|name| (name, MAIN)));
    assert_eq!(summary(&class), ["40211: m.c", "40212: m.c", "40213: 2024_m.c"]);
}

#[test]
fn moodles_default_team_and_a_name_that_starts_with_a_dot_are_read() {
    let names = ["Default group", "Why not__12", ". Ana_13"];
    let paths = names.map(|name| format!("{name}_assignsubmission_file/main.c"));
    let class = of_folder(&folder(&paths.each_ref().map(|path| (path.as_str(), MAIN))));
    assert_eq!(summary(&class), ["12: main.c", "13: main.c", "Default group: main.c"]);
}

#[test]
fn names_that_only_look_like_canvas_stay_separate() {
    let class = of_zip(&[("lab_1_2_ada.c", MAIN), ("lab_1_2_bo.c", MAIN)]);
    assert_eq!(summary(&class), ["lab_1_2_ada: lab_1_2_ada.c", "lab_1_2_bo: lab_1_2_bo.c"]);
}

#[test]
fn a_member_of_a_download_is_found_by_its_origin() {
    let download =
        zip(&["A_1_assignsubmission_file/a.c", "B_2_assignsubmission_file/b.c"].map(|p| (p, MAIN)));
    let folder = folder(&[("download.zip", &download)]);
    let path = folder.path().join("download.zip");
    let second = class(&path, Reading::default()).unwrap().submissions.remove(1);
    assert!(second.origin.ends_with("download.zip/2"));
    assert_eq!(submission(second.origin.as_ref(), Reading::default()).unwrap(), second);
    let unknown = submission(&path.join("3"), Reading::default()).unwrap_err();
    assert!(unknown.to_string().ends_with("no submission has the id `3`"));
}
