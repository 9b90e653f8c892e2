//! Someone in the LMS's course: who they are there, their role, and their account here.

use super::LinkedCourse;
use super::launch::{Launch, text};
use crate::accounts::single_spaced;
use crate::store::LmsRecord;
use jiff::Timestamp;
use seedjudge_core::model::text::shortened;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// In characters, for a name or an id.
const LONGEST_TEXT: usize = 255;

/// In the order of what they may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LmsRole {
    Student,
    Assistant,
    Teacher,
}

impl LmsRole {
    /// Only a role in the course counts: a student here may well teach elsewhere at the institution.
    pub fn among<'a>(roles: impl Iterator<Item = &'a str>) -> Option<Self> {
        let in_course = |role: &'a str| {
            let short = role.strip_prefix("http://purl.imsglobal.org/vocab/lis/v2/membership");
            short.map_or(role, |short| short.trim_start_matches(['#', '/']))
        };
        let roles = Vec::from_iter(roles.map(in_course));
        let has = |name| roles.iter().any(|role| role.split('#').next() == Some(name));
        let assists = roles.iter().any(|role| {
            let kind = role.strip_prefix("Instructor#").unwrap_or(role);
            kind.starts_with("TeachingAssistant") || kind == "Grader"
        });
        // Canvas calls an assistant an instructor too, and Open edX calls a forum's helper an assistant.
        if !assists && (has("Instructor") || has("Administrator")) {
            Some(Self::Teacher)
        } else if has("Learner") {
            Some(Self::Student)
        } else {
            assists.then_some(Self::Assistant)
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// The LMS's own id for them.
    pub user: String,
    /// This and the aliases are empty where the LMS does not tell.
    pub name: String,
    /// An ID number, a username and an email address, as a roster's `Identity` has them.
    pub aliases: [String; 3],
}

impl Profile {
    /// `about` is a launch or a roster's member, which name these alike.
    pub fn read(user: String, about: &Value, [number, username]: [&Value; 2]) -> Self {
        let tidy = |it: &Value| {
            let plain = text(it).unwrap_or_default().replace(char::is_control, " ");
            shortened(&single_spaced(&plain), LONGEST_TEXT)
        };
        let mut name = tidy(&about["name"]);
        if name.is_empty() {
            name = format!("{} {}", tidy(&about["given_name"]), tidy(&about["family_name"]));
        }
        Self {
            user,
            name: name.trim().into(),
            aliases: [number, username, &about["email"]].map(tidy),
        }
    }

    /// A launch may tell less than the roster.
    pub fn update(&mut self, newer: &Self) {
        let old = [&mut self.name].into_iter().chain(&mut self.aliases);
        for (old, new) in old.zip([&newer.name].into_iter().chain(&newer.aliases)) {
            if !new.is_empty() {
                old.clone_from(new);
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub issuer: String,
    pub profile: Profile,
    /// The course of the LMS that the next three speak of.
    pub context: String,
    /// The role on the LMS's roster.
    pub listed: Option<LmsRole>,
    /// The role and the time of their last launch.
    pub launched: Option<(LmsRole, Timestamp)>,
    pub has_left: bool,
    /// That of their account. Absent while it is in doubt.
    #[serde(skip)]
    pub login: Option<String>,
    pub tie: Tie,
    /// The account that they had as a student, while they are staff.
    pub set_aside: Option<(String, Tie)>,
}

/// How a person came by their account, or why they have none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tie {
    #[default]
    NewAccount,
    SameId,
    ByTeacher,
    /// With the logins that it may be.
    InDoubt(Doubt, Vec<String>),
    /// The teacher has said that it is not the account which they had.
    Parted,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    OnlyAlike,
    SeveralAccounts,
    SeveralPeople,
    Contradicted,
    OtherRole,
    NotListed,
}

impl Doubt {
    pub fn words(self) -> &'static str {
        match self {
            Self::OnlyAlike => "No id agrees, but the name or the start of the address does.",
            Self::SeveralAccounts => "Their ids fit several accounts.",
            Self::SeveralPeople => "Someone else in the LMS fits the same account.",
            Self::Contradicted => "One id agrees, but the name or another id does not.",
            Self::OtherRole => "The LMS and this course disagree on whether they are staff.",
            Self::NotListed => "They fit someone who has left, and whose work is kept.",
        }
    }
}

impl LmsRecord for Person {
    const KIND: &str = "person";

