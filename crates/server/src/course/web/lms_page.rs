//! The teacher's page on the LMS: its set-up, who is who, and which grades have arrived.

use super::fields::{Fields, field};
use super::{Visit, views};
use crate::course::assignment::Assignment;
use crate::course::lms::accounts::{Accounts, Choice, choose};
use crate::course::lms::columns::{Column, Placement};
use crate::course::lms::person::{Doubt, Person, Tie};
use crate::course::lms::scores::{self, Cell, Delivery, Wanted};
use crate::course::lms::tool::Tool;
use crate::course::lms::{Connection, Errand, LinkedCourse, registration, scopes, worker};
use crate::staff::{id_in, is_staff_login};
use crate::store::LmsRecord;
use crate::{Account, Refusal, Reply, ServerError, Watched};
use axum::Form;
use axum::response::{IntoResponse, Redirect};
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::text::points;
use std::collections::HashSet;
use tokio::task::block_in_place;

pub async fn page(visit: Visit) -> Reply {
    visit.page_watching(Watched::Everyone, "lms.html", content(&visit)?)
}

pub async fn act(visit: Visit, Form(fields): Form<Fields>) -> Reply {
    visit.require_own_form(field(&fields, "token"))?;
    let (site, lms, store) = (&visit.site, &visit.site.memory.lms, visit.site.store());
    if !visit.settings().has_lms {
        return Err(Refusal::not_found());
    }
    if let Some(name) = fields.get("column") {
        let ask = |all: &mut Vec<Placement>| {
            let placement = all.iter_mut().find(|it| it.assignment.as_ref() == Some(name));
            placement.map(|it| it.wants_column = true)
        };
        site.blocking(|| store.change_lms_records(ask))?.ok_or_else(Refusal::not_found)?;
    } else if let Some(key) = fields.get("part") {
        choose(site, &[(key, Choice::NotThisOne)])?;
    } else {
        match field(&fields, "do") {
            "join" => {
                if let Err(refusal) = choose(site, &choices(&fields)) {
                    let content = context! { typed => Serde(&fields), ..content(&visit)? };
                    return visit.page_refusing(refusal, "lms.html", content);
                }
            }
            "resend" => {
                let forget = |all: &mut Vec<Delivery>| all.iter_mut().for_each(Delivery::forget);
                site.blocking(|| store.change_lms_records(forget))?;
            }
            "unlink" => {
                site.blocking(|| LinkedCourse::unlink(store))?;
                site.blocking(|| worker::start_over(site))?;
            }
            "read" => lms.roster.hurry(),
            _ => return Err(Refusal::unreadable()),
        }
    }
    lms.columns.hurry();
    lms.scores.hurry();
    block_in_place(|| worker::announce(site));
    Ok(Redirect::to("/lms").into_response())
}

/// A person whose field is empty is left for later.
fn choices(fields: &Fields) -> Vec<(&str, Choice<'_>)> {
    let mut choices = Vec::new();
    for (name, value) in fields {
        let choice = match value.strip_prefix("is ") {
            Some(login) => Choice::Account(login),
            None if value == "new" => Choice::NewAccount,
            None => continue,
        };
        choices.extend(name.strip_prefix("who ").map(|key| (key, choice)));
    }
    choices
}

fn content(visit: &Visit) -> Result<Value, Refusal> {
    let (site, course) = (&visit.site, visit.settings());
    let tool: Tool = site.blocking(|| site.store().lms_record())?.ok_or_else(Refusal::not_found)?;
    let errand = |it: &Errand| {
        let state = it.state();
        let time = state.succeeded.map(|at| course.assignments[0].shown(at, true));
        context! { time, trouble => state.trouble }
    };
    site.blocking(|| {
        let (connection, lms) = (Connection::read(course, site.store())?, &site.memory.lms);
        let linked = connection.as_ref().and_then(|it| it.course.as_ref());
        let may = |scope| linked.is_some_and(|it| it.scopes.contains(scope));
        Ok(context! {
            registration => tool.registration_address(),
            by_hand => Serde(registration::by_hand(&tool)),
            issuer => connection.as_ref().map(|it| it.platform.issuer.as_str()),
            linked => linked.map(|it| it.title.as_str()),
            has_roster => may(scopes::ROSTER),
            may_make_columns => may(scopes::COLUMNS),
            roster => errand(&lms.roster),
            columns => errand(&lms.columns),
            scores => errand(&lms.scores),
            assignments => grades(visit)?,
            ..people(visit)?
        })
    })
}

