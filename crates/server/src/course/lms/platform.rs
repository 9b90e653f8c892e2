//! The LMS's addresses: from `[lms]` in `course.toml`, or from its registration.

use crate::store::LmsRecord;
use axum::http::Uri;
use schemars::JsonSchema;
use seedjudge_core::model::InputError;
use seedjudge_core::model::text::{shortened, visible};
use seedjudge_core::toml_file::{Located, TomlFile};
use serde::{Deserialize, Serialize};
use std::net::IpAddr;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Platform {
    pub issuer: String,
    pub client_id: String,
    pub authorize_url: String,
    pub token_url: String,
    pub keys_url: String,
    /// Whom our requests for a token are made out to, if not `token_url`.
    pub audience: Option<String>,
    /// Present if the registration named one.
    pub deployment: Option<String>,
}

impl LmsRecord for Platform {
    const KIND: &str = "platform";
}

impl Platform {
    pub fn urls(&self) -> [&str; 4] {
        [&self.issuer, &self.authorize_url, &self.token_url, &self.keys_url]
    }
}

/// For an LMS that cannot register by itself.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LmsTable {
    #[schemars(example = &"https://canvas.instructure.com")]
    issuer: Option<String>,
    #[schemars(example = &"10000000000001")]
    client_id: Option<String>,
    authorize_url: Option<Located<String>>,
    token_url: Option<Located<String>>,
    keys_url: Option<Located<String>>,
    audience: Option<String>,
    /// Further addresses at which the LMS has its pages, its roster or its grades.
    #[serde(default)]
    hosts: Vec<Located<String>>,
}

#[derive(Clone, Debug, Default)]
pub struct LmsSettings {
    pub platform: Option<Platform>,
    /// As origins.
    pub hosts: Vec<String>,
}

impl LmsSettings {
    pub fn of(file: TomlFile, table: &Located<LmsTable>) -> Result<Self, InputError> {
        let origin = |url: &Located<String>| {
            let hint = "write it whole, as https://lms.example.edu/…";
            origin_of(url.trim()).map_err(|cause| file.error(url, cause, hint))
        };
        let hosts = table.hosts.iter().map(origin).collect::<Result<_, _>>()?;
        let urls = [&table.authorize_url, &table.token_url, &table.keys_url];
        urls.into_iter().flatten().try_for_each(|url| origin(url).map(drop))?;
        let names = [&table.issuer, &table.client_id].map(Option::as_ref);
        let given = names.into_iter().chain(urls.map(Option::as_deref));
        let given = Vec::from_iter(given.map(|it| it.map_or("", |it| it.trim())));
        if given.iter().all(|it| it.is_empty()) && table.audience.is_none() {
            return Ok(Self { platform: None, hosts });
        }
        let keys = ["issuer", "client_id", "authorize_url", "token_url", "keys_url"];
        if let Some(missing) = given.iter().position(|it| it.is_empty()) {
            let hint = format!("it needs {}, which the LMS's administrator has", keys.join(", "));
            return Err(file.error(table, format!("[lms] has no `{}`", keys[missing]), hint));
        }
        let [issuer, client_id, authorize_url, token_url, keys_url] =
            std::array::from_fn(|index| given[index].to_owned());
        let (audience, deployment) = (table.audience.clone(), None);
        let platform = Platform {
            issuer,
            client_id,
            authorize_url,
            token_url,
            keys_url,
            audience,
            deployment,
        };
        Ok(Self { platform: Some(platform), hosts })
    }
}

/// Its scheme, host and port. Tokens and grades travel in the open only within one computer.
pub fn origin_of(url: &str) -> Result<String, String> {
    let shown = || visible(shortened(url, 120));
    let uri = url.parse::<Uri>().unwrap_or_default();
    let is_plain =
        |it: &&str| it.bytes().all(|b| b.is_ascii_alphanumeric() || b"-._[]:".contains(&b));
    let authority = uri.authority().map(|it| it.as_str()).filter(is_plain);
    let (Some(scheme), Some(authority), Some(host)) = (uri.scheme_str(), authority, uri.host())
    else {
        return Err(format!("`{}` is not an address", shown()));
    };
    let is_loopback = host.eq_ignore_ascii_case("localhost")
        || host.trim_matches(['[', ']']).parse().is_ok_and(|it: IpAddr| it.is_loopback());
    let usual_port = match scheme {
        "https" => ":443",
        "http" if is_loopback => ":80",
        _ => return Err(format!("`{}` does not use https", shown())),
    };
    let authority = authority.strip_suffix(usual_port).unwrap_or(authority);
    Ok(format!("{scheme}://{authority}").to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::origin_of;

    #[test]
    fn only_https_and_loopback_have_an_origin_and_no_address_passes_for_another() {
        for (url, origin) in [
            ("https://LMS.example.edu:443/a?b#c", "https://lms.example.edu"),
            ("https://lms.example.edu:8443", "https://lms.example.edu:8443"),
            ("http://127.0.0.1:8100/mod/lti", "http://127.0.0.1:8100"),
            ("http://[::1]:80/", "http://[::1]"),
        ] {
            assert_eq!(origin_of(url).as_deref(), Ok(origin));
        }
        for url in [
            "http://lms.example.edu",
            "http://localhost.example.edu",
            "https://lms.example.edu@other.example",
            "https://lms.example.edu;script-src",
            "javascript:alert(1)",
            "lms.example.edu",
            "",
        ] {
            assert!(origin_of(url).is_err(), "{url}");
        }
    }
}
