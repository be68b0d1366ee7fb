//! The help text for an unknown variant, key or value.

use crate::diagnostic::find_closest_match;

/// Suggests the member of `known_names` closest to `name`, or lists them all if none is close.
pub fn suggest_name(name: &str, plural_noun: &str, known_names: Vec<&str>) -> String {
    match find_closest_match(name, known_names.iter().copied()) {
        Some(closest) => format!("did you mean `{closest}`?"),
        None => format!("the {plural_noun} are {}", known_names.join(", ")),
    }
}
