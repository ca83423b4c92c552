//! Labels, annotations and generated names. Stored objects depend on every one, so none may change.

use sha2::{Digest, Sha256};

use crate::certificate_policy::IssuerReference;
use crate::key::Key;
pub use crate::kind::{GATEWAY_GROUP, GROUP};

/// The controller name of a hub that was given none.
pub const DEFAULT_CONTROLLER: &str = "kuadrant.io/traffic-controller";
/// The namespace of a hub that was given none.
pub const DEFAULT_HUB_NAMESPACE: &str = "pilotage-system";

/// Label that makes a Secret a cluster.
pub const CLUSTER: &str = "pilotage.dev/cluster";
/// Label that makes a Secret an Argo CD cluster, when its value is `cluster`.
pub const ARGO_SECRET_TYPE: &str = "argocd.argoproj.io/secret-type";
/// Annotation with a cluster's taints.
pub const TAINTS: &str = "pilotage.dev/taints";
/// The prefix of the annotations on a cluster's Secret that set its properties, whatever its agent reports.
pub const PROPERTY_PREFIX: &str = "property.pilotage.dev/";
/// Annotation on the Lease in which an agent reports its cluster's properties, as a JSON object of strings.
pub const PROPERTIES: &str = "pilotage.dev/properties";
/// The ConfigMap, in an agent's namespace, whose entries are properties of its cluster.
pub const PROPERTIES_CONFIG_MAP: &str = "pilotage-properties";
/// Label that, as `true`, lets every tenant's `paramsFrom` read a ConfigMap in the hub's namespace.
pub const PARAMS: &str = "pilotage.dev/params";
/// Annotation that removes a cluster whose Secret cannot be deleted.
pub const REMOVED: &str = "pilotage.dev/removed";
/// Annotation that gives a removed cluster a new mailbox when it is registered again.
pub const EPOCH: &str = "pilotage.dev/epoch";
/// Annotation on a mailbox with its cluster's labels and annotations, which outlast the cluster's Secret.
pub const REGISTRATION: &str = "pilotage.dev/registration";
/// Annotation on a mailbox with the time at which the hub found its cluster's Secret gone.
pub const MISSING_SINCE: &str = "pilotage.dev/missing-since";
/// The prefix of the annotation with which a recreated cluster Secret keeps the earlier Secret's mailbox.
pub const INHERITED_MAILBOX: &str = "pilotage.dev/mailbox-";
/// Label on a Namespace. `true` opens the shared clusters and zones to it, and `false` revokes them.
pub const TENANT: &str = "pilotage.dev/tenant";

/// Label on a hub's own Namespace, with that hub's [`Instance`].
pub const HUB: &str = "pilotage.dev/hub";
/// Annotation with the domains, comma-separated, that the admin grants a Namespace.
pub const DOMAINS: &str = "pilotage.dev/domains";
/// Annotation in which the hub tells a Namespace its subdomains of the shared zones.
pub const SUBDOMAINS: &str = "pilotage.dev/subdomains";
/// Label with a cluster's geo code.
pub const GEO: &str = "kuadrant.io/lb-attribute-geo-code";
/// Annotation with the addresses, comma-separated, that replace those that a cluster reports.
pub const ADDRESSES: &str = "pilotage.dev/addresses";
/// Annotation on a Gateway with the name of a wait that is to end.
pub const PROMOTE: &str = "pilotage.dev/promote";
/// Annotation on a Gateway with the name of a rollout that is to be taken back.
pub const UNDO: &str = "pilotage.dev/undo";
/// The key of the taint that takes a cluster out of DNS. No toleration overrides that.
pub const NO_TRAFFIC: &str = "pilotage.dev/no-traffic";
/// Annotation that lets a ManagedZone be deleted without its provider, leaving the records there.
pub const ABANDON: &str = "pilotage.dev/abandon";
/// Option of a listener's `tls`. With the value `Own`, the certificate hook skips the listener.
pub const CERTIFICATE: &str = "pilotage.dev/certificate";
/// Label on the Secrets that were issued for the hub.
pub const ISSUED: &str = "pilotage.dev/issued";
/// The Secret with the embedded CA, in the hub's namespace.
pub const CA_SECRET: &str = "pilotage-ca";
/// Annotation on the hub's Namespace that, as `true`, asks for a new embedded CA in place of a lost one.
pub const NEW_CA: &str = "pilotage.dev/new-ca";
/// Annotation with the id of an installation, on its CA's Secret and on its Namespace.
pub const INSTALLATION: &str = "pilotage.dev/installation";
/// The prefix of the id of an installation that existed before it had an id. It takes over ownership records that have
/// none.
pub const UPGRADED: &str = "upgraded-";
/// Annotation on an issued Secret with the time since which no gateway uses it.
pub const UNUSED_SINCE: &str = "pilotage.dev/unused-since";

