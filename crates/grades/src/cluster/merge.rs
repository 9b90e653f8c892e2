use super::{Shard, Share};
use seedjudge_core::model::{Gradebook, InputError};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Joins the shards of one grading into one, and refuses anything less or anything else.
pub fn merge(files: &[PathBuf]) -> Result<Shard, InputError> {
    let (first, others) = files.split_first().ok_or(InputError::new("there are no shards"))?;
    let mut whole = Shard::read(first)?;
    let mut seen = BTreeMap::from([(whole.share.number, first)]);
    for file in others {
        let shard = Shard::read(file)?;
        if let Some(difference) = difference(&whole, &shard) {
            let cause = format!("it was made {difference} than {}", first.display());
            return Err(InputError::in_file(file, cause).with_hint(
                "remove the shards of earlier gradings, and make all of them on like machines",
            ));
        }
        if let Some(twin) = seen.insert(shard.share.number, file) {
            let cause = format!("this is shard {}, and so is {}", shard.share, twin.display());
            return Err(InputError::in_file(file, cause).with_hint("name each shard once"));
        }
        absorb(&mut whole.gradebook, shard.gradebook);
    }
    let count = whole.share.count;
    let missing = (1..=count).filter(|number| !seen.contains_key(number));
    let missing: Vec<_> = missing.map(|number| Share { number, count }.to_string()).collect();
    if let Some(example) = missing.first() {
        return Err(InputError::new(format!("these shards are missing: {}", missing.join(", ")))
            .with_hint(format!("make each with `seedjudge grade --shard {example}`")));
    }
    for (problem, batch) in whole.gradebook.problems.iter_mut().zip(&whole.batches) {
        problem.submissions.sort_by(|a, b| a.id.cmp(&b.id));
        let chosen = batch.chosen().map(|student| &student.id);
        if problem.submissions.iter().map(|grade| &grade.id).ne(chosen) {
            let cause = format!("the shards do not hold each student of {} once", problem.name);
            return Err(InputError::new(cause).with_hint("make them again"));
        }
    }
    Ok(Shard::new(Share { number: 1, count: 1 }, whole.inputs, whole.batches, whole.gradebook))
}

/// How a shard was made otherwise than the first.
#[derive(Debug, thiserror::Error)]
enum Mismatch {
    #[error("for another number of shards")]
    ShardCount,
    #[error("from other submissions, another problem or another seedjudge")]
    Inputs,
    #[error("with other inputs or answers")]
    Cases,
    #[error("with another measured time limit")]
    TimeLimit,
    #[error("with another compiler")]
    Compiler,
}

fn difference(whole: &Shard, shard: &Shard) -> Option<Mismatch> {
    let (ours, theirs) = (&whole.gradebook, &shard.gradebook);
    let pairs = || ours.problems.iter().zip(&theirs.problems);
    let mut compilers = theirs.compilers.iter();
    if whole.share.count != shard.share.count {
        Some(Mismatch::ShardCount)
    } else if whole.inputs != shard.inputs {
        Some(Mismatch::Inputs)
    } else if pairs().any(|(a, b)| a.cases != b.cases) {
        Some(Mismatch::Cases)
    } else if pairs().any(|(a, b)| a.limits != b.limits) {
        Some(Mismatch::TimeLimit)
    } else if compilers.any(|(language, b)| ours.compilers.get(language).is_some_and(|a| a != b)) {
        Some(Mismatch::Compiler)
    } else {
        None
    }
}

/// The whole was protected only as well as its least protected part.
fn absorb(whole: &mut Gradebook, part: Gradebook) {
    whole.sandbox.level = whole.sandbox.level.min(part.sandbox.level);
    whole.sandbox.layers.retain(|layer| part.sandbox.layers.contains(layer));
    whole.compilers.extend(part.compilers);
    for (problem, part) in whole.problems.iter_mut().zip(part.problems) {
        problem.submissions.extend(part.submissions);
    }
}
