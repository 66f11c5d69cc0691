//! The playground's routes, asked as any front would.

use base64::prelude::{BASE64_STANDARD, Engine};
use dungeon_app::Flags;
use dungeon_app::playground::{self, ERROR};
use dungeon_app::read::Case;
use serde_json::{Value, json};

/// The reply, or the report of the error.
fn reply(route: &str, question: &Value) -> Result<Value, String> {
    let reply = playground::route(route).unwrap()(question.to_string().as_bytes()).unwrap();
    let body: Value = serde_json::from_slice(&reply.body).unwrap();
    if reply.media_type == ERROR { Err(body["text"].as_str().unwrap().into()) } else { Ok(body) }
}

fn file(text: &str) -> Value {
    json!({ "name": "pasted", "base64": BASE64_STANDARD.encode(text) })
}

fn read(text: &str, reading: Value) -> Result<Value, String> {
    reply("read", &json!({ "file": file(text), "reading": reading }))
}

#[test]
fn the_fields_for_reading_mean_what_the_flags_do() {
    let reading = json!({ "wall": "-9", "header": true, "index": true, "legend": null });
    let wanted = json!({
        "grid": [[1, 2], [3, null]], "start": [0, 0], "goal": [1, 1],
        "moves": "right-down", "rooms": "repeat", "minHealth": 1, "maxHealth": null,
    });
    assert_eq!(read("6,7,8\n5,1,2\n4,3,-9\n", reading).unwrap()["dungeon"], wanted);
    let map = read("m#\n..\n", json!({ "legend": "m=-3" })).unwrap();
    assert_eq!(map["dungeon"]["grid"], json!([[-3, null], [0, 0]]));
}

#[test]
fn a_bad_field_is_named() {
    for (reading, words) in [
        (json!({ "legend": "m" }), "`m` in the legend"),
        (json!({ "sheet": "1" }), "not a workbook"),
    ] {
        let error = read("[[0]]", reading).unwrap_err();
        assert!(error.starts_with("error: ") && error.contains(words), "{error}");
    }
}

#[test]
fn a_reply_says_whether_its_advice_needs_a_field() {
    let names_field = |text| {
        let question = json!({ "problem": "minimum-path-sum", "file": file(text) }).to_string();
        let reply = playground::route("problem").unwrap()(question.as_bytes()).unwrap();
        serde_json::from_slice::<Value>(&reply.body).unwrap()["namesField"].as_bool().unwrap()
    };
    assert!(names_field("0,1,2\n4,5,6\n7,8,9") && names_field("1,2,3,4\n5,6,7,8\n1,1,1,1"));
    // The input itself may look like advice.
    assert!(!names_field("[[1]]") && !names_field("[[1,2],[3]] # “Legend”"));
}

#[test]
fn of_several_grids_the_first_is_read_with_a_note() {
    let read = read("2\n1 3\n5 6 7\n1 3\n8 9 9\n", json!({})).unwrap();
    assert_eq!(read["dungeon"]["grid"], json!([[5, 6, 7]]));
    assert!(read["notes"].to_string().contains("the first of 2 grids"), "{read}");
}

#[test]
fn a_related_problem_keeps_the_readers_notes() {
    let question =
        json!({ "problem": "minimum-path-sum", "file": file("1,2,3,4\n5,6,7,8\n1,1,1,1") });
    let notes = reply("problem", &question).unwrap()["notes"].to_string();
    assert!(notes.contains("line 1: this line was read as cells"), "{notes}");
}

#[test]
fn a_seed_gives_the_example_that_it_always_has() {
    let generated = reply("generate", &json!({ "problem": "dungeon-game", "seed": 1 }));
    assert_eq!(generated.unwrap(), "dungeon = [[2,4,3],[-7,2,2],[-3,-3,3]]");
}

