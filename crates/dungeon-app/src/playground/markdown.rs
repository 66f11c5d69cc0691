//! Markdown as HTML, for the lessons and the quiz.

use dungeon_learn::{Problem, Refusal};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::links::with_links;

pub fn to_html(markdown: &str) -> String {
    write(Parser::new_ext(markdown, Options::ENABLE_TABLES))
}

/// A problem's statement. One that no lesson gives is followed by its example.
pub fn statement_to_html(problem: &Problem) -> Result<String, Refusal> {
    let mut markdown = problem.statement();
    if problem.lesson().statement().is_empty() {
        let (input, answer) = (problem.show(&problem.example), problem.answer(&problem.example)?);
        markdown += &format!("\n\nFor example, the answer is {answer} for:\n\n    {input}");
    }
    Ok(to_html(&markdown))
}

/// A part of a problem's lesson, with links to what it mentions.
pub fn lesson_to_html(problem: &'static Problem, markdown: &str) -> String {
    write(with_links(problem, Parser::new_ext(markdown, Options::ENABLE_TABLES)).into_iter())
}

/// The page sets the result as markup, and the Markdown may be anyone's. So HTML in it stays text,
/// a link runs no script, and a picture is not fetched but told by its description.
fn write<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut html = String::new();
    pulldown_cmark::html::push_html(
        &mut html,
        events.filter_map(|event| match event {
            Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
            Event::Start(Tag::Link { link_type, dest_url, title, id }) if !is_plain(&dest_url) => {
                Some(Event::Start(Tag::Link { link_type, dest_url: "#".into(), title, id }))
            }
            other => Some(other),
        }),
    );
    html
}

fn is_plain(address: &str) -> bool {
    ["#", "https://", "http://", "mailto:"].iter().any(|start| address.starts_with(start))
        || !address.contains(':')
}

#[test]
fn markdown_runs_no_script_and_fetches_nothing() {
    assert_eq!(to_html("[a](JavaScript:go()) ![b](c.png)"), "<p><a href=\"#\">a</a> b</p>\n");
    assert!(to_html("<https://example.com>").contains("href=\"https://example.com\""));
}

#[test]
fn html_in_markdown_stays_text() {
    assert_eq!(to_html("*a* <b>c</b>"), "<p><em>a</em> &lt;b&gt;c&lt;/b&gt;</p>\n");
    assert_eq!(to_html("<script>x</script>"), "&lt;script&gt;x&lt;/script&gt;");
}
