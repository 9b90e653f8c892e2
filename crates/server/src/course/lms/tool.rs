//! Ourselves, as the LMS knows us: an address and a key.

use super::origin_of;
use crate::secrets::SessionToken;
use crate::store::LmsRecord;
use crate::{PublicUrl, ServerError, Store};
use aws_lc_rs::encoding::AsDer;
use aws_lc_rs::rsa::{KeyPair, KeySize};
use jiff::{SignedDuration, Timestamp};
use jsonwebtoken::jwk::{Jwk, PublicKeyUse, ThumbprintHash};
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use seedjudge_core::model::InputError;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::io;

pub const LOGIN: &str = "/lti/login";
pub const LAUNCH: &str = "/lti/launch";
/// Names a launch that is for picking an assignment. That launch goes to [`LAUNCH`] too.
pub const PICK: &str = "/lti/pick";
pub const KEYS: &str = "/lti/keys";

/// An administrator may take some days to get to it.
const INVITATION_LIFE: SignedDuration = SignedDuration::from_hours(14 * 24);
/// The bytes with which PKCS #8 wraps a 2048-bit key in the form that `jsonwebtoken` takes.
const PKCS8_HEADER: usize = 26;

#[derive(Clone, Serialize, Deserialize)]
pub struct Tool {
    pub url: String,
    /// RSA, private, as PKCS #1.
    key: Vec<u8>,
    /// The secret with which one LMS can register, and when it runs out.
    pub(super) invitation: Option<(String, Timestamp)>,
}

impl LmsRecord for Tool {
    const KIND: &str = "tool";
}

impl Tool {
    /// Makes the key on first use, and an invitation if none is open. Also gives an address that
    /// `url` has replaced.
    pub fn set_up(store: &Store, url: &PublicUrl) -> Result<(Self, Option<String>), ServerError> {
        let hint =
            "an LMS needs the server behind TLS, at an address such as https://judge.example.org";
        let url =
            origin_of(url.as_str()).map_err(|cause| InputError::new(cause).with_hint(hint))?;
        store.change_lms_records(|tools: &mut Vec<Self>| {
            if tools.is_empty() {
                tools.push(Self { url: url.clone(), key: new_key()?, invitation: None });
            }
            let tool = &mut tools[0];
            let earlier = std::mem::replace(&mut tool.url, url);
            if tool.open_invitation().is_none() {
                tool.invitation =
                    Some((SessionToken::random().0, Timestamp::now() + INVITATION_LIFE));
            }
            Ok((tool.clone(), (earlier != tool.url).then_some(earlier)))
        })?
    }

    pub fn address(&self, path: &str) -> String {
        format!("{}{path}", self.url)
    }

    pub(super) fn open_invitation(&self) -> Option<&str> {
        let (secret, until) = self.invitation.as_ref()?;
        (Timestamp::now() < *until).then_some(secret)
    }

    pub fn registration_address(&self) -> Option<String> {
        self.open_invitation().map(|secret| self.address(&format!("/lti/register/{secret}")))
    }

    pub fn public_key(&self) -> Result<Jwk, ServerError> {
        let key = EncodingKey::from_rsa_der(&self.key);
        let mut public = Jwk::from_encoding_key(&key, Algorithm::RS256).map_err(failed)?;
        public.common.key_id = Some(public.thumbprint(ThumbprintHash::SHA256).map_err(failed)?);
        public.common.public_key_use = Some(PublicKeyUse::Signature);
        Ok(public)
    }

    /// Adds the time of now, and that it ends after `life`.
    pub fn sign(&self, mut claims: Value, life: SignedDuration) -> Result<String, ServerError> {
        let now = Timestamp::now().as_second();
        // A few seconds back, since an LMS whose clock is behind refuses a token from its future.
        (claims["iat"], claims["exp"]) = (json!(now - 5), json!(now + life.as_secs()));
        let mut header = Header::new(Algorithm::RS256);
        header.kid = self.public_key()?.common.key_id;
        jsonwebtoken::encode(&header, &claims, &EncodingKey::from_rsa_der(&self.key))
            .map_err(failed)
    }
}

fn new_key() -> Result<Vec<u8>, ServerError> {
    let wrapped = KeyPair::generate(KeySize::Rsa2048).and_then(|it| it.as_der()).map_err(failed)?;
    let key = wrapped.as_ref()[PKCS8_HEADER..].to_vec();
    KeyPair::from_der(&key).map_err(failed)?;
    Ok(key)
}

fn failed(cause: impl std::fmt::Display) -> ServerError {
    io::Error::other(format!("the key for the LMS failed: {cause}")).into()
}
