//! A server on a free port of loopback, and visitors to it.

use super::Cup;
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;
use ureq::http::{HeaderMap, Request};

/// Killed with `SIGKILL` when dropped.
pub struct Server {
    process: Child,
    url: String,
}

#[derive(Clone)]
pub struct Visitor {
    url: String,
    /// Sent with every request.
    pub headers: Vec<(&'static str, String)>,
    pub token: String,
}

pub struct Page {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
    pub text: String,
}

impl Cup {
    pub fn password(&self, id: &str) -> String {
        if !self.course.path("passwords.json").exists() {
            self.course.run("contest passwords cup --json passwords.json").exits(0);
        }
        let slips: Vec<Value> = serde_json::from_str(&self.course.read("passwords.json")).unwrap();
        slips.iter().find(|slip| slip["id"] == id).unwrap()["password"].as_str().unwrap().into()
    }

    pub fn serve(&self, flags: &str) -> Server {
        self.password("judge");
        let mut command = self.course.command(&format!("contest serve cup --port 0 {flags}"));
        let log = std::fs::File::create(self.course.path("server.log")).unwrap();
        let process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut server = Server { process, url: String::new() };
        let mut lines = BufReader::new(server.process.stdout.take().unwrap()).lines();
        let port = lines.find_map(|line| {
            line.unwrap().strip_prefix("Listening on http://127.0.0.1:").map(str::to_owned)
        });
        server.url =
            format!("http://127.0.0.1:{}", port.expect("it listens").trim_end_matches('/'));
        server
    }

    pub fn sign_in(&self, server: &Server, id: &str) -> Visitor {
        let mut visitor = server.stranger();
        let reply = visitor.try_password(id, &self.password(id)).is(303);
        visitor.headers.push(("cookie", between(reply.header("set-cookie"), "", ";").into()));
        visitor.token = between(&visitor.get("/").text, "name=\"token\" value=\"", "\"").into();
        visitor
    }
}

impl Server {
    pub fn stranger(&self) -> Visitor {
        Visitor { url: self.url.clone(), headers: Vec::new(), token: String::new() }
    }

    /// The same browser, at this server.
    pub fn welcome_back(&self, visitor: &Visitor) -> Visitor {
        Visitor { url: self.url.clone(), ..visitor.clone() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Visitor {
    pub fn get(&self, path: &str) -> Page {
        self.send("GET", path, "text/plain", String::new())
    }

    /// `fields` are already encoded. The form's token is added.
    pub fn post(&self, path: &str, fields: &str) -> Page {
        let body = format!("token={}&{fields}", self.token);
        self.send("POST", path, "application/x-www-form-urlencoded", body)
    }

    pub fn try_password(&self, id: &str, password: &str) -> Page {
        self.post("/sign-in", &format!("id={id}&password={password}"))
    }

    /// Pastes a C source for problem A.
    pub fn paste(&self, source: &str) -> Page {
        let part = |(name, value)| {
            format!("--cut\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n")
        };
        let parts = [("token", &*self.token), ("language", "c"), ("source", source)].map(part);
        self.send(
            "POST",
            "/problems/A",
            "multipart/form-data; boundary=cut",
            parts.concat() + "--cut--\r\n",
        )
    }

    /// Pastes a source, and gives its run's page once that has a verdict.
    pub fn judged(&self, source: &str) -> Page {
        self.once(self.paste(source).is(303).header("location"), |page| !page.contains("pending"))
    }

    /// Follows a page as its script does, until it is as wanted.
    #[track_caller]
    pub fn once(&self, path: &str, is_wanted: impl Fn(&str) -> bool) -> Page {
        for _ in 0..20 {
            let page = self.get(path).is(200);
            if is_wanted(&page.text) {
                return page;
            }
            let board = if page.text.contains("data-board") { "&board" } else { "" };
            let version = between(&page.text, "data-version=\"", "\"");
            self.get(&format!("/changes?version={version}{board}")).is(200);
        }
        panic!("{path} never became as wanted");
    }

    fn send(&self, method: &str, path: &str, kind: &str, body: String) -> Page {
        let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0);
        let config = config.proxy(None).timeout_global(Some(Duration::from_secs(90))).build();
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let request = request.header("content-type", kind).body(body).unwrap();
        let (head, mut body) = config.new_agent().run(request).unwrap().into_parts();
        let bytes = body.read_to_vec().unwrap();
        let text = String::from_utf8_lossy(&bytes).into_owned();
        Page { status: head.status.as_u16(), headers: head.headers, bytes, text }
    }
}

impl Page {
    #[track_caller]
    pub fn is(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.text.contains(text), "no {text:?} in {}", self.text);
        self
    }

    #[track_caller]
    pub fn hides(self, texts: &[&str]) -> Self {
        for text in texts {
            assert!(!self.text.contains(text), "{text:?} is in {}", self.text);
        }
        self
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap()
    }
}

#[track_caller]
pub fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    text.split_once(before).unwrap().1.split_once(after).unwrap().0
}
