//! What every request must pass, and what every reply carries.

use super::options::PublicUrl;
use super::refusal::Refusal;
use super::site::Site;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::sync::Arc;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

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
            (host.is_some() && host == header("host"))
                || url.is_some_and(|url| url.as_str() == origin)
        }
        (None, None) => true,
    }
}
