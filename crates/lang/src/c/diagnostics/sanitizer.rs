//! A sanitizer's report in one plain sentence.

use crate::diagnose::diagnostic::{path_and_line, quoted_names};
use crate::diagnose::{Cause, Code, Finding, Place, cited, quoted};
use seedjudge_core::model::text::counted;

pub fn diagnose(code: &Code, stderr: &[u8]) -> Option<Finding> {
    let stderr = String::from_utf8_lossy(stderr);
    let starts = stderr.lines().filter_map(|line| line.split_once(": runtime error: "));
    let reports = starts.filter_map(|(location, message)| undefined(code, location, message));
    // A hash that overflows on purpose must not hide the fault that ended the program.
    let may_be_harmless =
        |(_, (cause, _)): &Report| matches!(cause, Cause::Overflow | Cause::UndefinedBehaviour);
    let reports = reports.chain(address(code, &stderr));
    let (place, (cause, text)) =
        reports.min_by_key(|report| (may_be_harmless(report), report.0.is_none()))?;
    Some(Finding::at(code, place, cause, text))
}

/// Where, and the rest of a sentence that starts with it.
type Report = (Option<Place>, (Cause, String));

fn undefined(code: &Code, location: &str, message: &str) -> Option<Report> {
    let (path, line) = path_and_line(location)?;
    let own = code.place(path, line);
    let says = |words| message.contains(words);
    let explained = if let Some(rest) = message.strip_prefix("index ") {
        let column = location.rsplit(':').next()?.parse().ok()?;
        let array = own.and_then(|place| subscripted(code.line(place), column));
        (Cause::OutOfBounds, bad_index(rest, array)?)
    } else if let Some(rest) = message.strip_prefix("signed integer overflow: ") {
        let (sum, kind) = (cited(rest.split(" cannot be").next()?), quoted_names(rest).next()?);
        let advice = if kind == "int" { " Use `long long`, for the operands too." } else { "" };
        (
            Cause::Overflow,
            format!("computes {sum}, which does not fit in {}.{advice}", quoted(kind)),
        )
    } else if says("division by zero") {
        (Cause::DivisionByZero, "divides by zero.".to_owned())
    } else if says("null pointer") {
        (Cause::BadPointer, "uses a null pointer.".to_owned())
    } else if says("end of a value-returning function") {
        (Cause::MissingReturn, "starts a function that ends without returning a value.".to_owned())
    } else {
        (
            Cause::UndefinedBehaviour,
            format!("does something that the language leaves undefined: {}.", cited(message)),
        )
    };
    Some((own, explained))
}

/// Reads `100 out of bounds for type 'int [100]'`.
fn bad_index(message: &str, array: Option<&str>) -> Option<String> {
    let index: i64 = message.split(' ').next()?.parse().ok()?;
    let (element, sizes) = quoted_names(message).next()?.split_once('[')?;
    let element = match element.trim() {
        _ if sizes.contains('[') => "row",
        noun @ ("int" | "char" | "double" | "float" | "bool") => noun,
        _ => "element",
    };
    let array = array.map_or("an array".to_owned(), quoted);
    let side = if index < 0 { "before the start" } else { "past the end" };
    let holds = match sizes.split(']').next()?.parse() {
        Ok(size @ 1..) => format!(", which holds {} (0 to {})", counted(size, element), size - 1),
        _ => String::new(),
    };
    Some(format!("uses index {index}, {side} of {array}{holds}."))
}

/// The array whose `[` is at `column`, when it is a plain name.
fn subscripted(line: &str, column: usize) -> Option<&str> {
    let bracket = line.get(..column)?.rfind('[')?;
    let before = line[..bracket].trim_end();
    let name = before.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
    // With a subscript inside a subscript, the column may be that of either.
    let is_plain = !line[bracket..column].trim_end_matches(']').contains(']');
    (!name.is_empty() && is_plain && bracket + 1 == column).then_some(name)
}

fn address(code: &Code, stderr: &str) -> Option<Report> {
    let report = stderr.split_once("ERROR: AddressSanitizer: ")?.1;
    let verb = if report.contains("WRITE ") { "writes" } else { "reads" };
    let explained = match report.split([' ', ':', '\n']).next()? {
        kind if kind.contains("buffer-") => {
            (Cause::OutOfBounds, format!("{verb} {}.", overrun(code, report)))
        }
        "ABRT" => (Cause::OutOfBounds, failed_library_check(stderr)?.to_owned()),
        "heap-use-after-free" => (Cause::BadPointer, format!("{verb} memory that has been freed.")),
        "stack-use-after-return" | "stack-use-after-scope" => {
            (Cause::BadPointer, format!("{verb} a local variable that no longer exists."))
        }
        "attempting" => (
            Cause::BadPointer,
            "frees memory twice, or memory that `malloc` did not give.".to_owned(),
        ),
        "SEGV" | "BUS" if report.contains("scanf") => {
            (Cause::BadPointer, "gives `scanf` a bad address. Is an `&` missing?".to_owned())
        }
        "SEGV" | "BUS" => {
            let or_literal = if verb == "writes" { ", or into a string literal" } else { "" };
            let text = format!(
                "{verb} through a pointer or an index that is far out of range{or_literal}."
            );
            (Cause::BadPointer, text)
        }
        "FPE" => (Cause::DivisionByZero, "divides by zero.".to_owned()),
        "stack-overflow" => {
            // Which line is the last straw varies from run to run.
            let text =
                "runs out of stack. Look for recursion that goes too deep, or a huge local array.";
            return Some((None, (Cause::StackOverflow, text.to_owned())));
        }
        _ => return None,
    };
    Some((own_frame(code, report), explained))
}

