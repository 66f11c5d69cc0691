//! What a solution and its edited copies can reach, with the sandbox and on a system without one.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::symlink;
use std::os::unix::net::UnixListener;
use std::process::Command;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::{Value, json};

use crate::grade::{assert_lines, desk, lines};
use crate::{Desk, RIGHT, Run};

/// Runs a command as on a kernel that has no Landlock.
fn without_sandbox(desk: &Desk, args: &str) -> Run {
    let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let (missing, arch) = (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH);
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, arch.try_into().unwrap());
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    // A filter binds only its own thread, and the processes that this starts.
    let run = || seccompiler::apply_filter(&filter).map(|()| desk.run(args)).unwrap();
    std::thread::scope(|scope| scope.spawn(run).join().unwrap())
}

fn install(desk: &Desk, name: &str, script: &str) {
    fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
    // By another process, since a file that a thread here has open cannot be run.
    let write = r#"printf '#!/bin/sh\n%s\n' "$1" >"$0" && chmod +x "$0""#;
    let mut shell = Command::new("sh");
    assert!(shell.args(["-c", write]).arg(desk.path(name)).arg(script).status().unwrap().success());
}

fn path_with(desk: &Desk, folder: &str) -> String {
    format!("{}:{}", desk.path(folder).display(), std::env::var("PATH").unwrap())
}

/// Returns how many of the attempts work, and prints which.
fn prying(attempts: &[String]) -> String {
    let attempts = attempts.iter().map(|attempt| {
        format!("try:\n    {attempt}\n    got.append({attempt:?})\nexcept (OSError, KeyError):\n    pass\n")
    });
    let solution = RIGHT.replace("return need[0]", "return print(got) or -len(got) or need[0]");
    format!("import os, resource, socket\ngot = []\n{}{solution}", String::from_iter(attempts))
}

#[test]
fn a_solution_reaches_no_file_no_process_and_no_socket() {
    let Some(desk) = desk(&[("class/b/b.py", RIGHT), ("home/secret", "x")]) else { return };
    let [neighbour, secret, note, unix] =
        ["class/b/b.py", "home/secret", "note", "socket"].map(|it| desk.path(it));
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _unix = UnixListener::bind(&unix).unwrap();
    let [tcp, udp] = [tcp.local_addr(), udp.local_addr()].map(|it| it.unwrap().port());
    let attempts = [
        format!("open({neighbour:?})"),
        format!("open({secret:?})"),
        format!("os.listdir({:?})", desk.path("home")),
        format!("open({note:?}, 'w')"),
        format!("os.truncate({secret:?}, 1)"),
        format!("os.chmod({secret:?}, 0o600)"),
        format!("os.utime({secret:?})"),
        format!("os.symlink({note:?}, f'link{{os.getpid()}}')"),
        format!("socket.create_connection(('127.0.0.1', {tcp}))"),
        format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))"),
        format!("socket.socket(socket.AF_UNIX).connect({unix:?})"),
        "os.fork() or os._exit(0)".into(),
        "os.kill(os.getppid(), 0)".into(),
        "resource.prlimit(os.getppid(), resource.RLIMIT_CORE)".into(),
        "open(f'/proc/{os.getppid()}/cmdline')".into(),
        "os.environ['TOKEN']".into(),
    ];
    fs::write(desk.path("class/a.py"), prying(&attempts)).unwrap();
    let c =
        format!("#define FILE {neighbour:?}\n#include FILE\nint calculateMinimumHP() {{ f(); }}");
    fs::write(desk.path("class/c.c"), c).unwrap();
    fs::create_dir(desk.path("class/d")).unwrap();
    symlink(&neighbour, desk.path("class/d/d.py")).unwrap();

    // A toolchain in the home folder, behind a shim, is all that is seen of it.
    let mut venv = Command::new("python3");
    venv.args(["-m", "venv", "--without-pip", "home"]).current_dir(desk.path(""));
    assert!(venv.status().unwrap().success());
    let home = desk.path("home");
    install(&desk, "bin/python3", &format!("exec {home:?}/bin/python3 \"$@\""));
    let command = |args| {
        let mut command = desk.command(args);
        command.env("HOME", &home).env("PATH", path_with(&desk, "bin")).env("TOKEN", "x");
        command
    };
    assert_lines(
        &lines(&desk, &mut command("grade class")),
        &[
            ("a", "accepted", ""),
            ("b", "accepted", ""),
            ("c", "not-checked", "b.py: Permission denied"),
            ("d", "not-checked", "it is a link"),
        ],
    );
    for args in ["check class/a.py --json", "explain --json --code class/a.py"] {
        let run = desk.finish(&mut command(args));
        assert!(run.status == 0 && !run.stdout.contains("open("), "{}", run.stdout);
    }
    assert!(!note.exists());

    let trusted = desk.finish(&mut command("check class/a.py --json --no-search --trust")).json();
    assert_eq!(trusted["got"], -(attempts.len() as i64), "each attempt can work: {trusted}");
}

