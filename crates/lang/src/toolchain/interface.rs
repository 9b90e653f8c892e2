//! What a language says about: building a program.

use super::described::AsDescribed;
use super::driver::Driver;
use std::sync::Arc;

/// The commands are in the language's description. This is what a command line cannot say.
pub trait Building {
    /// A new one for each compiler that is tried.
    fn driver(&self) -> Arc<dyn Driver> {
        Arc::new(AsDescribed::default())
    }

    /// A `NAME=value` that makes a program print a prompt before it waits, as at a terminal.
    fn variable_when_typed(&self) -> Option<&'static str> {
        None
    }

    /// The flags that a contest's package is built with, where they are not the usual ones.
    fn package_flags(&self) -> Option<Vec<String>> {
        None
    }

    /// For flags that stand for others, the sets that they may mean. The first that works counts.
    fn meanings_of(&self, _flags: &[String]) -> Vec<Vec<String>> {
        Vec::new()
    }
}
