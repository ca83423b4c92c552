//! The flags that several commands share. The hub and the previews take the same flags with the same defaults, so that
//! they make the same decisions.

mod network;
mod plugin_limits;
mod plugin_sources;
pub(crate) mod plugin_transfer;
mod preview;
mod webhook;

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use pilotage_client::Client;
use pilotage_crds::{Key, Kind};
use pilotage_engine::cel;
use pilotage_model::Selector;
use pilotage_planner::Settings;

pub(crate) use self::network::{Egress, listen_address};
pub(crate) use self::plugin_limits::PluginLimits;
pub(crate) use self::plugin_sources::PluginSources;
pub(crate) use self::preview::{PreviewFlags, SimulatorFlags};
pub(crate) use self::webhook::Webhook;

/// Which API server to talk to.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Connection")]
pub(crate) struct Connection {
    /// The kubeconfig file [default: as for kubectl, or the Pod's account]
    #[arg(long, value_name = "FILE")]
    pub(crate) kubeconfig: Option<PathBuf>,
    /// The kubeconfig's context [default: its current one]
    #[arg(long, value_name = "NAME")]
    pub(crate) context: Option<String>,
}

impl Connection {
    pub(crate) async fn connect(&self) -> anyhow::Result<Client> {
        Ok(Client::connect(self.kubeconfig.as_deref(), self.context.as_deref()).await?)
    }
}

/// Which namespaces to list.
#[derive(Args, Clone, Debug)]
pub(crate) struct Scope {
    /// The tenant; for what is shared, the hub's namespace [default: the context's]
    #[arg(short, long)]
    namespace: Option<String>,
    /// Every namespace
    #[arg(short = 'A', long, conflicts_with = "namespace")]
    all_namespaces: bool,
}

impl Scope {
    /// Returns the namespace to list, or `None` for all namespaces.
    pub(crate) fn namespace<'a>(&'a self, client: &'a Client) -> Option<&'a str> {
        (!self.all_namespaces).then(|| self.namespace.as_deref().unwrap_or(client.default_namespace()))
    }
}

/// The flags that identify one installation of the hub.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Hub")]
pub(crate) struct Installation {
    /// Gateways are the hub's when their class names this controller
    #[arg(long, value_name = "NAME", default_value_t = Settings::default().controller_name)]
    controller_name: String,
    /// The namespace whose policies, plugins and clusters are shared
    #[arg(long, value_name = "NAMESPACE", default_value_t = Settings::default().hub_namespace)]
    hub_namespace: String,
    /// The namespace of the shared clusters, such as Argo CD's [default: the hub's]
    #[arg(long, value_name = "NAMESPACE")]
    cluster_namespace: Option<String>,
}

impl Installation {
    pub(crate) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.controller_name.clone_from(&self.controller_name);
        settings.hub_namespace.clone_from(&self.hub_namespace);
        settings.cluster_namespace.clone_from(&self.cluster_namespace);
        settings
    }
}

