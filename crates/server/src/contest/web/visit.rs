//! What a visitor to a contest may see at this moment.

use super::Visit;
use crate::Visitor;
use crate::contest::Phase;
use crate::contest::standings::Row;
use crate::store::{Message, StoredRun};
use seedjudge_grades::report::Audience;

impl Visit {
    pub fn phase(&self) -> Phase {
        self.settings().schedule.phase(self.now)
    }

    pub fn is_frozen(&self) -> bool {
        self.snapshot.freeze.is_some() && matches!(self.phase(), Phase::Frozen | Phase::Over)
    }

    pub fn audience(&self) -> Audience {
        if self.is_staff() { Audience::Teacher } else { self.settings().team_audience(self.now) }
    }

    /// The only way from a request to runs. The newest first.
    pub fn runs(&self) -> impl Iterator<Item = &StoredRun> {
        let own = self.member().map(|team| &team.id);
        let runs = self.snapshot.runs.iter().rev();
        runs.filter(move |run| self.is_staff() || Some(&run.account) == own)
    }

    /// The only way from a request to messages. The newest first.
    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        self.snapshot.messages.iter().filter(|message| match self.member() {
            Some(team) => message.public || message.team.as_ref() == Some(&team.id),
            None => self.is_staff(),
        })
    }

    /// The team's row on the public board.
    pub fn row(&self) -> Option<&Row> {
        self.snapshot.public.board.rows.iter().find(|row| self.visitor == Visitor::Member(row.team))
    }
}
