//! The harness for Java. Probes go in the student's own class, where its private methods are in sight.

mod test_file;

use super::Java;
use crate::harness::assembly::{Assembly, file_name};
use crate::harness::probe::{Action, Probe};
use crate::harness::test_file::{Framework, TestFile, body, captures, regex};
use crate::harness::{FoundTests, Harness};
use crate::source::Lexed;
use seedjudge_core::model::Language;

const HARNESS: &str = "SeedjudgeHarness.java";

impl Harness for Java {
    fn has_harness(&self) -> bool {
        true
    }

    fn add_harness(&self, assembly: &mut Assembly, probes: &[&Probe]) {
        add(assembly, probes);
    }

    fn find_tests(&self, _text: &str, code: &str) -> FoundTests {
        test_file::find(code)
    }
}

fn add(assembly: &mut Assembly, probes: &[&Probe]) {
    let all: String = probes.iter().filter_map(|probe| probe.text(Language::Java)).collect();
    let host = assembly.defining(&assembly.program.units, &all).cloned().unwrap_or_default();
    for file in assembly.provided.clone() {
        match file.path.ends_with(".java") {
            true => assembly.program.units.push(file.path),
            false => assembly.libraries.push(file),
        }
    }
    let run = match probes.first().map(|probe| probe.test_file()) {
        None => "report = \"null\";".to_owned(),
        Some(Some(file)) => add_tests(assembly, file, probes),
        Some(None) => add_snippets(assembly, &host, probes),
    };
    let harness = include_str!("runtime/SeedjudgeHarness.java");
    assembly.put(HARNESS, harness.replace("report = call(\"HOST\", number);", &run));
    assembly.program.units.insert(0, HARNESS.to_owned());
}

/// With its last dot, or empty.
fn package(code: &str) -> String {
    captures(r"^\s*package\s+([^;\s]+)", code).first().map_or(String::new(), |it| format!("{it}."))
}

fn stem(path: &str) -> &str {
    file_name(path).trim_end_matches(".java")
}

/// The class that the file is named after, or else the one with `main`, or else the first. With
/// the offset of its closing brace.
fn host_class(code: &str, file_stem: &str) -> Option<(String, usize)> {
    let (head, mut classes, mut from) =
        (regex(r"\b(?:class|interface|enum|record)\s+([^\s<({]+)[^{;]*\{"), Vec::new(), 0);
    while let Some(found) = head.captures_at(code, from) {
        let inside = body(code, found.get(0)?.end());
        from = inside.end;
        classes.push((found[1].to_owned(), inside));
    }
    let main = regex(r"\bmain\s*\(");
    let best = classes
        .into_iter()
        .min_by_key(|(name, it)| (name != file_stem, !main.is_match(&code[it.clone()])));
    best.map(|(name, inside)| (name, inside.end)).filter(|(_, end)| *end < code.len())
}

/// Returns the statement that runs one.
fn add_snippets(assembly: &mut Assembly, path: &str, probes: &[&Probe]) -> String {
    let text = assembly.text(path);
    let code = Lexed::new(&text, Language::Java).code;
    let Some((host, end)) = host_class(&code, stem(path)) else {
        return "report = \"!your code has no class\";".to_owned();
    };
    // The classes after the host move to a file of the same name, and keep their line numbers.
    if !code[end + 1..].trim().is_empty() {
        let header = captures(r"^\s*((?:package|import)\s[^;]*;)", &code).concat();
        let line_ends = "\n".repeat(code[..end].matches('\n').count());
        let rest = format!("seedjudge_rest/{}", file_name(path));
        assembly.put(&rest, format!("{header}{line_ends}{}", &text[end + 1..]));
        assembly.program.units.push(rest);
    }
    let mut host_text = text[..end].to_owned();
    let uses_collections = regex(r"\b(\w*List|\w*Map|\w*Set|Arrays)\b");
    if probes
        .iter()
        .filter_map(|it| it.text(Language::Java))
        .any(|it| uses_collections.is_match(it))
    {
        let after_package = regex(r"^\s*package\s[^;]*;").find(&code).map_or(0, |it| it.end());
        host_text.insert_str(after_package, "import java.util.*;");
    }
    assembly.put(path, host_text + ";");
    for probe in probes {
        let text = probe.text(Language::Java).unwrap_or_default();
        let work = match probe.action {
            Action::Call(_) => format!("{}\n", text.trim().trim_end_matches(';')),
            _ => format!("{{ {text}\n}}"),
        };
        let head = format!("static Object seedjudge_probe_{}() throws Throwable", probe.number);
        assembly.append_probe(
            path,
            probe,
            &format!("{head} {{ return seedjudge_value(() -> {work}); }}"),
        );
    }
    assembly.append(path, VALUE_OF_LAMBDA);
    format!("report = call({:?}, number);", package(&code) + &host)
}

/// javac picks the first overload for an expression that has a value, and else the second.
const VALUE_OF_LAMBDA: &str = "interface SeedjudgeValue { Object get() throws Throwable; }
interface SeedjudgeAction { void run() throws Throwable; }
static Object seedjudge_value(SeedjudgeValue it) throws Throwable { return it.get(); }
static Object seedjudge_value(SeedjudgeAction it) throws Throwable { it.run(); return null; } }";

fn add_tests(assembly: &mut Assembly, file: &TestFile, probes: &[&Probe]) -> String {
    let text = assembly.take_tests(file, probes, "");
    // Tests that are marked to be skipped for now all count.
    let skip = regex(r#"@(Ignore|Disabled)\b(\(("[^"\n]*"|[^)\n])*\))?"#);
    assembly.put(&file.name, skip.replace_all(&text, "").as_bytes());
    let (path, runner) = match file.framework {
        Framework::JUnit4 => ("SeedjudgeJUnit4.java", include_str!("runtime/SeedjudgeJUnit4.java")),
        _ => ("SeedjudgeJUnit5.java", include_str!("runtime/SeedjudgeJUnit5.java")),
    };
    assembly.put(path, runner);
    assembly.program.units.extend([file.name.clone(), path.to_owned()]);
    assembly.libraries.extend_from_slice(&file.support);
    let class = package(&Lexed::new(&text, Language::Java).code) + stem(&file.name);
    let run = |(number, index): (usize, usize)| {
        let (runner, method) = (stem(path), &file.tests[index].name);
        format!(
            "if (number == {number}) report = {runner}.run(Class.forName({class:?}), {method:?});\n"
        )
    };
    Probe::tests(probes).into_iter().map(run).collect()
}
