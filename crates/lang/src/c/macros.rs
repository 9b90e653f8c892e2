//! Expands the student's own C macros, so that what they hide is seen on the line that uses them.
//!
//! The compiler's preprocessor would also expand the library's, and `isdigit(c)` would be gone.

use super::CFamily;
use super::preprocessor_lines::{Token, directive, live_lines, unset_switches, with_implicit_ints};
use crate::rule::Expanded;
use crate::syntax::{MAX_BYTES, Unparsed};
use seedjudge_core::model::{SourceText, is_header};
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

/// How deep macros are followed, in one another's bodies or arguments.
const DEEPEST: usize = 32;

struct Macro {
    /// Absent when it takes no brackets.
    parameters: Option<Vec<Rc<str>>>,
    body: Vec<Token>,
}

pub struct Preprocessor {
    macros: HashMap<Rc<str>, Rc<Macro>>,
    /// Ends a macro that doubles at each step.
    work_left: usize,
    unset: Vec<&'static str>,
    language: CFamily,
}

impl Preprocessor {
    /// Every file starts with the macros of every header.
    pub fn new(sources: &[SourceText], language: CFamily) -> Self {
        let (macros, unset) = (HashMap::new(), unset_switches(sources));
        let mut preprocessor = Self { macros, work_left: 4 * MAX_BYTES, unset, language };
        for header in sources.iter().filter(|it| is_header(&it.path)) {
            let lines = live_lines(&header.text, &preprocessor.unset);
            lines.iter().filter_map(|line| directive(line)).for_each(|it| preprocessor.obey(it));
        }
        preprocessor
    }

    pub fn expand(&mut self, text: &str) -> Result<Expanded, Unparsed> {
        let of_headers = self.macros.clone();
        let (mut tokens, mut pending, mut headers) = (Vec::new(), Vec::new(), Vec::new());
        for line in live_lines(text, &self.unset) {
            let Some((word, rest)) = directive(&line) else {
                pending.extend(line);
                continue;
            };
            tokens.extend(self.rescan(std::mem::take(&mut pending), 0)?);
            if word.starts_with("include") {
                let is_plain = rest.first().is_some_and(|it| it.text.starts_with(['<', '"']));
                let name = if is_plain { rest.to_vec() } else { self.rescan(rest.to_vec(), 0)? };
                let name: String = name.iter().map(|it| &*it.text).collect();
                headers.push((line[0].line, name.trim_matches(['<', '>', '"']).to_owned()));
            }
            self.obey((word, rest));
        }
        tokens.extend(self.rescan(pending, 0)?);
        self.macros = of_headers;
        if self.language == CFamily::C {
            tokens = with_implicit_ints(&tokens);
        }

        let (mut text, mut line) = (String::new(), 1);
        for token in tokens {
            text += &"\n".repeat(token.line.saturating_sub(line));
            line = line.max(token.line);
            text += if token.is_joined { "" } else { " " };
            text += &token.text;
        }
        Ok(Expanded { text, headers })
    }

    fn obey(&mut self, (word, rest): (&str, &[Token])) {
        match (word, rest) {
            ("undef", [name, ..]) => drop(self.macros.remove(&name.text)),
            ("define", [name, rest @ ..]) => {
                let has_list = rest.first().is_some_and(|it| it.is_joined && &*it.text == "(");
                let end = if has_list { rest.iter().position(|it| &*it.text == ")") } else { None };
                let name_of = |it: &[Token]| match it.first() {
                    Some(first) if &*first.text != "." => first.text.clone(),
                    _ => "__VA_ARGS__".into(),
                };
                let parameters =
                    end.map(|end| rest[1..end].split(|it| &*it.text == ",").map(name_of).collect());
                let body = rest[end.map_or(0, |end| end + 1)..].to_vec();
                self.macros.insert(name.text.clone(), Rc::new(Macro { parameters, body }));
            }
            _ => {}
        }
    }

