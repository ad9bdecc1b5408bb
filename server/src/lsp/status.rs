//! Tells the client when definitions load: by `mlir-analyzer/status`, and as work-done progress.

use mlir_analysis::Loading;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::UnboundedReceiver;
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::notification::{Notification, Progress};
use tower_lsp_server::ls_types::request::WorkDoneProgressCreate;
use tower_lsp_server::ls_types::*;

pub enum Event {
    /// Nothing may be sent before this.
    Initialized {
        shows_progress: bool,
    },
    Loading(Loading),
    /// The open files are analyzed. With what is wrong with the configuration or the definitions, if anything.
    Settled(Option<String>),
    /// A request is done, and may have loaded something.
    Answered,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Loading,
    Ready,
    Failed,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Status {
    state: State,
    message: String,
}

impl Notification for Status {
    type Params = Self;
    const METHOD: &'static str = "mlir-analyzer/status";
}

#[derive(Default)]
struct Tracker {
    loads: usize,
    /// It stays between the loads of one analysis, so that the status does not flicker.
    latest_load: Option<String>,
    problem: Option<String>,
    /// `None` until the client is initialized.
    shows_progress: Option<bool>,
}

impl Tracker {
    fn note(&mut self, event: Event) {
        if self.loads == 0 && matches!(event, Event::Settled(_) | Event::Answered) {
            self.latest_load = None;
        }
        match event {
            Event::Initialized { shows_progress } => self.shows_progress = Some(shows_progress),
            Event::Loading(Loading::Began(what)) => (self.loads, self.latest_load) = (self.loads + 1, Some(what)),
            Event::Loading(Loading::Ended) => self.loads -= 1,
            Event::Settled(problem) => self.problem = problem,
            Event::Answered => {}
        }
    }

    fn status(&self) -> Status {
        match (&self.latest_load, &self.problem) {
            (Some(what), _) => Status { state: State::Loading, message: format!("Loading {what}") },
            (None, Some(problem)) => Status { state: State::Failed, message: problem.clone() },
            (None, None) => Status { state: State::Ready, message: String::new() },
        }
    }
}

/// Until the senders are dropped.
pub async fn report(client: Client, mut events: UnboundedReceiver<Event>) {
    let (mut tracker, mut sent) = (Tracker::default(), None);
    let (progress, loads) = tokio::sync::watch::channel(None);
    tokio::spawn(show_progress(client.clone(), loads));
    while let Some(event) = events.recv().await {
        tracker.note(event);
        let (Some(shows_progress), status) = (tracker.shows_progress, tracker.status()) else { continue };
        if sent.replace(status.clone()).as_ref() != Some(&status) {
            _ = progress.send((shows_progress && status.state == State::Loading).then(|| status.message.clone()));
            client.send_notification::<Status>(status).await;
        }
    }
}

/// Apart from the status, which must not wait for the client to grant a token.
async fn show_progress(client: Client, mut loads: tokio::sync::watch::Receiver<Option<String>>) {
    for number in 0.. {
        let Ok(mut message) = loads.wait_for(Option::is_some).await.map(|message| message.clone()) else { return };
        let token = ProgressToken::String(format!("mlir-analyzer/loading/{number}"));
        if client
            .send_request::<WorkDoneProgressCreate>(WorkDoneProgressCreateParams { token: token.clone() })
            .await
            .is_err()
        {
            return;
        }
        let send = |progress| {
            client.send_notification::<Progress>(ProgressParams {
                token: token.clone(),
                value: ProgressParamsValue::WorkDone(progress),
            })
        };
        let begin =
            WorkDoneProgressBegin { title: "MLIR dialects".into(), message: message.clone(), ..Default::default() };
        send(WorkDoneProgress::Begin(begin)).await;
        while let Ok(Some(next)) = loads.wait_for(|next| *next != message).await.map(|next| next.clone()) {
            message = Some(next);
            send(WorkDoneProgress::Report(WorkDoneProgressReport { message: message.clone(), ..Default::default() }))
                .await;
        }
        send(WorkDoneProgress::End(WorkDoneProgressEnd::default())).await;
    }
}
