//! A server on loopback, and a client that uses it as a page's script does.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use ureq::{Body, http::Response};

/// No request and no loop outlives this.
pub const PATIENCE: Duration = Duration::from_secs(180);

pub struct Server {
    pub process: Child,
    pub url: String,
}

pub struct Browser {
    pub agent: ureq::Agent,
    pub url: String,
    pub cookie: String,
}

impl Server {
    pub fn start(command: &mut Command) -> Self {
        let process = command.args(["--port", "0"]).stdout(Stdio::piped()).spawn().unwrap();
        let mut server = Self { process, url: String::new() };
        let mut lines = BufReader::new(server.process.stdout.take().unwrap()).lines();
        let url = lines.find_map(|line| Some(line.ok()?.strip_prefix("Listening on ")?.to_owned()));
        server.url = url.expect("the server listens").trim_end_matches('/').to_owned();
        server
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).expect("the server stops");
    }
}

impl Browser {
    pub fn new(url: &str) -> Self {
        let config = ureq::Agent::config_builder().max_redirects(0).proxy(None);
        let agent = config.timeout_global(Some(PATIENCE)).build().new_agent();
        Self { agent, url: url.to_owned(), cookie: String::new() }
    }

    pub fn signed_in(url: &str, slip: &serde_json::Value) -> Self {
        let browser = Self::new(url);
        let form = ["id", "password"].map(|field| (field, slip[field].as_str().unwrap()));
        let reply = browser.agent.post(format!("{url}/sign-in")).send_form(form).unwrap();
        let cookie = between(reply.headers()["set-cookie"].to_str().unwrap(), "", ";").to_owned();
        Self { cookie, ..browser }
    }

    pub fn get(&self, path: &str) -> String {
        let request = self.agent.get(format!("{}{path}", self.url)).header("cookie", &self.cookie);
        request.call().unwrap().into_body().read_to_string().unwrap()
    }

    /// Pastes C into the form of `page`, which is at `path`. Gives the address that this leads to.
    pub fn paste(&self, path: &str, page: &str, source: &str) -> String {
        self.send(path, page, "c", source).headers()["location"].to_str().unwrap().to_owned()
    }

    pub fn send(&self, path: &str, page: &str, language: &str, source: &str) -> Response<Body> {
        let part = |(name, value)| {
            format!("--cut\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n")
        };
        let hidden = |name| (name, between(page, &format!("name=\"{name}\" value=\""), "\""));
        let fields =
            [hidden("token"), hidden("sending"), ("language", language), ("source", source)];
        let request = self.agent.post(format!("{}{path}", self.url)).header("cookie", &self.cookie);
        let request = request.content_type("multipart/form-data; boundary=cut");
        request.send(fields.map(part).concat() + "--cut--\r\n").unwrap()
    }

    pub fn wait_for_change(&self, page: &str) {
        self.get(&format!("/changes?version={}", between(page, "data-version=\"", "\"")));
    }
}

pub fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    text.split_once(before).unwrap().1.split_once(after).unwrap().0
}

pub fn percentile(times: impl IntoIterator<Item = Duration>, percent: usize) -> Duration {
    let mut times = Vec::from_iter(times);
    times.sort();
    times.get((times.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or_default()
}