/// The flags that affect the planner's decisions.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Limits")]
pub(crate) struct DecisionFlags {
    /// The most clusters that one tenant can have
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_clusters)]
    max_clusters: usize,
    /// The longest name of a cluster; a decision label has room for 241 characters
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_cluster_name, value_parser = between(1, 241))]
    max_cluster_name: usize,
    /// The most that one cluster gets of one gateway
    #[arg(long, value_name = "SIZE", default_value_t = Settings::default().max_delivery_bytes, value_parser = size)]
    max_delivery_bytes: usize,
    /// The most that the hub holds of one tenant's objects and params
    #[arg(long, value_name = "SIZE", default_value_t = Settings::default().max_tenant_bytes, value_parser = size)]
    max_tenant_bytes: usize,
    /// The most that one tenant's Deliveries can have, over all clusters
    #[arg(long, value_name = "SIZE", default_value_t = Settings::default().max_tenant_delivery_bytes, value_parser = size)]
    max_tenant_delivery_bytes: usize,
    /// The most that one tenant's Deliveries to one shared cluster can have
    #[arg(long, value_name = "SIZE", default_value_t = Settings::default().max_tenant_cluster_bytes, value_parser = size)]
    max_tenant_cluster_bytes: usize,
    /// The most clusters of one tenant's own whose agent has never called
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_unseen_clusters)]
    max_unseen_clusters: usize,
    /// The most addresses of one host; the best are kept
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_endpoints, value_parser = between(1, 100))]
    max_endpoints: usize,
    /// Let tenants have zones and certificates only within their Namespace's pilotage.dev/domains
    #[arg(long, help_heading = "Hub")]
    require_domain_grants: bool,
    /// The most listeners that the ListenerSets of one gateway can have together
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_set_listeners, value_parser = between(0, 9000))]
    max_set_listeners: usize,
    /// Take only the Gateways with these labels
    #[arg(long, help_heading = "Hub", value_name = "SELECTOR")]
    gateway_selector: Option<Selector>,
    /// Take only the Gateways and tenants' zones in Namespaces with these labels
    #[arg(long, help_heading = "Hub", value_name = "SELECTOR")]
    namespace_selector: Option<Selector>,
    /// Serve a tenant's ManagedZone only if it names this hub's controller; for all but one hub on a cluster
    #[arg(long, help_heading = "Hub")]
    named_zones_only: bool,
    /// Refuse the clusters that tenants register in their own namespaces
    #[arg(long, help_heading = "Hub")]
    no_tenant_clusters: bool,
    /// A kind of policy that follows the Gateway that it targets, as RateLimitPolicy and AuthPolicy do. Repeatable
    #[arg(long = "attached-kind", help_heading = "Hub", value_name = "KIND.VERSION.GROUP/PLURAL")]
    attached_kinds: Vec<Kind>,
    /// The Secret whose URL is the Redis for rate limits: in the hub's namespace for shared clusters, else in the tenant's
    #[arg(long, help_heading = "Hub", value_name = "NAME", default_value_t = Settings::default().redis_secret)]
    redis_secret: String,
    /// The Limitador in each cluster that is pointed at the Redis of --redis-secret
    #[arg(long, help_heading = "Hub", value_name = "NAMESPACE/NAME", default_value_t = Settings::default().limitador, value_parser = key)]
    limitador: Key,
    #[command(flatten)]
    pub(crate) cel: CelLimits,
    #[command(flatten)]
    pub(crate) plugins: PluginLimits,
    #[command(flatten)]
    installation: Installation,
}

