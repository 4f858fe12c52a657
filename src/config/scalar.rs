//! Readers of single values, as people type them: quoted numbers, `yes` for true, words in any
//! letter case.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Node, Reader, Shape, custom, one_or_many};
use crate::diagnostic::Diagnostic;

/// The types that whole numbers are read into.
pub(crate) trait Integer: TryFrom<i64> + TryInto<i64> + PartialOrd + Display + Copy {}
impl<T: TryFrom<i64> + TryInto<i64> + PartialOrd + Display + Copy> Integer for T {}

/// Any value, to be looked at later.
pub(crate) fn anything<'a>() -> impl Reader<'a, Value = Node<'a>> {
    custom(|| Shape::Any, Ok)
}

/// Text. A bare number or truth value is text too.
pub(crate) fn text<'a>() -> impl Reader<'a, Value = String> {
    custom(|| Shape::Text, |node| node.text().map(String::from))
}

/// A list of texts or one by itself, which may be left out.
pub(crate) fn texts<'a>() -> impl Reader<'a, Value = Vec<String>> {
    one_or_many(text()).or_empty()
}

pub(crate) fn boolean<'a>() -> impl Reader<'a, Value = bool> {
    custom(|| Shape::Boolean, Node::boolean)
}

pub(crate) fn integer<'a, T: Integer>(limits: RangeInclusive<T>) -> impl Reader<'a, Value = T> {
    let (least, most) = limits.into_inner();
    let widened = |end: T| end.try_into().unwrap_or(i64::MAX);
    custom(
        move || Shape::Integer(widened(least), widened(most)),
        move |node| whole(node, least..=most),
    )
}

pub(crate) fn number<'a>(limits: RangeInclusive<f64>) -> impl Reader<'a, Value = f64> {
    let (least, most) = limits.into_inner();
    let read = move |node: Node| {
        let number = node.as_number().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| node.expected(format!("a number from {least} to {most}")))
    };
    custom(move || Shape::Number(least, most), read)
}

/// How likely one entry is beside the others.
pub(crate) fn weight<'a>() -> impl Reader<'a, Value = f64> {
    number(0.0..=1e9)
}

/// A number from 0 to 100, with or without a `%` after it.
pub(crate) fn percent<'a>() -> impl Reader<'a, Value = f64> {
    let read = |node: Node| {
        let percent = node.as_percentage().filter(|number| (0.0..=100.0).contains(number));
        percent.ok_or_else(|| node.expected("a percentage from 0 to 100"))
    };
    custom(|| Shape::Percent(100.0), read)
}

/// One whole number or two: `6`, `[5, 7]`, `"5 7"`, `5-7`, `5..7` or `{min: 5, max: 7}`.
pub(crate) fn range<'a, T: Integer>(
    limits: RangeInclusive<T>,
) -> impl Reader<'a, Value = RangeInclusive<T>> {
    custom(|| Shape::Range, move |node| read_range(node, &limits))
}

/// One of a fixed set of words.
pub(crate) fn word<'a, T: Copy>(
    choices: &'static [(&'static str, T)],
) -> impl Reader<'a, Value = T> {
    spelling(choices).map(|word| meaning(word, choices))
}

/// The same, with one of the words as the default.
pub(crate) fn word_or<'a, T: Copy>(
    default: &'static str,
    choices: &'static [(&'static str, T)],
) -> impl Reader<'a, Value = T> {
    spelling(choices).or(default).map(|word| meaning(word, choices))
}

fn spelling<'a, T>(choices: &'static [(&'static str, T)]) -> impl Reader<'a, Value = &'static str> {
    let words = move || choices.iter().map(|(word, _)| *word);
    let read = move |node: Node| {
        let text = node.text().unwrap_or_default();
        words().find(|word| word.eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            node.expected(format!("one of {}", Vec::from_iter(words()).join(", ")))
                .suggest(&text, words())
        })
    };
    custom(move || Shape::Word(words().collect()), read)
}

fn meaning<T: Copy>(word: &str, choices: &[(&str, T)]) -> T {
    choices.iter().find(|(known, _)| *known == word).expect("a default is one of the choices").1
}

fn whole<T: Integer>(node: Node, limits: RangeInclusive<T>) -> Result<T, Diagnostic> {
    let whole = node.as_number().and_then(|number| whole_in(number, &limits));
    whole.ok_or_else(|| {
        node.expected(format!("a whole number from {} to {}", limits.start(), limits.end()))
    })
}

fn whole_in<T: Integer>(number: f64, limits: &RangeInclusive<T>) -> Option<T> {
    T::try_from(number as i64).ok().filter(|whole| number.fract() == 0.0 && limits.contains(whole))
}

fn read_range<T: Integer>(
    node: Node,
    limits: &RangeInclusive<T>,
) -> Result<RangeInclusive<T>, Diagnostic> {
    let ends: Option<Vec<f64>> = match node.as_str() {
        Some(text) => range_ends(text),
        None if node.is_map() => {
            ["min", "max"].into_iter().map(|key| node.get(key)?.as_number()).collect()
        }
        None => node.one_or_many().into_iter().map(Node::as_number).collect(),
    };
    let ends: Option<Vec<T>> =
        ends.and_then(|ends| ends.into_iter().map(|end| whole_in(end, limits)).collect());
    match ends.as_deref() {
        Some(&[only]) => Ok(only..=only),
        Some(&[min, max]) if min <= max => Ok(min..=max),
        Some(&[min, max]) => Err(node
            .error(format!("{} runs backwards, from {min} to {max}", node.name()))
            .help(format!("write the smaller number first: [{max}, {min}]"))),
        _ => Err(node.expected(format!(
            "a whole number or [min, max], from {} to {}",
            limits.start(),
            limits.end()
        ))),
    }
}

/// The numbers in `6`, `5 7`, `5-7` or `5..7`.
pub(crate) fn range_ends(text: &str) -> Option<Vec<f64>> {
    // A dash after a digit, or on its own, parts two numbers; before a digit only, it is a sign.
    let mut spaced = String::new();
    for letter in text.replace(" - ", " ").replace("..", " ").chars() {
        let parts = matches!(letter, ',' | '~' | '–')
            || letter == '-' && spaced.ends_with(|c: char| c.is_ascii_digit());
        spaced.push(if parts { ' ' } else { letter });
    }
    spaced.split_whitespace().map(|end| end.parse().ok()).collect()
}
