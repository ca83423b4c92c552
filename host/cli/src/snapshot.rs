//! `pilotage snapshot`: prints the inputs of one gateway's decision, as manifests or as a test.

use anyhow::ensure;

use crate::flags::PreviewFlags;
use crate::output::{Exit, documents, eprint, print, print_refusal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The gateway, as NAME or NAMESPACE/NAME. Without --filename, it is read from the hub
    gateway: String,
    /// Print a test file, whose case expects the result that the gateway has now
    #[arg(long)]
    as_test: bool,
    /// With --as-test, expect these clusters instead, so that the test fails until the policy is mended
    #[arg(long, value_name = "CLUSTER,...", value_delimiter = ',', requires = "as_test")]
    expect: Option<Vec<String>>,
    #[command(flatten)]
    input: PreviewFlags,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let mut input = args.input.clone();
    input.live |= input.paths.is_empty();
    ensure!(
        !input.what_if.changes_clusters(),
        "a snapshot records the actual state; give --without, --address and --unhealthy to `plan -f` of it"
    );
    let (simulation, gateway) = input.load_gateway(&args.gateway)?;
    if !simulation.is_complete {
        simulation.findings(&[], |_| false).iter().for_each(eprint);
        return Ok(Exit::NoAnswer);
    }
    for cluster in args.expect.iter().flatten() {
        simulation.check_cluster(cluster)?;
    }
    let snapshot = simulation.snapshot(&gateway)?;
    simulation.findings(&[], |_| false).iter().for_each(eprint);
    print(&if args.as_test {
        documents([&snapshot.as_test(args.expect.as_deref())])
    } else {
        documents(&snapshot.documents)
    })?;
    Ok(if snapshot.is_faithful {
        Exit::Success
    } else {
        print_refusal(
            "the snapshot gives another result than its source, in which other gateways or zones have a say; compare `pilotage explain` of both",
        )
    })
}
