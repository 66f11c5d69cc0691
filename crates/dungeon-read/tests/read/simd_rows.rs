//! Grids survive being written and read, and the vector reader never changes what is read.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use dungeon_read::{Options, read, read_arguments, read_carefully, read_triangle};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{header, index, legend, seeded, wall};

/// Before the grid, before a row, between rooms, after a row, between rows, after the grid.
/// `@` is the row's number, `$` the grid's size, and `%` numbered labels for the columns.
type Style = [&'static str; 6];

const STYLES: [Style; 14] = [
    ["", "", ",", "", "\n", "\n"],
    ["", "", ", ", "", "\r\n", ""],
    ["", "", ";", ";", "\n", "\n"],
    ["", "", "\t", "", "\n", "\n\n"],
    ["", "  ", " \t ", " ", "\n", "\n"],
    ["Title\n# comment\n", "", ",", "", "\n", "\n"],
    ["%\n", "@,", ",", "", "\n", "\n"],
    ["1\n$\n", "", " ", "", "\n", "\n"],
    ["", "| ", " | ", " |", "\n", "\n"],
    ["[", "[", ",", "]", ",", "]"],
    ["{\"rooms\": [\n", " [\n  ", ",\r\n  ", "\n ]", ",\n", "\n]}"],
    ["[", "[ ", "  ", "]", "\n ", "]"],
    ["int[][] d = {", "{", ", ", "}", ", ", ",};"],
    ["", "[", ", ", "]", "\n", "\n"],
];

/// Ways to write a room.
const FORMATS: [fn(&i32) -> String; 7] = [
    |room| room.to_string(),
    |room| format!("{room}.0"),
    |room| format!("{room}.00000000"),
    |room| format!("\"{room}\""),
    |&room| format!("{:.18e}", f64::from(room)).replace('e', "e+0"),
    // These two are not always read back.
    |room| format!("{room}.000"),
    |room| if room % 5 == 0 { "null".into() } else { room.to_string() },
];

fn written(
    rows: &[Vec<i32>],
    [head, open, between, close, next, tail]: Style,
    format: fn(&i32) -> String,
) -> Vec<u8> {
    let labels: String = (0..rows[0].len()).map(|col| format!(",{col}")).collect();
    let head =
        head.replace('%', &labels).replace('$', &format!("{} {}", rows.len(), rows[0].len()));
    let row = |(number, row): (usize, &Vec<i32>)| {
        let rooms: Vec<String> = row.iter().map(format).collect();
        format!("{}{}{close}", open.replace('@', &number.to_string()), rooms.join(between))
    };
    let rows: Vec<String> = rows.iter().enumerate().map(row).collect();
    format!("{head}{}{tail}", rows.join(next)).into()
}

/// Grids of rooms up to any number of digits. The first is -1, so it is no label or size.
fn grids() -> impl Strategy<Value = Vec<Vec<i32>>> {
    let cols = prop_oneof![4 => 2..6_usize, 4 => 6..40_usize, 1 => 250..300_usize];
    (cols, 0..32).prop_flat_map(|(cols, least_shift)| {
        let room = (any::<i32>(), least_shift..32).prop_map(|(bits, shift)| bits >> shift);
        vec(vec(room, cols), 2..3 + 400 / cols).prop_map(|mut rows| {
            rows[0][0] = -1;
            rows
        })
    })
}

/// Bits of every syntax, and of none.
fn scraps() -> impl Strategy<Value = &'static str> {
    const SCRAPS: &str = "~-~--~+~,~,,~;~ ~\t~\n~\r~\r\n~\n\n~[~]~],[~{~}~(~)~|~#~\n#~//~/*~*/~\n# note\n~\"~'~\\~.~.0~.5~,000~.000~e1~0~7\
        ~00000000~99999999999~2147483648~x~null~nan~=~:~/~\u{a0}~\u{2212}~E~Output";
    select(SCRAPS.split('~').collect::<Vec<_>>())
}

fn any_options() -> impl Strategy<Value = usize> {
    prop_oneof![4 => Just(0), 1 => 1..7_usize]
}

fn options(choice: usize) -> Options<'static> {
    [
        Options::default(),
        header(true),
        header(false),
        index(true),
        wall("-1"),
        wall(""),
        legend("0=0 7=wall E=start"),
    ][choice]
        .clone()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_written_grid_is_read_back(rows in grids(), style in select(&STYLES), format in 0..5_usize) {
        let text = written(&rows, style, FORMATS[format]);
        for reader in [read, read_carefully] {
            let input = reader(&text, &Options::default()).unwrap();
            prop_assert!(input.items[0].grid.iter_rows().eq(&rows));
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn both_readers_agree_on_damaged_text(
        rows in grids(),
        style in select(&STYLES),
        format in 0..FORMATS.len(),
        edits in vec((any::<Index>(), 0..3_usize, scraps()), 0..4),
        choice in any_options(),
    ) {
        let mut text = written(&rows, style, FORMATS[format]);
        for (at, removed, scrap) in edits {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + removed), scrap.bytes());
        }
        prop_assert_eq!(read(&text, &options(choice)), read_carefully(&text, &options(choice)));
    }

    #[test]
    fn any_text_is_read_or_refused_in_one_line(scraps in vec(scraps(), 0..24), choice in any_options()) {
        let (text, options) = (scraps.concat().into_bytes(), options(choice));
        let errors = [read(&text, &options).err(), read_triangle(&text, &options).err(), read_arguments(&text).err()];
        for error in errors.iter().flatten() {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}

#[test]
fn the_thread_count_changes_no_grid_and_no_error() {
    let rows: Vec<Vec<i32>> = (0..400)
        .map(|row| (0..600).map(|col| row * col * 7919 % 99_991 - 50_000).collect())
        .collect();
    let whole = written(&rows, STYLES[0], FORMATS[0]);
    let mut damaged = whole.clone();
    for at in [whole.len() / 2, whole.len() / 4 * 3] {
        damaged[at] = b'x';
    }
    let error = read_carefully(&damaged, &Options::default()).unwrap_err();
    for threads in [1, 2, 7] {
        let reports = AtomicUsize::new(0);
        let report = |share| {
            assert!((0.0..=1.0).contains(&share));
            reports.fetch_add(1, Ordering::Relaxed);
        };
        let options = Options {
            threads: NonZeroUsize::new(threads),
            progress: Some(&report),
            ..Options::default()
        };
        assert!(read(&whole, &options).unwrap().items[0].grid.iter_rows().eq(&rows));
        assert!(reports.load(Ordering::Relaxed) > 1);
        assert_eq!(read(&damaged, &options).unwrap_err(), error);
    }
}
