//! Which encoding a source is in, when it is not UTF-8.
//!
//! A source holds too few foreign characters for a statistical detector alone. What settles most
//! cases is that the wrong reading breaks the program or yields characters that nobody types.

use super::guard::without_guards;
use super::lexer::{Kind, Lexed};
use crate::model::Language;
use crate::model::text::{shortened, visible};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, WINDOWS_1252};
use std::cmp::Reverse;
use std::ops::Range;

/// With fewer foreign bytes than this, the detector's word does not outweigh a plausible reading.
const ENOUGH_FOR_DETECTOR: usize = 12;

/// The detector is slow, and has made up its mind long before this many bytes.
const MOST_FOR_DETECTOR: usize = 16 << 10;

/// The Chinese and Korean characters that exercises use most. Many short texts are valid in
/// Big5, GBK and EUC-KR alike, and the right reading is the one that holds these.
const FAMILIAR: &str = "的一是不了在有和大小中上下第年月日分平均最值字元入出成功正整否答案果求程式序行列文件名人方法加除乘你好\
    數輸請個為總計算結錯誤質學號長開始束較變陣組據据数输请个为总计结错误素学号长开较变阵组\
    이다는을를의가에하고지기사자수로시리정한입력출결과값합계평균최대소개번째니요세오류없음있예아답점문열짝홀참거짓성공실패일\
    인어서스트나도상전부용보제동적장주정간름명식형위치크작음선택파드프그램함해화면내비행배양나머곱셈년월초분원";

/// The likeliest encoding, and the rest of a sentence on what hangs on the guess.
pub fn guess(bytes: &[u8], language: Language) -> (&'static Encoding, String) {
    let foreign: Vec<&[u8]> = words(bytes).filter(|word| str::from_utf8(word).is_err()).collect();
    let foreign = foreign.concat();
    let detected = detect(&foreign);
    let doubt = |&encoding: &&'static Encoding| {
        let text = read_as(bytes, encoding);
        let text = without_guards(&text, encoding, language).unwrap_or(text);
        let familiar = text.chars().filter(|c| !c.is_ascii());
        let familiar = familiar.take(1000).filter(|&c| FAMILIAR.contains(c)).count();
        // The detector takes much short Chinese for Korean.
        let is_hasty = encoding == EUC_KR && foreign.len() < ENOUGH_FOR_DETECTOR;
        let damage = damage(&Lexed::new(&text, language));
        (damage, oddness(&foreign, encoding), Reverse(familiar), is_hasty)
    };
    let others = [WINDOWS_1252, GBK, BIG5, EUC_KR].into_iter().filter(|&other| other != detected);
    let best = [detected].into_iter().chain(others).min_by_key(doubt).unwrap_or(detected);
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
    detector
        .feed(&foreign[..foreign.len().min(MOST_FOR_DETECTOR)], foreign.len() <= MOST_FOR_DETECTOR);
    detector.guess(None, Utf8Detection::Deny)
}

/// Literals left open, comments that swallow a line, and foreign characters in the code.
fn damage(lexed: &Lexed) -> usize {
    let is_broken = |(kind, range): &&(Kind, Range<usize>)| {
        let text = &lexed.text[range.clone()];
        *kind == Kind::Unclosed || (text.starts_with("//") && text.contains('\n'))
    };
    let is_stray = |c: char| !c.is_ascii() && !c.is_whitespace();
    lexed.spans.iter().filter(is_broken).count()
        + lexed.code.lines().filter(|line| line.contains(is_stray)).count()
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
    } else if encoding == EUC_KR {
        2 * rare_pairs(foreign, |pair| matches!(pair, [0xa1 | 0xa3 | 0xb0..=0xc8, 0xa1..=0xfe]))
    } else if encoding.is_single_byte() && has_eastern_word(&text) {
        0
    } else {
        let evidence = foreign.iter().filter(|&&byte| byte > 0x7f && byte != 0xa0).count();
        if evidence < ENOUGH_FOR_DETECTOR { 3 } else { 0 }
    };
    8 * impossible + rare + usize::from(!encoding.is_single_byte() && is_scattered(foreign))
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
fn is_scattered(foreign: &[u8]) -> bool {
    !foreign.windows(2).any(|pair| pair.iter().all(|byte| !byte.is_ascii()))
}

/// Whether a word has a Polish, Czech or Turkish letter whose byte Western languages hardly use.
fn has_eastern_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        word.contains(|c| "ąćłśźżřšžýığşŁŚİŞ".contains(c))
            && word.bytes().filter(u8::is_ascii).count() > 1
    })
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
    let is_odd_pair = |(first, second): &(char, char)| match first {
        '\0'..='\u{7f}' | '\u{a0}' => false,
        '©' | '«' | '»' | '±' | '²' | '³' | 'ª' | 'º' if second.is_ascii_uppercase() => {
            true
        }
        '³' if second.is_lowercase() => true,
        _ => "@^`{|~".contains(*second),
    };
    text.split(|c: char| c.is_ascii() || c == '\u{a0}').map(rare_in_run).sum::<usize>()
        + text.chars().zip(text.chars().skip(1)).filter(is_odd_pair).count()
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

pub fn name(encoding: &'static Encoding) -> &'static str {
    if encoding == WINDOWS_1252 { "Latin-1" } else { encoding.name() }
}
