//! One cell in IPython's dialect as plain Python. No line moves.

/// They run the rest of their cell as it is.
const WRAPPERS: [&str; 3] = ["%%time", "%%capture", "%%prun"];
/// They make or run other files, without which a grade would be a guess.
const NEEDED: [&str; 3] = ["%%writefile", "%%file", "%run"];
/// IPython takes these without their `%`.
const BARE: [&str; 3] = ["pip install ", "pip3 install ", "conda install "];
/// They connect a notebook to Colab, and can run nowhere else.
const COLAB: [&str; 2] = ["from google.colab import ", "drive.mount("];

/// The error is a magic that the program cannot do without.
pub fn plain_lines(cell: &str) -> Result<Vec<String>, String> {
    let first = cell.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    // IPython takes the first line's indentation off every line.
    let margin = indentation(first);
    let lines = cell.lines().map(|line| line.strip_prefix(margin).unwrap_or(line));
    let (mut plain, mut open) = (Vec::new(), Open::default());
    let (mut is_foreign, mut magic_goes_on) = (false, false);
    for line in lines {
        let (indent, text) = (indentation(line), line.trim());
        let word = text.split_whitespace().next().unwrap_or_default();
        if is_foreign || magic_goes_on {
            magic_goes_on = text.ends_with('\\');
            plain.push(format!("# {line}"));
        } else if open.is_inside_statement() || !is_magic(text) {
            open.read(line);
            plain.push(line.to_owned());
        } else if NEEDED.contains(&word) {
            return Err(word.to_owned());
        } else if let Some((target, timed)) = text.split_once("%time ")
            && (target.is_empty() || target.trim_end().ends_with('='))
        {
            open.read(timed);
            plain.push(format!("{indent}{target}{}", timed.trim_start()));
        } else {
            is_foreign = word.starts_with("%%") && !WRAPPERS.contains(&word);
            magic_goes_on = text.ends_with('\\');
            // It may be all that a block holds.
            let statement = if indent.is_empty() { "" } else { "pass  " };
            plain.push(format!("{indent}{statement}# {text}"));
        }
    }
    Ok(plain)
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// For a line that starts a statement.
fn is_magic(text: &str) -> bool {
    let is_names = |text: &str| text.chars().all(|it| it.is_alphanumeric() || "_.,* ".contains(it));
    let is_assigned = text.split_once('=').is_some_and(|(target, value)| {
        is_names(target) && value.trim_start().starts_with(['%', '!'])
    });
    text.starts_with(['%', '!', '?'])
        || is_assigned
        || (text.ends_with('?') && is_names(text.trim_end_matches('?')))
        || (COLAB.iter().any(|start| text.starts_with(start)) && !text.ends_with(['(', ',']))
        || BARE.iter().any(|start| text.starts_with(start))
}

/// What earlier lines left open. Inside it, a line that starts with `%` or `!=` is Python.
#[derive(Default)]
struct Open {
    brackets: usize,
    quote: Option<&'static str>,
    is_continued: bool,
}

impl Open {
    fn is_inside_statement(&self) -> bool {
        self.brackets > 0 || self.quote.is_some() || self.is_continued
    }

    fn read(&mut self, line: &str) {
        let mut rest = line.as_bytes();
        self.is_continued = false;
        while let [first, ..] = rest {
            let mut length = 1;
            match (self.quote, first) {
                (_, b'\\') => (length, self.is_continued) = (2, rest.len() == 1),
                (Some(quote), _) if rest.starts_with(quote.as_bytes()) => {
                    (length, self.quote) = (quote.len(), None);
                }
                (None, b'#') => break,
                (None, b'(' | b'[' | b'{') => self.brackets += 1,
                (None, b')' | b']' | b'}') => self.brackets = self.brackets.saturating_sub(1),
                (None, b'"' | b'\'') => {
                    let mut quotes = ["\"\"\"", "'''", "\"", "'"].into_iter();
                    self.quote = quotes.find(|quote| rest.starts_with(quote.as_bytes()));
                    length = self.quote.map_or(1, str::len);
                }
                _ => {}
            }
            rest = rest.get(length..).unwrap_or_default();
        }
        if !self.is_continued {
            self.quote.take_if(|quote| quote.len() == 1);
        }
    }
}
