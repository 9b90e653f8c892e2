//! The options of one problem: those that were typed, and those that `--out` remembers.

use super::publish_args::{Forget, PublishArgs};
use crate::cli::output;
use seedjudge_core::model::InputError;
use seedjudge_core::model::text::visible;
use seedjudge_grades::{Batch, Earlier, Options};

/// Says which were remembered, so that an error in one of their files makes sense.
pub fn options(
    args: &PublishArgs,
    batch: &Batch,
    earlier: Option<&Earlier>,
) -> Result<Options, InputError> {
    let given = args.given();
    let stored = earlier.and_then(|earlier| earlier.options(&batch.problem));
    let Some((stored, out)) = stored.zip(args.out.as_deref()) else { return Ok(given) };
    let mut kept = stored.restored(out);
    for what in &args.forget {
        match what {
            Forget::Roster => kept.roster = None,
            Forget::Sheet => kept.sheet = None,
            Forget::Late => (kept.late, kept.late_penalty) = (None, None),
            Forget::Marks => kept.marks = None,
        }
    }
    // `--late-penalty 0` lifts every penalty, those that the list sets too.
    if given.late_penalty == Some(0.0) && batch.late.is_none() {
        kept.late = None;
    }
    let mut options = given.clone().or(kept);
    for path in options.take_missing(&given) {
        output::remark(&visible(format!("note: {} is gone, and is forgotten", path.display())));
    }
    if let (None, Some(path)) = (&given.marks, &options.marks)
        && !path.exists()
        && !batch.rubric.is_empty()
    {
        return Err(InputError::in_file(path, "the marks were in this file, and it is gone")
            .with_hint("name it with --marks, or start afresh with --forget marks"));
    }
    let mut flags = options.flags();
    flags.retain(|flag| !given.flags().contains(flag));
    let flags = flags.join(" ");
    if !flags.is_empty() {
        output::remark(&visible(format!("As before, for {}: {flags}", batch.problem)));
    }
    Ok(options)
}
