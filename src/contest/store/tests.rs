use super::*;
use crate::contest::judgement::{Judgement, StoredFindings};
use crate::model::{Language, Verdict};

fn judged(verdict: Verdict) -> Judgement {
    Judgement { verdict, explained: false, findings: StoredFindings::default() }
}

fn store_with_a_run() -> (Store, Ticket) {
    let store = Store::in_memory().unwrap();
    let (team, letter) = ("ada".to_owned(), "A".to_owned());
    let run = NewRun {
        at: Timestamp::UNIX_EPOCH,
        team,
        letter,
        language: Language::C,
        files: Vec::new(),
    };
    let ticket = store.add_run(&run, None).unwrap();
    (store, ticket)
}

fn state(store: &Store) -> (Option<Verdict>, bool) {
    let run = store.runs().unwrap().remove(0);
    (run.verdict, run.waiting)
}

#[test]
fn a_round_takes_one_judgement() {
    let (store, ticket) = store_with_a_run();
    assert_eq!(state(&store), (None, true));
    store.record(&ticket, &judged(Verdict::Accepted)).unwrap();
    store.record(&ticket, &judged(Verdict::TimeLimit)).unwrap();
    assert_eq!(state(&store), (Some(Verdict::Accepted), false));
}

#[test]
fn a_verdict_stands_while_its_rejudge_waits() {
    let (store, ticket) = store_with_a_run();
    store.record(&ticket, &judged(Verdict::WrongAnswer)).unwrap();
    assert_eq!(store.open_round("B", None).unwrap(), []);
    assert_eq!(store.open_round("A", None).unwrap().len(), 1);
    assert_eq!(state(&store), (Some(Verdict::WrongAnswer), true));
}

#[test]
fn a_slow_judgement_on_the_old_tests_cannot_undo_a_rejudge() {
    let (store, first) = store_with_a_run();
    let second = store.open_round("A", Some(first.run)).unwrap().remove(0);
    store.record(&second, &judged(Verdict::Accepted)).unwrap();
    store.record(&first, &judged(Verdict::WrongAnswer)).unwrap();
    assert_eq!(state(&store), (Some(Verdict::Accepted), false));
}
