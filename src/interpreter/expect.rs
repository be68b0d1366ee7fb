//! Checks an answer against the query's `expect`.

use num_bigint::BigUint;

use super::{Job, Task};
use crate::diagnostic::Diagnostic;
use crate::ir::{Answer, Finding, Question, Status, UNREACHED};
use crate::syntax::ast::ExpectedAnswer;

/// The value of a finished query that `expect` compares.
enum AnswerValue {
    Path,
    None,
    Number(BigUint),
    Cost(u64),
}

impl Job {
    /// The answer as `expect` reads it: `path`, `none` or a number. `None` if the query was stopped.
    pub fn answer_text(&self, answer: &Answer) -> Option<String> {
        Some(match self.get_answer_value(answer)? {
            AnswerValue::Path => "path".into(),
            AnswerValue::None => "none".into(),
            AnswerValue::Number(number) => number.to_string(),
            AnswerValue::Cost(cost) => self.cost_text(cost),
        })
    }

    /// Whether the query's `expect` holds; `None` if it has none, or was stopped.
    ///
    /// ```
    /// let job = &gridwalk::load("grid 3 x 3; count expect 11")?.jobs[0];
    /// let answer = job.answer(&Default::default())?;
    /// assert_eq!(job.meets_expectation(&answer), Some(false));
    /// assert_eq!(job.failed_expectation(&answer).unwrap().message(), "expected 11, but the answer is 12");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn meets_expectation(&self, answer: &Answer) -> Option<bool> {
        Some(match (&self.expected.as_ref()?.item, self.get_answer_value(answer)?) {
            (ExpectedAnswer::Path, AnswerValue::Path) | (ExpectedAnswer::None, AnswerValue::None) => true,
            (ExpectedAnswer::Number(text), AnswerValue::Number(number)) => matches_literal(text, number, 1),
            (ExpectedAnswer::Number(text), AnswerValue::Cost(cost)) => {
                matches_literal(text, cost.into(), self.puzzle.cost_model.get_unit())
            }
            _ => false,
        })
    }

    /// The error to report if the query has an `expect` that this finished answer fails.
    pub fn failed_expectation(&self, answer: &Answer) -> Option<Diagnostic> {
        if self.meets_expectation(answer)? {
            return None;
        }
        let expected = self.expected.as_ref()?;
        let expected_text = match &expected.item {
            ExpectedAnswer::Path => "path",
            ExpectedAnswer::None => "none",
            ExpectedAnswer::Number(text) => text,
        };
        let actual_text = self.answer_text(answer)?;
        let message = format!("expected {expected_text}, but the answer is {actual_text}");
        Some(Diagnostic::new_error(message).with_label(&expected.span, "this does not hold"))
    }

    /// Whether the query has an `expect`.
    pub fn has_expectation(&self) -> bool {
        self.expected.is_some()
    }

    /// The warning to report if the query has an `expect` and only unsound variants answered.
    pub fn diagnose_unchecked_expectation(&self) -> Option<Diagnostic> {
        let warning = Diagnostic::new_warning("no sound variant gave an answer, so `expect` was not checked");
        Some(warning.with_label(&self.expected.as_ref()?.span, "not checked"))
    }

    fn get_answer_value(&self, answer: &Answer) -> Option<AnswerValue> {
        let Task::Answer(query) = &self.task else { return None };
        Some(match &answer.finding {
            _ if answer.status != Status::Done => return None,
            Finding::Unknown => return None,
            Finding::Path(Some(path)) if matches!(query.question, Question::Optimum(_)) => {
                AnswerValue::Cost(path.cost)
            }
            Finding::Path(Some(_)) | Finding::Verdict(Ok(_)) => AnswerValue::Path,
            Finding::Path(None) | Finding::Verdict(Err(_)) => AnswerValue::None,
            &Finding::Listed(path_count) => AnswerValue::Number(path_count.into()),
            Finding::Count(count) => AnswerValue::Number(count.total.clone()),
            Finding::Heatmap(cells) => AnswerValue::Number(
                cells.iter().filter(|&path_count| *path_count != BigUint::ZERO).count().into(),
            ),
            Finding::Reach(cells) => {
                AnswerValue::Number(cells.iter().filter(|&&cost| cost != UNREACHED).count().into())
            }
        })
    }
}

/// Whether `amount / unit`, rounded to the number of decimals in `literal`, equals `literal`.
fn matches_literal(literal: &str, amount: BigUint, unit: u64) -> bool {
    let (integer_part, decimals) = literal.split_once('.').unwrap_or((literal, ""));
    let rounded = (amount * BigUint::from(10u8).pow(decimals.len() as u32) + unit / 2) / unit;
    format!("{integer_part}{decimals}").parse() == Ok(rounded)
}

#[cfg(test)]
mod tests {
    use super::matches_literal;

    #[test]
    fn a_number_is_compared_at_the_precision_of_the_literal() {
        let is_match = |literal| matches_literal(literal, 1_414_214u32.into(), 1_000_000);
        assert!(["1", "1.4", "1.41421", "1.4142140"].into_iter().all(is_match));
        assert!(!["2", "1.0", "1.42", "1.414213"].into_iter().any(is_match));
    }
}
