//! What a course adds to judged grades: rosters, late work, overrides, sheets and regrades.

mod batch;
mod feedback;
mod figure;
mod late;
mod ledger;
mod moves;
mod out_folder;
mod overrides;
mod people;
mod regrade;
mod roster;
mod rules;
mod sheet;
mod student;
mod unjudged;
mod worksheet;

pub use batch::Batch;
pub use feedback::moodle_feedback;
pub use late::Late;
pub use ledger::Earlier;
pub use moves::changes;
pub use out_folder::OutFolder;
pub use overrides::Overrides;
pub use regrade::students_with;
pub use roster::Roster;
pub use rules::{Rules, Settled};
pub use sheet::Sheet;
pub use student::{Student, unknown_id};
