//! One request: who makes it, at what moment, and its page.

use super::secrets::{SessionToken, StoredPassword};
use super::site::Logins;
use super::{Access, Account, Change, Edition, Refusal, Reply, Role, ServerError, Service};
use super::{Site, Staff, Store, Watched};
use axum::extract::FromRequestParts;
use axum::http::{HeaderMap, header, request::Parts};
use axum::response::{Html, IntoResponse};
use jiff::Timestamp;
use minijinja::{Value, context, value::Serde};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Visitor {
    Public,
    /// An index into the teams or the students.
    Member(usize),
    /// An index into the staff.
    Staff(usize),
}

pub struct Visit<S: Service> {
    pub site: Arc<Site<S>>,
    pub snapshot: Arc<S::Snapshot>,
    pub now: Timestamp,
    pub visitor: Visitor,
    /// The rule of the route.
    access: Access,
    pub(super) logins: Arc<Logins>,
    pub(super) token: Option<SessionToken>,
}

impl<S: Service> FromRequestParts<Arc<Site<S>>> for Visit<S> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site<S>>) -> Result<Self, Refusal> {
        let token = cookie_in(&parts.headers, S::COOKIE).map(|it| SessionToken(it.to_owned()));
        let access = *parts.extensions.get::<Access>().ok_or_else(Refusal::not_found)?;
        let visit = Self::new(site.clone(), token, access);
        visit.require_access().map(|()| visit)
    }
}

impl<S: Service> Visit<S> {
    fn new(site: Arc<Site<S>>, token: Option<SessionToken>, access: Access) -> Self {
        let now = Timestamp::now();
        let (logins, snapshot) = site.reading.borrow().clone();
        let settings = S::settings_in(&snapshot);
        let find = |login: &String| {
            let staff = settings.staff().iter().position(|it| it.account.login == *login);
            let member = || settings.members().iter().position(|it| it.login == *login);
            staff.map(Visitor::Staff).or_else(|| member().map(Visitor::Member))
        };
        let session = token.as_ref().and_then(|token| logins.sessions.get(&token.hash()));
        let login = session.filter(|it| now < it.ends).map(|it| &it.account);
        let visitor = login.and_then(find).unwrap_or(Visitor::Public);
        Self { site, snapshot, now, visitor, access, logins, token }
    }

    /// The same visitor, now. They may have been signed out meanwhile.
    pub fn renewed(self) -> Self {
        Self::new(self.site, self.token, self.access)
    }

    pub fn settings(&self) -> &S {
        S::settings_in(&self.snapshot)
    }

    pub fn member(&self) -> Option<&Account> {
        let Visitor::Member(index) = self.visitor else { return None };
        self.settings().members().get(index)
    }

    pub fn staff(&self) -> Option<&Staff> {
        let Visitor::Staff(index) = self.visitor else { return None };
        self.settings().staff().get(index)
    }

    pub fn is_staff(&self) -> bool {
        self.staff().is_some()
    }

    pub fn is_teacher(&self) -> bool {
        self.staff().is_some_and(|staff| staff.role == Role::Teacher)
    }

    /// Absent for an account with no password.
    pub fn password_version(&self, account: &Account) -> Option<String> {
        self.logins.passwords.get(&account.login).map(StoredPassword::version)
    }

    /// Gives the password that follows the one of this `version`, as on a slip. Absent if someone
    /// else has replaced that one.
    pub fn new_password(&self, of: &Account, version: &str) -> Result<Option<String>, Refusal> {
        let id = &of.login;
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

    pub fn require_account(&self) -> Result<&Account, Refusal> {
        let staff = self.staff().map(|staff| &staff.account);
        self.member().or(staff).ok_or_else(Refusal::not_signed_in)
    }

    pub fn require_member(&self) -> Result<&Account, Refusal> {
        self.require_account()?;
        self.member().ok_or_else(|| Refusal::forbidden(format!("The {} cannot do this.", S::STAFF)))
    }

    pub fn require_teacher(&self) -> Result<(), Refusal> {
        self.require_account()?;
        if !self.is_teacher() {
            return Err(Refusal::forbidden(format!("This is for the {}.", S::STAFF)));
        }
        Ok(())
    }

    pub(super) fn require_access(&self) -> Result<(), Refusal> {
        match self.access {
            Access::Anyone => Ok(()),
            Access::SignedIn => self.require_account().map(drop),
            Access::Member => self.require_member().map(drop),
            Access::Staff if self.is_staff() => Ok(()),
            Access::Staff | Access::Teacher => self.require_teacher(),
        }
    }

    pub fn require_own_form(&self, form_token: &str) -> Result<(), Refusal> {
        if !self.token.as_ref().is_some_and(|token| token.issued(form_token)) {
            return Err(Refusal::forbidden(
                "This form is out of date. Send it again from a fresh page.",
            ));
        }
        Ok(())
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
            account => Serde(self.require_account().ok()),
            is_staff => self.is_staff(),
            is_teacher => self.is_teacher(),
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

pub fn cookie_in<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    (headers.get_all(header::COOKIE).into_iter())
        .flat_map(|header| header.as_bytes().split(|&byte| byte == b';'))
        .filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().split_once('='))
        .find_map(|(own, value)| (own == name).then_some(value))
}

pub fn fingerprint(content: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    content.hash(&mut hasher);
    hasher.finish()
}
