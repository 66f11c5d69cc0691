//! `dungeon explain`.

mod code;
mod terminal;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use dungeon::Method;
use dungeon_app::explain::{Question, Subject, Tabs};
use dungeon_app::page::{self, Page};
use dungeon_app::read::{self, Case};
use dungeon_app::{Error, Result};
use dungeon_learn::frames::DryRun;
use dungeon_learn::{Language, Mistake, Problem};
use dungeon_read::words::printable;
use serde_json::json;

use self::code::Code;
use self::terminal::Terminal;
use crate::flags::{self, ProblemFlag, ReadFlags, RuleFlags};
use crate::input::{Input, Source};
use crate::isolation::Trust;
use crate::output::{self, Force};
use crate::render::player::{self, Screen};
use crate::status::Status;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  dungeon explain
  dungeon explain '[[1,-3],[0,-2]]' --method memo --lang java
  dungeon explain --mistake forward-dp
  dungeon explain --code knight.py '[[1,-3],[0,-2]]'
  dungeon explain --code any_function.py 'n = 5, k = 2'
  dungeon explain --problem coin-change --method recursive
  dungeon explain --problem triangle --html triangle.html")]
pub struct Args {
    /// A file, `-` for standard input, or the input itself [default: a pipe, or an example]
    input: Option<OsString>,

    /// The method to show first [default: table]
    #[arg(long, value_parser = flags::one_of(&flags::METHODS[1..]))]
    method: Option<Method>,

    /// Run a wrong approach beside the right one
    #[arg(long, value_name = "NAME", value_parser = mistake(), conflicts_with = "method")]
    mistake: Option<&'static Mistake>,

    /// Run your own solution, or any function, in Python, Java, C++, JavaScript or TypeScript
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["method", "mistake", "lang", "RuleFlags"])]
    code: Option<PathBuf>,

    /// The function of --code to run, as one of no known problem
    #[arg(long, value_name = "NAME", requires = "code", conflicts_with = "problem")]
    function: Option<String>,

    #[command(flatten)]
    trust: Trust,

    /// The language of the listing
    #[arg(long, value_name = "LANGUAGE", value_parser = language(), ignore_case = true)]
    lang: Option<Language>,

    /// Write one self-contained page instead, with a tab for each method
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    #[command(flatten)]
    force: Force,

    /// Print one JSON object for each step
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    problem: ProblemFlag,

    #[command(flatten)]
    read: ReadFlags,

    #[command(flatten)]
    rules: RuleFlags,
}

fn mistake() -> impl TypedValueParser<Value = &'static Mistake> {
    flags::Named {
        find: |name| Problem::dungeon_game().mistake(name).filter(|it| it.walkthrough.is_some()),
        names: || {
            let mistakes = Problem::dungeon_game().walkthroughs();
            mistakes.map(|(each, _)| PossibleValue::new(each.name).help(each.does)).collect()
        },
    }
}

fn language() -> impl TypedValueParser<Value = Language> {
    let name = |each: Language| {
        PossibleValue::new(each.name())
            .alias(each.extension())
            .aliases((each == Language::Cpp).then_some("c++"))
    };
    PossibleValuesParser::new(Language::LISTED.map(name))
        .try_map(|name| Language::find(&name).ok_or("no such language"))
}

pub fn run(args: Args) -> Result<Status> {
    let read = |file| Code::read(file, args.problem.problem, args.function.as_deref(), &args.trust);
    let code = args.code.as_deref().map(read).transpose()?;
    if args.trust.is_given() && code.is_none() {
        output::note("--trust changes nothing without --code");
    }
    let (problem, unknown) = match code.as_ref().map(|code| &code.subject) {
        Some(&Subject::Known(problem)) => (Some(problem), None),
        Some(Subject::Unknown(function)) => (None, Some(function)),
        None => (args.problem.problem, None),
    };
    let flags = flags::join(problem, &args.read, &args.rules);
    flags.check(&[("--mistake", args.mistake.is_some())])?;
    let inputs = args.code.as_deref().map(Source::File).into_iter();
    let mut targets =
        args.force.targets(args.html.is_some(), inputs.chain([Source::of(args.input.as_deref())]));
    let html = args.html.as_deref().map(|path| targets.claim_sealed("--html", path)).transpose()?;
    let (name, example) = match unknown {
        Some(function) => (function.name.as_str(), function.input_form()),
        None => (flags.problem().title, flags.problem().example_input()),
    };
    let input = Input::given_or_piped(args.input.as_deref(), &example)?;
    flags.notes(input.is_some()).iter().for_each(output::note);
    let every_method = args.html.is_some() || (!args.json && io::stdout().is_terminal());
    let question =
        Question { method: args.method, mistake: args.mistake, every_method, budget: None };
    let tabs = match (&code, &input) {
        (Some(code), input) => code.explain(input.as_ref(), &flags)?,
        (None, Some(input)) => {
            question.explain(&input.first(|bytes| read::cases(bytes, &flags, &|_| {}))?)?
        }
        (None, None) => question.explain(&Case::example(&flags, args.mistake)?)?,
    };
    let (run, language) = (&tabs.runs[tabs.open], args.lang.unwrap_or_default());
    match run.listings.first().filter(|_| args.html.is_some() || !args.json) {
        _ if args.lang.is_none() => {}
        None => output::note("--lang changes nothing here: no listing is shown"),
        Some(_) if run.listings.iter().any(|listing| listing.language == language) => {}
        Some(only) => output::note(format_args!("this listing is in {} only", only.language)),
    }

    if let Some(target) = html {
        let title = match input.as_ref().map(|input| input.source) {
            Some(Source::File(file)) => {
                format!("{name}: {}", file.file_name().unwrap_or_default().display())
            }
            _ => name.into(),
        };
        let page =
            Page { title: &title, runs: &tabs.runs, open: tabs.open, language, verdict: None };
        target.write_bytes(page::render(&page)?)?;
        output::note(format_args!("wrote {}; open it in a browser", target.path.display()));
    }
    if args.json {
        output::data(|out| write_frames(out, run, tabs.undecided))?;
    } else if args.html.is_none() {
        play_or_print(&tabs, language)?;
    }
    Ok(match tabs.undecided {
        true => Status::Undecided,
        false if run.answer.is_null() && unknown.is_none() => Status::Negative,
        false => Status::Success,
    })
}

fn play_or_print(tabs: &Tabs, language: Language) -> Result<()> {
    let Some(terminal) = Terminal::take() else {
        let run = &tabs.runs[tabs.open];
        return output::styled(|out| player::transcript(out, run, language, output::width()));
    };
    let mut screen = Screen::new(&tabs.runs, tabs.open, language);
    terminal.play(&mut screen).map_err(Error::output)?;
    // The second screen is gone, so leave the conclusion behind.
    let conclusion = screen.run().frames.last().map_or("", |last| &last.caption);
    output::print(textwrap::fill(&printable(conclusion), output::width()) + "\n")
}

fn write_frames(out: &mut dyn Write, run: &DryRun, undecided: bool) -> io::Result<()> {
    for (index, frame) in run.frames.iter().enumerate() {
        let part = &run.chapters[run.chapter_of(index)].title;
        let mut line = json!({ "step": index + 1, "part": part, "caption": frame.caption });
        if index + 1 == run.frames.len() {
            match undecided {
                true => line["undecided"] = true.into(),
                false => line["answer"] = run.answer.clone(),
            }
            if let Some(got) = &run.got {
                line["got"] = got.clone();
            }
        }
        output::write_json(out, None, line)?;
    }
    Ok(())
}
