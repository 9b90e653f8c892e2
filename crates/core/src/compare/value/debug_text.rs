//! Reading what Rust's `Debug` prints, one level at a time.

use serde_json::Value;

/// Such as `[1, 2]`, `Ok(3)` or `Point { x: 1 }`.
pub struct Group<'a> {
    pub name: &'a str,
    pub bracket: char,
    pub items: Vec<&'a str>,
}

impl<'a> Group<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let (name, rest) = text.split_at(text.find(['(', '[', '{'])?);
        let (name, bracket) = (name.trim(), rest.chars().next()?);
        let closing = match bracket {
            '(' => ')',
            '[' => ']',
            _ => '}',
        };
        let mut items = split(rest[1..].strip_suffix(closing)?, b',')?;
        if items.last() == Some(&"") {
            items.pop();
        }
        let is_name = name.chars().all(|it| it.is_alphanumeric() || it == '_');
        is_name.then_some(Self { name, bracket, items })
    }
}

/// The two sides of a map's entry, or of a struct's field.
pub fn entry(text: &str) -> Option<(&str, &str)> {
    match split(text, b':')?[..] {
        [key, value] => Some((key, value)),
        _ => None,
    }
}

/// At each separator outside brackets and quotes. Nothing if those do not pair up.
fn split(text: &str, separator: u8) -> Option<Vec<&str>> {
    let (mut parts, mut start, mut depth, mut quote) = (Vec::new(), 0, 0_usize, None);
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => _ = bytes.next(),
            (Some(opening), _) if opening == byte => quote = None,
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'(' | b'[' | b'{') => depth += 1,
            (None, b')' | b']' | b'}') => depth = depth.checked_sub(1)?,
            (None, _) if byte == separator && depth == 0 => {
                parts.push(text[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    (depth == 0 && quote.is_none()).then_some(parts)
}

/// As a harness would report it.
pub fn scalar(text: &str) -> Option<Value> {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    if let Some(escaped) = inside('"').or_else(|| inside('\'')) {
        return unescaped(escaped).map(Value::String);
    }
    match text {
        "None" | "()" => Some(Value::Null),
        "true" | "false" => Some(Value::Bool(text == "true")),
        "NaN" | "inf" | "-inf" => Some(text.to_lowercase().into()),
        // A whole number past 64 bits would be read as a real, and so lose digits.
        _ => text
            .parse()
            .ok()
            .map(Value::Number)
            .filter(|it| !it.is_f64() || text.contains(['.', 'e'])),
    }
}

fn unescaped(text: &str) -> Option<String> {
    let (mut plain, mut rest) = (String::new(), text.chars());
    while let Some(next) = rest.next() {
        plain.push(match next {
            '\\' => match rest.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                '0' => '\0',
                'u' => {
                    let code: String = rest.by_ref().skip(1).take_while(|&it| it != '}').collect();
                    char::from_u32(u32::from_str_radix(&code, 16).ok()?)?
                }
                other => other,
            },
            _ => next,
        });
    }
    Some(plain)
}
