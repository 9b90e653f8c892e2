//! Every student's score on every assignment, as a page and as a file.

use super::{Visit, views};
use crate::course::assignment::Assignment;
use crate::course::standing::{NoScore, Standing};
use crate::course::work::most_points;
use crate::staff::names_section;
use crate::templates::segment;
use crate::{Account, Edition, Refusal, Reply, Staff, Watched, problem_page};
use axum::extract::Query;
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::prose::spreadsheet_cell;
use seedjudge_core::model::text::points;
use seedjudge_grades::report::csv_bytes;
use seedjudge_grades::tidy;
use serde::Deserialize;
use std::sync::Arc;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Search {
    q: String,
}

struct Row<'a> {
    student: &'a Account,
    sections: String,
    /// One for each assignment.
    standings: Vec<Standing>,
}

impl Row<'_> {
    /// What is not handed in adds nothing.
    fn sum(&self) -> f64 {
        let add = |sum, standing: &Standing| match standing {
            Standing::Score { points, .. } => sum + points,
            _ => sum,
        };
        tidy(self.standings.iter().fold(0.0, add))
    }

    fn is_whole(&self) -> bool {
        !self.standings.iter().any(|it| matches!(it, Standing::NoScore(_)))
    }
}

fn editions(visit: &Visit) -> Result<Vec<Arc<Edition>>, Refusal> {
    visit.snapshot.course.assignments.iter().map(|it| visit.problem(it.name())).collect()
}

fn rows<'a>(visit: &'a Visit, editions: &[Arc<Edition>]) -> Vec<Row<'a>> {
    let course = &visit.snapshot.course;
    let row = |student: &'a Account| {
        let each = course.assignments.iter().zip(editions);
        let standings = each.map(|(it, edition)| visit.work(it, student).standing(edition));
        let sections = course.sections_of(&student.id).join(", ");
        Row { student, sections, standings: standings.collect() }
    };
    visit.students().map(row).collect()
}

pub async fn list(visit: Visit, Query(search): Query<Search>) -> Reply {
    let render =
        || visit.page_watching(Watched::Everyone, "students.html", content(&visit, &search.q)?);
    visit.site.blocking(|| Ok(render()))?
}

/// Rows that `search` does not find are there, and hidden.
pub fn content(visit: &Visit, search: &str) -> Result<Value, Refusal> {
    let (course, editions, words) =
        (&visit.snapshot.course, editions(visit)?, search.to_lowercase());
    let has_rubric = |index: usize| !editions[index].problem().rubric.is_empty();
    // A section such as `A` is also a letter of most names.
    let is_in_section = |student: &Account| {
        course.sections_of(&student.id).iter().any(|cell| names_section(cell, search))
    };
    let is_section = !search.trim().is_empty() && visit.students().any(is_in_section);
    let row = |row: Row| {
        let Row { student, sections, standings } = &row;
        let cell = |(index, standing): (usize, &Standing)| match *standing {
            Standing::Score { points, is_flagged } => context! { points, is_flagged },
            Standing::NotHandedIn => Value::from(()),
            Standing::NoScore(why) if why.waits_for_marks() && has_rubric(index) => {
                let work = visit.work(&course.assignments[index], student);
                let so_far = work.counting().and_then(|it| work.before_marks(&editions[index], it));
                context! { so_far, is_flagged => why != NoScore::Unmarked }
            }
            Standing::NoScore(why) => context! { why => why.words() },
        };
        let text = format!("{} {} {sections}", student.id, student.name).to_lowercase();
        context! {
            id => student.id.as_str(),
            name => student.name.as_str(),
            page => segment(&student.id),
            sections => sections.as_str(),
            cells => standings.iter().enumerate().map(cell).collect::<Vec<_>>(),
            total => row.sum(),
            is_whole => row.is_whole(),
            is_found => if is_section { is_in_section(student) } else { words.split_whitespace().all(|word| text.contains(word)) },
            password_version => visit.is_teacher().then(|| visit.password_version(student)),
        }
    };
    let column = |(assignment, edition): (&Assignment, &Arc<Edition>)| {
        context! {
            address => views::class_address(assignment),
            name => assignment.name(),
            title => edition.problem().title.as_str(),
            most => most_points(edition),
            is_held => visit.snapshot.is_held(assignment),
            is_dated => assignment.due.is_some(),
        }
    };
    let colleague = |it: &Staff| {
        context! {
            role => Serde(it.role),
            sections => it.sections.join(", "),
            password_version => visit.password_version(&it.account),
            ..Value::from(Serde(&it.account))
        }
    };
    Ok(context! {
        columns => course.assignments.iter().zip(&editions).map(column).collect::<Vec<_>>(),
        students => rows(visit, &editions).into_iter().map(row).collect::<Vec<_>>(),
        has_sections => !course.sections.is_empty(),
        staff => visit.is_teacher().then(|| course.staff.iter().map(colleague).collect::<Vec<_>>()),
        search,
    })
}

/// A score that is not known yet is an empty cell, and so is its total. A note says why.
pub async fn download(visit: Visit) -> Reply {
    let (assignments, editions) = (&visit.snapshot.course.assignments, editions(&visit)?);
    let mut titles = Vec::from(["id", "name", "section"].map(String::from));
    for (assignment, edition) in assignments.iter().zip(&editions) {
        let held = if visit.snapshot.is_held(assignment) { ", held" } else { "" };
        let title = format!("{} ({}{held})", assignment.name(), points(most_points(edition)));
        titles.push(spreadsheet_cell(&title));
    }
    let most = editions.iter().map(|edition| most_points(edition)).sum();
    titles.extend([format!("total ({})", points(most)), "note".into()]);
    let line = |row: Row| {
        let known = [&row.student.id, &row.student.name, &row.sections];
        let (mut cells, mut notes) = (Vec::from(known.map(|it| spreadsheet_cell(it))), Vec::new());
        for (assignment, standing) in assignments.iter().zip(&row.standings) {
            let (score, note) = match *standing {
                Standing::Score { points, is_flagged } => {
                    (Some(points), is_flagged.then_some("look at the override"))
                }
                Standing::NotHandedIn => (None, None),
                Standing::NoScore(why) => (None, Some(why.words())),
            };
            cells.push(score.map(points).unwrap_or_default());
            notes.extend(note.map(|note| format!("{}: {note}", assignment.name())));
        }
        let total = if row.is_whole() { points(row.sum()) } else { String::new() };
        cells.extend([total, spreadsheet_cell(&notes.join(". "))]);
        cells
    };
    let lines = visit.site.blocking(|| Ok(rows(&visit, &editions)))?.into_iter().map(line);
    let bytes = csv_bytes([titles].into_iter().chain(lines), ',');
    Ok(problem_page::download("scores.csv", "text/csv", bytes))
}
