//! Reading a stored gradebook.

use crate::model::text::{Decoded, decode};
use crate::model::{Gradebook, InputError};
use serde::Deserialize;
use std::io::Read;
use std::{fs::File, path::Path};

const SIZE_LIMIT: u64 = 2 << 30;
const WHERE_FROM: &str = "a gradebook is written by `seedjudge grade --out DIR` or `--json FILE`";

impl Gradebook {
    /// Reads a file that `seedjudge grade` wrote.
    ///
    /// # Errors
    /// If it cannot be read, is not a gradebook, or has a newer format than this version knows.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = path.as_ref();
        let unreadable = |error| InputError::io("read", path, &error).with_hint(WHERE_FROM);
        let file = File::open(path).map_err(unreadable)?;
        if file.metadata().map_err(unreadable)?.len() > SIZE_LIMIT {
            return Err(InputError::in_file(path, "is over 2 GiB").with_hint(WHERE_FROM));
        }
        let mut bytes = Vec::new();
        file.take(SIZE_LIMIT).read_to_end(&mut bytes).map_err(unreadable)?;
        parse(path, &bytes)
    }
}

pub fn parse(path: &Path, bytes: &[u8]) -> Result<Gradebook, InputError> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }

    // An editor or PowerShell's `>` may have added a byte order mark, or saved it as UTF-16.
    let Decoded { text, has_errors, .. } = decode(bytes, Some(encoding_rs::UTF_8));
    if has_errors {
        let error = InputError::in_file(path, "not a gradebook: it is not UTF-8 text");
        return Err(error.with_hint(WHERE_FROM));
    }
    let malformed = |error: serde_json::Error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
        InputError::at_line(path, error.line(), format_args!("not a gradebook: {cause}"))
            .with_hint(WHERE_FROM)
    };
    let Version { format } = serde_json::from_str(&text).map_err(malformed)?;
    if format > Gradebook::FORMAT {
        let known = Gradebook::FORMAT;
        let cause = format!("has format {format}, and this seedjudge reads up to format {known}");
        return Err(InputError::in_file(path, cause).with_hint("install a newer seedjudge"));
    }
    let gradebook = serde_json::from_str(&text).map_err(malformed)?;
    match inconsistency(&gradebook) {
        None => Ok(gradebook),
        Some(cause) => Err(InputError::in_file(path, cause).with_hint("grade the class again")),
    }
}

/// Reports pair results with cases by position, and what they withhold depends on it.
fn inconsistency(gradebook: &Gradebook) -> Option<String> {
    gradebook.problems.iter().find_map(|problem| {
        let odd = problem.submissions.iter().find(|grade| {
            let results = grade.cases.iter().map(|case| &case.name);
            !grade.cases.is_empty() && results.ne(problem.cases.iter().map(|case| &case.name))
        })?;
        Some(format!("the cases of `{}` are not those of the problem `{}`", odd.id, problem.name))
    })
}
