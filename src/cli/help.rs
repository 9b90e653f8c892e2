//! The first page of help, with the commands in groups.

use clap::Command;
use clap::builder::styling::Styles;

const GROUPS: [(&str, &[&str]); 5] = [
    ("Grade", &["grade", "expected", "diff"]),
    ("After grading", &["report", "evidence", "similar", "merge"]),
    ("Write problems", &["init", "new", "check", "stress", "bundle", "schema"]),
    ("In the browser", &["serve", "course", "contest"]),
    ("This machine", &["doctor", "cache", "completions", "man"]),
];

pub fn grouped(command: Command) -> Command {
    let styles = Styles::default();
    let (heading, literal) = (styles.get_header(), styles.get_literal());
    let mut listing = String::new();
    for (title, names) in GROUPS {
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
