//! Each hint fires on its evidence, and stays silent on something close to it.

mod beginners;
mod builds;
mod compilers;
mod outputs;
mod runs;
mod sources;

use super::habit::Symptom;
use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use seedjudge_core::model::{Language, Program};

fn program(path: &str, text: &str) -> Program {
    Program::of_one_file(Language::of_file(path).unwrap(), path, text)
}

fn in_c<T>(text: &str, look: impl FnOnce(&Code) -> T) -> T {
    look(&Code::new(&program("a.c", text)))
}

fn sanitizers() -> &'static dyn Sanitizers {
    crate::of(Language::C).sanitizers().unwrap()
}

#[track_caller]
fn assert_fires(findings: impl IntoIterator<Item = Finding>, cause: Cause, words: &str) {
    let first = findings.into_iter().next().expect("no hint");
    assert!(first.cause == cause && first.text.contains(words), "{first:?}");
}

#[track_caller]
fn assert_silent(findings: impl IntoIterator<Item = Finding>) {
    assert_eq!(Vec::from_iter(findings), []);
}

#[test]
fn the_manual_lists_every_code() {
    let manual = include_str!("../../../../docs/hints.md");
    // The fix has a section of its own.
    for cause in Cause::ALL.iter().filter(|&cause| *cause != Cause::ProvenFix) {
        assert!(manual.contains(&format!("| `{cause}` |")), "{cause:?}");
    }
}

fn made_of(fragments: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let fragments: Vec<Vec<u8>> = fragments.split('|').map(Vec::from).collect();
    let byte = any::<u8>().prop_map(|byte| vec![byte]);
    let fragment = prop_oneof![12 => prop::sample::select(fragments), 1 => byte];
    prop::collection::vec(fragment, 0..14).prop_map(|fragments| fragments.concat())
}

const OUTPUT: &str =
    " |\n|1|0|-|.|e|,|a|A|王|:|\0|2147483648|170141183460469231731687303715884105727";
const REPORT: &str = "a.c:1:5|a.c:0:0|a.c:1:99|: runtime error: |: runtime error: index 0 'int [0]'|: error: |: warning: |'|王|\n| |\x1b|\
    ERROR: AddressSanitizer: stack-buffer-overflow |\n#0 f a.c:1\n|[9, 1) 'a' <== Memory access| [-Wformat=]|undefined reference to";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_output_gives_a_short_safe_hint_or_none(answer in made_of(OUTPUT), printed in made_of(OUTPUT)) {
        if let Some(Finding { text, .. }) = output::diagnose(&Default::default(), &answer, &printed) {
            prop_assert!(text.chars().count() < 300 && !text.contains(char::is_control), "{}", text);
        }
    }

    #[test]
    fn any_forged_report_gives_safe_hints_or_none(report in made_of(REPORT)) {
        let messages = String::from_utf8_lossy(&report);
        let findings = in_c("王 a[王];", |code| {
            let sanitized = Vec::from_iter(sanitizers().fault(code, &report));
            [sanitized, build::diagnose(code, &messages), code.support().telling_warnings(code, &messages)].concat()
        });
        for Finding { text, .. } in findings {
            prop_assert!(!text.contains(char::is_control), "{}", text);
        }
    }
}
