//! Verifies a large file's segments on a second thread, while the first parses the rest.

use std::cell::RefCell;
use std::sync::{Arc, mpsc};

use mlir_core::cancel;
use mlir_core::def::Dialects;
use rustc_hash::FxHashMap;

use crate::parser::Setup;
use crate::segment::SegmentData;
use crate::{Parse, ParseOptions, Text, Verdict, limits};

/// For less text, a thread costs more than it saves.
const LARGE: u32 = 1 << 18;
/// Waking the other thread is slow, so it gets this many at a time.
const BATCH: usize = 16;

/// The verdicts by the address of their segments. Each segment is kept, so that no other gets its address.
fn verify_all(batches: mpsc::Receiver<Vec<Arc<SegmentData>>>) -> FxHashMap<usize, (Verdict, Arc<SegmentData>)> {
    let segments = batches.into_iter().flatten();
    segments.map(|data| (Arc::as_ptr(&data).addr(), (data.verify(), data))).collect()
}

impl Parse {
    /// Like [`new`](Self::new), with a verdict for each segment.
    pub fn with_verdicts(text: Text, dialects: &dyn Dialects, options: ParseOptions) -> (Self, Vec<Verdict>) {
        let (sender, batches) = mpsc::channel::<Vec<Arc<SegmentData>>>();
        let signals = cancel::heeded();
        let verify = move || cancel::run(&signals, move || verify_all(batches)).unwrap_or_default();
        let builder = std::thread::Builder::new().stack_size(limits::STACK_BYTES);
        let helper = if text.len() >= LARGE { builder.spawn(verify).ok() } else { None };

        let batch = RefCell::new(Vec::new());
        let on_segment = |segment: &Arc<SegmentData>| {
            batch.borrow_mut().push(segment.clone());
            if batch.borrow().len() == BATCH {
                _ = sender.send(batch.take());
            }
        };
        let parse = Self::cold(Setup { on_segment: &on_segment, ..Setup::new(&text, dialects, options) });
        drop(sender);

        // The last batch was not sent, and the thread may not have run at all.
        let mut known = helper.and_then(|helper| helper.join().ok()).unwrap_or_default();
        let verdict = |data: &Arc<SegmentData>| {
            known.remove(&Arc::as_ptr(data).addr()).map_or_else(|| data.verify(), |(verdict, _)| verdict)
        };
        let verdicts = parse.segments.iter().map(|placed| &placed.data).map(verdict).collect();
        (parse, verdicts)
    }
}
