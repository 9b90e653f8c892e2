//! From a course without an LMS to a picked assignment.

use super::stand_in::{CLIENT, Fault, StandIn, TOOL, claim, decoded, member};
use super::{School, kim, make_key, student};
use crate::client::{Page, Visitor, between};
use crate::serve::ServedCourse;
use crate::serve::access_rules::{Row, course_rows, lms_rows};
use crate::serve::team::Team;
use serde_json::{Value, json};

fn visit(row: &Row, visitor: &Visitor) -> Page {
    if row.method == "GET" {
        visitor.get(&row.address)
    } else {
        visitor.post(&row.address, &row.form)
    }
}

#[test]
fn a_course_without_an_lms_has_none_of_its_pages_and_no_link_to_them() {
    let team = Team::with("", &[]);
    for row in lms_rows() {
        visit(&row, &team.teacher).is(404);
    }
    for address in ["/", "/teacher", "/teacher/sum/", "/history"] {
        team.teacher.get(address).is(200).hides(&[">LMS", "/lms", "/lti/"]);
    }
    team.server.stranger().get("/sign-in").hides(&["LMS"]);
}

#[test]
fn only_teachers_have_the_page_and_only_a_launch_is_open_to_other_sites() {
    let school = School::with("");
    let team = &school.team;
    for id in ["ada", "uma", "kim"] {
        let visitor = team.sign_in(id);
        for row in lms_rows().iter().filter(|row| row.route == "/lms") {
            assert_eq!(visit(row, &visitor).status < 400, row.allows(id), "{id}");
        }
        assert_eq!(visitor.get("/").text.contains("/lms"), id == "kim");
    }
    let (mut foreign, mut outdated) = (team.teacher.clone(), team.teacher.clone());
    outdated.token = "0".repeat(outdated.token.len());
    outdated.post("/lms", "do=unlink").is(403);
    foreign.headers.push(("origin", school.lms.url.clone()));
    for row in course_rows().into_iter().chain(lms_rows()) {
        let page = visit(&row, &foreign);
        let is_open = row.method == "GET" || ["/lti/login", "/lti/launch"].contains(&&*row.route);
        assert_eq!(
            page.text.contains("sent from another site") && page.status == 403,
            !is_open,
            "{}",
            row.route
        );
        let is_unframeable =
            page.header("content-security-policy").ends_with("frame-ancestors 'none'");
        assert!(
            is_unframeable || row.route.starts_with("/lti/") || row.route.contains("/files/"),
            "{}",
            row.route
        );
    }
}

#[test]
fn the_command_keeps_its_key_and_its_open_address_and_needs_https() {
    let course = ServedCourse::with("");
    course.0.write("prog/course.toml", course.0.read("prog/course.toml").replace("roster =", "#"));
    course.0.run("serve prog --port 0").exits(2).says("`roster` is missing").says("course lms");
    course.0.run("course lms prog --url http://judge.example.org").exits(2).says("https");
    let printed = make_key(&course);
    assert!(printed.contains(&format!("{TOOL}/lti/register/")), "{printed}");
    let server = course.serve("");
    let keys = server.stranger().get("/lti/keys").is(200).hides(&["\"d\"", "\"p\""]).json();
    assert_eq!(make_key(&course), printed);
    let moved = course.0.run("course lms prog --url https://new.example.org --canvas").exits(0);
    let canvas = moved.says(&format!("the address was {TOOL}")).json();
    assert_eq!(canvas["oidc_initiation_url"], "https://new.example.org/lti/login");
    assert_eq!(server.stranger().get("/lti/keys").json(), keys);
}

#[test]
fn a_mistake_under_lms_is_named_by_its_line() {
    for (settings, cause) in [
        ("issuer = 'a'", "[lms] has no `client_id`"),
        ("audience = 'a'", "[lms] has no `issuer`"),
        ("token_url = 'http://lms.invalid/token'", "does not use https"),
        ("hosts = ['lms.invalid']", "is not an address"),
        ("client = '1'", "`client_id`"),
    ] {
        let course = ServedCourse::with(&format!("[lms]\n{settings}"));
        let ran = course.0.run(&format!("course lms prog --url {TOOL}"));
        ran.exits(2).says(cause).says("course.toml:");
    }
}

#[test]
fn only_the_teachers_address_registers_an_lms_and_only_once() {
    let (course, lms) = (Team::course(""), StandIn::start());
    let address = between(&make_key(&course), TOOL, "\n").to_owned();
    let school = School { team: Team::serving(course), lms };
    let (lms, browser) = (&school.lms, school.team.server.stranger());
    let query =
        format!("?openid_configuration={}/configuration&registration_token=invited", lms.url);
    let open = |address: &str| browser.get(&format!("{address}{query}"));
    open("/lti/register/guess").is(403).says("is wrong");
    open("/lti/register/").is(404);
    browser.get(&address).is(400).says("for pasting");
    browser.post("/lti/login", &lms.login()).is(403).says("No LMS is registered");
    assert_eq!(lms.calls(""), 0);

    // The start of its address as text, and another port.
    lms.state().issuer = lms.url[..lms.url.len() - 1].into();
    open(&address).is(424).says("its issuer is not the start");
    assert_eq!(lms.calls("/register"), 0);
    lms.state().issuer = lms.url.clone();
    school.fail("/register", Fault::Status(500));
    open(&address).is(424).says("Nothing was registered").says("500");
    school.recover();
    open(&address).is(200).says("is registered");
    let registered = lms.state().registered.clone();
    assert_eq!(registered["redirect_uris"], json!([format!("{TOOL}/lti/launch")]));
    assert_eq!(registered["token_endpoint_auth_method"], "private_key_jwt");
    assert_eq!(registered["scope"].as_str().unwrap().split(' ').count(), 3);

    let calls = lms.calls("/configuration");
    open(&address).is(403).says("has been used");
    assert_eq!(lms.calls("/configuration"), calls);
    let mut launch = school.begin(&kim());
    launch.claims[claim("deployment_id")] = "another".into();
    school.send(&launch).is(403).says("another deployment");
    school.send(&school.begin(&kim())).is(200).says("Link the course");
}

