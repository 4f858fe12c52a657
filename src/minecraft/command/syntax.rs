//! How a command is spelt: its arguments, its coordinates, and the commands that it quotes.

/// A command's arguments. Spaces within brackets or quotes part nothing.
pub fn split(command: &str) -> Vec<String> {
    let mut words = vec![String::new()];
    let mut depth = 0_usize;
    let mut quote = None;
    let mut is_escaped = false;
    for letter in command.trim().chars() {
        match (letter, quote) {
            _ if std::mem::take(&mut is_escaped) => {}
            ('\\', Some(_)) => is_escaped = true,
            (_, Some(opener)) => quote = (letter != opener).then_some(opener),
            // An apostrophe in a plain word opens nothing.
            ('"' | '\'', None) if depth > 0 || words.last().is_some_and(String::is_empty) => {
                quote = Some(letter)
            }
            ('[' | '{', None) => depth += 1,
            (']' | '}', None) => depth = depth.saturating_sub(1),
            (' ', None) if depth == 0 => {
                words.push(String::new());
                continue;
            }
            _ => {}
        }
        words.last_mut().into_iter().for_each(|word| word.push(letter));
    }
    words
}

/// One of the three numbers of a position.
#[derive(Clone, Copy, PartialEq)]
pub enum Coordinate {
    Fixed(f64),
    /// With `~`: from where the command runs.
    Relative(f64),
    /// With `^`: to the left, up or ahead.
    Local(f64),
}

impl Coordinate {
    pub fn parse(word: &str) -> Option<Coordinate> {
        let number = |digits: &str| {
            let is_plain =
                digits.bytes().all(|letter| letter.is_ascii_digit() || b"-.".contains(&letter));
            digits.parse().ok().filter(|_| is_plain)
        };
        match word.split_at_checked(1)? {
            ("~", "") => Some(Coordinate::Relative(0.0)),
            ("^", "") => Some(Coordinate::Local(0.0)),
            ("~", digits) => number(digits).map(Coordinate::Relative),
            ("^", digits) => number(digits).map(Coordinate::Local),
            _ => number(word).map(Coordinate::Fixed),
        }
    }
}

pub fn relative(offset: f64) -> String {
    // Rounding hides the error of a subtraction, and adding zero the sign of a negative zero.
    let offset = (offset * 1e6).round() / 1e6 + 0.0;
    if offset == 0.0 { "~".to_owned() } else { format!("~{offset}") }
}

/// Whether an argument names an entity as the game prints a UUID, perhaps without the leading
/// zeros.
pub fn is_uuid(word: &str) -> bool {
    let is_hex =
        |group: &str| !group.is_empty() && group.bytes().all(|digit| digit.is_ascii_hexdigit());
    word.split('-').count() == 5 && word.split('-').all(is_hex)
}

/// Lets `rewrite` change each command that SNBT or JSON holds in quotes, and tells it whether a
/// click runs that one. All else stays as it was typed. Gives `false` if a command has escapes that
/// could not be written back.
pub fn each_nested_command(text: &mut String, rewrite: &mut dyn FnMut(&mut String, bool)) -> bool {
    if !text.contains("Command") && !text.contains("run_command") {
        return true;
    }
    let mut is_readable = true;
    let mut next = 0;
    while let Some((quote, span)) = next_quoted(text, next) {
        let before = &text[..span.start - 1];
        let key = before
            .trim_end()
            .strip_suffix(':')
            .unwrap_or_default()
            .trim_end_matches([' ', '"', '\'']);
        let key = key.rsplit(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
        // The action may come before or after the command, within the same braces.
        let siblings = [before.rsplit('{').next(), text[span.end..].split('}').next()];
        let is_click = matches!(key, "value" | "command")
            && siblings.iter().flatten().any(|part| part.contains("run_command"));
        let is_command = is_click || key == "Command";

        let escaped =
            |plain: &str| plain.replace('\\', r"\\").replace(quote, &format!("\\{quote}"));
        let original = unescaped(&text[span.clone()]);
        let mut inner = original.clone();
        if is_command {
            rewrite(&mut inner, is_click);
        } else {
            is_readable &= each_nested_command(&mut inner, rewrite);
        }
        next = span.end + 1;
        if escaped(&original) != text[span.clone()] {
            is_readable &= !original.contains('~');
        } else if inner != original {
            let inner = escaped(&inner);
            next = span.start + inner.len() + 1;
            text.replace_range(span, &inner);
        }
    }
    is_readable
}

/// The next string in quotes from the byte `from`: its quote, and the bytes between the two.
fn next_quoted(text: &str, from: usize) -> Option<(char, std::ops::Range<usize>)> {
    let start = from + text[from..].find(['"', '\''])? + 1;
    let quote = char::from(text.as_bytes()[start - 1]);
    let mut is_escaped = false;
    let length = text[start..].find(|letter| {
        let is_end = letter == quote && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        is_end
    })?;
    Some((quote, start..start + length))
}

fn unescaped(quoted: &str) -> String {
    let mut letters = quoted.chars();
    std::iter::from_fn(|| {
        letters.next().and_then(|letter| if letter == '\\' { letters.next() } else { Some(letter) })
    })
    .collect()
}
