use super::*;
use proptest::prelude::*;
use seedjudge_core::model::{Grade, Limits, Rand};

/// Fills a sheet with these scores out of 30. A student's name follows a `/` in their id.
fn fill(
    sheet: &[u8],
    column: Option<&str>,
    scores: &[(&str, Option<f64>)],
) -> Result<Filled, InputError> {
    let grade = |&(who, score): &(&str, _)| {
        let (id, name) = who.split_once('/').unwrap_or((who, who));
        Grade { score, ..Grade::unjudged(id, name, [], 30.0) }
    };
    let problem = ProblemGrades {
        handed_out: Vec::new(),
        name: "sum".into(),
        title: "Sum".into(),
        origin: "sum".into(),
        limits: Limits::default(),
        rand: Rand::default(),
        max_score: 30.0,
        cases: Vec::new(),
        submissions: scores.iter().map(grade).collect(),
    };
    let class = problem.submissions.iter().map(Student::from).collect();
    Sheet::of(Table::parse("s.csv".as_ref(), sheet)?, column, class, None)?.fill(&problem)
}

fn filled(sheet: &str, column: Option<&str>, scores: &[(&str, Option<f64>)]) -> String {
    String::from_utf8(fill(sheet.as_bytes(), column, scores).unwrap().bytes).unwrap()
}

fn refusal(sheet: &str, column: Option<&str>) -> String {
    let error = fill(sheet.as_bytes(), column, &[("1", Some(1.0))]).err().unwrap();
    format!("{error} | {}", error.hint().unwrap())
}

#[test]
fn a_student_without_a_score_keeps_their_cell() {
    let sheet = "Identifier,Grade,Maximum Grade\nParticipant 1,,10.00\nParticipant 2,7.00,10.00\n\
                 Participant 3,,10.00\nParticipant 4,9.00,10.00\n";
    let scores = [("1", None), ("2", None), ("3", Some(0.0)), ("4", Some(20.0)), ("5", Some(1.0))];
    let result = fill(sheet.as_bytes(), None, &scores).unwrap();
    assert_eq!(result.bytes, sheet.replace("3,,", "3,0.00,").replace("9.00", "6.67").as_bytes());
    assert_eq!(
        result.remarks,
        [
            "left as they were in the sheet, for lack of a score: 1, 2",
            "replaced in the filled sheet: 4 had 9.00",
            "graded, but not in the sheet: 5",
        ]
    );
}

#[test]
fn a_translated_worksheet_asks_for_its_column_and_keeps_its_encoding() {
    let sheet = "ID;Vollständiger Name;Status;Bewertung;Bestwertung\r\nTeilnehmer/in1;Jürgen Müller;;;20,00\r\n";
    assert_eq!(
        refusal(sheet, None),
        "s.csv:1: it is not clear which column takes the grades | name it with --sheet-column: \"Bewertung\""
    );
    let encode = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let result = fill(&encode(sheet), Some("bewertung"), &[("1", Some(10.0))]).unwrap();
    assert_eq!(result.bytes, encode(&sheet.replace(";;20", ";6,67;20")));
}

#[test]
fn a_decimal_comma_is_quoted_between_commas() {
    let sheet = "Identifier,Grade,Maximum Grade\nParticipant 1,,\"1.000,00\"\n";
    assert_eq!(filled(sheet, None, &[("1", Some(15.0))]), sheet.replace(",,", ",\"500,00\","));
}

#[test]
fn canvas_needs_the_assignment_named_when_there_are_several_and_keeps_an_excuse() {
    let sheet = "Student,ID,SIS Login ID,Lab 2 (7),Lab 3 (8),Current Score\n,,,,Manual Posting,\n\
                 \x20   Points Possible,,,5.00,10.00,(read only)\nA,1,2,4.00,,80\nB,2,3,,EX,\n";
    assert!(refusal(sheet, None).ends_with("--sheet-column: \"Lab 2 (7)\" or \"Lab 3 (8)\""));
    let scores = [("1", Some(15.0)), ("2", Some(30.0))];
    assert_eq!(filled(sheet, Some("Lab 3"), &scores), sheet.replace("4.00,,", "4.00,5.00,"));
    assert!(refusal(sheet, Some("Current Score")).contains("`(read only)` is not a maximum"));
}

#[test]
fn a_teams_number_is_never_taken_for_a_participants() {
    let sheet = "Identifier,Group,Grade,Maximum Grade\nParticipant 1,Red,,30\nParticipant 2,Blue,,30\n\
                 Participant 3,Blue,,30\n";
    assert_eq!(
        filled(sheet, None, &[("1/Blue", Some(9.0))]),
        sheet.replace("Blue,,", "Blue,9.00,")
    );
}

