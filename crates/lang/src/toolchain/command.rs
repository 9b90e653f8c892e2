//! Filling in a description's command lines.

use super::plan::BuildPlan;
use seedjudge_core::model::Description;
use std::collections::BTreeMap;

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

/// The description's variables, over the `usual` ones.
pub fn environment(language: &Description, usual: &[(&str, &str)]) -> Vec<String> {
    let own = language.environment.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    // A runtime that holds OpenSSL, as Node.js does, stops if it may not read the system's settings.
    let always = [("TMPDIR", "."), ("OPENSSL_CONF", "/dev/null")];
    let all: BTreeMap<_, _> = always.iter().chain(usual).copied().chain(own).collect();
    all.into_iter().map(|(name, value)| format!("{name}={value}")).collect()
}

/// Fills in `{memory}` and `{stack}`, within what runtimes accept.
pub fn with_memory(word: &str, bytes: u64) -> String {
    let memory = (bytes >> 20).max(16);
    word.replace("{memory}", &memory.to_string())
        .replace("{stack}", &(memory / 2).min(1024).to_string())
}

/// A student may call a file `-o.c` or `@flags.c`.
pub fn never_an_option(path: &str) -> String {
    if path.starts_with(['-', '@']) { format!("./{path}") } else { path.to_owned() }
}

pub fn words(list: &[&str]) -> Vec<String> {
    list.iter().map(|&word| word.to_owned()).collect()
}
