//! Reads a folder or a zip of submissions. Nothing is unpacked to the disk, and no link is followed.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use dungeon_app::grade::{self, Roster, Student, Work, is_clutter, is_zip};
use dungeon_app::{Error, Result};
use walkdir::WalkDir;
use zip::ZipArchive;
use zip::result::ZipResult;

use crate::export::has_extension;
use crate::solutions::{self, Solution};

/// For one student, with everything unpacked and the clutter left out.
const MOST_FILES: usize = 2000;
const MOST_BYTES: u64 = 256 << 20;
/// Each file of code is searched for the function, which takes far longer than to unpack it.
const MOST_CODE: usize = 4 << 20;
/// Zips within zips, not counting the export.
const MOST_NESTED: usize = 3;

const OTHER_ARCHIVES: [&str; 7] = ["7z", "bz2", "gz", "rar", "tar", "tgz", "xz"];

trait Bytes: Read + Seek + Send {}
impl<T: Read + Seek + Send> Bytes for T {}

/// A folder or a zip.
pub struct Archive {
    entries: Vec<Entry>,
    zip: Option<Mutex<ZipArchive<Box<dyn Bytes>>>>,
}

struct Entry {
    /// With `/` between its parts, and at the end of a folder.
    path: String,
    /// What its file claims. No more is ever read.
    size: u64,
    /// Where it is on the disk, or why it cannot be read. In a zip, its index says where.
    file: Result<PathBuf, String>,
}

const LINK: &str = "it is a link or a device, not a file";

impl Archive {
    pub fn open(path: &Path) -> Result<Self> {
        let cannot = |error| Error::io(format_args!("read {}", path.display()), &error);
        if path.is_dir() {
            return path.read_dir().map(|_| Self::folder(path)).map_err(cannot);
        }
        let export =
            Self::zip(BufReader::new(File::open(path).map_err(cannot)?)).map_err(|_| {
                Error::new(format_args!("{} is neither a folder nor a whole zip", path.display()))
                    .help("download the export again; for one solution, use `dungeon check`")
            })?;
        // Only one of them could be read, and they may be two students'.
        if export.zip.iter().flat_map(Mutex::lock).any(|zip| zip.has_duplicate_names()) {
            return Err(Error::new(format_args!("{} has two files of one name", path.display()))
                .help("download it again, or zip it with a program that keeps every letter"));
        }
        Ok(export)
    }

    fn folder(root: &Path) -> Self {
        let relative = |file: &Path| {
            let bytes = file.strip_prefix(root).unwrap_or(file).as_os_str().as_encoded_bytes();
            // To make every strange byte the same sign would be to merge two names.
            let chunks = bytes.utf8_chunks();
            let chunks = chunks.map(|it| format!("{}{}", it.valid(), it.invalid().escape_ascii()));
            plain(&String::from_iter(chunks), bytes)
        };
        // Clutter is listed, but not looked into. At the top, `venv` may be someone's login.
        let walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
        let walk = walk.filter_entry(|found| {
            let folder = found.path().parent().and_then(Path::file_name).unwrap_or_default();
            found.depth() <= 2 || !is_clutter(&folder.to_string_lossy())
        });
        let entries = walk.map(|found| match found {
            Ok(found) => Entry {
                path: relative(found.path()) + if found.file_type().is_dir() { "/" } else { "" },
                size: found.metadata().map_or(0, |metadata| metadata.len()),
                file: found.file_type().is_file().then(|| found.into_path()).ok_or(LINK.into()),
            },
            Err(error) => Entry {
                path: relative(error.path().unwrap_or(root)) + "/*",
                size: 0,
                file: Err(error.to_string()),
            },
        });
        Self { entries: entries.collect(), zip: None }
    }

    fn zip(bytes: impl Bytes + 'static) -> ZipResult<Self> {
        let zip = ZipArchive::new(Box::new(bytes) as Box<dyn Bytes>)?;
        let entries = (0..zip.len()).map(|index| {
            let entry = zip.by_index_data(index)?;
            Ok(Entry {
                path: plain(&entry.name()?, entry.name_raw())
                    + if entry.is_dir() { "/" } else { "" },
                size: entry.size(),
                file: if entry.is_symlink() { Err(LINK.into()) } else { Ok(PathBuf::new()) },
            })
        });
        Ok(Self { entries: entries.collect::<ZipResult<_>>()?, zip: Some(Mutex::new(zip)) })
    }

    /// Who is in it, given its own name.
    pub fn roster(&self, name: &str) -> Result<Roster> {
        let open = |index| Some(dungeon_read::decode(&self.read(index, MOST_BYTES).ok()?).into());
        Roster::of(name, &self.paths(), open)
    }

    pub fn paths(&self) -> Vec<&str> {
        self.entries.iter().map(|entry| &*entry.path).collect()
    }

