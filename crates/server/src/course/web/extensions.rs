//! One extension for many students at once.

use super::decision_form::extension;
use super::fields::{Fields, field};
use super::{Visit, students};
use crate::{Refusal, Reply};
use axum::Form;
use axum::response::{IntoResponse, Redirect};
use minijinja::{context, value::Serde};
use seedjudge_grades::Decision;

pub async fn give(visit: Visit, Form(fields): Form<Fields>) -> Reply {
    visit.require_own_form(field(&fields, "token"))?;
    if let Err(refusal) = give_to_ticked(&visit, &fields) {
        let content = context! { typed => Serde(&fields), ..students::content(&visit, "")? };
        return visit.page_refusing(refusal, "students.html", content);
    }
    Ok(Redirect::to("/history").into_response())
}

/// Nobody's time gets shorter by it.
fn give_to_ticked(visit: &Visit, fields: &Fields) -> Result<(), Refusal> {
    let assignment = visit.assignment(fields.get("assignment").map_or("", String::as_str))?;
    let given = extension(assignment, field(fields, "extension"))?;
    let given = given.ok_or_else(|| Refusal::bad("Write the extension, such as `2d`."))?;
    let gone = |id| Refusal::conflict(format!("`{id}` has left the roster. Load the page again."));
    let ticked = fields.keys().filter_map(|name| name.strip_prefix("for "));
    let ticked = ticked.map(|id| visit.student(id).map(|it| &it.id).map_err(|_| gone(id)));
    let mut ticked = ticked.collect::<Result<Vec<_>, _>>()?;
    if ticked.is_empty() {
        return Err(Refusal::bad("Tick the students who get it."));
    }
    ticked.sort();
    visit.decide(assignment, |deciding| {
        for id in ticked {
            let old = deciding.decision(id)?;
            let new = Decision { extension: Some(given.clone()), ..old.clone() };
            if assignment.window(id, &new).due > assignment.window(id, &old).due {
                deciding.set_decision(id, new)?;
            }
        }
        if !deciding.has_changed_anything() {
            return Err(Refusal::conflict("Each of them has that long already.").into());
        }
        Ok(())
    })
}
