//! A blocking LSP client over the binary's standard input and output, with one document open at a time.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout};

use serde_json::{Value, json};
use tower_lsp_server::ls_types::Uri;

use crate::project::Project;

pub struct Client {
    pub project: Project,
    child: Child,
    output: BufReader<ChildStdout>,
    notifications: VecDeque<Value>,
    last_id: u64,
    is_utf8: bool,
    pub uri: Value,
    pub text: String,
    pub version: i64,
    /// The method of the server's requests that it answers with an error.
    pub refuses: &'static str,
}

pub fn editor_capabilities() -> Value {
    json!({
        "textDocument": {
            "codeAction": {
                "codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}},
                "dataSupport": true,
                "disabledSupport": true,
                "isPreferredSupport": true,
                "resolveSupport": {"properties": ["edit"]},
            },
            "publishDiagnostics": {"relatedInformation": true},
            "completion": {"completionItem": {"snippetSupport": true}},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
        },
        "workspace": {"workspaceEdit": {"documentChanges": true, "resourceOperations": ["create"]}},
    })
}

impl Client {
    pub fn start(project: Project, capabilities: &Value) -> Self {
        Self::start_with(project, capabilities, &Value::Null)
    }

    pub fn start_with(project: Project, capabilities: &Value, options: &Value) -> Self {
        let root = Uri::from_file_path(project.root());
        let params = json!({"rootUri": root, "capabilities": capabilities, "initializationOptions": options});
        Self::initialize(project, params)
    }

    pub fn initialize(project: Project, params: Value) -> Self {
        let mut child = project.command().arg("lsp").spawn().unwrap();
        let mut client = Self {
            project,
            output: BufReader::new(child.stdout.take().unwrap()),
            child,
            notifications: VecDeque::new(),
            last_id: 0,
            is_utf8: false,
            uri: Value::Null,
            text: String::new(),
            version: 0,
            refuses: "",
        };
        let reply = client.request("initialize", params);
        client.is_utf8 = reply["capabilities"]["positionEncoding"] == "utf-8";
        client.notify("initialized", json!({}));
        client
    }

    pub fn send_bytes(&mut self, body: &[u8]) {
        self.write(&[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat());
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        message.as_object_mut().unwrap().retain(|key, value| key != "params" || !value.is_null());
        self.send_bytes(message.to_string().as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
    }

    pub fn receive(&mut self) -> Value {
        let headers = self.output.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
        let length = headers.filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok()).last();
        let mut body = vec![0; length.expect("the server ended")];
        self.output.read_exact(&mut body).unwrap();
        let message: Value = serde_json::from_slice(&body).unwrap();
        match message["method"].as_str() {
            Some(_) if message.get("id").is_none() => {}
            Some(method) if method == self.refuses => {
                self.send(json!({"id": message["id"], "error": {"code": -32603, "message": "no"}}));
            }
            Some("workspace/applyEdit") => self.send(json!({"id": message["id"], "result": {"applied": true}})),
            Some(_) => self.send(json!({"id": message["id"], "result": null})),
            None => {}
        }
        message
    }

    /// Returns its id.
    pub fn ask(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.send(json!({"id": self.last_id, "method": method, "params": params}));
        self.last_id
    }

    pub fn reply(&mut self, id: u64) -> Value {
        loop {
            match self.receive() {
                message if message.get("method").is_some() => self.notifications.push_back(message),
                message if message["id"] == id => return message,
                _ => {}
            }
        }
    }

    #[track_caller]
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let reply = self.reply(id);
        reply.get("result").unwrap_or_else(|| panic!("{method}: {reply}")).clone()
    }

    /// The message of the error that it is answered with.
    pub fn refusal(&mut self, method: &str, params: Value) -> String {
        let id = self.ask(method, params);
        self.reply(id)["error"]["message"].as_str().expect("it succeeded").to_owned()
    }

    /// The parameters of the next request or notification of this method.
    pub fn next(&mut self, method: &str) -> Value {
        loop {
            let mut message = self.notifications.pop_front().unwrap_or_else(|| self.receive());
            if message["method"] == method {
                return message["params"].take();
            }
        }
    }

    /// The next errors for this version of the document.
    pub fn errors(&mut self) -> Vec<Value> {
        loop {
            let params = self.next("textDocument/publishDiagnostics");
            if params["uri"] == self.uri && params["version"] == self.version {
                let all = params["diagnostics"].as_array().unwrap();
                return all.iter().filter(|own| own["severity"] == 1).cloned().collect();
            }
        }
    }

