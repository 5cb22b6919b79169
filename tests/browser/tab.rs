//! One tab of a headless Chromium, driven through the DevTools protocol.

use std::fs;
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::{self, WebSocket};

use crate::namespace::Process;
use crate::{PATIENCE, wait_until};

const FLAGS: &str = "--headless --no-sandbox --no-first-run --no-proxy-server --disable-background-networking \
                     --disable-dev-shm-usage --remote-debugging-port=0 --use-angle=swiftshader --enable-unsafe-swiftshader";

pub struct Tab {
    _chromium: Process,
    _profile: TempDir,
    socket: WebSocket<TcpStream>,
    target: Value,
    session: Value,
    last_id: u64,
}

impl Tab {
    /// Small, as every pixel is drawn in software.
    pub fn new(flags: &[&str]) -> Self {
        let profile = tempfile::tempdir_in(std::env::home_dir().unwrap()).unwrap();
        let mut command = Command::new("chromium");
        command.args(FLAGS.split(' ')).args(flags).arg(format!("--user-data-dir={}", profile.path().display()));
        let chromium = Process::start(command.arg("about:blank").stderr(Stdio::null()));
        let read_address = || fs::read_to_string(profile.path().join("DevToolsActivePort")).unwrap_or_default();
        wait_until("Chromium listens", || read_address().contains("/devtools/"));
        let address = read_address();
        let (port, path) = address.split_once('\n').unwrap();
        let stream = TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://127.0.0.1:{port}{path}"), stream).unwrap();
        let (target, session) = (Value::Null, Value::Null);
        let mut tab = Self { _chromium: chromium, _profile: profile, socket, target, session, last_id: 0 };
        tab.replace();
        tab
    }

    /// Closes the tab, if there is one, and goes on in a new one.
    pub fn replace(&mut self) {
        self.session = Value::Null;
        if !self.target.is_null() {
            self.call("Target.closeTarget", json!({ "targetId": self.target }));
        }
        self.target = self.open_another();
        let attached = self.call("Target.attachToTarget", json!({ "targetId": self.target, "flatten": true }));
        self.session = attached["sessionId"].clone();
        self.call("Runtime.enable", json!({}));
        self.call("Page.enable", json!({}));
        self.resize(320, 240, false);
    }

