//! The Test Anything Protocol, versions 13 and 14. Several streams may follow one another, as when
//! `make` runs several programs. The format says to ignore a line that is not TAP.

use super::{Doubt, Results, Status, TestResult};
use regex_lite::Regex;
use std::sync::LazyLock;

const SUBTEST_INDENT: usize = 4;
/// What is indented further is taken for something that the program printed.
const DEEPEST_SUBTEST: usize = 16;

/// The stream, or a subtest in it.
#[derive(Default)]
struct Level {
    tests: Vec<TestResult>,
    points: usize,
    planned: Option<usize>,
    /// What `# Subtest:` called the next of its points.
    announced: String,
}

#[derive(Default)]
struct Reader {
    /// The outermost first.
    levels: Vec<Level>,
    results: Results,
    /// The level whose last test the next comments are about.
    commented: Option<usize>,
}

pub fn read(text: &str) -> Results {
    let (mut reader, mut lines) = (Reader::default(), text.lines().peekable());
    while let Some(line) = lines.next() {
        let content = line.trim_start_matches(' ');
        let (indent, content) = (line.len() - content.len(), content.trim_end());
        if let Some(why) = strip_word(content, "bail out!") {
            reader.results.bailed_out = Some(why.trim().to_owned());
            break;
        }
        let depth = indent / SUBTEST_INDENT;
        if content == "---" && indent > 0 {
            // A block that lacks its `...` ends with its indentation.
            let is_inside = |it: &&str| it.trim().is_empty() || it.starts_with(&line[..indent]);
            while let Some(inner) = lines.next_if(is_inside) {
                match inner.get(indent..).unwrap_or_default().trim_end() {
                    "..." => break,
                    inner => reader.comment(inner),
                }
            }
        } else if indent % SUBTEST_INDENT == 0 && depth <= DEEPEST_SUBTEST {
            reader.take(depth, content);
        }
    }
    reader.finish()
}

impl Reader {
    fn take(&mut self, depth: usize, line: &str) {
        static BURIED_POINT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"ok \d+( |$)").expect("the pattern is valid"));
        if let Some(point) = point(line) {
            self.add(depth, point);
        } else if let Some(count) = plan(line) {
            let planned = &mut self.level(depth).planned;
            *planned = Some(planned.unwrap_or(0).saturating_add(count));
        } else if let Some(name) = line.strip_prefix("# Subtest:") {
            self.level(depth).announced = name.trim().to_owned();
            self.commented = None;
        } else if let Some(comment) = line.strip_prefix('#') {
            self.comment(comment.strip_prefix(' ').unwrap_or(comment));
        } else if line.contains("ok ") && BURIED_POINT.is_match(line) {
            self.results.doubt = Some(Doubt::Interleaved);
        }
    }

    fn level(&mut self, depth: usize) -> &mut Level {
        if self.levels.len() <= depth {
            self.levels.resize_with(depth + 1, Level::default);
        }
        &mut self.levels[depth]
    }

    fn comment(&mut self, line: &str) {
        if let Some(test) = self.commented.and_then(|it| self.levels[it].tests.last_mut()) {
            test.message.extend([line, "\n"]);
        }
    }

    /// A point with subtests stands for them. It is a result itself only if it fails without them.
    fn add(&mut self, depth: usize, (number, mut test): (Option<usize>, TestResult)) {
        self.close_below(depth + 1);
        let inner = self.levels.drain((depth + 1).min(self.levels.len())..).next();
        let (inner, level) = (inner.unwrap_or_default().tests, self.level(depth));
        level.points += 1;
        level.announced.clear();
        if test.name.is_empty() {
            test.name = format!("test {}", number.unwrap_or(level.points));
        }
        let is_explained = inner.iter().any(|it| it.status == Status::Failed);
        let stands_alone = inner.is_empty() || test.status == Status::Failed && !is_explained;
        for mut subtest in inner {
            subtest.name = format!("{} / {}", test.name, subtest.name);
            subtest.status = match (test.status, subtest.status) {
                (Status::Skipped, _) => Status::Skipped,
                (Status::ToDo { .. }, own) => Status::ToDo { passed: own == Status::Passed },
                (_, own) => own,
            };
            level.tests.push(subtest);
        }
        level.tests.extend(stands_alone.then_some(test));
        self.commented = stands_alone.then_some(depth);
    }

    /// Subtests that never got their own point, as after a crash, go by the announced name.
    fn close_below(&mut self, depth: usize) {
        while self.levels.len() > depth + 1
            && let Some(inner) = self.levels.pop()
            && let Some(outer) = self.levels.last_mut()
        {
            for test in inner.tests.into_iter().filter(|_| !outer.announced.is_empty()) {
                let name = format!("{} / {}", outer.announced, test.name);
                outer.tests.push(TestResult { name, ..test });
            }
        }
    }

    fn finish(mut self) -> Results {
        self.close_below(0);
        let Level { tests, points: given, planned, .. } = self.levels.pop().unwrap_or_default();
        let unkept = planned.filter(|planned| *planned != given);
        let doubt = self.results.doubt.or(unkept.map(|planned| Doubt::Plan { planned, given }));
        Results { tests, doubt, ..self.results }
    }
}

fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

fn plan(line: &str) -> Option<usize> {
    line.strip_prefix("1..")?.split('#').next()?.trim().parse().ok()
}

/// With its number, if it has one.
fn point(line: &str) -> Option<(Option<usize>, TestResult)> {
    let (passed, rest) = match line.strip_prefix("not ok") {
        Some(rest) => (false, rest),
        None => (true, line.strip_prefix("ok")?),
    };
    if !rest.is_empty() && !rest.starts_with(' ') {
        return None;
    }
    let rest = rest.trim_start();
    let (first, after_first) = rest.split_once(' ').unwrap_or((rest, ""));
    let number = first.parse().ok();
    let rest = if number.is_some() { after_first.trim_start() } else { rest };
    let rest = if rest == "-" { "" } else { rest.strip_prefix("- ").unwrap_or(rest) };
    let (name, remark) = split_remark(rest);
    let (status, message) = match (strip_word(remark, "skip"), strip_word(remark, "todo")) {
        (Some(_), _) => (Status::Skipped, remark),
        (_, Some(_)) => (Status::ToDo { passed }, remark),
        _ if passed => (Status::Passed, ""),
        _ => (Status::Failed, ""),
    };
    let message = if message.is_empty() { String::new() } else { format!("{message}\n") };
    Some((number, TestResult { name, status, message, ..TestResult::default() }))
}

/// The description without its escapes, and what follows a `#` that stands between spaces or before
/// a directive. That may be a time, which must not be part of a name.
fn split_remark(text: &str) -> (String, &str) {
    let (mut name, mut characters) = (String::new(), text.char_indices().peekable());
    while let Some((at, character)) = characters.next() {
        let rest = &text[at + character.len_utf8()..];
        let starts_remark = || {
            rest.starts_with(' ')
                || ["skip", "todo"].iter().any(|it| strip_word(rest, it).is_some())
        };
        match character {
            '\\' => {
                name.push(characters.next_if(|it| "#\\".contains(it.1)).map_or('\\', |it| it.1))
            }
            '#' if (name.is_empty() || name.ends_with(' ')) && starts_remark() => {
                return (name.trim_end().to_owned(), rest.trim());
            }
            other => name.push(other),
        }
    }
    (name, "")
}
