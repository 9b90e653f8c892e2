//! Plain data that every other module shares. Nothing here touches the outside world.

mod cause;
mod comparison;
mod content;
mod description;
mod dialogue;
mod excerpt;
mod execution;
mod fix;
mod gradebook;
mod hint;
mod input_error;
mod invocation;
mod isolation;
mod language;
mod late_policy;
mod limits;
pub mod moment;
mod person;
pub mod prose;
mod score;
mod submission;
pub mod text;
mod values;
mod verdict;

pub use cause::Cause;
pub use comparison::{Channel, Comparison, Difference, Mode, SideEvidence};
pub use content::Content;
pub use description::{Description, KNOWN, LackedLanguage, is_header};
pub use dialogue::{Dialogue, DialogueExcerpt, Wait};
pub use excerpt::Excerpt;
pub use execution::{End, Event, Execution, Limit, Step, WrittenFile};
pub use fix::{Disclosure, Edit, Fix, PublicFix};
pub use gradebook::{
    BuildRecord, CaseRecord, CaseResult, Evidence, Grade, Gradebook, ProblemGrades, SourceText,
};
pub use hint::{HIDDEN_NOTE, Hint};
pub use input_error::InputError;
pub use invocation::{GivenFile, Invocation};
pub use isolation::{Forbidden, Isolation, SandboxLevel};
pub use language::{Language, Rand};
pub use late_policy::{Due, Extension, LatePolicy};
pub use limits::{Limits, Seconds, Size};
pub use person::{MISSING, Person};
pub use score::{Adjustment, Counting, GroupScore, LineComment, Mark, Marks};
pub use submission::{Program, SourceFile, Submission};
pub use values::{Values, ValuesRow};
pub use verdict::Verdict;
