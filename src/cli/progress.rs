//! Progress bars, for work that keeps a user waiting.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(300);

/// Runs `work`, which tells how many bytes it has done and of how many. The bar shows only on a terminal.
pub(super) fn with_progress<T>(
    label: &'static str,
    work: impl FnOnce(&mut dyn FnMut(u64, Option<u64>)) -> T,
) -> T {
    let (started, mut bar) = (Instant::now(), None);
    let result = work(&mut |done, total| {
        if started.elapsed() > PROGRESS_DELAY {
            bar.get_or_insert_with(|| progress_bar(total).with_message(label))
                .set_position(done);
        }
    });
    bar.inspect(ProgressBar::finish_and_clear);
    result
}

/// The same for work that tells how many of `total` things it has done.
pub(super) fn with_counted_progress<T>(
    label: &'static str,
    total: u64,
    work: impl FnOnce(&mut dyn FnMut(u64)) -> T,
) -> T {
    let (started, mut bar) = (Instant::now(), None);
    let new_bar = || ProgressBar::new(total).with_style(style("{msg} {wide_bar} {pos} of {len}"));
    let result = work(&mut |done| {
        if started.elapsed() > PROGRESS_DELAY {
            bar.get_or_insert_with(|| new_bar().with_message(label))
                .set_position(done);
        }
    });
    bar.inspect(ProgressBar::finish_and_clear);
    result
}

fn progress_bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            "{msg} {wide_bar} {bytes} of {total_bytes}",
        ),
        None => (ProgressBar::no_length(), "{msg} {bytes}"),
    };
    bar.with_style(style(template))
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}
