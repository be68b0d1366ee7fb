//! `:watch`: a full-screen view that steps through the trace of a search.

mod keys;
mod replay;
mod terminal;
mod view;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use gridwalk::render::TextStyle;
use gridwalk::render::text::scene::Scene;
use gridwalk::{Control, Diagnostic, Event, Job, LoadError, Source, Trace};

use keys::Action;
use replay::Replay;
use terminal::Terminal;
use view::View;

use super::session::{LastQuery, PROMPT_SOURCE_NAME, Session};

/// The initial event limit. Stepping past the limit multiplies it by `GROWTH_FACTOR`, up to
/// `MAX_EVENT_LIMIT`.
const INITIAL_EVENT_LIMIT: usize = 100_000;
const GROWTH_FACTOR: usize = 4;
const MAX_EVENT_LIMIT: usize = 1_600_000;

/// The playback speeds, in events per second.
const SPEEDS: [u32; 10] = [1, 2, 5, 10, 20, 50, 200, 1_000, 10_000, 100_000];
const INITIAL_SPEED_INDEX: usize = 2;
/// The time between frames.
const FRAME_INTERVAL: Duration = Duration::from_millis(25);

pub fn run_watch_command(session: &mut Session, query: &str) -> io::Result<()> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return session.report_error("`:watch` needs a terminal", "`trace QUERY` prints the same steps");
    }
    let mut interpreter = session.interpreter.clone();
    // Only under `trace` may an unsound variant run. Errors are reported for the query as typed.
    let load = |control: &Control| {
        let traced = interpreter.load(Source::new(PROMPT_SOURCE_NAME, format!("trace {query}")), control);
        traced.or_else(|_| {
            interpreter = session.interpreter.clone();
            interpreter.load(Source::new(PROMPT_SOURCE_NAME, query), control)
        })
    };
    let Ok(program) = session.console.run_loader(load) else { return Ok(()) };
    let ([job], true) = (&program.jobs[..], interpreter.has_same_settings(&session.interpreter)) else {
        return session.report_error("`:watch` takes one query and nothing else", "try `:watch count`");
    };
    program.warnings.iter().for_each(|warning| session.console.report_diagnostic(warning));
    let record_initial_trace = |control: &Control| {
        record_trace(job, INITIAL_EVENT_LIMIT, control).map_err(|error| LoadError::Bad(vec![error]))
    };
    if let Ok(trace) = session.console.run_loader(record_initial_trace)
        && !session.console.is_interrupted()
    {
        session.last_query = Some(LastQuery { job: job.clone(), final_settings: interpreter });
        session.console.clear_last_answer();
        if let Err(error) = run_viewer(job, trace, session.console.get_control(), session.style.has_color) {
            session.console.report_diagnostic(&error);
        }
    }
    Ok(())
}

/// Displays `trace` until the user quits.
fn run_viewer(job: &Job, trace: Trace, control: &Control, has_color: bool) -> Result<(), Diagnostic> {
    let mut viewer = Viewer {
        job,
        control,
        has_color,
        scene: Scene::new(job, &trace),
        replay: Replay::new(trace),
        event_limit: INITIAL_EVENT_LIMIT,
        speed_index: INITIAL_SPEED_INDEX,
        playback_time: None,
        notice: "",
        terminal: Terminal::open().map_err(build_terminal_error)?,
    };
    viewer.replay.step_forward();
    viewer.run_event_loop()
}

fn record_trace(job: &Job, event_limit: usize, control: &Control) -> Result<Trace, Diagnostic> {
    if !job.has_search() {
        return Err(
            Diagnostic::new_error("this query has no search to watch").with_help("try `:watch count`")
        );
    }
    job.record_trace(event_limit, control)
}

fn build_terminal_error(error: io::Error) -> Diagnostic {
    Diagnostic::new_error(format!("cannot use the terminal: {error}"))
}

struct Viewer<'a> {
    job: &'a Job,
    control: &'a Control,
    has_color: bool,
    scene: Scene<'a>,
    replay: Replay,
    /// The event limit of the current trace.
    event_limit: usize,
    /// An index into `SPEEDS`.
    speed_index: usize,
    /// During playback, the time up to which events have been applied. `None` while paused.
    playback_time: Option<Instant>,
    /// A status message about the last action, or an empty string.
    notice: &'static str,
    terminal: Terminal,
}

