//! `dungeon worksheet`. The browser's tests print its pages.

use serde_json::Value;

use crate::{Folder, dungeon};

fn run(folder: &Folder, args: &str) -> crate::Ran {
    folder.run(&Vec::from_iter(["worksheet"].into_iter().chain(args.split(' '))))
}

#[test]
fn a_line_a_sheet_and_a_reported_seed_that_repeats_them() {
    let folder = Folder::new();
    let first = run(&folder, "--count 2 --size 4x5 -o a.html --json");
    let seed = first.stderr.split("--seed ").nth(1).unwrap().split(' ').next().unwrap();
    let again = run(&folder, &format!("--count 2 --size 4x5 -o b.html --json --seed {seed}"));
    assert_eq!((first.status, first.stdout.lines().count()), (0, 2));
    assert_eq!((&first.stdout, folder.text("a.html")), (&again.stdout, folder.text("b.html")));
    for (line, sheet) in first.stdout.lines().zip(1..) {
        let line: Value = serde_json::from_str(line).unwrap();
        let grid = &line["input"][0];
        assert_eq!((&line["sheet"], grid[3].as_array().unwrap().len()), (&sheet.into(), 5));
        let solved = dungeon(&["solve", "-q", &grid.to_string()]);
        assert_eq!(solved.stdout.trim(), line["answer"].to_string());
    }
}

#[test]
fn the_sheets_and_their_key_share_a_mark_and_are_replaced_together() {
    let folder = Folder::new();
    let marks = |name| {
        let page = folder.text(name);
        Vec::from_iter(page.split(" · set ").skip(1).map(|rest| rest[..5].to_owned()))
    };
    run(&folder, "--count 2 --seed 987654321 -o a.html --key key.html");
    run(&folder, "--count 2 --seed 987654322 -o b.html");
    assert!(marks("a.html").len() == 2 && marks("a.html") == marks("key.html"));
    assert!(marks("a.html") != marks("b.html") && !folder.text("a.html").contains("987654321"));

    for seed in ["", " --seed 1"] {
        run(&folder, &format!("--count 2 -o c.html --key key.html{seed}")).refused("key.html");
    }
    assert_eq!(folder.names(), ["a.html", "b.html", "key.html"]);
}

#[test]
fn nothing_is_written_if_anything_is_amiss() {
    let folder = Folder::new().with("knight.py", "mine");
    for (args, words) in [
        ("-o knight.py", "--output would replace knight.py"),
        ("-o a.html --key knight.py", "--key would replace knight.py"),
        ("-o a.html --key ./a.html", "--output and --key would both write"),
        ("-o a.html --key nowhere/key.html", "a folder that exists"),
        ("-o a.pdf", "print that from a browser"),
        ("-o a.html --size 9", "does not fit on a page"),
        ("-o a.html --problem house-robber --size 99", "number of houses, and at most 16\n"),
        ("-o a.html --count 0", "--count"),
    ] {
        run(&folder, args).refused(words);
    }
    assert_eq!(
        (folder.names(), folder.text("knight.py")),
        (vec!["knight.py".into()], "mine".into())
    );
}
