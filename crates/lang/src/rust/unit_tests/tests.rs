use super::cargo_only::fault_in;
use super::doubts::{answered_names, hidden_item, offered_by, other_crate};
use super::items::{read, rewritten};
use super::paths::{Names, Student, fitted};
use super::solution::solution_removed;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const PIECES: &str = r#"(#\[test\] |#\[cfg\(test\)\] |fn a\(\) |mod m |use |extern crate |lab|crate|::|env!\("CARGO_MANIFEST_DIR"\)|env!\(|assert!|[{}();*"王\n]|//){0,16}"#;

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 300, ..Config::default() })]

    #[test]
    fn any_text_is_read_and_loses_no_line_with_its_solution(text in PIECES) {
        let student = Student { is_one_module: true, ..Student::default() };
        let kept = rewritten(&text, |root| solution_removed(&text, root));
        prop_assert_eq!(kept.matches('\n').count(), text.matches('\n').count());
        rewritten(&text, |root| fitted(&text, root, &student, "crate::tests", &Names::new()));
        read(&text, |root| fault_in("tests.rs", root));
        other_crate(&text, &kept, &student, &read(&text, |it| answered_names(it, &offered_by(it))));
        prop_assert_eq!(read(&text, |root| hidden_item(root, &Names::new())), None);
    }
}
