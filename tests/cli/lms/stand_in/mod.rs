//! An LMS on loopback, which is as strict as the 1EdTech specifications, and can refuse, fail and hang.
//! The benchmark uses it too.

mod launches;
mod services;

pub use launches::{claim, decoded, fields, member};

use axum::extract;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tokio::runtime::{Builder, Runtime};

/// What the tool is told that its address is. Nothing calls it.
pub const TOOL: &str = "https://judge.example.org";
pub const CLIENT: &str = "client-1";
const LONGEST_HANG: Duration = Duration::from_secs(30);

pub struct StandIn {
    pub url: String,
    state: Arc<Mutex<State>>,
    _runtime: Runtime,
}

#[derive(Default)]
pub struct State {
    url: String,
    pub issuer: String,
    /// The id of the course that launches and the roster are of.
    pub context: &'static str,
    /// The ids of the keys that it publishes, each with the key's number. The last one signs.
    pub keys: Vec<(&'static str, usize)>,
    pub tool_keys: Value,
    pub registered: Value,
    pub members: Vec<Value>,
    pub page_size: usize,
    /// Where the roster's last page says that it goes on.
    pub after_last_page: Option<String>,
    /// By their numbers.
    pub columns: BTreeMap<usize, Value>,
    /// By column and user.
    pub scores: BTreeMap<(usize, String), Value>,
    /// How many scores came with a time that was not later than the last one's.
    pub overtaken: usize,
    /// Each with its scopes.
    pub tokens: BTreeMap<String, String>,
    used_assertions: BTreeSet<String>,
    /// The first whose text is in a call applies to it.
    pub faults: Vec<(&'static str, Fault)>,
    pub delay: Duration,
    /// Each as its method, address and body.
    pub calls: Vec<String>,
    /// What the tool did against the specifications.
    complaints: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub enum Fault {
    Status(u16),
    Redirect(String),
    /// The call takes effect, and the connection is then cut.
    LostAnswer,
    /// The call takes effect once no fault is a hang.
    Hang,
    Oversized,
}

struct Call {
    method: Method,
    address: Uri,
    headers: HeaderMap,
    body: String,
}

impl StandIn {
    pub fn start() -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (issuer, keys) = (url.clone(), vec![("first", 0)]);
        let (context, page_size) = ("course-1", 100);
        let state =
            State { url: url.clone(), issuer, context, keys, page_size, ..State::default() };
        let state = Arc::new(Mutex::new(state));
        let app = axum::Router::new().fallback(receive).with_state(state.clone());
        runtime.spawn(async { axum::serve(listener, app).await });
        Self { url, state, _runtime: runtime }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// What names it in `course.toml`.
    pub fn settings(&self) -> String {
        let url = &self.url;
        format!(
            "[lms]\nissuer = '{url}'\nclient_id = '{CLIENT}'\nauthorize_url = '{url}/authorize'\n\
             token_url = '{url}/token'\nkeys_url = '{url}/keys'\n"
        )
    }

    pub fn add_column(&self, number: usize, assignment: &str, most: u32) {
        let id = format!("{}/columns/{number}?kind=lti", self.url);
        let column =
            json!({"id": id, "label": "Lab", "scoreMaximum": most, "resourceId": assignment});
        self.state().columns.insert(number, column);
    }

    /// How many calls have held this text.
    pub fn calls(&self, text: &str) -> usize {
        self.state().calls.iter().filter(|call| call.contains(text)).count()
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        let complaints = std::mem::take(&mut self.state().complaints);
        assert!(complaints.is_empty() || std::thread::panicking(), "{complaints:#?}");
    }
}

async fn receive(
    extract::State(state): extract::State<Arc<Mutex<State>>>,
    method: Method,
    address: Uri,
    headers: HeaderMap,
    body: String,
) -> Response {
    // A task of its own, so that it goes on when the caller has given up.
    let answer = tokio::spawn(answer(state, Call { method, address, headers, body })).await;
    // Unwinding cuts the connection, and prints nothing.
    answer.ok().flatten().unwrap_or_else(|| std::panic::resume_unwind(Box::new(())))
}

async fn answer(state: Arc<Mutex<State>>, call: Call) -> Option<Response> {
    let (fault, delay) = {
        let (mut state, text) =
            (lock(&state), format!("{} {} {}", call.method, call.address, call.body));
        let fault = state.faults.iter().find(|it| text.contains(it.0)).map(|it| it.1.clone());
        state.calls.push(text);
        (fault, state.delay)
    };
    tokio::time::sleep(delay).await;
    let began = Instant::now();
    match &fault {
        Some(Fault::Status(status)) => {
            return Some((StatusCode::from_u16(*status).unwrap(), "<b>not today").into_response());
        }
        Some(Fault::Redirect(to)) => {
            return Some((StatusCode::FOUND, [(header::LOCATION, to.clone())]).into_response());
        }
        Some(Fault::Oversized) => return Some(" ".repeat(17 << 20).into_response()),
        Some(Fault::Hang) => {
            let hangs = || lock(&state).faults.iter().any(|it| it.1 == Fault::Hang);
            while hangs() && began.elapsed() < LONGEST_HANG {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        }
        Some(Fault::LostAnswer) | None => {}
    }
    let mut state = lock(&state);
    let response = state.serve(&call).unwrap_or_else(|complaint| {
        state.complaints.push(format!("{} {}: {complaint}", call.method, call.address));
        (StatusCode::BAD_REQUEST, complaint).into_response()
    });
    (fault != Some(Fault::LostAnswer)).then_some(response)
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
