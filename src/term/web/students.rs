//! The teacher's list of students, with every score, and new passwords.

use super::{Visit, views};
use crate::server::{Account, Change, PasswordSheet, Reply, Watched};
use axum::Form;
use minijinja::{Value, context, value::Serde};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct NewPassword {
    token: String,
    id: String,
}

pub async fn list(visit: Visit) -> Reply {
    visit.require_staff()?;
    visit.site.clone().blocking(move |_| Ok(render(&visit))).await?
}

fn render(visit: &Visit) -> Reply {
    let assignments = &visit.snapshot.term.assignments;
    let editions =
        assignments.iter().map(|it| visit.problem(it.name())).collect::<Result<Vec<_>, _>>()?;
    let row = |student: &Account| {
        let cells = assignments.iter().zip(&editions).map(|(assignment, edition)| {
            let work = visit.snapshot.work(assignment, student);
            let score = views::score(&work, edition, work.counting());
            context! { score, address => views::decision_address(assignment, student) }
        });
        let has_password = visit.has_password(&student.id);
        context! { cells => cells.collect::<Vec<_>>(), has_password, ..Value::from(Serde(student)) }
    };
    let content = context! {
        titles => editions.iter().map(|it| it.problem().title.clone()).collect::<Vec<_>>(),
        students => visit.students().map(row).collect::<Vec<_>>(),
    };
    visit.page_watching(Watched::Everyone, "students.html", content)
}

pub async fn new_password(visit: Visit, Form(form): Form<NewPassword>) -> Reply {
    visit.require_staff()?;
    visit.require_own_form(&form.token)?;
    let student = Account::find(&visit.snapshot.term.students, &form.id, "student")?;
    let sheet = PasswordSheet::draw(vec![student.clone()]);
    let content = context! { slip => Serde(&sheet.json()[0]) };
    visit.site.change(Change::Logins, move |site| sheet.store(site.store())).await?;
    visit.page("password.html", content)
}
