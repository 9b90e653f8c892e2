//! What judging found: the part of a view that a grade and a contest's run share.

use super::audience::Audience;
use super::case::{CaseView, Detail, Repeat};
use super::comment::CommentView;
use super::hint::HintView;
use super::line_message::{LineMessage, ListedError, MessageKind};
use super::listing::Listing;
use seedjudge_core::intake::file_name;
use seedjudge_core::model::{
    CaseRecord, CaseResult, Cause, Fix, Hint, Language, PublicFix, SourceText, Verdict, prose,
};
use serde::Serialize;

const MESSAGE_LINES: usize = 40;
const JUDGE_FAULT: &str = "The judge failed on this submission. Your teacher's report says why.";

/// As they are on record, hidden cases included.
#[derive(Default)]
pub struct Findings<'a> {
    pub notes: &'a [String],
    pub compiler_messages: &'a str,
    pub hints: &'a [Hint],
    pub fix: Option<&'a Fix>,
    pub public_fix: Option<&'a PublicFix>,
    /// It ran, and is `JE` all the same.
    pub is_unscored: bool,
    pub language: Option<Language>,
    /// What the errors and the hints point into.
    pub sources: &'a [SourceText],
    pub cases: Vec<(&'a CaseRecord, &'a CaseResult)>,
    /// The paths of the submission and the problem on the teacher's disk, which notes may quote.
    pub origins: &'a [&'a str],
    pub repeat: Option<Repeat>,
}

#[derive(Serialize)]
pub struct FindingsView {
    pub notes: Vec<String>,
    /// The compiler's.
    pub messages: Option<Listing>,
    pub errors: Vec<ListedError>,
    pub hints: Vec<HintView>,
    pub comments: Vec<CommentView>,
    pub cases: Vec<CaseView>,
}

impl FindingsView {
    /// The errors, then the hints, then the comments.
    pub fn line_messages(&self) -> Vec<LineMessage> {
        let mut messages: Vec<_> = self.errors.iter().map(|it| it.message.clone()).collect();
        for hint in &self.hints {
            for place in hint.places.iter().cloned() {
                messages.push(LineMessage {
                    kind: MessageKind::Hint,
                    place,
                    text: hint.text.clone(),
                });
            }
        }
        for CommentView { place, text, .. } in &self.comments {
            let on = |place| LineMessage { kind: MessageKind::Comment, place, text: text.clone() };
            messages.extend(place.clone().map(on));
        }
        messages
    }

    /// The first failing case, unless it is withheld.
    pub fn shown_failure(&self) -> Option<&CaseView> {
        let first = self.cases.iter().find(|case| case.failed)?;
        matches!(first.detail, Detail::Shown { .. }).then_some(first)
    }
}

impl Findings<'_> {
    pub fn view(&self, audience: Audience) -> FindingsView {
        let mut withheld = 0;
        let case = |&(record, result): &(&CaseRecord, &CaseResult)| {
            if audience.sees_case(record, result) {
                return CaseView::shown(
                    record,
                    result,
                    audience,
                    self.language,
                    self.repeat.as_ref(),
                );
            }
            if !record.hidden && !result.hidden {
                return CaseView::withheld(&result.name, &result.group, result.verdict);
            }
            withheld += 1;
            CaseView::withheld(&format!("hidden case {withheld}"), &result.group, result.verdict)
        };
        let notes = self.notes.iter().enumerate().filter(|(_, note)| audience.sees_note(note));
        let messages = Some(self.compiler_messages.trim_end()).filter(|text| !text.is_empty());
        let messages = messages.map(|messages| Listing::of_text(messages, MESSAGE_LINES));
        let errors = messages.as_ref().zip(self.language).map(|(listing, language)| {
            ListedError::all_in(listing, self.compiler_messages, language, self.sources)
        });
        FindingsView {
            notes: notes.map(|it| self.note(it, audience)).collect(),
            messages,
            errors: errors.unwrap_or_default(),
            hints: self.hints(audience),
            comments: Vec::new(),
            cases: self.cases.iter().map(case).collect(),
        }
    }

    fn hints(&self, audience: Audience) -> Vec<HintView> {
        // The fix was searched for on every case, so even that there is one tells of a hidden case.
        let sees_fix = self.cases.iter().all(|(record, result)| audience.sees_case(record, result));
        let public_fix = if !sees_fix && audience.sees_hints() { self.public_fix } else { None };
        let public_fix = public_fix.and_then(|it| {
            HintView::of_fix(&it.text, &it.fix, it.values.as_ref(), self.sources, audience)
        });
        let view = |hint: &Hint| match self.fix {
            _ if !audience.sees_hint(hint) => None,
            _ if hint.code == Cause::ProvenFix && !sees_fix => None,
            Some(fix) if hint.code == Cause::ProvenFix => {
                HintView::of_fix(&hint.text, fix, hint.values.as_ref(), self.sources, audience)
            }
            _ => Some(HintView::new(hint, self.sources)),
        };
        let mut hints: Vec<_> = self.hints.iter().filter_map(view).collect();
        // The first hint may say why, which comes before where.
        let says_why =
            self.hints.iter().find(|it| it.code != Cause::ProvenFix && audience.sees_hint(it));
        let place = usize::from(says_why.is_some_and(|it| it.code.is_certain())).min(hints.len());
        hints.splice(place..place, public_fix);
        hints.truncate(if audience.is_teacher() { usize::MAX } else { Hint::MOST_SHOWN });
        // One table is enough.
        hints.iter_mut().filter(|it| it.values.is_some()).skip(1).for_each(|it| it.values = None);
        hints
    }

    fn note(&self, (index, note): (usize, &String), audience: Audience) -> String {
        if audience.is_teacher() {
            return prose::lines(note);
        }
        // That note is about the problem's own programs, and may quote them or name their files.
        let has_fault = self.cases.iter().any(|(_, it)| it.verdict == Some(Verdict::JudgeError));
        if index == 0 && (has_fault || self.is_unscored) {
            return JUDGE_FAULT.into();
        }
        let without_folder =
            |note: String, path: &&str| note.replace(path, file_name(path.trim_end_matches('/')));
        prose::lines(&self.origins.iter().fold(note.clone(), without_folder))
    }
}