impl DecisionFlags {
    pub(crate) fn settings(&self) -> Settings {
        let mut settings = self.installation.settings();
        settings.max_endpoints = self.max_endpoints;
        settings.require_domain_grants = self.require_domain_grants;
        settings.max_set_listeners = self.max_set_listeners;
        settings.gateway_selector = self.gateway_selector.clone().unwrap_or_default();
        settings.namespace_selector = self.namespace_selector.clone().unwrap_or_default();
        settings.named_zones_only = self.named_zones_only;
        settings.tenant_clusters = !self.no_tenant_clusters;
        settings.attached_kinds.extend(&self.attached_kinds);
        settings.attached_kinds.sort();
        settings.attached_kinds.dedup();
        settings.redis_secret.clone_from(&self.redis_secret);
        settings.limitador.clone_from(&self.limitador);
        settings.max_clusters = self.max_clusters;
        settings.max_cluster_name = self.max_cluster_name;
        settings.max_delivery_bytes = self.max_delivery_bytes;
        settings.max_tenant_bytes = self.max_tenant_bytes;
        settings.max_tenant_delivery_bytes = self.max_tenant_delivery_bytes;
        settings.max_tenant_cluster_bytes = self.max_tenant_cluster_bytes;
        settings.max_unseen_clusters = self.max_unseen_clusters;
        settings
    }
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Limits")]
pub(crate) struct CelLimits {
    /// The longest CEL expression
    #[arg(long, value_name = "SIZE", default_value_t = cel::Limits::default().expression_bytes, value_parser = size)]
    max_expression_bytes: usize,
    /// The deepest CEL expression, up to 1024
    #[arg(long, value_name = "N", default_value_t = cel::Limits::default().nesting, value_parser = between(1, 1024))]
    max_expression_nesting: usize,
    /// The cost of one evaluation; a unit is about a nanosecond
    #[arg(long, value_name = "UNITS", default_value_t = cel::Limits::default().evaluation_cost)]
    cel_evaluation_budget: u64,
    /// The cost of all evaluations for one hook of one gateway
    #[arg(long, value_name = "UNITS", default_value_t = cel::Limits::default().decision_cost)]
    cel_decision_budget: u64,
    /// The values that one evaluation can make
    #[arg(long, value_name = "SIZE", default_value_t = cel::Limits::default().memory_bytes, value_parser = size)]
    cel_memory: usize,
}

impl CelLimits {
    pub(crate) fn engine(&self) -> cel::Cel {
        let limits = cel::Limits {
            expression_bytes: self.max_expression_bytes,
            nesting: self.max_expression_nesting,
            evaluation_cost: self.cel_evaluation_budget,
            decision_cost: self.cel_decision_budget,
            memory_bytes: self.cel_memory,
        };
        cel::Cel::new(limits)
    }
}

pub(crate) fn between(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=most)
}

/// Parses a number of bytes, with an optional Ki, Mi or Gi.
pub(crate) fn size(text: &str) -> Result<usize, String> {
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let factor = ["", "Ki", "Mi", "Gi"].iter().position(|known| *known == unit.trim().trim_end_matches('B'));
    let bytes =
        factor.zip(digits.parse::<usize>().ok()).and_then(|(power, number)| number.checked_mul(1 << (10 * power)));
    bytes.ok_or_else(|| "give a number of bytes, or one with Ki, Mi or Gi, as in 64Mi".to_owned())
}

/// Parses a duration. Zero is refused, and so is a duration long enough to overflow a clock.
pub(crate) fn time(text: &str) -> Result<humantime::Duration, String> {
    let allowed = Duration::from_millis(1)..=Duration::from_secs(365 * 24 * 60 * 60);
    let time = humantime::parse_duration(text).ok().filter(|time| allowed.contains(time));
    time.map(Into::into).ok_or_else(|| "give a time from 1ms to a year, as in 500ms, 30s or 2m".to_owned())
}

/// Parses an RFC 1123 label, which is what a namespace's or a Service's name must be.
pub(crate) fn dns_label(text: &str) -> Result<String, String> {
    let is_label = (1..=63).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-')
        && text.trim_matches('-') == text;
    is_label.then(|| text.to_owned()).ok_or_else(|| "give up to 63 lower-case letters, digits and inner dashes".into())
}

fn key(text: &str) -> Result<Key, String> {
    let key = Key::parse(text).filter(|key| !key.namespace.is_empty() && !key.name.is_empty());
    key.ok_or_else(|| "give a namespace, a / and a name".to_owned())
}

/// Parses `NAME=VALUE`.
pub(crate) fn pair(text: &str) -> Result<(String, String), String> {
    let pair = text.split_once('=').filter(|(name, _)| !name.is_empty());
    pair.map(|(name, value)| (name.to_owned(), value.to_owned()))
        .ok_or_else(|| "give a name, an = and a value".to_owned())
}

#[cfg(test)]
mod tests {
    use super::size;

    #[test]
    fn sizes_take_binary_units() {
        assert_eq!(
            ["10", "10B", "2Ki", "64MiB", "1 Gi"].map(|text| size(text).unwrap()),
            [10, 10, 2048, 64 << 20, 1 << 30]
        );
        assert!(["", "Mi", "-1", "1.5Mi", "1MB", "99999999999999999Gi"].iter().all(|text| size(text).is_err()));
    }
}
