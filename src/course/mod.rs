//! What a course adds to judged grades: rosters, late work, marks by hand, overrides, sheets and regrades.

mod batch;
mod class_rules;
mod enrolment;
mod feedback;
mod figure;
mod late;
mod ledger;
mod marks;
mod moves;
mod options;
mod out_folder;
mod overrides;
mod people;
mod regrade;
mod roster;
mod rules;
mod ruling;
mod sheet;
mod student;
mod unjudged;
mod worksheet;

pub use batch::Batch;
pub use class_rules::ClassRules;
pub use enrolment::{enrolled, fill_sheet};
pub use feedback::moodle_feedback;
pub use figure::Figure;
pub use late::percent;
pub use ledger::Earlier;
pub use moves::changes;
pub use options::Options;
pub use out_folder::OutFolder;
pub use overrides::Overrides;
pub use rules::{Rules, Settled};
pub use ruling::{Delay, Ruling, SetScore};
pub use student::{Student, unknown_id};
pub use unjudged::Unjudged;
