//! Runs the rows of a scenario on all threads, and prints their answers in order.

use std::io::{self, Write};

use gridwalk::render::picture::RenderedAnswer;
use gridwalk::scenario::{Scenario, ScenarioSummary, Section, SectionSolver};
use gridwalk::{LoadError, Status};

use super::outcome::Outcome;
use super::runner::Console;

impl Console {
    /// `Err` is a failed write to standard output.
    pub fn run_scenario(&mut self, scenario: &Scenario) -> io::Result<Outcome> {
        let row_count = scenario.sections.iter().map(|section| section.rows.len()).sum();
        let mut summary = ScenarioSummary { row_count, ..ScenarioSummary::default() };
        let mut worst_outcome = Outcome::Success;
        for section in &scenario.sections {
            self.clear_last_answer();
            worst_outcome = worst_outcome.max(
                match self
                    .run_loader(|control| SectionSolver::new(section, control).map_err(LoadError::Stopped))
                {
                    Ok(solver) => self.run_section(section, &solver, &mut summary)?,
                    Err(outcome) => outcome,
                },
            );
            if worst_outcome == Outcome::Interrupted {
                break;
            }
        }
        self.printer.write_scenario_summary(&mut self.output, summary)?;
        self.output.flush()?;
        Ok(worst_outcome)
    }

    fn run_section(
        &mut self,
        section: &Section,
        solver: &SectionSolver,
        summary: &mut ScenarioSummary,
    ) -> io::Result<Outcome> {
        self.printer.write_header(&mut self.output, &section.build_header_job())?;
        let mut worst_outcome = Outcome::Success;
        for rows in section.rows.chunks(solver.get_batch_size(&self.control)) {
            let answers =
                self.run_task(|console, _| solver.solve_rows(rows, console.timeout, &console.control));
            for (row, answer) in rows.iter().zip(answers) {
                self.printer.write_scenario_row(&mut self.output, &section.job, row, &answer)?;
                if let Status::Stopped(stop) = answer.status {
                    worst_outcome = worst_outcome.max(stop.into());
                } else if let Some(mismatch) = section.diagnose_mismatch(row, &answer) {
                    self.output.flush()?;
                    self.report_diagnostic(&mismatch);
                    summary.mismatch_count += 1;
                    worst_outcome = worst_outcome.max(Outcome::ExpectationFailed);
                } else {
                    summary.match_count += 1;
                }
                if worst_outcome == Outcome::Interrupted {
                    return Ok(worst_outcome);
                }
                if section.rows.last().is_some_and(|last| std::ptr::eq(row, last)) {
                    self.last_answer =
                        Some(RenderedAnswer { answer: answer.into(), listed_paths: Vec::new() });
                }
            }
        }
        self.output.flush()?;
        Ok(worst_outcome)
    }
}
