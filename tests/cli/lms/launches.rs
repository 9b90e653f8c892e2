//! Which launches sign someone in, and why the others do not.

use super::stand_in::{CLIENT, Fault, StandIn, TOOL, claim};
use super::{School, kim, student};
use crate::client::between;
use jsonwebtoken::{EncodingKey, Header};
use serde_json::{Value, json};

#[test]
fn a_click_lands_on_the_assignment_once_and_only_in_the_browser_where_it_began() {
    let (school, ada) = (School::with(""), student("ada"));
    assert_eq!(school.click(&ada).header("location"), "/assignments/sum");
    assert_eq!(school.click(&kim()).header("location"), "/teacher/sum/");
    school.enter(&ada).get("/").says("Ada Lovelock");

    let (launch, other) = (school.begin(&ada), school.begin(&ada));
    let onward = school.send(&launch).is(303);
    school.send(&launch).is(403).says("used already");
    school
        .send_token(&other.state, &school.lms.sign(&launch.claims))
        .is(403)
        .says("another sign-in");
    launch.browser.get(onward.header("location")).is(303);
    launch.browser.get(onward.header("location")).is(403).says("used already");
    for browser in [&launch.browser, &school.team.server.stranger()] {
        let onward = school.send(&school.begin(&ada));
        let page = browser.get(onward.header("location")).is(403).says("another browser");
        assert!(!page.headers.contains_key("set-cookie"));
    }
    school.restarted().send(&launch).is(403).says("before a restart");
}

#[test]
fn a_launch_with_a_wrong_claim_is_refused_with_its_reason() {
    let (school, ada) = (School::with(""), student("ada"));
    let now = jsonwebtoken::get_current_timestamp();
    let of_the_site = "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor";
    let wrong: [(&str, Value, &str); 18] = [
        ("exp", json!(now - 120), "has expired"),
        ("exp", Value::Null, "no usable"),
        ("iat", json!(now + 600), "is ahead"),
        ("nbf", json!(now + 600), "is ahead"),
        ("iss", json!("http://localhost"), "another issuer"),
        ("iss", json!([school.lms.url, "http://localhost"]), "another issuer"),
        ("aud", json!("client-2"), "another tool"),
        ("aud", json!([CLIENT, "client-2"]), "another tool"),
        ("azp", json!("client-2"), "another tool"),
        ("nonce", json!("guess"), "another sign-in"),
        ("sub", json!(""), "names no person"),
        (&claim("deployment_id"), json!("another"), "another deployment"),
        (&claim("context"), json!({"id": "course-2"}), "another course"),
        (&claim("context"), Value::Null, "names no course"),
        (&claim("roles"), json!([]), "neither a student nor staff"),
        (&claim("roles"), json!([of_the_site]), "neither a student nor staff"),
        (&claim("version"), json!("1.1"), "not of LTI 1.3"),
        (&claim("message_type"), json!("<b>Other"), "&lt;b&gt;Other"),
    ];
    for (name, value, why) in wrong {
        let mut launch = school.begin(&ada);
        launch.claims[name] = value;
        let page = school.send(&launch).says(why).is(403);
        assert!(page.header("content-security-policy").ends_with("frame-ancestors *"));
    }
    let mut launch = school.begin(&ada);
    (launch.claims["aud"], launch.claims["azp"]) = (json!([CLIENT]), json!(CLIENT));
    launch.claims["exp"] = json!(now - 1);
    school.send(&launch).is(303);
}

#[test]
fn a_launch_needs_the_lmss_signature_and_our_state() {
    let school = School::with("");
    let launch = school.begin(&student("ada"));
    let (right, send) =
        (school.lms.sign(&launch.claims), |it: &str| school.send_token(&launch.state, it));
    // The header is {"alg":"none"}.
    let unsigned = format!("eyJhbGciOiJub25lIn0.{}.", between(&right, ".", "."));
    let secret = EncodingKey::from_secret(&[7; 64]).unwrap();
    let hashed = jsonwebtoken::encode(&Header::default(), &launch.claims, &secret).unwrap();
    for token in [&unsigned, &hashed, "nonsense"] {
        send(token).is(403).says("not signed with RS256");
    }
    send(&StandIn::sign_with(("first", 1), &launch.claims)).is(403).says("Its signature is not");
    send("").is(403).says("did not sign you in");
    for state in ["", "guess", &format!("9{}", launch.state)] {
        school.send_token(state, &right).is(403).says("did not begin here");
    }
    send(&right).is(303);
}

#[test]
fn a_new_key_is_fetched_and_a_withdrawn_one_stops_working() {
    let (school, ada) = (School::with(""), student("ada"));
    let signed_with = |key| {
        let launch = school.begin(&ada);
        school.send_token(&launch.state, &StandIn::sign_with(key, &launch.claims))
    };
    for key in [("second", 1), ("second", 0)] {
        school.lms.state().keys = vec![key];
        signed_with(key).is(303);
    }
    signed_with(("first", 0)).is(403).says("Its signature is not");
    school.fail("/keys", Fault::Status(500));
    signed_with(("third", 1)).is(503).says("cannot be checked");
    let calls = school.lms.calls("/keys");
    signed_with(("second", 0)).is(303);
    assert_eq!(school.lms.calls("/keys"), calls);
}

#[test]
fn a_launch_in_a_frame_leads_to_a_tab_of_its_own_but_picking_stays() {
    let school = School::with("");
    let (mut browser, login) = (school.team.server.stranger(), school.lms.login());
    browser
        .get(&format!("/lti/login?{login}&client_id=client-2"))
        .is(403)
        .says("another issuer or tool");
    browser.get("/lti/login?iss=http://localhost&login_hint=7").is(403).says("another issuer");
    browser.headers.push(("sec-fetch-dest", "iframe".into()));
    let page = browser.post("/lti/login", &format!("{login}&x=%22><b>")).is(200).says("Open it");
    assert!(!page.hides(&["\"><b>"]).headers.contains_key("set-cookie"));
    let picking = login.replace(&format!("{TOOL}/lti/launch"), &format!("{TOOL}/lti/pick"));
    browser.post("/lti/login", &picking).is(303);
}
