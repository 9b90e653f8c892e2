//! A course that is served: its settings, each student's hand-ins and scores, and its pages.

mod assignment;
mod classroom;
mod edits;
mod export;
mod grades;
mod register;
mod rename;
mod settings;
#[cfg(test)]
mod tests;
mod unlisted;
mod upgrade;
mod web;
mod work;

pub use classroom::Classroom;
pub use export::{Exported, export};
pub use rename::rename;
pub use settings::Term;
