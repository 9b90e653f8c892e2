use crate::Batch;
use seedjudge_core::model::{Gradebook, InputError, Submission};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::str::FromStr;
use std::{fmt, fs};

const FORMAT: u32 = 1;

/// One of `count` equal parts of a class, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub number: usize,
    pub count: usize,
}

impl Share {
    /// Slurm's default limit on the size of a job array.
    pub const MOST: usize = 1000;

    /// Dealt out in turn, so that a grading of slow neighbours is spread.
    pub fn holds(self, position: usize) -> bool {
        position % self.count + 1 == self.number
    }

    pub fn file_name(self) -> String {
        format!("shard-{}-of-{}.json", self.number, self.count)
    }

    fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.number) && self.count <= Self::MOST
    }
}

impl FromStr for Share {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(number, count): (&str, &str)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        };
        text.split_once('/').and_then(parse).filter(|share| share.is_valid()).ok_or_else(|| {
            format!("write I/N, such as 2/8, with I from 1 to N and N up to {}", Self::MOST)
        })
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

/// The judged grades of one share, and what they were made from.
#[derive(Debug, Serialize, Deserialize)]
pub struct Shard {
    shard_format: u32,
    pub share: Share,
    /// The same in every shard of one grading.
    pub inputs: String,
    pub batches: Vec<Batch>,
    pub gradebook: Gradebook,
}

impl Shard {
    pub fn new(share: Share, inputs: String, batches: Vec<Batch>, gradebook: Gradebook) -> Self {
        Self { shard_format: FORMAT, share, inputs, batches, gradebook }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("every key is a string, and every path is text")
    }

    pub fn read(path: &Path) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        struct Version {
            shard_format: u32,
        }

        let malformed = || {
            InputError::in_file(path, "this is not a whole shard")
                .with_hint("`seedjudge grade --shard I/N` writes one")
        };
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(malformed());
        }
        let bytes = fs::read(path).map_err(|error| InputError::io("read", path, &error))?;
        let Version { shard_format } = serde_json::from_slice(&bytes).map_err(|_| malformed())?;
        if shard_format > FORMAT {
            return Err(InputError::in_file(path, "this shard comes from a newer seedjudge")
                .with_hint("merge it with the version that made it"));
        }
        let shard = serde_json::from_slice::<Self>(&bytes).ok();
        let fits = |shard: &Self| shard.gradebook.problems.len() == shard.batches.len();
        shard.filter(|shard| shard.share.is_valid() && fits(shard)).ok_or_else(malformed)
    }
}

/// A hash of the whole grading's problems and submissions, wherever their files are mounted.
pub fn inputs_digest<'a>(classes: impl Iterator<Item = (&'a Batch, &'a [Submission])>) -> String {
    let mut hasher = blake3::Hasher::new();
    let mut add = |bytes: &[u8]| {
        hasher.update(&bytes.len().to_le_bytes()).update(bytes);
    };
    add(env!("CARGO_PKG_VERSION").as_bytes());
    for (batch, submissions) in classes {
        add(format!("{:?}", (&batch.problem, &batch.digest, &batch.students)).as_bytes());
        for Submission { id, late, unusable, files, .. } in submissions {
            add(format!("{:?}", (id, late, unusable, files.len())).as_bytes());
            for file in files {
                add(file.path.as_bytes());
                add(&file.bytes);
            }
        }
    }
    hasher.finalize().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_position_is_in_exactly_one_share() {
        for position in 0..20 {
            let holders = (1..=3).filter(|&number| Share { number, count: 3 }.holds(position));
            assert_eq!(holders.count(), 1);
        }
    }

    #[test]
    fn shares_are_numbered_from_one() {
        assert_eq!("8/8".parse(), Ok(Share { number: 8, count: 8 }));
        for text in ["0/8", "9/8", "1/0", "1", "-1/2", "1/1001", "a/b"] {
            assert!(text.parse::<Share>().is_err(), "{text}");
        }
    }
}