/// A wrong solution with a branch that its author never runs, which `deed` is in.
fn with_dead_branch(extension: &str, deed: &str) -> String {
    match extension {
        "py" => format!(
            "def calculateMinimumHP(d):\n    save = False\n    if save:\n        {deed}\n    return 1\n"
        ),
        "js" => format!(
            "function calculateMinimumHP(d) {{\n  const save = false;\n  if (save) {deed};\n  return 1;\n}}\n"
        ),
        _ => format!(
            "int calculateMinimumHP(int** d, int n, int* m) {{\n  bool save = false;\n  if (save) {deed};\n  return 1;\n}}\n"
        ),
    }
}

#[test]
fn the_search_does_no_harm_with_a_sandbox_or_without() {
    for (extension, deed) in [
        ("py", "open(NOTES, 'w')"),
        ("py", "__import__('os').system('rm ' + NOTES)"),
        ("js", "require('fs').writeFileSync(NOTES, '')"),
        ("js", "process.binding('fs').unlink(NOTES)"),
        ("c", "remove(NOTES)"),
    ] {
        let name = format!("a.{extension}");
        let Some(desk) = desk(&[("notes.txt", "mine"), (&name, "")]) else { continue };
        let deed = deed.replace("NOTES", &format!("{:?}", desk.path("notes.txt")));
        fs::write(desk.path(&name), with_dead_branch(extension, &deed)).unwrap();
        let is_kept = || fs::read(desk.path("notes.txt")).is_ok_and(|notes| notes == b"mine");
        let args = format!("check {name}");

        let run = desk.run(&args);
        assert!(run.stdout.contains("search found no change") && is_kept(), "{deed}");
        let run = without_sandbox(&desk, &args);
        assert!(run.status == 1 && is_kept(), "{deed}: {}", run.stderr);
        assert_eq!(run.stderr.contains("there was no search"), extension == "c", "{deed}");
        desk.run(&format!("{args} --trust"));
        assert!(!is_kept(), "the search does reach {deed}");
    }
}

#[test]
fn without_a_sandbox_a_script_is_still_traced_and_repaired() {
    let python = format!("import os, numbers\n{}", RIGHT.replace("min(need", "max(need"));
    let javascript =
        include_str!("../../../dungeon-learn/content/dungeon-game/listings/rolling.js");
    let javascript = javascript.replace("Math.min(", "Math.max(");
    let Some(desk) = Desk::with(&[("a.py", &python), ("a.js", &javascript)]) else { return };
    for name in ["a.py", "a.js"] {
        let found = without_sandbox(&desk, &format!("check {name} --json")).json();
        assert!(found["repair"][0]["text"].as_str().unwrap().contains("min("), "{found}");
        let traced = without_sandbox(&desk, &format!("explain --json --code {name}"));
        assert!(traced.status == 0 && traced.stdout.lines().count() > 9, "{}", traced.stderr);
    }
}

#[test]
fn without_a_sandbox_a_file_runs_as_written_and_a_folder_takes_trust() {
    let Some(desk) = Desk::with(&[("class/a.py", RIGHT)]) else { return };
    let log = format!("open({:?}, 'w').close(); return 1 + need", desk.path("log"));
    fs::write(desk.path("logs.py"), RIGHT.replace("return need", &log)).unwrap();
    let run = without_sandbox(&desk, "check logs.py");
    assert!(run.stdout.contains("Wrong answer") && desk.path("log").exists(), "{}", run.stdout);
    assert!(run.stderr.contains("there was no search") && run.stderr.contains("--trust"));

    for args in ["check class", "grade class"] {
        let refused = without_sandbox(&desk, args);
        assert_eq!((refused.status, &*refused.stdout), (2, ""));
        assert!(refused.stderr.contains("Landlock") && refused.stderr.contains("--trust"));
        let trusted = without_sandbox(&desk, &format!("{args} --trust"));
        assert!(trusted.status == 0 && trusted.stdout.contains("Accepted"), "{}", trusted.stderr);
    }
}

