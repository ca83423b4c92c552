//! Waits for something that no watch tells of.

use std::time::Duration;

use tokio::time::{Instant, sleep};

/// Asks until there is an answer, or gives `None` when the time is up.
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
