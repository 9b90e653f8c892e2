//! Keeping what only hidden cases hold out of the edits that students see.

use crate::compare::{Matcher, Returns};
use crate::judge::prepared::{Prepared, ReadyCase};
use crate::mend::{edits, words};
use crate::model::{Disclosure, Edit, Program};
use std::borrow::Cow;

/// As the problem says, except that an edit is never shown if it writes out a word or a number
/// which only hidden cases have.
pub fn disclosure(prepared: &Prepared, program: &Program, edits: &[Edit]) -> Disclosure {
    let wanted = prepared.problem.checks.fixes;
    if wanted != Disclosure::Edit {
        return wanted;
    }
    let is_in_cases = |word: &str, hidden: bool| {
        let cases = prepared.cases.iter().filter(|case| case.record.hidden == hidden);
        cases.flat_map(|case| texts_of(prepared, case)).any(|text| words::holds(&text, word))
    };
    let is_secret = |word: &String| is_in_cases(word, true) && !is_in_cases(word, false);
    let new_words = edits::new_words(program, &edits::applied(program, edits));
    if new_words.iter().any(is_secret) { Disclosure::Line } else { wanted }
}

/// All that a case gives, runs and expects.
fn texts_of<'a>(prepared: &'a Prepared, case: &'a ReadyCase) -> Vec<Cow<'a, [u8]>> {
    let (given, expected) = (&case.invocation, &case.expected);
    let mut texts = vec![Cow::from(&given.input[..])];
    texts.extend(given.arguments.iter().map(|word| word.as_bytes().into()));
    for (path, bytes) in &given.files {
        texts.extend([path.as_bytes().into(), bytes[..].into()]);
    }
    texts.extend(expected.files.iter().map(|(path, _)| path.as_bytes().into()));
    for (_, matcher) in expected.matchers() {
        match matcher {
            Matcher::Contains(parts) => texts.extend(parts.iter().map(|it| it.as_bytes().into())),
            Matcher::Regex(pattern) => texts.push(pattern.as_str().as_bytes().into()),
            _ => texts.extend(matcher.whole().map(|whole| whole[..].into())),
        }
    }
    if let Some(Returns::Value(value)) = &expected.returns {
        // An escaped line break would join its `n` to the next word.
        texts.push(value.to_string().replace(r"\n", " ").replace(r"\t", " ").into_bytes().into());
    }
    if let Some(probe) = given.probe.map(|number| &prepared.problem.suite.probes[number]) {
        // A test's data may stand anywhere in its file.
        let file = probe.test_file().filter(|_| case.record.hidden).map(|file| file.text.clone());
        let sources = file.into_iter().chain(probe.sources().into_values());
        texts.extend(sources.map(|it| it.replace(r"\n", " ").into_bytes().into()));
    }
    texts
}
