//! The people here are invented.

use super::*;
use crate::course::lms::person::LmsRole;
use proptest::prelude::*;

fn aliases(text: &str) -> [String; 3] {
    std::array::from_fn(|index| text.split('|').nth(index).unwrap_or_default().to_owned())
}

/// `ids` are an ID number, a username and an address, with bars between them.
fn person(name: &str, ids: &str, role: LmsRole) -> Person {
    let profile =
        Profile { user: format!("{name} {ids}"), name: name.into(), aliases: aliases(ids) };
    Person { profile, listed: Some(role), ..Person::default() }
}

fn known() -> [Known; 5] {
    [
        Known::new("ada", "Ada Lovelock", &aliases(""), true),
        Known::new("1042", "Bo Núñez", &aliases("||bo@x.edu"), true),
        Known::new("cy", "cy", &aliases(""), true),
        Known::new(&staff_login("kim"), "Kim", &aliases(""), true),
        Known::new("gone", "Gil Gone", &aliases(""), false),
    ]
}

fn joined(mut people: Vec<Person>) -> Vec<Person> {
    let used = known().into_iter().map(|it| it.login).chain(["former".into()]).collect();
    join(&mut people, &known(), &used, true);
    people
}

/// For each student, their login or the doubt.
fn outcomes(students: &[(&str, &str)]) -> Vec<String> {
    let people = students.iter().map(|(name, ids)| person(name, ids, LmsRole::Student));
    let outcome = |it: Person| match it.tie {
        Tie::InDoubt(doubt, _) if it.login.is_none() => format!("{doubt:?}"),
        _ => it.login.unwrap(),
    };
    joined(people.collect()).into_iter().map(outcome).collect()
}

#[test]
fn a_stable_id_joins_and_anything_less_is_a_doubt() {
    for (name, ids, outcome) in [
        ("Ada M. Lovelock", "7|ADA", "ada"),
        ("Nunez, Bo", "001042", "1042"),
        ("", "||Bo@X.edu", "1042"),
        ("Cyrus Any", "|cy", "cy"),
        ("Lovelock, Ada", "7", "OnlyAlike"),
        ("", "||ada@x.edu", "OnlyAlike"),
        ("", "1042|ada", "SeveralAccounts"),
        ("Eve Else", "|ada", "Contradicted"),
        ("Bo Núñez", "1042||other@x.edu", "Contradicted"),
        ("Kim", "|kim", "OtherRole"),
        ("Gil Gone", "|gone", "NotListed"),
        ("Ada Else", "7|else|e@x.edu", "7"),
        ("Eve", "|former|e@x.edu", "e@x.edu"),
        ("Eve", "../x|Teacher|e@x.edu", "e@x.edu"),
    ] {
        assert_eq!(outcomes(&[(name, ids)]), [outcome], "{name} {ids}");
    }
}

#[test]
fn two_who_fit_one_account_both_wait_but_a_namesake_of_a_joined_one_does_not() {
    assert_eq!(outcomes(&[("", "1042"), ("", "||bo@x.edu")]), ["SeveralPeople"; 2]);
    assert_eq!(outcomes(&[("Ada Lovelock", "7"), ("Ada Lovelock", "|ada")]), ["7", "ada"]);
    assert_eq!(outcomes(&[("Eve", "7|a"), ("Eve", "7|b")]), ["7", "b"]);
}

proptest! {
    #![proptest_config(test_support::seeded())]

    #[test]
    fn no_two_share_an_account_no_student_is_staff_and_a_change_of_role_loses_no_account(
        all in prop::collection::vec((
            "(Ada Lovelock|Bo|Kim|Eve|)",
            "(1042|7|007|\\.\\.|)\\|(ada|ADA|cy|kim|gone|eve|Eve|teacher|)\\|((bo|ada|e)@x\\.edu|)",
            prop::sample::select(&[LmsRole::Student, LmsRole::Assistant, LmsRole::Teacher][..]),
        ), 1..8)
    ) {
        let people = joined(all.iter().map(|(name, ids, role)| person(name, ids, *role)).collect());
        let mut ids = BTreeSet::from([TEACHER.to_owned(), "gone".to_owned()]);
        for it in &people {
            let Some(login) = &it.login else { continue };
            prop_assert!(ids.insert(id_in(login).to_lowercase()) && check_id(id_in(login)).is_ok());
            prop_assert_eq!(is_staff_login(login), it.listed > Some(LmsRole::Student));
        }
        let logins = |all: &[Person]| Vec::from_iter(all.iter().map(|it| it.login.clone()));
        prop_assert_eq!(logins(&joined(people.clone())), logins(&people));

        let in_role = |people: &[Person], role| {
            joined(people.iter().map(|it| Person { listed: Some(role), ..it.clone() }).collect())
        };
        let again = in_role(&in_role(&people, LmsRole::Assistant), LmsRole::Student);
        for (before, after) in people.iter().zip(again) {
            // Someone under `[staff]` stays so, whatever the LMS says.
            let is_listed = after.login == Some(staff_login("kim"));
            if before.listed == Some(LmsRole::Student) && before.login.is_some() && !is_listed {
                prop_assert_eq!(&before.login, &after.login);
            }
        }
    }
}
