//! Reading what the staff type into forms.

use crate::course::work::{Work, most_points};
use crate::store::StoredRun;
use crate::{Edition, Refusal, fingerprint};
use seedjudge_core::model::text::{shortened, visible};
use std::collections::HashMap;

pub type Fields = HashMap<String, String>;

pub fn field<'a>(fields: &'a Fields, name: &str) -> &'a str {
    fields.get(name).map_or("", |text| text.trim())
}

pub fn not_a(typed: &str, what: &str) -> Refusal {
    Refusal::bad(format_args!("`{}` is not {what}.", visible(shortened(typed, 40))))
}

/// The hand-in on the form's page, which another may have outdone since.
pub fn shown_run<'a>(work: &Work<'a>, fields: &Fields) -> Option<&'a StoredRun> {
    match fields.get("run") {
        Some(id) => work.runs.iter().find(|run| run.id.to_string() == *id),
        None => work.counting(),
    }
}

/// Differs when the points that a form offers do.
pub fn scale(edition: &Edition) -> String {
    let items = edition.problem().rubric.items.iter().map(|it| (&it.name, it.max_points.to_bits()));
    format!("{:x}", fingerprint((Vec::from_iter(items), most_points(edition).to_bits())))
}

pub fn require_same_scale(edition: &Edition, fields: &Fields) -> Result<(), Refusal> {
    if fields.get("scale").is_some_and(|shown| *shown != scale(edition)) {
        return Err(Refusal::conflict(
            "The problem's points or its rubric have changed since this page was opened, so \
             nothing was saved. Load the page again.",
        ));
    }
    Ok(())
}
