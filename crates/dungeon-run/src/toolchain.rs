//! The languages, as data: their drivers, and the commands that build and run them.

use std::time::Duration;

use dungeon_learn::Language;

/// How to build and run solutions in one language.
pub struct Toolchain {
    /// The files that go beside the solution. A name that ends in `.j2` is a template.
    pub files: &'static [(&'static str, &'static str)],
    pub compiler: Option<Compiler>,
    /// How to start the driver.
    pub run: Invocation,
    /// The argument that makes the compiler, or else the interpreter, tell its version.
    pub version: &'static str,
    /// The oldest version that takes what LeetCode does.
    pub oldest: [u32; 2],
    /// What to install when a program is missing.
    pub install: &'static str,
    /// Time that a variant gets on top of its limit, for a JIT to start or a driver to end the call.
    pub grace: Duration,
    /// Whether one variant is unable to damage another in the same process.
    pub is_memory_safe: bool,
    /// Whether its driver can keep a solution from files, processes and the network.
    pub can_guard: bool,
}

/// A command line.
pub struct Invocation {
    /// The environment variable in which the user may name another program, with its flags.
    pub variable: Option<&'static str>,
    /// The first of these that is installed runs. `./` is the folder of the solution.
    pub programs: &'static [&'static str],
    /// The arguments, separated by spaces.
    pub arguments: &'static str,
}

/// In its arguments, `FLAGS` stands for the optional flags, `SOLUTIONS` for the solutions' files, and
/// `LINKED` for the source files beside them.
pub struct Compiler {
    pub command: Invocation,
    pub optional_flags: &'static [OptionalFlags],
    /// More flags for a batch, which is to compile quickly and to report every error.
    pub for_batch: &'static [&'static str],
}

/// Flags that some compilers lack, or that break some solutions.
pub struct OptionalFlags {
    pub flags: &'static str,
    /// What to use instead, once a failed build has printed one of the `error_words`.
    pub fallback: &'static str,
    pub error_words: &'static [&'static str],
}

const fn optional(
    flags: &'static str,
    fallback: &'static str,
    error_words: &'static [&'static str],
) -> OptionalFlags {
    OptionalFlags { flags, fallback, error_words }
}

const fn run(programs: &'static [&'static str], arguments: &'static str) -> Invocation {
    Invocation { variable: None, programs, arguments }
}

macro_rules! files {
    ($($folder:literal / $name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../drivers/", $folder, "/", $name)))),*]
    };
}

/// The settings of every program that we start.
pub const ENVIRONMENT: [(&str, &str); 8] = [
    // Messages in English, which we can read; and the same order in sets on every run.
    ("LC_ALL", "C"),
    ("NO_COLOR", "1"),
    ("PYTHONHASHSEED", "0"),
    // NumPy would set memory aside for every core.
    ("OPENBLAS_NUM_THREADS", "1"),
    ("GOFLAGS", "-mod=readonly"),
    ("GOWORK", "off"),
    ("GOTOOLCHAIN", "local"),
    ("ASAN_OPTIONS", ASAN_OPTIONS),
];

/// Leaks are allowed, freed memory is not kept for long, and new memory is filled so that reading
/// it goes wrong in the same way every time. On Linux we find the line ourselves, which is quicker.
macro_rules! asan_options {
    ($symbolize:literal) => {
        concat!(
            "detect_leaks=0:quarantine_size_mb=16:max_malloc_fill_size=16777216:",
            "detect_stack_use_after_return=0:allocator_may_return_null=1:malloc_context_size=0:",
            "hard_rss_limit_mb=1536:max_allocation_size_mb=2048:",
            "abort_on_error=0:alloc_dealloc_mismatch=0:symbolize=",
            $symbolize
        )
    };
}
const ASAN_OPTIONS: &str =
    if cfg!(target_os = "linux") { asan_options!(0) } else { asan_options!(1) };

const NATIVE: Toolchain = Toolchain {
    files: &[],
    compiler: None,
    run: run(&["./driver.exe"], ""),
    version: "--version",
    oldest: [0, 0],
    install: "",
    grace: Duration::ZERO,
    is_memory_safe: true,
    can_guard: false,
};

static PYTHON: Toolchain = Toolchain {
    files: files![
        "python" / "dungeon_driver.py",
        "python" / "dungeon_core.py",
        "python" / "dungeon_guard.py"
    ],
    run: run(
        // On Windows, `python3` is often only a link to the store.
        if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] },
        "-B -u -X utf8 -W ignore dungeon_driver.py",
    ),
    oldest: [3, 8],
    install: "Python 3.8 or later (Debian: apt install python3; macOS: brew install python)",
    grace: Duration::from_millis(100),
    can_guard: true,
    ..NATIVE
};