    fn rescan(&mut self, tokens: Vec<Token>, depth: usize) -> Result<Vec<Token>, Unparsed> {
        let (mut rest, mut done) = (VecDeque::from(tokens), Vec::new());
        while let Some(token) = rest.pop_front() {
            self.spend(token.text.len())?;
            let is_spent = token.origins.contains(&token.text);
            let opens = rest.front().is_some_and(|it| &*it.text == "(");
            let found = self
                .macros
                .get(&token.text)
                .filter(|it| !is_spent && (opens || it.parameters.is_none()));
            let Some(found) = found.cloned() else {
                done.push(token);
                continue;
            };
            if depth.max(token.origins.len()) >= DEEPEST {
                return Err(Unparsed::EndlessMacros);
            }
            let parameters = found.parameters.as_deref().unwrap_or_default();
            let arguments = take_arguments(&mut rest, parameters.len());
            let replaced = self.substitute(&token, &found, &arguments, depth)?;
            if let Some(next) = rest.front_mut() {
                next.is_joined = false;
            }
            replaced.into_iter().rev().for_each(|it| rest.push_front(it));
        }
        Ok(done)
    }

    fn substitute(
        &mut self,
        name: &Token,
        found: &Macro,
        arguments: &[Vec<Token>],
        depth: usize,
    ) -> Result<Vec<Token>, Unparsed> {
        let origins: Rc<[_]> = name.origins.iter().chain([&name.text]).cloned().collect();
        let is_hash = |at: usize| found.body.get(at).is_some_and(|it| &*it.text == "#");
        let mut replaced: Vec<Token> = Vec::new();
        let mut hashes = 0;
        for (at, token) in found.body.iter().enumerate() {
            if is_hash(at) {
                hashes += 1;
                continue;
            }
            let mut parameters = found.parameters.iter().flatten();
            let argument = parameters
                .position(|it| *it == token.text)
                .map(|it| arguments.get(it).cloned().unwrap_or_default());
            let is_pasted = hashes == 2 || (is_hash(at + 1) && is_hash(at + 2));
            let is_joined = token.is_joined && argument.is_none() && at > 0;
            let mut piece = match argument {
                None => vec![token.clone()],
                Some(_) if hashes == 1 => vec![Token { text: "\"\"".into(), ..token.clone() }],
                Some(argument) if is_pasted => argument,
                Some(argument) => self.rescan(argument, depth + 1)?,
            };
            self.spend(1 + arguments.len() + piece.iter().map(|it| it.text.len()).sum::<usize>())?;
            if let Some(first) = piece.first_mut() {
                first.is_joined = is_joined;
                if hashes == 2
                    && let Some(left) = replaced.pop_if(|it| &*it.text != ",")
                {
                    self.spend(left.text.len())?;
                    *first = Token { text: format!("{}{}", left.text, first.text).into(), ..left };
                }
            }
            replaced.extend(piece.into_iter().map(|it| Token {
                line: name.line,
                origins: origins.clone(),
                ..it
            }));
            hashes = 0;
        }
        Ok(replaced)
    }

    fn spend(&mut self, work: usize) -> Result<(), Unparsed> {
        self.work_left = self.work_left.checked_sub(work).ok_or(Unparsed::EndlessMacros)?;
        Ok(())
    }
}

/// Takes `(a, b)` from the front. The last of the `count` arguments holds any further ones.
fn take_arguments(rest: &mut VecDeque<Token>, count: usize) -> Vec<Vec<Token>> {
    let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
    while count > 0
        && let Some(token) = rest.pop_front()
    {
        depth += i32::from(&*token.text == "(") - i32::from(&*token.text == ")");
        match (&*token.text, depth) {
            (_, 0) => break,
            ("(", 1) => {}
            (",", 1) if arguments.len() + 1 < count => arguments.push(std::mem::take(&mut current)),
            _ => current.push(token),
        }
    }
    arguments.push(current);
    arguments
}
