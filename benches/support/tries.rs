//! Tries on an idle server, and in a room where everyone tries and some hand in.
//!
//! C is the example class's work on `monster`, and Python adds two numbers. No source comes twice.

use super::browser::{Browser, PATIENCE, percentile};
use super::{ASSIGNMENT, CHECKOUT, PROGRAMS, moment_within, start};
use std::fs;
use std::thread;
use std::time::{Duration, Instant};

const STUDENTS: usize = 100;
const EVERY: Duration = Duration::from_secs(20);
const LENGTH: Duration = Duration::from_secs(30);
/// One student in so many hands in too.
const HANDING_IN: usize = 5;
const IDLE_TRIES: usize = 6;

struct Work {
    assignment: &'static str,
    language: &'static str,
    source: String,
    is_right: bool,
}

impl Work {
    fn in_c(number: usize) -> Self {
        let program = PROGRAMS[number % PROGRAMS.len()];
        let path = format!("{CHECKOUT}/submissions/monster/{program}.c");
        let source = format!("{}int student = {number};\n", fs::read_to_string(path).unwrap());
        Self { assignment: ASSIGNMENT, language: "c", source, is_right: program == "ada" }
    }

    fn in_python(number: usize) -> Self {
        let is_right = number.is_multiple_of(3);
        let sign = if is_right { '+' } else { '-' };
        let source = format!("n = {number}\na, b = map(int, input().split())\nprint(a {sign} b)\n");
        Self { assignment: "/assignments/sum", language: "python", source, is_right }
    }

    fn try_it(&self, student: &Browser) -> Duration {
        let (form, sent) = (student.get(self.assignment), Instant::now());
        let path = format!("{}/try", self.assignment);
        let mut reply = student.send(&path, &form, self.language, &self.source);
        let (page, took) = (reply.body_mut().read_to_string().unwrap(), sent.elapsed());
        // A wrong program may pass the public cases.
        let wanted = if self.is_right { "It passes 4 of 4" } else { "It passes" };
        assert!(page.contains(wanted), "{page}");
        took
    }

    /// Until the score is there. Reading the receipt starts the search for hints.
    fn hand_in(&self, student: &Browser) -> Duration {
        let (form, sent) = (student.get(self.assignment), Instant::now());
        let receipt = student.paste(self.assignment, &form, &self.source);
        loop {
            let page = student.get(&receipt);
            if !page.contains("will appear here") {
                assert_eq!(page.contains("Accepted"), self.is_right, "{page}");
                return sent.elapsed();
            }
            assert!(sent.elapsed() < PATIENCE);
            student.wait_for_change(&page);
        }
    }
}

fn with_students(count: usize, work: impl FnOnce(&[Browser])) {
    let folder = tempfile::tempdir().unwrap();
    let case = |n| format!("[[case]]\ninput = \"{n} 1\\n\"\noutput = '{}'\n", n + 1);
    fs::write(folder.path().join("sum.toml"), String::from_iter((0..4).map(case))).unwrap();
    let (server, slips) = start(folder.path(), count, "[[assignment]]\nproblem = 'sum.toml'\n");
    work(&Vec::from_iter(slips[..count].iter().map(|it| Browser::signed_in(&server.url, it))));
}

fn print(name: &str, times: &[Duration], aim: &str) {
    let [median, rare, most] = [50, 95, 100].map(|it| percentile(times.iter().copied(), it));
    let count = times.len();
    println!(
        "  {count} {name}: median {median:.1?}, 95th percentile {rare:.1?}, slowest {most:.1?} (the aim is {aim})"
    );
}

pub fn when_idle() {
    println!("one student tries, from a cold cache");
    with_students(1, |students| {
        let times = |work: fn(usize) -> Work| {
            Vec::from_iter((0..IDLE_TRIES).map(|number| work(number).try_it(&students[0])))
        };
        print("tries in C", &times(Work::in_c), "under 1s");
        print("tries in Python", &times(Work::in_python), "under 1s");
    });
}

pub fn in_a_room() {
    println!(
        "{STUDENTS} students each try every {EVERY:?} for {LENGTH:?}, half in C and half in Python"
    );
    with_students(STUDENTS, |students| {
        let began = Instant::now();
        let wait_until =
            move |moment: Duration| thread::sleep(moment.saturating_sub(began.elapsed()));
        let (tries, hand_ins) = thread::scope(|scope| {
            let (mut tries, mut hand_ins) = (Vec::new(), Vec::new());
            for (number, student) in students.iter().enumerate() {
                let work = if number < STUDENTS / 2 { Work::in_c } else { Work::in_python };
                let first = moment_within(EVERY, number);
                for round in (0..).take_while(|&round| first + EVERY * round < LENGTH) {
                    tries.push(scope.spawn(move || {
                        wait_until(first + EVERY * round);
                        work(number + STUDENTS * (round as usize + 1)).try_it(student)
                    }));
                }
                if number.is_multiple_of(HANDING_IN) {
                    hand_ins.push(scope.spawn(move || {
                        wait_until(moment_within(LENGTH, STUDENTS + number));
                        Work::in_c(number).hand_in(student)
                    }));
                }
            }
            let [tries, hand_ins] = [tries, hand_ins]
                .map(|threads| Vec::from_iter(threads.into_iter().map(|it| it.join().unwrap())));
            (tries, hand_ins)
        });
        print("tries", &tries, "a 95th percentile under 3s");
        print("hand-ins in C", &hand_ins, "all within 10s");
    });
}
