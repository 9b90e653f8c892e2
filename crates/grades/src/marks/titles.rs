//! A marks sheet's titles, such as `Style (10)`, which say what its marks were given out of.

use crate::figure::Figure;
use crate::people::People;
use seedjudge_core::model::text::{points, visible};
use seedjudge_core::model::{InputError, Mark, Marks};

pub fn title(item: &Mark) -> String {
    format!("{} ({})", item.name, points(item.max_points))
}

pub fn is_title_of(title: &str, name: &str) -> bool {
    let (title, name) = (title.to_lowercase(), name.to_lowercase());
    title == name || name_and_points(&title).is_some_and(|(own, _)| own == name)
}

fn name_and_points(title: &str) -> Option<(&str, f64)> {
    let (name, points) = title.strip_suffix(')')?.rsplit_once(" (")?;
    Some((name, Figure::parse(points)?.value))
}

/// The titles of the columns that hold marks for no item. Refuses marks whose item has other points
/// now, or seems to have been renamed, since only the teacher knows what they are worth.
pub fn stray_columns(people: &People, rubric: &Marks) -> Result<Vec<String>, InputError> {
    let titles = &people.header.cells;
    let lacks_column = |item: &&Mark| !titles.iter().any(|it| is_title_of(it, &item.name));
    let new_titles: Vec<_> = rubric.items.iter().filter(lacks_column).map(title).collect();
    let mut stray = Vec::new();
    for (column, known) in titles.iter().enumerate() {
        let has_marks = people.rows.iter().any(|row| Figure::parse(row.cell(column)).is_some());
        let (Some((name, out_of)), true) = (name_and_points(known), has_marks) else { continue };
        let refusal = |cause: &str, hint: String| {
            let cause = format!("the column `{known}` has marks, but {cause}");
            Err(people.table.error(people.header, visible(cause)).with_hint(visible(hint)))
        };
        match rubric.items.iter().find(|item| is_title_of(known, &item.name)) {
            Some(item) if item.name != *known && points(out_of) != points(item.max_points) => {
                return refusal(
                    &format!("that item now has {} points", points(item.max_points)),
                    format!("check its marks, and change its title to `{}`", title(item)),
                );
            }
            Some(_) => {}
            None if new_titles.is_empty() => stray.push(known.clone()),
            None => {
                return refusal(
                    "the rubric has no such item",
                    format!(
                        "if it was renamed, change its title to `{}`; to keep it as a column of \
                         your own, change it to `{name}`",
                        new_titles.join("` or `")
                    ),
                );
            }
        }
    }
    Ok(stray)
}