    /// It comes to the front, and hides this one.
    pub fn open_another(&mut self) -> Value {
        self.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].clone()
    }

    /// Fails if the page has thrown an exception that nothing caught, or has opened a dialog, which would stop it.
    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": parameters });
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        self.socket.send(request.to_string().into()).unwrap();
        loop {
            let message: Value = serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap();
            assert!(message["method"] != "Runtime.exceptionThrown" && message["error"].is_null(), "{message}");
            assert!(message["method"] != "Page.javascriptDialogOpening", "{message}");
            if message["method"] == "Runtime.consoleAPICalled" {
                println!("console: {}", message["params"]["args"][0]);
            } else if message["id"] == self.last_id {
                return message["result"].clone();
            }
        }
    }

    pub fn resize(&mut self, width: u32, height: u32, is_phone: bool) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
        self.call("Emulation.setTouchEmulationEnabled", json!({ "enabled": is_phone }));
    }

    /// Runs `script` before each page's own.
    pub fn prepare(&mut self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
    }

    /// Drawing in software takes a busy machine a second a frame, and a player who is that slow has dropped out.
    pub fn visit_unseen(&mut self, url: &str) {
        self.prepare(
            "for (const call of ['drawArrays', 'drawArraysInstanced', 'drawElements', 'drawElementsInstanced'])
                 WebGL2RenderingContext.prototype[call] = () => {};",
        );
        self.visit(url);
    }

    pub fn visit(&mut self, url: &str) {
        for url in ["about:blank", url] {
            self.call("Page.navigate", json!({ "url": url }));
        }
    }

    pub fn evaluate(&mut self, script: &str) -> Value {
        let outcome = self.call("Runtime.evaluate", json!({ "expression": script, "returnByValue": true }));
        assert!(outcome["exceptionDetails"].is_null(), "{outcome}");
        outcome["result"]["value"].clone()
    }

    /// What the page says instead of showing the game.
    pub fn sentence(&mut self) -> String {
        self.evaluate("document.querySelector('#curtain:not([hidden]) p')?.textContent ?? ''").as_str().unwrap().into()
    }

    pub fn status(&mut self) -> Value {
        assert_eq!(self.sentence(), "");
        self.evaluate("JSON.parse(window.warren?.status?.() ?? '{}')")
    }

    pub fn wait_for_screen(&mut self, screen: &str) {
        wait_until(screen, || self.status()["screen"] == screen);
    }

    /// The first caption on the canvas that has `words` in it, with its box. It waits until there is one.
    pub fn caption(&mut self, words: &str) -> Value {
        let script =
            format!("JSON.parse(window.warren?.captions?.() ?? '[]').find((it) => it.words.includes({words:?}))");
        let mut caption = Value::Null;
        wait_until(words, || {
            caption = self.evaluate(&script);
            !caption.is_null()
        });
        caption
    }

    /// Clicks, or taps with a finger, on the caption that has `words` in it.
    pub fn point_at(&mut self, words: &str, is_finger: bool) {
        let caption = self.caption(words);
        let middle = |start, length| caption[start].as_f64().unwrap() + caption[length].as_f64().unwrap() / 2.0;
        let (x, y) = (middle("x", "width"), middle("y", "height"));
        let events = if is_finger {
            vec![
                json!({ "type": "touchStart", "touchPoints": [{ "x": x, "y": y }] }),
                json!({ "type": "touchEnd", "touchPoints": [] }),
            ]
        } else {
            let mouse = |(kind, button)| json!({ "type": kind, "x": x, "y": y, "button": button, "clickCount": 1 });
            [("mouseMoved", "none"), ("mousePressed", "left"), ("mouseReleased", "left")].map(mouse).into()
        };
        for event in events {
            self.call(if is_finger { "Input.dispatchTouchEvent" } else { "Input.dispatchMouseEvent" }, event);
            self.wait_two_frames();
        }
        // The game ignores the second half of a double click, and its clock runs slow when frames do.
        (0..8).for_each(|_| self.wait_two_frames());
        std::thread::sleep(Duration::from_millis(600));
    }

    /// `code` is the key's place, such as `ArrowUp`.
    pub fn key(&mut self, code: &str, is_down: bool) {
        let key = if code == "Space" { " " } else { code };
        let kind = if is_down { "rawKeyDown" } else { "keyUp" };
        self.call("Input.dispatchKeyEvent", json!({ "type": kind, "code": code, "key": key }));
    }

    /// Holds a key for two frames.
    pub fn tap(&mut self, code: &str) {
        self.key(code, true);
        self.wait_two_frames();
        self.key(code, false);
        self.wait_two_frames();
    }

    pub fn wait_two_frames(&mut self) {
        let script = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))";
        self.call("Runtime.evaluate", json!({ "expression": script, "awaitPromise": true }));
    }

    /// Saves it in `target/tmp/browser`, for a person to look at, and returns how many bytes it has as a PNG.
    pub fn screenshot(&mut self, name: &str) -> usize {
        let png =
            BASE64_STANDARD.decode(self.call("Page.captureScreenshot", json!({}))["data"].as_str().unwrap()).unwrap();
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("browser");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(format!("{name}.png")), &png).unwrap();
        png.len()
    }
}

impl Drop for Tab {
    /// Chromium ends its own helper processes, which a kill would leave to find out.
    fn drop(&mut self) {
        _ = self.socket.send(json!({ "id": 0, "method": "Browser.close" }).to_string().into());
        while self.socket.read().is_ok() {}
    }
}
