//! The teacher's pages: the class's, and each student's, where the evidence stays to keep it small.

use super::file_names::Stems;
use super::{charts, sources_html};
use crate::report::causes::{CommonCause, common_causes, has_failed};
use crate::report::near_misses::{NearMiss, near_misses};
use crate::report::templates::{self, INDEX_SCRIPT, INDEX_STYLE};
use crate::report::view::{Audience, GradeView, SourceLine};
use crate::report::work::{Total, Work, by_problem, may_have_more, work_by_id};
use crate::report::{figures, summary};
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::text::visible;
use seedjudge_core::model::{Grade, Gradebook, ProblemGrades, Verdict, prose};
use std::collections::HashSet;

/// As many cases as fit across a sheet of paper. More go in further grids.
const GRID_CASES: usize = 50;

/// `revealed` says that the students' feedback shows hidden cases.
pub fn index_page(gradebook: &Gradebook, stems: &Stems, revealed: bool) -> String {
    let sections = gradebook.problems.iter().zip(1..);
    let total = |work: Work| total(gradebook, &work, stems);
    let mut cases = gradebook.problems.iter().flat_map(|problem| &problem.cases);
    let content = context! {
        problems => sections.map(|(it, section)| problem(it, section, stems)).collect::<Vec<_>>(),
        totals => work_by_id(gradebook).into_values().filter_map(total).collect::<Vec<_>>(),
        revealed => revealed && cases.any(|case| case.hidden),
        made_with => made_with(gradebook),
    };
    let body = templates::render("index.html", content);
    let titles: Vec<_> = gradebook.problems.iter().map(summary::title).collect();
    let title = format!("Grades: {}", titles.join(", "));
    let extras = context! { style => INDEX_STYLE, script => INDEX_SCRIPT };
    templates::page(&title, &body, gradebook.sandbox.warning(), extras)
}

fn made_with(gradebook: &Gradebook) -> Vec<String> {
    let layers = &gradebook.sandbox.layers;
    let sandbox = (!layers.is_empty()).then(|| format!("sandbox: {}", layers.join(", ")));
    gradebook.compilers.values().chain(&sandbox).map(visible).collect()
}

pub(super) fn problem(problem: &ProblemGrades, section: usize, stems: &Stems) -> Value {
    let attention = summary::needing_attention(problem).into_iter();
    let attention = attention.map(|(grade, why)| vec![who(grade, stems), why.into()]);
    let causes = common_causes(problem);
    let sharing: HashSet<_> = causes.iter().flat_map(|it| &it.grades).map(|it| &it.id).collect();
    let grids = problem.cases.len().div_ceil(GRID_CASES).max(1);
    context! {
        section,
        title => summary::title(problem),
        terms => summary::terms(problem),
        max_score => problem.max_score,
        averages => Serde(summary::averages(problem)),
        attention => attention.collect::<Vec<_>>(),
        histogram => charts::histogram(problem),
        verdicts => charts::verdicts(problem),
        causes => causes.iter().map(|it| cause(it, stems)).collect::<Vec<_>>(),
        near_misses => near_misses(problem).iter().map(|it| near_miss(it, stems)).collect::<Vec<_>>(),
        failing => problem.submissions.iter().filter(|grade| has_failed(grade)).count(),
        sharing => sharing.len(),
        cases => charts::pass_rates(problem),
        grid_cases => problem.cases.len().div_ceil(grids).max(1),
        rows => problem.submissions.iter().map(|it| row(problem, it, stems)).collect::<Vec<_>>(),
    }
}

fn who(grade: &Grade, stems: &Stems) -> Value {
    context! {
        name => summary::name_beside_id(grade).map(prose::inline),
        id => prose::inline(&grade.id),
        stem => stems[grade.person_key()].as_str(),
    }
}

fn cause(cause: &CommonCause, stems: &Stems) -> Value {
    context! {
        title => cause.title.as_str(),
        example => cause.example.as_deref(),
        advice => cause.advice,
        quotes_hidden_case => cause.quotes_hidden_case,
        verdicts => Serde(cause.verdicts()),
        members => cause.grades.iter().map(|grade| who(grade, stems)).collect::<Vec<_>>(),
    }
}

fn near_miss(group: &NearMiss, stems: &Stems) -> Value {
    context! {
        lines => Serde(SourceLine::of_edits(group.edits, &group.grades[0].sources)),
        members => group.grades.iter().map(|grade| who(grade, stems)).collect::<Vec<_>>(),
    }
}

fn row(problem: &ProblemGrades, grade: &Grade, stems: &Stems) -> Value {
    let reason = summary::reason(grade);
    let marks = Some(summary::one_line(&figures::marks(grade))).filter(|it| !it.is_empty());
    let remarks = summary::remarks(grade).filter(|it| Some(it) != reason.as_ref());
    let remarks: Vec<_> = marks.into_iter().chain(remarks).collect();
    let verdict = |index: usize| grade.cases.get(index)?.verdict.map(Verdict::code);
    context! {
        who => who(grade, stems),
        verdict => grade.verdict.code(),
        passed => grade.passed(),
        score => grade.score,
        raw_score => figures::raw_score(grade),
        peak => Serde(figures::peak(grade)),
        reason,
        remarks,
        cases => (0..problem.cases.len()).map(verdict).collect::<Vec<_>>(),
    }
}

fn total(gradebook: &Gradebook, work: &Work, stems: &Stems) -> Option<Value> {
    let total = Total::of(gradebook, work)?;
    let part = |grade: Option<&Grade>| {
        context! { handed_in => grade.is_some() || may_have_more(work), score => grade.and_then(|grade| grade.score) }
    };
    let parts: Vec<_> = by_problem(gradebook, work).into_iter().map(part).collect();
    Some(context! { who => who(work[0].1, stems), parts, ..Value::from(Serde(total)) })
}

pub fn student_page(gradebook: &Gradebook, work: &Work, stem: &str) -> String {
    let student = work.first().map(|(_, grade)| summary::student(grade)).unwrap_or_default();
    let part = |&(problem, grade): &(&ProblemGrades, &Grade)| {
        let position = gradebook.problems.iter().position(|other| std::ptr::eq(other, problem));
        let view = GradeView::new(problem, grade, Audience::Teacher);
        context! {
            section => position.map(|position| position + 1),
            grade => Serde(&view),
            sources => sources_html(&grade.sources, Some(&view.findings)),
            built_with => built_with(gradebook, grade),
        }
    };
    let parts: Vec<_> = work.iter().map(part).collect();
    let total = Value::from(Serde(Total::of(gradebook, work)));
    let body = templates::render(
        "student.html",
        context! { student => student.as_str(), stem, parts, total },
    );
    templates::page(&student, &body, gradebook.sandbox.warning(), context! {})
}

fn built_with(gradebook: &Gradebook, grade: &Grade) -> Option<String> {
    let compiler = gradebook.compilers.get(&grade.language?)?;
    Some(visible(format!("{compiler} {}", grade.build.as_ref()?.flags.join(" "))))
}
