//! The course as folders and files that `grade` takes, so that no score depends on the server.

use super::snapshot::Snapshot;
use super::work::{Work, most_points};
use super::{Course, ServedCourse};
use crate::store::StoredRun;
use crate::{Edition, ServerError};
use seedjudge_core::disk;
use seedjudge_core::intake::Layout;
use seedjudge_core::model::prose::spreadsheet_cell;
use seedjudge_core::model::text::{counted, points, shell_word};
use seedjudge_core::model::{Grade, InputError, Marks, ProblemGrades, Verdict};
use seedjudge_grades::report;
use seedjudge_grades::{
    Batch, ClassFiles, FinalGrades, Identity, LineComments, NO_WORK, Options, OutFolder, Overrides,
    Student, TeacherFiles, comment_cell, marks_title,
};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Exported {
    pub graded: FinalGrades,
    pub grades: OutFolder,
    /// For each assignment, the command that grades it again.
    pub commands: Vec<String>,
    /// Each is worth the teacher's attention before the grades are used.
    pub doubts: Vec<String>,
}

/// Writes the counting hand-ins and the teacher's decisions in `out`, and derives the gradebook from
/// those files as `grade` does.
pub fn export(served: &ServedCourse, out: &Path) -> Result<Exported, ServerError> {
    let snapshot = judged_snapshot(served)?;
    let (course, grades) = (&snapshot.course, OutFolder::lock(&out.join("grades"))?);
    let roster = write_roster(course, out)?;
    let (mut classes, mut problems) = (Vec::new(), Vec::new());
    let (mut overrides, mut log, mut commands, mut doubts) = (vec![], vec![], vec![], vec![]);
    for assignment in &course.assignments {
        let edition = served.grader.current(&assignment.problem)?;
        let (problem, works) = (edition.problem(), Vec::from_iter(snapshot.class(assignment)));
        let (name, folder) = (&problem.name, out.join("submissions").join(&problem.name));
        let mut judged = ProblemGrades { cases: edition.cases.clone(), ..edition.heading.clone() };
        let (mut late, mut marks) = (Vec::new(), Vec::new());
        for work in &works {
            let grade = served.counting_grade(work, &edition)?;
            overrides.extend(override_of(work, &edition));
            let counts = |run| if Some(run) == work.counting() { "yes" } else { "no" };
            log.extend(work.runs.iter().map(|run| log_row(run, name, counts(run))));
            let Some(run) = work.counting() else { continue };
            let own = folder.join(&work.student.id);
            for file in served.grader.store.files(run.id)? {
                write(own.join(&file.path), &file.bytes)?;
            }
            let id = &work.student.id;
            late.extend(
                work.delay(run)
                    .map(|it| vec![id.clone(), run.at.to_string(), format!("{}%", it.percent)]),
            );
            marks.push(marks_row(work, &problem.rubric, &grade));
            doubts
                .extend(work.hold(&edition).map(|why| format!("{name}: {id} has no score: {why}")));
            // The judgement has the id that the student had at the time.
            let (id, name) = (id.clone(), work.student.name.clone());
            judged.submissions.push(Grade {
                id,
                name,
                origin: own.to_string_lossy().into(),
                ..grade
            });
        }
        if judged.submissions.is_empty() {
            doubts.push(format!("{name}: nothing was handed in, so it is not in the gradebook"));
            continue;
        }
        let mut options = Options { roster: Some(roster.clone()), ..Options::default() };
        if !late.is_empty() {
            let list = out.join(format!("{name}-late.csv"));
            options.late = Some(write_csv(list, &["id", "submitted", "penalty"], late)?);
            options.late_penalty = Some(0.0);
        }
        if !problem.rubric.is_empty() {
            let items = Vec::from_iter(problem.rubric.items.iter().map(marks_title));
            let titles = Marks::OWN_COLUMNS.into_iter().chain(items.iter().map(String::as_str));
            let titles = Vec::from_iter(titles);
            options.marks = Some(write_csv(grades.marks_sheet(name), &titles, marks)?);
        }
        write_comments(&works, grades.line_comments(name))?;
        if snapshot.is_held(assignment) {
            doubts.push(format!("{name}: its marks are held, and the feedback pages show them"));
        }
        let paths =
            [&folder, &problem.path, &grades.path].map(|it| shell_word(&it.to_string_lossy()));
        commands.push(format!(
            "seedjudge grade {} --problem {} --out {}",
            paths[0], paths[1], paths[2]
        ));
        classes.push(ClassFiles::read(
            batch(&edition, &folder, &judged),
            &options,
            Some(&grades),
            None,
        )?);
        problems.push(judged);
    }
    for work in snapshot.unlisted_work() {
        log.extend(work.runs.iter().map(|run| log_row(run, work.assignment, "not listed")));
    }
    write_csv(
        out.join("hand-ins.csv"),
        &["number", "problem", "id", "time", "verdict", "raw score", "counts"],
        log,
    )?;
    let overrides = toml::toml! { format = 1 override = overrides };
    let overrides = Overrides::read(&write(
        grades.path.join("overrides.toml"),
        overrides.to_string().as_bytes(),
    )?)?;
    let graded = TeacherFiles::new(classes, overrides, None)?
        .apply(served.grader.judge.gradebook(problems), None)?;
    grades.save(&report::json(&graded.gradebook), &graded.ledger)?;
    Ok(Exported { graded, grades, commands, doubts })
}