#[test]
fn advice_names_the_field_and_not_the_flag() {
    for (text, reading, advice) in [
        ("Em.\n#mX\n", json!({}), "“Legend”"),
        ("Em.\n#mX\n", json!({ "legend": "m=1" }), "“Legend”"),
        ("1,nan\n2,3\n", json!({}), "set “Also a wall” to nan"),
        ("1,2,3\n4,,6\n", json!({}), "set “Also a wall” to ''"),
        ("0,1,2\n4,5,6\n7,8,9\n", json!({}), "set “First line” to “A header”"),
        ("1,2,3,4\n5,6,7,8\n1,1,1,1", json!({}), "set “First line” to “A header”"),
        ("[[0]]", json!({ "sheet": "1" }), "empty “Sheet”"),
        ("..\n.X\n", json!({ "legend": "E=start X=goal" }), "use the “Start” tool"),
    ] {
        let said = read(text, reading).map_or_else(|error| error, |read| read["notes"].to_string());
        assert!(said.contains(advice) && !said.replace("-->", "").contains("--"), "{said}");
    }
}

/// The Code view's error for this test input, and for code that it has no need to run.
fn watch(problem: &str, input: &str) -> String {
    let question = json!({ "problem": problem, "language": "python", "code": "", "input": input });
    let reply = playground::watch(question.to_string().as_bytes(), &|_| unreachable!());
    serde_json::from_slice::<Value>(&reply.unwrap().body).unwrap()["text"].as_str().unwrap().into()
}

#[test]
fn no_view_advises_a_flag_a_command_or_a_field_that_it_lacks() {
    let wide = format!("[[{}0]]", "0,".repeat(300));
    for text in [
        "Em.\n#mX\n",
        "1,nan\n2,3\n",
        "1,2,3\n4,,6\n",
        "0,1,2\n4,5,6\n7,8,9\n",
        "0,5,7\n1,2,9\n2,8,3\n3,3,3\n",
        "2 2\n1 2\n3 4\n",
        "a,b\n",
        "[[1,null]]",
        "[[1,,2]]",
        "[[1]]\n[[2]]",
        "[[[1]],[[2]]]",
        "hello",
        &wide,
    ] {
        let related = json!({ "problem": "minimum-path-sum", "file": file(text) });
        let link = json!({ "file": file(text), "link": true });
        let advice = |reply: Result<Value, String>| {
            reply.map_or_else(|error| error, |reply| reply["notes"].to_string())
        };
        for (said, lacking) in [
            (advice(read(text, json!({}))), &[][..]),
            (advice(reply("problem", &related)), &["“Also a wall”", " tool"]),
            (reply("read", &link).err().unwrap_or_default(), &["“"]),
            (watch("minimum-path-sum", text).replace("“Check”", ""), &["“"]),
        ] {
            let said = said.replace("-->", "");
            let mut unwanted = lacking.iter().chain(&["--", "`dungeon ", "help: \n"]);
            assert!(!unwanted.any(|words| said.contains(words)), "{said}");
        }
    }
}

#[test]
fn advice_that_a_view_cannot_follow_gives_way_to_some_that_it_can() {
    let generate = json!({ "problem": "coin-change", "size": 301, "seed": 1 });
    for (said, advice) in [
        (watch("minimum-path-sum", "0,1,2\n4,5,6\n7,8,9"), "write it like grid = [[1,3,1],"),
        (watch("minimum-path-sum", "[[1]]"), "“Check” says more"),
        (read(&format!("[[{}0]]", "0,".repeat(300)), json!({})).unwrap_err(), "use a smaller grid"),
        (reply("generate", &generate).unwrap_err(), "set “Size” to 300 or less"),
    ] {
        assert!(said.contains(advice) && !said.contains("`dungeon "), "{said}");
    }
}

#[test]
fn the_playground_does_not_open_on_a_health_that_it_cannot_hold() {
    let flags = Flags { max_health: Some(3_000_000_000), ..Flags::default() };
    let said = playground::page(&Case::example(&flags, None).unwrap(), None, None).unwrap_err();
    assert!(said.to_string().ends_with("keep within 2147483647 of 0; `dungeon solve` takes more"));
}

