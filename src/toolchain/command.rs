//! Filling in a description's command lines.

use super::plan::BuildPlan;

pub const OUTPUT: &str = "seedjudge-program";

/// `path` takes the place of the command's name.
pub fn line(path: &str, template: &[String], plan: BuildPlan) -> Vec<String> {
    let main = never_an_option(plan.units().next().unwrap_or_default());
    let mut line = vec![path.to_owned()];
    for word in template.iter().skip(1) {
        match word.as_str() {
            "{sources}" => line.extend(plan.units().map(never_an_option)),
            "{flags}" => line.extend_from_slice(plan.flags),
            // The student's name for a file goes in last, so that nothing in it is filled in.
            _ => line.push(word.replace("{output}", OUTPUT).replace("{main}", &main)),
        }
    }
    line
}

/// A student may call a file `-o.c` or `@flags.c`.
pub fn never_an_option(path: &str) -> String {
    if path.starts_with(['-', '@']) { format!("./{path}") } else { path.to_owned() }
}

pub fn words(list: &[&str]) -> Vec<String> {
    list.iter().map(|&word| word.to_owned()).collect()
}