    fn key(&self) -> String {
        format!("{} {}", self.issuer, self.profile.user)
    }

    fn account(&mut self) -> Option<&mut Option<String>> {
        Some(&mut self.login)
    }
}

impl Person {
    /// The lesser, where the roster and a launch differ. Moodle's non-editing teacher is an
    /// instructor in a launch and a learner on the roster, and is an assistant here.
    pub fn role(&self, has_roster: bool) -> LmsRole {
        use LmsRole::{Assistant, Student};
        match (self.listed, self.launched.map(|it| it.0)) {
            (Some(listed), Some(launched)) if launched > Student => {
                listed.min(launched).max(Assistant)
            }
            (Some(listed), _) => listed,
            (None, Some(launched)) if has_roster => launched.min(Assistant),
            (None, launched) => launched.unwrap_or(Student),
        }
    }

    pub fn is_staff(&self, has_roster: bool) -> bool {
        self.role(has_roster) > LmsRole::Student
    }

    /// They keep their account, and with it their work.
    pub fn leave(&mut self) {
        (self.has_left, self.listed, self.launched) = (true, None, None);
    }

    /// A role holds only in the course that gave it. While none is linked the students stay, so
    /// that their scores can still be seen and exported.
    pub fn follow_link(&mut self, linked: Option<&LinkedCourse>) {
        let is_student = !self.is_staff(false);
        if !linked.map_or(is_student, |course| self.is_from(course)) {
            self.leave();
        }
    }

    fn is_from(&self, course: &LinkedCourse) -> bool {
        (&self.issuer, &self.context) == (&course.issuer, &course.context)
    }

    /// Adds one who is new.
    pub fn find<'a>(
        people: &'a mut Vec<Self>,
        course: &LinkedCourse,
        profile: &Profile,
    ) -> &'a mut Self {
        let is_them = |it: &Self| it.profile.user == profile.user && it.issuer == course.issuer;
        let index = people.iter().position(is_them).unwrap_or_else(|| {
            people.push(Self {
                issuer: course.issuer.clone(),
                profile: profile.clone(),
                ..Self::default()
            });
            people.len() - 1
        });
        people[index].profile.update(profile);
        people[index].context.clone_from(&course.context);
        &mut people[index]
    }

    /// Whether this launch would change neither their role nor their account, nor what is shown.
    pub fn is_as_in(&self, launch: &Launch) -> bool {
        let mut updated = self.profile.clone();
        updated.update(&launch.profile);
        self.is_from(&launch.course)
            && self.profile.user == launch.profile.user
            && updated == self.profile
            && self.login.is_some()
            && self.listed == Some(launch.role)
            && self.launched.is_none_or(|(role, _)| role == launch.role)
    }

    pub fn shown_name(&self) -> &str {
        let known = [&self.profile.name].into_iter().chain(&self.profile.aliases);
        known.into_iter().find(|it| !it.is_empty()).unwrap_or(&self.profile.user)
    }
}

#[cfg(test)]
mod tests {
    use super::LmsRole::{self, Assistant, Student, Teacher};

    #[test]
    fn only_a_role_in_the_course_counts_and_a_helper_who_studies_is_a_student() {
        let role = |names: &[&str]| {
            let whole = |it: &&str| it.replace('~', "http://purl.imsglobal.org/vocab/lis/v2/");
            LmsRole::among(Vec::from_iter(names.iter().map(whole)).iter().map(String::as_str))
        };
        let assistant = "~membership/Instructor#TeachingAssistant";
        assert_eq!(role(&["Instructor"]), Some(Teacher));
        assert_eq!(role(&["~membership#Administrator"]), Some(Teacher));
        assert_eq!(role(&["~membership#Instructor", assistant]), Some(Assistant));
        assert_eq!(role(&["~membership#Learner", assistant]), Some(Student));
        assert_eq!(role(&["~institution/person#Instructor", "~membership#Learner"]), Some(Student));
        assert_eq!(role(&["~system/person#Administrator", "~membership#Mentor"]), None);
    }
}
