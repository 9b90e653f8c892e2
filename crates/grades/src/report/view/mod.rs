//! A grade, ready to draw: every string in it is bounded and safe to show.
//!
//! A view starts empty, and gains each thing that its [`Audience`] may see. So what is added to
//! the gradebook reaches nobody until it is added here.

mod audience;
mod case;
mod channels;
mod comment;
mod dialogue;
mod findings;
mod grade;
mod hint;
mod line_message;
mod listing;
mod values;

pub use audience::Audience;
pub use case::{CaseView, Detail, Exhibits};
pub use comment::{CommentView, signed};
pub use dialogue::{DialogueView, Part, PartKind};
pub use findings::{Findings, FindingsView};
pub use grade::{GradeView, GroupView, StudentView};
pub use hint::{HintView, LineMark, SourceLine};
pub use line_message::{LineMessage, MessageKind};
pub use listing::Listing;
