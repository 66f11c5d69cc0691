//! Python in a Jupyter notebook.
//!
//! The cells become one text in which line 403 is line 3 of the fourth cell. Programs get
//! that number, and a [`Numbering`] gives people the cell and the line.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::Numbering;

/// How editors begin a cell in a Python file. The driver passes over a cell that does not parse.
const CELL_MARK: &str = "# %%\n";

/// The code of a notebook.
#[derive(Debug)]
pub struct Notebook {
    /// Its code cells, in order, without IPython's own commands.
    pub text: String,
    /// Each cell takes up 100 lines, or a power of ten that the longest fits in.
    pub numbering: Numbering,
}

#[derive(Deserialize)]
struct File {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Lines,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    Joined(String),
    Apart(Vec<String>),
}

impl Notebook {
    /// Reads an `.ipynb` file, or says why it cannot.
    pub fn read(json: &str) -> Result<Self, String> {
        const MOST_LINES: usize = 1 << 20;
        let file: File = serde_json::from_str(json).map_err(|error| error.to_string())?;
        let language = file.metadata["kernelspec"]["language"].as_str().unwrap_or("python");
        if !language.to_ascii_lowercase().starts_with("python") {
            return Err(format!("its language is {language}, and only Python is supported"));
        }
        let cells: Vec<_> = file.cells.into_iter().map(python_in).collect();
        let longest = cells.iter().map(|cell| cell.split('\n').count()).max().unwrap_or(0);
        let stride = 10_usize.pow(longest.max(10).ilog10() + 1);
        if cells.len().saturating_mul(stride) > MOST_LINES {
            return Err("it is too long".into());
        }
        let mut text = "\n".repeat(stride - 1);
        for cell in cells {
            text += if cell.is_empty() { "\n" } else { CELL_MARK };
            text += &cell;
            text += &"\n".repeat(stride - 1 - cell.matches('\n').count());
        }
        let numbering = Numbering { lines_per_cell: Some(stride) };
        Ok(Self { text: text.trim_end().to_owned() + "\n", numbering })
    }

    /// An `.ipynb` file with `code` as its only cell.
    pub fn write(code: &str) -> String {
        let source: Vec<_> = code.trim_end().split_inclusive('\n').collect();
        let cell = json!({
            "cell_type": "code", "execution_count": null, "metadata": {}, "outputs": [],
            "source": source,
        });
        let kernel = json!({ "display_name": "Python 3", "language": "python", "name": "python3" });
        let file = json!({
            "cells": [cell], "metadata": { "kernelspec": kernel }, "nbformat": 4, "nbformat_minor": 4,
        });
        format!("{file:#}\n")
    }
}

fn python_in(cell: Cell) -> String {
    let source = match cell.source {
        Lines::Joined(source) => source,
        Lines::Apart(lines) => lines.concat(),
    };
    // Other cell magics, such as `%%bash`, hold another language.
    let holds_python = regex!(r#"^\s*%%(time|capture|prun|(write)?file\s.*\.py["']?\s)"#);
    let is_python = !source.trim_start().starts_with("%%") || holds_python.is_match(&source);
    if cell.cell_type != "code" || !is_python {
        return String::new();
    }
    let command = regex!(r"(?m)^([ \t]*)((%%?[a-z]|![^=]|\w+ = [!%]).*|[\w.]+\?+$)");
    command.replace_all(&super::tidy(&source), "${1}pass  # $2").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_number_names_its_cell_and_commands_are_passed_over() {
        let cells = json!({ "cells": [
            { "cell_type": "markdown", "source": "# Title" },
            { "cell_type": "code", "source": ["%%time\n", "!pip list\n", "x = (7\n", "  % 2)"] },
            { "cell_type": "code", "source": "%%bash\nls" },
            { "cell_type": "code", "source": "len?\r\ny = 1\n" },
            { "cell_type": "code", "source": "%%writefile knight.py\nz = 2" },
            { "cell_type": "code", "source": "%%writefile grid.txt\n1 2" },
        ]});
        let notebook = Notebook::read(&cells.to_string()).unwrap();
        let lines = (1..).zip(notebook.text.lines()).filter(|(_, line)| !line.is_empty());
        let expected = [
            (200, "# %%"),
            (201, "pass  # %%time"),
            (202, "pass  # !pip list"),
            (203, "x = (7"),
            (204, "  % 2)"),
            (400, "# %%"),
            (401, "pass  # len?"),
            (402, "y = 1"),
            (500, "# %%"),
            (501, "pass  # %%writefile knight.py"),
            (502, "z = 2"),
        ];
        assert_eq!(Vec::from_iter(lines), expected);
        assert_eq!(notebook.numbering.place(402).to_string(), "cell 4, line 2");
    }

    #[test]
    fn a_long_cell_gets_more_digits() {
        let notebook = Notebook::read(&Notebook::write(&"x = 1\n".repeat(100))).unwrap();
        let last = notebook.numbering.place(notebook.text.lines().count());
        assert_eq!(last.to_string(), "cell 1, line 100");
    }
}
