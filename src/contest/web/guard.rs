//! What every request must pass, and what every reply carries.

use super::refusal::Refusal;
use super::site::Site;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::str::FromStr;
use std::sync::Arc;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// A scheme and a host, as a browser puts them in `Origin`.
#[derive(Clone, Debug)]
pub struct PublicUrl(String);

impl PublicUrl {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_https(&self) -> bool {
        self.0.starts_with("https:")
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let uri = text.parse::<Uri>().unwrap_or_default();
        match (uri.scheme_str(), uri.authority(), uri.path()) {
            (Some(scheme @ ("http" | "https")), Some(host), "/") => {
                Ok(Self(format!("{scheme}://{host}").to_lowercase()))
            }
            _ => Err("write it as https://judge.example.org, with no path"),
        }
    }
}

pub async fn guard(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let url = site.options.url.as_ref();
    let mut response = if request.method().is_safe() || is_from_our_pages(request.headers(), url) {
        next.run(request).await
    } else {
        Refusal::forbidden("This form was sent from another site.").into_response()
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        // The next person at a lab's computer must not find a team's source behind "Back".
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// A signed-in form also carries a token. This check covers signing in, which has none yet.
fn is_from_our_pages(headers: &HeaderMap, url: Option<&PublicUrl>) -> bool {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    // Browsers send the first header only over TLS or on loopback, and the second always.
    match (header("sec-fetch-site"), header("origin")) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => {
            let host = origin.split_once("://").map(|(_, host)| host);
            (host.is_some() && host == header("host")) || url.is_some_and(|url| url.0 == origin)
        }
        (None, None) => true,
    }
}
