//! A text together with the way in which it was saved.

use crate::intake::encoding::guess_code_page;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

#[derive(Debug)]
pub struct Saved {
    pub text: String,
    bom: Vec<u8>,
    encoding: &'static Encoding,
    /// Encoding the text gives the file's own bytes again.
    is_faithful: bool,
}

impl Saved {
    /// None for what is not text, such as an Excel workbook.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (encoding, start) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
        let text = encoding.decode_without_bom_handling(&bytes[start..]).0.into_owned();
        if text.contains('\0') {
            return None;
        }
        let mut saved = Self { text, bom: bytes[..start].to_vec(), encoding, is_faithful: true };
        saved.is_faithful = saved.encode(&saved.text).is_some_and(|again| again == bytes);
        Some(saved)
    }

    /// Another text, saved the same way. None when that would change what was there.
    pub fn encode(&self, text: &str) -> Option<Vec<u8>> {
        let mut bytes = self.bom.clone();
        match self.encoding {
            _ if !self.is_faithful => return None,
            wide if wide == UTF_16LE => {
                bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes))
            }
            wide if wide == UTF_16BE => {
                bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes))
            }
            narrow => bytes.extend(narrow.encode(text).0.iter()),
        }
        Some(bytes)
    }
}

fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(400)];
    let zeros = |first| start.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (0, odd) if odd * 8 > start.len() => UTF_16LE,
        (even, 0) if even * 8 > start.len() => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => guess_code_page(bytes),
    }
}
