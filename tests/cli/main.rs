//! The binary, tested as its users run it. One test binary, since each costs a link.

mod authoring;
mod cache;
mod cases;
mod cluster;
mod compilers;
mod contest;
mod course;
mod diff;
mod docs;
mod expected;
mod fixes;
mod functions;
mod grade;
mod harness;
mod hints;
mod languages;
mod lines;
mod mistakes;
mod packages;
mod released;
mod released_api;
mod reports;
mod rules;
mod sandbox;
mod similar;
