//! Polls for a condition that cannot be watched.

use std::time::Duration;

use tokio::time::{Instant, sleep};

/// Calls `ask`, with growing pauses, until it returns a value. Returns `None` if `timeout` passes first.
pub(crate) async fn poll<T>(
    timeout: Duration,
    mut ask: impl AsyncFnMut() -> anyhow::Result<Option<T>>,
) -> anyhow::Result<Option<T>> {
    let (deadline, mut pause) = (Instant::now() + timeout, Duration::from_millis(50));
    loop {
        let answer = ask().await?;
        if answer.is_some() || Instant::now() >= deadline {
            return Ok(answer);
        }
        sleep(pause).await;
        pause = (pause * 2).min(Duration::from_secs(1));
    }
}
