//! Tests the Route53 provider on moto. Others wrote moto, so it does not share our mock's reading of the API.

use std::sync::Arc;

use anyhow::Result;

use crate::programs::{Daemon, command, free_address};
use crate::route53::{
    Hosted, Service, an_apex_is_an_alias_of_its_load_balancers, zones_are_created_once_and_deleted_only_when_ours,
};
use crate::suite::{as_step, installation_cases, own_cases, shared_cases};

#[tokio::test]
async fn route53_passes_the_suite_on_moto() -> Result<()> {
    let address = free_address();
    let mut moto = command("moto_server");
    moto.args(["--host", "127.0.0.1", "--port", &address.port().to_string()]);
    let moto = Arc::new(Daemon::start(moto, tempfile::tempdir()?, "Running on").await?);
    let zone = || Hosted::create(address, Service::Moto(moto.clone()));
    own_cases!(as_step, zone().await?);
    shared_cases!(as_step, zone().await?);
    installation_cases!(as_step, zone().await?);
    an_apex_is_an_alias_of_its_load_balancers(zone().await?).await?;
    crate::provider_checks::checks_come_and_go_with_their_records(zone().await?).await?;
    zones_are_created_once_and_deleted_only_when_ours(zone().await?).await
}
