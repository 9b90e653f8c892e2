//! A gradebook in; terminal text, JSON, CSV, HTML and the rest out.
//!
//! The teacher's formats read the gradebook. A student's get only a [`view::StudentView`].

mod causes;
pub mod colour;
mod csv;
pub mod figures;
mod gradescope;
mod highlight;
mod html;
mod junit;
pub mod layout;
mod mismatch;
mod near_misses;
mod summary;
mod table;
mod templates;
#[cfg(test)]
mod tests;
mod text;
mod view;
mod work;

pub use causes::{CommonCause, common_causes};
pub use csv::{csv, csv_bytes};
pub use gradescope::{gradescope, not_for_gradescope};
pub use html::{
    PAGE_FOLDERS, case_html, class_html, compiler_html, feedback_html, findings_html, grade_html,
    grade_sources_html, hint_html, page_paths, pages, sources_html,
};
pub use junit::junit;
pub use summary::student_label;
pub use table::table;
pub use templates::{
    BASE_STYLE, INDEX_SCRIPT, INDEX_STYLE, PAGE_STYLE, page as framed_page, template_environment,
};
pub use text::{diff, findings_text, fix};
pub use view::{Audience, Findings, FindingsView, signed};
pub use work::all_work;

/// JSON as a gradebook is stored, and as commands write it.
pub fn json(value: &impl serde::Serialize) -> Vec<u8> {
    let mut bytes = serde_json::to_vec_pretty(value).expect("every key is a string");
    bytes.push(b'\n');
    bytes
}
