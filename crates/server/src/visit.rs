//! One request: who makes it, at what moment, and its page.

use super::secrets::{SessionToken, StoredPassword};
use super::site::Logins;
use super::{Account, Change, Edition, Refusal, Reply, ServerError, Service, Site, Store, Watched};
use axum::extract::FromRequestParts;
use axum::http::{header, request::Parts};
use axum::response::{Html, IntoResponse};
use jiff::Timestamp;
use minijinja::{Value, context, value::Serde};
use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Visitor {
    Public,
    /// An index into the teams or the students.
    Member(usize),
    /// The judge or the teacher.
    Staff,
}

pub struct Visit<S: Service> {
    pub site: Arc<Site<S>>,
    pub snapshot: Arc<S::Snapshot>,
    pub now: Timestamp,
    pub visitor: Visitor,
    pub(super) logins: Arc<Logins>,
    pub(super) token: Option<SessionToken>,
}

impl<S: Service> FromRequestParts<Arc<Site<S>>> for Visit<S> {
    type Rejection = Infallible;

    async fn from_request_parts(
        parts: &mut Parts,
        site: &Arc<Site<S>>,
    ) -> Result<Self, Infallible> {
        let headers = parts.headers.get_all(header::COOKIE).into_iter();
        let token = headers
            .flat_map(|header| header.as_bytes().split(|&byte| byte == b';'))
            .filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().split_once('='))
            .find(|(name, _)| *name == S::COOKIE)
            .map(|(_, token)| SessionToken(token.to_owned()));
        Ok(Self::new(site.clone(), token))
    }
}

impl<S: Service> Visit<S> {
    fn new(site: Arc<Site<S>>, token: Option<SessionToken>) -> Self {
        let now = Timestamp::now();
        let (logins, snapshot) = site.reading.borrow().clone();
        let place = |id: &str| {
            S::settings_in(&snapshot).members().iter().position(|member| member.id == id)
        };
        let visitor = match token.as_ref().and_then(|token| logins.sessions.get(&token.hash())) {
            Some(account) if account == S::STAFF => Visitor::Staff,
            Some(id) => place(id).map_or(Visitor::Public, Visitor::Member),
            None => Visitor::Public,
        };
        Self { site, snapshot, now, visitor, logins, token }
    }

    /// The same visitor, now.
    pub fn renewed(self) -> Self {
        Self::new(self.site, self.token)
    }

    pub fn settings(&self) -> &S {
        S::settings_in(&self.snapshot)
    }

    pub fn member(&self) -> Option<&Account> {
        let Visitor::Member(index) = self.visitor else { return None };
        self.settings().members().get(index)
    }

    pub fn is_staff(&self) -> bool {
        self.visitor == Visitor::Staff
    }

    /// Absent for an account with no password.
    pub fn password_version(&self, id: &str) -> Option<String> {
        self.logins.passwords.get(id).map(StoredPassword::version)
    }

    /// Gives the password that follows the one of this `version`, as on a slip. Absent if someone
    /// else has replaced that one.
    pub fn new_password(&self, id: &str, version: &str) -> Result<Option<String>, Refusal> {
        let token = self.token.as_ref().ok_or_else(Refusal::not_signed_in)?;
        let password = token.password_after(id, version);
        let replace = |store: &Store| store.replace_password(id, version, &password);
        Ok(self.site.change(Change::Logins, replace)?.then(|| password.printed()))
    }

    /// The only way from a request to a problem.
    pub fn problem(&self, key: &str) -> Result<Arc<Edition>, Refusal> {
        self.require_account()?;
        S::require_open(self, key)?;
        let listed = self.settings().problem(key).ok_or_else(Refusal::not_found)?;
        self.site.served.grader.edition(&listed.key).ok_or_else(Refusal::not_found)
    }

    pub fn require_account(&self) -> Result<(), Refusal> {
        if self.visitor == Visitor::Public { Err(Refusal::not_signed_in()) } else { Ok(()) }
    }

    pub fn require_member(&self) -> Result<&Account, Refusal> {
        self.require_account()?;
        self.member().ok_or_else(|| Refusal::forbidden(format!("The {} cannot do this.", S::STAFF)))
    }

    pub fn require_staff(&self) -> Result<(), Refusal> {
        self.require_account()?;
        if !self.is_staff() {
            return Err(Refusal::forbidden(format!("This is for the {}.", S::STAFF)));
        }
        Ok(())
    }

    pub fn require_own_form(&self, form_token: &str) -> Result<(), Refusal> {
        if !self.token.as_ref().is_some_and(|token| token.issued(form_token)) {
            return Err(Refusal::forbidden(
                "This form is out of date. Send it again from a fresh page.",
            ));
        }
        Ok(())
    }

    pub fn require_staff_form(&self, form_token: &str) -> Result<(), Refusal> {
        self.require_staff()?;
        self.require_own_form(form_token)
    }

    pub(super) fn version(&self, watched: Watched) -> String {
        format!("{:x}", fingerprint((self.visitor, S::version(self, watched))))
    }

    pub fn page(&self, template: &str, content: Value) -> Reply {
        self.page_watching(Watched::Own, template, content)
    }

    pub fn page_watching(&self, watched: Watched, template: &str, content: Value) -> Reply {
        let frame = context! {
            member => Serde(self.member()),
            is_staff => self.is_staff(),
            staff => S::STAFF,
            signed_in => self.visitor != Visitor::Public,
            form_token => self.token.as_ref().map(SessionToken::form_token),
            version => self.version(watched),
            watches_everyone => watched == Watched::Everyone,
            ..S::frame(self)
        };
        let template = S::templates().get_template(template);
        let page =
            template.and_then(|it| it.render(context! { frame, noun => S::NOUN, ..content }));
        Ok(Html(page.map_err(|error| self.site.fault(ServerError::from(error)))?).into_response())
    }

    /// A form's page again, saying why it was refused. `content` holds what was typed.
    pub fn page_refusing(&self, refusal: Refusal, template: &str, content: Value) -> Reply {
        let page = self.page(template, context! { refusal => refusal.message, ..content })?;
        Ok((refusal.status, page).into_response())
    }
}

pub fn fingerprint(content: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    hasher.finish()
}
