//! The calls to Route53's API, and the translation of their errors.

use std::error::Error as StdError;

use aws_sdk_route53::Client;
use aws_sdk_route53::error::{ProvideErrorMetadata, SdkError};
use aws_sdk_route53::types::{
    Change, ChangeBatch, ChangeStatus, HealthCheckConfig, HealthCheckType, HostedZone, HostedZoneConfig,
    ResourceRecordSet, RrType, Tag, TagResourceType,
};

use crate::ownership::Zone;
use crate::provider_check::ProviderCheck;
use crate::text::excerpt;
use crate::{Error, Result, ZoneInfo, name};

/// The most pages of one listing, in case a custom endpoint never ends it. At 300 record sets a page, this is nine
/// times Route53's default quota.
const MAX_PAGES: usize = 300;

pub(super) struct Api {
    pub(super) client: Client,
    pub(super) secrets: Vec<String>,
}

/// Route53's answer to a batch of changes.
pub(super) enum Submitted {
    /// Route53 accepted the batch. The change's id is given unless the change is already in sync.
    Accepted(Option<String>),
    Rejected(String),
}

impl Api {
    pub(super) async fn zone(&self, id: &str) -> Result<Option<(HostedZone, ZoneInfo)>> {
        let id = bare_id(id);
        if !(1..=32).contains(&id.len()) || !id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Ok(None);
        }
        let found = match self.client.get_hosted_zone().id(id).send().await {
            Err(error) if error.code() == Some("NoSuchHostedZone") => return Ok(None),
            found => found.map_err(|error| self.explain("GetHostedZone", &error))?,
        };
        let servers = found.delegation_set.iter().flat_map(|set| &set.name_servers);
        let mut name_servers: Vec<_> = servers.map(|server| name::normal(server)).collect();
        name_servers.sort();
        Ok(found.hosted_zone.map(|zone| (zone, ZoneInfo { id: id.to_owned(), name_servers })))
    }

    /// Finds the id of a hosted zone for `domain` whose caller reference starts with `prefix`.
    pub(super) async fn find_zone(&self, domain: &str, prefix: &str) -> Result<Option<String>> {
        let mut next_id = None;
        for _ in 0..MAX_PAGES {
            let request = self.client.list_hosted_zones_by_name().dns_name(domain).set_hosted_zone_id(next_id);
            let page = request.send().await.map_err(|error| self.explain("ListHostedZonesByName", &error))?;
            if let Some(zone) = page.hosted_zones.into_iter().find(|zone| zone.caller_reference.starts_with(prefix)) {
                return Ok(Some(zone.id));
            }
            if page.next_dns_name.is_none_or(|next| name::normal(&next) != domain) {
                return Ok(None);
            }
            next_id = page.next_hosted_zone_id;
        }
        Err(Error::Permanent(format!("Route53 has too many zones named {domain}; adopt one by its id")))
    }

    pub(super) async fn create_zone(&self, domain: &str, reference: &str, comment: &str) -> Result<Option<String>> {
        let request = self.client.create_hosted_zone().name(domain).caller_reference(reference);
        let request = request.hosted_zone_config(HostedZoneConfig::builder().comment(comment).build());
        let created = request.send().await.map_err(|error| self.explain("CreateHostedZone", &error))?;
        Ok(created.hosted_zone.map(|zone| zone.id))
    }

    pub(super) async fn delete_zone(&self, id: &str) -> Result<()> {
        match self.client.delete_hosted_zone().id(id).send().await {
            Err(error) if error.code() != Some("NoSuchHostedZone") => Err(self.explain("DeleteHostedZone", &error)),
            _ => Ok(()),
        }
    }

    /// Lists every record set of a zone. Also returns the number of requests that this took.
    pub(super) async fn sets(&self, id: &str) -> Result<(Vec<ResourceRecordSet>, usize)> {
        let mut sets = Vec::new();
        let mut request = self.client.list_resource_record_sets().hosted_zone_id(id);
        for pages in 1..=MAX_PAGES {
            let page = request.clone().send().await.map_err(|error| self.explain("ListResourceRecordSets", &error))?;
            sets.extend(page.resource_record_sets);
            if !page.is_truncated {
                return Ok((sets, pages));
            }
            request = request
                .set_start_record_name(page.next_record_name)
                .set_start_record_type(page.next_record_type)
                .set_start_record_identifier(page.next_record_identifier);
        }
        Err(Error::Permanent(format!("the hosted zone {id} is too large; delegate a smaller one to Pilotage")))
    }

    /// Reads the TXT set at `name`. If there is none, Route53 returns whichever set comes next.
    pub(super) async fn txt_set_at_or_after(&self, id: &str, name: &str) -> Result<Option<ResourceRecordSet>> {
        let request = self.client.list_resource_record_sets().hosted_zone_id(id).max_items(1);
        let page = request.start_record_name(name).start_record_type(RrType::Txt).send().await;
        Ok(page
            .map_err(|error| self.explain("ListResourceRecordSets", &error))?
            .resource_record_sets
            .into_iter()
            .next())
    }

    pub(super) async fn submit(&self, id: &str, changes: Vec<Change>) -> Result<Submitted> {
        let batch = ChangeBatch::builder().set_changes(Some(changes)).build().expect("the changes are set");
        match self.client.change_resource_record_sets().hosted_zone_id(id).change_batch(batch).send().await {
            Ok(accepted) => {
                let pending = accepted.change_info.filter(|info| info.status != ChangeStatus::Insync);
                Ok(Submitted::Accepted(pending.map(|info| info.id)))
            }
            Err(error) => {
                let explained = self.explain("ChangeResourceRecordSets", &error);
                match error.code() {
                    // An IAM policy can be scoped to names, so a denial may concern only one name in the batch.
                    Some("InvalidChangeBatch" | "InvalidInput" | "AccessDenied" | "AccessDeniedException") => {
                        Ok(Submitted::Rejected(explained.to_string()))
                    }
                    _ => Err(explained),
                }
            }
        }
    }

    pub(super) async fn is_in_sync(&self, change: &str) -> Result<bool> {
        match self.client.get_change().id(bare_id(change)).send().await {
            Ok(found) => Ok(found.change_info.is_some_and(|info| info.status == ChangeStatus::Insync)),
            // Route53 forgets a change only long after it is done.
            Err(error) if error.code() == Some("NoSuchChange") => Ok(true),
            Err(error) => Err(self.explain("GetChange", &error)),
        }
    }

    /// Lists the id and the caller reference of every health check of the account.
    pub(super) async fn checks(&self) -> Result<Vec<(String, String)>> {
        let (mut checks, mut marker) = (Vec::new(), None);
        for _ in 0..MAX_PAGES {
            let page = self.client.list_health_checks().set_marker(marker).send().await;
            let page = page.map_err(|error| self.explain("ListHealthChecks", &error))?;
            checks.extend(page.health_checks.into_iter().map(|check| (check.id, check.caller_reference)));
            if !page.is_truncated {
                return Ok(checks);
            }
            marker = page.next_marker;
        }
        Err(Error::Permanent("the account has too many health checks to list".into()))
    }

    /// Creates and tags a health check, and returns its id.
    pub(super) async fn create_check(&self, reference: &str, check: &ProviderCheck, zone: &Zone) -> Result<String> {
        let config = HealthCheckConfig::builder()
            .port(check.port.into())
            .request_interval(check.interval_seconds)
            .failure_threshold(check.failure_threshold);
        let config = match &check.request {
            Some(request) => config
                .r#type(if request.https { HealthCheckType::Https } else { HealthCheckType::Http })
                .set_enable_sni(request.https.then_some(true))
                .ip_address(&check.address)
                .fully_qualified_domain_name(&request.host)
                .resource_path(&request.path),
            None if check.address.parse::<std::net::IpAddr>().is_err() => {
                config.r#type(HealthCheckType::Tcp).fully_qualified_domain_name(&check.address)
            }
            None => config.r#type(HealthCheckType::Tcp).ip_address(&check.address),
        };
        let request = self.client.create_health_check().caller_reference(reference);
        let created = request.health_check_config(config.build().expect("the type is set")).send().await;
        let created = created.map_err(|error| self.explain("CreateHealthCheck", &error))?;
        let id = created.health_check.map(|check| check.id).unwrap_or_default();

        let host = check.request.as_ref().map_or(&zone.domain, |request| &request.host);
        let label = pilotage_crds::names::shorten(&format!("{host} at {}", check.address), 255);
        let tags = [("Name", &label), ("pilotage.dev/zone", &zone.domain), ("pilotage.dev/owner", &zone.owner)];
        let tags = tags.map(|(key, value)| Tag::builder().key(key).value(value).build());
        let request = self.client.change_tags_for_resource().resource_type(TagResourceType::Healthcheck);
        // The tags are only for people, so a check that lacks them is still used.
        if let Err(error) = request.resource_id(&id).set_add_tags(Some(tags.into())).send().await {
            tracing::warn!(id, error = %self.explain("ChangeTagsForResource", &error), "a health check has no tags");
        }
        Ok(id)
    }

    pub(super) async fn delete_check(&self, id: &str) -> Result<()> {
        match self.client.delete_health_check().health_check_id(id).send().await {
            Err(error) if error.code() != Some("NoSuchHealthCheck") => Err(self.explain("DeleteHealthCheck", &error)),
            _ => Ok(()),
        }
    }

    fn explain<E: ProvideErrorMetadata + StdError + 'static>(&self, action: &str, error: &SdkError<E>) -> Error {
        let status = error.raw_response().map(|response| response.status().as_u16());
        let Some(code) = error.code() else {
            let causes = || std::iter::successors(Some(error as &dyn StdError), |cause| (*cause).source());
            if let Some(refusal) = causes().find_map(|cause| cause.downcast_ref::<Error>()) {
                return refusal.clone();
            }
            let cause = match status {
                Some(status) => format!("the answer, with HTTP status {status}, is not Route53's"),
                None => self.redact(&causes().last().map(ToString::to_string).unwrap_or_default()),
            };
            return Error::Transient(format!("cannot call Route53's {action}: {cause}"));
        };
        let refused = format!("Route53 answers {action} with {}", self.redact(code));
        let detail = self.redact(error.message().unwrap_or("no details"));
        match code {
            "Throttling" | "ThrottlingException" | "PriorRequestNotComplete" | "HostedZoneAlreadyExists" => {
                Error::Transient(format!("{refused}; this will be tried again"))
            }
            "NoSuchHostedZone" => Error::Transient(format!("{refused}; the zone was deleted there")),
            "AccessDenied" | "AccessDeniedException" => {
                Error::Permanent(format!("{refused}; allow route53:{action} for these credentials"))
            }
            // AWS's message for a bad signature quotes the request with its session token, so it is left out.
            _ if matches!(status, Some(401 | 403)) || code.contains("Signature") || code.contains("Token") => {
                Error::Permanent(format!("{refused}; check the credentials, and renew them if they have expired"))
            }
            _ if status >= Some(500) => Error::Transient(format!("{refused}: {detail}")),
            _ => Error::Permanent(format!("{refused}: {detail}")),
        }
    }

    fn redact(&self, text: &str) -> String {
        excerpt(&self.secrets.iter().fold(text.to_owned(), |text, secret| text.replace(secret, "[hidden]")))
    }
}

/// Strips the `/hostedzone/` or `/change/` prefix from an id.
fn bare_id(id: &str) -> &str {
    id.rsplit('/').next().unwrap_or(id)
}
