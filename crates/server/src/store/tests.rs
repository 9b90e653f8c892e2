use super::*;
use seedjudge_core::model::{Language, Verdict};

fn judged(verdict: Verdict) -> Record {
    let edition = Some("old".into());
    Record { verdict, depth: Depth::Verdict, score: None, edition, findings: "{}".into() }
}

fn new_run(sending: &str) -> NewRun {
    NewRun {
        at: Timestamp::UNIX_EPOCH,
        account: "ada".into(),
        problem: "A".into(),
        language: Language::C,
        files: Vec::new(),
        sending: Some(sending.into()),
    }
}

fn store_with_a_run() -> (Store, Ticket) {
    let store = Store::in_memory("contest.db".into()).unwrap();
    let ticket = store.add_run(&new_run("first"), None).unwrap();
    (store, ticket)
}

fn state(store: &Store) -> (Option<Verdict>, bool) {
    let run = store.runs(None).unwrap().remove(0);
    assert_eq!(store.waiting().unwrap(), Vec::from_iter(run.waiting.then(|| run.ticket())));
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
    let all = || Runs::During(jiff::Timestamp::MIN..jiff::Timestamp::MAX);
    assert_eq!(store.open_round("B", all()).unwrap(), []);
    assert_eq!(store.open_round("A", all()).unwrap().len(), 1);
    assert_eq!(state(&store), (Some(Verdict::WrongAnswer), true));
}

#[test]
fn a_slow_judgement_on_the_old_tests_cannot_undo_a_rejudge() {
    let (store, first) = store_with_a_run();
    let second = store.repeat(first.run).unwrap();
    store.record(&second, &judged(Verdict::Accepted)).unwrap();
    store.record(&first, &judged(Verdict::WrongAnswer)).unwrap();
    assert_eq!(state(&store), (Some(Verdict::Accepted), false));
}

#[test]
fn a_form_sent_twice_is_one_run_even_on_the_last_attempt() {
    let (store, _) = store_with_a_run();
    let admit = |sending| store.admit(&new_run(sending), Some(2)).unwrap();
    assert!(matches!(admit("second"), Added::New(Ticket { run: 2, .. })));
    assert!(matches!(admit("second"), Added::Already(2)));
    assert!(matches!(admit("third"), Added::NoAttemptLeft));
}

#[test]
fn a_regrade_takes_what_other_tests_judged_and_what_could_not_be_judged() {
    let reopened = |verdict, edition: &str| {
        let (store, ticket) = store_with_a_run();
        store.record(&ticket, &judged(verdict)).unwrap();
        store.open_round("A", Runs::NotJudgedOn(edition.into())).unwrap().len()
    };
    assert_eq!(reopened(Verdict::WrongAnswer, "old"), 0);
    assert_eq!(reopened(Verdict::WrongAnswer, "new"), 1);
    assert_eq!(reopened(Verdict::JudgeError, "old"), 1);
}

#[test]
fn a_session_of_format_2_keeps_its_seven_days() {
    let (connection, day) = (Connection::open_in_memory().unwrap(), 24 * 60 * 60 * 1000);
    let stamp = format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 2");
    connection.execute_batch(&[MIGRATIONS[0], MIGRATIONS[1], &stamp].concat()).unwrap();
    let now = Timestamp::now().as_millisecond();
    let insert = "INSERT INTO sessions VALUES ('recent', 'ada', ?), ('old', 'bo', ?)";
    connection.execute(insert, [now - 6 * day, now - 8 * day]).unwrap();
    let sessions = Store::new(connection, Path::new("course.db")).unwrap().sessions().unwrap();
    let ends = sessions.values().map(|it| (it.account.as_str(), it.ends.as_millisecond()));
    assert_eq!(Vec::from_iter(ends), [("ada", now + day)]);
}
