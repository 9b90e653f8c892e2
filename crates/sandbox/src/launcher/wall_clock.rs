//! The clock of the wall limit. It stands still while a job waits for a core or for its partner.
//!
//! The kernel forgets a thread's waits when the thread ends. So each look also asks whether the
//! job is ready to run, and takes the answer for the whole time since the look before.

use super::usage::Usage;
use std::os::unix::net::UnixDatagram;
use std::time::Duration;

/// A job that has waited for a core this many times its wall limit is given up on.
const MOST_WAITING_IN_WALLS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    InTime,
    Late,
    /// The machine is too busy to tell.
    Starved,
}

pub struct WallClock {
    limit: Duration,
    elapsed: Duration,
    /// Running, or ready to run.
    ready: Duration,
    /// Leads to the clock of the job that this one talks with. It must not block.
    partner: Option<UnixDatagram>,
    partner_ready: Duration,
}

impl WallClock {
    pub fn new(limit: Duration, partner: Option<UnixDatagram>) -> Self {
        let zero = Duration::ZERO;
        Self { limit, elapsed: zero, ready: zero, partner, partner_ready: zero }
    }

    pub fn look(&mut self, elapsed: Duration, usage: &Usage) -> Reading {
        let ready = if usage.is_ready { elapsed - self.elapsed } else { Duration::ZERO };
        self.elapsed = elapsed;
        self.ready += ready;
        self.exchange_with_partner(ready);
        let waited = self.ready.saturating_sub(usage.cpu).max(usage.longest_wait);
        if elapsed > self.limit + waited + self.partner_ready {
            Reading::Late
        } else if waited > self.limit * MOST_WAITING_IN_WALLS {
            Reading::Starved
        } else {
            Reading::InTime
        }
    }

    fn exchange_with_partner(&mut self, ready: Duration) {
        let Some(partner) = &self.partner else { return };
        // Fails once the partner has ended.
        let _ = partner.send(&(ready.as_nanos() as u64).to_le_bytes());
        let mut nanos = [0; 8];
        while partner.recv(&mut nanos).is_ok() {
            self.partner_ready += Duration::from_nanos(u64::from_le_bytes(nanos));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Duration = Duration::from_secs(3);

    /// The second at which a clock first reads other than `InTime`, and what it reads.
    fn run(clock: &mut WallClock, mut usage_at: impl FnMut(u64) -> Usage) -> (u64, Reading) {
        let read = |second| (second, clock.look(Duration::from_secs(second), &usage_at(second)));
        (1..).map(read).find(|(_, reading)| *reading != Reading::InTime).unwrap()
    }

    fn ready(is_ready: bool) -> Usage {
        Usage { is_ready, ..Usage::default() }
    }

    #[test]
    fn sleep_and_work_count() {
        assert_eq!(run(&mut WallClock::new(LIMIT, None), |_| ready(false)), (4, Reading::Late));
        let working = |second| Usage { cpu: Duration::from_secs(second), ..ready(true) };
        assert_eq!(run(&mut WallClock::new(LIMIT, None), working), (4, Reading::Late));
    }

    #[test]
    fn waiting_for_a_core_does_not_count_though_no_thread_remembers_it() {
        let waits_then_sleeps = |second| ready(second <= 20);
        assert_eq!(run(&mut WallClock::new(LIMIT, None), waits_then_sleeps), (24, Reading::Late));
    }

    #[test]
    fn a_job_that_never_gets_a_core_is_starved_and_not_late() {
        assert_eq!(run(&mut WallClock::new(LIMIT, None), |_| ready(true)), (31, Reading::Starved));
    }

    #[test]
    fn a_partner_stops_the_clock_only_while_it_is_at_work() {
        let [mut own, mut partner] = <[_; 2]>::from(UnixDatagram::pair().unwrap()).map(|end| {
            end.set_nonblocking(true).unwrap();
            WallClock::new(LIMIT, Some(end))
        });
        let asleep = |second| {
            partner.look(Duration::from_secs(second), &ready(second <= 9));
            ready(false)
        };
        assert_eq!(run(&mut own, asleep), (13, Reading::Late));
    }
}
