//! Every address, with the rule on who may use it.

use super::guard::guard;
use super::{Refusal, Service, Site, changes, problem_page, session, upload};
use axum::handler::Handler;
use axum::http::header;
use axum::routing::{MethodRouter, get, post};
use axum::{Extension, Router, middleware};
use std::sync::Arc;

/// Who may use a route. A `Visit` cannot be had without passing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Anyone,
    SignedIn,
    /// A team or a student.
    Member,
    Staff,
    /// The staff, but for assistants.
    Teacher,
}

type Shared<S> = Arc<Site<S>>;

pub struct Routes<S: Service> {
    router: Router<Shared<S>>,
    /// Each as in `GET /hand-ins/{id}`.
    pub listed: Vec<String>,
}

impl<S: Service> Routes<S> {
    /// The service's own, and those that a contest and a course both answer.
    pub fn all() -> Self {
        use Access::{Anyone, SignedIn};
        let of_problem = |rest: &str| format!("{}/{{key}}/{rest}", S::PROBLEMS);
        S::routes(Self { router: Router::new(), listed: Vec::new() })
            .get(Anyone, "/sign-in", session::form)
            .post(Anyone, "/sign-in", session::sign_in)
            .post(SignedIn, "/sign-out", session::sign_out)
            .get(Anyone, "/changes", changes::wait)
            .get(SignedIn, &of_problem("samples.zip"), problem_page::samples)
            .get(SignedIn, &of_problem("starter.zip"), problem_page::starter)
            .get(SignedIn, &of_problem("files/{name}"), problem_page::figure)
            .script("loading.js", include_str!("static/loading.js"))
            .script("live.js", include_str!("static/live.js"))
            .script("forms.js", include_str!("static/forms.js"))
            .script("page.js", include_str!("static/page.js"))
            .file("icon.svg", "image/svg+xml", include_str!("static/icon.svg"))
    }

    pub(super) fn router(site: Shared<S>) -> Router {
        (Self::all().router)
            .fallback(async || Refusal::not_found())
            .method_not_allowed_fallback(async || Refusal::not_found())
            .layer(middleware::from_fn_with_state(site.clone(), guard))
            .with_state(site)
    }

    pub(super) fn get<T: 'static>(
        self,
        access: Access,
        path: &str,
        handler: impl Handler<T, Shared<S>>,
    ) -> Self {
        self.add("GET", access, path, get(handler))
    }

    pub(super) fn post<T: 'static>(
        self,
        access: Access,
        path: &str,
        handler: impl Handler<T, Shared<S>>,
    ) -> Self {
        self.add("POST", access, path, post(handler))
    }

    /// For a form with files in it.
    pub(super) fn upload<T: 'static>(
        self,
        access: Access,
        path: &str,
        handler: impl Handler<T, Shared<S>>,
    ) -> Self {
        self.add("POST", access, path, post(handler).route_layer(upload::room()))
    }

    pub(super) fn script(self, name: &str, text: &'static str) -> Self {
        self.file(name, "text/javascript", text)
    }

    pub(super) fn file(self, name: &str, kind: &'static str, text: &'static str) -> Self {
        let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "max-age=600")];
        self.get(Access::Anyone, &format!("/static/{name}"), async move || (headers, text))
    }

    fn add(
        mut self,
        method: &str,
        access: Access,
        path: &str,
        to: MethodRouter<Shared<S>>,
    ) -> Self {
        self.listed.push(format!("{method} {path}"));
        self.router = self.router.route(path, to.route_layer(Extension(access)));
        self
    }
}
