//! From an upload that has been checked to a run that waits on the disk.

use super::chosen_language::check_chosen_language;
use super::store::{Added, NewRun};
use super::upload::{Body, Upload};
use super::{Change, Refusal, Reply, Service, Visit};
use axum::response::{IntoResponse, Redirect};
use minijinja::{Value, context};
use seedjudge_core::intake::Wanted;
use seedjudge_core::model::{Description, InputError, Language, Size, SourceFile};
use seedjudge_core::notebook::{is_notebook, script_path};
use seedjudge_judge::problem::Problem;
use seedjudge_judge::program_of;

/// The name for a source that has none: the one in `hand_in`, or that of the starter, and never that of a file which the
/// problem provides, since the teacher's would replace it.
pub fn source_name(problem: &Problem, language: &Description) -> String {
    let wanted =
        Wanted(&problem.build.hand_in).name_for(&format!("main.{}", language.extensions[0]));
    let file_name = |path: &str| path.rsplit('/').next().unwrap_or(path).to_owned();
    if let Some(wanted) = wanted {
        return file_name(&wanted);
    }
    let provided: Vec<_> = problem.build.provided.iter().map(|it| file_name(&it.path)).collect();
    let is_free = |name: &String| !provided.contains(name);
    let is_source =
        |name: &String| Description::of_file(std::slice::from_ref(language), name).is_some();
    let starters = problem.starter.iter().map(|file| script_path(&file_name(&file.path)));
    let starters: Vec<_> = starters.filter(is_source).filter(is_free).collect();
    let named = |stem| format!("{stem}.{}", language.extensions[0]);
    match &starters[..] {
        [only] => only.clone(),
        _ => Some(named("main")).filter(is_free).unwrap_or_else(|| named("handed_in")),
    }
}

/// Refuses what no compiler could be given, which would be a `JE`. `called` names the problem.
pub fn language_of(
    files: &[SourceFile],
    problem: &Problem,
    called: &str,
) -> Result<Language, InputError> {
    let language = program_of(problem, files).map_err(InputError::new)?.language;
    if !problem.allows(language) {
        let allowed: Vec<_> = problem.build.allow.iter().map(ToString::to_string).collect();
        return Err(InputError::new(format_args!("{called} does not take {language}"))
            .with_hint(format_args!("it takes {}", allowed.join(", "))));
    }
    Ok(language)
}

impl<S: Service> Visit<S> {
    /// Answers an upload with its run's page. `admit` makes the run, unless this very form has made
    /// one already. A refusal is shown on the form's page, with what was typed.
    pub async fn take_run(
        self,
        body: Body,
        limit: Size,
        admit: impl FnOnce(&Self, &Upload) -> Result<i64, Refusal>,
        template: &str,
        content: impl FnOnce(&Self) -> Result<Value, Refusal>,
    ) -> Reply {
        let account = self.require_member()?.id.clone();
        let (visit, upload, read) = self.receive(body, limit).await;
        let known =
            || upload.key().map_or(Ok(None), |it| visit.site.store().run_with_key(&account, &it));
        let known = read.and_then(|()| visit.site.blocking(known));
        match known.and_then(|known| known.map_or_else(|| admit(&visit, &upload), Ok)) {
            Ok(run) => Ok(Redirect::to(&format!("/{}/{run}", S::RUNS)).into_response()),
            Err(refusal) => {
                let content = context! { typed => upload.typed(), ..content(&visit)? };
                visit.page_refusing(refusal, template, content)
            }
        }
    }

    /// Refuses one too many in a minute.
    pub fn count_run(&self) -> Result<(), Refusal> {
        self.site.runs.count(&self.require_account()?.login, S::RUNS)
    }

    /// Refuses a source whose language only the form names, if that is plainly the wrong one.
    pub fn check_language(&self, upload: &Upload, problem: &Problem) -> Result<(), Refusal> {
        let languages = &problem.build.languages;
        let source = match &upload.files[..] {
            [] => upload.pasted()?,
            [file]
                if upload.is_from_editor
                    || !is_notebook(&file.path)
                        && Description::of_file(languages, &file.path).is_none() =>
            {
                Some(file.bytes.clone())
            }
            _ => None,
        };
        let Some((source, chosen)) = source.zip(upload.language(languages)) else {
            return Ok(());
        };
        self.site.blocking(|| Ok(check_chosen_language(&source, chosen, problem)))?
    }

    /// Gives its number once it is on the disk.
    pub fn add_run(&self, run: &NewRun, attempts: Option<u32>) -> Result<i64, Refusal> {
        match self.site.change(Change::RunsOf(run.account.clone()), |it| it.admit(run, attempts))? {
            Added::New(ticket) => {
                self.site.to_judge.push(ticket.clone());
                Ok(ticket.run)
            }
            Added::Already(run) => Ok(run),
            Added::NoAttemptLeft => Err(Refusal::forbidden("You have used all your attempts.")),
            Added::NoRoomLeft(most) => Err(Refusal::forbidden(format!(
                "Your uploads have filled the {most} that each account has. Please tell the {}.",
                S::STAFF
            ))),
        }
    }
}
