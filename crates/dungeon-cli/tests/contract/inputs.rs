//! Where an `INPUT` comes from.

use std::fs::File;

use crate::{CLASSIC, Folder, Ran, dungeon};

#[test]
fn an_input_is_a_file_a_pipe_or_the_argument() {
    let folder = Folder::new().with("level", CLASSIC);
    folder.run(&["solve", "-q", "level"]).printed(0, "7\n");
    folder.run(&["solve", "-q", CLASSIC]).printed(0, "7\n");
    folder.pipe(CLASSIC, &["solve", "-q"]).printed(0, "7\n");
    folder.pipe(CLASSIC, &["solve", "-q", "-"]).printed(0, "7\n");
    folder.pipe(CLASSIC, &["solve", "-", "-"]).refused("once");
}

#[test]
fn an_inline_table_may_begin_with_a_minus() {
    dungeon(&["solve", "-2,-3,3\n-5,-10,1\n10,30,-5", "-q"]).printed(0, "7\n");
    dungeon(&["solve", "--legend", "-=-3\nE=start X=goal", "-q", "-X\nE-"]).printed(1, "none\n");
}

#[test]
fn an_existing_file_wins() {
    Folder::new().with("[[1]]", CLASSIC).run(&["solve", "-q", "[[1]]"]).printed(0, "7\n");
}

#[test]
fn anything_else_is_a_missing_file() {
    dungeon(&["solve", "level.csv"]).refused("no such file: level.csv");
    dungeon(&["solve", "1,2,3"]).refused("no such file");
    dungeon(&["solve", "."]).refused("is a folder");
}

#[test]
fn an_error_points_at_the_place() {
    let ran = Folder::new().with("level.csv", "1,2,3\n-5,2O,1\n").run(&["solve", "level.csv"]);
    ran.refused("\n --> level.csv:2:4\n  |\n2 | -5,2O,1\n  |    ^^");
}

#[test]
fn an_error_with_no_line_to_quote_still_names_its_input_and_cell() {
    let folder = Folder::new().with("empty.csv", "");
    folder.run(&["solve", "empty.csv"]).refused("\n --> empty.csv");
    folder.run(&["solve", "-q", "[[0,null],[0,0]]", "--needs", "needs.npy"]).printed(0, "1\n");
    folder.run(&["solve", "needs.npy"]).refused("\n --> needs.npy: room 0,1");
}

#[test]
fn the_column_is_right_far_along_a_line() {
    let row = format!("[[{}x]]", "1,".repeat(500));
    dungeon(&["solve", &row]).refused("<argument>:1:1003");
}

#[test]
fn a_large_input_reads_alike_mapped_piped_and_redirected() {
    let folder = Folder::new();
    for name in ["large.csv", "large.npy"] {
        folder.run(&["generate", "--size", "600", "--seed", "1", "-o", name]).printed(0, "");
        let bytes = std::fs::read(folder.path(name)).unwrap();
        assert!(bytes.len() > 1 << 20, "it must be too large to be read into memory");
        let mapped = folder.run(&["solve", "--json", name]);
        assert_eq!(mapped.object()["rows"], 600);

        folder.pipe(&bytes, &["solve", "--json"]).printed(0, &mapped.stdout);
        let mut redirected = folder.command(&["solve", "--json"]);
        redirected.stdin(File::open(folder.path(name)).unwrap());
        Ran::of(redirected, b"").printed(0, &mapped.stdout);
        let mut nowhere_to_spool = folder.command(&["solve", "--json"]);
        nowhere_to_spool.env("TMPDIR", folder.path("missing"));
        Ran::of(nowhere_to_spool, &bytes).printed(0, &mapped.stdout);
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_cut_short_while_it_is_mapped_is_an_error() {
    use std::io::Read;

    let folder = Folder::new();
    folder.run(&["generate", "--size", "600", "--seed", "1", "-o", "large.npy"]).printed(0, "");
    // The needs fill the pipe, which holds the command up before it reads the grid for the picture.
    std::os::unix::fs::symlink("/dev/stdout", folder.path("pipe.csv")).unwrap();
    let args = ["solve", "large.npy", "--needs", "pipe.csv", "--picture", "route.svg"];
    let mut child = folder.command(&args).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    File::create(folder.path("large.npy")).unwrap();
    let output = child.wait_with_output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{stderr}");
    assert!(stderr.starts_with("error: large.npy was cut short"), "{stderr}");
}

#[test]
fn an_array_gives_the_same_whether_it_is_copied_or_solved_where_it_lies() {
    let npy = |last: f64| {
        let header = "{'descr': '>f8', 'fortran_order': True, 'shape': (2, 3), }";
        let rooms = [-1.0, -1.0, -1.0, -1.0, f64::NAN, last].map(f64::to_be_bytes);
        let header = format!("{header:117}\n");
        [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), rooms.as_flattened()].concat()
    };
    let folder = Folder::new().with("whole.npy", npy(-4.0)).with("half.npy", npy(0.5));
    for method in ["auto", "table"] {
        let solve = |args: &[&str]| folder.run(&[&["solve", "--method", method], args].concat());
        let solved = solve(&["--json", "--wall", "nan", "whole.npy"]).object();
        assert_eq!((&solved["answer"], &solved["moves"]), (&8.into(), &"RDR".into()));
        solve(&["-q", "whole.npy"]).refused("--wall nan");
        solve(&["-q", "--wall", "nan", "--goal", "0,1", "half.npy"]).refused("room 1,2");
        solve(&["-q", "--wall", "nan", "--start", "0,2", "whole.npy"]).refused("--start ROW,COL");
    }
}

#[test]
fn a_grid_of_noughts_and_ones_may_be_booleans_or_rows_of_digits() {
    for grid in ["001\n000\n", "[\"001\",\"000\"]", "[[false,false,true],[false,false,false]]"] {
        for (problem, answer) in [("63", "2\n"), ("221", "1\n")] {
            Folder::new().pipe(grid, &["solve", "-q", "--problem", problem]).printed(0, answer);
        }
    }
}

#[test]
fn a_title_or_a_label_that_looks_like_bits_does_not_split_the_cells() {
    for grid in ["Level 101\n0,0,1\n0,0,0\n", ",a,b,c\n10,0,0,1\n11,0,0,0\n"] {
        Folder::new().pipe(grid, &["solve", "-q", "--problem", "63"]).printed(0, "2\n");
    }
}

#[test]
fn an_index_is_refused_until_the_flag_says_what_it_is() {
    let folder = Folder::new().with("in", "0,-2,-3,3\n1,-5,-10,1\n2,10,30,-5\n");
    folder.run(&["solve", "-q", "in"]).refused("--index yes");
    folder.run(&["solve", "-q", "in", "--index", "yes"]).printed(0, "7\n");
    folder.run(&["solve", "-q", "in", "--index", "no"]).printed(0, "1\n");
}
