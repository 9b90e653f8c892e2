//! A student asks about a hand-in or for a second look, and the staff answer from one list.

use super::fields::{Fields, field};
use super::{Visit, receipt, views};
use crate::course::work::Work;
use crate::extract::{Number, typed_text};
use crate::store::{Answer, NewRequest, Request};
use crate::{Account, Change, Refusal, Reply};
use axum::Form;
use axum::response::{IntoResponse, Redirect};
use minijinja::{Value, context, value::Serde};

/// For one student on one assignment, so that nobody can flood the list.
const MOST_OPEN: u32 = 3;

pub async fn ask(visit: Visit, Number(id): Number, Form(fields): Form<Fields>) -> Reply {
    let (work, run) = visit.hand_in(id)?;
    visit.require_own_form(field(&fields, "token"))?;
    let add = || {
        let (text, student) = (&required_text(&fields)?, &work.student.id);
        visit.site.questions.count(student, "requests")?;
        let (is_second_look, sending) =
            (field(&fields, "kind") == "look", field(&fields, "sending"));
        let request = NewRequest { run, is_second_look, text, sending };
        let change = Change::RunsOf(student.clone());
        if !visit.site.change(change, |store| store.add_request(&request, MOST_OPEN))? {
            return Err(Refusal::bad(format!(
                "You have {MOST_OPEN} requests open on this assignment. Wait for an answer first."
            )));
        }
        Ok(())
    };
    if let Err(refusal) = add() {
        let content = context! { typed => Serde(&fields), ..receipt::content(&visit, id)? };
        return visit.page_refusing(refusal, "receipt.html", content);
    }
    Ok(Redirect::to(&format!("/hand-ins/{id}")).into_response())
}

pub async fn list(visit: Visit) -> Reply {
    visit.page("requests.html", content(&visit))
}

fn content(visit: &Visit) -> Value {
    let open = open(visit).into_iter().filter_map(|(student, it)| view(visit, student, it));
    context! { requests => open.collect::<Vec<_>>() }
}

pub async fn answer(visit: Visit, Number(id): Number, Form(fields): Form<Fields>) -> Reply {
    visit.require_own_form(field(&fields, "token"))?;
    let (_, request) = all(&visit).find(|(_, it)| it.id == id).ok_or_else(Refusal::not_found)?;
    let answered = visit.decide(visit.assignment(&request.problem)?, |deciding| {
        let (text, by) = (required_text(&fields)?, visit.marker()?.account.name.clone());
        match deciding.answer(id)? {
            Some(first) if first.text == text => Ok(()),
            Some(Answer { by, text, .. }) => {
                Err(Refusal::conflict(format!("{by} has answered this already: {text}")).into())
            }
            None => {
                let answer = Answer { text, by, at: visit.now };
                Ok(deciding.set_answer(&request.account, id, Some(answer))?)
            }
        }
    });
    if let Err(refusal) = answered {
        let typed = context! { id, text => field(&fields, "text") };
        return visit.page_refusing(
            refusal,
            "requests.html",
            context! { typed, ..content(&visit) },
        );
    }
    Ok(Redirect::to("/requests").into_response())
}

fn required_text(fields: &Fields) -> Result<String, Refusal> {
    let text = typed_text(field(fields, "text"))?;
    if text.is_empty() {
        return Err(Refusal::bad("Write something first."));
    }
    Ok(text)
}

fn all(visit: &Visit) -> impl Iterator<Item = (&Account, &Request)> {
    let of = |student| visit.snapshot.requests_of(student).iter().map(move |it| (student, it));
    visit.students().flat_map(of).filter(|(_, it)| visit.assignment(&it.problem).is_ok())
}

/// The oldest first.
pub fn open(visit: &Visit) -> Vec<(&Account, &Request)> {
    let mut open = Vec::from_iter(all(visit).filter(|(_, it)| it.answer.is_none()));
    open.sort_by_key(|(_, it)| it.id);
    open
}

/// On any of its hand-ins.
pub fn of_work(visit: &Visit, work: &Work) -> Vec<Value> {
    let own = visit.snapshot.requests_of(work.student).iter();
    let own = own.filter(|it| it.problem == work.assignment.name());
    own.filter_map(|it| view(visit, work.student, it)).collect()
}

fn view(visit: &Visit, student: &Account, request: &Request) -> Option<Value> {
    let (assignment, edition) =
        (visit.assignment(&request.problem).ok()?, visit.problem(&request.problem).ok()?);
    let work = visit.work(assignment, student);
    let run = work.runs.iter().find(|run| run.id == request.run);
    Some(context! {
        id => request.id,
        student => views::who(assignment, student),
        title => edition.problem().title.as_str(),
        run => run.map(|run| context! { id => run.id, attempt => work.attempt(run) }),
        time => assignment.shown(request.at, false),
        is_second_look => request.is_second_look,
        is_held => visit.snapshot.is_held(assignment),
        text => request.text.as_str(),
        answer => Serde(&request.answer),
    })
}
