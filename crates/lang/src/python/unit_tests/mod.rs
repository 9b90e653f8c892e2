//! The test frameworks.

use super::Python;
use crate::unit_tests::UnitTests;

impl UnitTests for Python {
    fn digests_test_code(&self) -> bool {
        false
    }
}
