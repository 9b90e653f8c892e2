//! The first step of a launch: the LMS asks us to have it say who is there.

use super::{ANY_SITE, connection, explaining, page};
use crate::course::lms::STATE_LIFE;
use crate::course::lms::tool::{LAUNCH, LOGIN, PICK};
use crate::course::web::Visit;
use crate::course::web::fields::{Fields, field};
use crate::secrets::SessionToken;
use crate::templates::query;
use crate::visit::cookie_in;
use crate::{Refusal, Reply};
use axum::Form;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Redirect};
use minijinja::context;

/// Shows that a launch ends in the browser in which it began. Without it, one student could sign
/// another in as themselves, and so collect what the other hands in.
pub const BROWSER_COOKIE: &str = "seedjudge-lti";

/// For both GET and POST.
pub async fn begin(visit: Visit, headers: HeaderMap, Form(sent): Form<Fields>) -> Reply {
    explaining(&visit, || {
        let (connection, states) = (connection(&visit)?, &visit.site.memory.lms.states);
        let (platform, client) = (&connection.platform, field(&sent, "client_id"));
        if field(&sent, "iss") != platform.issuer
            || !client.is_empty() && client != platform.client_id
        {
            let why = "This launch is from another issuer or tool than the registered LMS.";
            return Err(Refusal::forbidden(why));
        }
        if field(&sent, "login_hint").is_empty() {
            return Err(Refusal::bad("The LMS did not say who is signing in."));
        }
        // Picking has to stay in the LMS's dialogue, and needs no cookie. All else needs a tab of its own.
        let is_framed =
            headers.get("sec-fetch-dest").is_some_and(|it| it == "iframe" || it == "frame");
        if is_framed && field(&sent, "target_link_uri") != connection.tool.address(PICK) {
            let again = query(sent.iter().map(|(name, value)| (name.as_str(), value.as_str())));
            return page(&visit, ANY_SITE, context! { new_tab => format!("{LOGIN}?{again}") });
        }
        // Kept if it is there, so that two tabs can be on their way at once.
        let browser = cookie_in(&headers, BROWSER_COOKIE).filter(|it| SessionToken::could_be(it));
        let browser = browser.map_or_else(|| SessionToken::random().0, str::to_owned);
        let state = states.issue(&browser, visit.now);
        let (nonce, launch) = (states.nonce(&state), connection.tool.address(LAUNCH));
        let hints = ["login_hint", "lti_message_hint"].map(|name| Some((name, &**sent.get(name)?)));
        let asked = [
            ("scope", "openid"),
            ("response_type", "id_token"),
            ("response_mode", "form_post"),
            ("prompt", "none"),
            ("client_id", &platform.client_id),
            ("redirect_uri", &launch),
            ("state", &state),
            ("nonce", &nonce),
        ];
        let asked = query(asked.into_iter().chain(hints.into_iter().flatten()));
        let joint = if platform.authorize_url.contains('?') { '&' } else { '?' };
        let cookie = visit.cookie(BROWSER_COOKIE, &browser, STATE_LIFE.as_secs());
        let onward = Redirect::to(&format!("{}{joint}{asked}", platform.authorize_url));
        Ok(([(header::SET_COOKIE, cookie)], onward).into_response())
    })
}
