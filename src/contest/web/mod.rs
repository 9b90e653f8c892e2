//! The contest in a browser. Async stays in here; judging is done on plain threads.

mod archives;
mod guard;
mod options;
mod queue;
mod refusal;
mod routes;
mod site;
mod snapshot;
mod statement;
mod throttle;
mod views;
mod visit;
mod workers;

pub use options::{Options, PublicUrl};

use super::{ContestError, Jury};
use crate::model::InputError;
use axum::serve::ListenerExt;
use rustix::process::{Resource, getrlimit, setrlimit};
use site::Site;
use std::fs::{File, TryLockError};
use std::net::TcpListener;
use std::path::Path;
use std::sync::Arc;

/// Serves until the process is ended. It needs no orderly stop, since it keeps nothing in memory
/// that it has not stored.
pub fn serve(jury: Jury, listener: TcpListener, options: Options) -> Result<(), ContestError> {
    allow_many_connections();
    let site = Arc::new(Site::new(jury, options)?);
    workers::start(&site);
    listener.set_nonblocking(true)?;
    tokio::runtime::Runtime::new()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| {
            // Without this a reply is only slower.
            let _ = stream.set_nodelay(true);
        });
        Ok(axum::serve(listener, routes::router(site)).await?)
    })
}

/// Keeps a second server off a contest for as long as the result is held. The system lets go of
/// it when the process dies, however that happens.
pub fn claim(folder: &Path) -> Result<File, InputError> {
    let path = folder.join("contest.db-server");
    let file = File::create(&path).map_err(|error| InputError::io("create", &path, &error))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            Err(InputError::in_file(folder, "this contest is being served already")
                .with_hint("stop the other `seedjudge contest serve` first"))
        }
        Err(TryLockError::Error(error)) => Err(InputError::io("lock", &path, &error)),
    }
}

/// A room of browsers can pass the usual limit of 1,024 open files, and judging needs some too.
fn allow_many_connections() {
    let mut limit = getrlimit(Resource::Nofile);
    limit.current = limit.current.max(Some(limit.maximum.unwrap_or(u64::MAX).min(1 << 16)));
    // Where this is refused, a smaller room still fits.
    let _ = setrlimit(Resource::Nofile, limit);
}
