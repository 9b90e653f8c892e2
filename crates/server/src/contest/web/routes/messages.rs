//! Questions, answers and announcements.

use crate::contest::web::Visit;
use crate::extract::{Confirmation, Number, TEXT_LIMIT, typed_text};
use crate::store::NewMessage;
use crate::upload::new_sending;
use crate::{Change, Refusal, Reply};
use axum::Form;
use axum::response::{IntoResponse, Redirect};
use minijinja::{Value, context};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Writing {
    token: String,
    sending: String,
    text: String,
    /// A letter, or empty for the contest as a whole.
    problem: String,
    /// Present when an answer goes to every team.
    public: Option<String>,
}

pub async fn list(visit: Visit) -> Reply {
    visit.page("messages.html", content(&visit))
}

/// A team's question, or the judge's announcement.
pub async fn send(visit: Visit, Form(form): Form<Writing>) -> Reply {
    let team = visit.member().map(|team| team.id.clone());
    let text = match form.checked(&visit).and_then(|text| count_question(&visit).map(|()| text)) {
        Ok(text) => text,
        Err(refusal) => return refuse(&visit, refusal, form),
    };
    let letter = visit.settings().listed_problem(&form.problem).ok().map(|it| it.key.clone());
    let start = visit.settings().schedule.start;
    let message = NewMessage { team, letter, text, sending: form.sending };
    visit.site.change(Change::Any, |store| store.add_message(&message, start))?;
    Ok(Redirect::to("/messages").into_response())
}

pub async fn answer(visit: Visit, Number(id): Number, Form(form): Form<Writing>) -> Reply {
    let (text, public) = (form.checked(&visit)?, form.public.is_some());
    if !visit.site.change(Change::Any, |store| store.answer(id, &text, public))? {
        let refusal = Refusal::bad("That question has an answer already. Yours can be announced.");
        return refuse(&visit.renewed(), refusal, form);
    }
    Ok(Redirect::to("/messages").into_response())
}

pub async fn withdraw(visit: Visit, Number(id): Number, Form(form): Form<Confirmation>) -> Reply {
    visit.require_own_form(&form.token)?;
    visit.site.change(Change::Any, |store| store.withdraw(id))?;
    Ok(Redirect::to("/messages").into_response())
}

fn content(visit: &Visit) -> Value {
    let messages: Vec<_> = visit.messages().map(|message| visit.message_view(message)).collect();
    context! { messages, text_limit => TEXT_LIMIT, sending => new_sending() }
}

fn refuse(visit: &Visit, refusal: Refusal, form: Writing) -> Reply {
    let typed = context! { text => form.text, problem => form.problem };
    visit.page_refusing(refusal, "messages.html", context! { typed, ..content(visit) })
}

fn count_question(visit: &Visit) -> Result<(), Refusal> {
    visit.member().map_or(Ok(()), |team| visit.site.questions.count(&team.id, "questions"))
}

impl Writing {
    fn checked(&self, visit: &Visit) -> Result<String, Refusal> {
        visit.require_own_form(&self.token)?;
        if self.text.trim().is_empty() {
            return Err(Refusal::bad("The message is empty."));
        }
        typed_text(&self.text)
    }
}
