//! The runs that wait for a worker. The database, not this, is what remembers them.

use super::store::Ticket;
use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub struct Queue {
    tickets: Mutex<Tickets>,
    arrival: Condvar,
    emptied: Condvar,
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

    /// For work that is asked for again if it is still wanted. It takes the place of the account's
    /// waiting tickets, since whoever has handed in again no longer reads the earlier feedback.
    pub fn push_instead(&self, ticket: Ticket) {
        let is_replaced = |it: &Ticket| {
            (&it.account, &it.problem) == (&ticket.account, &ticket.problem) && *it != ticket
        };
        self.lock().waiting.retain(|it| !is_replaced(it));
        self.push(ticket);
        self.emptied.notify_all();
    }

    /// Waits for a ticket. New runs go before rejudges, and an account that already has a worker goes
    /// after those that have none. Otherwise it is first come, first served.
    pub fn take(&self) -> Ticket {
        let mut tickets = self.lock();
        loop {
            let has_worker =
                |ticket: &Ticket| tickets.taken.iter().any(|it| it.account == ticket.account);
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
        self.emptied.notify_all();
    }

    /// How many wait or are being worked on, rejudges aside.
    pub fn new_runs(&self) -> usize {
        let tickets = self.lock();
        tickets.waiting.iter().chain(&tickets.taken).filter(|it| it.round == 1).count()
    }

    /// Returns once no ticket waits and none is being worked on.
    pub fn wait_until_empty(&self) {
        let is_busy = |it: &mut Tickets| !it.waiting.is_empty() || !it.taken.is_empty();
        drop(self.emptied.wait_while(self.lock(), is_busy));
    }

    fn lock(&self) -> MutexGuard<'_, Tickets> {
        self.tickets.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_a_rejudge_nor_a_busy_account_holds_up_another_accounts_run() {
        let queue = Queue::default();
        for (run, round, account) in
            [(1, 2, "cy"), (2, 1, "ada"), (2, 1, "ada"), (3, 1, "ada"), (4, 1, "bo")]
        {
            queue.push(Ticket { run, round, account: account.into(), problem: "A".into() });
        }
        assert_eq!([(); 4].map(|()| queue.take().run), [2, 4, 3, 1]);
        assert!(queue.lock().waiting.is_empty());
    }

    #[test]
    fn what_gives_way_waits_until_the_last_ticket_is_finished() {
        let (queue, order) = (Queue::default(), Mutex::new(Vec::new()));
        for run in [1, 2] {
            queue.push(Ticket { run, round: 1, account: "ada".into(), problem: "A".into() });
        }
        std::thread::scope(|scope| {
            scope.spawn(|| {
                queue.wait_until_empty();
                order.lock().unwrap().push(0);
            });
            for _ in 0..2 {
                let ticket = queue.take();
                std::thread::sleep(std::time::Duration::from_millis(10));
                order.lock().unwrap().push(ticket.run);
                queue.finish(&ticket);
            }
        });
        assert_eq!(order.into_inner().unwrap(), [1, 2, 0]);
    }
}
