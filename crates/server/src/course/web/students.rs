//! The teacher's list of students, with every score, and new passwords.

use super::{Visit, views};
use crate::{Account, Refusal, Reply, Watched};
use axum::Form;
use axum::extract::Query;
use minijinja::{Value, context, value::Serde};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct NewPassword {
    token: String,
    id: String,
}

/// The version of the password that the student had when the list was drawn.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Replaced {
    replaces: String,
}

pub async fn list(visit: Visit) -> Reply {
    visit.require_staff()?;
    visit.site.blocking(|| Ok(render(&visit)))?
}

fn render(visit: &Visit) -> Reply {
    let assignments = &visit.snapshot.course.assignments;
    let editions =
        assignments.iter().map(|it| visit.problem(it.name())).collect::<Result<Vec<_>, _>>()?;
    let row = |student: &Account| {
        let cells = assignments.iter().zip(&editions).map(|(assignment, edition)| {
            let work = visit.snapshot.work(assignment, student);
            let score = views::score(&work, edition, work.counting());
            context! { score, address => views::decision_address(assignment, student) }
        });
        let password_version = visit.password_version(&student.id);
        context! { cells => cells.collect::<Vec<_>>(), password_version, ..Value::from(Serde(student)) }
    };
    let content = context! {
        titles => editions.iter().map(|it| it.problem().title.clone()).collect::<Vec<_>>(),
        students => visit.students().map(row).collect::<Vec<_>>(),
    };
    visit.page_watching(Watched::Everyone, "students.html", content)
}

pub async fn new_password(
    visit: Visit,
    Query(old): Query<Replaced>,
    Form(form): Form<NewPassword>,
) -> Reply {
    visit.require_staff_form(&form.token)?;
    let student = Account::find(&visit.snapshot.course.students, &form.id, "student")?;
    let password = visit.new_password(&student.id, &old.replaces)?.ok_or_else(|| {
        Refusal::conflict(
            "This student has been given another password since, and that one still works. \
             To replace it, load the list of students again.",
        )
    })?;
    visit.page("password.html", context! { student => Serde(student), password })
}
