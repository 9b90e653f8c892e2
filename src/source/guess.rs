//! Which encoding a source is in, when it is not UTF-8.
//!
//! A source holds too few foreign characters for a statistical detector alone. What settles most
//! cases is that the wrong reading breaks the program or yields characters that nobody types.

use super::decode::name;
use super::lexer::{Kind, Lexed};
use crate::model::Language;
use crate::model::text::{shortened, visible};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GBK, WINDOWS_1252};

/// With fewer foreign bytes than this, the detector's word does not outweigh a plausible reading.
const ENOUGH_FOR_DETECTOR: usize = 12;

/// The likeliest encoding, and the rest of a sentence on what hangs on the guess.
pub fn guess(bytes: &[u8], language: Language) -> (&'static Encoding, String) {
    let foreign: Vec<&[u8]> = words(bytes).filter(|word| str::from_utf8(word).is_err()).collect();
    let foreign = foreign.concat();
    let detected = detect(&foreign);
    let mut candidates = vec![detected, WINDOWS_1252, GBK, BIG5];
    candidates.dedup();
    let doubt = |&encoding: &&'static Encoding| {
        let text = read_as(bytes, encoding);
        (damage(&Lexed::new(&text, language)), oddness(&foreign, encoding))
    };
    let best = candidates.into_iter().min_by_key(doubt).unwrap_or(detected);
    (best, consequence(&Lexed::new(&read_as(bytes, best), language), best))
}

/// Words that are plainly UTF-8 stay so, since a file pasted together holds both kinds.
pub fn read_as(bytes: &[u8], encoding: &'static Encoding) -> String {
    // A Chinese character's two bytes may be valid UTF-8 by chance; three in a row hardly are.
    let is_plain =
        |word: &&str| encoding.is_single_byte() || word.chars().any(|c| c.len_utf8() > 2);
    let read = |word| match str::from_utf8(word).ok().filter(is_plain) {
        Some(word) => word.into(),
        None => encoding.decode_without_bom_handling(word).0,
    };
    words(bytes).map(read).collect()
}

/// No encoding uses a byte below `0` inside a character, so these never cut one.
fn words(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte < b'0')
}

fn detect(foreign: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(foreign, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// What would stop a compiler: literals left open, and foreign characters in the code.
fn damage(lexed: &Lexed) -> usize {
    let unclosed = lexed.spans.iter().filter(|(kind, _)| *kind == Kind::Unclosed).count();
    let is_stray = |c: char| !c.is_ascii() && !c.is_whitespace();
    unclosed + lexed.code.lines().filter(|line| line.contains(is_stray)).count()
}

/// Two for each character that people who use the encoding rarely type; more for an impossible one.
fn oddness(foreign: &[u8], encoding: &'static Encoding) -> usize {
    let text = encoding.decode_without_bom_handling(foreign).0;
    let impossible = text.matches(char::REPLACEMENT_CHARACTER).count();
    let rare = if encoding == WINDOWS_1252 {
        2 * rare_in_latin(&text)
    } else if encoding == GBK {
        2 * rare_pairs(foreign, |pair| matches!(pair, [0xa1 | 0xa3 | 0xb0..=0xd7, 0xa1..=0xfe]))
    } else if encoding == BIG5 {
        2 * rare_pairs(foreign, |pair| matches!(pair, [0xa1 | 0xa2 | 0xa4..=0xc6, _]))
    } else {
        usize::from(
            foreign.iter().filter(|&&byte| byte > 0x7f && byte != 0xa0).count()
                < ENOUGH_FOR_DETECTOR,
        )
    };
    8 * impossible + rare + usize::from(!encoding.is_single_byte() && eats_escape(foreign))
}

fn rare_pairs(mut bytes: &[u8], is_common: fn(&[u8]) -> bool) -> usize {
    let mut rare = 0;
    while let Some(start) = bytes.iter().position(|byte| !byte.is_ascii()) {
        let (pair, rest) = bytes[start..].split_at(2.min(bytes.len() - start));
        rare += usize::from(!is_common(pair));
        bytes = rest;
    }
    rare
}

/// Whether no two foreign bytes touch, as in `25°\n` or `°C`. Chinese is seldom so, and reading
/// such a text in pairs would swallow the backslash or the letter.
fn eats_escape(foreign: &[u8]) -> bool {
    !foreign.windows(2).any(|pair| pair.iter().all(|byte| !byte.is_ascii()))
}

fn rare_in_latin(text: &str) -> usize {
    let is_letter = |c: char| matches!(c, 'À'..='ÿ' | 'œ' | 'Œ') && !"ÐÞðþ".contains(c);
    let is_usual = |c: char| is_letter(c) || "¡¿°ºª²³µ±£€©«»‘’“”–—…".contains(c);
    let rare_in_run = |run: &str| {
        let characters: Vec<char> = run.chars().collect();
        let fit = |pair: &&[char]| {
            pair[0] == pair[1] && !is_letter(pair[0])
                || pair[0].is_lowercase() && pair[1].is_lowercase()
                || matches!(pair, ['Ç', 'Ã' | 'Õ'] | ['¿' | '¡', 'É'])
        };
        characters.iter().filter(|&&c| !is_usual(c)).count()
            + characters.windows(2).filter(|pair| !fit(pair)).count()
            + characters.len().saturating_sub(3)
    };
    text.split(|c: char| c.is_ascii() || c == '\u{a0}').map(rare_in_run).sum()
}

/// A wrong guess can change what a program prints, so the reader gets to check a literal by eye.
fn consequence(lexed: &Lexed, encoding: &'static Encoding) -> String {
    match lexed.literals().find(|(_, literal)| !literal.is_ascii()) {
        None => " (a guess; no string depends on it)".to_owned(),
        Some((offset, literal)) => format!(
            " (a guess, by which line {} holds {}; if it is not {}, save it as UTF-8 or set `encoding` in the problem)",
            lexed.line_of(offset),
            shortened(&visible(literal), 40),
            name(encoding),
        ),
    }
}
