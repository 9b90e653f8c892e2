use serde::{Deserialize, Serialize};

const CONTEXT_LINES: usize = 8;

/// A bounded window on an input, an answer or an output.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    #[serde(rename = "text", with = "escaped")]
    pub bytes: Vec<u8>,
    /// Where the window starts in the whole.
    pub offset: usize,
    /// How many line ends come before the window.
    pub lines_before: usize,
    pub starts_mid_line: bool,
    pub total_bytes: usize,
}

impl Excerpt {
    /// The first `limit` bytes.
    pub fn head(whole: &[u8], limit: usize) -> Self {
        Self::window(whole, 0, limit)
    }

    /// About `limit` bytes that include `offset`, starting a few lines before it.
    pub fn around(whole: &[u8], offset: usize, limit: usize) -> Self {
        let offset = offset.min(whole.len());
        let earliest = offset.saturating_sub(limit / 2);
        let line_starts = memchr::memrchr_iter(b'\n', &whole[earliest..offset])
            .map(|index| earliest + index + 1)
            .chain((earliest == 0).then_some(0));
        let start = line_starts.take(CONTEXT_LINES + 1).last().unwrap_or(earliest);
        Self::window(whole, character_start(whole, start), limit)
    }

    /// Whether the whole goes on after the window.
    pub fn is_cut_short(&self) -> bool {
        self.offset.saturating_add(self.bytes.len()) < self.total_bytes
    }

    fn window(whole: &[u8], start: usize, limit: usize) -> Self {
        let end = character_start(whole, (start + limit).min(whole.len())).max(start);
        Self {
            bytes: whole[start..end].to_vec(),
            offset: start,
            lines_before: memchr::memchr_iter(b'\n', &whole[..start]).count(),
            starts_mid_line: start > 0 && whole[start - 1] != b'\n',
            total_bytes: whole.len(),
        }
    }
}

/// Steps back over UTF-8 continuation bytes, so that a cut never looks like a stray byte.
fn character_start(whole: &[u8], index: usize) -> usize {
    let starts_character = |&at: &usize| whole.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
    (index.saturating_sub(3)..=index).rev().find(starts_character).unwrap_or(index)
}

/// Bytes as a JSON string, without loss: `\\` is a backslash and `\xNN` a byte that is not UTF-8.
mod escaped {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text += &chunk.valid().replace('\\', r"\\");
            text.extend(chunk.invalid().escape_ascii().map(char::from));
        }
        serializer.serialize_str(&text)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        let text = String::deserialize(deserializer)?;
        let (mut bytes, mut rest) = (Vec::with_capacity(text.len()), text.as_str());
        while let Some((plain, escape)) = rest.split_once('\\') {
            bytes.extend(plain.as_bytes());
            let (byte, after) = unescape(escape).ok_or(D::Error::custom("a stray backslash"))?;
            bytes.push(byte);
            rest = after;
        }
        bytes.extend(rest.as_bytes());
        Ok(bytes)
    }

    fn unescape(escape: &str) -> Option<(u8, &str)> {
        if let Some(after) = escape.strip_prefix('\\') {
            return Some((b'\\', after));
        }
        let (digits, after) = escape.strip_prefix('x')?.split_at_checked(2)?;
        Some((u8::from_str_radix(digits, 16).ok()?, after))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_survive_json() {
        let excerpt = Excerpt::head(b"a\\xff \xff\0\xe7\x8e\x8b\\", 100);
        let json = serde_json::to_string(&excerpt).unwrap();
        assert_eq!(serde_json::from_str::<Excerpt>(&json).unwrap(), excerpt);
    }

    #[test]
    fn a_window_starts_some_lines_before_the_offset() {
        let whole = "line\n".repeat(100);
        let excerpt = Excerpt::around(whole.as_bytes(), 252, 200);
        assert_eq!((excerpt.lines_before, excerpt.starts_mid_line), (42, false));
        assert!(excerpt.is_cut_short());
    }

    #[test]
    fn a_window_on_one_long_line_holds_the_offset_and_whole_characters() {
        let whole = "王".repeat(1000) + "!" + &"王".repeat(1000);
        let excerpt = Excerpt::around(whole.as_bytes(), 3000, 100);
        assert!(excerpt.starts_mid_line);
        assert!(String::from_utf8(excerpt.bytes).unwrap().contains('!'));
    }
}
