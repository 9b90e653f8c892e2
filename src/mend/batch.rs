//! Many candidates in one build, since building costs far more than running.
//!
//! Each is a whole copy of the source under names of its own. The last argument says which runs.

use super::Candidate;
use crate::diagnose::Code;
use crate::diagnose::errors::errors;
use crate::model::Program;
use crate::syntax::{Grammar, Node, Splice, Tree, spliced};
use crate::trace::tree_of;
use std::collections::BTreeSet;

pub struct Batch {
    pub program: Program,
    /// The line on which each copy starts.
    starts: Vec<usize>,
}

impl Batch {
    /// Nothing for a program that cannot be copied within one file.
    pub fn new(base: &Program, candidates: &[&Candidate]) -> Option<Self> {
        let [file] = &base.files[..] else { return None };
        let tree = tree_of(base, file)?;
        let frame = match tree.grammar {
            Grammar::C | Grammar::Cpp => in_c(&tree, candidates)?,
            Grammar::Rust if !tree.root().has_token("args") => in_rust(&tree, candidates),
            Grammar::Python => in_python(&tree, candidates),
            Grammar::Rust | Grammar::Java => return None,
        };
        let (mut text, mut starts) = (frame.head, Vec::new());
        let mut line = 1 + text.matches('\n').count();
        for copy in frame.copies {
            starts.push(line);
            line += copy.matches('\n').count();
            text += &copy;
        }
        let mut program = base.clone();
        program.files[0].bytes = (text + &frame.tail).into();
        Some(Self { program, starts })
    }

    /// The positions of the candidates that the compiler's messages blame.
    pub fn rejected(&self, messages: &str) -> BTreeSet<usize> {
        let errors = errors(&Code::new(&self.program), messages);
        let lines = errors.iter().filter_map(|error| Some(error.place?.line));
        lines
            .filter_map(|line| self.starts.partition_point(|&start| start <= line).checked_sub(1))
            .collect()
    }
}

/// Each part ends in a line break.
struct Frame {
    head: String,
    copies: Vec<String>,
    tail: String,
}

fn in_c(tree: &Tree, candidates: &[&Candidate]) -> Option<Frame> {
    let (root, is_cpp) = (tree.root(), tree.grammar == Grammar::Cpp);
    let main = root.parts().find(|it| it.is_function() && it.function_name() == Some("main"))?;
    let includes: Vec<_> = root.parts().filter(|it| it.kind() == "preproc_include").collect();
    let macros =
        root.descendants().filter(|it| matches!(it.kind(), "preproc_def" | "preproc_function_def"));
    let macros: Vec<_> = macros.filter_map(|it| it.child("name")).map(Node::text).collect();
    let names = if is_cpp { BTreeSet::new() } else { global_names(root) };
    let void = main.child("type").filter(|kind| kind.text() == "void");
    let closing = main.bytes().end - 1;

    let copy = |(index, candidate): (usize, &&Candidate)| {
        let mut splices = candidate.splices.clone();
        // Only a function that is called `main` returns 0 by itself, and a `void` one fails.
        let is_void = void.is_some_and(|kind| splices.iter().all(|it| it.bytes != kind.bytes()));
        splices.push(Splice::insert(
            closing,
            if is_void { "__builtin_exit(1);" } else { "return 0;" },
        ));
        splices.extend(includes.iter().map(|it| Splice::new(it.bytes(), "\n")));
        let text = spliced(tree.text, &splices);
        let renames: String =
            names.iter().map(|it| format!("#define {it} {it}_copy{index}\n")).collect();
        let resets: String =
            names.iter().chain(&macros).map(|it| format!("#undef {it}\n")).collect();
        match is_cpp {
            true => format!("namespace copy{index} {{\n{text}\n}}\n{resets}"),
            false => format!("{renames}{text}\n{resets}"),
        }
    };
    let entry = |index| match is_cpp {
        true => format!("(seedjudge_main) copy{index}::main,"),
        false => format!("(seedjudge_main) main_copy{index},"),
    };
    let entries: String = (0..candidates.len()).map(entry).collect();
    let tail = format!(
        "typedef int (*seedjudge_main)(int, char **);
        int main(int count, char **words) {{
            static const seedjudge_main copies[] = {{{entries}}};
            char *digit = words[--count];
            int chosen = 0;
            while (*digit) chosen = 10 * chosen + *digit++ - '0';
            words[count] = 0;
            return copies[chosen](count, words);
        }}\n"
    );
    let head = includes.iter().map(|it| format!("{}\n", it.text().trim_end())).collect();
    Some(Frame { head, copies: candidates.iter().enumerate().map(copy).collect(), tail })
}

/// What a C file defines outside its functions.
fn global_names(root: Node<'_>) -> BTreeSet<&str> {
    let is_defined = |node: &Node| {
        let Some(parent) = node.parent() else { return false };
        let is_tag = node.field() == Some("name")
            && (parent.child("body").is_some() || parent.kind() == "enumerator");
        let is_declared = node.field() == Some("declarator")
            && matches!(node.kind(), "identifier" | "type_identifier")
            && parent.kind() != "function_declarator"
            && !node.ancestors().any(|it| it.kind() == "parameter_list");
        is_tag || is_declared
    };
    let (functions, others): (Vec<_>, Vec<_>) = root.parts().partition(|it| it.is_function());
    let others = others.into_iter().flat_map(Node::descendants).filter(is_defined).map(Node::text);
    functions.into_iter().filter_map(Node::function_name).chain(others).collect()
}

fn in_rust(tree: &Tree, candidates: &[&Candidate]) -> Frame {
    let run = "pub fn run_copy() -> ::std::process::ExitCode { ::std::process::Termination::report(main()) }";
    let copy = |(index, it): (usize, &&Candidate)| {
        format!("mod copy{index} {{\n{}\n{run}\n}}\n", spliced(tree.text, &it.splices))
    };
    let entries: String =
        (0..candidates.len()).map(|index| format!("copy{index}::run_copy,")).collect();
    let tail = format!(
        "fn main() -> std::process::ExitCode {{
            let copies: &[fn() -> std::process::ExitCode] = &[{entries}];
            copies[std::env::args().last().unwrap().parse::<usize>().unwrap()]()
        }}\n"
    );
    Frame { head: String::new(), copies: candidates.iter().enumerate().map(copy).collect(), tail }
}

fn in_python(tree: &Tree, candidates: &[&Candidate]) -> Frame {
    // A string in JSON is one in Python too.
    let copy = |it: &&Candidate| {
        format!("{},\n", serde_json::Value::from(spliced(tree.text, &it.splices)))
    };
    let tail = ")[int(__import__('sys').argv.pop())])\n".to_owned();
    Frame { head: "exec((\n".to_owned(), copies: candidates.iter().map(copy).collect(), tail }
}
