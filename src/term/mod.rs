//! A course that is served: its settings, each student's hand-ins and scores, and its pages.

mod assignment;
mod classroom;
mod export;
mod grades;
mod register;
mod settings;
#[cfg(test)]
mod tests;
mod web;
mod work;

pub use classroom::Classroom;
pub use export::export;
pub use settings::Term;
