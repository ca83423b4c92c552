//! The same rule under Extism, which a Python program drives and times.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pilotage_planner::evaluator::Choice;
use pilotage_tests::guests::built;
use serde_json::Value;

/// The result and the time of one call, in a new instance of a plugin that is already compiled.
pub(crate) struct Timed {
    pub(crate) version: String,
    pub(crate) choices: Vec<Choice>,
    /// The time of the call, without [`Self::python`].
    pub(crate) call: Duration,
    /// The time of a call with an empty fleet.
    pub(crate) empty_call: Duration,
    /// The time that the Python driver adds to a call.
    pub(crate) python: Duration,
}

pub(crate) fn time(input: &str) -> Result<Timed> {
    let python = std::env::var_os("EXTISM_PYTHON").context("EXTISM_PYTHON is not set; run `./dev bench plugin`")?;
    let folder = tempfile::tempdir()?;
    let files = ["plugin.wasm", "input.json"].map(|name| folder.path().join(name));
    std::fs::write(&files[0], built("filter-extism"))?;
    std::fs::write(&files[1], input)?;
    let driver = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/plugin/time_extism.py");
    let output = Command::new(python).arg(driver).args(&files).output().context("cannot start Python")?;
    ensure!(output.status.success(), "Extism failed: {}", String::from_utf8_lossy(&output.stderr));
    read(&serde_json::from_slice(&output.stdout)?).context("the driver's report is incomplete")
}

fn read(report: &Value) -> Option<Timed> {
    let time = |name: &str| report[name].as_f64().map(Duration::from_secs_f64);
    let choice = |choice: &Value| {
        Some(Choice { cluster: choice["cluster"].as_u64()? as u32, score: choice["score"].as_f64()?, weight: None })
    };
    let python = time("python")?;
    Some(Timed {
        version: report["version"].as_str()?.to_owned(),
        choices: report["choices"].as_array()?.iter().map(choice).collect::<Option<_>>()?,
        call: time("whole")?.checked_sub(python)?,
        empty_call: time("empty")?.checked_sub(python)?,
        python,
    })
}
