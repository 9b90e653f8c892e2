// Stands between libtest and the outside. This is built with a student's program, in any edition.
//
// Stable Rust cannot call libtest, and building with `RUSTC_BOOTSTRAP` would open unstable features
// to the student. So the program is what plain `rustc --test` makes, and the linker sends `main`,
// `write` and `pthread_create` through here. libtest reports on the main thread and gives each test
// a thread of its own, so nothing that a test prints is taken for a result.

pub extern crate std;

use self::std::ffi::CString;
use self::std::fs::{self, File};
use self::std::io::{Read, Write};
use self::std::os::raw::{c_char, c_int, c_void};
use self::std::os::unix::io::{AsRawFd, FromRawFd};
use self::std::prelude::v1::*;
use self::std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use self::std::sync::{Mutex, MutexGuard};
use self::std::{env, format, mem, panic, ptr, slice, thread};

type Start = extern "C" fn(*mut c_void) -> *mut c_void;

unsafe extern "C" {
    fn __real_main(count: c_int, arguments: *const *const c_char) -> c_int;
    fn __real_write(file: c_int, bytes: *const u8, length: usize) -> isize;
    fn __real_pthread_create(id: *mut c_void, how: *const c_void, start: Start, with: *mut c_void) -> c_int;
    fn pthread_self() -> usize;
    fn dup2(from: c_int, to: c_int) -> c_int;
    fn _exit(status: c_int) -> !;
}

/// libtest goes by the alphabet, so this one runs first.
const CONTROL: &str = "AAA_seedjudge_control";
const REPORT_START: &[u8] = b"{ \"type\": ";
/// Enough for the error that a test returns.
const KEPT_ERROR_BYTES: usize = 4096;

static MAIN_THREAD: AtomicUsize = AtomicUsize::new(0);
static JUDGE: Mutex<Option<(File, String)>> = Mutex::new(None);
/// What the main thread has written since its last line end.
static LINE: Mutex<Vec<u8>> = Mutex::new(Vec::new());
/// The id of the test that libtest is about to give a thread.
static STARTING: Mutex<Option<String>> = Mutex::new(None);
/// The running test's message, file and line.
static PANIC: Mutex<Option<(String, String, u32)>> = Mutex::new(None);
static ERRORS: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

#[used]
#[unsafe(link_section = ".init_array.00000")]
static BEFORE_ALL_ELSE: extern "C" fn() = take_socket;

extern "C" fn take_socket() {
    let input = mem::ManuallyDrop::new(unsafe { File::from_raw_fd(0) });
    let socket = input.try_clone().unwrap();
    let token = (&socket).bytes().map(Result::unwrap).take_while(|byte| *byte != b'\n');
    let token = token.map(char::from).collect();
    unsafe { dup2(File::open("/dev/null").unwrap().as_raw_fd(), 0) };
    *locked(&JUDGE) = Some((socket, token));
}

/// `fields` is JSON, with a comma before each.
fn send(event: &str, fields: &str) {
    let mut judge = locked(&JUDGE);
    let (socket, token) = judge.as_mut().unwrap();
    let line = format!("{}{{\"event\":\"{}\"{}}}\n", token, event, fields);
    if socket.write_all(line.as_bytes()).and_then(|_| socket.read_exact(&mut [0])).is_err() {
        unsafe { _exit(1) }
    }
}

