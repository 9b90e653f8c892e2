//! Lifting the freeze, once the judge has seen every reason why the standings may yet change.

use crate::contest::Phase;
use crate::contest::web::Visit;
use crate::{Change, Refusal, Reply, fingerprint};
use axum::Form;
use axum::response::{IntoResponse, Redirect};
use minijinja::{Value, context, value::Serde};
use serde::{Deserialize, Serialize};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Unfreeze {
    token: String,
    /// The fingerprint of the doubts that the judge was shown.
    anyway: String,
}

/// For the judge alone: to anyone else there are none.
#[derive(Default, Hash, PartialEq, Serialize)]
pub struct Doubts {
    unjudged: usize,
    outdated: Vec<(String, usize)>,
    /// The letters of the problems whose files have changed since the server read them.
    edited: Vec<String>,
}

impl Doubts {
    /// Those that take no reading of the disk.
    pub fn known(visit: &Visit) -> Self {
        Self { unjudged: visit.unjudged(), outdated: visit.all_outdated(), edited: Vec::new() }
    }

    fn all(visit: &Visit) -> Result<Self, Refusal> {
        let mut letters = visit.settings().letters();
        letters.retain(|letter| visit.runs().any(|run| run.problem == *letter));
        let is_edited = |letter: &String| visit.problem(letter).is_ok_and(|it| it.is_edited());
        let edited = visit.site.blocking(|| Ok(letters.into_iter().filter(is_edited).collect()))?;
        Ok(Self { edited, ..Self::known(visit) })
    }

    /// Absent when there are none.
    fn fingerprint(&self) -> Option<String> {
        (*self != Self::default()).then(|| format!("{:x}", fingerprint(self)))
    }

    /// What `board.html` needs.
    pub fn view(&self) -> Value {
        context! { doubts => Serde(self), anyway => self.fingerprint() }
    }
}

/// The board with every doubt, which is where a refusal leaves the browser.
pub async fn page(visit: Visit) -> Reply {
    visit.page("board.html", content(&visit, &Doubts::all(&visit)?)?)
}

pub async fn unfreeze(visit: Visit, Form(form): Form<Unfreeze>) -> Reply {
    visit.require_own_form(&form.token)?;
    if visit.phase() != Phase::Over {
        return Err(Refusal::bad("The board can be unfrozen once the contest has ended."));
    }
    let doubts = Doubts::all(&visit)?;
    if visit.is_frozen() && doubts.fingerprint().is_some_and(|it| it != form.anyway) {
        let refusal = Refusal::bad("The board is still frozen, since the standings are not final.");
        return visit.page_refusing(refusal, "board.html", content(&visit, &doubts)?);
    }
    visit.site.change(Change::Any, |store| store.unfreeze(visit.now))?;
    Ok(Redirect::to("/board").into_response())
}

fn content(visit: &Visit, doubts: &Doubts) -> Result<Value, Refusal> {
    let table = visit.snapshot.public.html().map_err(|error| visit.site.fault(error))?;
    Ok(context! { table, projector => false, unfrozen => false, ..doubts.view() })
}
