//! From one unmarked student to the next.

use super::decisions::{form, save};
use super::team::{STAFF, Team, page_of, rewritten};
use crate::client::{Visitor, between};
use std::collections::BTreeSet;

const CLASS: &str = "/teacher/sum/";

fn next(marker: &Visitor, after: &str) -> String {
    let reply = marker.post("/teacher/sum/next", &format!("after={after}"));
    reply.is(303).header("location").to_owned()
}

#[test]
fn markers_who_ask_at_once_get_different_students_and_keep_them_across_a_kill() {
    let course = Team::course("");
    let ids = ["m0", "m1", "m2", "m3", "m4", "m5"];
    let markers = ids.map(|id| format!("{id} = {{ role = 'assistant' }}\n"));
    course.write_settings(&(STAFF.to_owned() + &markers.concat()));
    let team = Team::serving(course);
    for id in ["ada", "bo", "cy", "dee"] {
        team.sign_in(id).graded("right.c");
    }
    let all_ask = |team: &Team| {
        let markers = ids.map(|id| team.sign_in(id));
        std::thread::scope(|scope| {
            markers.map(|it| scope.spawn(move || next(&it, ""))).map(|it| it.join().unwrap())
        })
    };
    let sent = all_ask(&team);
    assert_eq!(sent.iter().filter(|it| *it == CLASS).count(), 2, "{sent:?}");
    assert_eq!(BTreeSet::from_iter(&sent).len(), 4 + 1, "{sent:?}");
    let team = team.restarted();
    assert_eq!(next(&team.teacher, ""), CLASS);
    assert_eq!(all_ask(&team), sent);

    team.database().execute("UPDATE claims SET at = at - 15 * 60 * 1000", []).unwrap();
    assert_eq!(next(&team.teacher, ""), page_of("ada"));
}

#[test]
fn markers_who_save_and_go_on_at_once_meet_each_student_once() {
    let (course, ids) = (Team::course(""), Vec::from_iter((10..22).map(|it| format!("s{it}"))));
    course.0.write("prog/roster.csv", format!("id\n{}", ids.join("\n")));
    let team = Team::serving(course);
    for id in &ids {
        team.sign_in(id).graded("right.c");
    }
    let work = |marker: Visitor| {
        let (mut met, mut address) = (Vec::new(), next(&marker, ""));
        while address != CLASS && met.len() <= ids.len() {
            let reply = save(&marker, &address, "marks", "mark+Style=10&next=yes").is(303);
            met.push(std::mem::replace(&mut address, reply.header("location").to_owned()));
        }
        met
    };
    let markers = ["kim", "uma", "teacher"].map(|id| team.sign_in(id));
    let mut met = std::thread::scope(|scope| {
        markers.map(|it| scope.spawn(move || work(it))).map(|it| it.join().unwrap()).concat()
    });
    met.sort();
    assert_eq!(met, Vec::from_iter(ids.iter().map(|id| page_of(id))));
}

#[test]
fn skipping_frees_a_student_and_saving_leads_on_until_none_is_left() {
    let team = Team::with("", &["ada", "bo", "cy"]);
    let [sam, uma] = ["sam", "uma"].map(|id| team.sign_in(id));
    sam.get(CLASS).says("2 left to mark");
    assert_eq!(next(&sam, ""), page_of("ada"));
    uma.get(CLASS).says("3 left to mark, of which colleagues have 1 open");
    assert_eq!(uma.post(&format!("{}/claim", page_of("ada")), "").is(200).text, "Sam");
    assert_eq!(next(&sam, "ada"), page_of("bo"));
    assert_eq!(next(&uma, ""), page_of("ada"));

    let save_and_next = |marker, id| {
        let reply = save(marker, &page_of(id), "marks", "mark+Style=10&next=yes");
        reply.is(303).header("location").to_owned()
    };
    assert_eq!(save_and_next(&sam, "bo"), CLASS);
    assert_eq!(save_and_next(&uma, "ada"), page_of("cy"));
    save(&team.teacher, &page_of("cy"), "score", "score=1&reason=Oral").is(303);
    uma.get(CLASS).says("Nothing left to mark");

    let ada = team.sign_in("ada");
    ada.feedback(ada.hand_in(&rewritten()));
    sam.get(CLASS).says("1 left to mark");
    assert_eq!(next(&sam, ""), page_of("ada"));
}

