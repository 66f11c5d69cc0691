//! `solve --batch`.

use std::io::{BufRead, BufReader, Write};
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

use crate::{CLASSIC, Folder, WALLED_OFF};

#[test]
fn each_line_is_answered_while_the_pipe_stays_open() {
    for threads in ["1", "4"] {
        let folder = Folder::new();
        let mut child =
            folder.command(&["solve", "--batch", "-q", "--threads", threads]).spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, replies) = mpsc::channel();
        std::thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|l| sender.send(l)));

        // The start of the next line must not hold back the reply to the last.
        for (sent, reply) in [("[[-1]]\n", "2"), ("[[-2]]\n[[-", "3"), ("3]]\r\n", "4")] {
            stdin.write_all(sent.as_bytes()).unwrap();
            assert_eq!(replies.recv_timeout(Duration::from_secs(60)).unwrap().unwrap(), reply);
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_backlog_keeps_its_order() {
    let line = |loss: usize| format!("[[-{loss}{}]]\n", ",0".repeat(loss % 7 * (loss % 50)));
    let input: String = (1..=3000).map(line).collect();
    let answers: String = (1..=3000).map(|loss| format!("{}\n", loss + 1)).collect();
    for flags in [&["--threads", "1"][..], &[], &["--moves", "four", "--rooms", "once"]] {
        Folder::new()
            .pipe(&input, &[&["solve", "--batch", "-q"], flags].concat())
            .printed(0, &answers);
    }
}

#[test]
fn a_bad_line_gets_an_error_and_the_rest_go_on() {
    let input =
        [CLASSIC.as_bytes(), b"[[1,x]]", b"", b"\xff\xff", WALLED_OFF.as_bytes()].join(&b'\n');
    let ran = Folder::new().pipe(input, &["solve", "--batch"]);
    let objects = ran.objects();
    let is_error: Vec<_> = objects.iter().map(|object| object["error"].is_string()).collect();
    assert_eq!((ran.status, is_error), (2, vec![false, true, true, true, false]));
    assert!(objects[1]["error"].as_str().unwrap().starts_with("line 2, column 5"), "{ran:?}");
}

#[test]
fn a_line_may_be_longer_than_any_buffer() {
    let input = format!("[[{}-1]]\n[[0]]\n", "-1,".repeat(99_999));
    Folder::new().pipe(input, &["solve", "--batch", "-q"]).printed(0, "100001\n1\n");
}

#[test]
fn several_files_of_lines_each_have_a_source() {
    let folder = Folder::new().with("a", "[[0]]\n[[x]]\n").with("b", "[[0]]\n");
    let objects = folder.run(&["solve", "--batch", "a", "b"]).objects();
    assert_eq!(objects.iter().map(|o| o["source"].as_str().unwrap()).collect::<String>(), "aab");
}

#[test]
fn a_closed_output_ends_it_while_the_input_is_open() {
    let folder = Folder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut child = folder.command(&["solve", "--batch"]).stdout(writer).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // Another test's child may hold the pipe's other end for a moment, so one line may not do.
    while child.try_wait().unwrap().is_none() && stdin.write_all(b"[[0]]\n").is_ok() {
        std::thread::sleep(Duration::from_millis(200));
    }
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn the_manuals_python_loop_keeps_levels_that_can_be_won() {
    if !dungeon_testing::has("python3") {
        return;
    }
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/solve.md");
    let page = std::fs::read_to_string(page).unwrap();
    let script = page.split("```python").nth(1).unwrap().split("```").next().unwrap();
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_dungeon"));
    let path = std::env::var_os("PATH").unwrap_or_default();
    let path = std::iter::once(binary.with_file_name("")).chain(std::env::split_paths(&path));
    let output = Command::new("python3")
        .args(["-c", script])
        .env("PATH", std::env::join_paths(path).unwrap())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let rules = "solve --batch -q --moves four --rooms once --health 5 --max-health 5 --legend";
    let args: Vec<_> = rules.split(' ').chain(["m=-2 p=2 E=start X=goal"]).collect();
    Folder::new().pipe(output.stdout, &args).printed(0, &"yes\n".repeat(10));
}

#[test]
fn each_kind_of_note_is_given_once_at_its_first_line() {
    let input = format!("[[0]]\n{}", "{\"grid\":[[0]],\"seed\":1}\n".repeat(3000));
    let ran = Folder::new().pipe(input, &["solve", "--batch", "-q"]);
    ran.printed(0, &"1\n".repeat(3001));
    assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
    assert!(ran.stderr.starts_with("note: line 2: only the grid was read"), "{}", ran.stderr);
}
