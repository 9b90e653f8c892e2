//! The code that goes before and after a statement.

use crate::syntax::Node;
use seedjudge_core::model::Language;

/// In the output, `OPEN`, a site's number and `NUMBERED` come before what a statement prints.
pub const OPEN: u8 = 0x1c;
pub const NUMBERED: u8 = 0x1d;
pub const CLOSE: u8 = 0x1e;

const C_PRINTS: [&str; 4] = ["printf", "puts", "putchar", "putchar_unlocked"];
const C_WRITES: [&str; 4] = ["fprintf", "fputs", "fputc", "putc"];

pub fn count(grammar: Language, step: Node, site: usize) -> (String, String) {
    let hit = hit(grammar, site);
    match (grammar, step.indent()) {
        (Language::Python, Some(indent)) => (format!("{hit}\n{indent}"), String::new()),
        (Language::Python | Language::Rust, _) => (format!("{hit}; "), String::new()),
        _ => (format!("{{ {hit}; "), " }".to_owned()),
    }
}

pub fn count_round(grammar: Language, body: Node, site: usize) -> (String, String) {
    match grammar {
        Language::Python => count(grammar, body, site),
        _ => (format!("{{ {}; ", hit(grammar, site)), " }".to_owned()),
    }
}

fn hit(grammar: Language, site: usize) -> String {
    match grammar {
        Language::Rust => format!("crate::seedjudge_hit({site})"),
        Language::Java => format!("SeedjudgeTrace.hit({site})"),
        _ => format!("seedjudge_hit({site})"),
    }
}

/// Nothing unless `node` prints in a way that is known.
pub fn around_output(grammar: Language, node: Node, site: usize) -> Option<(String, String)> {
    let literal = |text: &[u8]| {
        let escaped = text.iter().map(|&byte| match grammar {
            Language::Rust => format!("\\x{byte:02x}"),
            _ => format!("\\{byte:03o}"),
        });
        format!("\"{}\"", escaped.collect::<String>())
    };
    let print = printer(grammar, node)?;
    let opening = [&[OPEN], site.to_string().as_bytes(), &[NUMBERED]].concat();
    let [open, close] = [&opening[..], &[CLOSE]].map(|mark| {
        print.replace("LENGTH", &mark.len().to_string()).replace("MARK", &literal(mark))
    });
    Some(match grammar {
        Language::Python => (format!("{open}; "), format!("; {close}")),
        Language::Rust => {
            (format!("({{ {open}; let printed_ = "), format!("; {close}; printed_ }})"))
        }
        _ => (format!("{{ {open}; "), format!(" {close}; }}")),
    })
}

/// A call that prints `MARK`, of `LENGTH` bytes, to the stream that `node` prints to.
fn printer(grammar: Language, node: Node) -> Option<String> {
    let kind = if grammar == Language::Rust { "macro_invocation" } else { "expression_statement" };
    let words: Vec<_> = (node.kind() == kind).then(|| node.tokens().map(Node::text).collect())?;
    let has = |names: &[&str]| words.iter().any(|word| names.contains(word));
    if has(&["stderr", "cerr", "err"]) {
        return None;
    }
    Some(match (grammar, &words[..]) {
        (Language::C | Language::Cpp, _)
            if has(&C_PRINTS) || has(&C_WRITES) && has(&["stdout"]) =>
        {
            "__builtin_printf(MARK)".to_owned()
        }
        // Unlike `<<`, it leaves a field width for the next value.
        (Language::Cpp, _) if has(&["cout"]) && has(&["<<"]) => {
            "std::cout.write(MARK, LENGTH)".to_owned()
        }
        (Language::Python, _) if has(&["print", "input", "stdout"]) => {
            "seedjudge_mark(MARK)".to_owned()
        }
        (Language::Rust, ["print" | "println", ..]) => "print!(MARK)".to_owned(),
        (Language::Rust, ["write" | "writeln", "!", "(", stream, ",", ..])
        | (Language::Rust, ["write" | "writeln", "!", "(", "&", "mut", stream, ",", ..]) => {
            format!("let _ = write!({stream}, MARK)")
        }
        (Language::Java, ["System", ".", "out", ..]) => "System.out.print(MARK)".to_owned(),
        (Language::Java, [stream, ".", "print" | "println" | "printf", ..]) => {
            format!("{stream}.print(MARK)")
        }
        _ => return None,
    })
}
