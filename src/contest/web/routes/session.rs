//! Signing in and out.

use super::extract::Confirmation;
use crate::contest::secrets::{Password, SessionToken};
use crate::contest::web::refusal::{Refusal, Reply};
use crate::contest::web::visit::{COOKIE, Visit, Visitor};
use axum::Form;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Redirect};
use minijinja::context;
use serde::Deserialize;
use std::time::Instant;

#[derive(Deserialize)]
pub struct Credentials {
    id: String,
    password: String,
}

pub async fn form(visit: Visit) -> Reply {
    match visit.visitor {
        Visitor::Public => visit.page("sign-in.html", context! {}),
        _ => Ok(Redirect::to("/").into_response()),
    }
}

pub async fn sign_in(visit: Visit, Form(typed): Form<Credentials>) -> Reply {
    let account = match account_of(&visit, &typed) {
        Ok(account) => account,
        Err(refusal) => {
            return visit.page_refusing(refusal, "sign-in.html", context! { id => typed.id });
        }
    };
    let token = SessionToken::random();
    let cookie = cookie(&visit, &token.0, "");
    visit.site.change(move |site| site.jury.store.start_session(&token, &account)).await?;
    Ok(([(header::SET_COOKIE, cookie)], Redirect::to("/")).into_response())
}

pub async fn sign_out(visit: Visit, Form(form): Form<Confirmation>) -> Reply {
    visit.require_account()?;
    visit.require_own_form(&form.token)?;
    if let Some(token) = visit.token.clone() {
        visit.site.change(move |site| site.jury.store.end_session(&token)).await?;
    }
    let cookie = cookie(&visit, "", "; Max-Age=0");
    Ok(([(header::SET_COOKIE, cookie)], Redirect::to("/sign-in")).into_response())
}

/// A limit by account would let one entrant lock out another, and a limit by address a whole room.
/// So attempts are counted by account and the password's first group. A guess that could be right
/// still meets the limit, but only someone who has seen the slip can use up its owner's attempts.
fn account_of(visit: &Visit, typed: &Credentials) -> Result<String, Refusal> {
    let wrong = || {
        let message = "That id and password do not match. Both are on your slip.";
        Refusal::new(StatusCode::UNAUTHORIZED, message)
    };
    let accounts = visit.contest().accounts();
    let id = accounts.into_iter().find(|it| it.answers_to(&typed.id)).ok_or_else(wrong)?.id;
    let (throttle, password) = (&visit.site.sign_ins, Password::typed(&typed.password));
    let count = |group: Option<&str>| {
        let too_often = |wait| Refusal::too_often(throttle.limit, "attempts to sign in", wait);
        throttle.take((&id, group), Instant::now()).map_err(too_often)
    };
    count(Some(password.first_group()))?;
    if visit.snapshot.passwords.get(&id).is_some_and(|stored| password.matches(stored)) {
        return Ok(id);
    }
    count(None)?;
    Err(wrong())
}

fn cookie(visit: &Visit, value: &str, expiry: &str) -> String {
    let is_https = visit.site.options.url.as_ref().is_some_and(|url| url.is_https());
    let secure = if is_https { "; Secure" } else { "" };
    format!("{COOKIE}={value}; Path=/; HttpOnly; SameSite=Lax{secure}{expiry}")
}