/// Annotation with a Gateway's cluster selector.
pub const PLACEMENT: &str = "kuadrant.io/placement";
/// Another name for [`PLACEMENT`].
pub const PLACEMENT_ALIAS: &str = "kuadrant.io/gateway-cluster-label-selector";
/// Label on a policy or a Namespace. With the value `skip`, the webhook does not check it.
pub const ADMISSION: &str = "pilotage.dev/admission";
/// Annotation with the policies that a Gateway waits for.
pub const REQUIRES: &str = "pilotage.dev/requires";
/// Annotation on a Gateway with the domains that each namespace's ListenerSets may claim.
pub const LISTENER_DOMAINS: &str = "pilotage.dev/listener-domains";
/// Annotation on a Gateway. With the value `Deliver` its routes go to the clusters with it, and with `Ignore` they do not.
pub const ROUTES: &str = "pilotage.dev/routes";
/// Annotation on a cluster's Secret with the name by which Argo CD knows the cluster, if that is not the Secret's.
pub const ARGO_NAME: &str = "pilotage.dev/argocd-name";
/// Annotation that lets the agent take over an object for the Gateway that it names. On a Namespace of a shared cluster,
/// it lists the namespaces on the hub whose routes may go there.
pub const ADOPT: &str = "pilotage.dev/adopt";

/// Label with the [`Instance`] that made an object.
pub const INSTANCE: &str = "pilotage.dev/instance";
/// Label with the UID of the mailbox that an applied object came from.
pub const MAILBOX: &str = "pilotage.dev/mailbox";
/// Annotation with the hub object, `namespace/name`, that an object stands for.
pub const SOURCE: &str = "pilotage.dev/source";
/// Annotation with the Gateway, `namespace/name`, that a Secret in a mailbox was copied for.
pub const GATEWAY: &str = "pilotage.dev/gateway";
/// Annotation with a digest of what was last written.
pub const DIGEST: &str = "pilotage.dev/digest";

/// The name of the Lease and the RoleBinding in a mailbox, and of the ClusterRole that is bound.
pub const AGENT: &str = "pilotage-agent";
/// Annotation that the hub puts on the Lease of an agent that fell silent. A heartbeat removes it.
pub const SILENT: &str = "pilotage.dev/silent";
/// Annotation that is on the Lease from before the agent applies its first object until it has removed the last.
pub const OCCUPIED: &str = "pilotage.dev/occupied";
/// Annotation that the hub puts on the Lease of a removed cluster. An agent that has no objects then applies none.
pub const CLOSING: &str = "pilotage.dev/closing";
/// Annotation in which an agent asks about the gateways that it has and that have no Delivery, as `namespace/name,...`.
pub const UNDELIVERED: &str = "pilotage.dev/undelivered";
/// The most gateways that an agent asks about at once.
pub const MAX_UNDELIVERED: usize = 100;
/// Annotation in which the hub answers which of them it has withdrawn, as `namespace/name=Cause,...`.
pub const WITHDRAWN: &str = "pilotage.dev/withdrawn";

/// Annotation on the Lease of an agent that is a name server, with its public IP addresses or hostname, comma-separated.
pub const NAME_SERVER: &str = "pilotage.dev/name-server";
/// Annotation on that Lease with the leader's last [`LeaderBeat`](crate::LeaderBeat).
pub const LEADER: &str = "pilotage.dev/leader";
/// Label on the ConfigMaps in which an agent keeps its zones, with the name of that agent's credentials.
pub const ZONE_OF: &str = "pilotage.dev/zone-of";
/// kubectl's copy of an object, which for a Secret holds the data.
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

const DECISION_SUFFIX: &str = ".kuadrant.io/placement.decision";

/// The label that says a cluster was chosen.
pub fn decision_label(cluster: &str) -> String {
    format!("{cluster}{DECISION_SUFFIX}")
}

/// The cluster that a decision label names.
pub fn decided_cluster(label: &str) -> Option<&str> {
    label.strip_suffix(DECISION_SUFFIX)
}

/// Hashes a list of parts to 32 hex digits. Each part's length is hashed too, so moving a boundary changes the result.
pub fn digest<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.as_ref().len() as u64).to_be_bytes());
        hash.update(part);
    }
    hex::encode(&hash.finalize()[..16])
}

