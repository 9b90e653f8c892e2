use super::*;
use proptest::prelude::*;

const HEADER: &str = "Identifier,Full name,ID number,Email address,Grade,Maximum Grade";

fn table(text: &str) -> Table {
    Table::parse("t.csv".as_ref(), text.as_bytes()).unwrap()
}

/// The id that each row of the worksheet is found to have, or `-`.
fn found(roster: &str, worksheet: &str) -> String {
    let (roster, worksheet) = (table(roster), table(worksheet));
    let enrolled = crate::enrolled(&roster).unwrap();
    let everyone: Vec<_> = enrolled.into_iter().map(|it| it.1).collect();
    let joined = join(&People::of(&worksheet, &[]).unwrap(), &everyone).into_iter();
    Vec::from_iter(joined.map(|who| who.map_or("-", |who| &everyone[who].student.id))).join(" ")
}

#[test]
fn a_row_goes_to_its_own_student_whatever_the_participant_numbers_are() {
    let worksheet = format!(
        "{HEADER}\nParticipant 7,Bo Li,8,bo@x.edu,,10\nParticipant 8,Ada Ng,,ada@x.edu,,10\n"
    );
    for (roster, expected) in [
        ("id,name\n7,Ada Ng\n8,Bo Li\n", "8 -"),
        ("id,name,email\n7,Ada Ng,ADA@x.edu\n8,Bo Li,\n", "8 7"),
        ("id\n7\n008\n", "008 -"),
        ("id\n7\n", "- -"),
        ("id,name\n7,\"Li, Bo\"\n9,Ada Ng\n", "7 -"),
        ("id,name\nada,Ada\nbo,Bo\n", "bo ada"),
        ("id\nada@x.edu\nbo@y.edu\n", "- ada@x.edu"),
        ("id,email\nada,other@x.edu\nbo,\n", "bo -"),
        ("id,name\nada,Bo Li\nbo,Ada Ng\n", "- -"),
    ] {
        assert_eq!(found(roster, &worksheet), expected, "{roster}");
    }
}

#[test]
fn a_translated_worksheet_is_read_by_its_addresses_and_names() {
    let worksheet = "ID,Vollständiger Name,E-Mail-Adresse,Bewertung,Bestwertung\n\
                     Teilnehmer/in7,Bo Li,bo@x.edu,,9.00\nTeilnehmer/in8,Ada Ng,ada@x.edu,,9.00\n";
    assert_eq!(found("id,name\n7,Ada Ng\n8,Bo Li\n", worksheet), "- -");
    assert_eq!(found("id,name\n8,Ada Ng\n", worksheet), "- 8");
    assert_eq!(found("id,name,mail\n7,Ada Ng,ada@x.edu\n8,Bo Li,bo@x.edu\n", worksheet), "8 7");
}

proptest! {
    #![proptest_config(test_support::seeded())]

    #[test]
    fn namesakes_on_one_worksheet_are_found_on_another_in_any_order(
        people in Just(vec![1, 2, 3, 4]).prop_shuffle(),
        has_number in any::<[bool; 5]>(),
    ) {
        let worksheet = |people: &[usize]| {
            let row = |(&who, participant): (&usize, usize)| {
                let number = if has_number[who] { (5 - who).to_string() } else { String::new() };
                format!("\nParticipant {participant},Wei Wang,{number},w{who}@x.edu,,10")
            };
            HEADER.to_owned() + &String::from_iter(people.iter().zip(1..).map(row))
        };
        let expected = Vec::from_iter(people.iter().map(usize::to_string)).join(" ");
        prop_assert_eq!(found(&worksheet(&[1, 2, 3, 4]), &worksheet(&people)), expected);
    }
}