    /// A student's files, with those in their zips; or the limit that they pass.
    pub fn work_of(&self, student: &Student) -> Result<Work, String> {
        let mut unpacking = Unpacking::default();
        unpacking.take(self, &student.files, "", 0)?;
        Ok(unpacking.work)
    }

    /// An entry's first bytes, up to `most`.
    fn read(&self, index: usize, most: u64) -> io::Result<Vec<u8>> {
        let Entry { size, file, .. } = &self.entries[index];
        let (file, most) = (file.clone().map_err(io::Error::other)?, most.min(*size));
        let mut bytes = Vec::new();
        match &self.zip {
            // One more, so that a whole entry is read to its end, where its checksum is compared.
            Some(zip) => {
                let mut zip = zip.lock().unwrap_or_else(PoisonError::into_inner);
                zip.by_index(index)?.take(most + 1).read_to_end(&mut bytes)?
            }
            None => File::open(file)?.take(most + 1).read_to_end(&mut bytes)?,
        };
        Ok(bytes)
    }
}

/// A path, which was read from these `bytes`, without the parts that lead out of its archive.
fn plain(path: &str, bytes: &[u8]) -> String {
    // In Shift JIS and GBK, the byte of a backslash can be half of a letter.
    let joints: &[char] = if str::from_utf8(bytes).is_ok() { &['/', '\\'] } else { &['/'] };
    let parts = path.split(joints).filter(|part| !["", ".", ".."].contains(part));
    Vec::from_iter(parts).join("/")
}

/// One student's work so far, and what it has used of the limits.
#[derive(Default)]
struct Unpacking {
    work: Work,
    files: usize,
    bytes: u64,
    code: usize,
}

impl Unpacking {
    /// Takes these `files` of an archive that lies at `outer` in the export, inside `depth` zips.
    fn take(
        &mut self,
        archive: &Archive,
        files: &[(usize, String)],
        outer: &str,
        depth: usize,
    ) -> Result<(), String> {
        let sizes = files.iter().map(|&(index, _)| archive.entries[index].size);
        self.bytes = sizes.fold(self.bytes, u64::saturating_add);
        self.files += files.len();
        if self.files > MOST_FILES {
            return Err(format!("it has more than {MOST_FILES} files"));
        } else if self.bytes > MOST_BYTES {
            return Err(format!("it unpacks to more than {} MiB", MOST_BYTES >> 20));
        }
        for (index, path) in files {
            let place = format!("{outer}{}", archive.entries[*index].path);
            let cannot = |error: io::Error| format!("cannot read {path}: {error}");
            if !is_zip(path) {
                let read = |most| archive.read(*index, most).map_err(|it| Error::new(cannot(it)));
                let is_readable = archive.entries[*index].file.is_ok();
                if let Err(obstacle) = self.take_file(path, place, is_readable, read) {
                    self.work.obstacles.push(obstacle.to_string());
                }
                if self.code > MOST_CODE {
                    return Err(format!("it has more than {} MiB of code", MOST_CODE >> 20));
                }
            } else if depth == MOST_NESTED {
                return Err(format!("its zips are nested more than {MOST_NESTED} deep"));
            } else {
                let bytes = archive.read(*index, MOST_BYTES);
                let damaged = |_| io::Error::other("it is not a whole zip");
                match bytes.and_then(|bytes| Archive::zip(Cursor::new(bytes)).map_err(damaged)) {
                    Ok(inner) => {
                        self.take(&inner, &files_in(&inner, path), &(place + "/"), depth + 1)?
                    }
                    Err(error) => self.work.obstacles.push(cannot(error)),
                }
            }
        }
        Ok(())
    }

    fn take_file(
        &mut self,
        path: &str,
        place: String,
        is_readable: bool,
        read: impl Fn(u64) -> Result<Vec<u8>>,
    ) -> Result<()> {
        let (file, path) = (Path::new(path), path.to_owned());
        if solutions::language_of(file).is_ok() || solutions::is_header(file) || !is_readable {
            let Solution { text, language, numbering } =
                solutions::decode(file, &read(solutions::largest(file) as u64)?)?;
            self.code += text.len();
            self.work.files.push(grade::File { place, path, language, text, numbering });
        } else if let Some(language) = solutions::unsupported(file) {
            return Err(Error::new(format_args!("{path}: {language} is not supported")));
        } else if OTHER_ARCHIVES.iter().any(|it| has_extension(file, it)) {
            return Err(Error::new(format_args!("{path} is not a zip")).help("unpack it first"));
        } else {
            self.work.others.push(path);
        }
        Ok(())
    }
}

/// The files in a student's zip, which they put at `path`.
fn files_in(zip: &Archive, path: &str) -> Vec<(usize, String)> {
    let paths = zip.entries.iter().map(|entry| &entry.path).enumerate();
    let files = paths.filter(|(_, it)| !it.ends_with('/') && !it.split('/').any(is_clutter));
    files.map(|(index, inner)| (index, format!("{path}/{inner}"))).collect()
}
