//! An excerpt as numbered lines, without what the comparison ignores at their ends.

use seedjudge_core::model::{Excerpt, Mode};

#[derive(Clone, Copy, Default)]
pub struct RawLine<'a> {
    pub number: usize,
    /// With its line end, where that counts.
    pub bytes: &'a [u8],
    pub start_cut: bool,
    pub end_cut: bool,
}

pub struct Window<'a> {
    pub lines: Vec<RawLine<'a>>,
    pub cut_short: bool,
    /// The number of the line that holds the first difference. It may be past the last line.
    pub number: usize,
    /// The difference's offset in that line.
    pub column: usize,
}

impl<'a> Window<'a> {
    pub fn new(excerpt: &'a Excerpt, difference: usize, mode: Mode) -> Option<Self> {
        let before = excerpt.bytes.get(..difference.checked_sub(excerpt.offset)?)?;
        let first =
            excerpt.lines_before.checked_add(excerpt.bytes.len() + 1)? - excerpt.bytes.len();
        let cut_short = excerpt.is_cut_short();
        let line = |(index, bytes): (usize, &'a [u8])| RawLine {
            number: first + index,
            bytes: if mode == Mode::Exact { bytes } else { bytes.trim_ascii_end() },
            start_cut: index == 0 && excerpt.starts_mid_line,
            end_cut: cut_short && !bytes.ends_with(b"\n"),
        };
        let lines = excerpt.bytes.split_inclusive(|&byte| byte == b'\n');
        let mut lines: Vec<_> = lines.enumerate().map(line).collect();
        while !cut_short && lines.pop_if(|line| line.bytes.is_empty()).is_some() {}
        Some(Self {
            lines,
            cut_short,
            number: first + memchr::memchr_iter(b'\n', before).count(),
            column: before.iter().rev().take_while(|&&byte| byte != b'\n').count(),
        })
    }

    pub fn differing_line(&self) -> Option<RawLine<'a>> {
        self.lines.iter().copied().find(|line| line.number == self.number)
    }

    /// Whether all of the differing line was kept.
    pub fn is_whole(&self) -> bool {
        self.differing_line().map_or(!self.cut_short, |line| !line.start_cut && !line.end_cut)
    }

    /// Whether anything follows the differing line.
    pub fn goes_on(&self) -> bool {
        self.cut_short || self.lines.last().is_some_and(|line| line.number > self.number)
    }

    /// The lines that were kept in full.
    pub fn whole_lines(&self) -> impl Iterator<Item = RawLine<'a>> {
        self.lines.iter().copied().filter(|line| !line.start_cut && !line.end_cut)
    }
}
