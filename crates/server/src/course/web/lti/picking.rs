//! A teacher picks an assignment from inside the LMS, which LTI calls deep linking.

use super::arrival::lms_origins;
use super::page;
use crate::course::lms::columns::column_for;
use crate::course::lms::launch::{Launch, Purpose, VERSION, claim};
use crate::course::lms::person::LmsRole;
use crate::course::lms::{Connection, origin_of};
use crate::course::web::Visit;
use crate::course::work::most_points;
use crate::secrets::SessionToken;
use crate::{Edition, Refusal, Reply};
use jiff::SignedDuration;
use minijinja::context;
use serde_json::{Value, json};
use std::time::Duration;

/// To choose, and then to save the activity in the LMS.
const TIME_TO_PICK: Duration = Duration::from_secs(30 * 60);

/// Each choice is a signed answer already, which its button takes straight to the LMS.
pub fn choices(visit: &Visit, connection: &Connection, launch: &Launch) -> Reply {
    let (Purpose::Pick { return_url, data }, LmsRole::Teacher) = (&launch.purpose, launch.role)
    else {
        return Err(Refusal::forbidden("Only a teacher can add an assignment."));
    };
    origin_of(return_url).map_err(|cause| Refusal::bad(format!("The LMS's address {cause}.")))?;
    let answer = |items: Vec<Value>| {
        let mut claims = json!({
            "iss": connection.platform.client_id,
            "aud": connection.platform.issuer,
            "nonce": SessionToken::random().0,
            claim("deployment_id"): launch.course.deployment,
            claim("message_type"): "LtiDeepLinkingResponse",
            claim("version"): VERSION,
            "https://purl.imsglobal.org/spec/lti-dl/claim/content_items": items,
        });
        if let Some(data) = data {
            claims["https://purl.imsglobal.org/spec/lti-dl/claim/data"] = data.clone();
        }
        let life = SignedDuration::from_secs(TIME_TO_PICK.as_secs() as i64);
        visit.site.blocking(|| connection.tool.sign(claims, life))
    };
    let mut choices = Vec::new();
    for assignment in &visit.settings().assignments {
        let name = assignment.name();
        let edition = visit.site.served.grader.edition(name).ok_or_else(Refusal::not_found)?;
        choices.push(context! {
            name,
            title => edition.problem().title.as_str(),
            most => most_points(&edition),
            due => assignment.due.as_ref().map(|due| assignment.shown(due.timestamp(), false)),
            answer => answer(vec![item(name, &edition)])?,
        });
    }
    visit.site.memory.lms.columns.expect_change(TIME_TO_PICK);
    let picking =
        context! { choices, return_url => return_url.as_str(), nothing => answer(Vec::new())? };
    page(visit, &lms_origins(connection, launch), context! { picking })
}

fn item(name: &str, edition: &Edition) -> Value {
    let mut item = json!({
        "type": "ltiResourceLink",
        "title": edition.problem().title,
        "custom": {"assignment": name},
        "window": {"targetName": "_blank"},
    });
    if most_points(edition) > 0.0 {
        item["lineItem"] = column_for(name, edition);
    }
    item
}
