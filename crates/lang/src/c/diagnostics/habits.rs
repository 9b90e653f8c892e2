//! Habits in a program that builds, which explain how it fails.

use crate::diagnose::{Cause, Code, Finding};

pub const OTHER_GENERATORS: [&str; 7] = [
    "mt19937",
    "mt19937_64",
    "default_random_engine",
    "minstd_rand",
    "random_device",
    "srandom",
    "srand48",
];

pub fn void_main(code: &Code, is_output_right: Option<bool>) -> Option<Finding> {
    let place = code.find("void main (")?;
    let start = match is_output_right {
        Some(true) => "the output is right, but ",
        Some(false) => "the output is wrong. Besides, ",
        None => "",
    };
    let text = format!(
        "{start}{} has `void main`, which leaves the exit status to chance. Write `int main` and end it with `return 0;`.",
        code.name(place)
    );
    Some(Finding::new(Cause::VoidMain, text).pointing_at(code, place))
}

/// A macro may hold one for Windows alone, and its body is no literal in the tree.
pub fn windows_format(code: &Code) -> Option<Finding> {
    let (place, format) = code.find_node(|node| {
        let mut formats = ["%I64d", "%I64u", "%I64x"].into_iter();
        formats.find(|format| node.is_literal() && node.text().contains(format))
    })?;
    let fixed = format.replace("I64", "ll");
    let text = format!("uses `{format}`, which only Windows understands. Write `{fixed}`.");
    Some(Finding::at(code, place, Cause::WindowsHabit, text))
}

pub fn end_of_input(code: &Code) -> Option<Finding> {
    let (place, ()) = code.find_node(|node| {
        let callee = node.child("condition")?.parts().next()?.child("function")?;
        (node.is_loop() && callee.text() == "scanf").then_some(())
    })?;
    let text = format!(
        "the loop on {} does not stop at the end of the input: `scanf` then returns EOF, which counts as true. Compare its result with the number of values to read.",
        code.name(place)
    );
    Some(Finding::new(Cause::EndOfInput, text).pointing_at(code, place))
}
