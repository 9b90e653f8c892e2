//! The keys that only a course uses: `[late]` and `[[rubric]]`.

use super::keys::ProblemFile;
use seedjudge_core::model::{InputError, LatePolicy, Mark, Marks};
use seedjudge_core::toml_file::TomlFile;

pub fn late(toml: TomlFile, file: &ProblemFile) -> Result<Option<LatePolicy>, InputError> {
    match &file.late {
        Some(late) if late.due.is_none() => {
            let hint = "add a line like due = \"2027-02-08 23:59[Europe/Berlin]\"";
            Err(toml.error(late, "[late] does not say when the work is due", hint))
        }
        late => Ok(late.as_deref().cloned()),
    }
}

pub fn rubric(toml: TomlFile, file: &ProblemFile) -> Result<Marks, InputError> {
    let mut taken = Marks::OWN_COLUMNS.map(String::from).to_vec();
    let mut items = Vec::new();
    for item in file.rubric.iter().flatten() {
        let name = item.name.trim();
        if name.is_empty() || taken.contains(&name.to_lowercase()) {
            let cause = format!("a rubric item cannot be called `{name}`");
            let hint = format!("give it a name that is none of {}", taken.join(", "));
            return Err(toml.error(item, cause, hint));
        }
        taken.push(name.to_lowercase());
        items.push(Mark { name: name.to_owned(), points: None, max_points: item.points.0 });
    }
    Ok(Marks { items, ..Marks::default() })
}
