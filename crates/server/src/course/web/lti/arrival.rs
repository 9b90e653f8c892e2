//! The LMS has said who is there: the launch, linking the course on the first one, and signing in.

use super::login::BROWSER_COOKIE;
use super::{connection, explaining, page, picking};
use crate::course::lms::accounts::change_people;
use crate::course::lms::launch::{Launch, Purpose};
use crate::course::lms::person::{LmsRole, Person};
use crate::course::lms::{Connection, LinkedCourse, again, columns, origin_of, worker};
use crate::course::web::fields::{Fields, field};
use crate::course::web::{Visit, views};
use crate::session::SESSION_LIFE;
use crate::templates::segment;
use crate::visit::cookie_in;
use crate::{Refusal, Reply, Role, ServerError};
use axum::Form;
use axum::extract::Query;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect};
use jiff::{SignedDuration, Timestamp};
use minijinja::{Value, context};
use seedjudge_core::model::text::{shortened, visible};

/// A roster need not show that someone has lost their role: Moodle's lists a non-editing teacher as
/// a learner before and after. So the LMS has to vouch for the staff again on each working day.
const STAFF_SESSION_LIFE: SignedDuration = SignedDuration::from_hours(12);

pub async fn launch(visit: Visit, Form(sent): Form<Fields>) -> Reply {
    explaining(&visit, || {
        let (connection, lms) = (connection(&visit)?, &visit.site.memory.lms);
        let (token, state) = (field(&sent, "id_token"), field(&sent, "state"));
        if token.is_empty() {
            // Only after this check are the words the LMS's.
            lms.states.check(state, visit.now)?;
            let code = visible(shortened(field(&sent, "error"), 40));
            return Err(again(&format!("The LMS did not sign you in (`{code}`).")));
        }
        let launch =
            visit.site.blocking(|| Ok(lms.verify(&connection, token, state, visit.now)))??;
        match connection.course {
            Some(_) => admit(&visit, &connection, launch),
            None if launch.role == LmsRole::Teacher => {
                ask_to_link(&visit, &connection, launch, context! {})
            }
            None => Err(Refusal::forbidden("Your teacher has not linked this course yet.")),
        }
    })
}

/// The LMS's own pages, which alone may frame a page on which something is decided.
pub fn lms_origins(connection: &Connection, launch: &Launch) -> String {
    let mut origins = connection.origins.clone();
    if let Purpose::Pick { return_url, .. } = &launch.purpose {
        origins.extend(origin_of(return_url));
    }
    Vec::from_iter(origins).join(" ")
}

fn ask_to_link(visit: &Visit, connection: &Connection, launch: Launch, more: Value) -> Reply {
    let (origins, title) = (lms_origins(connection, &launch), launch.course.title.clone());
    let who = launch.profile.name.clone();
    let ticket = visit.site.memory.lms.states.set_aside(launch, visit.now);
    page(visit, &origins, context! { linking => context! { ticket, title, who }, ..more })
}

/// A teacher's password shows that this course of the LMS is the one that we serve.
pub async fn link(visit: Visit, Form(sent): Form<Fields>) -> Reply {
    explaining(&visit, || {
        let (site, before) = (&visit.site, connection(&visit)?);
        let launch = site.memory.lms.states.take(field(&sent, "ticket"), visit.now)?;
        let login =
            visit.login_of(field(&sent, "id"), field(&sent, "password")).and_then(|login| {
                let mut teachers =
                    visit.settings().staff.iter().filter(|it| it.role == Role::Teacher);
                let teacher = teachers.find(|it| it.account.login == login);
                teacher.ok_or_else(|| Refusal::forbidden("Only a teacher can link the course."))
            });
        if let Err(Refusal { status, message }) = login {
            let typed = context! { refusal => message, id => field(&sent, "id") };
            return Ok((status, ask_to_link(&visit, &before, launch, typed)?).into_response());
        }
        if !site.blocking(|| launch.course.clone().link(&before.platform, site.store()))? {
            return Err(Refusal::conflict("Another course of the LMS has been linked meanwhile."));
        }
        site.blocking(|| worker::start_over(site))?;
        admit(&visit, &connection(&visit)?, launch)
    })
}

