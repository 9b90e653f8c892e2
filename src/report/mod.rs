//! A gradebook in; terminal text, JSON, CSV, HTML and the rest out.

mod colour;
mod csv;
mod figures;
mod json;
mod mismatch;
mod summary;
mod table;
mod text;
mod view;

pub use csv::csv;
pub use json::json;
pub use table::table;
pub use text::{case_failure, diff};
