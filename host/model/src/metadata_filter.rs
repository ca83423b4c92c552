//! Which labels and annotations are copied from an original object to the copy that Pilotage makes of it.

use pilotage_crds::names;

/// These keys steer the hub, or would make a GitOps tool in the cluster claim the copy and then prune it.
const CONTROL_PREFIXES: [&str; 15] = [
    names::PLACEMENT,
    names::PLACEMENT_ALIAS,
    "kubectl.kubernetes.io/",
    "applyset.kubernetes.io/",
    "argocd.argoproj.io/",
    "kustomize.toolkit.fluxcd.io/",
    "helm.toolkit.fluxcd.io/",
    "fluxcd.io/",
    "app.kubernetes.io/managed-by",
    "helm.sh/",
    "meta.helm.sh/",
    "config.k8s.io/",
    "kapp.k14s.io/",
    "objectset.rio.cattle.io/",
    "pilotage.dev/",
];
/// These keys would make another controller issue a certificate into a Secret that the hub delivers.
const CERTIFICATE_PREFIXES: [&str; 3] = ["cert-manager.io/", "acme.cert-manager.io/", "kubernetes.io/tls-acme"];
/// These keys would make ExternalDNS publish the hosts a second time.
const DNS_PREFIX: &str = "external-dns.alpha.kubernetes.io/";

/// Argo CD tracks its objects by this label before version 3.
const ARGO_INSTANCE_LABEL: &str = "app.kubernetes.io/instance";

/// Leaves out the keys that would make another controller act on a copy.
#[derive(Clone, Copy, Debug)]
pub struct MetadataFilter {
    /// Whether the hub provides the object's certificates, so that cert-manager in the cluster must not.
    pub hub_issues_certificates: bool,
    /// Whether the hub publishes the object's hosts, so that ExternalDNS in the cluster must not.
    pub hub_publishes_dns: bool,
}

impl MetadataFilter {
    /// The filter for an object whose certificates and DNS both come from the hub.
    pub const STRICT: Self = Self { hub_issues_certificates: true, hub_publishes_dns: true };

    /// Whether the label or annotation with this key is copied.
    pub fn copies(self, key: &str) -> bool {
        let has_any = |prefixes: &[&str]| prefixes.iter().any(|prefix| key.starts_with(prefix));
        let repeats_hub = (self.hub_issues_certificates && has_any(&CERTIFICATE_PREFIXES))
            || (self.hub_publishes_dns && key.starts_with(DNS_PREFIX));
        key != ARGO_INSTANCE_LABEL && !has_any(&CONTROL_PREFIXES) && !repeats_hub
    }
}
