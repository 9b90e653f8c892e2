use super::*;
use proptest::prelude::*;

fn checked(text: &str) -> Result<usize, InputError> {
    let path = Path::new("o.toml");
    let overrides = Overrides { path: path.into(), all: file::parse(path, text)?, outside: None };
    let students = ["ada", "bo", "70123"].map(|id| Student { id: id.into(), name: id.into() });
    overrides.check(&[Known { problem: "sum", max: 100.0, students: students.into() }])?;
    Ok(overrides.all.len())
}

#[test]
fn the_first_format_still_opens_and_a_newer_one_is_refused() {
    assert_eq!(checked(include_str!("../../../../tests/fixtures/formats/overrides-1.toml")), Ok(2));
    let newer = checked("format = 2\nrule = 1\n").unwrap_err();
    assert_eq!(
        newer.to_string(),
        "o.toml:1: this file has format 2, from a newer version of seedjudge"
    );
}

#[test]
fn the_blank_files_example_works_once_uncommented() {
    assert_eq!(checked(BLANK), Ok(0));
    let (_, example) = BLANK.split_once("\n\n").unwrap();
    assert_eq!(checked(&example.replace("\n# ", "\n")[2..].replace("monster", "sum")), Ok(1));
}

#[test]
fn a_misspelt_key_gets_the_nearest_one() {
    let error = checked("[[override]]\nscroe = 5\n").unwrap_err();
    assert_eq!(error.hint(), Some("the closest is `score`"));
}

#[test]
fn each_mistake_is_named_with_its_line() {
    let mistakes = [
        ("id = 'ada'\nscore = 5", "1: this override has no `reason`"),
        ("id = 'ada'\nreason = 'r'", "1: an override has either `score` or `adjust`"),
        ("id = 'ada'\nscore = 5\nadjust = 1\nreason = 'r'", "1: an override has either"),
        ("id = 'ada'\nscore = '5'\nreason = 'r'", "3: `score` takes a number, not '5'"),
        ("id = 'ada'\nscore = nan\nreason = 'r'", "3: this is not a number of points"),
        ("id = 'ada'\nscore = 7,5\nreason = 'r'", "3: this is not TOML"),
        ("id = 'ada'\nscore = 850\nreason = 'r'", "1: this score is out of range"),
        ("id = 'ada'\nscroe = 5\nreason = 'r'", "3: there is no setting `scroe`"),
        ("id = 'adda'\nscore = 5\nreason = 'r'", "1: no student of sum has the id `adda`"),
        (
            "id = 70123\nscore = 5\nreason = 'r'\n[[override]]\nid = '70123'\nscore = 6\nreason = 'r'",
            "5: 70123 already has an override, on line 1",
        ),
    ];
    for (body, expected) in mistakes {
        let error = checked(&format!("[[override]]\n{body}\n")).unwrap_err();
        assert!(error.to_string().starts_with(&format!("o.toml:{expected}")), "{error}");
        assert!(error.hint().is_some(), "{error}");
    }
}

proptest! {
    #![proptest_config(test_support::seeded())]

    #[test]
    fn any_text_is_read_or_refused_with_a_line(
        text in r"(\[\[override\]\]\n|\[override\]\n|(id|score|adjust|reason|source|format|override|é) = ('ada'|1|-2\.5|0x1|\[1\]|\{\}|'é)(\r|\n)){0,6}",
    ) {
        prop_assert!(checked(&text).err().is_none_or(|error| error.to_string().starts_with("o.toml:")));
    }
}
