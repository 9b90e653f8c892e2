//! A course's addresses. A route for the staff reaches students only through `Visit::students`.

use super::{STYLE, alike, assignments, class, comments, compare, decision, draft, extensions};
use super::{hand_in, history, marking, passwords, receipt, requests, sheet, stray_marks};
use super::{lms_page, lti, students, trying};
use crate::Access::{Anyone, Member, SignedIn, Staff, Teacher};
use crate::Routes;
use crate::course::Course;
use crate::course::lms::tool;
use seedjudge_grades::report::INDEX_SCRIPT;

pub fn add_to(routes: Routes<Course>) -> Routes<Course> {
    routes
        .get(SignedIn, "/", assignments::home)
        .get(SignedIn, "/assignments/{key}", assignments::assignment)
        .upload(Member, "/assignments/{key}", hand_in::hand_in)
        .get(SignedIn, "/assignments/{key}/try", trying::back)
        .upload(Member, "/assignments/{key}/try", trying::try_it)
        .upload(Member, "/assignments/{key}/draft", draft::save)
        .get(SignedIn, "/hand-ins/{id}", receipt::page)
        .get(SignedIn, "/hand-ins/{id}/files/{name}", receipt::file)
        .post(Member, "/hand-ins/{id}", requests::ask)
        .post(Teacher, "/hand-ins/{id}/regrade", receipt::regrade)
        .get(SignedIn, "/compare", compare::page)
        .get(Staff, "/requests", requests::list)
        .post(Staff, "/requests/{id}", requests::answer)
        .get(Staff, "/history", history::page)
        .post(Staff, "/history/{id}/undo", history::undo)
        .get(Staff, "/teacher", students::list)
        .post(Teacher, "/teacher", passwords::replace)
        .get(Staff, "/scores.csv", students::download)
        .post(Teacher, "/extensions", extensions::give)
        .get(Staff, "/teacher/{key}/", class::report)
        .post(Teacher, "/teacher/{key}/", class::regrade)
        .post(Teacher, "/teacher/{key}/release", class::release)
        .post(Staff, "/teacher/{key}/next", marking::next)
        .get(Staff, "/teacher/{key}/comments", comments::list)
        .post(Staff, "/teacher/{key}/comments", comments::edit)
        .get(Staff, "/teacher/{key}/alike", alike::page)
        .post(Staff, "/teacher/{key}/alike", alike::give)
        .get(Teacher, "/teacher/{key}/marks", stray_marks::page)
        .post(Teacher, "/teacher/{key}/marks", stray_marks::answer)
        .get(Teacher, "/teacher/{key}/similar.html", class::similar)
        .get(Teacher, "/teacher/{key}/sheet", sheet::form)
        .upload(Teacher, "/teacher/{key}/sheet", sheet::fill)
        .get(Teacher, "/teacher/{key}/sheet.csv", sheet::download)
        .get(Staff, "/teacher/{key}/students/{page}", decision::page)
        .post(Staff, "/teacher/{key}/students/{page}", decision::decide)
        .post(Staff, "/teacher/{key}/students/{page}/claim", marking::claim)
        .post(Staff, "/teacher/{key}/students/{page}/comments", comments::place)
        .upload(Staff, "/teacher/{key}/students/{page}/hand-in", hand_in::for_student)
        .get(Teacher, "/lms", lms_page::page)
        .post(Teacher, "/lms", lms_page::act)
        .get(Anyone, tool::KEYS, lti::keys)
        .get(Anyone, "/lti/register/{secret}", lti::register)
        .get(Anyone, tool::LOGIN, lti::login::begin)
        .post(Anyone, tool::LOGIN, lti::login::begin)
        .post(Anyone, tool::LAUNCH, lti::arrival::launch)
        .post(Anyone, "/lti/link", lti::arrival::link)
        .get(Anyone, "/lti/enter", lti::arrival::enter)
        .script("registered.js", include_str!("static/registered.js"))
        .file("course.css", "text/css; charset=utf-8", &STYLE)
        .script("report.js", INDEX_SCRIPT)
        .script("editor.js", include_str!("static/editor.js"))
        .script("draft.js", include_str!("static/draft.js"))
        .script("lms.js", include_str!("static/lms.js"))
        .script("marking.js", include_str!("static/marking.js"))
        .script("sheet.js", include_str!("static/sheet.js"))
        .script("students.js", include_str!("static/students.js"))
        .script("try.js", include_str!("static/try.js"))
        .script("typing.js", include_str!("static/typing.js"))
}