/// Judges what still waits, and refuses scores from other tests or points than there are now.
fn judged_snapshot(served: &ServedCourse) -> Result<Snapshot, ServerError> {
    let snapshot = served.read_snapshot()?;
    for assignment in &snapshot.course.assignments {
        let edition = served.grader.current(&assignment.problem)?;
        if let count @ 1.. = snapshot.outdated_runs(assignment, &edition) {
            let cause = format!(
                "{}: its tests have changed since it judged {}",
                assignment.name(),
                counted(count, "hand-in")
            );
            return Err(InputError::new(cause)
                .with_hint("press Regrade on its page, and export again")
                .into());
        }
        for work in snapshot.class(assignment) {
            if let Some(question) = work.question(&edition) {
                let cause = format!("{}: {}: {question}", assignment.name(), work.student.id);
                let hint =
                    "nothing was written; follow \"Points changed\" on the assignment's page";
                return Err(InputError::new(cause).with_hint(hint).into());
            }
        }
    }
    // Only after that refusal, since a live server may still be judging by the earlier tests.
    served.judge_all(&served.grader.store.waiting()?)?;
    served.read_snapshot()
}

/// With what else the course's roster knows a student by, so that `--sheet` finds the same rows.
fn write_roster(course: &Course, out: &Path) -> Result<PathBuf, InputError> {
    let mut known = Vec::from_iter(0..Identity::TITLES.len());
    known.retain(|&at| course.identities.iter().any(|it| !it.aliases[at].is_empty()));
    let mut titles = vec!["id", "name"];
    titles.extend(known.iter().map(|&at| Identity::TITLES[at]));
    let rows = course.students.iter().map(|student| {
        let mut row = vec![student.id.clone(), spreadsheet_cell(&student.name)];
        if let Some(identity) = course.identities.iter().find(|it| it.student.id == student.id) {
            row.extend(known.iter().map(|&at| spreadsheet_cell(&identity.aliases[at])));
        }
        row
    });
    write_csv(out.join("roster.csv"), &titles, rows)
}

fn write_comments(works: &[Work], path: PathBuf) -> Result<(), InputError> {
    let all = works.iter().map(|work| (work.student.id.clone(), work.line_comments()));
    let all: BTreeMap<_, _> = all.filter(|(_, own)| !own.is_empty()).collect();
    if !all.is_empty() {
        write(path, &report::json(&LineComments::new(all)))?;
    }
    Ok(())
}

fn batch(edition: &Edition, folder: &Path, judged: &ProblemGrades) -> Batch {
    let problem = edition.problem();
    Batch {
        problem: problem.name.clone(),
        digest: edition.digest.clone(),
        max_score: judged.max_score,
        late: problem.late.clone(),
        rubric: problem.rubric.clone(),
        class: folder.to_string_lossy().into(),
        layout: Layout::Plain,
        students: judged.submissions.iter().map(Student::from).collect(),
        only: Vec::new(),
    }
}

fn override_of(work: &Work, edition: &Edition) -> Option<toml::Table> {
    let (id, problem) = (work.student.id.clone(), edition.problem().name.clone());
    if let Some(reason) = work.hold(edition) {
        return Some(toml::toml! { id = id problem = problem hold = true reason = reason });
    }
    let set = work.decision.set_score.clone()?;
    let source = if set.source.is_empty() { NO_WORK } else { &set.source };
    let (score, most, reason) = (set.score, most_points(edition), set.reason.as_str());
    Some(toml::toml! {
        id = id problem = problem score = score out_of = most reason = reason source = source
    })
}

fn marks_row(work: &Work, rubric: &Marks, grade: &Grade) -> Vec<String> {
    let marks = work.marks_on(rubric, &grade.source_digest);
    let source = if marks.stale { &work.decision.marked } else { &grade.source_digest };
    let (name, comment) = (spreadsheet_cell(&work.student.name), comment_cell(&marks.comment));
    let given =
        marks.items.iter().map(|item| item.points.map(|it| it.to_string()).unwrap_or_default());
    [work.student.id.clone(), name, comment, format!("#{source:.12}")]
        .into_iter()
        .chain(given)
        .collect()
}

fn log_row(run: &StoredRun, problem: &str, counts: &str) -> Vec<String> {
    vec![
        run.id.to_string(),
        spreadsheet_cell(problem),
        run.account.clone(),
        run.at.to_string(),
        run.verdict.map_or("", Verdict::code).into(),
        run.score.map(points).unwrap_or_default(),
        counts.into(),
    ]
}

fn write_csv(
    path: PathBuf,
    titles: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Result<PathBuf, InputError> {
    let header = titles.iter().map(ToString::to_string).collect();
    write(path, &report::csv_bytes([header].into_iter().chain(rows), ','))
}

fn write(path: PathBuf, bytes: &[u8]) -> Result<PathBuf, InputError> {
    disk::create(&path, bytes).map_err(|error| InputError::io("write", &path, &error))?;
    Ok(path)
}
