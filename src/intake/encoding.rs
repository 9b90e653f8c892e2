//! File names and tables in whatever encoding they were saved in.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, IBM866, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

pub static USUAL_CODE_PAGES: [&Encoding; 6] =
    [GBK, BIG5, SHIFT_JIS, EUC_KR, WINDOWS_1251, WINDOWS_1252];

/// The likeliest code page of text that is not UTF-8.
pub fn guess_code_page(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

pub fn decode_name(name: &[u8]) -> String {
    NameDecoder::for_names([name].into_iter(), None).decode(name)
}

/// Decodes the names of one folder or archive, which between them are better evidence of their
/// code page than any one of them.
pub struct NameDecoder {
    code_page: &'static Encoding,
    looks_like_dos: bool,
}

impl NameDecoder {
    pub fn for_names<'a>(
        names: impl Iterator<Item = &'a [u8]>,
        given: Option<&'static Encoding>,
    ) -> Self {
        let legacy: Vec<_> = names.filter(|name| str::from_utf8(name).is_err()).take(500).collect();
        let sample = legacy.join(&b'\n');
        let given = given.filter(|given| {
            given.is_ascii_compatible() && !given.decode_without_bom_handling(&sample).1
        });
        let code_page = given.unwrap_or_else(|| guess_code_page(&sample));
        // DOS keeps its accented letters where the single-byte code pages of Windows have symbols.
        let looks_like_dos = code_page.is_single_byte()
            && code_page != IBM866
            && sample.iter().any(|byte| (0x80..=0xa5).contains(byte));
        Self { code_page, looks_like_dos }
    }

    pub fn decode(&self, name: &[u8]) -> String {
        match str::from_utf8(name) {
            Ok(name) if name.is_ascii() => name.to_owned(),
            Ok(name) => name.nfc().collect(),
            Err(_) => self.code_page.decode_without_bom_handling(name).0.nfc().collect(),
        }
    }

    /// As [`Self::decode`], with the zip format's own code page 437 as the last resort.
    pub fn decode_zipped(&self, name: &[u8], as_cp437: impl Fn() -> Option<String>) -> String {
        let is_dos = str::from_utf8(name).is_err()
            && (self.looks_like_dos || self.code_page.decode_without_bom_handling(name).1);
        is_dos.then(as_cp437).flatten().unwrap_or_else(|| self.decode(name))
    }
}
