//! Spelling suggestions by edit distance (optimal string alignment).

/// A longer word is not a typo, and would be slow to compare.
const MAX_WORD_BYTES: usize = 64;

/// Returns the candidate with the smallest case-insensitive edit distance from `word`.
///
/// The distance is at most 1, or 2 for more than 6 characters. The first candidate wins a tie.
pub fn find_closest_match<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > MAX_WORD_BYTES {
        return None;
    }
    let word = word.to_lowercase();
    let character_count = word.chars().count();
    let measure_distance = |candidate: &str| {
        let max_distance = match character_count.max(candidate.chars().count()) {
            0..=1 => 0,
            2..=6 => 1,
            _ => 2,
        };
        let distance = strsim::osa_distance(&word, &candidate.to_lowercase());
        (distance <= max_distance).then_some(distance)
    };
    candidates
        .into_iter()
        .filter(|candidate| candidate.len() <= MAX_WORD_BYTES)
        .filter_map(|candidate| Some((measure_distance(candidate)?, candidate)))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_within_the_maximum_distance_are_suggested() {
        assert_eq!(find_closest_match("lenght", ["left", "length"]), Some("length"));
        assert_eq!(find_closest_match("W", ["c", "w"]), Some("w"));
        assert_eq!(find_closest_match("X", ["c", "w"]), None);
        assert_eq!(find_closest_match("banana", ["border"]), None);
    }
}
