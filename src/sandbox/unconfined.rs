//! Stands in for `confine/` on systems other than Linux, which offer none of its layers.

use super::Layers;
use super::conditions::WatchedCalls;
use super::wire::Setup;
use crate::model::Forbidden;
use std::{env, io, path::Path};

pub fn offered(_wanted: Layers) -> Layers {
    Layers::NONE
}

pub fn prepare_for_launcher(_setup: &Setup) -> io::Result<()> {
    Ok(())
}

pub struct Confinement;

impl Confinement {
    pub fn enter(_setup: &Setup, working_folder: &Path) -> io::Result<Self> {
        env::set_current_dir(working_folder).map(|()| Self)
    }

    pub fn end_job(&self) -> Option<Forbidden> {
        None
    }

    pub fn take_watched(&self) -> Option<WatchedCalls> {
        None
    }

    pub fn shrink_launcher(&self) {}

    pub fn confine_job(&self) -> io::Result<()> {
        Ok(())
    }
}
