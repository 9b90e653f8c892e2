//! A statement's formula as MathML, in which nothing can run.

use pulldown_latex::config::RenderConfig;
use pulldown_latex::event::{Content, Event};
use regex_lite::Regex;
use std::sync::LazyLock;

pub use pulldown_latex::config::DisplayMode;

/// In bytes. It bounds how deeply a formula can nest, too.
const LONGEST: usize = 4000;

static STYLE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(<\w+[^<>]*?) style="[^"]*""#));
static ESCAPED_MARK: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\([_#%&{}$ ])"));
/// What opens a group is one token, with its delimiter or its columns.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)\\begin(\{array\})?\{[^{}]*\}|\\left\b\s*(\\[a-zA-Z]+|\\?.)|\\[a-zA-Z]+|\\?.")
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("it is a pattern")
}

/// Absent for one that cannot be set.
pub fn mathml(latex: &str, display_mode: DisplayMode) -> Option<String> {
    if latex.len() > LONGEST {
        return None;
    }
    std::panic::catch_unwind(|| set(&without_plain_tex(latex)?, display_mode)).ok()?
}

fn set(latex: &str, display_mode: DisplayMode) -> Option<String> {
    let storage = pulldown_latex::Storage::new();
    // The library writes an error's message and an operator's name without escaping them.
    let events = pulldown_latex::Parser::new(latex, &storage);
    let events: Vec<_> = events.collect::<Result<_, _>>().ok()?;
    let mut texts = Vec::new();
    for event in &events {
        texts.push(match event {
            Event::Content(Content::Function(name)) if name.contains(['<', '&']) => return None,
            Event::Content(Content::Text(text)) => Some(plain_text(text)?),
            _ => None,
        });
    }
    let events = events.into_iter().zip(&texts).map(|(event, text)| {
        let text = text.as_deref().map(|text| Event::Content(Content::Text(text)));
        Ok::<_, std::convert::Infallible>(text.unwrap_or(event))
    });
    let (mut mathml, config) = (String::new(), RenderConfig { display_mode, ..Default::default() });
    pulldown_latex::push_mathml(&mut mathml, events, config).ok()?;
    Some(STYLE.replace_all(&mathml, "$1").replace("><</", ">&lt;</"))
}

/// The library copies the inside of `\text{…}` as it is. Absent if that holds a command or a formula.
fn plain_text(text: &str) -> Option<String> {
    let is_plain = !ESCAPED_MARK.replace_all(text, "").contains(['\\', '$']);
    is_plain.then(|| ESCAPED_MARK.replace_all(text, "$1").into_owned())
}

/// The group or the cell of a table that is being written.
struct Group {
    start: usize,
    is_fraction: bool,
}

/// Rewrites the commands of plain TeX that the library lacks: `{a \over b}` as `{\frac{a}{b}}`.
/// Absent where groups do not match, or one has two such commands.
fn without_plain_tex(latex: &str) -> Option<String> {
    let (mut written, mut groups) = (String::new(), vec![Group { start: 0, is_fraction: false }]);
    for token in TOKEN.find_iter(latex).map(|token| token.as_str()) {
        if let Some(command) = fraction_for(token) {
            let group = groups.last_mut().filter(|group| !group.is_fraction)?;
            written.insert_str(group.start, &format!("{command}{{"));
            written += "}{";
            group.is_fraction = true;
            continue;
        }
        let command = token.strip_prefix('\\').unwrap_or_default();
        let name = command.split(|it: char| !it.is_ascii_alphabetic()).next().unwrap_or_default();
        let divides = matches!(token, "&" | r"\\" | r"\cr");
        if (divides || token == "}" || matches!(name, "right" | "end")) && groups.pop()?.is_fraction
        {
            written += "}";
        }
        written += if matches!(name, "mbox" | "hbox") { r"\text" } else { token };
        if divides || token == "{" || matches!(name, "left" | "begin") {
            groups.push(Group { start: written.len(), is_fraction: false });
        }
    }
    let [whole] = &groups[..] else { return None };
    Some(if whole.is_fraction { written + "}" } else { written })
}

fn fraction_for(infix: &str) -> Option<&'static str> {
    match infix {
        r"\over" => Some(r"\frac"),
        r"\choose" => Some(r"\binom"),
        r"\atop" => Some(r"\genfrac{}{}{0pt}{}"),
        r"\brace" => Some(r"\genfrac\{\}{0pt}{}"),
        r"\brack" => Some(r"\genfrac[]{0pt}{}"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn inline(latex: &str) -> Option<String> {
        mathml(latex, DisplayMode::Inline)
    }

    #[test]
    fn plain_tex_is_set_as_its_latex_twin() {
        for (plain, twin) in [
            (r"n \choose k", r"\binom{n}{k}"),
            (r"1 + {n+1 \choose 2}^2", r"1 + {\binom{n+1}{2}}^2"),
            (
                r"{1 \over {2\over3}} \leftarrow \overline{x}",
                r"{\frac{1}{{\frac{2}{3}}}} \leftarrow \overline{x}",
            ),
            (r"2\left\lfloor a \over b \right\rfloor", r"2\left\lfloor \frac{a}{b} \right\rfloor"),
            (r"\{ {a \atop b} \}", r"\{ {\genfrac{}{}{0pt}{}{a}{b}} \}"),
            (r"n \brace k", r"\genfrac\{\}{0pt}{}{n}{k}"),
            (r"n \brack k", r"\genfrac[]{0pt}{}{n}{k}"),
            (
                r"\begin{array}{cc} 1 \over 2 & x \\ y & 3 \over 4 \end{array}",
                r"\begin{array}{cc} \frac{1}{2} & x \\ y & \frac{3}{4} \end{array}",
            ),
            (r"\mbox{if } x", r"\text{if } x"),
        ] {
            assert!(inline(twin).is_some(), "{twin}");
            assert_eq!(inline(plain), inline(twin), "{plain}");
        }
    }

    #[test]
    fn text_in_a_formula_shows_no_tex() {
        assert!(inline(r"\text{max\_n \#1}").unwrap().contains(">max_n #1<"));
        for latex in [r"\text{if $x$}", r"\text{\ldots}", r"a \over b \over c", "a}", "{a"] {
            assert_eq!(inline(latex), None, "{latex}");
        }
    }

    proptest! {
        #![proptest_config(crate::problem::scratch::seeded())]

        #[test]
        fn rewriting_leaves_no_infix_and_touches_nothing_else(
            latex in r"(\\over |\\left\(|\\right\)|\\\\|[{}&é1]){0,10}"
        ) {
            if let Some(written) = without_plain_tex(&latex) {
                prop_assert!(!written.contains(r"\over"), "{}", written);
                prop_assert!(latex.contains(r"\over") || written == latex, "{}", written);
            }
        }
    }
}
