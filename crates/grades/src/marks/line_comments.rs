//! The file in which an export keeps a class's comments on lines, so that every grading has them.

use seedjudge_core::model::text::{decode, visible};
use seedjudge_core::model::{InputError, LineComment, ProblemGrades};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

const FORMAT: u32 = 1;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct LineComments {
    format: u32,
    /// By the student's id.
    comments: BTreeMap<String, Vec<LineComment>>,
}

impl LineComments {
    pub fn new(comments: BTreeMap<String, Vec<LineComment>>) -> Self {
        Self { format: FORMAT, comments }
    }

    /// Absent if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>, InputError> {
        if !path.exists() {
            return Ok(None);
        }
        let bytes = std::fs::read(path).map_err(|error| InputError::io("read", path, &error))?;
        Self::parse(&decode(&bytes, None).text).map(Some).map_err(|cause| {
            InputError::in_file(path, visible(cause))
                .with_hint("export the course again, or move this file away")
        })
    }

    fn parse(text: &str) -> Result<Self, String> {
        let read: Self = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if read.format != FORMAT {
            return Err(format!("this has format {}, and only {FORMAT} is known", read.format));
        }
        Ok(read)
    }

    /// Without the file, no grade keeps the comments of an earlier grading.
    pub fn record(file: Option<&Self>, problem: &mut ProblemGrades) {
        for grade in &mut problem.submissions {
            let own = file.and_then(|file| file.comments.get(&grade.id));
            grade.comments = own.cloned().unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(test_support::seeded())]

        #[test]
        fn any_comment_reads_back_and_a_file_that_was_cut_is_refused(
            text in ".{0,12}", line in 0..99_usize, change in -9.0..9.0, cut in 1..60_usize
        ) {
            let (points, part) = (Some((text.clone(), change)), || text.clone());
            let (source, file, code, cell) = (part(), part(), part(), Some((cut, line)));
            let comment = LineComment { source, file, line, cell, code, text: part(), points };
            let file = LineComments::new([(part(), vec![comment])].into());
            let json = serde_json::to_string(&file).unwrap();
            let short: String = json.chars().take(json.chars().count() - cut).collect();
            prop_assert!(LineComments::parse(&short).is_err());
            prop_assert!(LineComments::parse(&json.replacen(":1,", ":2,", 1)).is_err());
            prop_assert_eq!(LineComments::parse(&json), Ok(file));
        }
    }
}
