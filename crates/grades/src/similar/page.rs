//! The teacher's page: the spread of scores, the groups, and each pair side by side.

use super::statements::Statement;
use super::{Likeness, Pair, Work, parts};
use crate::report::{framed_page, template_environment};
use include_dir::{Dir, include_dir};
use minijinja::{Value, context};
use seedjudge_core::model::SourceText;
use seedjudge_core::model::text::{shortened, visible, visible_lines};
use seedjudge_core::notebook::Cells;
use std::collections::HashMap;
use std::ops::Range;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/similar/templates");

const PAIRS_LISTED: usize = 500;
const PAIRS_SIDE_BY_SIDE: usize = 50;
/// For one side of a pair. With the next, it bounds the page whatever was handed in.
const LINES_SHOWN: usize = 1500;
const LINE_CHARACTERS: usize = 300;

/// One section for each class, under its title.
pub fn page(classes: &[(&str, Likeness)]) -> String {
    let sections: Vec<_> = classes.iter().map(|(title, class)| section(title, class)).collect();
    let body = template_environment(&TEMPLATES)
        .get_template("similar.html")
        .and_then(|template| template.render(context! { sections }))
        .expect("the tests render the page");
    let style = include_str!("templates/similar.css");
    framed_page("Similar submissions", &body, None, context! { style })
}

fn section(title: &str, class: &Likeness) -> Value {
    let names = |group: Vec<usize>| -> Vec<_> {
        group.into_iter().map(|work| class.works[work].label()).collect()
    };
    let listed = class.pairs.iter().take(PAIRS_LISTED).enumerate();
    let pairs = listed.map(|(rank, it)| pair(class, it, rank < PAIRS_SIDE_BY_SIDE));
    context! {
        title => visible(title),
        compared => class.compared().count(),
        earlier => class.works.iter().filter(|work| work.is_earlier).count(),
        min_score => class.min_score,
        too_small => class.too_small(),
        widespread => class.widespread(),
        spread => spread(class),
        groups => class.groups().into_iter().map(names).collect::<Vec<_>>(),
        pairs => pairs.collect::<Vec<_>>(),
        found => class.pairs.len(),
        notes => class.notes.iter().map(visible).collect::<Vec<_>>(),
    }
}

/// How many students have their highest score in each tenth.
fn spread(class: &Likeness) -> Vec<Value> {
    let mut counts = [0_usize; 10];
    for highest in class.compared().filter_map(|work| class.highest[work]) {
        counts[((highest * 10.0) as usize).min(9)] += 1;
    }
    let most = counts.into_iter().max().unwrap_or(0).max(1);
    let bar = |(tenth, count): (usize, usize)| {
        context! { from => format!("0.{tenth}"), count, percent => (count * 100).div_ceil(most) }
    };
    counts.into_iter().enumerate().map(bar).collect()
}

fn pair(class: &Likeness, pair: &Pair, side_by_side: bool) -> Value {
    let works = [pair.a, pair.b].map(|work| &class.works[work]);
    let sides = side_by_side.then(|| {
        let statements = [pair.a, pair.b].map(|work| &class.statements[work][..]);
        let parts = parts::matching(statements[0], statements[1]);
        let own = |side: usize| parts.iter().map(move |part| part[side].clone());
        Vec::from([0, 1].map(|side| files(works[side], statements[side], own(side))))
    });
    let output = works[0].output_shared_with(works[1]).map(|output| {
        let (case, reason) = (visible(&output.case), visible(&output.reason));
        context! { case, reason, others => output.students - 2 }
    });
    let names = Vec::from(works.map(Work::label));
    context! { names, score => format!("{:.2}", pair.score), output, sides }
}

#[derive(Clone, Copy)]
enum Mark {
    /// A comment, a brace, starter code, or what most of the class has.
    Uncounted,
    Unmatched,
    /// Numbered from 1.
    Part(usize),
}

/// Each file, with each of its lines marked.
fn files(work: &Work, counted: &[Statement], parts: impl Iterator<Item = Range<usize>>) -> Value {
    let places = |it: &Statement| {
        let file = it.file;
        it.lines.clone().map(move |line| (file, line))
    };
    let mut marks: HashMap<_, _> =
        counted.iter().flat_map(places).map(|place| (place, Mark::Unmatched)).collect();
    // Two parts on one line each need a place to be linked to, and the first gives the colour.
    let mut starts: HashMap<_, Vec<_>> = HashMap::new();
    for (part, number) in parts.zip(1..) {
        let statements = &counted[part];
        starts.entry((statements[0].file, *statements[0].lines.start())).or_default().push(number);
        for place in statements.iter().flat_map(places) {
            if let Some(mark @ Mark::Unmatched) = marks.get_mut(&place) {
                *mark = Mark::Part(number);
            }
        }
    }
    let mut lines_left = LINES_SHOWN;
    let file = |(file, source): (usize, &SourceText)| {
        let cells = Cells::of(&source.text);
        let line = |(text, number)| {
            let mark = marks.get(&(file, number)).copied().unwrap_or(Mark::Uncounted);
            let class = match mark {
                Mark::Uncounted => "uncounted".to_owned(),
                Mark::Unmatched => String::new(),
                Mark::Part(part) => format!("tone{}", part % 5),
            };
            let text = visible_lines(shortened(text, LINE_CHARACTERS));
            let starts = starts.get(&(file, number)).cloned().unwrap_or_default();
            context! { number => cells.number(number), class, starts, text }
        };
        let lines: Vec<_> = source.text.lines().zip(1..).take(lines_left).map(line).collect();
        lines_left -= lines.len();
        let cut = source.text.lines().count() - lines.len();
        context! { path => visible(cells.path(&source.path)), lines, cut }
    };
    work.sources.iter().enumerate().map(file).collect()
}
