//! Finding the tests in a teacher's file.

use crate::harness::test_file::regex;
use crate::harness::{Framework, UnitTest};

/// A method is named `Class.method`.
pub fn find(code: &str) -> (Framework, Vec<UnitTest>) {
    let (mut class, mut names) = (None, Vec::new());
    let mut needs_pytest = regex(r"^\s*(import|from)\s+pytest").is_match(code);
    let mut method_indent = None;
    for found in regex(r"^([ \t]*)(?:async\s+)?(class|def)\s+(\w+)(.*)").captures_iter(code) {
        let (indent, name) = (found[1].len(), found[3].to_owned());
        let is_test = &found[2] == "def" && name.starts_with("test");
        if indent == 0 {
            let has_base = found[4].trim_start().starts_with('(');
            let holds_tests = &found[2] == "class" && (has_base || name.starts_with("Test"));
            (class, method_indent) = (holds_tests.then(|| (name.clone(), has_base)), None);
            needs_pytest |= is_test;
            names.extend(is_test.then_some(name));
        } else if let Some((class, has_base)) = &class
            && *method_indent.get_or_insert(indent) == indent
            && is_test
        {
            needs_pytest |= !has_base;
            names.push(format!("{class}.{name}"));
        }
    }
    let tests = names.into_iter().map(|name| UnitTest { name, body: 0..0 }).collect();
    (if needs_pytest { Framework::Pytest } else { Framework::Unittest }, tests)
}
