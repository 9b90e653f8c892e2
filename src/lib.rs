//! An online-judge style autograder.

mod cache;
#[doc(hidden)]
pub mod cli;
mod cluster;
mod compare;
mod contest;
mod course;
mod diagnose;
mod disk;
mod intake;
mod judge;
mod model;
mod monster;
mod problem;
mod report;
#[allow(unsafe_code, reason = "starting and confining a process takes raw system calls")]
mod sandbox;
mod source;
mod toolchain;
