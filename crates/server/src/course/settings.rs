//! A course as its teacher describes it in `course.toml`.

use super::assignment::{Assignment, Counts, Marking};
use super::lms::{LmsSettings, LmsTable};
use super::staff::{StaffTable, staff_of};
use crate::settings::title;
use crate::{Account, ListedProblem, Staff};
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use seedjudge_core::model::text::{is_invisible, visible};
use seedjudge_core::model::{Due, InputError, LatePolicy};
use seedjudge_core::toml_file::{AnyCase, Located, TomlFile};
use seedjudge_grades::Identity;
use seedjudge_judge::problem::{Problem, saved};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "course.toml";
/// The id with which the teacher signs in.
pub const TEACHER: &str = "teacher";

#[derive(Clone, Debug, Default)]
pub struct Course {
    pub folder: PathBuf,
    /// `course.toml`, then the roster if there is one.
    pub files: Vec<PathBuf>,
    pub title: String,
    pub students: Vec<Account>,
    /// The students as the roster has them, by which an LMS's sheet is read.
    pub identities: Vec<Identity>,
    /// The roster's cells, by the student's id.
    pub sections: BTreeMap<String, Vec<String>>,
    pub staff: Vec<Staff>,
    pub assignments: Vec<Assignment>,
    pub lms: LmsSettings,
    /// This and the next two come from the database.
    pub has_lms: bool,
    /// The logins of the students and staff that only the LMS lists.
    pub from_lms: BTreeSet<String>,
    /// The logins of those who have left the LMS, or have become staff in it.
    pub left_lms: BTreeSet<String>,
    /// How many of its people wait for a teacher to say which account is theirs.
    pub lms_doubts: usize,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CourseFile {
    #[serde(rename = "format")]
    _format: Option<i64>,
    #[schemars(example = &"Programming 1")]
    title: Located<String>,
    /// Without one, all the students come from the LMS.
    #[schemars(example = &"roster.csv")]
    roster: Option<PathBuf>,
    lms: Option<Located<LmsTable>>,
    late: Option<Located<LatePolicy>>,
    #[serde(default)]
    staff: BTreeMap<String, Located<StaffTable>>,
    #[serde(default)]
    assignment: Vec<AssignmentTable>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AssignmentTable {
    /// What its work is stored under. The problem's name when absent.
    #[schemars(example = &"lab1")]
    id: Option<Located<String>>,
    #[schemars(example = &"monster")]
    problem: Located<PathBuf>,
    opens: Option<Due>,
    due: Option<Located<Due>>,
    closes: Option<Located<Due>>,
    attempts: Option<Located<u32>>,
    counts: Option<AnyCase<Counts>>,
    marks: Option<AnyCase<Marking>>,
    late: Option<Located<LatePolicy>>,
}

impl Course {
    /// Takes the folder or its `course.toml`. The problems are not read yet.
    pub fn load(path: &Path) -> Result<Self, InputError> {
        let path = Self::file_at(path);
        let text = saved::read_text(&path).map_err(|error| {
            error.with_hint(match path.with_file_name("contest.toml").exists() {
                true => "this is a contest, which `seedjudge contest serve` serves",
                false => {
                    "a course is a folder with a course.toml; `seedjudge init demo` writes one"
                }
            })
        })?;
        Self::parse(&path, &text)?.with_roster()
    }

    /// Its `course.toml`, given that or its folder.
    pub fn file_at(path: &Path) -> PathBuf {
        if path.ends_with(FILE_NAME) { path.to_owned() } else { path.join(FILE_NAME) }
    }

    /// All but the students.
    pub(super) fn parse(path: &Path, text: &str) -> Result<Self, InputError> {
        let file = TomlFile { path, text };
        let settings: CourseFile = file.parse(1)?;
        let folder = path.parent().unwrap_or(path);
        let title = title(file, &settings.title, "Programming 1")?;
        let mut assignments = Vec::<Assignment>::new();
        let mut problems = HashSet::new();
        for table in &settings.assignment {
            let assignment = table.checked(file, folder, settings.late.as_ref())?;
            // An export's folders and its gradebook go by the problem's name.
            let problem = Problem::name_in(&table.problem);
            if !problems.insert(problem.clone()) {
                return Err(file.error(
                    &table.problem,
                    format!("`{problem}` is assigned twice"),
                    "give each problem a name of its own",
                ));
            }
            if assignments.iter().any(|other| other.name() == assignment.name()) {
                return Err(file.error(
                    &table.problem,
                    format!("two assignments have the id `{}`", assignment.name()),
                    "give each an `id` of its own",
                ));
            }
            assignments.push(assignment);
        }
        if assignments.is_empty() {
            return Err(InputError::in_file(path, "there are no assignments")
                .with_hint("add [[assignment]], and under it problem = \"monster\""));
        }
        // The machine's zone may be another than the one that the course's dates are in.
        let is_dated = |it: &Assignment| it.due.is_some() || it.opens.or(it.closes).is_some();
        if let Some(zone) = assignments.iter().find(|it| is_dated(it)).map(|it| it.zone.clone()) {
            for undated in assignments.iter_mut().filter(|it| !is_dated(it)) {
                undated.zone = zone.clone();
            }
        }
        let mut files = vec![path.to_owned()];
        files.extend(settings.roster.map(|roster| folder.join(roster)));
        let lms =
            settings.lms.map(|it| LmsSettings::of(file, &it)).transpose()?.unwrap_or_default();
        let (folder, staff) = (folder.to_owned(), staff_of(file, &settings.staff)?);
        Ok(Self { folder, files, title, staff, assignments, lms, ..Self::default() })
    }

    pub fn assignment(&self, name: &str) -> Option<&Assignment> {
        self.assignments.iter().find(|assignment| assignment.name() == name)
    }

    /// Those to whom `course.toml` itself gives an extension.
    pub fn extended_ids(&self) -> impl Iterator<Item = &str> {
        let extensions = self.assignments.iter().filter_map(|it| it.late.extensions.as_ref());
        extensions.flat_map(|it| it.keys()).map(String::as_str)
    }
}

impl AssignmentTable {
    fn checked(
        &self,
        file: TomlFile,
        folder: &Path,
        usual_late: Option<&Located<LatePolicy>>,
    ) -> Result<Assignment, InputError> {
        let is_unfit = |id: &str| {
            matches!(id.trim(), "" | "." | "..") || id.contains('/') || id.contains(is_invisible)
        };
        if let Some(id) = self.id.as_ref().filter(|id| is_unfit(id)) {
            let cause = format!("`{}` cannot be part of a page's address", visible(&**id));
            return Err(file.error(id, cause, "write a word, such as id = \"lab1\""));
        }
        let id = self.id.as_deref().cloned().unwrap_or_else(|| Problem::name_in(&self.problem));
        let late = self.late.as_ref().or(usual_late);
        if let Some(late) = late.filter(|late| late.due.is_some()) {
            return Err(file.error(
                late,
                "[late] has no `due` in a course",
                "move it to an [[assignment]]",
            ));
        }
        if let Some(attempts) = self.attempts.as_ref().filter(|attempts| ***attempts == 0) {
            return Err(file.error(attempts, "`attempts` is 0", "leave it out for no limit"));
        }
        let moment = |it: &Due| it.0.timestamp();
        let (opens, due) = (self.opens.as_ref().map(moment), self.due.as_deref().map(moment));
        let order = "the order is opens, due, closes";
        for later in [&self.due, &self.closes].into_iter().flatten() {
            if Some(moment(later)) <= opens {
                return Err(file.error(later, "this is not after `opens`", order));
            }
        }
        if let Some(closes) = self.closes.as_ref().filter(|closes| Some(moment(closes)) < due) {
            return Err(file.error(closes, "`closes` is before `due`", order));
        }
        let first = self.due.as_deref().or(self.closes.as_deref()).or(self.opens.as_ref());
        let mut assignment = Assignment {
            problem: ListedProblem::new(id, folder, &self.problem),
            opens,
            due: self.due.as_ref().map(|due| due.0.clone()),
            closes: self.closes.as_deref().map(moment),
            zone: first.map_or_else(TimeZone::system, |it| it.0.time_zone().clone()),
            attempts: self.attempts.as_deref().copied(),
            counts: self.counts.map(|counts| counts.0).unwrap_or_default(),
            marks: self.marks.map(|marks| marks.0).unwrap_or_default(),
            late: late.map(|late| (**late).clone()).unwrap_or_default(),
        };
        // Late work is taken only where it has a price.
        if assignment.closes.is_none() && assignment.late.per_day.is_none() {
            assignment.closes = due.map(|due| assignment.with_grace(due));
        }
        Ok(assignment)
    }
}