/// What the C++ library caught under `_GLIBCXX_ASSERTIONS`.
fn failed_library_check(stderr: &str) -> Option<&'static str> {
    let (is_empty, is_index) = match stderr.split_once("Assertion '") {
        Some((_, rest)) => (rest.lines().next()?.contains("empty()"), rest.starts_with("__")),
        // Before gcc 12 the message is lost in the buffer of standard output. The caller tells.
        None => {
            let caller = stderr.split_once(" in std::__replacement_assert")?.1.lines().nth(1)?;
            let takers = ["::top(", "::front(", "::back(", "::pop"];
            (takers.iter().any(|name| caller.contains(name)), caller.contains("::operator[]("))
        }
    };
    let index =
        "uses an index outside a vector or a string. Indexes run from 0 to its size less one.";
    is_empty.then_some("takes an element from an empty container.").or(is_index.then_some(index))
}

/// The innermost of the program's own lines in the first stack trace.
pub(super) fn own_frame(code: &Code, report: &str) -> Option<Place> {
    let lines = report.lines().map(str::trim).skip_while(|line| !line.starts_with('#'));
    let frames = lines.take_while(|line| line.starts_with('#'));
    frames.filter(|frame| !frame.contains("libsanitizer")).find_map(|frame| {
        let (start, line) = path_and_line(frame)?;
        // A path may hold spaces, and so may the function's name before it.
        start.match_indices(' ').rev().find_map(|(space, _)| code.place(&start[space + 1..], line))
    })
}

/// `past the end of `a`, which holds 100 ints`, as far as the report tells.
fn overrun(code: &Code, report: &str) -> String {
    let is_before = ["underflows this", "bytes to the left of", "bytes before"]
        .iter()
        .any(|words| report.contains(words))
        && !["bytes to the right of", "bytes after"].iter().any(|words| report.contains(words));
    let side = if is_before { "before the start" } else { "past the end" };
    let object = match (local(report).or_else(|| global(report)), heap_bytes(report)) {
        (Some((name, bytes)), _) => {
            format!("{}, which holds {}", quoted(name), capacity(code, name, bytes))
        }
        (None, Some(bytes)) => format!("an allocated block of {}", counted(bytes, "byte")),
        (None, None) => "an array".to_owned(),
    };
    format!("{side} of {object}")
}

/// Reads `[80, 480) 'a' (line 8) <== Memory access ...`.
fn local(report: &str) -> Option<(&str, usize)> {
    let line = report.lines().find(|line| line.contains("<== Memory access"))?;
    let (start, end) = line.split_once('[')?.1.split_once(')')?.0.split_once(", ")?;
    Some((quoted_names(line).next()?, end.parse::<usize>().ok()?.checked_sub(start.parse().ok()?)?))
}

/// Reads `... to the right of global variable 'g' defined in ... of size 400`.
fn global(report: &str) -> Option<(&str, usize)> {
    let lines = report.lines().filter(|line| line.contains("global variable '"));
    let line = lines
        .min_by_key(|line| line.contains("to the left of") || line.contains("bytes before"))?;
    Some((quoted_names(line).next()?, line.rsplit(' ').next()?.parse().ok()?))
}

fn heap_bytes(report: &str) -> Option<usize> {
    report.split_once("-byte region")?.0.rsplit(' ').next()?.parse().ok()
}

/// In elements where the array's declaration shows their type, and otherwise in bytes.
fn capacity(code: &Code, name: &str, bytes: usize) -> String {
    let first_use = code.search(|lexed| {
        let offset = lexed.find(&[name, "["])?;
        Some((offset, lexed.code[..offset].rsplit([';', '{', '}', '\n']).next()?))
    });
    let declaration = first_use.map_or("", |(_, start)| start);
    let mut words =
        declaration.split_whitespace().filter(|word| !["static", "const"].contains(word));
    match words.next() {
        _ if declaration.contains(['*', '(']) => counted(bytes, "byte"),
        Some("char") => counted(bytes, "char"),
        Some(element @ ("int" | "float")) => counted(bytes / 4, element),
        Some("double") => counted(bytes / 8, "double"),
        _ => counted(bytes, "byte"),
    }
}
