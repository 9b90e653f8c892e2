//! A teacher makes a new password for a student, or for one of the staff.

use super::Visit;
use crate::{Account, Refusal, Reply, Settings};
use axum::Form;
use axum::extract::Query;
use minijinja::{context, value::Serde};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct NewPassword {
    token: String,
    id: String,
}

/// The version of the password that the account had when the list was drawn.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Replaced {
    replaces: String,
}

pub async fn replace(
    visit: Visit,
    Query(old): Query<Replaced>,
    Form(form): Form<NewPassword>,
) -> Reply {
    visit.require_own_form(&form.token)?;
    let accounts = visit.settings().accounts();
    let account = Account::find(&accounts, &form.id, "student")?;
    if account == visit.require_account()? {
        let why = "That would sign you out. For your own, run `seedjudge course passwords`.";
        return Err(Refusal::bad(why));
    }
    let password = visit.new_password(account, &old.replaces)?.ok_or_else(|| {
        Refusal::conflict(
            "They have been given another password since, and that one still works. To replace \
             it, load the list of students again.",
        )
    })?;
    visit.page("password.html", context! { student => Serde(account), password })
}
