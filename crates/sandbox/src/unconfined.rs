//! Stands in for `confine/` on systems other than Linux, which offer none of its layers.

use super::Layers;
use super::conditions::WatchedCalls;
use super::places::Places;
use super::tally::Tally;
use super::wire::Setup;
use seedjudge_core::model::{Forbidden, Wait};
use std::{env, io, os::fd::OwnedFd};

pub fn offered(_wanted: Layers) -> Layers {
    Layers::NONE
}

pub fn prepare_for_launcher(_setup: &Setup) -> io::Result<()> {
    Ok(())
}

pub struct Confinement;

impl Confinement {
    pub fn enter(_setup: &Setup, places: &Places) -> io::Result<Self> {
        env::set_current_dir(&places.working_folder).map(|()| Self)
    }

    pub fn has_broker(&self) -> bool {
        false
    }

    pub fn start_typing(&self, _streams: &mut [OwnedFd], _tally: Tally) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn end_typing(&self) -> io::Result<Vec<Wait>> {
        Ok(Vec::new())
    }

    pub fn end_job(&self) -> Option<Forbidden> {
        None
    }

    pub fn take_watched(&self) -> Option<WatchedCalls> {
        None
    }

    pub fn adopt(&self, _job: rustix::process::Pid) -> io::Result<Option<Family>> {
        Ok(None)
    }

    pub fn shrink_launcher(&self) {}

    pub fn confine_job(&self) -> io::Result<()> {
        Ok(())
    }
}

/// There never is one, since nothing is traced here.
pub enum Family {}

impl Family {
    pub fn attend(&mut self) -> io::Result<bool> {
        match *self {}
    }

    pub fn has_ended(&self) -> bool {
        match *self {}
    }

    pub fn processes(&self) -> std::iter::Empty<i32> {
        match *self {}
    }

    pub fn lends_memory(&self, _thread: i32) -> bool {
        match *self {}
    }

    pub fn cpu(&self) -> std::time::Duration {
        match *self {}
    }

    pub fn largest_process(&self) -> u64 {
        match *self {}
    }

    pub fn end(&mut self) -> io::Result<std::process::ExitStatus> {
        match *self {}
    }

    pub fn report(self, _calls: &mut WatchedCalls) -> Option<Forbidden> {
        match self {}
    }
}
