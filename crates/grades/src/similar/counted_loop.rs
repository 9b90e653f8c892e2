//! Python's `for i in range(a, b)` and Rust's `for i in a..b`, as the `while` that does the same.

use super::shape::{self, NAME, Shape, symbol};
use seedjudge_lang::syntax::Node;

/// The start, the test and the step, when `head` is the head of such a loop.
pub fn as_while(head: &[Node], shape_of: impl Fn(&[Node]) -> Shape) -> Option<[Shape; 3]> {
    let whole = head[0].parent().filter(|_| head[0].kind() == "for")?;
    let bounds = seedjudge_lang::of(whole.language()).counted_range(whole)?;
    // A bound that holds statements of its own has been cut from the head.
    if head.last()?.bytes().end < bounds.bytes().end {
        return None;
    }
    let is_inclusive = bounds.children().any(|child| child.kind() == "..=");
    let bounds: Vec<_> =
        bounds.parts().map(|bound| shape_of(&bound.tokens().collect::<Vec<_>>())).collect();
    let (zero, one) = (vec![symbol("0")], vec![symbol("1")]);
    let (first, limit, step) = match &bounds[..] {
        [limit] => (&zero, limit, &one),
        [first, limit] => (first, limit, &one),
        [first, limit, step] => (first, limit, step),
        _ => return None,
    };
    let counter = |operator, value: &[u32]| [&[NAME, symbol(operator)], value].concat();
    let step = match step.strip_prefix(&[symbol("-")]) {
        Some(size) => counter("-=", size),
        None => counter("+=", step),
    };
    Some([
        counter("=", first),
        shape::loop_test(&counter(if is_inclusive { "<=" } else { "<" }, limit)),
        shape::with_usual_step(step),
    ])
}
