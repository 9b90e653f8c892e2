//! What a contest and a course share in a browser: accounts, the queue, the store and the frame of
//! every page. Async stays in here and in their `web`; judging is done on plain threads.

mod accounts;
mod archives;
mod changes;
mod chosen_language;
pub mod contest;
pub mod course;
mod error;
mod extract;
mod grader;
mod guard;
mod judging;
mod locks;
mod new_run;
mod password_sheet;
mod problem_page;
mod public_url;
mod queue;
mod refusal;
mod routes;
mod secrets;
mod served;
mod service;
mod session;
mod settings;
mod site;
mod staff;
mod statement;
pub mod store;
mod templates;
mod throttle;
mod tries;
mod upload;
mod visit;
mod workers;

pub use accounts::Account;
pub use error::ServerError;
pub use grader::{Edition, Grader, ListedProblem};
pub use locks::{claim, claim_rejudging};
pub use password_sheet::PasswordSheet;
pub use public_url::PublicUrl;
pub use refusal::{Refusal, Reply};
pub use routes::{Access, Routes};
pub use served::Served;
pub use service::{Service, Watched};
pub use settings::Settings;
pub use site::{Change, Site};
pub use staff::{Role, Staff};
pub use store::Store;

use new_run::source_name;
pub use visit::{Visit, Visitor, fingerprint};

use axum::serve::ListenerExt;
use rustix::process::{Resource, getrlimit, setrlimit};
use std::net::TcpListener;
use std::sync::Arc;

/// Serves until the process is ended. It needs no orderly stop, since it keeps nothing in memory
/// that it has not stored.
pub fn serve(
    served: Served<impl Service>,
    listener: TcpListener,
    url: Option<PublicUrl>,
    warn: fn(&str),
) -> Result<(), ServerError> {
    allow_many_connections();
    let site = Arc::new(Site::new(served, url, warn)?);
    workers::start(&site);
    listener.set_nonblocking(true)?;
    tokio::runtime::Runtime::new()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| {
            // Without this a reply is only slower.
            let _ = stream.set_nodelay(true);
        });
        Ok(axum::serve(listener, Routes::router(site)).await?)
    })
}

/// A room of browsers can pass the usual limit of 1,024 open files, and judging needs some too.
fn allow_many_connections() {
    let mut limit = getrlimit(Resource::Nofile);
    limit.current = limit.current.max(Some(limit.maximum.unwrap_or(u64::MAX).min(1 << 16)));
    // Where this is refused, a smaller room still fits.
    let _ = setrlimit(Resource::Nofile, limit);
}
