//! What a statement's page would show as it was written.

use super::findings::{Check, Level};
use crate::problem::figures::MARKDOWN;
use crate::problem::formula::{DisplayMode, mathml};
use pulldown_cmark::{Event, Parser, Tag, TagEnd, TextMergeStream};
use regex_lite::Regex;
use seedjudge_core::model::text::shortened;
use std::sync::LazyLock;

/// A command with its argument, a footnote, or dollar signs with a command or a power between them.
/// A bare `\n` and prices are none of these.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let commands =
        r"\\[a-zA-Z]{2,}\{[^{}]*\}?|\\(le|leq|ge|geq|ne|neq|times|cdot|[lc]?dots|item)\b";
    let pattern = format!(r"\$[^$]*(\\[a-zA-Z]{{2}}|\^)[^$]*\$|{commands}|\[\^\w+\]");
    Regex::new(&pattern).expect("it is a pattern")
});

impl Check {
    pub(super) fn read_statement(&mut self) {
        let raw = shown_raw(self.prepared.problem.statement.as_deref().unwrap_or_default());
        self.list(raw.into_iter().map(|warning| Level::Warning.of(warning)));
    }
}

fn shown_raw(markdown: &str) -> Vec<String> {
    let (mut warnings, mut is_code) = (Vec::new(), false);
    let mut warn = |text: &str, why: &str| {
        let warning = format!("the statement shows `{}` as written: {why}", shortened(text, 60));
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    };
    for event in TextMergeStream::new(Parser::new_ext(markdown, MARKDOWN)) {
        match event {
            Event::Start(Tag::CodeBlock(_)) => is_code = true,
            Event::End(TagEnd::CodeBlock) => is_code = false,
            Event::InlineMath(latex) if mathml(&latex, DisplayMode::Inline).is_none() => {
                warn(&latex, "this formula cannot be set");
            }
            Event::DisplayMath(latex) if mathml(&latex, DisplayMode::Block).is_none() => {
                warn(&latex, "this formula cannot be set");
            }
            // An opening tag alone may be meant as text, as in `vector<int>`.
            Event::Html(html) | Event::InlineHtml(html)
                if ["</", "<!--", "<img", "<br"].iter().any(|it| html.contains(it)) =>
            {
                warn(html.trim(), "HTML is text here");
            }
            Event::Text(text) if !is_code => {
                for found in MARKUP.find_iter(&text).map(|found| found.as_str()) {
                    let why = if found.starts_with('[') {
                        "there is no such footnote"
                    } else {
                        "TeX is read only between dollar signs with no blank just inside them"
                    };
                    warn(found, why);
                }
            }
            _ => {}
        }
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::shown_raw;

    #[test]
    fn each_thing_that_stays_raw_is_named_once() {
        for (markdown, named) in [
            (r"$\nosuch x$ and $\nosuch x$", r"`\nosuch x`"),
            (r"$$\text{if $x$}$$", r"`\text{if $x$}`"),
            (r"Print \texttt{yes}.", r"`\texttt{yes}`"),
            (r"\(1 \le n\)", r"`\le`"),
            (r"At most $ 10^9 $.", "`$ 10^9 $`"),
            ("Add.[^1]", "`[^1]`"),
            ("x<sup>2</sup>", "`</sup>`"),
        ] {
            let warnings = shown_raw(markdown);
            assert!(warnings.len() == 1 && warnings[0].contains(named), "{markdown}: {warnings:?}");
        }
    }

    #[test]
    fn a_statement_that_is_drawn_whole_gets_no_warning() {
        let markdown = "${n \\choose 2} \\over 3$[^a] costs $5 or $6.\\n In C:\\temp, a vector<int>, \
            `\\frac{1}{2}`.\n\n```\n\\begin{x} [^b]\n```\n\n[^a]: A note.";
        assert_eq!(shown_raw(markdown), [""; 0]);
    }
}
