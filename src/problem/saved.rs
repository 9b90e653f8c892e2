//! Files as editors save them, and what they would be if saved cleanly.

use crate::model::{InputError, Size, text::decode};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::{fs, path::Path};

/// The most that a file of settings, a statement or a source may hold.
pub const TEXT_LIMIT: u64 = 16 << 20;
/// The most that an input or an answer may hold.
pub const CASE_LIMIT: u64 = 1 << 30;

/// Reads a regular file, so that a pipe or a device cannot keep us waiting.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, InputError> {
    let failed = |error| InputError::io("read", path, &error);
    let metadata = fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        return Err(InputError::in_file(path, "this is not a file"));
    }
    if metadata.len() > limit {
        return Err(InputError::in_file(path, format_args!("it is over {}", Size(limit))));
    }
    fs::read(path).map_err(failed)
}

/// What file managers, editors and version control leave beside people's files.
pub fn is_litter(name: &str) -> bool {
    let known = ["thumbs.db", "desktop.ini", "__macosx", "__pycache__"];
    name.starts_with('.') || name.ends_with('~') || known.contains(&name.to_lowercase().as_str())
}

pub struct Cleaned {
    pub bytes: Vec<u8>,
    /// What was undone, each to follow the word "has".
    pub oddities: Vec<&'static str>,
}

/// Undoes UTF-16, a byte-order mark and other systems' line ends. Binary data stays as it is.
pub fn clean(mut bytes: Vec<u8>) -> Cleaned {
    let mut oddities = Vec::new();
    match Encoding::for_bom(&bytes).or_else(|| Some((unmarked_utf16(&bytes)?, 0))) {
        Some((encoding, mark)) if encoding == UTF_8 => {
            bytes.drain(..mark);
            oddities.push("a byte-order mark (BOM)");
        }
        Some((encoding, mark)) => {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
            if let Some(text) = text {
                bytes = text.into_owned().into_bytes();
                oddities.push("UTF-16 text");
            }
        }
        None => {}
    }
    if is_binary(&bytes) {
        return Cleaned { bytes, oddities };
    }
    if bytes.ends_with(b"\n\x1a") {
        bytes.pop();
        oddities.push("a DOS end-of-file mark");
    }
    if memchr::memmem::find(&bytes, b"\r\n").is_some() {
        // In place, since a case may hold a gigabyte.
        bytes.dedup_by(|byte, before| {
            let ends_line = (*before, *byte) == (b'\r', b'\n');
            if ends_line {
                *before = b'\n';
            }
            ends_line
        });
        oddities.push("CRLF line ends");
    } else if !bytes.contains(&b'\n') && bytes.contains(&b'\r') {
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        oddities.push("CR line ends");
    }
    Cleaned { bytes, oddities }
}

/// Text for people: settings or a statement, in whichever encoding it was saved.
pub fn text(bytes: Vec<u8>) -> String {
    decode(&clean(bytes).bytes, None).text.into_owned()
}

pub fn read_text(path: &Path) -> Result<String, InputError> {
    read(path, TEXT_LIMIT).map(text)
}

impl Cleaned {
    pub fn lacks_final_newline(&self) -> bool {
        self.bytes.last().is_some_and(|&last| last != b'\n') && !is_binary(&self.bytes)
    }

    /// What `check` says about a case file.
    pub fn warning(&self, path: &Path) -> Option<String> {
        let unfinished = self.lacks_final_newline().then_some("no final newline");
        let oddities: Vec<_> = self.oddities.iter().copied().chain(unfinished).collect();
        (!oddities.is_empty()).then(|| format!("{} has {}", path.display(), oddities.join(" and ")))
    }
}

fn is_binary(bytes: &[u8]) -> bool {
    memchr::memchr(0, bytes).is_some()
}

/// Without a mark, UTF-16 shows as text with a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let is_text = |byte: u8| byte >= b' ' || byte.is_ascii_whitespace();
    let (pairs, rest) = bytes.as_chunks::<2>();
    if pairs.is_empty() || !rest.is_empty() {
        None
    } else if pairs.iter().all(|&[low, high]| is_text(low) && high == 0) {
        Some(UTF_16LE)
    } else {
        pairs.iter().all(|&[high, low]| is_text(low) && high == 0).then_some(UTF_16BE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_bytes() {
        let saved: [&[u8]; 7] = [
            b"1\r\n2\r\n",
            b"1\r2\r",
            b"1\r\n2\r\n\x1a",
            b"\xef\xbb\xbf1\n2\n",
            b"\xff\xfe1\0\r\0\n\x002\0\r\0\n\0",
            b"\xfe\xff\x001\0\n\x002\0\n",
            b"1\0\n\x002\0\n\0",
        ];
        for bytes in saved {
            let cleaned = clean(bytes.to_vec());
            assert_eq!(cleaned.bytes, b"1\n2\n", "{bytes:?}");
            assert!(cleaned.warning("a.in".as_ref()).is_some());
        }
    }

    #[test]
    fn binary_data_is_left_alone_and_draws_no_warning() {
        let cleaned = clean(b"\0\x01\r\n\x02".to_vec());
        assert_eq!(cleaned.bytes, b"\0\x01\r\n\x02");
        assert_eq!(cleaned.warning("a.in".as_ref()), None);
    }
}
