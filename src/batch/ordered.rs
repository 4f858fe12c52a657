//! Works on numbered items in parallel, and hands their results over in order.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};
use std::sync::{Barrier, Condvar, Mutex};

use anyhow::Result;

/// How far the threads may run ahead of a slow item, which bounds the results that wait in memory.
const LEAD: usize = 1024;

struct Queue<T> {
    /// The items that no thread has taken.
    untaken: Range<u64>,
    /// A slot for each item that is taken and not handed over, in order.
    slots: VecDeque<Option<T>>,
    /// Whether a thread is handing results over.
    is_draining: bool,
    end: Option<Result<()>>,
}

/// Ends early at the first error, or when `accept` says so.
pub fn for_each<T: Send>(
    items: Range<u64>,
    work: impl Fn(u64) -> Result<T> + Sync,
    accept: impl FnMut(T) -> Result<ControlFlow<()>> + Send,
) -> Result<()> {
    const POISONED: &str = "no thread panics";
    let queue =
        Mutex::new(Queue { untaken: items, slots: VecDeque::new(), is_draining: false, end: None });
    let accept = Mutex::new(accept);
    let has_space = Condvar::new();
    // Each thread of the pool is busy here, so the work inside an item stays on the thread that
    // took it.
    let all_here = Barrier::new(rayon::current_num_threads());
    rayon::broadcast(|_| {
        // A thread that came late could be in the middle of another's item, and would then wait for
        // itself.
        all_here.wait();
        let mut state = queue.lock().expect(POISONED);
        loop {
            state = has_space
                .wait_while(state, |state| state.slots.len() >= LEAD && state.end.is_none())
                .expect(POISONED);
            let Some(item) = state.end.is_none().then(|| state.untaken.next()).flatten() else {
                return;
            };
            state.slots.push_back(None);
            drop(state);
            let result = work(item);
            state = queue.lock().expect(POISONED);
            let slot = state.slots.len() - (state.untaken.start - item) as usize;
            state.slots[slot] = Some(result);
            if std::mem::replace(&mut state.is_draining, true) {
                continue;
            }
            while let Some(result) =
                state.slots.front_mut().and_then(Option::take).filter(|_| state.end.is_none())
            {
                drop(state);
                let verdict = result.and_then(&mut *accept.lock().expect(POISONED));
                state = queue.lock().expect(POISONED);
                let was_full = state.slots.len() >= LEAD;
                state.slots.pop_front();
                state.end = verdict.map(ControlFlow::break_value).transpose();
                if was_full || state.end.is_some() {
                    has_space.notify_all();
                }
            }
            state.is_draining = false;
        }
    });
    queue.into_inner().expect(POISONED).end.unwrap_or(Ok(()))
}
