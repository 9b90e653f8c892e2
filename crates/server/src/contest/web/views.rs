//! What several of the contest's templates are given.

use super::Visit;
use crate::contest::Phase;
use crate::store::{Message, StoredRun};
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::Verdict;

impl Visit {
    /// What surrounds every page: the title, the clock, and the latest message for all.
    pub(super) fn frame(&self) -> Value {
        let schedule = &self.settings().schedule;
        let until = if self.phase() == Phase::Before { schedule.start } else { schedule.end() };
        // The judge is told of questions, and a team of answers.
        let news = self.messages().filter(|message| match message.answer {
            None => self.is_staff() && message.question.is_some(),
            Some(_) => !self.is_staff(),
        });
        let announcement = self.messages().find(|message| message.public);
        context! {
            title => self.settings().title.as_str(),
            phase => Serde(self.phase()),
            frozen => self.is_frozen(),
            freeze => Serde(self.snapshot.freeze),
            start => schedule.shown(schedule.start),
            duration => Serde(schedule.duration),
            remaining_ms => (until.as_millisecond() - self.now.as_millisecond()).max(0),
            letters => Serde(self.settings().letters()),
            news => news.map(|message| message.at.as_millisecond()).collect::<Vec<_>>(),
            announcement => announcement.map(|message| self.message_view(message)),
        }
    }

    pub fn run_view(&self, run: &StoredRun) -> Value {
        // To a team, a fault of ours is a run that is still pending.
        let shown = |verdict: &Verdict| self.is_staff() || *verdict != Verdict::JudgeError;
        context! {
            id => run.id,
            time => Serde(self.settings().schedule.elapsed(run.at)),
            team => self.team_name(&run.account),
            letter => run.problem.as_str(),
            title => self.site.served.grader.edition(&run.problem).map(|it| it.problem().title.clone()),
            language => run.language.to_string(),
            verdict => run.verdict.filter(shown).map(Verdict::code),
            rejudging => run.waiting && run.verdict.is_some(),
        }
    }

    pub fn message_view(&self, message: &Message) -> Value {
        let asker = message.team.as_deref();
        let is_own = asker.is_some() && asker == self.member().map(|team| team.id.as_str());
        context! {
            id => message.id,
            time => Serde(self.settings().schedule.elapsed(message.at)),
            // Other teams are not told who asked.
            team => asker.filter(|_| self.is_staff()).map(|id| self.team_name(id)),
            is_own,
            letter => message.letter.as_deref(),
            question => message.question.as_deref(),
            answer => message.answer.as_deref(),
            public => message.public,
            is_withdrawn => message.withdrawn.is_some(),
            withdrawn_text => message.withdrawn.as_deref().filter(|_| self.is_staff()),
        }
    }

    /// How many of a problem's verdicts came from other tests than it has now. For the judge alone.
    pub fn outdated(&self, letter: &str) -> usize {
        let (true, Ok(edition)) = (self.is_staff(), self.problem(letter)) else { return 0 };
        self.runs().filter(|run| run.problem == letter && run.is_older_than(&edition.id)).count()
    }

    /// The same for each problem that has any, by its letter.
    pub fn all_outdated(&self) -> Vec<(String, usize)> {
        let counts =
            self.settings().letters().into_iter().map(|it| (it.clone(), self.outdated(&it)));
        counts.filter(|(_, count)| *count > 0).collect()
    }

    /// How many runs may yet change the standings. For the judge alone.
    pub fn unjudged(&self) -> usize {
        let is_open = |run: &&StoredRun| run.waiting || run.verdict == Some(Verdict::JudgeError);
        if self.is_staff() { self.runs().filter(is_open).count() } else { 0 }
    }

    fn team_name(&self, id: &str) -> String {
        let team = self.settings().teams.iter().find(|team| team.id == id);
        team.map_or(id, |team| &team.name).to_owned()
    }
}