fn quoted(text: &str) -> String {
    let escaped = |c: char| match c {
        '\0'..='\x1f' | '"' | '\\' => format!("\\u{:04x}", c as u32),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

fn give_up(why: &str) -> ! {
    send("cannot_run", &format!(",\"why\":{}", quoted(why)));
    unsafe { _exit(1) }
}

/// In place of a function of the teacher's that does not build with this program.
pub fn unbuilt(why: &str) -> ! {
    if let Some(doubt) = DOUBT_IF_UNBUILT {
        give_up(doubt);
    }
    send("unbuilt", &format!(",\"why\":{}", quoted(why)));
    panic::resume_unwind(Box::new(()))
}

#[unsafe(no_mangle)]
extern "C" fn __wrap_main(_: c_int, _: *const *const c_char) -> c_int {
    let chosen = fs::read_to_string(SELECTION_FILE).unwrap();
    let options = "tests -Zunstable-options --format=json --nocapture --test-threads=1";
    let mut words: Vec<_> = options.split(' ').map(String::from).collect();
    if RUNS_IGNORED {
        words.push("--include-ignored".into());
    }
    if chosen.is_empty() {
        words.push("--list".into());
    } else if let Some(doubt) = DOUBT {
        give_up(doubt);
    } else {
        words.extend(["--exact", CONTROL].iter().map(|word| word.to_string()));
        for id in chosen.lines() {
            let host = HOSTS.iter().find(|host| id.split("::").next() == Some(host.0));
            words.push(format!("{}{}", host.map_or("", |host| host.1), id));
        }
        send("found", &format!(",\"ids\":[{}]", chosen.lines().map(quoted).collect::<Vec<_>>().join(",")));
    }
    let word = |word: String| CString::new(word).unwrap().into_raw() as *const c_char;
    let arguments: Vec<_> = words.into_iter().map(word).chain(Some(ptr::null())).collect();
    panic::set_hook(Box::new(|info| note_panic(info.payload(), info.location().unwrap())));
    MAIN_THREAD.store(unsafe { pthread_self() }, SeqCst);
    // Only so that libtest agrees to report in JSON. The compiler never sees it.
    unsafe { env::set_var("RUSTC_BOOTSTRAP", "1") };
    unsafe { __real_main(arguments.len() as c_int - 1, arguments.leak().as_ptr()) }
}

fn note_panic(cause: &(dyn std::any::Any + Send), place: &panic::Location) {
    let text = cause.downcast_ref::<String>().map(|text| &text[..]).or(cause.downcast_ref::<&str>().cloned());
    let mut message = text.unwrap_or("it panicked").replace(STANDARD_MACROS, "");
    for (module, outer) in HOSTS {
        message = message.replace(&format!("crate::{}{}::", outer, module), "crate::");
    }
    let (file, line) = (place.file().to_string(), place.line());
    let name = thread::current().name().map(String::from);
    if name.as_ref().map(|name| &name[..]) == Some(CONTROL) {
        return;
    }
    let shown = file.rsplit(TESTS_FOLDER).next().unwrap();
    let report = format!("panicked at {}:{}:{}:\n{}\n", shown, line, place.column(), message);
    unsafe { __real_write(2, report.as_ptr(), report.len()) };
    if name.map_or(false, |name| id_of(&name).is_some()) {
        *locked(&PANIC) = Some((message, file, line));
    }
}

/// Nothing for a test that is not the teacher's.
fn id_of(name: &str) -> Option<String> {
    let inside = |host: &(&str, &str)| name.strip_prefix(host.1).filter(|id| id.split("::").next() == Some(host.0));
    HOSTS.iter().find_map(inside).map(String::from)
}

fn is_main_thread() -> bool {
    MAIN_THREAD.load(SeqCst) == unsafe { pthread_self() }
}

#[unsafe(no_mangle)]
extern "C" fn __wrap_pthread_create(id: *mut c_void, how: *const c_void, start: Start, with: *mut c_void) -> c_int {
    extern "C" fn start_test(boxed: *mut c_void) -> *mut c_void {
        let (start, with) = *unsafe { Box::from_raw(boxed as *mut (Start, *mut c_void)) };
        if let Some(id) = locked(&STARTING).take() {
            send("started", &format!(",\"id\":{}", quoted(&id)));
        }
        start(with)
    }
    if !is_main_thread() {
        return unsafe { __real_pthread_create(id, how, start, with) };
    }
    let boxed = Box::into_raw(Box::new((start, with))) as *mut c_void;
    if unsafe { __real_pthread_create(id, how, start_test, boxed) } != 0 {
        // libtest would run the test on the main thread. A new process has threads to spare.
        if locked(&STARTING).is_none() {
            give_up("the problem's limits leave no room for the thread that a Rust test runs in");
        }
        unsafe { _exit(1) }
    }
    0
}

#[unsafe(no_mangle)]
extern "C" fn __wrap_write(file: c_int, start: *const u8, length: usize) -> isize {
    let bytes = if length == 0 { &[][..] } else { unsafe { slice::from_raw_parts(start, length) } };
    if file == 2 {
        if let Ok(mut errors) = ERRORS.try_lock() {
            if bytes.starts_with(b"Error: ") {
                errors.clear();
            }
            let room = KEPT_ERROR_BYTES - errors.len();
            errors.extend(bytes.iter().take(room));
        }
    }
    if file != 1 || !is_main_thread() {
        return unsafe { __real_write(file, start, length) };
    }
    for &byte in bytes {
        if byte != b'\n' {
            locked(&LINE).push(byte);
            continue;
        }
        // A line that a test left unfinished comes first. Within a report, quotes are escaped.
        let line = mem::take(&mut *locked(&LINE));
        let at = line.windows(REPORT_START.len()).rposition(|it| it == REPORT_START).unwrap_or(line.len());
        unsafe { __real_write(1, line.as_ptr(), at) };
        pass_on(&String::from_utf8_lossy(&line[at..]));
    }
    length as isize
}

/// A string of a report, still escaped, or a number.
fn field<'a>(report: &'a str, name: &str) -> Option<&'a str> {
    let rest = report.split_once(&format!("\"{}\": ", name))?.1;
    let text = match rest.strip_prefix('"') {
        Some(text) => text,
        None => return rest.split(|c: char| !c.is_ascii_digit()).next(),
    };
    let mut is_escaped = false;
    text.split(move |c| {
        let ends = c == '"' && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends
    }).next()
}

