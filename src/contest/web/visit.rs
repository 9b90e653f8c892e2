//! One request: who makes it, and what they may see at this moment.

use super::refusal::Refusal;
use super::site::Site;
use super::snapshot::{Snapshot, fingerprint};
use crate::contest::roster::JUDGE;
use crate::contest::secrets::SessionToken;
use crate::contest::standings::Row;
use crate::contest::store::Message;
use crate::contest::{Contest, Phase, StoredRun, Team};
use crate::judge::Prepared;
use crate::report::Audience;
use axum::extract::FromRequestParts;
use axum::http::{header, request::Parts};
use jiff::Timestamp;
use std::convert::Infallible;
use std::sync::Arc;

pub const COOKIE: &str = "seedjudge";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Visitor {
    Public,
    /// An index into the contest's teams.
    Team(usize),
    Judge,
}

pub struct Visit {
    pub site: Arc<Site>,
    pub snapshot: Arc<Snapshot>,
    pub now: Timestamp,
    pub visitor: Visitor,
    pub token: Option<SessionToken>,
}

impl FromRequestParts<Arc<Site>> for Visit {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, site: &Arc<Site>) -> Result<Self, Infallible> {
        let headers = parts.headers.get_all(header::COOKIE).into_iter();
        let token = headers
            .flat_map(|header| header.as_bytes().split(|&byte| byte == b';'))
            .filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().split_once('='))
            .find(|(name, _)| *name == COOKIE)
            .map(|(_, token)| SessionToken(token.to_owned()));
        Ok(Self::new(site.clone(), token))
    }
}

impl Visit {
    fn new(site: Arc<Site>, token: Option<SessionToken>) -> Self {
        let snapshot = site.snapshot();
        let teams = &site.jury.contest.teams;
        let visitor = match token.as_ref().and_then(|token| snapshot.sessions.get(&token.hash())) {
            Some(account) if account == JUDGE => Visitor::Judge,
            Some(id) => {
                teams.iter().position(|team| team.id == *id).map_or(Visitor::Public, Visitor::Team)
            }
            None => Visitor::Public,
        };
        Self { site, snapshot, now: Timestamp::now(), visitor, token }
    }

    /// The same visitor, now.
    pub fn renewed(self) -> Self {
        Self::new(self.site, self.token)
    }

    pub fn contest(&self) -> &Contest {
        &self.site.jury.contest
    }

    pub fn phase(&self) -> Phase {
        self.contest().schedule.phase(self.now)
    }

    pub fn is_frozen(&self) -> bool {
        self.snapshot.freeze.is_some() && matches!(self.phase(), Phase::Frozen | Phase::Over)
    }

    pub fn audience(&self) -> Audience {
        match self.visitor {
            Visitor::Judge => Audience::Teacher,
            _ => self.contest().team_audience(self.now),
        }
    }

    pub fn team(&self) -> Option<&Team> {
        let Visitor::Team(index) = self.visitor else { return None };
        self.contest().teams.get(index)
    }

    pub fn require_account(&self) -> Result<(), Refusal> {
        if self.visitor == Visitor::Public { Err(Refusal::not_signed_in()) } else { Ok(()) }
    }

    pub fn require_team(&self) -> Result<&Team, Refusal> {
        self.require_account()?;
        self.team().ok_or_else(|| Refusal::forbidden("Only a team can do this."))
    }

    pub fn require_judge(&self) -> Result<(), Refusal> {
        self.require_account()?;
        let refusal = || Refusal::forbidden("This is for the judges.");
        (self.visitor == Visitor::Judge).then_some(()).ok_or_else(refusal)
    }

    pub fn require_own_form(&self, form_token: &str) -> Result<(), Refusal> {
        let is_own = self.token.as_ref().is_some_and(|token| token.issued(form_token));
        let refusal =
            || Refusal::forbidden("This form is out of date. Send it again from a fresh page.");
        is_own.then_some(()).ok_or_else(refusal)
    }

    /// The only way from a request to a problem.
    pub fn problem(&self, letter: &str) -> Result<Arc<Prepared>, Refusal> {
        self.require_account()?;
        if self.visitor != Visitor::Judge && self.phase() == Phase::Before {
            return Err(Refusal::forbidden("The problems open at the start."));
        }
        self.site.jury.problem(letter).ok_or_else(Refusal::not_found)
    }

    /// The only way from a request to runs. The newest first.
    pub fn runs(&self) -> impl Iterator<Item = &StoredRun> {
        let own = self.team().map(|team| &team.id);
        let runs = self.snapshot.runs.iter().rev();
        runs.filter(move |run| self.visitor == Visitor::Judge || Some(&run.team) == own)
    }

    /// The only way from a request to messages. The newest first.
    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        self.snapshot.messages.iter().filter(|message| match self.visitor {
            Visitor::Judge => true,
            Visitor::Team(_) => {
                message.public || message.team.as_ref() == self.team().map(|it| &it.id)
            }
            Visitor::Public => false,
        })
    }

    /// The team's row on the public board.
    pub fn row(&self) -> Option<&Row> {
        self.snapshot.public.board.rows.iter().find(|row| self.visitor == Visitor::Team(row.team))
    }

    /// Changes when a page should be fetched again. It is made only of what this visitor may see:
    /// a mere count of changes would show when, and so how, a frozen run was judged.
    pub fn version(&self, with_board: bool) -> String {
        let board = with_board.then_some(self.snapshot.public.fingerprint);
        let (runs, messages): (Vec<_>, Vec<_>) = (self.runs().collect(), self.messages().collect());
        let clock = (self.phase(), self.is_frozen(), self.contest().schedule.end());
        format!("{:x}", fingerprint((self.visitor, clock, board, self.row(), runs, messages)))
    }
}
