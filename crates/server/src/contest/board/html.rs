//! The board as HTML.

use super::Board;
use crate::ServerError;
use crate::contest::templates;
use minijinja::{Value, context, value::Serde};

impl Board {
    /// The table alone, for the server's pages.
    pub fn html_table(&self) -> Result<String, ServerError> {
        templates::render("standings.html", self.context())
    }

    /// A page that needs no other file.
    pub fn html_page(&self) -> Result<String, ServerError> {
        templates::render("board-export.html", self.context())
    }

    fn context(&self) -> Value {
        context! {
            title => self.log.title.as_str(),
            caption => self.caption(),
            letters => Serde(&self.log.letters),
            teams => Serde(&self.log.teams),
            rows => Serde(&self.rows),
            solvers => Serde(self.solvers()),
        }
    }
}
