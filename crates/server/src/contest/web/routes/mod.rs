//! The contest's own addresses.

mod archives;
mod board;
mod judge;
mod messages;
mod problems;
mod runs;
mod submit;
mod unfreeze;

use crate::Access::{Anyone, Member, SignedIn, Staff};
use crate::Routes;
use crate::contest::{Contest, templates};

pub fn add_to(routes: Routes<Contest>) -> Routes<Contest> {
    routes
        .get(SignedIn, "/", problems::home)
        .get(SignedIn, "/problems/{key}", problems::problem)
        .upload(Member, "/problems/{key}", submit::submit)
        .get(SignedIn, "/problems/{key}/data.zip", archives::all_cases)
        .get(SignedIn, "/runs/{id}", runs::run)
        .get(SignedIn, "/messages", messages::list)
        .post(SignedIn, "/messages", messages::send)
        .get(SignedIn, "/messages/{id}", messages::list)
        .post(Staff, "/messages/{id}", messages::answer)
        .post(Staff, "/messages/{id}/withdraw", messages::withdraw)
        .get(Anyone, "/board", board::public)
        .get(Anyone, "/board.json", board::clics)
        .get(Staff, "/judge", judge::runs)
        .get(Staff, "/judge/board", board::unfrozen)
        .post(Staff, "/judge/rejudge", judge::rejudge)
        .get(Staff, "/judge/unfreeze", unfreeze::page)
        .post(Staff, "/judge/unfreeze", unfreeze::unfreeze)
        .file("contest.css", "text/css; charset=utf-8", &templates::STYLE)
}
