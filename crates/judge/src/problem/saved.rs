//! Files as editors save them, and what they would be if saved cleanly.

use encoding_rs::Encoding;
use seedjudge_core::model::text::{Decoded, decode};
use seedjudge_core::model::{Content, InputError, Size};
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

/// A text file's bytes as they are stored, and as they would be if it were saved cleanly.
#[derive(Clone)]
pub struct Saved {
    pub stored: Content,
    pub clean: Content,
    /// What was undone, each to follow the word "has".
    oddities: Vec<String>,
}

impl Saved {
    /// Undoes UTF-16, a byte-order mark and other systems' line ends. Binary data stays as it is.
    pub fn new(bytes: Vec<u8>) -> Self {
        let mut saved = Self::verbatim(bytes);
        if saved.has_mark() {
            saved.decode_from(None);
        }
        if saved.is_binary() {
            return saved;
        }
        if let Some(rest) = saved.clean.strip_suffix(b"\x1a").filter(|it| it.ends_with(b"\n")) {
            saved.undo("a DOS end-of-file mark", rest.to_vec());
        }
        let text = saved.clean.clone();
        if memchr::memmem::find(&text, b"\r\n").is_some() {
            let lines = text.split_inclusive(|&byte| byte == b'\n');
            let lines =
                lines.map(|line| line.strip_suffix(b"\r\n").map_or([line, b""], |it| [it, b"\n"]));
            saved.undo("CRLF line ends", lines.flatten().collect::<Vec<_>>().concat());
        } else if !text.contains(&b'\n') && text.contains(&b'\r') {
            let swapped = text.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte });
            saved.undo("CR line ends", swapped.collect());
        }
        saved
    }

    /// For text that no editor has had a hand in.
    pub fn verbatim(bytes: Vec<u8>) -> Self {
        let stored = Content::from(bytes);
        Self { clean: stored.clone(), stored, oddities: Vec::new() }
    }

    /// Turns text in an older encoding into UTF-8, as is done for sources. Binary data stays.
    pub fn decode(&mut self, named: Option<&'static Encoding>) {
        if !self.is_binary() {
            self.decode_from(named);
        }
    }

    fn decode_from(&mut self, named: Option<&'static Encoding>) {
        let bytes = self.clean.clone();
        let Decoded { text, encoding, has_errors } = decode(&bytes, named);
        if !has_errors && text.as_bytes() != &*bytes {
            let oddity = match encoding.name() {
                "UTF-8" => "a byte-order mark (BOM)".to_owned(),
                "UTF-16LE" | "UTF-16BE" => "UTF-16 text".to_owned(),
                name => format!("{name} text (if that is not its encoding, set `encoding`)"),
            };
            self.undo(&oddity, text.into_owned().into_bytes());
        }
    }

    fn undo(&mut self, oddity: &str, clean: Vec<u8>) {
        self.oddities.push(oddity.to_owned());
        self.clean = clean.into();
    }

    pub fn is_clean(&self) -> bool {
        self.oddities.is_empty()
    }

    pub fn has_mark(&self) -> bool {
        Encoding::for_bom(&self.stored).is_some()
    }

    /// Text has no NUL, and text in an older encoding has no other low control byte either.
    pub fn is_binary(&self) -> bool {
        memchr::memchr(0, &self.clean).is_some()
            || (str::from_utf8(&self.clean).is_err() && self.clean.iter().any(|&byte| byte < b'\t'))
    }

    pub fn lacks_final_newline(&self) -> bool {
        self.clean.last().is_some_and(|&last| last != b'\n') && !self.is_binary()
    }

    /// What `check` says about a case file.
    pub fn warning(&self, path: &Path) -> Option<String> {
        let unfinished = self.lacks_final_newline().then_some("no final newline");
        let oddities: Vec<_> = self.oddities.iter().map(String::as_str).chain(unfinished).collect();
        (!oddities.is_empty()).then(|| format!("{} has {}", path.display(), oddities.join(" and ")))
    }
}

/// Text for people: settings or a statement, in whichever encoding it was saved.
pub fn text(bytes: Vec<u8>) -> String {
    decode(&Saved::new(bytes).clean, None).text.into_owned()
}

pub fn read_text(path: &Path) -> Result<String, InputError> {
    read(path, TEXT_LIMIT).map(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_bytes() {
        let ways: [&[u8]; 6] = [
            b"1\r\n2\r\n",
            b"1\r2\r",
            b"1\r\n2\r\n\x1a",
            b"\xef\xbb\xbf1\n2\n",
            b"\xff\xfe1\0\r\0\n\x002\0\r\0\n\0",
            b"\xfe\xff\x001\0\n\x002\0\n",
        ];
        for bytes in ways {
            let saved = Saved::new(bytes.to_vec());
            assert_eq!((&*saved.clean, &*saved.stored), (&b"1\n2\n"[..], bytes));
            assert!(saved.warning("a.in".as_ref()).is_some());
        }
    }

    #[test]
    fn binary_data_is_left_alone_and_draws_no_warning() {
        for bytes in [b"\0\x01\r\n\x02", b"\xff\x01\r\n\x02"] {
            let saved = Saved::new(bytes.to_vec());
            assert_eq!(&*saved.clean, bytes);
            assert_eq!(saved.warning("a.in".as_ref()), None);
        }
    }
}
