//! What surrounds the body of every page.

use crate::report::templates::{self, STYLE};
use minijinja::context;

pub struct Page<'a> {
    pub title: &'a str,
    pub body: &'a str,
    pub warning: Option<&'a str>,
    pub style: &'a str,
    pub script: Option<&'a str>,
}

impl<'a> Page<'a> {
    pub fn new(title: &'a str, body: &'a str, warning: Option<&'a str>) -> Self {
        Self { title, body, warning, style: STYLE, script: None }
    }

    pub fn render(self) -> String {
        let Self { title, body, warning, style, script } = self;
        // No text can hold its own hash, so nothing in the body can know the nonce.
        let nonce = blake3::hash(body.as_bytes()).to_hex();
        let nonce = &nonce[..32];
        templates::render("page.html", context! { title, body, warning, style, script, nonce })
    }
}
