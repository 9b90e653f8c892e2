//! Whatever the LMS or `[lms]` says is either refused or fit to use.

use super::launch::{Launch, claim};
use super::members::{Page, active_members};
use super::origin_of;
use super::person::{LmsRole, Profile};
use super::platform::Platform;
use crate::course::Course;
use proptest::prelude::*;
use serde_json::{Value, json};

const SETTINGS: &str = "[lms]\nissuer = 'i'\nclient_id = '1'\nauthorize_url = 'https://a.invalid/a'\n\
    token_url = 'https://a.invalid/t'\nkeys_url = 'https://a.invalid/k'\nhosts = ['https://b.invalid']";
const LEARNER: &str = "http://purl.imsglobal.org/vocab/lis/v2/membership#Learner";

fn parse(settings: &str) -> Result<Course, String> {
    let text = format!("title = 'P'\n[[assignment]]\nproblem = 'a.toml'\n{settings}");
    Course::parse("course.toml".as_ref(), &text).map_err(|error| error.to_string())
}

fn platform() -> Platform {
    parse(SETTINGS).unwrap().lms.platform.unwrap()
}

/// `original` with some of its fields replaced by values of any kind.
fn altered(original: Value) -> impl Strategy<Value = Value> {
    let names = Vec::from_iter(original.as_object().unwrap().keys().cloned());
    let odd = vec![
        Value::Null,
        json!(7),
        json!([]),
        json!([{}]),
        json!({"id": 7}),
        json!("x".repeat(999)),
    ];
    let value = prop_oneof![prop::sample::select(odd), "(?s).{0,8}".prop_map(Value::from)];
    prop::collection::vec((prop::sample::select(names), value), 0..3).prop_map(move |edits| {
        let mut altered = original.clone();
        edits.into_iter().for_each(|(name, value)| altered[name] = value);
        altered
    })
}

fn is_fit(profile: &Profile) -> bool {
    let is_plain = |it: &String| it.chars().count() < 600 && !it.contains(char::is_control);
    !profile.user.trim().is_empty() && profile.aliases.iter().chain([&profile.name]).all(is_plain)
}

proptest! {
    #![proptest_config(test_support::seeded())]

    #[test]
    fn any_lms_table_that_is_taken_is_whole_and_safe_to_call(bytes in test_support::mangled(SETTINGS.as_bytes())) {
        match parse(&String::from_utf8_lossy(&bytes)) {
            Err(error) => prop_assert!(error.starts_with("course.toml"), "{error}"),
            Ok(course) => {
                let urls = course.lms.platform.iter().flat_map(|it| it.urls().into_iter().skip(1));
                for url in urls.chain(course.lms.hosts.iter().map(String::as_str)) {
                    prop_assert!(origin_of(url).is_ok_and(|it| it.starts_with("https://")));
                }
                prop_assert!(course.lms.platform.is_none_or(|it| !it.client_id.is_empty()));
            }
        }
    }

    #[test]
    fn any_launch_that_is_taken_names_a_person_and_a_course(claims in altered(json!({
        "sub": "u", "name": "Ada", "given_name": "Ada", "email": "ada@x.edu",
        claim("version"): "1.3.0", claim("message_type"): "LtiResourceLinkRequest",
        claim("deployment_id"): "d", claim("context"): {"id": "c"}, claim("resource_link"): {"id": "l"},
        claim("roles"): [LEARNER], claim("lis"): {}, claim("custom"): {},
    }))) {
        match Launch::read(&claims, "state", &platform()) {
            Err(refusal) => prop_assert_eq!(refusal.status, 403),
            Ok(launch) => {
                prop_assert!(is_fit(&launch.profile) && launch.role == LmsRole::Student);
                prop_assert!(!launch.course.context.is_empty() && !launch.course.deployment.is_empty());
            }
        }
    }

    #[test]
    fn any_roster_that_is_taken_has_each_person_once(members in prop::collection::vec(altered(json!({
        "user_id": "u", "name": "Ada", "email": "ada@x.edu", "lis_person_sourcedid": "7",
        "status": "Active", "roles": [LEARNER],
    })), 0..5)) {
        let page: Page = serde_json::from_value(json!({"context": {"id": "c"}, "members": members})).unwrap();
        let pages = [page];
        prop_assert!(active_members(&pages, "another").is_err());
        if let Ok(all) = active_members(&pages, "c") {
            prop_assert!(!all.is_empty() && all.is_sorted_by(|a, b| a.0.user < b.0.user));
            prop_assert!(all.iter().all(|(profile, role)| is_fit(profile) && *role == LmsRole::Student));
        }
    }
}
