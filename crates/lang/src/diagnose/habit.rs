//! Habits that a source shows, which explain one way of failing. Each is asked only about a
//! program that fails in that way.

use super::{Cause, Code, Finding};
use seedjudge_core::model::Language;

/// For a wrong answer or a crash.
pub fn windows_format(code: &Code) -> Option<Finding> {
    let (place, format) = code.is_c_family().then_some(code)?.search(|lexed| {
        lexed.literals().find_map(|(offset, literal)| {
            let format = ["%I64d", "%I64u", "%I64x"].into_iter().find(|f| literal.contains(f))?;
            let start = lexed.code[..offset].rfind('\n').map_or(0, |end| end + 1);
            // A macro may hold it for Windows alone.
            (!lexed.code[start..offset].trim_start().starts_with('#')).then_some((offset, format))
        })
    })?;
    let fixed = format.replace("I64", "ll");
    let text = format!(
        "{} uses `{format}`, which only Windows understands. Write `{fixed}`.",
        code.name(place)
    );
    Some(Finding::new(Cause::WindowsHabit, text).pointing_at(code, place))
}

/// For a program that never ends.
pub fn end_of_input(code: &Code) -> Option<Finding> {
    let (place, ()) = code.is_c_family().then_some(code)?.search(|lexed| {
        let words = lexed.words();
        let is_bare_test = |&start: &usize| {
            let mut words = words[start..].iter().map(|(_, word)| *word).take(100);
            let mut depth = 1;
            words.by_ref().take(4).eq(["while", "(", "scanf", "("])
                && words.by_ref().any(|word| {
                    depth += i32::from(word == "(") - i32::from(word == ")");
                    depth == 0
                })
                && words.next() == Some(")")
        };
        (0..words.len()).find(is_bare_test).map(|start| (words[start].0, ()))
    })?;
    let text = format!(
        "the loop on {} does not stop at the end of the input: `scanf` then returns EOF, which counts as true. Compare its result with the number of values to read.",
        code.name(place)
    );
    Some(Finding::new(Cause::EndOfInput, text).pointing_at(code, place))
}

/// For a program that passes no case.
pub fn opens_file(code: &Code) -> Option<Finding> {
    let calls: &[&[&str]] = match code.language {
        Language::C | Language::Cpp => {
            &[&["freopen", "(", "\""], &["fopen", "(", "\""], &["ifstream"]]
        }
        Language::Rust => &[&["File", ":", ":", "open"], &["fs", ":", ":", "read_to_string"]],
        Language::Python => &[&["open", "(", "\""]],
        Language::Java => &[&["new", "File", "("], &["new", "FileReader", "("]],
        _ => &[],
    };
    let place = calls.iter().find_map(|call| code.find(call))?;
    // Such a call is often switched off for the judge.
    let is_conditional =
        ["ifdef", "ifndef", "if"].iter().any(|word| code.find(&["#", word]).is_some());
    // Then the file is only for scratch, unless it takes the place of standard input.
    let reads_input = ["scanf", "getchar", "cin", "stdin", "input"]
        .iter()
        .any(|word| code.find(&[word]).is_some());
    let reads_input = reads_input || code.find(&["System", ".", "in"]).is_some();
    let is_scratch = reads_input && code.find(&["freopen"]).is_none();
    let text = format!(
        "{} opens a file, but the input comes on standard input and the answer goes to standard output.",
        code.name(place)
    );
    (!is_conditional && !is_scratch)
        .then(|| Finding::new(Cause::OpensFile, text).pointing_at(code, place))
}
