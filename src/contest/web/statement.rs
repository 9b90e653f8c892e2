//! A statement's Markdown as HTML in which nothing can run or be fetched.

use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

pub fn statement_html(markdown: &str) -> String {
    let mut events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    // The page has the title already.
    if let Some(Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })) = events.first() {
        let end = events.iter().position(|event| matches!(event, Event::End(TagEnd::Heading(_))));
        events.drain(..=end.unwrap_or(0));
    }
    let mut page = String::new();
    html::push_html(&mut page, events.into_iter().map(made_safe));
    page
}

fn made_safe(event: Event) -> Event {
    match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        // Pictures are not served, so their descriptions stand in.
        Event::Start(Tag::Image { .. }) => Event::Start(Tag::Emphasis),
        Event::End(TagEnd::Image) => Event::End(TagEnd::Emphasis),
        Event::Start(Tag::Link { dest_url, .. })
            if !dest_url.starts_with("https://") && !dest_url.starts_with("http://") =>
        {
            Event::InlineHtml("<a>".into())
        }
        // Alignment would be an inline style, which the pages forbid.
        Event::Start(Tag::Table(columns)) => {
            Event::Start(Tag::Table(vec![Alignment::None; columns.len()]))
        }
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn raw_html_and_script_links_stay_text() {
        let page =
            statement_html("<script>x</script>\n\n<b>a</b> [b](javascript:x) ![c](http://h/c)");
        let expected = "<p>&lt;script&gt;x&lt;/script&gt;\n</p>\n\
            <p>&lt;b&gt;a&lt;/b&gt; <a>b</a> <em>c</em></p>\n";
        assert_eq!(page, expected);
    }

    #[test]
    fn only_the_opening_title_is_dropped() {
        assert_eq!(statement_html("# Sum\n\nAdd.\n\n# Input"), "<p>Add.</p>\n<h1>Input</h1>\n");
    }
}
