//! A course that is served: its settings, each student's hand-ins and scores, and its pages.

mod assignment;
mod edits;
mod export;
mod grades;
mod rename;
mod served;
mod settings;
mod snapshot;
#[cfg(test)]
mod tests;
mod unlisted;
mod upgrade;
mod web;
mod work;

pub use export::{Exported, export};
pub use rename::rename;
pub use served::ServedCourse;
pub use settings::Course;
