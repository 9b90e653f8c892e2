use super::*;
use proptest::prelude::*;
use seedjudge_core::intake::Table;
use seedjudge_core::model::{InputError, Mark};

fn student(id: &str) -> Student {
    Student { id: id.into(), name: id.into() }
}

/// With the item `Style`, of 10 points.
fn sheet(text: impl AsRef<[u8]>, class: &[&str]) -> Result<MarksSheet, InputError> {
    let items = vec![Mark { name: "Style".into(), points: None, max_points: 10.0 }];
    let class: Vec<_> = class.iter().copied().map(student).collect();
    let table = Table::parse("m.csv".as_ref(), text.as_ref())?;
    MarksSheet::of(&table, &Marks { items, ..Marks::default() }, &class)
}

fn text(sheet: &MarksSheet) -> String {
    String::from_utf8(sheet.to_bytes()).unwrap().replace('\u{feff}', "")
}

#[test]
fn a_sheet_that_went_through_a_spreadsheet_is_read_and_left_alone() {
    let saved = "id;name;Style (10);comment;source\r\n7;Ada;7,5;\"Good;\r\nshort\";#1\r\n";
    let mut sheet = sheet(saved, &["007"]).unwrap();
    let marks = sheet.marks_of(&student("007"), "#1");
    assert_eq!(
        (marks.points(), &*marks.comment, marks.stale),
        (Some(7.5), "Good;\r\nshort", false)
    );
    assert!(!sheet.has_changed);
}

#[test]
fn new_rows_and_columns_cost_nothing_that_the_teacher_wrote() {
    let old = "Lab 3\nid,Old (5),style\nada,4,8,see me\ngone,1,2\n";
    let mut sheet = sheet(old, &["ada", "bo"]).unwrap();
    let points = ["ada", "bo"].map(|id| sheet.marks_of(&student(id), "#1").points());
    assert_eq!((points, &sheet.strangers), ([Some(8.0), None], &vec!["gone".to_owned()]));
    assert_eq!(
        text(&sheet),
        "Lab 3\nid,Old (5),Style (10),,name,comment,source\nada,4,8,see me,,,#1\ngone,1,2\nbo,,,,bo,,#1\n"
    );
}

#[test]
fn marks_given_on_another_rubric_are_never_taken_in_silence() {
    let error = |text| sheet(text, &["ada"]).err().unwrap().to_string();
    assert!(error("id,Style (20)\nada,8\n").ends_with("that item now has 10 points"));
    assert!(error("id;style (7,5)\nada;7\n").ends_with("that item now has 10 points"));
    assert!(error("id,Looks (10)\nada,0\n").ends_with("the rubric has no such item"));
    let stray = |text| sheet(text, &["ada"]).unwrap().stray_columns;
    assert_eq!(stray("id,Style (10),Looks (5)\nada,8,3\n"), ["Looks (5)"]);
    for harmless in ["id,Style (20),Looks (5)\nada,,-\n", "id,Looks,Style (10.0)\nada,3,8\n"] {
        assert!(stray(harmless).is_empty());
    }
}

#[test]
fn a_name_is_no_formula_and_its_row_is_found_again() {
    let mut first = sheet("id\n", &["=1+1"]).unwrap();
    first.marks_of(&student("=1+1"), "#1");
    assert!(text(&first).ends_with("\n'=1+1,'=1+1,,,#1\n"), "{}", text(&first));
    let mut second = sheet(text(&first).replace(",,,", ",3,,"), &["=1+1"]).unwrap();
    assert_eq!(second.marks_of(&student("=1+1"), "#1").points(), Some(3.0));
}

#[test]
fn what_is_no_mark_is_refused_with_its_line() {
    for cell in ["11", "-1", "8/10", "good", "nan"] {
        let error = sheet(format!("id,Style\nada,{cell}\n"), &["ada"]).err().unwrap();
        assert_eq!(error.to_string(), format!("m.csv:2: `{cell}` is not a mark for Style"));
    }
    let twice = sheet("id,Style\nada,1\nada,2\n", &["ada"]).err().unwrap();
    assert_eq!(twice.to_string(), "m.csv:3: ada has a second row");
}

proptest! {
    #![proptest_config(test_support::seeded())]

    #[test]
    fn a_comment_is_no_formula_and_reads_back_as_it_was(comment in "[-=+@' \";,a\n]{0,12}a") {
        let cell = comment_cell(&comment);
        prop_assert!(cell.split([';', '\n']).all(|it| !it.trim().starts_with(['=', '+', '-', '@'])));
        prop_assert_eq!(comment::comment_in(&cell), comment);
    }

    #[test]
    fn any_sheet_is_refused_or_gives_the_same_marks_once_it_is_written_again(
        header in r"id(,name)?(,Style|,Style \(9\))?(,comment)?(,source)?\n",
        body in r#"((ada|bo|)(,(|7|10\.5|#1|#2|é|"a,b")){0,5}\n){0,3}"#,
    ) {
        if let Ok(mut first) = sheet(header + &body, &["ada"]) {
            let marks = first.marks_of(&student("ada"), "#1");
            let mut second = sheet(first.to_bytes(), &["ada"]).unwrap();
            prop_assert_eq!(second.marks_of(&student("ada"), "#1"), marks);
            prop_assert!(!second.has_changed);
        }
    }
}
