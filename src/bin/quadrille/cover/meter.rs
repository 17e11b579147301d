//! The progress line of a long search.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use quadrille::cover::Progress;

const DELAY: Duration = Duration::from_secs(1);
const STEPS: u64 = 1000;

/// Clones share the line, which appears when first needed.
#[derive(Clone, Default)]
pub(super) struct Meter(Arc<OnceLock<ProgressBar>>);

impl Meter {
    pub(super) fn show(&self, progress: &Progress) {
        if progress.elapsed < DELAY {
            return;
        }
        let bar = self.0.get_or_init(|| {
            let style = ProgressStyle::with_template("{elapsed:>3} [{bar:16}] {wide_msg}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
            ProgressBar::new(STEPS).with_style(style).with_elapsed(progress.elapsed)
        });
        let solutions = match progress.solutions.at_least() {
            few @ ..1_000_000_000_000 => HumanCount(few).to_string(),
            _ => {
                let digits = progress.solutions.digits();
                format!("{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1)
            }
        };
        let left = progress.time_left().map_or(f64::INFINITY, |left| left.as_secs_f64());
        bar.set_position((progress.share * STEPS as f64) as u64);
        bar.set_message(format!(
            "{:.1}% done, {solutions} solutions, {} left",
            100.0 * progress.share,
            roughly(left)
        ));
    }

    pub(super) fn hidden<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.0.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub(super) fn close(&self) {
        self.0.get().inspect(|bar| bar.finish_and_clear());
    }
}

/// A time in the unit that suits it.
pub(super) fn roughly(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    match UNITS.into_iter().find(|&(length, _)| seconds >= 2.0 * length) {
        Some((year, "years")) if seconds >= 1e6 * year => "over a million years".to_owned(),
        Some((length, unit)) => format!("about {:.0} {unit}", seconds / length),
        None if seconds < 2.0 => "a second or so".to_owned(),
        None => format!("about {seconds:.0} seconds"),
    }
}
