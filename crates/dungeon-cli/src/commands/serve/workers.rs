//! The threads that answer the playground's questions.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, panic, thread};

/// How many questions are worked on at once; the others wait.
const WORKERS: usize = 4;

/// As much as a main thread has, since the recursions are really run.
const STACK_BYTES: usize = 8 << 20;

/// How often to ask whether a result is still wanted.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Why work gave no result.
#[derive(Debug, PartialEq)]
pub enum Unanswered {
    GivenUp,
    Panicked,
}

type Job = Box<dyn FnOnce() + Send>;

/// A few threads that take jobs from one queue.
pub struct Workers(Sender<Job>);

impl Workers {
    pub fn start() -> io::Result<Self> {
        let (queue, jobs) = mpsc::channel::<Job>();
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..WORKERS {
            let jobs = Arc::clone(&jobs);
            let next = move || jobs.lock().ok()?.recv().ok();
            thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                while let Some(job) = next() {
                    // The panic has been printed, and the worker is needed again.
                    let _ = panic::catch_unwind(panic::AssertUnwindSafe(job));
                }
            })?;
        }
        Ok(Self(queue))
    }

    /// Waits for as long as the result is wanted. Work that has not begun by then never does.
    pub fn run<T: Send + 'static>(
        &self,
        is_wanted: impl Fn() -> bool,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Unanswered> {
        let (sender, result) = mpsc::channel();
        let waiting = Arc::new(());
        let waiter = Arc::downgrade(&waiting);
        // A job that cannot be queued is dropped, which the receiver sees.
        let _ = self.0.send(Box::new(move || {
            if waiter.strong_count() > 0 {
                let _ = sender.send(work());
            }
        }));
        loop {
            match result.recv_timeout(POLL_INTERVAL) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) if is_wanted() => {}
                Err(RecvTimeoutError::Timeout) => return Err(Unanswered::GivenUp),
                Err(RecvTimeoutError::Disconnected) => return Err(Unanswered::Panicked),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn work_that_never_ends_is_given_up() {
        let (_never_sends, forever) = mpsc::channel::<()>();
        let result = Workers::start().unwrap().run(|| false, move || forever.recv());
        assert_eq!(result, Err(Unanswered::GivenUp));
    }

    #[test]
    fn work_that_nobody_waits_for_is_never_begun() {
        let (workers, busy) = (Workers::start().unwrap(), Arc::new(Barrier::new(WORKERS + 1)));
        for busy in vec![Arc::clone(&busy); WORKERS] {
            workers.0.send(Box::new(move || _ = busy.wait())).unwrap();
        }
        let (begin, begun) = mpsc::channel();
        assert_eq!(workers.run(|| false, move || begin.send(())), Err(Unanswered::GivenUp));
        busy.wait();
        assert_eq!(begun.recv(), Err(mpsc::RecvError));
    }

    #[test]
    fn a_panic_costs_one_request_and_no_worker() {
        let workers = Workers::start().unwrap();
        for _ in 0..=WORKERS {
            assert_eq!(workers.run::<()>(|| true, || panic!("a bug")), Err(Unanswered::Panicked));
        }
        assert_eq!(workers.run(|| true, || 7), Ok(7));
    }
}
