//! Calls to the LMS's services, which need a token and may answer in pages.

use super::client::{Answer, Call, SIZE_LIMIT, Trouble, too_large};
use super::{Connection, Lms};
use crate::secrets::SessionToken;
use crate::templates::query;
use axum::http::StatusCode;
use jiff::SignedDuration;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use std::collections::HashSet;
use std::sync::PoisonError;
use std::time::{Duration, Instant};

const MOST_PAGES: usize = 1000;
/// A token is given up this long before it ends.
const TOKEN_MARGIN: Duration = Duration::from_secs(60);
const LONGEST_TOKEN_LIFE: Duration = Duration::from_secs(3600);

#[derive(Clone)]
pub struct AccessToken {
    /// The client and the scopes that it is for.
    purpose: (String, String),
    text: String,
    until: Instant,
}

impl Lms {
    /// With a token, which is fetched anew if the LMS no longer takes it.
    pub(super) fn call(&self, connection: &Connection, call: &Call) -> Result<Answer, Trouble> {
        let token = self.token(connection, None)?;
        match call.make(&connection.origins, Some(&token)) {
            Err(Trouble::Refused { status: StatusCode::UNAUTHORIZED, .. }) => {
                call.make(&connection.origins, Some(&self.token(connection, Some(&token))?))
            }
            answer => answer,
        }
    }

    /// Every page of a list, or none.
    pub(super) fn pages<T: DeserializeOwned>(
        &self,
        connection: &Connection,
        first: &str,
        accept: &str,
    ) -> Result<Vec<T>, Trouble> {
        let (mut pages, mut next, mut size) = (Vec::new(), Some(first.to_owned()), 0);
        let mut asked = HashSet::new();
        while let Some(url) = next {
            if !asked.insert(url.clone()) {
                return Err(Trouble::Unusable("its pages go round in a circle".into()));
            }
            if pages.len() == MOST_PAGES {
                return Err(Trouble::Unusable(format!("it has over {MOST_PAGES} pages")));
            }
            let answer = self.call(connection, &Call::get(&url, accept))?;
            size += answer.bytes.len() as u64;
            if size > SIZE_LIMIT.0 {
                return Err(too_large());
            }
            pages.push(answer.json()?);
            next = answer.next_page;
        }
        Ok(pages)
    }

    fn token(&self, connection: &Connection, refused: Option<&str>) -> Result<String, Trouble> {
        let scopes = connection.course.iter().flat_map(|it| &it.scopes).map(String::as_str);
        let purpose = (connection.platform.client_id.clone(), Vec::from_iter(scopes).join(" "));
        let kept = || self.token.lock().unwrap_or_else(PoisonError::into_inner);
        let is_good = |it: &AccessToken| {
            it.purpose == purpose && Instant::now() < it.until && Some(&*it.text) != refused
        };
        if let Some(token) = kept().clone().filter(is_good) {
            return Ok(token.text);
        }
        let token = new_token(connection, purpose).map_err(|it| Trouble::NoToken(it.into()))?;
        Ok(kept().insert(token).text.clone())
    }
}

fn new_token(connection: &Connection, purpose: (String, String)) -> Result<AccessToken, Trouble> {
    #[derive(Deserialize)]
    struct Granted {
        access_token: String,
        expires_in: Option<u64>,
    }
    let (platform, (client, scopes)) = (&connection.platform, &purpose);
    let audience = platform.audience.as_ref().unwrap_or(&platform.token_url);
    let claims =
        json!({"iss": client, "sub": client, "aud": audience, "jti": SessionToken::random().0});
    let form = query([
        ("grant_type", "client_credentials"),
        ("client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"),
        ("client_assertion", &connection.tool.sign(claims, SignedDuration::from_mins(4))?),
        ("scope", scopes),
    ]);
    let body = Some(("application/x-www-form-urlencoded", form));
    let call = Call { url: &platform.token_url, accept: "application/json", body };
    let granted: Granted = call.make(&connection.origins, None)?.json()?;
    let life = granted.expires_in.map_or(LONGEST_TOKEN_LIFE, Duration::from_secs);
    let until = Instant::now() + life.min(LONGEST_TOKEN_LIFE).saturating_sub(TOKEN_MARGIN);
    Ok(AccessToken { purpose, text: granted.access_token, until })
}
