//! The first page of help, with the commands in groups.

use clap::Command;
use clap::builder::styling::Styles;

/// A command that is in none of these goes under [`OTHERS`].
const GROUPS: [(&str, &[&str]); 4] = [
    ("Grade", &["grade", "expected", "diff"]),
    ("After grading", &["report", "evidence", "similar", "merge"]),
    ("Write problems", &["init", "new", "check", "stress", "bundle", "schema"]),
    ("In the browser", &["serve", "course", "contest"]),
];
const OTHERS: &str = "This machine";

pub fn grouped(command: Command) -> Command {
    let styles = Styles::default();
    let (heading, literal) = (styles.get_header(), styles.get_literal());
    let is_grouped = |name: &&str| GROUPS.iter().any(|(_, names)| names.contains(name));
    let names = command.get_subcommands().map(Command::get_name);
    let others: Vec<_> = names.filter(|name| !is_grouped(name)).collect();
    let mut listing = String::new();
    for (title, names) in GROUPS.into_iter().chain([(OTHERS, &others[..])]) {
        listing += &format!("{heading}{title}:{heading:#}\n");
        for found in names.iter().filter_map(|name| command.find_subcommand(name)) {
            let (name, about) = (found.get_name(), found.get_about().cloned().unwrap_or_default());
            listing += &format!("  {literal}{name:13}{literal:#}{about}\n");
        }
        listing.push('\n');
    }
    let options = format!("{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    command.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{listing}{options}"))
}
