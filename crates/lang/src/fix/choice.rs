//! The code with which a shared build chooses a candidate, in each compiled language.

use crate::syntax::Node;
use seedjudge_core::model::Language;

/// The environment variable that holds the number.
pub const VARIABLE: &str = "SEEDJUDGE_CHOICE";
/// A site's numbers share their thousands, so that an unchosen site costs one comparison.
pub const SITE_STEP: usize = 1000;

const IN_C: &str = r#"#ifndef SEEDJUDGE_CHOOSES
#define SEEDJUDGE_CHOOSES
extern char *seedjudge_lookup(const char *) __asm__("getenv");
__attribute__((weak)) int seedjudge_choice;
__attribute__((constructor(101))) static void seedjudge_choose(void) {
    const char *digit = seedjudge_lookup("VARIABLE");
    for (seedjudge_choice = 0; *digit; digit++) seedjudge_choice = 10 * seedjudge_choice + *digit - '0';
}
#endif
"#;

const IN_RUST: &str = r#"
fn seedjudge_choice() -> usize {
    static NUMBER: ::std::sync::OnceLock<usize> = ::std::sync::OnceLock::new();
    *NUMBER.get_or_init(|| ::std::env::var("VARIABLE").unwrap().parse().unwrap())
}
"#;

const IN_JAVA: &str = r#"
class SeedjudgeChoiceFILE {
    static final int NUMBER = Integer.parseInt(System.getenv("VARIABLE"));
}
"#;

/// `file` is the position of this `text` in its program.
pub fn with_reader(grammar: Language, file: usize, text: String) -> String {
    let filled = |code: &str| code.replace("VARIABLE", VARIABLE).replace("FILE", &file.to_string());
    match grammar {
        Language::Rust => text + &filled(IN_RUST),
        Language::Java => text + &filled(IN_JAVA),
        _ => filled(IN_C) + &text,
    }
}

/// What goes before and after `site`, so that each number runs its version in the site's place.
pub fn between(
    grammar: Language,
    file: usize,
    site: Node,
    versions: &[(usize, String)],
) -> (String, String) {
    let chosen = match grammar {
        Language::Rust => {
            let modules = site.ancestors().filter(|it| it.kind() == "mod_item").count();
            "super::".repeat(modules) + "seedjudge_choice()"
        }
        Language::Java => format!("SeedjudgeChoice{file}.NUMBER"),
        _ => "seedjudge_choice".to_owned(),
    };
    let Some(((number, last), earlier)) = versions.split_last() else { return Default::default() };
    let is_here = format!("{chosen} / {SITE_STEP} == {}", number / SITE_STEP);
    let earlier = earlier.iter();
    if site.field() == Some("condition") {
        let earlier: String =
            earlier.map(|(number, text)| format!("{chosen} == {number} ? !!({text}) : ")).collect();
        (format!("({is_here} ? ({earlier}!!({last})) : !!("), "))".to_owned())
    } else {
        let earlier: String = earlier
            .map(|(number, text)| format!("if ({chosen} == {number}) {{{text}}} else "))
            .collect();
        (format!("{{ if ({is_here}) {{ {earlier}{{{last}}} }} else {{ "), " } }".to_owned())
    }
}
