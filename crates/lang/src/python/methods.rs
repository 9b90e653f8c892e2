//! Telling a student's method from a built-in type's of the same name.

use crate::syntax::{Node, Role};

const BUILT_IN: [&str; 5] = ["list", "list_comprehension", "dictionary", "set", "string"];

pub fn cannot_reach(call: Node, method: Node) -> bool {
    let Some(object) = call.child("function").and_then(|it| it.child("object")) else {
        return false;
    };
    // Through `self`, `super()` or a class, a call with a mistake in it is still of their own.
    let is_own = matches!(object.text(), "self" | "cls" | "super()")
        || object.text().starts_with(char::is_uppercase);
    !is_own && (is_built_in(object) || only_holds_built_ins(object) || has_too_many(call, method))
}

fn has_too_many(call: Node, method: Node) -> bool {
    let (Some(arguments), Some(parameters)) = (call.child("arguments"), method.child("parameters"))
    else {
        return false;
    };
    let own = parameters.parts().filter(|it| it.text() != "self").count();
    let is_open = parameters.text().contains('*') || arguments.kind() != "argument_list";
    !is_open && arguments.parts().filter(|it| !it.text().starts_with('*')).count() > own
}

fn is_built_in(value: Node) -> bool {
    BUILT_IN.contains(&value.kind())
        || value.child("function").is_some_and(|it| it.text() == "list")
}

/// Whether the file gives a variable or an attribute of this name values, and none but those.
fn only_holds_built_ins(object: Node) -> bool {
    let name = object.child("attribute").unwrap_or(object);
    let is_attribute = |it: Node| it.field() == Some("attribute");
    let is_namesake =
        |it: &Node| it.text() == name.text() && is_attribute(*it) == is_attribute(name);
    let mut values = Vec::new();
    for namesake in object.ancestors().last().into_iter().flat_map(Node::tokens).filter(is_namesake)
    {
        let whole = if is_attribute(namesake) { namesake.parent() } else { Some(namesake) };
        let Some((whole, holder)) = whole.and_then(|it| Some((it, it.parent()?))) else { continue };
        let is_read = holder.is(Role::Reader)
            || matches!(whole.field(), Some("object" | "value" | "right" | "condition"));
        if !is_read {
            values.push(if holder.kind() == "assignment" { holder.child("right") } else { None });
        }
    }
    !values.is_empty() && values.into_iter().all(|value| value.is_some_and(is_built_in))
}