#[test]
fn an_address_that_has_run_out_registers_nothing_and_the_command_gives_a_new_one() {
    let (course, lms) = (Team::course(""), StandIn::start());
    let address = |course: &ServedCourse| between(&make_key(course), TOOL, "\n").to_owned();
    let (old, team) = (address(&course), Team::serving(course));
    assert_eq!(address(&team.course), old);
    let days = "SELECT (unixepoch(record ->> '$.invitation[1]') - unixepoch() + 3600) / 86400
                FROM lms WHERE kind = 'tool'";
    assert_eq!(team.course.number(days), 14);
    let age = "UPDATE lms SET record = json_set(record, '$.invitation[1]', '2020-01-01T00:00:00Z')";
    team.database().execute(age, []).unwrap();

    let query =
        format!("?openid_configuration={}/configuration&registration_token=invited", lms.url);
    let open = |address: &str| team.server.stranger().get(&format!("{address}{query}"));
    open(&old).is(403);
    assert_eq!(lms.calls(""), 0);
    open(&address(&team.course)).is(200).says("is registered");
}

#[test]
fn only_a_teachers_password_links_a_course_and_unlinking_keeps_the_work() {
    let school = School::unlinked(Team::course(""), &[student("eve")]);
    school.send(&school.begin(&student("eve"))).is(403).says("has not linked");
    let first = school.send(&school.begin(&kim())).is(200).says("&lt;i&gt;Programming");
    let mut rival = school.begin(&kim());
    rival.claims[claim("context")]["id"] = "course-2".into();
    let rival = school.send(&rival);
    let mut page = school.link(&first, "nobody").is(401);
    school.link(&first, "teacher").is(403).says("used already");
    for id in ["uma", "ada"] {
        page = school.link(&page, id).is(403).says("Only a teacher");
    }
    school.link(&page, "kim").is(303);
    school.link(&rival, "teacher").is(409).says("Another course");
    school.enter(&student("eve")).graded("right.c");

    school.press("do=unlink");
    school.send(&school.begin(&student("eve"))).is(403).says("has not linked");
    school.link(&school.send(&school.begin(&kim())), "teacher").is(303);
    school.enter(&student("eve")).get("/hand-ins/1").is(200);
}

#[test]
fn picking_gives_a_signed_answer_with_a_column_and_only_to_a_teacher() {
    let school = School::with("");
    let (lms, linking) = (&school.lms, "https://purl.imsglobal.org/spec/lti-dl/claim");
    let pick = |who: &Value, back: &str| {
        let mut launch = school.begin(who);
        launch.claims[claim("message_type")] = "LtiDeepLinkingRequest".into();
        launch.claims[format!("{linking}/deep_linking_settings")] = json!({"accept_types": ["ltiResourceLink"], "deep_link_return_url": back, "data": "\"opaque"});
        launch.claims["https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"].take();
        school.send(&launch)
    };
    pick(&student("ada"), &lms.url).is(403).says("Only a teacher");
    pick(&member("uma", "Uma", "Instructor#TeachingAssistant"), &lms.url).is(403);
    pick(&kim(), "javascript:alert(1)").is(400);
    let page = pick(&kim(), &format!("{}/back", lms.url)).is(200);
    assert!(
        page.header("content-security-policy").ends_with(&format!("frame-ancestors {}", lms.url))
    );
    let tokens = page.text.split("name=\"JWT\" value=\"").skip(1).map(|it| between(it, "", "\""));
    let answers =
        Vec::from_iter(tokens.map(|it| decoded(it, &lms.state().tool_keys, &lms.url).unwrap()));
    for answer in &answers {
        assert!(answer["iss"] == CLIENT && answer["nonce"].is_string());
        assert_eq!(answer[claim("message_type")], "LtiDeepLinkingResponse");
        assert_eq!(answer[claim("deployment_id")], "deployment-1");
        assert_eq!(answer[format!("{linking}/data")], "\"opaque");
    }
    let [chosen, cancelled] = [0, 1].map(|it| &answers[it][format!("{linking}/content_items")]);
    assert_eq!(chosen[0]["custom"]["assignment"], "sum");
    assert_eq!(chosen[0]["lineItem"]["scoreMaximum"], 120.0);
    assert_eq!(*cancelled, json!([]));

    // That launch named no service for grades, which does not end them.
    school.set("ada", 60);
    school.gets("ada", "10/20");
}
