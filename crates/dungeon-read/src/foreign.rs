//! Files that people bring and that cannot be read: what each is, and the way out.

use memchr::memmem;

use crate::ReadError;

/// What gives a file away, what it is, and what to do.
type Signature = (&'static [u8], &'static str, &'static str);

const FROM_TILED: &str = "in Tiled, export the layer as CSV with File > Export As";
const FROM_MATLAB: &str = "save the matrix with writematrix or csvwrite";

/// Known by how they begin.
const BINARY: [Signature; 4] = [
    (
        b"\xD0\xCF\x11\xE0",
        "an old .xls workbook, or one with a password",
        "save it as .xlsx without a password, or as CSV",
    ),
    (b"\x1F\x8B", "compressed with gzip", "unpack it first, as with `gunzip -c`"),
    (b"\x89PNG", "a picture", "give the numbers as text"),
    (b"%PDF-", "a PDF document", "copy the numbers out as text"),
];

/// Known by something near their start. They hold lists and characters that could pass for a grid.
const EDITORS: [Signature; 4] = [
    (b"<map ", "a Tiled map", FROM_TILED),
    (b"tiledversion", "a Tiled map", FROM_TILED),
    (
        b"\"LDtk Project JSON\"",
        "an LDtk project or level",
        "turn on Super Simple Export in its project settings, and give an IntGrid layer's CSV",
    ),
    (b"\nnull:", "a GRASS grid with a value for missing cells", "export it as an ESRI ASCII grid"),
];

/// Known by a line such as `1.0e+03 *`. Without that line, the rest would pass for a grid.
const SCALED: Signature = (b"1.0e", "a matrix that MATLAB scaled", FROM_MATLAB);

/// Looked for only to explain why a text was refused.
const HINTS: [Signature; 7] = [
    (b"\"intGridCsv\"", EDITORS[2].1, EDITORS[2].2),
    (b"\"layers\"", "a Tiled map", FROM_TILED),
    (b"[,1]", "a matrix that R printed", "if it is wrapped or cut short, save it with write.csv"),
    (b"Columns 1 through", "a matrix that MATLAB wrapped", FROM_MATLAB),
    (b"Columns 1 and", "a matrix that MATLAB wrapped", FROM_MATLAB),
    (b" Matrix{", "a matrix that Julia printed", "if it is shortened, save it with writedlm"),
    (b" \\\n", "a frame that pandas wrapped", "save it with to_csv"),
];

/// Refuses `bytes`, which decode to `text`, if they are no text of a grid at all.
pub(crate) fn refuse(bytes: &[u8], text: &[u8]) -> Result<(), ReadError> {
    let head = &text[..text.len().min(1024)];
    let binary = BINARY.iter().find(|signature| bytes.starts_with(signature.0));
    let mut lines = head.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let scaled =
        lines.any(|line| line.starts_with(SCALED.0) && line.ends_with(b" *")).then_some(&SCALED);
    if let Some((_, what, help)) = binary.or_else(|| find(&EDITORS, head)).or(scaled) {
        return Err(ReadError::new(format!("the input is {what}, which cannot be read")).help(help));
    }
    if head.contains(&0) {
        return Err(ReadError::new("the input is binary, or text that is not UTF-8")
            .help("save the grid as CSV or JSON in UTF-8, or as .npy or .xlsx"));
    }
    if text.trim_ascii_start().is_empty() {
        return Err(ReadError::new("the input is empty"));
    }
    Ok(())
}

/// Gives `error` one more way out, if `text` shows which program wrote it.
pub(crate) fn explain(error: ReadError, text: &[u8]) -> ReadError {
    match find(&HINTS, &text[..text.len().min(1 << 20)]) {
        Some((_, what, help)) => error.help(format!("this looks like {what}: {help}")),
        None => error,
    }
}

fn find<'f>(signatures: &'f [Signature], text: &[u8]) -> Option<&'f Signature> {
    signatures.iter().find(|signature| memmem::find(text, signature.0).is_some())
}