#[test]
fn ones_own_code_keeps_its_imports_and_its_scratch_files() {
    let imports =
        "from util import least\nfrom lib.sizes import most\nfrom mine import ONE\nimport random";
    let body = RIGHT.replace("min(", "least(").replace("max(1", "most(ONE");
    let body = body.replace("return need", "open(__file__ + '.log', 'w').close(); return need");
    let paths = "const { ways } = require('./ways');\nvar uniquePaths = (m, n) => ways(m, n);";
    let ways =
        "exports.ways = (m, n) => (m > 1 ? exports.ways(m - 1, n) * (m + n - 2) / (m - 1) : 1);";
    let Some(desk) = desk(&[
        ("hw/a.py", &format!("{imports}\n{body}")),
        ("hw/util.py", "least = min"),
        ("hw/lib/sizes.py", "most = max"),
        ("hw/random.py", "raise SystemExit('an old exercise')"),
        ("packages/mine.py", "ONE = 1"),
        ("hw/a.c", "#include \"tests.h\"\nint uniquePaths(int m, int n) { return 1; }"),
        ("hw/a.js", paths),
        ("hw/ways.js", ways),
        ("hw/tests.h", "#include <a_test_library.h>"),
    ]) else {
        return;
    };
    let run = desk.finish(desk.command("check hw/a.py").env("PYTHONPATH", desk.path("packages")));
    assert_eq!((run.status, &*run.stderr), (0, ""), "{}", run.stdout);
    assert_eq!(desk.run("check hw/a.c --json --no-search").json()["verdict"], "wrong-answer");
    assert_eq!(desk.run("check hw/a.js --json").json()["verdict"], "accepted");
}

#[test]
fn a_solution_that_the_sandbox_stops_is_told_so() {
    let Some(desk) = desk(&[("data", "")]) else { return };
    let reads = format!("open({:?}); return need", desk.path("data"));
    fs::write(desk.path("a.py"), RIGHT.replace("return need", &reads)).unwrap();
    let run = desk.run("check a.py --no-search");
    assert!(run.status == 1 && run.stderr.contains("sandbox keeps"), "{}", run.stderr);
    assert_eq!(desk.run("check a.py --trust").status, 0);
}

#[test]
fn lower_limits_of_the_users_own_stay() {
    let Some(desk) = desk(&[("class/a.py", RIGHT)]) else { return };
    let mut limited = Command::new("bash");
    limited.args(["-c", r#"ulimit -u 1000 -d 1800000 -f 100000 && exec "$0" grade class"#]);
    limited.arg(env!("CARGO_BIN_EXE_dungeon")).current_dir(desk.path(""));
    let run = desk.finish(&mut limited);
    assert!(run.stdout.starts_with("✓ a  100  Accepted"), "{}{}", run.stdout, run.stderr);
}

#[test]
fn a_toolchain_may_use_homebrews_other_packages_and_the_folders_that_it_is_told_of() {
    let Some(desk) = desk(&[("a.c", "int uniquePaths(int m, int n) { return 1; }")]) else {
        return;
    };
    let brew = desk.path("brew");
    install(&desk, "brew/Cellar/binutils/2/bin/tool", r#"exec /usr/bin/gcc "$@""#);
    install(
        &desk,
        "brew/Cellar/gcc/14/bin/gcc",
        &format!(r#"exec {brew:?}/opt/binutils/bin/tool "$@""#),
    );
    for (link, to) in [("bin/gcc", "gcc/14/bin/gcc"), ("opt/binutils", "binutils/2")] {
        fs::create_dir(brew.join(link).parent().unwrap()).unwrap();
        symlink(format!("../Cellar/{to}"), brew.join(link)).unwrap();
    }
    let check = |folder: &str, libraries: &str| {
        let mut command = desk.command("check a.c --json --no-search");
        command.env_remove("CC").env("PATH", path_with(&desk, folder));
        desk.finish(command.env("LD_LIBRARY_PATH", desk.path(libraries)))
    };
    let verdict = |run: Run| -> Value { run.json()["verdict"].take() };
    assert_eq!(verdict(check("brew/bin", "none")), json!("wrong-answer"));

    install(&desk, "odd/gcc", &format!(r#"exec {brew:?}/Cellar/binutils/2/bin/tool "$@""#));
    let refused = check("odd", "none");
    let words = ["sandbox", "binutils/2/bin/tool", "LD_LIBRARY_PATH"];
    assert!(words.iter().all(|it| refused.stderr.contains(it)), "{}", refused.stderr);
    assert_eq!(verdict(check("odd", "brew")), json!("wrong-answer"));
}
