//! The test frameworks.

use super::CFamily;
use crate::source::patterns::regex;
use crate::unit_tests::UnitTests;
use seedjudge_core::model::Language;

impl UnitTests for CFamily {
    fn is_framework_file(&self, name: &str) -> bool {
        regex(r"^(unity(_\w+)?\.[ch]|catch(_amalgamated)?\.[ch]pp|doctest\.h)$").is_match(name)
    }

    fn runs_tests_in(&self, other: Language) -> bool {
        matches!(other, Language::C | Language::Cpp)
    }
}