/// Cuts `text` to `limit` bytes. A text that is cut ends in a hash, so that different texts stay different.
pub fn shorten(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return text.to_owned();
    }
    let hash = &digest([text])[..16];
    let start = &text[..text.floor_char_boundary(limit.saturating_sub(hash.len() + 1))];
    format!("{}-{hash}", start.trim_end_matches(['-', '.', '_']))
}

/// The name of a gateway's Delivery. A namespace has no dots, so no two gateways share one.
pub fn delivery(gateway: &Key) -> String {
    shorten(&format!("{}.{}", gateway.namespace, gateway.name), 200)
}

/// The name of the DeliveryPart with this digest.
pub fn delivery_part(gateway: &Key, digest: &str) -> String {
    format!("{}-{digest}", delivery(gateway))
}

/// The start of the name of a delivered ReferenceGrant that opens a backend to routes.
pub const BACKEND_GRANT_PREFIX: &str = "pilotage-backend-";

/// The name of the mailbox's copy of the hub's Secret `source`, for one gateway.
pub fn secret_copy(gateway: &Key, source: &Key) -> String {
    format!("{}-{}", delivery(gateway), &digest([&source.namespace, &source.name])[..16])
}

/// The name of a ListenerSet's listener among all the listeners of its Gateway. `set` is the set's key on the hub.
pub fn set_listener(set: &Key, listener: &str) -> String {
    // The last two labels are always the set and the namespace, so no two sets can make one name.
    let name = if set.name.contains('.') {
        format!("{}-{}", set.name.replace('.', "-"), &digest([&set.name])[..16])
    } else {
        set.name.clone()
    };
    shorten(&format!("{listener}.{name}.{}", set.namespace), 253)
}

/// Whether this name is what [`set_listener`] gives a listener of this ListenerSet, unless it had to be shortened.
pub fn is_from_set(listener: &str, set: &Key) -> bool {
    listener.ends_with(&set_listener(set, ""))
}

/// Builds an object's name from a host and a hash of the host and `rest`.
fn after_host<'a>(host: &'a str, rest: impl IntoIterator<Item = &'a str>) -> String {
    format!("{}-{}", shorten(&host.replace('*', "wildcard"), 200), &digest([host].into_iter().chain(rest))[..16])
}

/// One installation of the hub, as named in ownership marks. It follows from the controller name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance(String);

impl Instance {
    /// The instance that has this controller name.
    pub fn new(controller_name: &str) -> Self {
        Self(digest([controller_name])[..10].to_owned())
    }

    /// The value of the [`INSTANCE`] label.
    pub fn id(&self) -> &str {
        &self.0
    }

    /// A label selector for this instance's objects.
    pub fn selector(&self) -> String {
        format!("{INSTANCE}={}", self.0)
    }

    /// The field manager of its hub and agents.
    pub fn field_manager(&self) -> String {
        format!("pilotage-{}", self.0)
    }

    /// The finalizer that it puts on its Gateways.
    pub fn finalizer(&self) -> String {
        format!("{GROUP}/hub-{}", self.0)
    }

    /// Whether this is the finalizer of another instance.
    pub fn is_other_finalizer(&self, finalizer: &str) -> bool {
        let id = finalizer.strip_prefix(GROUP).and_then(|rest| rest.strip_prefix("/hub-"));
        id.is_some_and(|id| id != self.0)
    }

    /// The name of a host's DNSRecord.
    pub fn record(&self, host: &str) -> String {
        after_host(host, [self.id()])
    }

    /// The name of the Secret, and of the Certificate, that has these sorted names from this issuer.
    pub fn certificate(&self, issuer: &IssuerReference, dns_names: &[String]) -> String {
        let rest = [self.id(), &issuer.group, &issuer.kind, &issuer.name]
            .into_iter()
            .chain(dns_names.iter().map(String::as_str));
        after_host(dns_names.first().map_or("none", String::as_str), rest)
    }

    /// The owner id of a zone within this hub's cluster. It contains no UID, so that it survives a restore.
    pub fn zone_owner(&self, zone: &Key) -> String {
        digest([&self.0, &zone.namespace, &zone.name])[..16].to_owned()
    }

    /// The mailbox of one registration. The agent's ServiceAccount on the hub has the same name.
    pub fn mailbox(&self, cluster: &Key, uid: &str, epoch: Option<&str>) -> String {
        let parts = [&self.0, &cluster.namespace, &cluster.name, uid];
        format!("pilotage-{}", &digest(parts.into_iter().chain(epoch))[..24])
    }
}

/// Whether this has the shape of [`Instance::mailbox`].
pub fn is_mailbox(namespace: &str) -> bool {
    namespace
        .strip_prefix("pilotage-")
        .is_some_and(|hash| hash.len() == 24 && hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
}
