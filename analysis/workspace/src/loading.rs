//! Tells the editor when definitions are being loaded.

use std::sync::{Arc, OnceLock};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loading {
    /// With what is loaded, in words for the user. Loads overlap, and each ends once.
    Began(String),
    Ended,
}

type Listener = Box<dyn Fn(Loading) + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Observer(Arc<OnceLock<Listener>>);

/// Ends the load when it is dropped, as it is by cancellation too.
pub(crate) struct Load<'a>(&'a Listener);

impl Observer {
    pub(crate) fn listen(&self, listener: impl Fn(Loading) + Send + Sync + 'static) {
        _ = self.0.set(Box::new(listener));
    }

    pub(crate) fn begin(&self, what: impl std::fmt::Display) -> Option<Load<'_>> {
        let listener = self.0.get()?;
        listener(Loading::Began(what.to_string()));
        Some(Load(listener))
    }
}

impl Drop for Load<'_> {
    fn drop(&mut self) {
        self.0(Loading::Ended);
    }
}
