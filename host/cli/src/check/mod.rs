//! `pilotage check`: tests an install, and gives the fix for each failure. It changes nothing: its only write is a dry
//! run.

mod access;
mod definitions;
mod fleet;
mod hub;
mod resolution;

use std::fmt::{Display, Write};
use std::net::SocketAddr;

use pilotage_crds::names::DEFAULT_HUB_NAMESPACE;
use serde::Serialize;
use serde_json::json;

use crate::flags::Connection;
use crate::install::InstalledHub;
use crate::output::{Exit, Format, indented};
use crate::runtime::block_on;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const UPGRADE: &str = "install this version, with `helm upgrade --install` or `pilotage manifests`";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The hub's namespace
    #[arg(short, long, visible_alias = "hub-namespace", default_value = DEFAULT_HUB_NAMESPACE)]
    namespace: String,
    /// The resolver through which to look for the zones [default: this machine's]
    #[arg(long, value_name = "IP:PORT")]
    resolver: Option<SocketAddr>,
    /// The output format
    #[arg(short, long, value_enum, default_value_t)]
    output: Format,
    #[command(flatten)]
    connection: Connection,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Ok,
    Warning,
    Failed,
}

#[derive(Serialize)]
struct CheckResult {
    check: &'static str,
    state: State,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    fix: Option<String>,
}

/// Collects the warnings and failures of one check.
struct CheckResults {
    check: &'static str,
    found: Vec<CheckResult>,
}

impl CheckResults {
    fn add(&mut self, state: State, message: impl Display, fix: impl Display) {
        self.found.push(CheckResult {
            check: self.check,
            state,
            message: message.to_string(),
            fix: Some(fix.to_string()),
        });
    }

    fn fail(&mut self, message: impl Display, fix: impl Display) {
        self.add(State::Failed, message, fix);
    }

    fn warn(&mut self, message: impl Display, fix: impl Display) {
        self.add(State::Warning, message, fix);
    }
}

/// Runs one check. `run_check` returns the message to show if it records no warning or failure.
async fn check(
    name: &'static str,
    run_check: impl AsyncFnOnce(&mut CheckResults) -> anyhow::Result<String>,
) -> Vec<CheckResult> {
    let mut results = CheckResults { check: name, found: Vec::new() };
    match run_check(&mut results).await {
        Ok(message) if results.found.is_empty() => {
            results.found.push(CheckResult { check: name, state: State::Ok, message, fix: None });
        }
        Ok(_) => {}
        Err(error) => {
            let is_denied = error.downcast_ref().is_some_and(pilotage_client::Error::is_denied);
            let fix = if is_denied { "run this with the platform-admin role" } else { "mend the other failures first" };
            results.fail(format_args!("{error:#}"), fix);
        }
    }
    results.found
}

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let results = block_on(run_checks(&args))?;
    let all_passed = results.iter().all(|result| result.state != State::Failed);
    args.output.print(&json!({"ok": all_passed, "checks": results}), || render_text(&results))?;
    Ok(if all_passed { Exit::Success } else { Exit::Failure })
}

async fn run_checks(args: &Args) -> anyhow::Result<Vec<CheckResult>> {
    let client = &args.connection.connect().await?;
    let (here, elsewhere): (Vec<_>, Vec<_>) =
        InstalledHub::list(client, None).await?.into_iter().partition(|hub| hub.key().namespace == args.namespace);
    let mut all = check("gateway-api", async |results| definitions::gateway_api(client, results).await).await;
    all.extend(check("crds", async |results| definitions::own(client, results).await).await);
    all.extend(check("version", async |results| Ok(hub::version(&args.namespace, &here, &elsewhere, results))).await);
    if let [hub] = &here[..] {
        all.extend(check("rbac", async |results| access::roles(client, hub, results).await).await);
        all.extend(check("hub", async |results| hub::running(client, hub, results).await).await);
        all.extend(check("classes", async |results| hub::classes(client, hub, results).await).await);
        all.extend(check("webhook", async |results| hub::webhook(client, hub, results).await).await);
        all.extend(check("zones", async |results| fleet::zones(client, hub, results).await).await);
        all.extend(check("dns", async |results| resolution::zones(client, hub, args.resolver, results).await).await);
        all.extend(check("agents", async |results| fleet::agents(client, hub, results).await).await);
    }
    Ok(all)
}

fn render_text(results: &[CheckResult]) -> String {
    let (mut out, margin) = (String::new(), " ".repeat(22));
    for CheckResult { check, state, message, fix } in results {
        let state = match state {
            State::Ok => "ok",
            State::Warning => "warning",
            State::Failed => "FAILED",
        };
        let _ = writeln!(out, "{state:9}{check:13}{}", indented(message, &margin));
        if let Some(fix) = fix {
            let _ = writeln!(out, "{margin}fix: {}", indented(fix, &margin));
        }
    }
    out
}
