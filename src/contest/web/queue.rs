//! The runs that wait for a worker. The database, not this, is what remembers them.

use crate::contest::store::Ticket;
use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub struct Queue {
    tickets: Mutex<Tickets>,
    arrival: Condvar,
}

#[derive(Default)]
struct Tickets {
    waiting: VecDeque<Ticket>,
    taken: Vec<Ticket>,
}

impl Queue {
    /// A ticket that is already here is not added again.
    pub fn push(&self, ticket: Ticket) {
        let mut tickets = self.lock();
        if !tickets.waiting.contains(&ticket) && !tickets.taken.contains(&ticket) {
            tickets.waiting.push_back(ticket);
            self.arrival.notify_one();
        }
    }

    /// Waits for a ticket. New runs go before rejudges, and a team that already has a worker goes
    /// after those that have none. Otherwise it is first come, first served.
    pub fn take(&self) -> Ticket {
        let mut tickets = self.lock();
        loop {
            let has_worker =
                |ticket: &Ticket| tickets.taken.iter().any(|it| it.team == ticket.team);
            let waiting = tickets.waiting.iter().enumerate();
            let next = waiting.min_by_key(|(_, ticket)| (ticket.round > 1, has_worker(ticket)));
            if let Some(ticket) =
                next.map(|(index, _)| index).and_then(|it| tickets.waiting.remove(it))
            {
                tickets.taken.push(ticket.clone());
                return ticket;
            }
            tickets = self.arrival.wait(tickets).unwrap_or_else(PoisonError::into_inner);
        }
    }

    pub fn finish(&self, ticket: &Ticket) {
        self.lock().taken.retain(|taken| taken != ticket);
    }

    fn lock(&self) -> MutexGuard<'_, Tickets> {
        self.tickets.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_a_rejudge_nor_a_busy_team_holds_up_another_teams_run() {
        let queue = Queue::default();
        for (run, round, team) in
            [(1, 2, "cy"), (2, 1, "ada"), (2, 1, "ada"), (3, 1, "ada"), (4, 1, "bo")]
        {
            queue.push(Ticket { run, round, team: team.into(), letter: "A".into() });
        }
        assert_eq!([(); 4].map(|()| queue.take().run), [2, 4, 3, 1]);
        assert!(queue.lock().waiting.is_empty());
    }
}
