//! Signing in and out.

use super::extract::Confirmation;
use super::secrets::{Password, SessionToken};
use super::store::Session;
use super::{Change, Refusal, Reply, Service, Visit, Visitor};
use axum::Form;
use axum::extract::Query;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect};
use jiff::SignedDuration;
use minijinja::context;
use serde::Deserialize;

pub const SESSION_LIFE: SignedDuration = SignedDuration::from_hours(7 * 24);

#[derive(Deserialize)]
pub struct Credentials {
    id: String,
    password: String,
    #[serde(flatten)]
    wanted: Wanted,
}

/// The page that sent the visitor here.
#[derive(Deserialize)]
pub struct Wanted {
    #[serde(default)]
    next: String,
}

impl Wanted {
    /// Only ever one of our own. A browser takes `//` and `/\` to name another host.
    fn address(&self) -> &str {
        let is_plain = self.next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
        let is_ours = self.next.starts_with('/') && !self.next.starts_with("//");
        if is_plain && is_ours { &self.next } else { "/" }
    }
}

pub async fn form<S: Service>(visit: Visit<S>, Query(wanted): Query<Wanted>) -> Reply {
    match visit.visitor {
        Visitor::Public => visit.page("sign-in.html", context! { next => wanted.address() }),
        _ => Ok(Redirect::to(wanted.address()).into_response()),
    }
}

pub async fn sign_in<S: Service>(visit: Visit<S>, Form(typed): Form<Credentials>) -> Reply {
    match visit.login_of(&typed.id, &typed.password) {
        Ok(login) => visit.sign_in(&login, SESSION_LIFE, typed.wanted.address()),
        Err(refusal) => {
            let typed = context! { id => typed.id.as_str(), next => typed.wanted.address() };
            visit.page_refusing(refusal, "sign-in.html", typed)
        }
    }
}

pub async fn sign_out<S: Service>(visit: Visit<S>, Form(form): Form<Confirmation>) -> Reply {
    visit.require_own_form(&form.token)?;
    if let Some(token) = &visit.token {
        visit.site.change(Change::Logins, |store| store.end_session(token))?;
    }
    let cookie = visit.cookie(S::COOKIE, "", 0);
    Ok(([(header::SET_COOKIE, cookie)], Redirect::to("/sign-in")).into_response())
}

impl<S: Service> Visit<S> {
    /// Starts a session, and leads to one of our addresses.
    pub fn sign_in(&self, login: &str, life: SignedDuration, address: &str) -> Reply {
        let token = SessionToken::random();
        let cookie = self.cookie(S::COOKIE, &token.0, life.as_secs());
        let session = Session { account: login.to_owned(), ends: self.now + life };
        self.site.change(Change::Logins, |store| store.start_session(&token, &session))?;
        Ok(([(header::SET_COOKIE, cookie)], Redirect::to(address)).into_response())
    }

    /// A limit by account would let one member lock out another, and a limit by address a whole room.
    /// So attempts are counted by account and the password's first group. A guess that could be right
    /// still meets the limit, but only someone who has seen the slip can use up its owner's attempts.
    pub fn login_of(&self, id: &str, password: &str) -> Result<String, Refusal> {
        let wrong = || {
            let message = "That id and password do not match.";
            Refusal::new(StatusCode::UNAUTHORIZED, message)
        };
        let account = self.settings().accounts().into_iter().find(|it| it.answers_to(id));
        let id = account.ok_or_else(wrong)?.login;
        let (throttle, password) = (&self.site.sign_ins, Password::typed(password));
        let count = |group: Option<&str>| throttle.count((&id, group), "attempts to sign in");
        count(Some(password.first_group()))?;
        if self.logins.passwords.get(&id).is_some_and(|stored| password.matches(stored)) {
            return Ok(id);
        }
        count(None)?;
        Err(wrong())
    }

    pub fn cookie(&self, name: &str, value: &str, seconds: i64) -> String {
        let is_https = self.site.url.as_ref().is_some_and(|url| url.is_https());
        let secure = if is_https { "; Secure" } else { "" };
        format!("{name}={value}; Path=/; HttpOnly; SameSite=Lax{secure}; Max-Age={seconds}")
    }
}
