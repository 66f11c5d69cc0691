//! A lesson's links as addresses of the playground's views.

use dungeon_learn::Problem;
use dungeon_learn::lesson::{Command, Link};
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

/// Points the lesson's own links at the views. The title of another problem becomes a link too,
/// and so does the name of a mistake that can be watched.
pub fn with_links<'a>(
    problem: &'static Problem,
    events: impl Iterator<Item = Event<'a>>,
) -> Vec<Event<'a>> {
    let (mut linked, mut is_prose) = (Vec::new(), true);
    for mut event in events {
        match &mut event {
            Event::Start(Tag::Link { dest_url, .. }) => {
                if let Some(link) = Link::parse(problem, dest_url) {
                    *dest_url = address(&link).into();
                }
                is_prose = false;
            }
            Event::Start(Tag::CodeBlock(_)) => is_prose = false,
            Event::End(TagEnd::Link | TagEnd::CodeBlock) => is_prose = true,
            _ => {}
        }
        match &event {
            Event::Text(text) if is_prose => linked.extend(with_titles_linked(problem, text)),
            Event::Code(name) if is_prose && can_be_watched(problem, name) => {
                let options = vec![("mistake", &**name)];
                let link = Link { command: Command::Explain, problem, input: None, options };
                linked.extend(anchor(event.clone(), &link));
            }
            _ => linked.push(event),
        }
    }
    linked
}

fn can_be_watched(problem: &Problem, name: &str) -> bool {
    problem.walkthroughs().any(|(mistake, _)| mistake.name == name)
}

/// docs/playground.md lists the fields of an address.
fn address(Link { command, problem, input, options }: &Link) -> String {
    let view = |name| format!("#view={name}&problem={}", problem.slug);
    let mistake = options.iter().find(|(name, _)| *name == "mistake");
    let mistake = mistake.and_then(|(_, name)| problem.mistake(name));
    let example = mistake.map_or(&problem.example, |mistake| &mistake.counterexample);
    let input = input.as_ref().unwrap_or(example);
    let mut address = match command {
        Command::Learn => return view("lessons"),
        Command::Quiz => return view("quiz"),
        Command::Check => return view("code"),
        _ if problem.is_dungeon_game() => {
            let row = |row: &Vec<i32>| Vec::from_iter(row.iter().map(i32::to_string)).join(",");
            format!("#grid={}", Vec::from_iter(input[0].rows().iter().map(row)).join(";"))
        }
        _ => format!("{}&input={}", view("problems"), problem.show(input)),
    };
    for &(name, value) in options {
        // The player has a tab for each method, which an address calls a run.
        address += &format!("&{}={value}", if name == "method" { "run" } else { name });
    }
    address + if *command == Command::Explain { "&step=1" } else { "" }
}

fn with_titles_linked(own: &Problem, mut text: &str) -> Vec<Event<'static>> {
    let plain = |text: &str| Event::Text(text.to_owned().into());
    let first_title = |text: &str| {
        let found =
            Problem::all().into_iter().filter_map(|other| Some((text.find(other.title)?, other)));
        // "Unique Paths II" begins with another title.
        found.min_by_key(|(at, other)| (*at, usize::MAX - other.title.len()))
    };
    let mut events = Vec::new();
    while let Some((at, problem)) = first_title(text) {
        events.push(plain(&text[..at]));
        let link = Link { command: Command::Learn, problem, input: None, options: Vec::new() };
        match problem == own {
            true => events.push(plain(problem.title)),
            false => events.extend(anchor(plain(problem.title), &link)),
        }
        text = &text[at + problem.title.len()..];
    }
    events.push(plain(text));
    events
}

fn anchor<'a>(label: Event<'a>, link: &Link) -> [Event<'a>; 3] {
    let (dest_url, title, id) = (address(link).into(), "".into(), "".into());
    let start = Tag::Link { link_type: LinkType::Inline, dest_url, title, id };
    [Event::Start(start), label, Event::End(TagEnd::Link)]
}

#[test]
fn a_link_carries_its_problem_method_and_input() {
    let target = "explain?problem=322&method=memo&input=coins=[2],amount=3";
    assert_eq!(
        address(&Link::parse(Problem::dungeon_game(), target).unwrap()),
        "#view=problems&problem=coin-change&input=coins = [2], amount = 3&run=memo&step=1"
    );
}
