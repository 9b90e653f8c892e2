//! JUnit XML, as pytest, GoogleTest, Surefire and others write it.

use super::{Status, TestResult};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

pub fn read(text: &str) -> Result<Vec<TestResult>, String> {
    tests_in(text).map_err(|error| error.to_string())
}

fn tests_in(text: &str) -> Result<Vec<TestResult>, Box<dyn std::error::Error>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut tests, mut depth, mut has_suite) = (Vec::new(), 0usize, false);
    loop {
        match reader.read_event()? {
            Event::Start(tag) if is(&tag, "testcase") => tests.push(test(&tag, &mut reader)?),
            Event::Start(tag) => {
                has_suite |= is(&tag, "testsuite") || is(&tag, "testsuites");
                depth += 1;
            }
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => return Err("it ends too early".into()),
            Event::Eof if !has_suite => return Err("it has no <testsuite>".into()),
            Event::Eof => return Ok(tests),
            _ => {}
        }
    }
}

/// Reads to the end of a `<testcase>`.
fn test(
    tag: &BytesStart,
    reader: &mut Reader<&[u8]>,
) -> Result<TestResult, Box<dyn std::error::Error>> {
    let (class, name) = (attribute(tag, "classname")?, attribute(tag, "name")?);
    let name = match (class.is_empty(), name.is_empty()) {
        (true, true) => return Err("a <testcase> has no name".into()),
        (false, false) => format!("{class}.{name}"),
        _ => class + &name,
    };
    let status = match &*attribute(tag, "status")? {
        "notrun" | "skipped" | "disabled" => Status::Skipped,
        "fail" | "failed" => Status::Failed,
        _ => Status::Passed,
    };
    let mut test = TestResult { name, status, ..TestResult::default() };
    loop {
        match reader.read_event()? {
            Event::Start(part) => {
                let (gist, details) = (attribute(&part, "message")?, content(reader)?);
                if is(&part, "failure") || is(&part, "error") {
                    test.status = Status::Failed;
                } else if is(&part, "skipped") && test.status != Status::Failed {
                    test.status = Status::Skipped;
                } else {
                    continue;
                }
                let is_repeated = details.trim_start().starts_with(gist.trim());
                let parts = [if is_repeated { "" } else { &gist }, &details].map(str::trim);
                for part in parts.into_iter().filter(|it| !it.is_empty()) {
                    test.message.extend([part, "\n"]);
                }
            }
            Event::End(_) => return Ok(test),
            Event::Eof => return Err("it ends too early".into()),
            _ => {}
        }
    }
}

/// The text up to the end of the element that has just begun.
fn content(reader: &mut Reader<&[u8]>) -> Result<String, Box<dyn std::error::Error>> {
    let (mut text, mut depth) = (String::new(), 0usize);
    loop {
        match reader.read_event()? {
            Event::Text(part) => text += &part.xml10_content(),
            Event::CData(part) => text += &part.xml10_content(),
            Event::GeneralRef(name) => text += &unescape(&format!("&{};", name.xml10_content()))?,
            Event::Start(_) => depth += 1,
            Event::End(_) if depth == 0 => return Ok(text),
            Event::End(_) => depth -= 1,
            Event::Eof => return Err("it ends too early".into()),
            _ => {}
        }
    }
}

fn is(tag: &BytesStart, name: &str) -> bool {
    tag.local_name().into_inner() == name
}

/// Empty where it is absent.
fn attribute(tag: &BytesStart, name: &str) -> Result<String, quick_xml::Error> {
    match tag.try_get_attribute(name)? {
        Some(found) => Ok(found.normalized_value(XmlVersion::Implicit1_0)?.into_owned()),
        None => Ok(String::new()),
    }
}
