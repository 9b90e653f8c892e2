//! Setting the LMS up: by its Dynamic Registration, or with values that its administrator types.

use super::client::{Call, Trouble};
use super::launch::text;
use super::platform::Platform;
use super::tool::{KEYS, LAUNCH, LOGIN, PICK, Tool};
use super::{origin_of, scopes};
use crate::course::Course;
use crate::secrets::same;
use crate::{PublicUrl, Refusal, ServerError, Site, Store};
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const TOOL_CONFIGURATION: &str = "https://purl.imsglobal.org/spec/lti-tool-configuration";
const JSON: &str = "application/json";

/// What the LMS's administrator needs.
pub struct LmsValues {
    /// Absent where `[lms]` names the LMS.
    pub registration: Option<String>,
    /// Each with what an LMS's form calls it.
    pub by_hand: Vec<(&'static str, String)>,
    /// For a developer key.
    pub canvas: Value,
    /// The address that the LMS may still know the server by.
    pub earlier_url: Option<String>,
}

pub fn set_up_lms(
    course: &Course,
    store: &Store,
    url: &PublicUrl,
) -> Result<LmsValues, ServerError> {
    let (tool, earlier_url) = Tool::set_up(store, url)?;
    let registration = tool.registration_address().filter(|_| course.lms.platform.is_none());
    Ok(LmsValues {
        registration,
        by_hand: by_hand(&tool),
        canvas: for_canvas(course, &tool),
        earlier_url,
    })
}

pub fn by_hand(tool: &Tool) -> Vec<(&'static str, String)> {
    let paths = [
        ("Tool URL, or target link URI", LAUNCH),
        ("Redirect URI", LAUNCH),
        ("Login initiation URL", LOGIN),
        ("Public keyset URL", KEYS),
        ("Deep linking, or content selection URL", PICK),
    ];
    paths.map(|(name, path)| (name, tool.address(path))).into()
}

fn for_canvas(course: &Course, tool: &Tool) -> Value {
    let placement = |name| json!({"placement": name, "message_type": "LtiDeepLinkingRequest", "target_link_uri": tool.address(PICK)});
    json!({
        "title": course.title,
        "description": "seedjudge",
        "oidc_initiation_url": tool.address(LOGIN),
        "target_link_uri": tool.address(LAUNCH),
        "public_jwk_url": tool.address(KEYS),
        "scopes": scopes::ALL,
        "extensions": [{
            "platform": "canvas.instructure.com",
            "domain": domain(tool),
            "privacy_level": "public",
            "settings": {"placements": [placement("assignment_selection"), placement("link_selection")]},
        }],
    })
}

fn domain(tool: &Tool) -> &str {
    tool.url.split_once("://").unwrap_or_default().1
}

/// What the LMS says of itself.
#[derive(Deserialize)]
struct Offer {
    issuer: String,
    authorization_endpoint: String,
    registration_endpoint: String,
    token_endpoint: String,
    jwks_uri: String,
    authorization_server: Option<String>,
    scopes_supported: Option<Vec<String>>,
}

/// Calls nobody without the teacher's secret, which works once.
pub fn register(
    site: &Site<Course>,
    secret: &str,
    configuration_url: &str,
    token: Option<&str>,
) -> Result<(), Refusal> {
    let (course, store) = (site.served.settings(), site.store());
    let is_invited = |tool: &Tool| tool.open_invitation().is_some_and(|ours| same(ours, secret));
    let used_up = || {
        Refusal::forbidden(
            "This address is wrong, has been used, or has expired. The teacher gets a new one with \
             `seedjudge course lms`.",
        )
    };
    let tool = site.blocking(|| store.lms_record())?.filter(is_invited).ok_or_else(used_up)?;
    if course.lms.platform.is_some() {
        return Err(Refusal::conflict("[lms] in course.toml names an LMS already."));
    }
    if configuration_url.is_empty() {
        return Err(Refusal::bad("This address is for pasting into the LMS, which then opens it."));
    }
    let platform = site.blocking(|| Ok(introduce(&course, &tool, configuration_url, token)))?;
    let platform = platform.map_err(|trouble| {
        Refusal::new(StatusCode::FAILED_DEPENDENCY, format!("Nothing was registered: {trouble}."))
    })?;
    let use_up = |tools: &mut Vec<Tool>| {
        tools.iter_mut().find(|tool| is_invited(tool)).and_then(|tool| tool.invitation.take())
    };
    site.blocking(|| store.change_lms_records(use_up))?.ok_or_else(used_up)?;
    site.blocking(|| store.put_lms_records([platform]))
}

fn introduce(
    course: &Course,
    tool: &Tool,
    url: &str,
    token: Option<&str>,
) -> Result<Platform, Trouble> {
    let origin = origin_of(url).map_err(Trouble::BadAddress)?;
    let offer: Offer =
        Call::get(url, JSON).make(&BTreeSet::from([origin.clone()]), token)?.json()?;
    let mut origins = BTreeSet::from_iter(course.lms.hosts.iter().cloned());
    // Otherwise any site could register in a real LMS's name.
    let is_issuer =
        url.strip_prefix(offer.issuer.trim_end_matches('/')).is_some_and(|it| it.starts_with('/'));
    if !is_issuer && !origins.contains(&origin) {
        return Err(Trouble::Unusable(format!(
            "its issuer is not the start of its own address; if {origin} is your LMS, add it to `hosts` under [lms]"
        )));
    }
    for url in
        [&offer.authorization_endpoint, &offer.token_endpoint, &offer.jwks_uri, &offer.issuer]
    {
        origins.insert(origin_of(url).map_err(Trouble::BadAddress)?);
    }
    let is_offered = |scope: &&str| {
        offer.scopes_supported.as_ref().is_none_or(|all| all.iter().any(|it| it == scope))
    };
    let request = json!({
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["implicit", "client_credentials"],
        "initiate_login_uri": tool.address(LOGIN),
        "redirect_uris": [tool.address(LAUNCH)],
        "client_name": course.title,
        "jwks_uri": tool.address(KEYS),
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": Vec::from_iter(scopes::ALL.into_iter().filter(is_offered)).join(" "),
        TOOL_CONFIGURATION: {
            "domain": domain(tool),
            "description": "seedjudge",
            "target_link_uri": tool.address(LAUNCH),
            "claims": ["iss", "sub", "name", "given_name", "family_name", "email"],
            "messages": [{"type": "LtiDeepLinkingRequest", "target_link_uri": tool.address(PICK)}],
        },
    });
    let call = Call { accept: JSON, ..Call::post(&offer.registration_endpoint, JSON, &request) };
    let answer: Value = call.make(&origins, token)?.json()?;
    let client_id = text(&answer["client_id"]);
    Ok(Platform {
        client_id: client_id.ok_or_else(|| Trouble::Unusable("it has no `client_id`".into()))?,
        deployment: text(&answer[TOOL_CONFIGURATION]["deployment_id"]),
        issuer: offer.issuer,
        authorize_url: offer.authorization_endpoint,
        token_url: offer.token_endpoint,
        keys_url: offer.jwks_uri,
        audience: offer.authorization_server,
    })
}
