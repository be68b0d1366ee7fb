//! Reads a variant from YAML.
//!
//! serde_yaml reports no spans, but a borrowed scalar is a slice of the source, which gives its range.
//! Block and escaped scalars are copied, so their errors point at the key. Only flat values are
//! deserialized, so aliases cannot multiply the work.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::{self, Formatter};
use std::ops::Range;
use std::sync::Arc;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::suggestion::suggest_name;
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::grid::{MAX_DEPTH, format_depth_error};
use crate::ir::{MoveOrder, Prune, Variant};
use crate::lower::abbreviate_text;

const KEYS: [(&str, Key); 5] = [
    ("order", Key::Order),
    ("prune", Key::Prune),
    ("memo", Key::Memo),
    ("deepen", Key::Deepen),
    ("unmark", Key::Unmark),
];
const ORDERS: [(&str, MoveOrder); 4] = [
    ("written", MoveOrder::Written),
    ("fewest-exits", MoveOrder::FewestExits),
    ("nearest-goal", MoveOrder::NearestGoal),
    ("random", MoveOrder::Random),
];
const PRUNES: [(&str, Prune); 5] = [
    ("distance", Prune::Distance),
    ("parity", Prune::Parity),
    ("reach", Prune::Reach),
    ("dead-end", Prune::DeadEnd),
    ("bound", Prune::Bound),
];
const BOOLEANS: [(&str, bool); 6] =
    [("true", true), ("false", false), ("yes", true), ("no", false), ("on", true), ("off", false)];

const SYNTAX_HELP: &str =
    "write a key and its value on each line, such as `order: random` or `prune: [reach, parity]`";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Order,
    Prune,
    Memo,
    Deepen,
    Unmark,
}

/// Parses `source` as the variant `name`. An omitted key keeps its value in `naive`.
pub fn parse_variant(name: &str, source: &Arc<Source>) -> Result<Variant, Vec<Diagnostic>> {
    let make_error = |problem: &str| {
        Err(vec![Diagnostic::new_error(format!("\"{}\" {problem}", source.name)).with_help(SYNTAX_HELP)])
    };
    if exceeds_max_depth(&source.text) {
        return Err(vec![
            Diagnostic::new_error(format!("\"{}\": {}", source.name, format_depth_error()))
                .with_help(SYNTAX_HELP),
        ]);
    }
    let mut visitor = VariantVisitor {
        source,
        variant: Variant { name: name.into(), ..Variant::new_naive() },
        seen_keys: HashSet::new(),
        key_range: 0..0,
        errors: Vec::new(),
    };
    let mut documents = serde_yaml::Deserializer::from_str(&source.text);
    match documents.next().map(|document| document.deserialize_map(&mut visitor)) {
        Some(Err(error)) => Err(vec![visitor.diagnose_yaml_error(&error)]),
        _ if !visitor.errors.is_empty() => Err(visitor.errors),
        _ if visitor.seen_keys.is_empty() => make_error("is empty: it sets no key of a variant"),
        _ if documents.next().is_some() => make_error("contains more than one YAML document"),
        _ => Ok(visitor.variant),
    }
}

fn exceeds_max_depth(text: &str) -> bool {
    let mut code = text.lines().flat_map(|line| line.bytes().take_while(|&byte| byte != b'#'));
    let mut depth = 0usize;
    code.any(|byte| {
        depth = match byte {
            b'[' | b'{' => depth + 1,
            b']' | b'}' => depth.saturating_sub(1),
            _ => depth,
        };
        depth > MAX_DEPTH
    })
}

fn find_value<T: Copy>(word: &str, table: &[(&str, T)]) -> Option<T> {
    table.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|&(_, value)| value)
}

struct VariantVisitor<'a> {
    source: &'a Arc<Source>,
    variant: Variant,
    seen_keys: HashSet<Key>,
    /// The byte range of the last key that is a slice of the source.
    key_range: Range<usize>,
    errors: Vec<Diagnostic>,
}

