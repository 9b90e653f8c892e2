//! What a Java source says about tests.

use crate::java::harness::classes::{Class, modifier, package};
use crate::syntax::{Node, Tree};
use seedjudge_core::model::{Language, SourceFile};
use std::ops::Range;

/// What tests are written with. No student's program has these packages.
const LIBRARIES: [&str; 15] = [
    "org.junit.",
    "junit.",
    "org.hamcrest.",
    "org.opentest4j.",
    "org.assertj.",
    "org.mockito.",
    "org.apache.commons.",
    "com.google.common.",
    "com.gradescope.",
    "com.github.tkutcher.jgrade.",
    "com.github.dscpsyl.jgrade2.",
    "edu.jhu.cs.jgrade.",
    "net.jqwik.",
    "edu.princeton.cs.",
    "jh61b.",
];
const TEST_ANNOTATIONS: [&str; 6] =
    ["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory"];

/// The frameworks that some sources name.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    pub junit_4: bool,
    pub junit_5: bool,
    pub suites: bool,
    pub hamcrest: bool,
}

impl Uses {
    pub fn of<'a>(files: impl IntoIterator<Item = &'a SourceFile>) -> Self {
        let mut uses = Self::default();
        for file in files.into_iter().filter(|file| file.path.ends_with(".java")) {
            let text = String::from_utf8_lossy(&file.bytes);
            let Ok(tree) = Tree::parse(&text, Language::Java) else { continue };
            let words: Vec<_> = tree.root().tokens().map(Node::text).collect();
            for start in 0..words.len() {
                match words[start..] {
                    ["org", ".", "junit", ".", "platform", ".", "suite", ..] => uses.suites = true,
                    ["org", ".", "junit", ".", "jupiter" | "platform", ..] => uses.junit_5 = true,
                    ["org", ".", "junit", ..] | ["junit", ".", "framework", ..] => {
                        uses.junit_4 = true;
                    }
                    ["org", ".", "hamcrest", ..] => uses.hamcrest = true,
                    _ => {}
                }
            }
        }
        uses.junit_5 |= uses.suites;
        uses
    }

    pub fn junit(self) -> bool {
        self.junit_4 || self.junit_5
    }
}

/// The names in a file.
#[derive(Default)]
pub struct Outline {
    /// With its last dot, or empty.
    pub package: String,
    /// The outermost.
    pub classes: Vec<String>,
    /// Of all its classes, as the JVM knows them.
    pub binary_names: Vec<String>,
    /// As in `bank.Account` and `org.junit.*`, the static ones too.
    pub imports: Vec<String>,
    pub words: Vec<String>,
    pub annotations: Vec<String>,
    pub has_tests: bool,
}

impl Outline {
    pub fn of(path: &str, tree: &Tree) -> Self {
        let (package, classes, root) = (package(tree), Class::all_in(path, tree), tree.root());
        let owned = |node: Node| node.text().to_owned();
        Self {
            classes: classes.iter().filter(|it| !it.is_nested).map(|it| it.name.clone()).collect(),
            binary_names: classes.iter().map(|class| binary_name(&package, class)).collect(),
            imports: root.children().filter_map(imported).collect(),
            words: root
                .tokens()
                .filter(|it| it.kind().ends_with("identifier"))
                .map(owned)
                .collect(),
            annotations: root.descendants().filter_map(annotation_name).map(Into::into).collect(),
            has_tests: root.descendants().any(is_test),
            package,
        }
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.words.iter().any(|word| word == name)
    }
}

pub fn binary_name(package: &str, class: &Class) -> String {
    format!("{package}{}", class.name.replace('.', "$"))
}

pub fn imported(node: Node) -> Option<String> {
    if node.kind() != "import_declaration" {
        return None;
    }
    let is_name = |word: &&str| !["import", "static", ";"].contains(word);
    Some(node.tokens().map(Node::text).filter(is_name).collect())
}

pub fn is_library(name: &str) -> bool {
    LIBRARIES.iter().any(|library| name.starts_with(library))
}

/// Without its package.
pub fn annotation_name(node: Node<'_>) -> Option<&str> {
    if !["annotation", "marker_annotation"].contains(&node.kind()) {
        return None;
    }
    node.child("name")?.text().rsplit('.').next()
}

pub fn annotations(member: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let modifiers = member.children().filter(|it| it.kind() == "modifiers");
    modifiers.flat_map(Node::children).filter(|it| annotation_name(*it).is_some())
}

pub fn test_annotation(method: Node<'_>) -> Option<Node<'_>> {
    annotations(method)
        .find(|it| annotation_name(*it).is_some_and(|it| TEST_ANNOTATIONS.contains(&it)))
}

pub fn is_test(node: Node) -> bool {
    node.kind() == "method_declaration" && test_annotation(node).is_some()
}

/// Whether it has tests, and no method or constructor that a teacher's test could be meant to call.
pub fn holds_only_tests(tree: &Tree) -> bool {
    let is_fixture = |name: &str| name.starts_with("Before") || name.starts_with("After");
    let is_offered = |node: Node| {
        ["method_declaration", "constructor_declaration"].contains(&node.kind())
            && !is_test(node)
            && modifier(node, "private").is_none()
            && !annotations(node).filter_map(annotation_name).any(is_fixture)
    };
    tree.root().descendants().any(is_test) && !tree.root().descendants().any(is_offered)
}

/// What is between its braces.
pub fn inside(block: Node) -> Range<usize> {
    let Range { start, end } = block.bytes();
    start + 1..(end - 1).max(start + 1)
}

/// What keeps later lines at their numbers when this text is taken out.
pub fn line_ends(text: &str) -> String {
    text.matches('\n').collect()
}

pub fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
