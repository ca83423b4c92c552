//! Headless Chromium, driven over WebDriver.

use std::path::Path;
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_tests::world::{eventually, items, text};
use reqwest::{Client, Method};
use serde_json::{Value, json};

use crate::served::{Program, answer, http};

pub(crate) const ENTER: &str = "\u{e007}";
pub(crate) const ESCAPE: &str = "\u{e00c}";
pub(crate) const END: &str = "\u{e010}";
pub(crate) const LEFT: &str = "\u{e012}";
pub(crate) const RIGHT: &str = "\u{e014}";
pub(crate) const TAB: &str = "\u{e004}";
/// [`SHIFT`] and [`CONTROL`] stay pressed for the remaining keys of a call.
pub(crate) const SHIFT: &str = "\u{e008}";
pub(crate) const CONTROL: &str = "\u{e009}";

const FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--no-proxy-server",
];

pub(crate) struct Browser {
    http: Client,
    session: String,
    _driver: Program,
    _turn: MutexGuard<'static, ()>,
}

impl Browser {
    /// Opens a page. Only one browser runs at a time, because each has a dozen processes.
    pub(crate) fn open(url: &str) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut driver = Program::start(Command::new("chromedriver").arg("--port=0"));
        let port = |line: String| Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').to_owned());
        let port = driver.lines.find_map(|line| port(line.unwrap())).expect("chromedriver says its port");
        let mut browser =
            Self { http: http(), session: format!("http://127.0.0.1:{port}/session"), _driver: driver, _turn: turn };
        // Chromium does not start as root with its sandbox.
        let flags: Vec<_> =
            FLAGS.into_iter().chain(rustix::process::geteuid().is_root().then_some("--no-sandbox")).collect();
        let wanted = json!({"goog:chromeOptions": {"args": flags}, "goog:loggingPrefs": {"browser": "WARNING"}});
        let session = browser.post("", json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.session += &format!("/{}", text(&session["sessionId"]));
        browser.resize(1280, 720);
        browser.go(url);
        browser
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let (status, body) = answer(self.http.post(format!("{}{path}", self.session)).json(&body));
        assert_eq!(status, 200, "{path}: {body}");
        serde_json::from_str::<Value>(&body).unwrap()["value"].take()
    }

    fn devtools(&self, command: &str, params: Value) -> Value {
        self.post("/goog/cdp/execute", json!({"cmd": command, "params": params}))
    }

    pub(crate) fn resize(&self, width: u32, height: u32) {
        let metrics = json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
    }

    pub(crate) fn prefer(&self, scheme: &str) {
        let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
        self.devtools("Emulation.setEmulatedMedia", json!({"features": features}));
    }

    pub(crate) fn go(&self, url: &str) {
        self.post("/url", json!({"url": url}));
    }

    pub(crate) fn reload(&self) {
        self.post("/refresh", json!({}));
    }

    /// Evaluates a JavaScript expression, in which `all` is the array of the elements that match `selector`.
    #[track_caller]
    pub(crate) fn eval(&self, selector: &str, expression: &str) -> Value {
        let script = format!("const all = [...document.querySelectorAll(arguments[0])]; return {expression}");
        self.post("/execute/sync", json!({"script": script, "args": [selector]}))
    }

    /// Waits until the visible text of the matching elements has these words, and returns that text.
    #[track_caller]
    pub(crate) fn until_text(&self, selector: &str, words: &str) -> String {
        let shown = "all.filter(it => it.checkVisibility()).map(it => it.innerText).join('\\n')";
        eventually(|| text(&self.eval(selector, shown)).to_owned(), |seen| seen.contains(words))
    }

    /// Waits until the matching elements have exactly these ARIA labels.
    #[track_caller]
    pub(crate) fn until_labels(&self, selector: &str, labels: &[&str]) {
        eventually(|| self.eval(selector, "all.map(it => it.ariaLabel)"), |seen| *seen == json!(labels));
    }

    /// Clicks at the position of an element, because the page may replace the element before the click arrives.
    #[track_caller]
    pub(crate) fn click(&self, selector: &str) {
        let place = "all.slice(0, 1).map(it => (it.scrollIntoView({block: 'nearest'}), it.getBoundingClientRect().toJSON()))[0]";
        let place = eventually(|| self.eval(selector, place), |place| place["width"].as_f64() > Some(0.0));
        let middle =
            |from: &str, size: &str| (place[from].as_f64().unwrap() + place[size].as_f64().unwrap() / 2.0) as i64;
        let actions = json!([
            {"type": "pointerMove", "x": middle("x", "width"), "y": middle("y", "height")},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]);
        self.post("/actions", json!({"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]}));
    }

    /// Types wherever the focus is.
    pub(crate) fn press(&self, keys: &[&str]) {
        let mut actions = Vec::new();
        for key in keys.concat().chars().map(String::from) {
            actions.push(json!({"type": "keyDown", "value": key}));
            actions.extend((key != SHIFT && key != CONTROL).then(|| json!({"type": "keyUp", "value": key})));
        }
        self.post("/actions", json!({"actions": [{"type": "key", "id": "keys", "actions": actions}]}));
        answer(self.http.delete(format!("{}/actions", self.session)));
    }

    /// Selects some of the playground's text, and types over it.
    #[track_caller]
    pub(crate) fn retype(&self, old: &str, new: &str) {
        let start = format!("all[0].value.indexOf({})", json!(old));
        let start = eventually(|| self.eval("#yaml", &start), |start| *start != -1);
        self.eval("#yaml", &format!("all[0].focus(), all[0].setSelectionRange({start}, {start} + {})", old.len()));
        self.press(&[new]);
    }

    /// Fails on any exception, failed request or breach of the Content-Security-Policy so far.
    #[track_caller]
    pub(crate) fn assert_clean_console(&self) {
        let log = self.post("/se/log", json!({"type": "browser"}));
        assert!(items(&log).is_empty(), "{log:#}");
    }

    pub(crate) fn screenshot(&self, name: &str) {
        let Some(folder) = std::env::var_os("PILOTAGE_SCREENSHOTS") else { return };
        for scheme in ["dark", "light"] {
            self.prefer(scheme);
            // The grid redraws in the frame after its size has changed.
            self.eval("html", "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
            let picture = STANDARD.decode(text(&self.devtools("Page.captureScreenshot", json!({}))["data"])).unwrap();
            std::fs::write(Path::new(&folder).join(format!("{name}-{scheme}.png")), picture).unwrap();
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let end = self.http.request(Method::DELETE, &self.session);
        drop(pilotage_tests::world::block_on(async { end.send().await }));
    }
}
