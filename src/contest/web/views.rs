//! A page for one visit, and what several templates are given.

use super::refusal::{Refusal, Reply};
use super::visit::{Visit, Visitor};
use crate::contest::secrets::SessionToken;
use crate::contest::store::Message;
use crate::contest::{Phase, StoredRun, templates};
use crate::model::Verdict;
use axum::response::{Html, IntoResponse};
use minijinja::{Value, context, value::Serde};

impl Visit {
    pub fn page(&self, template: &str, content: Value) -> Reply {
        let frame = self.frame(template == "board.html");
        let page = templates::render(template, context! { frame, ..content });
        Ok(Html(page.map_err(|error| self.site.fault(error))?).into_response())
    }

    /// A form's page again, saying why it was refused. `content` holds what was typed.
    pub fn page_refusing(&self, refusal: Refusal, template: &str, content: Value) -> Reply {
        let page = self.page(template, context! { refusal => refusal.message, ..content })?;
        Ok((refusal.status, page).into_response())
    }

    /// What surrounds every page: the title, the clock, the visitor and the latest announcement.
    fn frame(&self, with_board: bool) -> Value {
        let schedule = &self.contest().schedule;
        let until = if self.phase() == Phase::Before { schedule.start } else { schedule.end() };
        let is_judge = self.visitor == Visitor::Judge;
        // The judge is told of questions, and a team of answers.
        let news = self.messages().filter(|message| message.answer.is_none() == is_judge);
        let announcement = self.messages().find(|message| message.team.is_none());
        context! {
            title => self.contest().title.as_str(),
            phase => Serde(self.phase()),
            frozen => self.is_frozen(),
            freeze => Serde(self.snapshot.freeze),
            start => schedule.shown(schedule.start),
            duration => Serde(schedule.duration),
            remaining_ms => (until.as_millisecond() - self.now.as_millisecond()).max(0),
            letters => Serde(self.contest().letters()),
            team => Serde(self.team()),
            is_judge,
            signed_in => self.visitor != Visitor::Public,
            form_token => self.token.as_ref().map(SessionToken::form_token),
            news => news.count(),
            announcement => announcement.map(|message| self.message_view(message)),
            version => self.version(with_board),
            with_board,
        }
    }

    pub fn run_view(&self, run: &StoredRun) -> Value {
        // To a team, a fault of ours is a run that is still pending.
        let shown =
            |verdict: &Verdict| self.visitor == Visitor::Judge || *verdict != Verdict::JudgeError;
        context! {
            id => run.id,
            time => Serde(self.contest().schedule.elapsed(run.at)),
            team => self.team_name(&run.team),
            letter => run.letter.as_str(),
            title => self.site.jury.problem(&run.letter).map(|it| it.problem.title.clone()),
            language => run.language.to_string(),
            verdict => run.verdict.filter(shown).map(Verdict::code),
            rejudging => run.waiting && run.verdict.is_some(),
        }
    }

    pub fn message_view(&self, message: &Message) -> Value {
        let asker = message.team.as_deref();
        let is_own = asker.is_some() && asker == self.team().map(|team| team.id.as_str());
        context! {
            id => message.id,
            time => Serde(self.contest().schedule.elapsed(message.at)),
            // Other teams are not told who asked.
            team => asker.filter(|_| self.visitor == Visitor::Judge).map(|id| self.team_name(id)),
            is_own,
            letter => message.letter.as_deref(),
            question => message.question.as_deref(),
            answer => message.answer.as_deref(),
            public => message.public,
        }
    }

    fn team_name(&self, id: &str) -> String {
        let team = self.contest().teams.iter().find(|team| team.id == id);
        team.map_or(id, |team| &team.name).to_owned()
    }
}
