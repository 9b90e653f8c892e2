//! Running one `#[test]` of the teacher's file.

use crate::harness::test_file::{captures, regex};
use crate::harness::{Assembly, Probe, TestFile};
use crate::source::Lexed;
use seedjudge_core::model::Language;

/// Its attributes, and then its name.
pub const RUST_TEST: &str =
    r"(?:#\[[^\]]*\]\s*)*#\[test\]\s*(?:#\[[^\]]*\]\s*)*(?:pub\s+)?fn\s+(\w+)[^{]*\{";

/// Without `--test` the student's own tests drop out, and each of the teacher's gets a function
/// that the root can call, whatever module it is in. Returns the arms that call those.
pub fn add(assembly: &mut Assembly, root: &str, file: &TestFile, probes: &[&Probe]) -> String {
    // Or a test that should panic would end the program.
    assembly.flags.push("-Cpanic=unwind".into());
    let mut dispatch = String::new();
    let text = assembly.take_tests(file, probes, "loop {}");
    let is_2024 = assembly.program.edition.as_deref() >= Some("2024")
        || assembly.problem_flags.iter().any(|flag| flag.ends_with("2024"));
    let (no_mangle, extern_block) = if is_2024 {
        ("#[unsafe(no_mangle)]", "unsafe extern")
    } else {
        ("#[no_mangle]", "extern")
    };
    let (mut changed, mut copied, wanted) = (String::new(), 0, Probe::tests(probes));
    let code = Lexed::new(&text, Language::Rust).code;
    for (index, found) in regex(RUST_TEST).captures_iter(&code).enumerate() {
        let (Some(whole), name) = (found.get(0), &found[1]) else { continue };
        let head = &text[whole.range()];
        changed += &text[copied..whole.start()];
        if let Some((number, _)) = wanted.iter().find(|(_, wanted)| *wanted == index) {
            let expected = captures(r#"should_panic[^"\]]*("(?:[^"\\]|\\.)*")"#, head).pop();
            let panics = match head.contains("#[should_panic") {
                true => format!("Some({})", expected.unwrap_or("\"\"".into())),
                false => "None".into(),
            };
            let signature = format!("fn seedjudge_probe_{number}() -> crate::seedjudge::Text");
            changed +=
                &format!("{no_mangle} {signature} {{ crate::seedjudge::test({name}, {panics}) }} ");
            dispatch += &format!(
                "{number} => unsafe {{ {extern_block} \"Rust\" {{ {signature}; }} seedjudge_probe_{number}() }},\n"
            );
        }
        changed += &regex(r"#\[(test|ignore|should_panic)[^\]\n]*\]").replace_all(head, "");
        copied = whole.end();
    }
    changed += &text[copied..];
    let changed = regex(r"^\s*extern crate \w+;")
        .replace_all(&changed, "")
        .replace("cfg(test)", "cfg(all())");
    let tests = format!("seedjudge_tests/{}", file.name);
    assembly.put(&tests, changed + "\nuse super::*;\n");

    // An integration test names the student's crate, whatever the student called it.
    let mut crates = captures(r"^\s*(?:pub\s+)?use\s+(?:::)?(\w+)", &code);
    let modules = captures(r"\bmod\s+(\w+)", &(assembly.text(root) + &code));
    let is_known = |name: &String| {
        ["std", "core", "alloc", "crate", "self", "super"].contains(&&**name)
            || modules.contains(name)
    };
    crates.retain(|name| !is_known(name) && !name.starts_with(char::is_uppercase));
    crates.sort();
    crates.dedup();
    let aliases: String =
        crates.iter().map(|name| format!("extern crate self as {name};\n")).collect();
    let path = "../".repeat(root.matches('/').count()) + &tests;
    assembly.append(
        root,
        &format!("{aliases}#[allow(warnings)] #[path = {path:?}] mod seedjudge_tests;"),
    );
    dispatch
}
