//! Keyword help, parsed from the tables of `docs/language.md` so that the two cannot differ.

use std::collections::HashSet;
use std::sync::LazyLock;

use serde::Serialize;

use crate::syntax::keywords::{self, Clause, get_first_word, is_word_character};

const TABLE_HEADER: &str = "| form | meaning | example |";

static ENTRIES: LazyLock<Vec<HelpEntry>> =
    LazyLock::new(|| parse_entries(include_str!("../../../docs/language.md")));

/// A row of a keyword table in the manual.
#[derive(Clone, Debug, Serialize)]
pub struct HelpEntry {
    /// The heading above the table.
    pub section: &'static str,
    /// The syntax, with placeholders in upper case.
    pub form: String,
    /// The description, in Markdown.
    pub meaning: &'static str,
    /// A spec that uses the form.
    pub example: String,
}

/// A heading of the manual.
#[derive(Clone, Debug, Serialize)]
pub struct HelpSection {
    /// The text of the heading.
    pub title: &'static str,
    /// The clause keywords that it introduces.
    pub keywords: Vec<&'static str>,
}

/// Returns every keyword, starting with those that begin a clause.
pub fn list_keywords() -> impl Iterator<Item = &'static str> {
    keywords::list_keywords()
}

/// Returns the clause keywords, grouped by the first section of the manual that defines each.
pub fn list_help_sections() -> Vec<HelpSection> {
    let mut seen = HashSet::new();
    let sections = ENTRIES.chunk_by(|left, right| left.section == right.section).map(|entries| {
        let mut keywords: Vec<_> = entries.iter().map(|entry| get_first_word(&entry.form)).collect();
        keywords.retain(|&word| Clause::from_keyword(word).is_some() && seen.insert(word));
        HelpSection { title: entries[0].section, keywords }
    });
    sections.filter(|section| !section.keywords.is_empty()).collect()
}

/// Returns the entries for `word`, in any letter case. These are the entries with it in their form, or else
/// in their meaning, or else as their section, or else the first entry with it in its example.
pub fn find_keyword_help(word: &str) -> Vec<&'static HelpEntry> {
    if word.is_empty() {
        return Vec::new();
    }
    let word = word.to_lowercase();
    let has_word = |text: &str| text.split(|next| !is_word_character(next)).any(|other| other == word);
    let select_entries = |predicate: &dyn Fn(&HelpEntry) -> bool| -> Vec<_> {
        ENTRIES.iter().filter(|entry| predicate(entry)).collect()
    };
    let matches_by_priority = [
        select_entries(&|entry| has_word(&entry.form)),
        select_entries(&|entry| entry.meaning.split('`').skip(1).step_by(2).any(has_word)),
        select_entries(&|entry| entry.section.eq_ignore_ascii_case(&word)),
        ENTRIES.iter().find(|entry| has_word(&entry.example)).into_iter().collect(),
    ];
    matches_by_priority.into_iter().find(|entries| !entries.is_empty()).unwrap_or_default()
}

fn parse_entries(manual: &'static str) -> Vec<HelpEntry> {
    let (mut entries, mut section, mut is_in_table) = (Vec::new(), "", false);
    for line in manual.lines() {
        section = line.strip_prefix("## ").unwrap_or(section);
        is_in_table = line == TABLE_HEADER || is_in_table && line.starts_with('|');
        if is_in_table
            && line != TABLE_HEADER
            && let [form, meaning, example] = line.split(" | ").collect::<Vec<_>>()[..]
        {
            let parse_code = |cell: &str| cell.trim_matches(['|', ' ', '`']).replace(r"\|", "|");
            entries.push(HelpEntry {
                section,
                form: parse_code(form),
                meaning,
                example: parse_code(example),
            });
        }
    }
    entries
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::keywords::CLAUSES;

    #[test]
    fn every_keyword_has_an_entry() {
        let missing: Vec<_> = list_keywords().filter(|word| find_keyword_help(word).is_empty()).collect();
        assert!(missing.is_empty(), "the manual has no row for {missing:?}");
    }

    #[test]
    fn every_clause_is_in_a_section() {
        let listed: Vec<_> = list_help_sections().into_iter().flat_map(|section| section.keywords).collect();
        let missing: Vec<_> = CLAUSES.iter().filter(|clause| !listed.contains(&clause.keyword)).collect();
        assert!(missing.is_empty(), "{missing:?}");
    }

    #[test]
    fn an_example_has_no_markdown_escapes() {
        let example = &find_keyword_help("fence").last().unwrap().example;
        assert!(example.ends_with("count fence (0, 0)|(0, 1) expect 1"), "{example}");
    }
}
