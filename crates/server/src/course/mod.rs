//! A course that is served: its settings, each student's hand-ins and scores, and its pages.

mod assignment;
mod comments;
mod edits;
mod export;
mod grades;
mod lms;
mod parts;
mod rename;
mod roster;
mod served;
mod settings;
mod snapshot;
mod staff;
mod standing;
#[cfg(test)]
mod tests;
mod undo;
mod unlisted;
mod upgrade;
mod web;
mod work;

pub use export::{Exported, export};
pub use lms::registration::{LmsValues, set_up_lms};
pub use rename::rename;
pub use served::ServedCourse;
pub use settings::Course;
