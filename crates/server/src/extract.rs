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

/// A form with nothing in it but a button.
#[derive(Deserialize)]
pub struct Confirmation {
    #[serde(default)]
    pub token: String,
}
