//! A temporary folder with a driver and numbered copies of a solution, and the programs run in it.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{cell::RefCell, env, fs, io};

use dungeon_judge::{BuildError, Entry, Error, fill_template, regex};
use dungeon_learn::Language;
use minijinja::context;

use crate::Setting;
use crate::process::{HardLimit, Process, Scratch, Stop};
use crate::recipe::Recipe;
use crate::toolchain::{ADDRESS_SANITIZER, ENVIRONMENT, Invocation, Toolchain};

/// For a program that only looks something up.
const MOMENT: Duration = Duration::from_secs(5);

/// Whose code a program runs, which decides what the sandbox allows it.
#[derive(Clone, Copy)]
pub enum Role<'a> {
    /// A compiler or its like, which only reads the solution.
    Tool,
    Solution {
        /// The file in its folder that it appends its replies to.
        #[cfg_attr(not(target_os = "linux"), expect(dead_code, reason = "only a sandbox asks"))]
        replies: Option<&'a str>,
        hard_limit: Option<HardLimit>,
    },
}

/// A folder in which a solution, or a batch of its variants, can be run.
pub struct Folder {
    pub scratch: Scratch,
    pub recipe: Recipe,
    pub is_batch: bool,
    /// The error that the driver passed over as it loaded the solution.
    pub ignored_error: RefCell<Option<BuildError>>,
    /// What [`line_at`](Self::line_at) has found.
    lines: RefCell<HashMap<Vec<String>, Option<usize>>>,
}

