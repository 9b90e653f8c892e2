//! The signed message with which the LMS sends someone here, and the checks that it must pass.

use super::person::{LmsRole, Profile};
use super::platform::Platform;
use super::states::again;
use super::{Connection, LinkedCourse, Lms, scopes};
use crate::Refusal;
use axum::http::StatusCode;
use jiff::Timestamp;
use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, Validation};
use seedjudge_core::model::text::{shortened, visible};
use serde_json::Value;

pub const VERSION: &str = "1.3.0";
/// In seconds: how far the LMS's clock may be from ours.
const LEEWAY: u64 = 60;
const OTHER_ISSUER: &str = "It is from another issuer than the registered LMS.";

/// The whole name of a claim of LTI itself.
pub fn claim(name: &str) -> String {
    format!("https://purl.imsglobal.org/spec/lti/claim/{name}")
}

#[derive(Clone)]
pub struct Launch {
    pub state: String,
    pub course: LinkedCourse,
    pub profile: Profile,
    pub role: LmsRole,
    pub purpose: Purpose,
    /// The address of the course's columns of grades, and of this link's own.
    pub columns_url: Option<String>,
    pub column_url: Option<String>,
}

#[derive(Clone)]
pub enum Purpose {
    Open { link: String, assignment: Option<String> },
    Pick { return_url: String, data: Option<Value> },
}

impl Lms {
    /// Checks it as section 5.1.3 of the 1EdTech Security Framework asks, and uses its state up.
    pub fn verify(
        &self,
        connection: &Connection,
        token: &str,
        state: &str,
        now: Timestamp,
    ) -> Result<Launch, Refusal> {
        self.states.check(state, now)?;
        let (claims, client) =
            (self.signed_claims(connection, token)?, &connection.platform.client_id);
        // The library would also take a list that has the issuer in it.
        if claims["iss"] != connection.platform.issuer {
            return Err(refused(OTHER_ISSUER));
        }
        let audience = claims["aud"].as_array().map_or(&[][..], Vec::as_slice);
        let party = claims.get("azp").filter(|it| !it.is_null());
        if audience.iter().chain(party).any(|it| it != client) {
            return Err(refused("It is also meant for another tool."));
        }
        if claims["iat"].as_f64().is_none_or(|at| at > (now.as_second() + LEEWAY as i64) as f64) {
            return Err(refused("It is not dated, or the LMS's clock is ahead of this server's."));
        }
        if claims["nonce"] != self.states.nonce(state) {
            return Err(again("This launch belongs to another sign-in."));
        }
        self.states.spend(state, now)?;
        let launch = Launch::read(&claims, state, &connection.platform)?;
        launch.require_ours(connection).map(|()| launch)
    }

    fn signed_claims(&self, connection: &Connection, token: &str) -> Result<Value, Refusal> {
        let header =
            jsonwebtoken::decode_header(token).ok().filter(|it| it.alg == Algorithm::RS256);
        let id = header.ok_or_else(|| refused("It is not signed with RS256."))?.kid;
        let mut validation = Validation::new(Algorithm::RS256);
        validation.set_issuer(&[&connection.platform.issuer]);
        validation.set_audience(&[&connection.platform.client_id]);
        validation.set_required_spec_claims(&["iss", "aud", "exp", "sub"]);
        (validation.leeway, validation.validate_nbf) = (LEEWAY, true);
        // Absent if no key that we know has signed it.
        let decode = || {
            let keys = self.keys.known(connection, id.as_deref());
            let mut tries = keys.iter().map(|key| jsonwebtoken::decode(token, key, &validation));
            tries.find(|it| {
                it.as_ref().err().is_none_or(|error| why_refused(error.kind()).is_some())
            })
        };
        let mut decoded = decode();
        if decoded.is_none() {
            self.keys.fetch(connection).map_err(|why| {
                let message =
                    format!("This launch cannot be checked, as {why}. Try again shortly.");
                Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message)
            })?;
            decoded = decode();
        }
        let decoded = decoded.ok_or_else(|| refused("Its signature is not the LMS's."))?;
        decoded
            .map(|it| it.claims)
            .map_err(|it| refused(&why_refused(it.kind()).unwrap_or_default()))
    }
}

