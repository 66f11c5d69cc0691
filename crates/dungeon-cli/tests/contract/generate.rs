//! `dungeon generate`.

use crate::{Folder, dungeon};

/// People share seeds, so these must never change.
#[test]
fn seeds_are_pinned() {
    dungeon(&["generate", "--seed", "1"]).printed(
        0,
        "[[-9,-11,4,8,6],[-16,2,4,-8,-6],[6,-14,-10,3,-15],[1,10,-11,9,6],[2,5,-19,-20,-19]]\n",
    );
    dungeon(&["generate", "--size", "2x3", "--seed", "18446744073709551615"])
        .printed(0, "[[1,-13,0],[-8,-4,-4]]\n");
}

#[test]
fn every_format_holds_the_same_dungeon() {
    let folder = Folder::new();
    let generate = ["generate", "--size", "7x4", "--seed", "5"];
    let solved = folder.pipe(folder.run(&generate).stdout, &["solve"]).stdout;
    assert!(solved.contains("7 x 4 rooms"));
    for (name, start) in [("g.json", &b"[["[..]), ("g.npy", b"\x93NUMPY"), ("g.csv", b"")] {
        folder.run(&[&generate[..], &["-o", name]].concat()).printed(0, "");
        assert!(std::fs::read(folder.path(name)).unwrap().starts_with(start));
        folder.run(&["solve", name]).printed(0, &solved);
    }
    assert_eq!(folder.text("g.csv").lines().count(), 7);
}

#[test]
fn a_fresh_seed_is_reported() {
    let first = dungeon(&["generate"]);
    let seed = first.stderr.split(' ').skip_while(|&word| word != "--seed").nth(1).unwrap();
    dungeon(&["generate", "--seed", seed]).printed(0, &first.stdout);
    assert_ne!(dungeon(&["generate"]).stdout, first.stdout);
}

#[test]
fn solve_takes_what_is_generated_for_every_problem() {
    for problem in dungeon_learn::Problem::all().into_iter() {
        let input = dungeon(&["generate", "--seed", "3", "--problem", problem.slug]).stdout;
        let solved = Folder::new().pipe(input, &["solve", "--json", "--problem", problem.slug]);
        assert_eq!(solved.object()["problem"], problem.slug);
    }
}

#[test]
fn impossible_sizes_are_refused() {
    for size in ["0x3", "3x", "2x2x2", "99999999999999999999"] {
        dungeon(&["generate", "--size", size]).refused("ROWSxCOLS");
    }
    dungeon(&["generate", "--size", "4294967296x4294967296"]).refused("too large");
    dungeon(&["generate", "--size", "100000"]).refused("too large");
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_file_leaves_nothing_behind() {
    use std::process::Command;

    let folder = Folder::new();
    // A background job would inherit ignored signals.
    let mut child = Command::new("env")
        .args(["--default-signal", env!("CARGO_BIN_EXE_dungeon")])
        .args(["generate", "--size", "10000", "--seed", "1", "-o"])
        .arg(folder.path("large.csv"))
        .spawn()
        .unwrap();
    while folder.names().is_empty() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let folder = Folder::new();
    for name in ["g.xlsx", "g.TSV", "g.csv.gz", "g.png"] {
        folder.run(&["generate", "-o", name]).refused("cannot write");
        folder.run(&["generate", "--problem", "triangle", "-o", name]).refused("cannot write");
    }
    assert_eq!(folder.names(), [""; 0]);
}