impl Viewer<'_> {
    fn run_event_loop(&mut self) -> Result<(), Diagnostic> {
        let mut needs_redraw = true;
        while self.control.check_stop().is_ok() {
            if needs_redraw || self.terminal.is_resized() {
                self.draw_frame()?;
            }
            let action = self.terminal.poll_action(FRAME_INTERVAL).map_err(build_terminal_error)?;
            needs_redraw = action.is_some() || self.playback_time.is_some();
            match action {
                Some(Action::Quit) => break,
                Some(action) => self.apply_action(action)?,
                None => self.advance_playback()?,
            }
        }
        Ok(())
    }

    fn apply_action(&mut self, action: Action) -> Result<(), Diagnostic> {
        let is_solution = |replay: &Replay| matches!(replay.get_last_event(), Some(Event::Solution { .. }));
        let was_playing = self.playback_time.take().is_some();
        self.notice = "";
        match action {
            Action::Forward => self.step_forward_until(|_| true)?,
            Action::Back => self.step_back_until(|_| true),
            Action::PlayOrPause => self.playback_time = (!was_playing).then(Instant::now),
            Action::Faster | Action::Slower => {
                let index =
                    if action == Action::Faster { self.speed_index + 1 } else { self.speed_index.max(1) - 1 };
                self.speed_index = index.min(SPEEDS.len() - 1);
                self.playback_time = was_playing.then(Instant::now);
            }
            Action::NextSolution => self.step_forward_until(is_solution)?,
            Action::PreviousSolution => {
                self.step_back_until(is_solution);
                if !is_solution(&self.replay) {
                    self.notice = "There is no earlier solution.";
                }
            }
            Action::OutOfSubtree => {
                let depth = self.replay.get_stack().len().max(1);
                self.step_forward_until(|replay| replay.get_stack().len() < depth)?;
            }
            Action::Start => self.step_back_until(|_| false),
            Action::End => self.step_forward_until(|_| false)?,
            Action::Quit => {}
        }
        Ok(())
    }

    /// Applies the events that are due at the current playback speed.
    fn advance_playback(&mut self) -> Result<(), Diagnostic> {
        let Some(since) = self.playback_time else { return Ok(()) };
        let period = Duration::from_secs(1) / SPEEDS[self.speed_index];
        let due_count = since.elapsed().div_duration_f64(period) as u32;
        if due_count > 0 {
            self.playback_time = Some(since + period * due_count);
            let target = self.replay.get_position() + due_count as usize;
            self.step_forward_until(|replay| replay.get_position() >= target)?;
        }
        Ok(())
    }

    fn step_back_until(&mut self, is_target: impl Fn(&Replay) -> bool) {
        while self.replay.get_position() > 1 && self.replay.step_back() && !is_target(&self.replay) {}
    }

    fn step_forward_until(&mut self, is_target: impl Fn(&Replay) -> bool) -> Result<(), Diagnostic> {
        while self.replay.step_forward() || self.extend_trace()? && self.replay.step_forward() {
            if is_target(&self.replay) {
                return Ok(());
            }
        }
        self.playback_time = None;
        Ok(())
    }

    /// Reruns the search with a larger event limit, and returns whether that gave more events. In raw mode
    /// Ctrl-C arrives as a key, so the search runs on another thread while this one polls for keys.
    fn extend_trace(&mut self) -> Result<bool, Diagnostic> {
        if !self.replay.get_trace().is_truncated || self.event_limit >= MAX_EVENT_LIMIT {
            return Ok(false);
        }
        self.notice = "Recording more steps… (q stops)";
        self.draw_frame()?;
        let (job, control, event_limit) = (self.job, self.control, self.event_limit * GROWTH_FACTOR);
        let trace = std::thread::scope(|scope| {
            let recording = scope.spawn(|| record_trace(job, event_limit, control));
            while !recording.is_finished() {
                if matches!(self.terminal.poll_action(FRAME_INTERVAL), Ok(Some(Action::Quit)) | Err(_)) {
                    control.interrupt();
                }
            }
            recording.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        self.notice = "";
        if control.check_stop().is_err() || trace.events.len() <= self.replay.get_position() {
            control.resume();
            return Ok(false);
        }
        self.event_limit = event_limit;
        self.playback_time = self.playback_time.map(|_| Instant::now());
        self.scene = Scene::new(job, &trace);
        self.replay.replace_trace(trace);
        Ok(true)
    }

    fn draw_frame(&mut self) -> Result<(), Diagnostic> {
        let state = if self.playback_time.is_some() { "playing" } else { "paused" };
        let playback_status = &format!("{state}, {}/s", SPEEDS[self.speed_index]);
        let notice = match (self.notice, self.replay.get_trace().is_truncated) {
            ("", _) if !self.replay.is_at_end() => "",
            ("", false) => "The search is over.",
            ("", true) if self.event_limit < MAX_EVENT_LIMIT => "The recording ends here; → records more.",
            ("", true) => "The search continues, but no more steps can be watched.",
            (notice, _) => notice,
        };
        let render = |width, height| {
            let text_style = TextStyle { has_color: self.has_color, width };
            View { job: self.job, replay: &self.replay, text_style, playback_status, notice }
                .render_lines(&mut self.scene, height)
        };
        self.terminal.draw_frame(render).map_err(build_terminal_error)
    }
}
