//! Stored judgements as the grades that reports take.

use super::ServedCourse;
use super::assignment::Assignment;
use super::work::Work;
use crate::store::StoredRun;
use crate::{Edition, ServerError};
use seedjudge_core::model::{Grade, ProblemGrades, Verdict};
use seedjudge_grades::Unjudged;

impl ServedCourse {
    /// A hand-in's latest grade as it was judged, with the id of the edition that judged it.
    pub(super) fn judged(
        &self,
        run: &StoredRun,
    ) -> Result<Option<(Option<String>, Grade)>, ServerError> {
        let Some(record) = self.grader.store.standing_judgement(run)? else { return Ok(None) };
        let grade = Grade { origin: run.account.clone(), ..record.findings()? };
        Ok(Some((record.edition, grade)))
    }

    /// One hand-in with the score that it gives, among the cases that it was judged on.
    pub(super) fn feedback(
        &self,
        work: &Work,
        edition: &Edition,
        run: &StoredRun,
    ) -> Result<Option<ProblemGrades>, ServerError> {
        let Some((judged_by, grade)) = self.judged(run)? else { return Ok(None) };
        let cases = match judged_by {
            Some(id) if id == edition.id => edition.cases.clone(),
            Some(id) => self.grader.store.cases_of(&id)?,
            None => Vec::new(),
        };
        let submissions = vec![work.final_grade(edition, Some(run), grade)];
        Ok(Some(ProblemGrades { cases, submissions, ..edition.heading.clone() }))
    }

    /// The counting hand-in's grade as it was judged. A score from other tests would be a wrong one.
    pub(super) fn counting_grade(
        &self,
        work: &Work,
        edition: &Edition,
    ) -> Result<Grade, ServerError> {
        let unjudged = |why: Unjudged| {
            let (student, most) = (work.student, edition.heading.max_score);
            Grade {
                notes: vec![why.to_string()],
                ..Grade::unjudged(&student.id, &student.name, &edition.cases, most)
            }
        };
        let Some(run) = work.counting() else { return Ok(unjudged(Unjudged::Missing)) };
        let is_other = |it: &StoredRun| it.edition.as_ref().is_some_and(|own| *own != edition.id);
        let why = match self.judged(run)? {
            Some((Some(_), grade)) if !work.runs.iter().any(is_other) => return Ok(grade),
            Some((_, grade)) if grade.verdict == Verdict::JudgeError => {
                Unjudged::recorded_in(&grade)
            }
            Some((_, grade)) => {
                Unjudged::Outdated { score: grade.raw_score.unwrap_or(0.0), max: grade.max_score }
            }
            None => Unjudged::AsRecorded("waiting to be judged".into()),
        };
        Ok(Grade { origin: run.account.clone(), ..unjudged(why) })
    }

    /// The grade that counts, of each of these who has handed in or been given a score.
    pub(super) fn class<'a>(
        &self,
        assignment: &Assignment,
        works: impl Iterator<Item = Work<'a>>,
    ) -> Result<ProblemGrades, ServerError> {
        let edition = self.grader.current(&assignment.problem)?;
        let mut class = ProblemGrades { cases: edition.cases.clone(), ..edition.heading.clone() };
        class.max_score += edition.problem().rubric.max_points();
        for work in works {
            if !work.runs.is_empty() || work.decision.set_score.is_some() {
                let grade = self.counting_grade(&work, &edition)?;
                let mut grade = work.final_grade(&edition, work.counting(), grade);
                if work.hold(&edition).is_some() {
                    grade.score = None;
                }
                class.submissions.push(grade);
            }
        }
        Ok(class)
    }
}
