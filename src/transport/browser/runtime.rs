//! Work that goes on between frames, and also in a hidden tab, where the browser draws no frames.

use std::future::poll_fn;
use std::io;
use std::task::{Context, Poll};
use std::time::Duration;

use futures::future::{AbortHandle, abortable};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::sockets::JsEvents;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn now_ms() -> f64;
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(callback: JsValue, delay_ms: f64);
}

/// Dropping it ends the work.
pub struct Background(Option<AbortHandle>);

impl Background {
    /// Lets the work go on for `limit`. A page cannot wait, so this returns at once.
    pub fn linger(&mut self, limit: Duration, _is_busy: impl Fn() -> bool) {
        let last = Self(self.0.take());
        set_timeout(Closure::once_into_js(move || drop(last)), limit.as_secs_f64() * 1000.0);
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.0.iter().for_each(AbortHandle::abort);
    }
}

/// Calls `poll` with the time since this call, whenever it asks to be woken and ten times a second.
pub fn keep_polling(mut poll: impl FnMut(&mut Context, Duration) + 'static) -> io::Result<Background> {
    let (start_ms, mut ticks) = (now_ms(), JsEvents::ticking_every(100));
    let (work, handle) = abortable(poll_fn(move |context| {
        while ticks.poll(context).is_ready() {}
        poll(context, Duration::from_secs_f64((now_ms() - start_ms) / 1000.0));
        Poll::<()>::Pending
    }));
    spawn_local(async { _ = work.await });
    Ok(Background(Some(handle)))
}
