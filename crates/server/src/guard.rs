//! What every request must pass, and what every reply carries.

use super::{PublicUrl, Refusal, Service, Site};
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::sync::Arc;
use std::time::Duration;

/// For a form or an upload to arrive.
pub const TIME_LIMIT: Duration = Duration::from_secs(60);
const FORM_LIMIT: usize = 64 << 10;
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub async fn guard<S: Service>(
    State(site): State<Arc<Site<S>>>,
    request: Request,
    next: Next,
) -> Response {
    let wanted = request.uri().path_and_query().filter(|_| request.method().is_safe()).cloned();
    let mut response = match admitted::<S>(request, site.url.as_ref()).await {
        Ok(request) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    // What a parser of addresses and forms says is no page for people.
    let kind = response.headers().get(header::CONTENT_TYPE).map(HeaderValue::as_bytes);
    let is_raw =
        response.status().is_client_error() && kind.is_some_and(|it| it.starts_with(b"text/plain"));
    let refusal = response.extensions_mut().remove::<Refusal>();
    if let Some(refusal) = refusal.or_else(|| is_raw.then(Refusal::unreadable)) {
        response = refusal.page(S::NOUN, wanted.as_ref().map(|it| it.as_str()));
    }
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        // The next person at a lab's computer must not find somebody's source behind "Back".
        (header::CACHE_CONTROL, "no-store"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Reads a plain form here, so that none can be held open. An upload has a reader of its own.
async fn admitted<S: Service>(
    request: Request,
    url: Option<&PublicUrl>,
) -> Result<Request, Refusal> {
    if request.method().is_safe() {
        return Ok(request);
    }
    let is_open = S::OPEN_TO_OTHER_SITES.contains(&request.uri().path());
    if !is_open && !is_from_our_pages(request.headers(), url) {
        return Err(Refusal::forbidden("This form was sent from another site."));
    }
    let kind = request.headers().get(header::CONTENT_TYPE);
    if kind.is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
        return Ok(request);
    }
    let (parts, body) = request.into_parts();
    let read = tokio::time::timeout(TIME_LIMIT, to_bytes(body, FORM_LIMIT)).await;
    let too_long = |_| Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "This form is too long.");
    Ok(Request::from_parts(parts, Body::from(read.map_err(|_| too_slow())?.map_err(too_long)?)))
}

pub fn too_slow() -> Refusal {
    let message = format!("This took over {} s to arrive. Send it again.", TIME_LIMIT.as_secs());
    // A browser would answer 408 by sending it again without asking.
    Refusal::bad(message)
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