#[test]
fn only_a_dungeon_has_rooms() {
    for text in ["[[1,2],[3]]", "1,2,3\n4,,6\n", "[[1.5]]", "[[9999999999]]", "[[1,...]]"] {
        assert!(watch("dungeon-game", text).contains("room"), "{text}");
        for problem in ["minimum-path-sum", "cherry-pickup", "maximal-square", "triangle"] {
            let said = watch(problem, text);
            assert!(said.starts_with("error: ") && !said.contains("room"), "{said}");
        }
    }
    assert!(watch("minimum-path-sum", "[[1,2],[3]]").contains("row 2 has 1 cell,"));
    assert!(watch("minimum-path-sum", "1,2\n3,room\n5,6").contains("`room` is not a number"));
}

#[test]
fn a_map_for_a_problem_without_walls_is_advised_only_numbers() {
    let reading = json!({ "legend": "#=1" });
    let question =
        json!({ "problem": "unique-paths-ii", "file": file(".#\nm.\n"), "reading": reading });
    let said = reply("problem", &question).unwrap_err();
    assert!(said.contains("a number in “Legend”") && !said.contains("wall"), "{said}");
}

#[test]
fn a_related_problem_takes_the_options_that_its_errors_advise() {
    let solve = |reading: Value| {
        let grid = file("...\n.#.\n...\n");
        reply("problem", &json!({ "problem": "unique-paths-ii", "file": grid, "reading": reading }))
    };
    assert!(solve(json!({})).unwrap_err().contains("“Legend”"));
    assert_eq!(solve(json!({ "legend": "#=1" })).unwrap()["answer"], "2");
}

#[test]
fn a_map_keeps_its_symbols_as_far_as_the_picture() {
    let mut dungeon = read("m#\n.m\n", json!({ "legend": "m=-37" })).unwrap()["dungeon"].take();
    assert_eq!(dungeon["symbols"], json!([["m", "#"], [".", "m"]]));
    (dungeon["grid"][1][1], dungeon["symbols"][1][1]) = (json!(-5), json!(""));
    let question = json!({ "dungeon": dungeon }).to_string();
    let picture = playground::route("svg").unwrap()(question.as_bytes()).unwrap().body;
    let picture = String::from_utf8(picture).unwrap();
    assert_eq!([">m<", ">-5<"].map(|label| picture.matches(label).count()), [1, 1], "{picture}");
}

#[test]
fn lessons_link_to_the_player_the_quiz_and_each_other() {
    let lesson = |slug: &str| reply("lesson", &json!({ "problem": slug })).unwrap().to_string();
    let own = lesson("dungeon-game");
    for hash in ["&amp;run=table", "&amp;mistake=forward-dp", "#view=quiz", "&amp;rooms=once"] {
        assert!(own.contains(hash), "{hash}");
    }
    for command in ["explain", "quiz", "learn", "solve", "check"] {
        assert!(!own.contains(&format!("dungeon {command}")), "{command}");
    }
    for other in dungeon_learn::Problem::all().into_iter().filter(|other| !other.is_dungeon_game())
    {
        assert!(own.contains(&format!(r#"problem={}\">{}</a>"#, other.slug, other.title)));
    }
    assert!(lesson("triangle").contains(r#"problem=dungeon-game\">Dungeon Game</a>"#));
}

#[test]
fn every_problem_has_a_statement_a_plan_and_follow_ups() {
    for problem in dungeon_learn::Problem::all() {
        let brief = reply("brief", &json!({ "problem": problem.slug })).unwrap();
        let list = |name: &str| brief[name].as_array().unwrap();
        let statement = brief["statement"].as_str().unwrap();
        assert!(statement.contains('?') && !statement.contains("always wins"), "{statement}");
        let minutes = Value::from_iter(list("stages").iter().map(|it| it["minutes"].clone()));
        assert_eq!(minutes, json!([2, 5, 10, 3]));
        assert_eq!(list("stages")[1]["model"].is_string(), problem.is_dungeon_game());
        assert!(list("followUps").len() > 1, "{}", problem.slug);
        for follow_up in list("followUps") {
            assert!(follow_up["question"].as_str().unwrap().ends_with('?'), "{follow_up}");
        }
    }
}