    pub fn open(&mut self, name: &str, text: &str) -> Vec<Value> {
        (self.uri, self.text, self.version) = (json!(Uri::from_file_path(self.project.path(name))), text.to_owned(), 1);
        self.notify(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": self.uri, "languageId": "mlir", "version": 1, "text": text}}),
        );
        self.errors()
    }

    fn width(&self, text: &str) -> usize {
        if self.is_utf8 { text.len() } else { text.encode_utf16().count() }
    }

    fn position(&self, offset: usize) -> Value {
        let line = self.text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        json!({"line": self.text[..offset].matches('\n').count(), "character": self.width(&self.text[line..offset])})
    }

    fn offset(&self, position: &Value) -> usize {
        let line: usize =
            self.text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize).map(str::len).sum();
        (line..=self.text.len())
            .find(|&end| self.text.is_char_boundary(end) && position["character"] == self.width(&self.text[line..end]))
            .unwrap()
    }

    /// Of the first place that has this text.
    pub fn range(&self, needle: &str) -> Value {
        let start = self.text.find(needle).unwrap_or_else(|| panic!("no {needle:?} in {}", self.text));
        json!({"start": self.position(start), "end": self.position(start + needle.len())})
    }

    pub fn slice(&self, range: &Value) -> &str {
        &self.text[self.offset(&range["start"])..self.offset(&range["end"])]
    }

    pub fn document(&self) -> Value {
        json!({"textDocument": {"uri": self.uri}})
    }

    /// Parameters with the cursor before this text, as a position and as a range.
    pub fn at(&self, needle: &str) -> Value {
        let position = &self.range(needle)["start"];
        let context = json!({"includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false});
        json!({"textDocument": {"uri": self.uri}, "position": position, "range": {"start": position, "end": position}, "context": context})
    }

    pub fn over(&self, needle: &str) -> Value {
        let mut params = self.at(needle);
        params["range"] = self.range(needle);
        params
    }

    pub fn replace(&mut self, needle: &str, new: &str) -> Vec<Value> {
        self.apply(&json!([{"range": self.range(needle), "newText": new}]))
    }

    /// Makes the edits, as an editor would, and returns the errors after them.
    pub fn apply(&mut self, edits: &Value) -> Vec<Value> {
        let mut changes = Vec::new();
        for edit in edits.as_array().unwrap().iter().rev() {
            let range = self.offset(&edit["range"]["start"])..self.offset(&edit["range"]["end"]);
            self.text.replace_range(range, edit["newText"].as_str().unwrap());
            changes.push(json!({"range": edit["range"], "text": edit["newText"]}));
        }
        self.version += 1;
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": {"uri": self.uri, "version": self.version}, "contentChanges": changes}),
        );
        self.errors()
    }

    pub fn apply_workspace_edit(&mut self, edit: &Value) -> Vec<Value> {
        let change = &edit["documentChanges"][0];
        assert_eq!(change["textDocument"], json!({"uri": self.uri, "version": self.version}));
        self.apply(&change["edits"])
    }

    #[track_caller]
    pub fn action(&mut self, params: Value, title: &str) -> Value {
        let actions = self.request("textDocument/codeAction", params);
        let found =
            actions.as_array().unwrap().iter().find(|action| action["title"].as_str().unwrap().starts_with(title));
        found.unwrap_or_else(|| panic!("no {title:?} in {actions:#}")).clone()
    }

    /// Picks the action, and returns the errors after it.
    #[track_caller]
    pub fn pick(&mut self, params: Value, title: &str) -> Vec<Value> {
        let action = self.action(params, title);
        let resolved = self.request("codeAction/resolve", action);
        self.apply_workspace_edit(&resolved["edit"])
    }

    pub fn command(&mut self, name: &str, argument: Value) -> Value {
        self.request(
            "workspace/executeCommand",
            json!({"command": format!("mlir-analyzer.{name}"), "arguments": [argument]}),
        )
    }

    /// Closes the server's input, and returns its exit status.
    pub fn hang_up(&mut self) -> Option<i32> {
        drop(self.child.stdin.take());
        self.wait_for_exit()
    }

    pub fn wait_for_exit(&mut self) -> Option<i32> {
        std::io::copy(&mut self.output, &mut std::io::sink()).unwrap();
        self.child.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
