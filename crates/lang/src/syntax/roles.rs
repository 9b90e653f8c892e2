//! The part that a node plays, in whichever language.

use super::Node;

const PRINTING_NAMES: [&str; 19] = [
    "printf",
    "puts",
    "putchar",
    "fprintf",
    "fputs",
    "fputc",
    "putc",
    "fwrite",
    "putchar_unlocked",
    "cout",
    "print",
    "println",
    "write",
    "writeln",
    "write_all",
    "writelines",
    "input",
    "format",
    "pprint",
];

impl<'t> Node<'t> {
    /// Its parent, and so on up to the root.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// Its children, less marks and comments.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.is_named() && !child.is_comment())
    }

    pub fn last_line(self) -> usize {
        self.line() + self.text().trim_end().matches('\n').count()
    }

    pub fn is_block(self) -> bool {
        matches!(self.kind(), "compound_statement" | "block")
    }

    pub fn is_function(self) -> bool {
        matches!(self.kind(), "function_definition" | "function_item" | "method_declaration")
    }

    pub fn is_if(self) -> bool {
        matches!(self.kind(), "if_statement" | "if_expression")
    }

    pub fn is_loop(self) -> bool {
        matches!(
            self.kind(),
            "for_statement"
                | "while_statement"
                | "do_statement"
                | "for_range_loop"
                | "enhanced_for_statement"
                | "for_expression"
                | "while_expression"
                | "loop_expression"
        )
    }

    pub fn is_declaration(self) -> bool {
        matches!(self.kind(), "declaration" | "local_variable_declaration" | "let_declaration")
    }

    /// One step of a program, which may hold others. A block and a declaration are none.
    pub fn is_step(self) -> bool {
        let kind = self.kind();
        let is_frame = matches!(
            kind,
            "compound_statement" | "case_statement" | "labeled_statement" | "init_statement"
        );
        let is_in_header = self.parent().is_some_and(|parent| parent.kind() == "init_statement");
        let is_rust_tail = self.parent().is_some_and(|parent| parent.kind() == "block")
            && (kind.ends_with("_expression") || kind == "macro_invocation");
        (kind.ends_with("_statement") || self.is_loop() && !kind.ends_with("_expression"))
            && !is_frame
            && !is_in_header
            || is_rust_tail
    }

    /// A step that holds no other.
    pub fn is_simple_step(self) -> bool {
        self.is_step() && !self.descendants().skip(1).any(|it| it.is_step() || it.is_block())
    }

    /// A simple step that names a way to print, to whatever stream.
    pub fn is_printing(self) -> bool {
        self.is_simple_step() && self.tokens().any(|it| PRINTING_NAMES.contains(&it.text()))
    }

    pub fn is_number(self) -> bool {
        self.is_named()
            && self.children().next().is_none()
            && self.text().trim_start_matches(['-', '.']).starts_with(|c: char| c.is_ascii_digit())
            && !self.parent().is_some_and(Self::is_literal)
    }

    /// The name of the function that it defines.
    pub fn function_name(self) -> Option<&'t str> {
        let head = self.child("name").or(self.child("declarator"))?;
        Some(head.tokens().find(|token| token.kind().ends_with("identifier"))?.text())
    }

    pub fn enclosing_function(self) -> Option<Self> {
        self.ancestors().find(|node| node.is_function())
    }

    pub fn has_token(self, text: &str) -> bool {
        self.tokens().any(|token| token.text() == text)
    }

    /// The blanks before it, if it is the first thing on its line.
    pub fn indent(self) -> Option<&'t str> {
        let before = self.text_before();
        let start = &before[before.rfind('\n').map_or(0, |end| end + 1)..];
        start.trim().is_empty().then_some(start)
    }
}