/// Absent for a fault of the signature.
fn why_refused(kind: &ErrorKind) -> Option<String> {
    Some(match kind {
        ErrorKind::ExpiredSignature => "It has expired. Open the link in your LMS again.".into(),
        ErrorKind::ImmatureSignature => "The LMS's clock is ahead of this server's.".into(),
        ErrorKind::InvalidIssuer => OTHER_ISSUER.into(),
        ErrorKind::InvalidAudience => "It is meant for another tool.".into(),
        ErrorKind::MissingRequiredClaim(name) | ErrorKind::InvalidClaimFormat(name) => {
            format!("It has no usable `{name}`.")
        }
        _ => return None,
    })
}

fn refused(why: &str) -> Refusal {
    Refusal::forbidden(format!("This launch was refused. {why}"))
}

/// Some write an id as a number.
pub fn text(value: &Value) -> Option<String> {
    let text = value.as_str().map(str::to_owned).or_else(|| Some(value.as_number()?.to_string()));
    text.filter(|text| !text.trim().is_empty())
}

pub fn texts(value: &Value) -> impl Iterator<Item = &str> {
    value.as_array().into_iter().flatten().filter_map(Value::as_str)
}

impl Launch {
    pub(super) fn read(claims: &Value, state: &str, platform: &Platform) -> Result<Self, Refusal> {
        let lti = |name| &claims[claim(name)];
        let needed =
            |value, what| text(value).ok_or_else(|| refused(&format!("It names no {what}.")));
        if *lti("version") != VERSION {
            return Err(refused("It is not of LTI 1.3."));
        }
        let picking = &claims["https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"];
        let purpose = match lti("message_type").as_str().unwrap_or_default() {
            "LtiResourceLinkRequest" => Purpose::Open {
                link: needed(&lti("resource_link")["id"], "link")?,
                assignment: text(&lti("custom")["assignment"]),
            },
            "LtiDeepLinkingRequest"
                if texts(&picking["accept_types"]).any(|it| it == "ltiResourceLink") =>
            {
                let return_url = needed(&picking["deep_link_return_url"], "address to return to")?;
                Purpose::Pick { return_url, data: picking.get("data").cloned() }
            }
            "LtiDeepLinkingRequest" => return Err(refused("This place in the LMS takes no link.")),
            other => {
                return Err(refused(&format!("`{}` is not known.", visible(shortened(other, 60)))));
            }
        };
        let role = LmsRole::among(texts(lti("roles")));
        let role =
            role.ok_or_else(|| refused("You are neither a student nor staff in this course."))?;
        let grades = &claims["https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"];
        let roster = &claims["https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"];
        let roster_url = text(&roster["context_memberships_url"]);
        let offered = texts(&grades["scope"]).chain(roster_url.as_ref().map(|_| scopes::ROSTER));
        let context = needed(&lti("context")["id"], "course")?;
        let course = LinkedCourse {
            issuer: platform.issuer.clone(),
            client_id: platform.client_id.clone(),
            deployment: needed(lti("deployment_id"), "deployment")?,
            title: text(&lti("context")["title"]).unwrap_or(context.clone()),
            scopes: offered.filter(|it| scopes::ALL.contains(it)).map(str::to_owned).collect(),
            context,
            roster_url,
        };
        let ids = [&lti("lis")["person_sourcedid"], &lti("ext")["user_username"]];
        let profile = Profile::read(needed(&claims["sub"], "person")?, claims, ids);
        let (columns_url, column_url) = (text(&grades["lineitems"]), text(&grades["lineitem"]));
        Ok(Self {
            state: state.to_owned(),
            course,
            profile,
            role,
            purpose,
            columns_url,
            column_url,
        })
    }

    pub fn require_ours(&self, connection: &Connection) -> Result<(), Refusal> {
        let linked = connection.course.as_ref();
        let deployment =
            linked.map(|it| &it.deployment).or(connection.platform.deployment.as_ref());
        if deployment.is_some_and(|ours| *ours != self.course.deployment) {
            return Err(refused("It is from another deployment of the tool than this course's."));
        }
        if linked.is_some_and(|ours| ours.context != self.course.context) {
            return Err(refused(
                "It is from another course of the LMS than the one that is linked.",
            ));
        }
        Ok(())
    }
}