const JAVASCRIPT: Toolchain = Toolchain {
    files: files!["javascript" / "dungeon_driver.cjs", "javascript" / "dungeon_core.cjs"],
    run: run(NODE, "dungeon_driver.cjs"),
    oldest: [16, 0],
    install: "Node.js 16 or later (Debian: apt install nodejs; macOS: brew install node)",
    grace: Duration::from_millis(200),
    can_guard: true,
    ..NATIVE
};
const NODE: &[&str] = &["node", "nodejs"];

static TYPESCRIPT: Toolchain = Toolchain {
    files: files![
        "javascript" / "dungeon_driver.cjs",
        "javascript" / "dungeon_core.cjs",
        "javascript" / "dungeon_typescript.cjs"
    ],
    compiler: Some(Compiler {
        command: run(NODE, "--no-warnings dungeon_typescript.cjs SOLUTIONS"),
        optional_flags: &[],
        for_batch: &[],
    }),
    install: "Node.js 22.13 or later, or Node.js 16 and tsc (npm install -g typescript@5)",
    ..JAVASCRIPT
};

static JAVA: Toolchain = Toolchain {
    files: files!["java" / "DungeonDriver.java", "java" / "supplied/Pair.java"],
    compiler: Some(Compiler {
        command: run(
            &["javac"],
            "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-Duser.language=en \
             -J-Xmx768m -encoding UTF-8 -g -nowarn -proc:none -XDstringConcat=inline FLAGS \
             -cp . -d . SOLUTIONS DungeonDriver.java supplied/Pair.java",
        ),
        optional_flags: &[],
        for_batch: &["-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW"],
    }),
    run: run(
        &["java"],
        "-Xmx768m -XX:+UseSerialGC -XX:-UsePerfData -XX:-OmitStackTraceInFastThrow \
         -cp . DungeonDriver",
    ),
    version: "-version",
    oldest: [11, 0],
    install: "a JDK, 11 or later (Debian: apt install default-jdk; macOS: brew install openjdk)",
    grace: Duration::from_millis(70),
    ..NATIVE
};

pub const ADDRESS_SANITIZER: &str = "-fsanitize=address";

/// Makes a local variable that is never set go wrong in the same way on every run.
const FILL_LOCALS: OptionalFlags =
    optional("-ftrivial-auto-var-init=pattern", "", &["trivial-auto-var-init"]);
/// Like LeetCode, C and C++ stop at a step outside an array, and at a signed overflow.
const CHECK_ADDRESSES: OptionalFlags =
    optional(ADDRESS_SANITIZER, "", &["asan", "ASan", "address", "Address"]);
const STOP_AT_OVERFLOW: OptionalFlags =
    optional("-fno-sanitize-recover=all", "-fsanitize-undefined-trap-on-error", &["ubsan"]);
/// Outside Windows, the driver gets its large stack from a thread.
const LARGE_STACK: OptionalFlags =
    optional(if cfg!(windows) { "-Wl,--stack,67108864" } else { "-pthread" }, "", &["--stack"]);
const C_BATCH: &[&str] =
    &["-O0", "-g0", "-fno-sanitize=address", "-fsanitize-undefined-trap-on-error"];

/// Here and for C++, DWARF 4 is for `addr2line`, which misreads the DWARF 5 of Clang.
static C: Toolchain = Toolchain {
    files: files!["c" / "dungeon_driver.h", "c" / "dungeon_arguments.h", "c" / "dungeon_main.c.j2"],
    compiler: Some(Compiler {
        command: Invocation {
            variable: Some("CC"),
            programs: &["gcc", "clang", "cc"],
            arguments: "-std=gnu11 -O1 -gdwarf-4 -g1 -Werror=implicit-function-declaration \
                        -fsanitize=signed-integer-overflow,integer-divide-by-zero,bounds \
                        -fno-optimize-sibling-calls FLAGS dungeon_main.c LINKED -lm -o driver.exe",
        },
        optional_flags: &[FILL_LOCALS, CHECK_ADDRESSES, STOP_AT_OVERFLOW, LARGE_STACK],
        for_batch: C_BATCH,
    }),
    oldest: [5, 0],
    install: "gcc or clang (Debian: apt install gcc; macOS: xcode-select --install)",
    is_memory_safe: false,
    ..NATIVE
};