impl Folder {
    pub fn new(recipe: Recipe, is_batch: bool) -> io::Result<Self> {
        let (ignored_error, lines) = Default::default();
        let folder = Self { scratch: Scratch::new()?, recipe, is_batch, ignored_error, lines };
        for (name, text) in folder.recipe.setting.helpers.iter() {
            folder.write(name, text)?;
        }
        Ok(folder)
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(io::Error::other(format!("{name} lies outside the solution's folder")));
        }
        let path = self.scratch.path().join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, text)
    }

    pub fn toolchain(&self) -> &'static Toolchain {
        Toolchain::of(self.recipe.language)
    }

    pub fn file_of(&self, copy: usize) -> String {
        format!("solution{copy}.{}", self.recipe.language.extension())
    }

    pub fn write_copy(&self, copy: usize, text: &str) -> io::Result<()> {
        self.write(&self.file_of(copy), text)
    }

    /// Writes the driver that calls these copies.
    pub fn write_driver(&self, copies: &[usize]) -> io::Result<()> {
        let Recipe { problem, language, .. } = self.recipe;
        let (copies, is_batch) = (copies.to_vec(), self.is_batch);
        let context = context! { copies, is_batch, ..self.recipe.context() };
        for &(name, text) in self.toolchain().files {
            match name.strip_suffix(".j2") {
                Some(name) => {
                    self.write(name, &fill_template(text, problem, language, context.clone()))?;
                }
                None => self.write(name, text)?,
            }
        }
        Ok(())
    }

    /// Starts the driver, which appends its replies to the file `replies`.
    pub fn start(&self, replies: &str, mode: &str) -> Result<Process, Error> {
        let (run, Entry { path, function, .. }) = (&self.toolchain().run, &self.recipe.entry);
        let class = if path.is_empty() { "Solution".into() } else { path.join("$") };
        let arguments = run.arguments.split_whitespace().chain([replies, mode, function, &class]);
        let hard_limit = match self.recipe.language {
            Language::Go => Some(HardLimit::Addresses),
            // It maps terabytes, and has a limit of its own.
            _ if !self.is_batch && self.recipe.flags.contains(&ADDRESS_SANITIZER) => None,
            _ => Some(HardLimit::Data),
        };
        let role = Role::Solution { replies: Some(replies), hard_limit };
        self.spawn(run, &Vec::from_iter(arguments), role)
    }

    /// Runs a program to its end, and gives how it ended and what it printed.
    pub fn run(
        &self,
        invocation: &Invocation,
        arguments: &[&str],
        limit: Duration,
    ) -> Result<(Option<Stop>, String), Error> {
        let role = match invocation.programs[0].starts_with("./") {
            true => Role::Solution { replies: None, hard_limit: None },
            false => Role::Tool,
        };
        let mut process = self.spawn(invocation, arguments, role)?;
        process.keep_all_output();
        let stop = process.wait_for(limit, || Ok(None::<()>))?.err();
        Ok((stop, self.without_paths(&process.finish())))
    }

    /// What a program printed, without this folder's path or the user's home, which are of no use
    /// to its reader and would end up in saved pages.
    pub fn without_paths(&self, text: &str) -> String {
        let folder = |path: &Path| path.join("").to_string_lossy().into_owned();
        let text = text.replace(&folder(self.scratch.path()), "");
        match env::home_dir().filter(|home| home.parent().is_some()) {
            Some(home) => text.replace(&folder(&home), "~/"),
            None => text,
        }
    }

    /// The first line of the solution among these offsets into a compiled program.
    pub fn line_at(&self, offsets: Vec<String>) -> Option<usize> {
        *self.lines.borrow_mut().entry(offsets).or_insert_with_key(|offsets| {
            let command = Invocation { variable: None, programs: &["addr2line"], arguments: "" };
            let mut arguments = vec!["-i", "-s", "-e", "driver.exe"];
            arguments.extend(offsets.first().and(Some(offsets))?.iter().map(String::as_str));
            let (_, places) = self.run(&command, &arguments, MOMENT).ok()?;
            regex!(r"solution0\.\w+:([1-9]\d*)").captures(&places)?[1].parse().ok()
        })
    }

    /// The error for a program that printed `output` and fails whatever the solution.
    pub fn broken(&self, invocation: &Invocation, output: &str) -> Error {
        let refusal = regex!(r"(?i).*(permission denied|not implemented|shared (object|librar)).*");
        let (program, install) = (invocation.programs[0], self.toolchain().install);
        if let (Some(_), Some(line)) =
            (self.recipe.setting.isolation.sandbox(), refusal.find(output))
        {
            return Error::Confined { program, output: line.as_str().trim().into() };
        }
        let output = output.trim().lines().take(4).collect::<Vec<_>>().join(" ");
        self.too_old().unwrap_or(Error::Broken { program, output, install })
    }

    /// An error if the toolchain is older than what we need.
    pub fn too_old(&self) -> Option<Error> {
        let toolchain @ &Toolchain { version, oldest, install, .. } = self.toolchain();
        let (_, output) = self.run(toolchain.main_command(), &[version], MOMENT).ok()?;
        let numbers = regex!(r"(\d+)\.(\d+)").captures(output.lines().next()?)?;
        let found = [numbers[1].parse().ok()?, numbers[2].parse().ok()?];
        let program = toolchain.main_command().programs[0];
        (found < oldest).then_some(Error::TooOld { program, found, oldest, install })
    }

    fn spawn(
        &self,
        invocation: &Invocation,
        arguments: &[&str],
        role: Role,
    ) -> Result<Process, Error> {
        let Setting { isolation, deadline, .. } = &self.recipe.setting;
        let (sandbox, folder) = (isolation.sandbox(), self.scratch.path());
        let chosen = invocation.variable.and_then(|name| env::var(name).ok());
        let chosen = chosen.as_deref().unwrap_or_default().split_whitespace().collect::<Vec<_>>();
        let candidates = [&chosen[..]].into_iter().chain(invocation.programs.chunks(1));
        for (program, flags) in candidates.filter_map(<[_]>::split_first) {
            let path =
                program.strip_prefix("./").map_or(PathBuf::from(program), |it| folder.join(it));
            let command = match sandbox {
                Some(sandbox) => sandbox.command(&path, flags, folder, role),
                None => Ok(Command::new(path)),
            };
            let started = command.and_then(|mut command| {
                command.args(flags).args(arguments).envs(ENVIRONMENT);
                command.envs(self.recipe.is_guarded.then_some(("DUNGEON_GUARD", "1")));
                self.scratch.spawn(command)
            });
            let mut process = match started.map_err(|error| (error.kind(), error)) {
                Err((io::ErrorKind::NotFound, _)) => continue,
                Err((io::ErrorKind::PermissionDenied, _)) if sandbox.is_some() => {
                    let output = "it may not read its loader or its interpreter".into();
                    return Err(Error::Confined { program: invocation.programs[0], output });
                }
                started => started.map_err(|(_, error)| error)?,
            };
            process.deadline = *deadline;
            if let (None, Role::Solution { hard_limit: Some(limit), .. }) = (sandbox, role) {
                process.put_under(limit);
            }
            return Ok(process);
        }
        let (language, install) = (self.recipe.language, self.toolchain().install);
        Err(Error::Missing { language, program: invocation.programs[0], install })
    }
}
