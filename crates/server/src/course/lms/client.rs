//! Every call to the LMS: to its own hosts alone, within limits on time and size, following no redirect.

use super::origin_of;
use crate::ServerError;
use axum::http::{Method, Request, StatusCode, header};
use seedjudge_core::model::Size;
use seedjudge_core::model::text::{shortened, visible};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Duration;
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

/// For one call. A large Moodle takes some seconds over a roster.
const TIME_LIMIT: Duration = Duration::from_secs(20);
/// For one reply, and for all the pages of a list. That is some 30,000 people.
pub const SIZE_LIMIT: Size = Size(16 << 20);

static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    // The system's certificates, since a university may have an authority of its own.
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
    let config = Agent::config_builder().tls_config(tls).http_status_as_error(false);
    let name = concat!("seedjudge/", env!("CARGO_PKG_VERSION"));
    config.max_redirects(0).timeout_global(Some(TIME_LIMIT)).user_agent(name).build().new_agent()
});

/// Each reads after a colon.
#[derive(Debug, thiserror::Error)]
pub enum Trouble {
    #[error("{0}")]
    BadAddress(String),
    #[error(
        "the LMS names {0}, which is not registered; if it is the LMS's, add it to `hosts` under [lms]"
    )]
    OtherHost(String),
    #[error("the LMS did not answer ({0})")]
    Unreachable(ureq::Error),
    #[error("the LMS answered {status}{said}")]
    Refused { status: StatusCode, said: String },
    #[error("the LMS gave us no token, as {0}")]
    NoToken(Box<Self>),
    #[error("the LMS's answer cannot be used: {0}")]
    Unusable(String),
    #[error(transparent)]
    Ours(#[from] ServerError),
}

impl Trouble {
    /// The next call would fare no better.
    pub fn is_general(&self) -> bool {
        match self {
            Self::Refused { status, .. } => matches!(status.as_u16(), 429 | 502..=504),
            Self::Unreachable(_) | Self::NoToken(_) | Self::Ours(_) => true,
            Self::BadAddress(_) | Self::OtherHost(_) | Self::Unusable(_) => false,
        }
    }

    pub fn is_gone(&self) -> bool {
        matches!(self, Self::Refused { status: StatusCode::NOT_FOUND | StatusCode::GONE, .. })
    }
}

pub struct Call<'a> {
    pub url: &'a str,
    /// The media type of what is asked for.
    pub accept: &'a str,
    /// A media type and a text. With them it is a POST.
    pub body: Option<(&'a str, String)>,
}

pub struct Answer {
    pub bytes: Vec<u8>,
    pub next_page: Option<String>,
}

impl<'a> Call<'a> {
    pub fn get(url: &'a str, accept: &'a str) -> Self {
        Self { url, accept, body: None }
    }

    pub fn post(url: &'a str, kind: &'a str, body: &Value) -> Self {
        Self { url, accept: "*/*", body: Some((kind, body.to_string())) }
    }

    pub fn make(&self, origins: &BTreeSet<String>, token: Option<&str>) -> Result<Answer, Trouble> {
        let origin = origin_of(self.url).map_err(Trouble::BadAddress)?;
        if !origins.contains(&origin) {
            return Err(Trouble::OtherHost(origin));
        }
        let mut request = Request::builder().uri(self.url).header(header::ACCEPT, self.accept);
        if let Some(token) = token {
            request = request.header(header::AUTHORIZATION, format!("Bearer {token}"));
        }
        let unusable = |error: axum::http::Error| Trouble::Unusable(error.to_string());
        let reply = match &self.body {
            Some((kind, text)) => {
                let request = request.method(Method::POST).header(header::CONTENT_TYPE, *kind);
                run(request.body(text.as_str()).map_err(unusable)?)
            }
            None => run(request.body(()).map_err(unusable)?),
        };
        let (head, mut body) = reply.map_err(Trouble::Unreachable)?.into_parts();
        let bytes =
            body.with_config().limit(SIZE_LIMIT.0).read_to_vec().map_err(|it| match it {
                ureq::Error::BodyExceedsLimit(_) => too_large(),
                other => Trouble::Unreachable(other),
            })?;
        if !head.status.is_success() {
            return Err(Trouble::Refused { status: head.status, said: gist(&bytes) });
        }
        let mut links = head.headers.get_all(header::LINK).iter().filter_map(|it| it.to_str().ok());
        Ok(Answer { next_page: links.find_map(next_page), bytes })
    }
}

/// Plain HTTP is within this computer, and so never for a proxy.
fn run(
    request: Request<impl ureq::AsSendBody>,
) -> Result<axum::http::Response<ureq::Body>, ureq::Error> {
    match request.uri().scheme_str() {
        Some("http") => AGENT.run(AGENT.configure_request(request).proxy(None).build()),
        _ => AGENT.run(request),
    }
}

pub fn too_large() -> Trouble {
    Trouble::Unusable(format!("it is over the limit of {SIZE_LIMIT}"))
}

/// What an error's body says, unless it is a whole page.
fn gist(body: &[u8]) -> String {
    let text = String::from_utf8_lossy(body);
    let text = text.trim();
    let is_worded = text.contains(char::is_alphabetic) && !text.starts_with('<');
    if is_worded { format!(": {}", visible(shortened(text, 200))) } else { String::new() }
}

/// From `<https://…>; rel="first", <https://…>; rel="next"`.
fn next_page(links: &str) -> Option<String> {
    let mut links = links.split('<').filter_map(|link| link.split_once('>'));
    let is_next = |parameter: &str| {
        let (name, value) = parameter.split_once('=').unwrap_or_default();
        let mut relations = value.trim().trim_matches('"').split(' ');
        name.trim().eq_ignore_ascii_case("rel")
            && relations.any(|it| it.eq_ignore_ascii_case("next"))
    };
    links.find(|(_, rest)| rest.split([';', ',']).any(is_next)).map(|(url, _)| url.to_owned())
}

impl Answer {
    pub fn json<T: DeserializeOwned>(&self) -> Result<T, Trouble> {
        let read = serde_json::from_slice(&self.bytes);
        read.map_err(|error| Trouble::Unusable(visible(shortened(&error.to_string(), 200))))
    }
}

#[cfg(test)]
mod tests {
    use super::next_page;

    #[test]
    fn the_next_page_is_found_among_other_links() {
        let canvas = r#"<https://l/1?a=1,2>; rel="current",<https://l/2>; rel="next", <https://l/9>; rel="last""#;
        assert_eq!(next_page(canvas).as_deref(), Some("https://l/2"));
        assert_eq!(next_page("<https://l/2>;REL=next").as_deref(), Some("https://l/2"));
        assert_eq!(next_page(r#"<https://l/next>; rel="differences"; title="next""#), None);
    }
}