static CPP: Toolchain = Toolchain {
    files: files![
        "c" / "dungeon_driver.h",
        "cpp" / "dungeon_driver.hpp",
        "cpp" / "dungeon_result.hpp",
        "cpp" / "dungeon_main.cpp.j2",
        "cpp" / "supplied/bits/stdc++.h.j2"
    ],
    compiler: Some(Compiler {
        command: Invocation {
            variable: Some("CXX"),
            programs: &["g++", "clang++", "c++"],
            arguments: "-O1 -gdwarf-4 -g1 -w -Isupplied -D_GLIBCXX_ASSERTIONS \
                        -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST \
                        -fsanitize=signed-integer-overflow,integer-divide-by-zero,bounds,return \
                        -fno-optimize-sibling-calls FLAGS dungeon_main.cpp LINKED -o driver.exe",
        },
        optional_flags: &[
            optional("-std=gnu++2b", "-std=gnu++2a", &["gnu++2b"]),
            // A file with includes of its own may use a name that the library has too.
            optional(
                "-DDUNGEON_SUPPLIES",
                "",
                &["ambiguous", "different kind of", "conflicts with", "redefinition of"],
            ),
            // GCC otherwise takes a class's last member, such as `dp[11][10001]`, to have no end.
            optional("-fsanitize=bounds-strict", "", &["bounds-strict"]),
            FILL_LOCALS,
            CHECK_ADDRESSES,
            STOP_AT_OVERFLOW,
            LARGE_STACK,
        ],
        for_batch: C_BATCH,
    }),
    oldest: [10, 0],
    install: "g++ or clang++, 10 or later (Debian: apt install g++; macOS: xcode-select --install)",
    is_memory_safe: false,
    ..NATIVE
};

static RUST: Toolchain = Toolchain {
    files: files!["rust" / "dungeon_driver.rs", "rust" / "dungeon_main.rs.j2"],
    compiler: Some(Compiler {
        // Overflow wraps, as it does on LeetCode.
        command: run(
            &["rustc"],
            "-Copt-level=1 -Cdebug-assertions=off -Awarnings --error-format=short FLAGS \
             dungeon_main.rs -o driver.exe",
        ),
        // Some code is valid only in the older edition, so any error is a reason to try it.
        optional_flags: &[optional("--edition=2024", "--edition=2021", &["error"])],
        for_batch: &["-Copt-level=0"],
    }),
    oldest: [1, 88],
    install: "Rust 1.88 or later, with rustup (https://rustup.rs)",
    ..NATIVE
};

static GO: Toolchain = Toolchain {
    files: files!["go" / "dungeon_driver.go", "go" / "dungeon_main.go.j2"],
    compiler: Some(Compiler {
        command: run(
            &["go"],
            "build -ldflags=-w FLAGS -o driver.exe dungeon_driver.go dungeon_main.go SOLUTIONS",
        ),
        optional_flags: &[],
        for_batch: &["-gcflags=-e -N -l -dwarf=false"],
    }),
    version: "version",
    oldest: [1, 23],
    install: "Go 1.23 or later (https://go.dev/dl; macOS: brew install go)",
    ..NATIVE
};

impl Toolchain {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::Python => &PYTHON,
            Language::Java => &JAVA,
            Language::Cpp => &CPP,
            Language::JavaScript => &JAVASCRIPT,
            Language::Rust => &RUST,
            Language::Go => &GO,
            Language::TypeScript => &TYPESCRIPT,
            Language::C => &C,
        }
    }

    pub fn optional_flags(&self) -> &[OptionalFlags] {
        self.compiler.as_ref().map_or(&[], |compiler| compiler.optional_flags)
    }

    /// The compiler, or else the interpreter.
    pub fn main_command(&self) -> &Invocation {
        self.compiler.as_ref().map_or(&self.run, |compiler| &compiler.command)
    }
}