fn admit(visit: &Visit, connection: &Connection, launch: Launch) -> Reply {
    if !visit.site.blocking(|| take_note(visit, &launch))? {
        return Err(Refusal::forbidden(
            "The LMS's roster has you as staff, but it has sent you as a student. If you have switched \
             your role, switch back. If your role has changed, try again in a minute.",
        ));
    }
    if matches!(launch.purpose, Purpose::Pick { .. }) {
        return picking::choices(visit, connection, &launch);
    }
    // A browser keeps our cookie from a form that another site sends, but not from where that leads.
    let ticket = visit.site.memory.lms.states.set_aside(launch, visit.now);
    Ok(Redirect::to(&format!("/lti/enter?ticket={ticket}")).into_response())
}

/// Stores what the launch tells of the course, its columns and the person. False if the roster
/// has a student's launch as one of the staff.
fn take_note(visit: &Visit, launch: &Launch) -> Result<bool, ServerError> {
    let (site, told) = (&visit.site, &launch.course);
    let (lms, store) = (&site.memory.lms, site.store());
    let has_changed = store.change_lms_records(|linked: &mut Vec<LinkedCourse>| {
        let before = linked.clone();
        linked.iter_mut().for_each(|course| course.update(told));
        *linked != before
    })?;
    if columns::learn_from(launch, store)? || has_changed {
        lms.columns.hurry();
    }
    // Nearly every launch ends here, and a whole class may click at once.
    if !has_changed && store.lms_records::<Person>()?.iter().any(|it| it.is_as_in(launch)) {
        return Ok(true);
    }
    let (listed, is_taken) = change_people(site, |people, accounts| {
        if !accounts.is_linked_to(told) {
            return (None, true);
        }
        let person = Person::find(people, told, &launch.profile);
        let is_taken = launch.role > LmsRole::Student || person.listed <= Some(LmsRole::Student);
        if is_taken {
            (person.launched, person.has_left) = (Some((launch.role, Timestamp::now())), false);
        }
        (person.listed, is_taken)
    })?;
    if has_changed || listed != Some(launch.role) {
        lms.roster.hurry();
    }
    Ok(is_taken)
}

pub async fn enter(visit: Visit, headers: HeaderMap, Query(sent): Query<Fields>) -> Reply {
    explaining(&visit, || {
        let (site, states) = (&visit.site, &visit.site.memory.lms.states);
        let launch = states.take(field(&sent, "ticket"), visit.now)?;
        if !cookie_in(&headers, BROWSER_COOKIE).is_some_and(|it| states.began_in(&launch.state, it))
        {
            return Err(again(
                "This sign-in began in another browser, or in a frame that keeps no cookies. It needs a \
                 tab of its own.",
            ));
        }
        let mut people = site.blocking(|| site.store().lms_records())?;
        let person = Person::find(&mut people, &launch.course, &launch.profile);
        let login = person.login.as_ref().ok_or_else(|| {
            Refusal::forbidden(
                "You may have an account here already, and a teacher has to say whether it is yours. \
                 They can see that on their page \"LMS\". Until then, a password still works.",
            )
        })?;
        let is_staff = visit.settings().staff.iter().any(|it| it.account.login == *login);
        let life = if is_staff { STAFF_SESSION_LIFE } else { SESSION_LIFE };
        visit.sign_in(login, life, &destination(&visit, &launch.purpose, is_staff)?)
    })
}

fn destination(visit: &Visit, purpose: &Purpose, is_staff: bool) -> Result<String, Refusal> {
    let Purpose::Open { assignment: Some(name), .. } = purpose else { return Ok("/".into()) };
    let assignment = visit.settings().assignment(name).ok_or_else(|| {
        let name = visible(shortened(name, 60));
        Refusal::forbidden(format!("This link is for `{name}`, which the course does not have."))
    })?;
    Ok(match () {
        _ if is_staff => views::class_address(assignment),
        _ if assignment.has_opened(visit.now) => format!("/assignments/{}", segment(name)),
        // The list says when it opens.
        _ => "/".into(),
    })
}
