//! Plain data that every other module shares. Nothing here touches the outside world.

mod adjustment;
mod cause;
mod channel;
mod comparison;
mod content;
mod description;
mod dialogue;
mod event;
mod excerpt;
mod execution;
mod fix;
mod forbidden;
mod gradebook;
mod group_score;
mod hint;
mod input_error;
mod invocation;
mod isolation;
mod language;
mod late_policy;
mod limits;
mod marks;
pub mod moment;
mod person;
pub mod prose;
mod submission;
pub mod text;
mod verdict;

pub use adjustment::Adjustment;
pub use cause::Cause;
pub use channel::{Channel, SideEvidence};
pub use comparison::{Comparison, Difference, Mode};
pub use content::Content;
pub use description::{Description, KNOWN, LackedLanguage, is_header};
pub use dialogue::{Dialogue, DialogueExcerpt, Wait};
pub use event::Event;
pub use excerpt::Excerpt;
pub use execution::{End, Execution, Limit, WrittenFile};
pub use fix::{Disclosure, Edit, Fix, PublicFix};
pub use forbidden::Forbidden;
pub use gradebook::{
    BuildRecord, CaseRecord, CaseResult, Evidence, Grade, Gradebook, ProblemGrades, SourceText,
};
pub use group_score::{Counting, GroupScore};
pub use hint::HIDDEN_NOTE;
pub use hint::Hint;
pub use input_error::InputError;
pub use invocation::{GivenFile, Invocation};
pub use isolation::{Isolation, SandboxLevel};
pub use language::{Language, Rand};
pub use late_policy::{Due, Extension, LatePolicy};
pub use limits::{Limits, Seconds, Size};
pub use marks::{Mark, Marks};
pub use person::{MISSING, Person};
pub use submission::{Program, SourceFile, Submission};
pub use verdict::Verdict;
