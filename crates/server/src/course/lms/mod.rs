//! A served course as an LTI 1.3 tool: signing in from the LMS, its roster, and grades sent back.
//!
//! All that must last is in the database. Only `worker` and a launch with an unknown key call the LMS.

pub mod accounts;
mod client;
pub mod columns;
mod connection;
mod errand;
mod joining;
pub mod launch;
mod members;
pub mod person;
mod platform;
mod platform_keys;
pub mod registration;
pub mod scopes;
pub mod scores;
mod sending;
mod services;
mod states;
#[cfg(test)]
mod tests;
pub mod tool;
pub mod worker;

pub use connection::{Connection, LinkedCourse};
pub use errand::Errand;
pub use platform::{LmsSettings, LmsTable, origin_of};

pub use states::{STATE_LIFE, again};

use platform_keys::PlatformKeys;
use services::AccessToken;
use states::States;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

/// What the server keeps in memory.
#[derive(Default)]
pub struct Lms {
    pub states: States,
    keys: PlatformKeys,
    token: Mutex<Option<AccessToken>>,
    /// So that no change is made by accounts, or a link, that an earlier one has outdated.
    changing_people: Mutex<()>,
    pub roster: Errand,
    pub columns: Errand,
    pub scores: Errand,
    /// Rises with each change that the teacher's page on the LMS shows.
    pub version: AtomicU64,
}
