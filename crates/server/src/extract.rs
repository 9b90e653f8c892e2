//! Parts of a request that several routes take.

use super::Refusal;
use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use serde::Deserialize;

/// The `{id}` of an address. One that is no number names no page.
pub struct Number(pub i64);

impl<S: Send + Sync> FromRequestParts<S> for Number {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refusal> {
        let path = Path::from_request_parts(parts, state).await;
        path.map(|Path(id)| Self(id)).map_err(|_| Refusal::not_found())
    }
}

/// For a message, a comment or a reason, in characters.
pub const TEXT_LIMIT: usize = 2000;

pub fn typed_text(typed: &str) -> Result<String, Refusal> {
    let text = typed.trim().replace("\r\n", "\n");
    if text.chars().count() > TEXT_LIMIT {
        return Err(Refusal::bad(format_args!("The limit is {TEXT_LIMIT} characters.")));
    }
    Ok(text)
}

/// A form with nothing in it but a button.
#[derive(Deserialize)]
pub struct Confirmation {
    #[serde(default)]
    pub token: String,
}
