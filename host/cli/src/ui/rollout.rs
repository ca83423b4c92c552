//! What the page shows of a gateway's latest rollout.

use pilotage_crds::{Key, RolloutStatus, RolloutStep};
use serde::Serialize;

/// The rollout as the hub reports it, with the commands that apply to it.
#[derive(Serialize)]
pub(super) struct Rollout {
    #[serde(flatten)]
    status: RolloutStatus,
    commands: Vec<Command>,
}

#[derive(Serialize)]
struct Command {
    purpose: &'static str,
    line: String,
}

impl Rollout {
    pub(super) fn new(gateway: &Key, status: RolloutStatus) -> Self {
        let command = |purpose, verb: &str| Command {
            purpose,
            line: format!("pilotage rollout {verb} -n {} {}", gateway.namespace, gateway.name),
        };
        let mut commands = Vec::new();
        if status.waiting.as_ref().is_some_and(|wait| wait.name.is_some()) {
            let purpose = match status.step {
                RolloutStep::AwaitingApproval => "To approve it",
                RolloutStep::Failed => "To try again",
                _ => "To go on without waiting",
            };
            commands.push(command(purpose, "promote"));
        }
        if status.step != RolloutStep::Complete && !status.undo {
            commands.push(command("To take it back", "undo"));
        }
        Self { status, commands }
    }
}
