//! What the text of a teacher's Python file says.

use crate::syntax::{Node, Splice, Tree, spliced};
use crate::unit_tests::UnitTest;
use seedjudge_core::model::{Language, SourceFile};

pub fn is_python(file: &SourceFile) -> bool {
    file.path.ends_with(".py")
}

pub fn mentions(file: &SourceFile, text: &str) -> bool {
    memchr::memmem::find(&file.bytes, text.as_bytes()).is_some()
}

/// What `look` finds in the file's tree. Nothing is found in a file that is not Python.
pub fn read<T: Default>(file: &SourceFile, look: impl FnOnce(Node) -> T) -> T {
    if !is_python(file) {
        return T::default();
    }
    let text = String::from_utf8_lossy(&file.bytes);
    Tree::parse(&text, Language::Python).map(|tree| look(tree.root())).unwrap_or_default()
}

/// The modules that it imports. A relative import has lost its dots.
pub fn imports(file: &SourceFile) -> Vec<String> {
    let modules = |statement: Node| -> Vec<String> {
        let from = statement.child("module_name").map(|it| it.text().trim_start_matches('.'));
        if let Some(module) = from.filter(|it| !it.is_empty()) {
            return vec![module.to_owned()];
        }
        let names = statement.children().filter(|it| it.field() == Some("name"));
        names.map(|it| it.child("name").unwrap_or(it).text().to_owned()).collect()
    };
    read(file, |root| root.descendants().filter(|it| it.is_import()).flat_map(modules).collect())
}

/// The modules that its doctests import.
pub fn imports_of_examples(file: &SourceFile) -> Vec<String> {
    let text = String::from_utf8_lossy(&file.bytes);
    let examples = text.lines().filter_map(|line| line.trim_start().strip_prefix(">>> "));
    let lines: Vec<_> = examples.filter(|line| line.contains("import ")).collect();
    imports(&SourceFile { path: "examples.py".into(), bytes: lines.join("\n").into_bytes() })
}

pub fn undecorated(statement: Node) -> Node {
    statement.child("definition").unwrap_or(statement)
}

pub fn name_of<'t>(definition: Node<'t>) -> &'t str {
    definition.child("name").map_or("", Node::text)
}

/// The function, with its decorators, whose heading is on this line.
fn function_at(root: Node, line: usize) -> Option<Node> {
    root.descendants().find(|node| {
        let function = undecorated(*node);
        function.is_function() && (node.line()..=function.line()).contains(&line)
    })
}

pub fn describe(file: &SourceFile, tests: &mut [UnitTest]) {
    read(file, |root| {
        for test in tests.iter_mut().filter(|it| it.file == file.path && it.code.is_empty()) {
            if let Some(function) = function_at(root, test.line) {
                let indent = function.indent().unwrap_or_default();
                test.code = textwrap::dedent(&format!("{indent}{}", function.text()));
            }
        }
    });
}

/// Lines keep their numbers.
fn blank(node: Node) -> Splice {
    let line_ends: String = node.text().matches('\n').collect();
    let filler = if node.is_comment() { "" } else { "pass" };
    Splice::new(node.bytes(), format!("{filler}{line_ends}"))
}

fn rewrite(file: &mut SourceFile, splices: impl FnOnce(Node) -> Vec<Splice>) {
    let mut splices = read(file, splices);
    if !splices.is_empty() {
        splices.sort_by_key(|it| it.bytes.start);
        splices.dedup_by(|inner, outer| inner.bytes.start < outer.bytes.end);
        file.bytes = spliced(&String::from_utf8_lossy(&file.bytes), &splices).into_bytes();
    }
}

pub fn remove(file: &mut SourceFile, tests: &[UnitTest]) {
    let lines: Vec<_> = tests.iter().filter(|it| it.file == file.path).map(|it| it.line).collect();
    rewrite(file, |root| {
        let functions = lines.iter().filter_map(|line| function_at(root, *line));
        functions
            .flat_map(|it| comments_above(root, it).into_iter().chain([it]))
            .map(blank)
            .collect()
    });
}

/// Those between it and the code before it, which may say what a test expects.
fn comments_above<'t>(root: Node<'t>, function: Node) -> Vec<Node<'t>> {
    let mut comments = Vec::new();
    for node in root.descendants().filter(|it| it.bytes().end <= function.bytes().start) {
        if node.is_comment() {
            comments.push(node);
        } else {
            comments.clear();
        }
    }
    comments
}

/// The teacher's copy of a module may be a solution, so only its headings and docstrings are kept.
pub fn keep_docstrings(file: &mut SourceFile) {
    rewrite(file, |root| all_but_docstrings(root, true));
}

fn all_but_docstrings(block: Node, keeps_definitions: bool) -> Vec<Splice> {
    let first = block.children().find(|it| it.is_named() && !it.is_comment());
    let is_text = |it: &Node| {
        it.kind() == "expression_statement" && it.children().all(|it| it.kind().ends_with("string"))
    };
    let docstring = first.filter(is_text).map(Node::bytes);
    let mut splices = Vec::new();
    for statement in block.children().filter(|it| it.is_named() && Some(it.bytes()) != docstring) {
        let definition = undecorated(statement);
        let is_definition = definition.is_function() || definition.kind() == "class_definition";
        match definition.child("body").filter(|_| is_definition && keeps_definitions) {
            Some(body) => {
                splices.extend(definition.children().filter(|it| it.is_comment()).map(blank));
                splices.extend(all_but_docstrings(body, !definition.is_function()));
            }
            // It says how the examples are compared.
            None if statement.kind() == "if_statement" && statement.has_token("optionflags") => {}
            None => splices.push(blank(statement)),
        }
    }
    splices
}
