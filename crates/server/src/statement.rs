//! A statement's Markdown as HTML in which nothing can run, and nothing is fetched from elsewhere.

use super::templates::segment;
use pulldown_cmark::{Alignment, CowStr, Event, HeadingLevel, Parser, Tag, TagEnd, html};
use seedjudge_judge::problem::figures::{self, Figure};
use seedjudge_judge::problem::formula::{DisplayMode, mathml};

/// `address` is that of the problem's page, under which its `figures` are served.
pub fn statement_html(markdown: &str, figures: &[Figure], address: &str) -> String {
    let mut events: Vec<_> = Parser::new_ext(markdown, figures::MARKDOWN).collect();
    // The page has the title already.
    if let Some(Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })) = events.first() {
        let end = events.iter().position(|event| matches!(event, Event::End(TagEnd::Heading(_))));
        events.drain(..=end.unwrap_or(0));
    }
    let served = |written: &str| {
        let (name, _) = figures.iter().find(|(name, _)| *name == figures::name_in(written))?;
        Some(CowStr::from(format!("{address}/files/{}", segment(name))))
    };
    let mut ends = Vec::new();
    let with_pictures = events.into_iter().map(|event| match event {
        Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
            // Where there is no such picture, its description stands in.
            let picture = |dest_url| Tag::Image { link_type, dest_url, title, id };
            let tag = served(&dest_url).map_or(Tag::Emphasis, picture);
            ends.push(tag.to_end());
            Event::Start(tag)
        }
        Event::End(TagEnd::Image) => Event::End(ends.pop().unwrap_or(TagEnd::Image)),
        other => made_safe(other),
    });
    let mut page = String::new();
    html::push_html(&mut page, with_pictures);
    page
}

fn made_safe(event: Event) -> Event {
    match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::InlineMath(latex) => formula(latex, DisplayMode::Inline),
        Event::DisplayMath(latex) => formula(latex, DisplayMode::Block),
        Event::Start(Tag::Link { dest_url, .. })
            if !dest_url.starts_with("https://") && !dest_url.starts_with("http://") =>
        {
            Event::InlineHtml("<a>".into())
        }
        Event::FootnoteReference(label) => Event::FootnoteReference(footnote_id(&label)),
        Event::Start(Tag::FootnoteDefinition(label)) => {
            Event::Start(Tag::FootnoteDefinition(footnote_id(&label)))
        }
        // Alignment would be an inline style, which the pages forbid.
        Event::Start(Tag::Table(columns)) => {
            Event::Start(Tag::Table(vec![Alignment::None; columns.len()]))
        }
        other => other,
    }
}

/// What cannot be set is shown as it was written.
fn formula(latex: CowStr, display_mode: DisplayMode) -> Event {
    mathml(&latex, display_mode).map_or(Event::Code(latex), |it| Event::InlineHtml(it.into()))
}

/// Apart from every id of the page around the statement.
fn footnote_id(label: &str) -> CowStr<'static> {
    format!("footnote-{}", segment(&label.to_lowercase())).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn html(markdown: &str) -> String {
        statement_html(markdown, &[("img/a b.png".into(), "".into())], "/problems/A")
    }

    #[test]
    fn raw_html_and_script_links_stay_text() {
        let page = html("<script>x</script>\n\n<b>a</b> [b](javascript:x) ![c](http://h/c)");
        let expected = "<p>&lt;script&gt;x&lt;/script&gt;\n</p>\n\
            <p>&lt;b&gt;a&lt;/b&gt; <a>b</a> <em>c</em></p>\n";
        assert_eq!(page, expected);
    }

    #[test]
    fn only_the_opening_title_is_dropped() {
        assert_eq!(html("# Sum\n\nAdd.\n\n# Input"), "<p>Add.</p>\n<h1>Input</h1>\n");
    }

    #[test]
    fn a_picture_is_fetched_from_under_the_problems_page() {
        let expected = "<p><img src=\"/problems/A/files/img%2Fa%20b.png\" alt=\"A map\" /></p>\n";
        assert_eq!(html("![A map](./img/a%20b.png)"), expected);
    }

    #[test]
    fn a_formula_is_mathml_and_prices_and_broken_formulas_stay_as_written() {
        let page = html(r"$1 < n \le 10^9$");
        assert!(page.contains("<mo>&lt;</mo><mi>n</mi><mo>≤</mo><msup><mn>10</mn>"), "{page}");
        assert_eq!(html("It costs $5 or $6."), "<p>It costs $5 or $6.</p>\n");
        assert_eq!(html(r"$\nosuch<b>$"), "<p><code>\\nosuch&lt;b&gt;</code></p>\n");
    }

    #[test]
    fn a_footnote_is_linked_and_takes_no_id_of_the_page() {
        let page = html("Add.[^Send] Not `[^send]`.\n\n[^send]: Or <b>not</b>.");
        assert!(page.contains("<a href=\"#footnote-send\">1</a>"), "{page}");
        assert!(page.contains("id=\"footnote-send\"") && page.contains("Or &lt;b&gt;"), "{page}");
        assert!(page.contains("<code>[^send]</code>"), "{page}");
    }

    proptest! {
        #![proptest_config(test_support::seeded())]

        #[test]
        fn no_formula_makes_a_tag_or_a_style_of_its_own(
            latex in r"((\\text|\\operatorname|\\mathrm|\\color\{red\}|\\not|\\big|\^|)(\{<img>\}|<img>|<|x)){1,4}"
        ) {
            let page = html(&format!("${latex}$"));
            prop_assert!(!page.contains("<img") && !page.contains(" style="), "{}", page);
        }
    }
}