#[test]
fn teams_are_recognised_under_any_title() {
    let sheet = "Identifier,Full name,Nhóm,Grade,Maximum Grade\nParticipant 1,An,Red,,30\n\
                 Participant 2,Bo,Blue,,30\nParticipant 3,Cy,Blue,,30\n";
    assert_eq!(
        filled(sheet, None, &[("1/Blue", Some(9.0))]),
        sheet.replace("Blue,,", "Blue,9.00,")
    );
}

#[test]
fn a_teachers_own_sheet_without_a_maximum_gets_the_points() {
    let sheet = "Marks\n\nlogin\tscore\nADA\t\n";
    assert_eq!(filled(sheet, None, &[("ada", Some(0.125))]), sheet.replace("\t\n", "\t0.13\n"));
}

#[test]
fn a_sheet_that_cannot_be_filled_rightly_is_refused() {
    let scale = "Identifier,Grade,Scale\nParticipant 1,,\"Fail\nPass\"\n";
    assert!(refusal(scale, None).contains("is not a maximum for the column `Grade`"));
    assert!(refusal("Student,ID,Lab (8)\nA,1,\n", None).contains("is not a maximum"));
    assert!(refusal("id,grade\n2,\n", None).contains("no row has a submission's id"));
    assert!(refusal("id,grade\n1,\n", Some("id")).contains("holds the ids"));
    assert!(refusal("id,grade\n1,\n", Some("mark")).contains("there is no column `mark`"));
}

#[test]
fn a_scale_of_numbers_is_no_maximum() {
    for (title, scale) in
        [("Scale", "0\n1\n2\n3\n4\n5"), ("Skala", "100\n200"), ("Skala", "0 1 2"), ("Scale", "5")]
    {
        let sheet = format!("Identifier,Grade,{title}\nParticipant 1,,\"{scale}\"\n");
        assert!(refusal(&sheet, None).contains("is not a maximum"), "{scale}");
    }
}

#[test]
fn a_worksheet_is_known_in_any_language() {
    for prefix in ["Peserta", "Participante", "Deelnemer ", "Teilnehmer/in", "Участник ", "参与者"]
    {
        let sheet = format!("Pengenal,Nama,Status,Nilai,Maks\n{prefix}701,Ana,x,,\"10,00\"\n");
        let expected = sheet.replace(",,", ",\"5,00\",");
        assert_eq!(filled(&sheet, Some("Nilai"), &[("701/Ana", Some(15.0))]), expected);
    }
}

#[test]
fn a_team_is_found_whatever_its_name_lost_in_the_download() {
    let teams = [
        ("Why not?", "12/Why not_"),
        ("Default group", "Default group"),
        ("R&D", "12/Ramp;D"),
        ("R&amp;D", "12/Ramp;D"),
        ("a_b: *c*", "12/a b _c_"),
        ("'=1", "12/=1"),
    ];
    for (title, (cell, downloaded)) in ["Group", "Gruppe"].into_iter().cycle().zip(teams) {
        let sheet = format!(
            "Identifier,Name,{title},Grade,Maximum Grade\nParticipant 1,An,{cell},,30\n\
             Participant 12,Bo,Red,1,30\n"
        );
        assert_eq!(filled(&sheet, None, &[(downloaded, Some(9.0))]), sheet.replace(",,", ",9.00,"));
    }
}

#[test]
fn rows_that_the_lms_will_not_take_are_pointed_out() {
    let scores = [("1", Some(30.0))];
    let locked = "Identifier,Grade,Maximum Grade,Grade can be changed\nParticipant 1,,30,No\n";
    assert!(fill(locked.as_bytes(), None, &scores).unwrap().remarks[0].starts_with("locked"));
    let unassigned = "Student,ID,Section,Lab (8)\nPoints Possible,,,10\nA,1,S,N/A\n";
    assert_eq!(filled(unassigned, None, &scores), unassigned);
}

proptest! {
    #![proptest_config(test_support::seeded())]

    #[test]
    fn any_sheet_is_refused_or_keeps_its_rows(
        header in r"(id|Identifier),(Grade|L \(1\))(,Maximum Grade|,Group)?\n",
        body in r#"((1|Participant 1|é1|,|,|,|10\.5|EX|""|Points Possible){0,6}\n){0,4}"#,
    ) {
        let sheet = header + &body;
        if let Ok(result) = fill(sheet.as_bytes(), None, &[("1", Some(3.0))]) {
            let rows = |bytes| Table::parse("s.csv".as_ref(), bytes).unwrap().rows.len();
            prop_assert_eq!(rows(&result.bytes), rows(sheet.as_bytes()));
        }
    }
}
