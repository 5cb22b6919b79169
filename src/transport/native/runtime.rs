//! Work that goes on beside the game, and ends when its handle is dropped.

use std::future::poll_fn;
use std::io;
use std::task::{Context, Poll};
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tokio::time::MissedTickBehavior;

/// A thread with a tokio runtime. Once it is dropped, its tasks have ended and their sockets are closed.
pub struct Background(Option<(oneshot::Sender<()>, thread::JoinHandle<()>)>);

impl Background {
    /// `start` is called at once, inside the runtime, and returns the thread's work.
    pub fn spawn<Work>(name: &str, start: impl FnOnce() -> io::Result<Work>) -> io::Result<Self>
    where
        Work: Future<Output = ()> + Send + 'static,
    {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let inside = runtime.enter();
        runtime.spawn(start()?);
        drop(inside);
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new().name(name.into()).spawn(move || {
            _ = runtime.block_on(stopped);
            // A DNS lookup cannot be interrupted, so do not wait for the runtime's blocking threads.
            runtime.shutdown_background();
        })?;
        Ok(Self(Some((stop, thread))))
    }

    /// Lets the work go on while `is_busy`, for `limit` at most.
    pub fn linger(&mut self, limit: Duration, is_busy: impl Fn() -> bool) {
        let start = Instant::now();
        while is_busy() && start.elapsed() < limit {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}

/// Calls `poll` with the time since this call, whenever it asks to be woken and ten times a second.
pub fn keep_polling(mut poll: impl FnMut(&mut Context, Duration) + Send + 'static) -> io::Result<Background> {
    Background::spawn("connection", || {
        let start = Instant::now();
        let mut ticks = tokio::time::interval(Duration::from_millis(100));
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Ok(poll_fn(move |context| {
            while ticks.poll_tick(context).is_ready() {}
            poll(context, start.elapsed());
            Poll::Pending
        }))
    })
}

/// A future that runs on the [`Background`] from which it was spawned.
pub struct Task(tokio::task::AbortHandle);

impl Task {
    pub fn spawn(work: impl Future<Output = ()> + Send + 'static) -> Self {
        Self(tokio::spawn(work).abort_handle())
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}
