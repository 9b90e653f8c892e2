//! Lowering `hand_in`, which holds for the teacher's solutions too.

use super::keys::ProblemFile;
use crate::problem::{Problem, Tool};
use crate::program::handed_in;
use seedjudge_core::compare::is_valid_glob;
use seedjudge_core::intake::Wanted;
use seedjudge_core::model::InputError;
use seedjudge_core::toml_file::TomlFile;

pub fn read(toml: TomlFile, file: &ProblemFile) -> Result<Vec<String>, InputError> {
    let Some(list) = &file.hand_in else { return Ok(Vec::new()) };
    let hint = "name files as they lie in a student's folder: hand_in = [\"lab.py\", \"src/*.c\"]";
    if list.is_empty() {
        return Err(toml.error(list, "`hand_in` names no file", hint));
    }
    let mut paths = Vec::new();
    for written in list.iter() {
        let path = written.trim_start_matches("./").replace('\\', "/");
        let path = if path.ends_with('/') { format!("{path}**/*") } else { path };
        if path.split('/').any(|part| part.is_empty() || part.starts_with('.')) {
            let cause = format!("`{}` is hidden, or outside a student's folder", **written);
            return Err(toml.error(written, cause, hint));
        }
        if !is_valid_glob(&path) {
            return Err(toml.error(written, format!("`{path}` is not a pattern"), hint));
        }
        paths.push(path);
    }
    Ok(paths)
}

/// A reference or a mistake with only the files that count. One that is a single file has any name.
pub fn placed(problem: &Problem, mut tool: Tool) -> Result<Tool, InputError> {
    let support = tool.files.split_off(tool.own_files);
    if let [only] = &mut tool.files[..]
        && let Some(name) = Wanted(&problem.build.hand_in).name_for(&only.path)
    {
        only.path = name;
    }
    tool.files = handed_in(problem, &tool.files).map_err(|why| {
        InputError::in_file(&tool.path, why).with_hint("`hand_in` holds for your solutions too")
    })?;
    tool.own_files = tool.files.len();
    let is_free = |path: &String| tool.files.iter().all(|own| own.path != *path);
    let support: Vec<_> = support.into_iter().filter(|file| is_free(&file.path)).collect();
    tool.files.extend(support);
    Ok(tool)
}