#[test]
fn nobody_is_sent_where_a_colleague_types_though_they_were_there_first() {
    let team = Team::with("", &["ada", "bo", "cy"]);
    let [sam, uma] = ["sam", "uma"].map(|id| team.sign_in(id));
    let types_on_ada = |marker: &Visitor| marker.post(&format!("{}/claim", page_of("ada")), "");
    assert_eq!(next(&sam, ""), page_of("ada"));
    assert_eq!(types_on_ada(&sam).is(200).text, "");
    assert_eq!(types_on_ada(&uma).is(200).text, "Sam");
    assert_eq!(next(&sam, ""), page_of("bo"));
    assert_eq!(types_on_ada(&sam).is(200).text, "Uma");
    team.teacher.get(CLASS).says("3 left to mark, of which colleagues have 2 open");

    // One who skips her does not free her from the other.
    assert_eq!(next(&sam, "ada"), page_of("bo"));
    assert_eq!(next(&team.teacher, ""), page_of("cy"));
    assert_eq!(next(&uma, "ada"), page_of("ada"));

    // Nor do two who have both left her page keep each other away.
    types_on_ada(&sam).is(200);
    assert_eq!(next(&uma, ""), CLASS);
    assert_eq!(next(&sam, ""), page_of("ada"));
}

#[test]
fn a_kill_amid_a_stream_of_marks_loses_none_that_was_acknowledged() {
    let mut team = Team::with("", &["ada", "bo", "cy"]);
    for round in 1..=3 {
        let (teacher, start) = (team.teacher.clone(), team.latest_entry());
        let stream = |id: &'static str| {
            let fields = form(&teacher.get(&page_of(id)), "marks", "");
            let run = between(&fields, "&run=", "&");
            let mut acknowledged = Vec::new();
            for number in 0..1000 {
                let words = format!("{id}-{round}-{number}.");
                // The refusal names the version that the second sending replaces.
                let mark =
                    format!("what=marks&run={run}&mark+Style={}&comment={words}", number % 21);
                let Ok(mut reply) = teacher.try_post(&page_of(id), &mark) else { break };
                if reply.status == 409 {
                    let seen = between(&reply.text, "name=\"replace\" value=\"", "\"");
                    let again = teacher.try_post(&page_of(id), &format!("{mark}&seen={seen}"));
                    let Ok(again) = again else { break };
                    reply = again;
                }
                reply.is(303);
                acknowledged.push(words);
            }
            (id, acknowledged)
        };
        let streams;
        (team, streams) = std::thread::scope(|scope| {
            let streams = ["ada", "bo", "cy"].map(|id| scope.spawn(move || stream(id)));
            let marked = format!(
                "SELECT count(*) FROM (SELECT 1 FROM steps WHERE entry > {start}
                 GROUP BY account HAVING count(*) > {round})"
            );
            crate::client::eventually(|| team.course.number(&marked) == 3);
            drop(team.server);
            let streams = streams.map(|it| it.join().unwrap());
            (Team::serving(team.course), streams)
        });
        for (id, acknowledged) in streams {
            let page = team.teacher.get(&page_of(id)).text;
            let stored: usize = between(&page, &format!("{id}-{round}-"), ".").parse().unwrap();
            assert!(
                [stored, stored + 1].contains(&acknowledged.len()),
                "{stored} {acknowledged:?}"
            );
            assert_eq!(team.score(id), (100 + stored % 21).to_string());
            for words in acknowledged {
                let steps = "SELECT count(*) FROM steps WHERE step ->> '$.decision.after.comment'";
                assert_eq!(team.course.number(&format!("{steps} = '{words}'")), 1);
            }
        }
    }
}
