//! One cell in IPython's dialect as plain Python. No line moves.

/// They run the rest of their cell as it is.
const WRAPPERS: [&str; 3] = ["%%time", "%%capture", "%%prun"];
/// They run code, or make files or values for it. Without them a grade would be a guess.
const NEEDED: [&str; 10] = [
    "%%writefile",
    "%%file",
    "%run",
    "%prun",
    "%env",
    "%set_env",
    "%store",
    "%%python",
    "%%python3",
    "%%cython",
];
/// Python that works only in a live notebook.
const LIVE: [&str; 4] = ["get_ipython().", "import IPython", "from IPython", "files.upload()"];
/// Those of `IPython.display` that only draw in the notebook.
const DRAWING: [&str; 7] =
    ["display", "clear_output", "HTML", "Markdown", "Latex", "Math", "Image"];
/// Takes any arguments and prints nothing. A rule would take a `def` or `lambda` for the student's.
pub const DOES_NOTHING: &str = "''.format";
/// Ends the comment that `x = !ls` becomes, to tell it from one that the student wrote.
pub const SKIPPED_ASSIGNMENT: &str = "  # sets nothing outside Jupyter";
/// IPython takes these without their `%`.
const BARE: [&str; 3] = ["pip install ", "pip3 install ", "conda install "];
/// They connect a notebook to Colab, and can run nowhere else.
const COLAB: [&str; 3] = ["from google.colab import ", "drive.mount(", "files.download("];

/// The error is what only a live notebook has, and the program cannot do without.
pub fn plain_lines(cell: &str) -> Result<Vec<String>, String> {
    let first = cell.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    // IPython takes the first line's indentation off every line.
    let margin = indentation(first);
    let lines = cell.lines().map(|line| line.strip_prefix(margin).unwrap_or(line));
    let has_prompts = first.trim_start().starts_with(">>> ");
    let lines = lines.map(|line| if has_prompts { without_prompt(line) } else { line });
    let is_captured = first.trim_start().starts_with("%%capture");
    // The indentation of the outermost function that the line is in.
    let mut function: Option<usize> = None;
    let (mut plain, mut open) = (Vec::new(), Open::default());
    let (mut is_foreign, mut magic_goes_on) = (false, false);
    for line in lines {
        let (indent, text) = (indentation(line), line.trim());
        let word = text.split_whitespace().next().unwrap_or_default();
        if is_foreign || magic_goes_on {
            magic_goes_on = text.ends_with('\\');
            plain.push(format!("# {line}"));
        } else if open.is_inside_statement() || !is_magic(text) {
            let is_code = !text.is_empty() && !text.starts_with('#');
            if is_code && !open.is_inside_statement() {
                function.take_if(|depth| indent.len() <= *depth);
                if word == "def" || text.starts_with("async def ") {
                    function.get_or_insert(indent.len());
                }
                if let Some(names) = drawing_names(text) {
                    plain.push(format!("{indent}{} = {DOES_NOTHING}", names.join(" = ")));
                    continue;
                }
                // An indented one may be under a `try`, with another way to go.
                let value = line.split_once('=').map_or(line, |(_, value)| value.trim_start());
                let is_used = |live: &&&str| line.starts_with(**live) || value.starts_with(**live);
                if let Some(live) = LIVE.iter().find(is_used).filter(|_| indent.is_empty()) {
                    return Err(live.trim_end_matches('.').to_owned());
                }
                if is_captured && !matches!(word, "import" | "from") {
                    return Err("%%capture".to_owned());
                }
            }
            open.read(line);
            if open.awaits && function.is_none() {
                return Err("await".to_owned());
            }
            plain.push(line.to_owned());
        } else if NEEDED.contains(&word) {
            return Err(word.to_owned());
        } else if let Some((target, timed)) = text.split_once("%time ")
            && (target.is_empty() || target.trim_end().ends_with('='))
        {
            if is_captured {
                return Err("%%capture".to_owned());
            }
            open.read(timed);
            plain.push(format!("{indent}{target}{}", timed.trim_start()));
        } else {
            is_foreign = word.starts_with("%%") && !WRAPPERS.contains(&word);
            magic_goes_on = text.ends_with('\\');
            // It may be all that a block holds.
            let statement = if indent.is_empty() { "" } else { "pass  " };
            let mark = if is_assigned(text) { SKIPPED_ASSIGNMENT } else { "" };
            plain.push(format!("{indent}{statement}# {text}{mark}"));
        }
    }
    Ok(plain)
}

fn without_prompt(line: &str) -> &str {
    let rest = line.strip_prefix(">>>").or_else(|| line.strip_prefix("..."));
    rest.map_or(line, |rest| rest.strip_prefix(' ').unwrap_or(rest))
}

/// What the line imports, if all of that only draws.
fn drawing_names(text: &str) -> Option<Vec<&str>> {
    let names = text.split('#').next()?.strip_prefix("from IPython.display import ")?;
    let names: Vec<_> = names.split(',').map(str::trim).collect();
    names.iter().all(|name| DRAWING.contains(name)).then_some(names)
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn is_names(text: &str) -> bool {
    text.chars().all(|it| it.is_alphanumeric() || "_.,* ".contains(it))
}

/// As in `files = !ls`.
fn is_assigned(text: &str) -> bool {
    text.split_once('=').is_some_and(|(target, value)| {
        is_names(target) && value.trim_start().starts_with(['%', '!'])
    })
}

/// For a line that starts a statement.
fn is_magic(text: &str) -> bool {
    text.starts_with(['%', '!', '?'])
        || is_assigned(text)
        || matches!(text, "ls" | "pwd")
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
    /// Whether the last line has the keyword `await`.
    awaits: bool,
}

impl Open {
    fn is_inside_statement(&self) -> bool {
        self.brackets > 0 || self.quote.is_some() || self.is_continued
    }

    fn read(&mut self, line: &str) {
        let mut rest = line.as_bytes();
        (self.is_continued, self.awaits) = (false, false);
        let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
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
                (None, _) if is_in_word(&first) => {
                    length = rest.iter().take_while(is_in_word).count();
                    self.awaits |= &rest[..length] == b"await";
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
