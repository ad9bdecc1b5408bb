//! Tells the client when definitions load, by `mlir-analyzer/status` and as work-done progress, and when they change.

use mlir_workspace::Loading;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::UnboundedReceiver;
use tower_lsp_server::Client;
use tower_lsp_server::ls_types::notification::{Notification, Progress};
use tower_lsp_server::ls_types::request::WorkDoneProgressCreate;
use tower_lsp_server::ls_types::*;

use super::capabilities::Abilities;

pub enum Event {
    /// Nothing may be sent before this.
    Initialized(Abilities),
    Loading(Loading),
    /// The open files are analyzed.
    Settled {
        /// What is wrong with the configuration or the definitions.
        problem: Option<String>,
        /// Of the file that was changed last.
        version: Option<String>,
    },
    /// What the client has of files that it did not change may be out of date.
    DefinitionsChanged,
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
    /// It stays between the loads of one workspace, so that the status does not flicker.
    latest_load: Option<String>,
    problem: Option<String>,
    version: Option<String>,
    /// `None` until the client is initialized.
    abilities: Option<Abilities>,
}

impl Tracker {
    fn note(&mut self, event: Event) {
        if self.loads == 0 && matches!(event, Event::Settled { .. } | Event::Answered) {
            self.latest_load = None;
        }
        match event {
            Event::Initialized(abilities) => self.abilities = Some(abilities),
            Event::Loading(Loading::Began(what)) => {
                self.loads += 1;
                self.latest_load = Some(what);
            }
            Event::Loading(Loading::Ended) => self.loads -= 1,
            Event::Settled { problem, version } => {
                self.problem = problem;
                self.version = version;
            }
            Event::DefinitionsChanged | Event::Answered => {}
        }
    }

    fn status(&self) -> Status {
        match (&self.latest_load, &self.problem) {
            (Some(what), _) => Status { state: State::Loading, message: format!("Loading {what}") },
            (None, Some(problem)) => Status { state: State::Failed, message: problem.clone() },
            (None, None) => Status { state: State::Ready, message: self.version.clone().unwrap_or_default() },
        }
    }
}

/// Until the senders are dropped.
pub async fn report(client: Client, mut events: UnboundedReceiver<Event>) {
    let mut tracker = Tracker::default();
    let mut sent: Option<Status> = None;
    let (progress, loads) = tokio::sync::watch::channel(None);
    tokio::spawn(show_progress(client.clone(), loads));
    while let Some(event) = events.recv().await {
        let definitions_changed = matches!(event, Event::DefinitionsChanged);
        tracker.note(event);
        let Some(abilities) = tracker.abilities else { continue };
        if definitions_changed {
            tokio::spawn(refresh(client.clone(), abilities));
        }
        let status = tracker.status();
        if sent.as_ref() != Some(&status) {
            sent = Some(status.clone());
            let is_shown = abilities.shows_progress && status.state == State::Loading;
            _ = progress.send(is_shown.then(|| status.message.clone()));
            client.send_notification::<Status>(status).await;
        }
    }
}

async fn refresh(client: Client, abilities: Abilities) {
    if abilities.refreshes_tokens {
        _ = client.semantic_tokens_refresh().await;
    }
    if abilities.refreshes_hints {
        _ = client.inlay_hint_refresh().await;
    }
}

/// Apart from the status, which must not wait for the client to grant a token.
async fn show_progress(client: Client, mut loads: tokio::sync::watch::Receiver<Option<String>>) {
    for number in 0.. {
        let Ok(mut message) = loads.wait_for(Option::is_some).await.map(|message| message.clone()) else { return };
        let token = ProgressToken::String(format!("mlir-analyzer/loading/{number}"));
        let create = WorkDoneProgressCreateParams { token: token.clone() };
        if client.send_request::<WorkDoneProgressCreate>(create).await.is_err() {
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
