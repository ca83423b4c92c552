//! What the tenant has asked for, in a model simple enough to reason about without the planner.

use pilotage_crds::Kind;

pub(super) const CLUSTERS: [&str; 3] = ["a", "b", "c"];
pub(super) const GATEWAYS: [&str; 3] = ["api", "shop", "web"];
pub(super) const KEYS: [&str; 2] = ["key-1", "key-2"];
pub(super) const REGIONS: [&str; 3] = ["ap", "eu", "us"];

/// The tenant's desired state. Each array is in the order of [`CLUSTERS`], [`GATEWAYS`], [`Hook::ALL`] or [`KEYS`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Intent {
    pub(super) clusters: [Cluster; 3],
    pub(super) gateways: [Gateway; 3],
    pub(super) plugins: [Plugin; 4],
    pub(super) keys: [TlsSecret; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Cluster {
    pub(super) is_removed: bool,
    pub(super) region: usize,
    pub(super) taint: Option<Taint>,
    pub(super) fails_probes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Taint {
    NoSchedule,
    NoExecute,
    Malformed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Gateway {
    pub(super) exists: bool,
    pub(super) annotation: Annotation,
    /// The index in [`KEYS`] of the Secret of the gateway's [`Listener::Own`], if it has that listener.
    pub(super) own_key: Option<usize>,
    pub(super) has_issued: bool,
    pub(super) policies: [Option<Policy>; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Annotation {
    #[default]
    Absent,
    Selects(Regions),
    Malformed,
}

/// A set of regions, with one bit for each of [`REGIONS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Regions(pub(super) u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Listener {
    Plain,
    /// The listener names one of the tenant's Secrets.
    Own,
    /// The listener names a Secret that never exists, so the certificate hook provides its certificate.
    Issued,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hook {
    Placement,
    Transform,
    Certificate,
    Health,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Policy {
    /// A policy without code. A placement stays within these regions. The other hooks ignore the regions, and remove
    /// nothing.
    BuiltIn(Regions),
    /// A CEL policy. Outside these regions, the gateway is not placed, has no TLS listeners or has no weight, depending
    /// on the hook. The certificate hook asks for a wildcard.
    Cel(Regions),
    /// A policy that calls the hook's plugin, with the same effect as `BuiltIn`.
    Plugin(Regions),
    /// A placement on the one cluster that scores best.
    Best,
    Broken(Defect),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Defect {
    Syntax,
    MissingKey,
    WrongType,
    /// The policy's result is well-formed, but the host must refuse it.
    Forbidden,
    NoSuchPlugin,
    /// The policy has parameters that the plugin refuses.
    Params,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Plugin {
    #[default]
    Absent,
    Valid,
    /// The plugin traps in the placement hook, and has no other hook.
    Traps,
    NotPushed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum TlsSecret {
    #[default]
    Absent,
    Version(usize),
    /// The Secret's data is not a certificate.
    Invalid,
}

impl Regions {
    pub(super) const ALL: Self = Self(0b111);

    pub(super) fn has(self, region: usize) -> bool {
        self.0 & (1 << region) != 0
    }

    pub(super) fn names(self) -> Vec<&'static str> {
        (0..REGIONS.len()).filter(|region| self.has(*region)).map(|region| REGIONS[region]).collect()
    }
}

impl Listener {
    pub(super) const ALL: [Self; 3] = [Self::Plain, Self::Own, Self::Issued];

    pub(super) fn name(self) -> &'static str {
        ["plain", "own", "issued"][self as usize]
    }
}

impl Hook {
    pub(super) const ALL: [Self; 4] = [Self::Placement, Self::Transform, Self::Certificate, Self::Health];

    pub(super) fn kind(self) -> Kind {
        [Kind::PlacementPolicy, Kind::TransformPolicy, Kind::CertificatePolicy, Kind::DNSHealthCheck][self as usize]
    }

    /// The name of the hook's Plugin, and of the example that the Plugin runs.
    pub(super) fn plugin(self) -> &'static str {
        ["in-regions", "remap-ports", "wildcards", "panic-threshold"][self as usize]
    }
}

impl Gateway {
    pub(super) fn has(&self, listener: Listener) -> bool {
        self.exists && [true, self.own_key.is_some(), self.has_issued][listener as usize]
    }
}

impl Intent {
    /// A cluster in each region, and no gateway, policy, plugin or key.
    pub(super) fn bare() -> Self {
        Self { clusters: std::array::from_fn(|region| Cluster { region, ..Cluster::default() }), ..Self::default() }
    }

    /// Every gateway is on every cluster, with all of its listeners.
    pub(super) fn fully_deployed() -> Self {
        let gateway = |index: usize| Gateway {
            exists: true,
            annotation: Annotation::Selects(Regions::ALL),
            own_key: Some(index % KEYS.len()),
            has_issued: true,
            policies: [Some([Policy::BuiltIn, Policy::Cel, Policy::Plugin][index](Regions::ALL)); 4],
        };
        let keys = std::array::from_fn(TlsSecret::Version);
        Self { gateways: std::array::from_fn(gateway), plugins: [Plugin::Valid; 4], keys, ..Self::bare() }
    }

    /// Whether a hook of a gateway fails, because of its policy or of the plugin that the policy calls.
    pub(super) fn is_broken(&self, gateway: usize, hook: Hook) -> bool {
        match self.gateways[gateway].policies[hook as usize] {
            Some(Policy::Plugin(_)) => self.plugins[hook as usize] != Plugin::Valid,
            policy => matches!(policy, Some(Policy::Broken(_))),
        }
    }
}

/// The index of a name in a list such as [`CLUSTERS`].
pub(super) fn index_of(names: &[&str], name: &str) -> Option<usize> {
    names.iter().position(|known| *known == name)
}
