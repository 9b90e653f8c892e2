//! The test frameworks.

use super::Java;
use crate::source::patterns::regex;
use crate::unit_tests::UnitTests;

impl UnitTests for Java {
    fn is_framework_file(&self, name: &str) -> bool {
        regex(r"^(junit|hamcrest|opentest4j|apiguardian|univocity).*\.jar$").is_match(name)
    }
}
