use dungeon::Pos;
use dungeon_read::{Legend, read};

use crate::{assert_reads, assert_refuses, legend, notes_with};

const LETTERS: &str = "m=-10 p=10 E=start X=goal";
const TILES: &str = "0=0 1=wall 2=start 3=goal 4=-10";

#[test]
fn reads_characters() {
    let inputs = [
        "#E.\n m#\np X\n",
        "\n#E.\r\n m#\rp X\n\r\n",
        "```\n#E.\n m#\np X\n```",
        r##"["#E.", " m#", "p X"]"##,
        r##"{"map": ["#E.", " m#", "p X"], "survives": true}"##,
        r##"[["#","E","."],[" ","m",null],["p",".","X"]]"##,
        "#,E,.\n.,m,#\np,.,X",
    ];
    assert_reads(&legend(LETTERS), &inputs.map(|input| (input, "# S 0/0 -10 #/10 0 G")));
    assert_reads(&legend(LETTERS), &[("E X", "S 0 G"), ("EX\n \n", "S G")]);
    assert_reads(&legend("E=start X=goal space=0"), &[("  \nEX\n  \n \n", "0 0/S G/0 0")]);
    assert_refuses(&legend(LETTERS), &[("  \nEX", "space=0"), ("EX\n  ", "space=0")]);
    assert_reads(
        &legend("#=-1 space=wall ==2 [=3"),
        &[("[[=\n# .", "3 3 2/-1 # 0"), (r#"["[=", "=["]"#, "3 2/2 3")],
    );
    assert_reads(
        &legend("\u{2764}\u{fe0f}=5 \u{2588}=wall"),
        &[("\u{2764}\u{fe0f}\u{2588}", "5 #"), (r#"["\u2588."]"#, "# 0")],
    );
    assert_reads(&legend("(=1 )=2 5=3"), &[("((5)\n(5))", "1 1 3 2/1 3 2 2")]);
}

#[test]
fn reads_tile_numbers() {
    let inputs = [
        "[[0,2,1],[4,0,3]]",
        "0,2,1\n4,0,3",
        "0 2 1\n4 0 3",
        "021\n403",
        "0.0 2.0 1.0\n4.0 0.0 3.0",
        "2 3\n0 2 1\n4 0 3",
    ];
    assert_reads(&legend(TILES), &inputs.map(|input| (input, "0 S #/-10 0 G")));
    assert_reads(&legend("1=1 0=0 10=7 -1=wall"), &[("10 0\n-1 1", "7 0/# 1"), ("10\n0", "7/0")]);
    assert_reads(&legend("orc=-2 E=start"), &[("E orc\n. orc", "S -2/0 -2")]);
}

#[test]
fn keeps_the_symbols() {
    let input = read(b"E.m\n# X", &legend(LETTERS)).unwrap();
    let symbols = input.items[0].symbols.as_ref().unwrap();
    let all: String = (0..6).filter_map(|room| symbols.get(Pos::new(room / 3, room % 3))).collect();
    assert_eq!(all, "E.m# X");
    assert_eq!(symbols.get(Pos::new(0, 3)), None);
}

#[test]
fn refuses_at_the_place() {
    let cases = [
        ("E..\n.q.\n..X", "line 2, column 2: `q` is not in the legend"),
        ("E.,\n...\n..X", "line 1, column 3: `,` is not in the legend"),
        (r#"["E.", "qX"]"#, "column 9: `q`"),
        ("E.E\n..X", "line 1, column 3: the map has a second start"),
        ("E.X\n..X", "line 2, column 3: the map has a second goal"),
        ("...\n..X", "no start"),
        ("E..", "no goal"),
        ("E..\n..\n..X", "line 2, column 3: row 2 has 2 rooms"),
        ("E..\n\n..X", "row 2 has 0 rooms"),
    ];
    assert_refuses(&legend(LETTERS), &cases);
    assert_refuses(
        &legend(TILES),
        &[("2 0 10\n0 10 3", "`10` is not in the legend"), ("7,7,7\n2,0,3", "line 1, column 1")],
    );
}

#[test]
fn refuses_a_bad_legend() {
    for (text, wanted) in [
        ("m", "`m` in the legend"),
        ("m=-10,p=10", "not one symbol"),
        ("m=monster", "must mean"),
        ("m=1.5", "must mean"),
        ("m=1 m=2", "two meanings"),
        ("1-9=0 9-12=1", "tile 9 is in two ranges"),
        ("9-1=0", "from a higher number"),
    ] {
        let error = text.parse::<Legend>().unwrap_err().to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn spaces_between_all_symbols_are_floor_only_if_the_legend_says_so() {
    let spaced = ["E m\nm X\n", "E m \nm X ", " E m\n m X", r#"["E . m", "m # X"]"#];
    assert_refuses(&legend(LETTERS), &spaced.map(|map| (map, "put space=0 in --legend")));
    assert_reads(&legend(&format!("{LETTERS} space=0")), &[(spaced[0], "S 0 -10/-10 0 G")]);
    let cases = [("E m\nm.X", "S 0 -10/-10 0 G"), ("E \nX ", "S 0/G 0")];
    assert_reads(&legend(LETTERS), &cases);
}

#[test]
fn json_without_rows_is_not_taken_for_a_drawing() {
    let cases = [
        (r#"{"width":2,"height":2,"layers":[{"data":[2,0,0,3]}]}"#, "export the layer as CSV"),
        ("[{\n\"tiles\": \"2003\"\n}]", "no list of rows"),
    ];
    assert_refuses(&legend(TILES), &cases);
}

#[test]
fn ranges_and_other_cover_many_tiles() {
    let cases = [
        ("3,30,31\n4,9,8\n", "0 # #/0 -5 0"),
        ("[[-1,-3],[5,2147483653]]", "2 2/7 #"),
        ("349\n.#q", "0 0 -5/0 # #"),
    ];
    assert_reads(&legend("1-8=0 5=7 9=-5 -3--1=2 other=wall"), &cases);
    assert_reads(&legend("1-48=1"), &[("12\n30", "1/1"), ("123\n456", "1 1 1/1 1 1")]);
    assert!(notes_with(&legend("1=0 other=wall"), "1,1\n1,a").contains("`a` is no tile number"));
    assert_refuses(&legend("other=0"), &[("1,,2\n3,4,5", "a cell is empty")]);
}

#[test]
fn all_unknown_symbols_are_reported_at_once() {
    let wanted = "line 1, column 3: 6 symbols are not in the legend: `7-9`, `12`, `40`, `q`";
    assert_refuses(&legend("1=0"), &[("1,40,8,7\n9,12,q,8", wanted)]);
}

#[test]
fn spaces_along_an_edge_get_a_note() {
    for (map, edge) in [("E. \n## \n.X ", "last column"), (" E.\n ##\n .X", "first column")] {
        assert!(notes_with(&legend(LETTERS), map).contains(edge), "{map}");
        assert_eq!(notes_with(&legend("E=start X=goal space=wall"), map), "");
    }
    assert_eq!(notes_with(&legend(LETTERS), "E. \n ##\n.X "), "");
}
