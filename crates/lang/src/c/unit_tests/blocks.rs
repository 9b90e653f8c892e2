//! The functions and tests in a source. A grammar misreads `TEST_CASE("a") {`, so braces are counted.

use crate::source::patterns::regex;
use crate::source::{Lexed, line_of};
use regex_lite::Regex;
use seedjudge_core::model::Language;
use std::ops::Range;
use std::sync::LazyLock;

/// A text, and the same with blanks for its comments, the insides of its literals and its directives.
pub struct Source<'a> {
    pub text: &'a str,
    pub code: String,
}

/// A function, or a macro that is followed by a body. None is inside another.
pub struct Block {
    /// From the end of what comes before it, up to its opening brace.
    pub head: Range<usize>,
    /// Between its braces.
    pub body: Range<usize>,
    pub is_method: bool,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| regex(r"^[ \t]*#(.*\\\r?\n)*.*"));
        let code = Lexed::new(text, Language::Cpp).code;
        let code =
            DIRECTIVE.replace_all(&code, |it: &regex_lite::Captures| " ".repeat(it[0].len()));
        Self { text, code: code.into_owned() }
    }

    pub fn line_of(&self, offset: usize) -> usize {
        line_of(self.text, offset)
    }

    pub fn head_of(&self, block: &Block) -> &str {
        self.code[block.head.clone()].trim()
    }

    pub fn first_line_of(&self, block: &Block) -> usize {
        self.line_of(block.head.end - self.code[block.head.clone()].trim_start().len())
    }

    pub fn blocks(&self) -> Vec<Block> {
        static SCOPE: LazyLock<Regex> = LazyLock::new(|| {
            regex(r#"\bnamespace\b[^()]*\z|\bextern\s*"[^()]*\z|\bTEST_SUITE\s*\("#)
        });
        static CLASS: LazyLock<Regex> = LazyLock::new(|| regex(r"\b(class|struct)\b[^()=]*\z"));
        let (mut blocks, mut is_class) = (Vec::new(), Vec::new());
        let (mut at, mut start, mut parentheses) = (0, 0, 0_usize);
        while let Some(&byte) = self.code.as_bytes().get(at) {
            match byte {
                b'(' => parentheses += 1,
                b')' => parentheses = parentheses.saturating_sub(1),
                _ if parentheses > 0 => {}
                b';' => start = at + 1,
                b'}' => {
                    is_class.pop();
                    start = at + 1;
                }
                b'{' => {
                    let head = self.code[start..at].trim();
                    if SCOPE.is_match(head) || CLASS.is_match(head) {
                        is_class.push(!SCOPE.is_match(head));
                    } else {
                        let (body, is_method) = (self.body_from(at + 1), is_class.contains(&true));
                        let end = body.end;
                        if head.contains('(') && !head.ends_with('=') {
                            blocks.push(Block { head: start..at, body, is_method });
                        }
                        at = end;
                    }
                    start = at + 1;
                }
                _ => {}
            }
            at += 1;
        }
        blocks.retain(|block| block.body.end < self.code.len());
        blocks
    }

    fn body_from(&self, start: usize) -> Range<usize> {
        let mut depth = 1;
        let closes = |byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        };
        let length = self.code[start..].bytes().position(closes);
        start..length.map_or(self.code.len(), |length| start + length)
    }

    /// Where each statement that is directly in the body starts.
    pub fn statements_in(&self, block: &Block) -> Vec<usize> {
        let (mut starts, mut depth, mut is_between) = (Vec::new(), 0, true);
        for at in block.body.clone() {
            let byte = self.code.as_bytes()[at];
            if byte.is_ascii_whitespace() {
                continue;
            }
            starts.extend(is_between.then_some(at));
            depth += i32::from(b"{(".contains(&byte)) - i32::from(b"})".contains(&byte));
            is_between = depth == 0 && b";}".contains(&byte);
        }
        starts
    }
}

/// What leaves the lines after `text` where they are, once it is taken out.
pub fn line_ends(text: &str) -> String {
    text.matches('\n').collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    #[test]
    fn bodies_are_found_in_scopes_and_not_in_comments_or_data() {
        let text = "// void no() {}\n#define M() {\nint a[] = {1};\nnamespace n { struct F { void m() {1} };\n\
            TEST_CASE(\"}\") {2 {}} }\nextern \"C\" { struct s *f(void) {3} }";
        let blocks = Source::new(text).blocks();
        let found: Vec<_> =
            blocks.iter().map(|it| (&text[it.body.clone()], it.is_method)).collect();
        assert_eq!(found, [("1", true), ("2 {}", false), ("3", false)]);
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 60, ..Config::default() })]

        #[test]
        fn every_block_is_a_part_of_the_text(text in r#"(void a\(\)\{|struct |#|["{}();王\\\n]|/\*|//){0,14}"#) {
            let source = Source::new(&text);
            for block in source.blocks() {
                prop_assert!(text.get(block.body.clone()).is_some() && text.get(block.head.clone()).is_some());
                prop_assert!(source.statements_in(&block).iter().all(|&at| text.is_char_boundary(at)));
            }
        }
    }
}
