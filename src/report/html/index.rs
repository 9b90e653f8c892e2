//! The teacher's report on the whole class. Evidence stays on each student's page, to keep it small.

use super::charts;
use super::file_names::Stems;
use crate::model::text::visible;
use crate::model::{Grade, Gradebook, ProblemGrades, Verdict};
use crate::report::templates::{self, INDEX_SCRIPT, INDEX_STYLE};
use crate::report::{figures, summary};
use minijinja::{Value, context, value::Serde};

pub fn page(gradebook: &Gradebook, stems: &Stems) -> String {
    let sections = gradebook.problems.iter().zip(1..);
    let problems: Vec<_> = sections.map(|(it, section)| problem(it, section, stems)).collect();
    let body =
        templates::render("index.html", context! { problems, made_with => made_with(gradebook) });
    let titles: Vec<_> = gradebook.problems.iter().map(|problem| visible(&problem.title)).collect();
    let title = format!("Grades: {}", titles.join(", "));
    let extras = context! { style => INDEX_STYLE, script => INDEX_SCRIPT };
    templates::page(&title, &body, gradebook.sandbox.warning(), extras)
}

fn made_with(gradebook: &Gradebook) -> Vec<String> {
    let layers = &gradebook.sandbox.layers;
    let sandbox = (!layers.is_empty()).then(|| format!("sandbox: {}", layers.join(", ")));
    gradebook.compilers.values().chain(&sandbox).map(visible).collect()
}

fn problem(problem: &ProblemGrades, section: usize, stems: &Stems) -> Value {
    let attention = summary::needing_attention(problem).into_iter();
    let attention = attention.map(|(grade, why)| vec![who(grade, stems), why.into()]);
    let groups = summary::failing_alike(problem).into_iter();
    context! {
        section,
        title => visible(&problem.title),
        terms => summary::terms(problem),
        max_score => problem.max_score,
        averages => Serde(summary::averages(problem)),
        attention => attention.collect::<Vec<_>>(),
        histogram => Serde(charts::histogram(problem)),
        verdicts => Serde(charts::verdicts(problem)),
        alike => groups.map(|grades| alike(&grades, stems)).collect::<Vec<_>>(),
        cases => Serde(charts::pass_rates(problem)),
        rows => problem.submissions.iter().map(|it| row(problem, it, stems)).collect::<Vec<_>>(),
    }
}

fn who(grade: &Grade, stems: &Stems) -> Value {
    context! { student => summary::student(grade), stem => stems[grade.id.as_str()].as_str() }
}

fn alike(grades: &[&Grade], stems: &Stems) -> Value {
    context! {
        verdict => grades[0].verdict.code(),
        reason => summary::shared_reason(grades),
        observation => summary::observation(grades[0]),
        members => grades.iter().map(|grade| who(grade, stems)).collect::<Vec<_>>(),
    }
}

fn row(problem: &ProblemGrades, grade: &Grade, stems: &Stems) -> Value {
    let reason = summary::reason(grade);
    let remarks: Vec<_> =
        summary::remarks(grade).filter(|it| Some(it) != reason.as_ref()).collect();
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