impl VariantVisitor<'_> {
    /// The byte range of `word` if it is a slice of the source, or else that of its key.
    fn locate_word(&self, word: &str) -> Range<usize> {
        self.source.text.substr_range(word).map_or(self.key_range.clone(), Into::into)
    }

    fn add_error(&mut self, word: &str, message: String, note: &str, help: String) {
        let span = self.make_span(self.locate_word(word));
        self.errors.push(Diagnostic::new_error(message).with_label(&span, note).with_help(help));
    }

    fn make_span(&self, range: Range<usize>) -> Span {
        Span { source: self.source.clone(), range }
    }

    fn parse_name<T: Copy>(&mut self, word: &str, noun: &str, table: &[(&str, T)]) -> Option<T> {
        let word = word.trim();
        let value = find_value(word, table);
        if value.is_none() {
            let (message, note) = match word {
                "" => (format!("missing {noun}"), "expected a value"),
                _ => (format!("unknown {noun} `{}` in a variant", abbreviate_text(word)), "not recognized"),
            };
            let known_names = table.iter().map(|&(name, _)| name).collect();
            self.add_error(word, message, note, suggest_name(word, &format!("{noun}s"), known_names));
        }
        value
    }

    fn parse_boolean(&mut self, word: &str) -> bool {
        self.parse_name(word, "value", &BOOLEANS).unwrap_or_default()
    }

    /// Each of `scalars` may hold several names separated by commas, as in a spec.
    fn set_prunes(&mut self, scalars: &[Cow<str>]) {
        let words: Vec<&str> = scalars.iter().flat_map(|scalar| scalar.split(',')).map(str::trim).collect();
        if !matches!(words[..], [word] if word.eq_ignore_ascii_case("none")) {
            self.variant.prunes =
                words.iter().filter_map(|word| self.parse_name(word, "prune", &PRUNES)).collect();
        }
    }

    /// Diagnoses text that is not YAML, or that does not have a variant's structure.
    fn diagnose_yaml_error(&self, error: &serde_yaml::Error) -> Diagnostic {
        let text = &self.source.text;
        let start = error
            .location()
            .map(|location| location.index())
            .filter(|&offset| text.is_char_boundary(offset))
            .unwrap_or(0);
        let start = start.min(text.trim_end().len());
        let rest_of_line = text[start..].lines().next().unwrap_or_default();
        let help =
            if rest_of_line.starts_with('\t') { "YAML requires spaces here, not a tab" } else { SYNTAX_HELP };
        let error_text = error.to_string();
        let problem = error_text.split(" at line ").next().unwrap_or_default();
        Diagnostic::new_error(format!("\"{}\" is not a variant: invalid YAML or structure", self.source.name))
            .with_label(&self.make_span(start..start + rest_of_line.len()), abbreviate_text(problem))
            .with_help(help)
    }
}

impl<'text> Visitor<'text> for &mut VariantVisitor<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str("keys")
    }

    fn visit_map<Map: MapAccess<'text>>(self, mut map: Map) -> Result<(), Map::Error> {
        while let Some(word) = map.next_key_seed(Scalar)? {
            self.key_range = self.locate_word(&word);
            let Some(key) = self.parse_name(&word, "key", &KEYS) else {
                map.next_value::<IgnoredAny>()?;
                continue;
            };
            if !self.seen_keys.insert(key) {
                self.add_error(
                    &word,
                    format!("duplicate key `{word}`"),
                    "second occurrence",
                    "remove one of the two".into(),
                );
            }
            match key {
                Key::Order => {
                    let order = self.parse_name(&map.next_value_seed(Scalar)?, "order", &ORDERS);
                    self.variant.order = order.unwrap_or(MoveOrder::Written);
                }
                Key::Prune => self.set_prunes(&map.next_value_seed(ScalarList)?),
                Key::Memo => self.variant.memo = self.parse_boolean(&map.next_value_seed(Scalar)?),
                Key::Deepen => self.variant.deepen = self.parse_boolean(&map.next_value_seed(Scalar)?),
                Key::Unmark => self.variant.unmark = self.parse_boolean(&map.next_value_seed(Scalar)?),
            }
        }
        Ok(())
    }
}

/// Deserializes a scalar, borrowed from the source where possible.
struct Scalar;

impl<'text> DeserializeSeed<'text> for Scalar {
    type Value = Cow<'text, str>;

    fn deserialize<D: Deserializer<'text>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'text> Visitor<'text> for Scalar {
    type Value = Cow<'text, str>;

    fn expecting(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str("a scalar")
    }

    fn visit_borrowed_str<E: Error>(self, text: &'text str) -> Result<Self::Value, E> {
        Ok(text.into())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(text.to_owned().into())
    }
}

/// Deserializes null, one scalar or a sequence of scalars.
struct ScalarList;

impl<'text> DeserializeSeed<'text> for ScalarList {
    type Value = Vec<Cow<'text, str>>;

    fn deserialize<D: Deserializer<'text>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'text> Visitor<'text> for ScalarList {
    type Value = Vec<Cow<'text, str>>;

    fn expecting(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_borrowed_str<E: Error>(self, text: &'text str) -> Result<Self::Value, E> {
        Ok(vec![Scalar.visit_borrowed_str(text)?])
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(vec![Scalar.visit_str(text)?])
    }

    fn visit_seq<List: SeqAccess<'text>>(self, mut list: List) -> Result<Self::Value, List::Error> {
        std::iter::from_fn(|| list.next_element_seed(Scalar).transpose()).collect()
    }
}
