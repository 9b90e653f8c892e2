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
        ("ana_40211_text.html", "40211", "ana", false, "text.html"),
    ];
    for (file, id, name, late, path) in cases {
        assert_eq!(canvas::label(file), Some(hand_in::Label { id, name, late, path }));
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
    let second = class(&path, None).unwrap().submissions.remove(1);
    assert!(second.origin.ends_with("download.zip/2"));
    assert_eq!(submission(second.origin.as_ref(), None).unwrap(), second);
    let unknown = submission(&path.join("3"), None).unwrap_err();
    assert!(unknown.to_string().ends_with("no submission has the id `3`"));
}
