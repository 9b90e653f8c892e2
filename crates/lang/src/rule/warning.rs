//! A compiler's first warning about the student's own files.

use regex_lite::Regex;
use seedjudge_core::model::SourceText;
use seedjudge_core::model::text::shortened;
use std::sync::LazyLock;

/// rustc puts the place under the words. The others put it first, and the linker knows no line.
/// A line of source that a message quotes starts with a blank or its number, and so fits neither.
static WARNINGS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let patterns = [
        r"(?m)^warning(?:\[\w+\])?: (?<text>.*)\n *--> (?<path>.+?):(?<line>\d+):",
        r"(?m)^(?<path>[^\s|][^|\n]*?):(?:(?<line>\d+)(?::\d+)?|\(.*?\)): \w*[wW]arning: (?<text>.*)",
    ];
    patterns.map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
});

/// `line 3 of main.c gets a warning: unused variable 'x'`.
pub fn first_warning(messages: &str, sources: &[SourceText]) -> Option<String> {
    WARNINGS.iter().flat_map(|pattern| pattern.captures_iter(messages)).find_map(|found| {
        let named = found["path"].trim_start_matches("./");
        let path = &sources.iter().find(|source| source.path == named)?.path;
        let line = found.name("line").map(|line| format!("line {} of ", line.as_str()));
        let text = shortened(&found["text"], 200);
        Some(format!("{}{path} gets a warning: {text}", line.unwrap_or_default()))
    })
}
