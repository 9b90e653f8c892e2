//! A server on a free port of loopback, and visitors to it.

use crate::harness::Course;
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;
use ureq::http::{HeaderMap, Request};

/// Killed with `SIGKILL` when dropped.
pub struct Server {
    process: Child,
    url: String,
    /// Its standard output, until it listened.
    pub printed: String,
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

impl Server {
    /// What it says on standard error goes to `server.log`.
    pub fn start(course: &Course, command: &str) -> Self {
        let mut command = course.command(&format!("{command} --port 0"));
        let log = std::fs::File::create(course.path("server.log")).unwrap();
        let process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut server = Server { process, url: String::new(), printed: String::new() };
        for line in
            BufReader::new(server.process.stdout.take().unwrap()).lines().map(Result::unwrap)
        {
            if let Some(port) = line.strip_prefix("Listening on http://127.0.0.1:") {
                server.url = format!("http://127.0.0.1:{}", port.trim_end_matches('/'));
                return server;
            }
            server.printed += &(line + "\n");
        }
        panic!("it does not listen: {}", course.read("server.log"));
    }

    pub fn sign_in(&self, id: &str, password: &str) -> Visitor {
        self.signed_in_by(&self.stranger().try_password(id, password).is(303))
    }

    /// The browser that got this reply, with its session.
    pub fn signed_in_by(&self, reply: &Page) -> Visitor {
        let mut visitor = self.stranger();
        visitor.headers.push(("cookie", between(reply.header("set-cookie"), "", ";").into()));
        visitor.token = between(&visitor.get("/").text, "name=\"token\" value=\"", "\"").into();
        visitor
    }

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
        self.send("GET", path, "text/plain", Vec::new()).unwrap()
    }

    /// `fields` are already encoded. The form's token is added.
    pub fn post(&self, path: &str, fields: &str) -> Page {
        self.try_post(path, fields).unwrap()
    }

    /// An error when the server does not answer.
    pub fn try_post(&self, path: &str, fields: &str) -> Result<Page, ureq::Error> {
        let body = format!("token={}&{fields}", self.token);
        self.send("POST", path, "application/x-www-form-urlencoded", body.into())
    }

    pub fn try_password(&self, id: &str, password: &str) -> Page {
        self.post("/sign-in", &format!("id={id}&password={password}"))
    }

    /// Pastes a C source for problem A.
    pub fn paste(&self, source: &str) -> Page {
        self.upload("/problems/A", &[("language", "c"), ("source", source)], &[]).unwrap()
    }

    /// An error when the server does not answer.
    pub fn upload(
        &self,
        path: &str,
        texts: &[(&str, &str)],
        files: &[(&str, &[u8])],
    ) -> Result<Page, ureq::Error> {
        let head = "--cut\r\nContent-Disposition: form-data; name=";
        let mut body = Vec::new();
        for (name, text) in [("token", &*self.token)].iter().chain(texts) {
            body.extend(format!("{head}\"{name}\"\r\n\r\n{text}\r\n").bytes());
        }
        for (name, bytes) in files {
            body.extend(format!("{head}\"file\"; filename=\"{name}\"\r\n\r\n").bytes());
            body.extend([bytes, &b"\r\n"[..]].concat());
        }
        body.extend(b"--cut--\r\n");
        self.send("POST", path, "multipart/form-data; boundary=cut", body)
    }

    /// Sends a pasted C source but for the form's last line, which is given.
    pub fn begin_upload(&self, path: &str, source: &str) -> (TcpStream, &'static [u8]) {
        let part = |(name, text)| {
            format!("--cut\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{text}\r\n")
        };
        let parts =
            [("token", &*self.token), ("language", "c"), ("source", source)].map(part).concat();
        let (host, end) = (self.url.trim_start_matches("http://"), b"--cut--\r\n");
        let mut stream = TcpStream::connect(host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        let (cookie, length) = (&self.headers[0].1, parts.len() + end.len());
        let head = format!(
            "POST {path} HTTP/1.1\r\nHost: {host}\r\nCookie: {cookie}\r\nConnection: close\r\n\
             Content-Type: multipart/form-data; boundary=cut\r\nContent-Length: {length}\r\n\r\n"
        );
        stream.write_all((head + &parts).as_bytes()).unwrap();
        (stream, end)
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

    fn send(
        &self,
        method: &str,
        path: &str,
        kind: &str,
        body: Vec<u8>,
    ) -> Result<Page, ureq::Error> {
        let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0);
        let config = config.proxy(None).timeout_global(Some(Duration::from_secs(90))).build();
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let request = request.header("content-type", kind).body(body).unwrap();
        let (head, mut body) = config.new_agent().run(request)?.into_parts();
        let bytes = body.read_to_vec()?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        Ok(Page { status: head.status.as_u16(), headers: head.headers, bytes, text })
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

#[track_caller]
pub fn eventually(is_so: impl FnMut() -> bool) {
    assert!(soon(is_so), "it never became so");
}

/// Gives whether it became so within half a minute.
pub fn soon(mut is_so: impl FnMut() -> bool) -> bool {
    for _ in 0..1000 {
        if is_so() {
            return true;
        }
        std::thread::sleep(Duration::from_millis(30));
    }
    false
}
