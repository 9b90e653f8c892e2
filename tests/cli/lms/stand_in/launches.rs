//! What the stand-in signs, and how it reads what the tool signs.

use super::{CLIENT, StandIn, TOOL, services};
use aws_lc_rs::encoding::AsDer;
use aws_lc_rs::rsa::{KeyPair, KeySize};
use axum::extract::Query;
use jsonwebtoken::jwk::{Jwk, JwkSet};
use jsonwebtoken::{Algorithm, DecodingKey, EncodingKey, Header, Validation};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// The bytes with which PKCS #8 wraps a 2048-bit key.
const PKCS8_HEADER: usize = 26;

/// Each is made once, since that is slow.
fn key(number: usize) -> &'static EncodingKey {
    static KEYS: [OnceLock<EncodingKey>; 2] = [const { OnceLock::new() }; 2];
    KEYS[number].get_or_init(|| {
        let wrapped = KeyPair::generate(KeySize::Rsa2048).unwrap().as_der().unwrap();
        EncodingKey::from_rsa_der(&wrapped.as_ref()[PKCS8_HEADER..])
    })
}

pub fn public_key(&(id, number): &(&str, usize)) -> Value {
    let mut public = Jwk::from_encoding_key(key(number), Algorithm::RS256).unwrap();
    public.common.key_id = Some(id.into());
    json!(public)
}

pub fn claim(name: &str) -> String {
    format!("https://purl.imsglobal.org/spec/lti/claim/{name}")
}

/// Of a form, or of an address's query.
pub fn fields(text: &str) -> BTreeMap<String, String> {
    let query = text.split_once('?').map_or(text, |it| it.1);
    Query::try_from_uri(&format!("/?{query}").parse().unwrap()).unwrap().0
}

/// Their id in the LMS is `u-` and their username.
pub fn member(username: &str, name: &str, role: &str) -> Value {
    let kind = if role.contains('#') { '/' } else { '#' };
    json!({
        "user_id": format!("u-{username}"),
        "name": name,
        "ext_user_username": username,
        "roles": [format!("http://purl.imsglobal.org/vocab/lis/v2/membership{kind}{role}")],
    })
}

/// The claims of a token that is from the tool, for `audience`, and in date.
pub fn decoded(token: &str, tool_keys: &Value, audience: &str) -> Result<Value, String> {
    let keys: JwkSet = serde_json::from_value(tool_keys.clone()).map_err(|it| it.to_string())?;
    let id = jsonwebtoken::decode_header(token).map_err(|it| it.to_string())?.kid;
    let key = keys.find(&id.ok_or("no kid")?).ok_or("an unknown kid")?;
    let mut validation = Validation::new(Algorithm::RS256);
    validation.set_issuer(&[CLIENT]);
    validation.set_audience(&[audience]);
    validation.set_required_spec_claims(&["iss", "aud", "exp"]);
    validation.leeway = 0;
    let read =
        jsonwebtoken::decode::<Value>(token, &DecodingKey::from_jwk(key).unwrap(), &validation);
    let claims = read.map_err(|it| it.to_string())?.claims;
    let is_dated =
        claims["iat"].as_u64().is_some_and(|at| at <= jsonwebtoken::get_current_timestamp());
    if is_dated { Ok(claims) } else { Err("no iat, or one in the future".into()) }
}

impl StandIn {
    /// The query with which a browser is sent to the tool's `/lti/login`.
    pub fn login(&self) -> String {
        format!(
            "iss={}&login_hint=7&lti_message_hint=a%26b&target_link_uri={TOOL}/lti/launch",
            self.url
        )
    }

    /// Answers the address to which the tool sent the browser. Gives the state, and the claims for
    /// someone who clicks the link that has column 1.
    pub fn authorize(&self, address: &str, who: &Value, assignment: &str) -> (String, Value) {
        let (asked, url, now) = (fields(address), &self.url, jsonwebtoken::get_current_timestamp());
        assert!(address.starts_with(&format!("{url}/authorize?")), "{address}");
        for (name, value) in [
            ("scope", "openid"),
            ("response_type", "id_token"),
            ("response_mode", "form_post"),
            ("prompt", "none"),
            ("client_id", CLIENT),
            ("redirect_uri", &format!("{TOOL}/lti/launch")),
            ("login_hint", "7"),
            ("lti_message_hint", "a&b"),
        ] {
            assert_eq!(asked[name], value);
        }
        let context = self.state().context;
        let claims = json!({
            "iss": url, "aud": CLIENT, "iat": now, "exp": now + 60, "nonce": asked["nonce"],
            "sub": who["user_id"], "name": who["name"], "email": who["email"],
            claim("version"): "1.3.0",
            claim("message_type"): "LtiResourceLinkRequest",
            claim("deployment_id"): "deployment-1",
            claim("target_link_uri"): format!("{TOOL}/lti/launch"),
            claim("context"): {"id": context, "title": "<i>Programming"},
            claim("resource_link"): {"id": "link-1"},
            claim("custom"): {"assignment": assignment},
            claim("roles"): who["roles"],
            claim("lis"): {"person_sourcedid": who["lis_person_sourcedid"]},
            claim("ext"): {"user_username": who["ext_user_username"]},
            "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": {
                "scope": [services::COLUMNS, services::SCORES],
                "lineitems": format!("{url}/columns"),
                "lineitem": self.state().columns.get(&1).map(|it| it["id"].clone()),
            },
            "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice": {
                "context_memberships_url": format!("{url}/members"),
                "service_versions": ["2.0"],
            },
        });
        (asked["state"].clone(), claims)
    }

    pub fn sign(&self, claims: &Value) -> String {
        let key = *self.state().keys.last().unwrap();
        Self::sign_with(key, claims)
    }

    pub fn sign_with((id, number): (&str, usize), claims: &Value) -> String {
        let mut header = Header::new(Algorithm::RS256);
        header.kid = Some(id.into());
        jsonwebtoken::encode(&header, claims, key(number)).unwrap()
    }
}