fn pass_on(report: &str) {
    let get = |name| field(report, name).unwrap_or("");
    match (get("type"), get("event"), id_of(get("name"))) {
        ("suite", "started" | "discovery", _) => unsafe { env::remove_var("RUSTC_BOOTSTRAP") },
        ("suite", _, _) => {
            send("done", "");
            unsafe { _exit(0) }
        }
        ("test", "discovered", Some(id)) => {
            let file = get("source_path").rsplit(TESTS_FOLDER).next().unwrap();
            let name = id.rsplit("::").next().unwrap();
            let place = format!("\"file\":\"{}\",\"line\":{}", file, get("start_line"));
            send("listed", &format!(",\"tests\":[{{\"id\":\"{}\",\"name\":\"{}\",{}}}]", id, name, place));
        }
        ("test", "started", id) => {
            *locked(&STARTING) = id;
            *locked(&PANIC) = None;
            locked(&ERRORS).clear();
        }
        ("test", event @ ("ok" | "failed"), _) if get("name") == CONTROL => {
            send("control", &format!(",\"passed\":{}", event == "ok"))
        }
        ("test", "ok", Some(id)) => match DOUBT_IF_PASSED {
            Some(doubt) => give_up(doubt),
            None => send("passed", &format!(",\"id\":\"{}\"", id)),
        },
        ("test", "failed", Some(id)) => {
            let said = field(report, "message").or(field(report, "stdout"));
            send("failed", &format!(",\"id\":\"{}\",{}", id, failure(said)))
        }
        ("test", "ignored", Some(id)) => send("skipped", &format!(",\"id\":\"{}\"", id)),
        ("test", "discovered" | "timeout", _) => {}
        _ => give_up(&format!("this version of Rust reports its tests in an unknown way: {}", report)),
    }
}

/// libtest has something to say only about a test that should panic.
fn failure(said: Option<&str>) -> String {
    let (message, file, line) = locked(&PANIC).take().unwrap_or_else(|| {
        let errors = String::from_utf8_lossy(&locked(&ERRORS)).into_owned();
        (errors.strip_prefix("Error: ").map_or(String::new(), |it| format!("it returned Err({})", it.trim())), String::new(), 0)
    });
    let message = match said {
        Some(said) if said.contains("did not panic") => quoted("it should have panicked"),
        Some(said) => format!("\"{}\"", said),
        None => quoted(&message.lines().map(str::trim).collect::<Vec<_>>().join("; ")),
    };
    if file.is_empty() || file.starts_with('/') || file.contains(TESTS_FOLDER) {
        return format!("\"message\":{}", message);
    }
    format!("\"message\":{},\"file\":{},\"line\":{}", message, quoted(&file), line)
}
