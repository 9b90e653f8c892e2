//! What a language says about: building a program.

use super::described::AsDescribed;
use super::driver::Driver;
use std::sync::Arc;

pub trait Building {
    /// A new one for each compiler that is tried.
    fn driver(&self) -> Arc<dyn Driver> {
        Arc::new(AsDescribed::default())
    }
}
