//! Where browsers find the server, when that is through a proxy.

use axum::http::Uri;
use std::str::FromStr;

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
