//! Markdown as HTML, for the lessons and the quiz.

use dungeon_learn::Problem;
use pulldown_cmark::{Event, Options, Parser};

use super::links::with_links;

pub fn to_html(markdown: &str) -> String {
    write(Parser::new_ext(markdown, Options::ENABLE_TABLES))
}

/// A part of a problem's lesson, with links to what it mentions.
pub fn lesson_to_html(problem: &'static Problem, markdown: &str) -> String {
    write(with_links(problem, Parser::new_ext(markdown, Options::ENABLE_TABLES)).into_iter())
}

/// Any HTML within the Markdown stays text: the page sets the result as markup.
fn write<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(
        &mut html,
        events.map(|event| match event {
            Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            other => other,
        }),
    );
    html
}

#[test]
fn html_in_markdown_stays_text() {
    assert_eq!(to_html("*a* <b>c</b>"), "<p><em>a</em> &lt;b&gt;c&lt;/b&gt;</p>\n");
    assert_eq!(to_html("<script>x</script>"), "&lt;script&gt;x&lt;/script&gt;");
}
