//! `pilotage hub` and `pilotage agent`.

use pilotage_crds::Key;
use tokio::signal::unix::{SignalKind, signal};

use crate::flags::{Connection, Decisions, time};
use crate::output::Answer;

#[derive(clap::Args)]
pub(crate) struct HubArgs {
    /// How long an agent may be silent before its cluster takes no new gateways
    #[arg(long, value_name = "TIME", default_value = "90s", value_parser = time)]
    lease_period: humantime::Duration,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    decisions: Decisions,
}

#[derive(clap::Args)]
pub(crate) struct AgentArgs {
    /// The Secret that `pilotage cluster register` made for this agent
    #[arg(long, value_name = "NAME")]
    credentials: String,
    /// That Secret's namespace [default: the Pod's, or the context's]
    #[arg(short, long)]
    namespace: Option<String>,
    /// How often to tell the hub that the agent is alive
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = time)]
    heartbeat: humantime::Duration,
    /// The age at which to swap the token for a new one
    #[arg(long, value_name = "TIME", default_value = "24h", value_parser = time)]
    renew_token_after: humantime::Duration,
    #[command(flatten)]
    connection: Connection,
}

pub(crate) async fn hub(args: HubArgs) -> anyhow::Result<Answer> {
    let decisions = &args.decisions;
    let mut options =
        pilotage_hub::Options::new(decisions.settings(), decisions.cel.engine(), decisions.plugins.loader()?);
    options.lease_period = args.lease_period.into();
    until_signalled(pilotage_hub::run(args.connection.connect().await?, options)).await
}

pub(crate) async fn agent(args: AgentArgs) -> anyhow::Result<Answer> {
    let cluster = args.connection.connect().await?;
    let namespace = args.namespace.as_deref().unwrap_or(cluster.default_namespace());
    let mut options = pilotage_agent::Options::new(Key::new(namespace, args.credentials));
    options.heartbeat = args.heartbeat.into();
    options.renew_after = args.renew_token_after.into();
    until_signalled(pilotage_agent::run(cluster, options)).await
}

/// Neither keeps anything that matters in memory, so there is nothing to finish first.
async fn until_signalled(daemon: impl Future<Output = ()>) -> anyhow::Result<Answer> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    tokio::select! {
        () = daemon => {}
        _ = terminate.recv() => {}
        _ = interrupt.recv() => {}
    }
    Ok(Answer::Yes)
}