fn people(visit: &Visit) -> Result<Value, ServerError> {
    let accounts = Accounts::read(&visit.site)?;
    let mut people: Vec<Person> = visit.site.store().lms_records()?;
    people.sort_by_cached_key(|it| it.shown_name().to_lowercase());
    let present = people.iter().filter(|it| !it.has_left);
    let taken: HashSet<_> = present.filter_map(|it| it.login.as_deref()).collect();
    let free = accounts.known.iter().filter(|it| !taken.contains(&*it.login)).map(|it| {
        let (login, name) = (it.login.as_str(), it.name.as_str());
        context! { login, id => id_in(login), name, is_listed => it.is_listed, is_staff => is_staff_login(login) }
    });
    let view = |it: &Person| {
        let (why, likely) = match &it.tie {
            Tie::InDoubt(doubt, logins) => (doubt.words(), &logins[..]),
            Tie::Parted => ("You have parted them from their account.", &[][..]),
            Tie::SameId => ("the same id", &[][..]),
            Tie::ByTeacher => ("a teacher's choice", &[][..]),
            Tie::NewAccount => ("made for them", &[][..]),
        };
        // A namesake must never get a role, or a former student's work, by one press for all.
        let is_staff = it.is_staff(accounts.has_roster());
        let is_plain =
            |login: &String| accounts.is_listed(login) && is_staff_login(login) == is_staff;
        let is_only_alike = matches!(it.tie, Tie::InDoubt(Doubt::OnlyAlike, _));
        context! {
            key => it.key(),
            name => it.shown_name(),
            aliases => Serde(Vec::from_iter(it.profile.aliases.iter().filter(|it| !it.is_empty()))),
            role => Serde(it.role(accounts.has_roster())),
            has_left => it.has_left,
            id => it.login.as_deref().map(id_in),
            likely => Serde(likely),
            may_be_filled_in => is_only_alike && likely.iter().all(is_plain),
            why,
        }
    };
    Ok(
        context! { people => people.iter().map(view).collect::<Vec<_>>(), free => free.collect::<Vec<_>>() },
    )
}

fn grades(visit: &Visit) -> Result<Vec<Value>, ServerError> {
    let store = visit.site.store();
    let (columns, placements) = (store.lms_records::<Column>()?, store.lms_records::<Placement>()?);
    let cells = scores::cells(&visit.site, &visit.snapshot, &columns)?;
    let of_assignment = |assignment: &Assignment| {
        let name = assignment.name();
        let placement = placements.iter().find(|it| it.assignment.as_deref() == Some(name));
        let column = |column: &Column| {
            let own = cells.iter().filter(|cell| cell.column.url == column.url);
            let own = own.filter(|it| it.wanted != Wanted::NotHandedIn || it.is_owed());
            let rows =
                Vec::from_iter(own.filter_map(|cell| Some(row(assignment, cell.student?, cell))));
            context! { label => column.label.as_str(), most => column.most, rows }
        };
        context! {
            name,
            title => visit.site.served.grader.edition(name).map(|it| it.problem().title.clone()),
            is_placed => placement.is_some(),
            wants_column => placement.is_some_and(|it| it.wants_column),
            columns => columns.iter().filter(|it| it.assignment == name).map(column).collect::<Vec<_>>(),
        }
    };
    Ok(visit.settings().assignments.iter().map(of_assignment).collect())
}

fn row(assignment: &Assignment, student: &Account, cell: &Cell) -> Value {
    let last = cell.last.as_ref();
    let mut words = match cell.wanted {
        Wanted::Number(given, most) => format!("{} of {}", points(given), points(most)),
        Wanted::Held => "the marks are held".into(),
        Wanted::NoPoints => "the problem has no points".into(),
        Wanted::NotHandedIn => "nothing is handed in".into(),
        Wanted::NoScore(why) => why.words().into(),
    };
    let is_number = matches!(cell.wanted, Wanted::Number(..));
    let state = if cell.user.is_none() {
        words += "; nobody in the LMS has this account";
        "not sent"
    } else if cell.is_owed() {
        words += if is_number { "" } else { "; the number that was sent is being taken away" };
        words.extend(last.and_then(|it| it.trouble.as_ref()).map(|why| format!("; {why}")));
        "waiting"
    } else if let Some(last) = last.filter(|_| is_number) {
        words += &format!(", on {}", assignment.shown(last.at, true));
        "arrived"
    } else {
        let kept = last.and_then(|it| it.number);
        words.extend(kept.map(|(given, _)| format!("; {} was sent before", points(given))));
        "not sent"
    };
    context! { student => views::who(assignment, student), state, words }
}
