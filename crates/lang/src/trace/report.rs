//! What one execution of a traced program shows.

use super::{CLOSE, Line, NUMBERED, OPEN, Site, Traced};
use std::collections::BTreeSet;

/// Standard error may have been cut off beyond this, so the log's end is not the program's.
const WHOLE_LOG_BYTES: usize = 200 << 10;

pub struct Report<'a> {
    traced: &'a Traced,
    /// Without the marks.
    pub output: Vec<u8>,
    /// From each offset in `output` on, the line that printed it, if that is known.
    printers: Vec<(usize, Option<Line>)>,
    /// In the order in which they first ran.
    reached: Vec<Site>,
    /// Every count of the loops since the last of those, if the log is whole.
    loop_counts: Vec<Vec<u64>>,
    is_whole: bool,
    end_of_main: Option<Line>,
}

impl<'a> Report<'a> {
    pub fn read(traced: &'a Traced, stdout: &[u8], stderr: &[u8]) -> Self {
        let (output, printers, reached, loop_counts) = Default::default();
        let (is_whole, end_of_main) = (stderr.len() < WHOLE_LOG_BYTES, traced.end);
        let mut report =
            Self { traced, output, printers, reached, loop_counts, is_whole, end_of_main };
        report.read_output(stdout);
        for line in stderr.split(|&byte| byte == b'\n').filter_map(|it| str::from_utf8(it).ok()) {
            let first_run = line.strip_prefix("@first ").and_then(|it| report.site(it.as_bytes()));
            if let Some(site) = first_run {
                report.reached.push(site);
                report.loop_counts.clear();
            } else if let Some(counts) = line.strip_prefix("@loops ") {
                let counts: Vec<_> = counts.split(' ').map_while(|it| it.parse().ok()).collect();
                if is_whole && counts.len() == 2 * traced.loops {
                    report.loop_counts.push(counts);
                }
            }
        }
        report
    }

    fn site(&self, number: &[u8]) -> Option<Site> {
        self.traced.sites.get(str::from_utf8(number).ok()?.parse::<usize>().ok()?).copied()
    }

    fn read_output(&mut self, stdout: &[u8]) {
        // A printing statement may call a function that prints.
        let mut open = Vec::new();
        for piece in stdout.split_inclusive(|byte| [OPEN, NUMBERED, CLOSE].contains(byte)) {
            match piece.split_last() {
                Some((&NUMBERED, number)) => open.push(self.site(number).map(|site| site.line)),
                Some((&OPEN, text)) => self.add_output(text, &open),
                Some((&CLOSE, text)) => {
                    self.add_output(text, &open);
                    open.pop();
                }
                _ => self.add_output(piece, &open),
            }
        }
    }

    fn add_output(&mut self, text: &[u8], open: &[Option<Line>]) {
        let line = open.last().copied().flatten();
        if !text.is_empty() && self.printers.last().is_none_or(|&(_, last)| last != line) {
            self.printers.push((self.output.len(), line));
        }
        self.output.extend(text);
    }

    /// The line that printed this byte of the output.
    pub fn printer_of(&self, offset: usize) -> Option<Line> {
        let later = self.printers.partition_point(|&(start, _)| start <= offset);
        if offset < self.output.len() { self.printers[..later].last()?.1 } else { None }
    }

    /// The `exit`, or the `return` from `main`, that it reached.
    pub fn exit(&self) -> Option<Line> {
        self.reached.iter().rfind(|site| site.is_exit).map(|site| site.line)
    }

    /// For an execution that did not start at the program's own `main`.
    pub fn forget_main(&mut self) {
        self.end_of_main = None;
    }

    /// For a program that ended by itself.
    pub fn end(&self) -> Option<Line> {
        if self.is_whole { self.exit().or(self.end_of_main) } else { None }
    }

    /// The loop that kept going round, without being started anew, between the last two counts.
    pub fn running_loop(&self) -> Option<Line> {
        let [earlier, later] = self.loop_counts.last_chunk()?;
        let is_running = |&start: &usize| {
            later[start] == earlier[start]
                && later[start + 1] > earlier[start + 1].saturating_add(1)
        };
        let start = (0..later.len()).step_by(2).rfind(is_running)?;
        Some(self.traced.sites[start].line)
    }

    /// In the order in which they first ran.
    pub fn lines_run(&self) -> Vec<Line> {
        self.reached.iter().map(|site| site.line).collect()
    }

    /// The lines on which statements start, none of which ran.
    pub fn unreached(&self) -> BTreeSet<Line> {
        let lines = |sites: &[Site]| sites.iter().map(|site| site.line).collect::<BTreeSet<_>>();
        if self.is_whole {
            &lines(&self.traced.sites) - &lines(&self.reached)
        } else {
            BTreeSet::new()
        }
    }
}
