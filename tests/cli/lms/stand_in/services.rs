//! What the tool calls: registration, keys, tokens, the roster, columns and scores.

use super::launches::public_key;
use super::{CLIENT, Call, State, decoded, fields};
use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use jiff::Timestamp;
use serde_json::{Value, json};

pub const COLUMNS: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem";
pub const SCORES: &str = "https://purl.imsglobal.org/spec/lti-ags/scope/score";
const ROSTER: &str = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly";
const COLUMN: &str = "application/vnd.ims.lis.v2.lineitem+json";

/// An error says what is against the specifications.
type Answer = Result<Response, String>;

fn require(is_so: bool, what: &str) -> Result<(), String> {
    if is_so { Ok(()) } else { Err(format!("wrong {what}")) }
}

fn found(value: Value) -> Answer {
    Ok(Json(value).into_response())
}

impl Call {
    fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |it| it.to_str().unwrap())
    }

    fn require(&self, header: &str, value: &str) -> Result<(), String> {
        require(self.header(header) == value, header)
    }

    fn json(&self, kind: &str) -> Result<Value, String> {
        self.require("content-type", kind)?;
        serde_json::from_str(&self.body).map_err(|it| it.to_string())
    }
}

impl State {
    pub(super) fn serve(&mut self, call: &Call) -> Answer {
        let url = &self.url;
        match (call.method.as_str(), call.address.path()) {
            ("GET", "/configuration") => found(json!({
                "issuer": self.issuer,
                "authorization_endpoint": format!("{url}/authorize"),
                "registration_endpoint": format!("{url}/register"),
                "token_endpoint": format!("{url}/token"),
                "jwks_uri": format!("{url}/keys"),
                "scopes_supported": [COLUMNS, SCORES, ROSTER],
            })),
            ("POST", "/register") => {
                call.require("authorization", "Bearer invited")?;
                self.registered = call.json("application/json")?;
                let tool = "https://purl.imsglobal.org/spec/lti-tool-configuration";
                found(json!({"client_id": CLIENT, tool: {"deployment_id": "deployment-1"}}))
            }
            ("GET", "/keys") => {
                let unknown = json!({"kty": "of the future"});
                let keys = [unknown].into_iter().chain(self.keys.iter().map(public_key));
                found(json!({"keys": Vec::from_iter(keys)}))
            }
            ("POST", "/token") => self.grant(call),
            _ => self.serve_with_token(call),
        }
    }

    fn grant(&mut self, call: &Call) -> Answer {
        call.require("content-type", "application/x-www-form-urlencoded")?;
        let form = fields(&call.body);
        let field = |name| form.get(name).map_or("", String::as_str);
        require(field("grant_type") == "client_credentials", "grant_type")?;
        let bearer = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";
        require(field("client_assertion_type") == bearer, "client_assertion_type")?;
        let claims =
            decoded(field("client_assertion"), &self.tool_keys, &format!("{}/token", self.url))?;
        require(claims["sub"] == CLIENT, "sub")?;
        let id = claims["jti"].as_str().ok_or("no jti")?;
        require(self.used_assertions.insert(id.into()), "jti")?;
        let scopes = field("scope");
        require(scopes.split(' ').all(|it| [COLUMNS, SCORES, ROSTER].contains(&it)), "scope")?;
        let token = format!("token-{}", self.used_assertions.len());
        self.tokens.insert(token.clone(), scopes.into());
        found(
            json!({"access_token": token, "token_type": "Bearer", "expires_in": 3600, "scope": scopes}),
        )
    }

    fn serve_with_token(&mut self, call: &Call) -> Answer {
        let token = call.header("authorization").strip_prefix("Bearer ").ok_or("no token")?;
        let Some(scopes) = self.tokens.get(token).cloned() else {
            return Ok(StatusCode::UNAUTHORIZED.into_response());
        };
        let may = |scope| require(scopes.split(' ').any(|it| it == scope), "scope");
        let path = Vec::from_iter(call.address.path().split('/').skip(1));
        let number = path.get(1).and_then(|it| it.parse().ok()).unwrap_or_default();
        match (call.method.as_str(), &path[..]) {
            ("GET", ["members"]) => may(ROSTER).and_then(|()| self.roster(call)),
            ("GET", ["columns"]) => {
                may(COLUMNS)?;
                call.require("accept", "application/vnd.ims.lis.v2.lineitemcontainer+json")?;
                found(self.columns.values().cloned().collect())
            }
            ("POST", ["columns"]) => {
                may(COLUMNS)?;
                let (mut column, number) = (call.json(COLUMN)?, self.columns.len() + 1);
                require(
                    column["label"].is_string() && column["scoreMaximum"].as_f64() > Some(0.0),
                    "column",
                )?;
                column["id"] = format!("{}/columns/{number}?kind=lti", self.url).into();
                self.columns.insert(number, column.clone());
                found(column)
            }
            (_, ["columns", ..]) if !self.columns.contains_key(&number) => {
                Ok(StatusCode::NOT_FOUND.into_response())
            }
            ("GET", ["columns", _]) => {
                may(COLUMNS).and(call.require("accept", COLUMN))?;
                found(self.columns[&number].clone())
            }
            ("POST", ["columns", _, "scores"]) => {
                may(SCORES).and_then(|()| self.take_score(call, number))
            }
            _ => Err("no such service".into()),
        }
    }

    fn roster(&self, call: &Call) -> Answer {
        call.require("accept", "application/vnd.ims.lti-nrps.v2.membershipcontainer+json")?;
        let query = fields(call.address.query().unwrap_or_default());
        let page: usize = query.get("page").map_or(0, |it| it.parse().unwrap());
        let members = self.members.chunks(self.page_size).nth(page).unwrap_or_default();
        let has_more = (page + 1) * self.page_size < self.members.len();
        let next = has_more.then(|| format!("{}/members?page={}", self.url, page + 1));
        let link = next
            .or(self.after_last_page.clone())
            .map(|it| [(header::LINK, format!("<{it}>; rel=\"next\""))]);
        Ok((link, Json(json!({"context": {"id": self.context}, "members": members})))
            .into_response())
    }

    fn take_score(&mut self, call: &Call, column: usize) -> Answer {
        require(call.address.query() == Some("kind=lti"), "query")?;
        let score = call.json("application/vnd.ims.lis.v1.score+json")?;
        let is_one_of = |name, all: &str| require(all.split(' ').any(|it| score[name] == it), name);
        is_one_of("activityProgress", "Initialized Started InProgress Submitted Completed")?;
        is_one_of("gradingProgress", "FullyGraded Pending PendingManual Failed NotReady")?;
        if let Some(given) = score.get("scoreGiven") {
            require(
                given.as_f64() >= Some(0.0) && score["scoreMaximum"].as_f64() > Some(0.0),
                "score",
            )?;
        }
        let time = |score: &Value| {
            let with_fraction = score["timestamp"].as_str().filter(|it| it.contains('.'));
            with_fraction.and_then(|it| it.parse::<Timestamp>().ok()).ok_or("wrong timestamp")
        };
        let (at, user) = (time(&score)?, score["userId"].as_str().ok_or("no userId")?.to_owned());
        if !self.members.iter().any(|it| it["user_id"] == user) {
            return Ok((StatusCode::UNPROCESSABLE_ENTITY, "not in this course").into_response());
        }
        if self.scores.get(&(column, user.clone())).is_some_and(|last| time(last).unwrap() >= at) {
            self.overtaken += 1;
            return Ok(StatusCode::CONFLICT.into_response());
        }
        self.scores.insert((column, user), score);
        Ok(StatusCode::NO_CONTENT.into_response())
    }
}
