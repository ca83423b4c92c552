//! A model of a gateway's revision that shares no code with the planner: a few settings, each good or wrong.

use std::fmt;

use pilotage_crds::{Kind, names};
use pilotage_tests::world::{items, text};
use serde_json::{Value, json};

pub(super) const TENANT: &str = "rollouts";
pub(super) const CLUSTERS: [&str; 4] = ["a", "b", "c", "d"];

/// Something about a gateway that one edit of one object can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Setting {
    /// The class in the clusters. No cluster has the wrong one.
    Class,
    /// The namespace in the clusters. The wrong one has no routes.
    Namespace,
    /// The port of the main listener. The data planes refuse the wrong one.
    Port,
    /// The hostname of the main listener. No route has the wrong one.
    Hostname,
    /// The port of a second listener, which a gateway lacks at first. The data planes refuse the wrong one.
    ExtraListener,
    /// An annotation of the Gateway. The wrong one breaks requests and changes no status, so only a probe can tell.
    Annotation,
    /// A field that the tenant's TransformPolicy sets and the data planes need. The mistake is to delete the policy.
    Transform,
    /// A field that a shared TransformPolicy sets. The data planes refuse the wrong value.
    SharedTransform,
}

/// Which of a setting's [values](Setting::values) a revision has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Choice {
    #[default]
    First,
    Second,
    Wrong,
}

/// A choice for each of [`Setting::ALL`]. Every gateway starts with the default.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Revision([Choice; 8]);

/// An object that a revision is made from. `fields` is `None` if the object must not exist.
pub(super) struct Source {
    pub(super) kind: Kind,
    pub(super) is_shared: bool,
    pub(super) fields: Option<Value>,
}

/// The host of a gateway's main listener, as long as nobody mistypes it.
pub(super) fn main_host(gateway: &str) -> String {
    Revision::default().host(gateway)
}

impl Setting {
    pub(super) const ALL: [Self; 8] = [
        Self::Class,
        Self::Namespace,
        Self::Port,
        Self::Hostname,
        Self::ExtraListener,
        Self::Annotation,
        Self::Transform,
        Self::SharedTransform,
    ];

    /// The value for each [`Choice`]. An empty value is absent.
    fn values(self) -> [&'static str; 3] {
        match self {
            Self::Class => ["envoy", "traefik", "treafik"],
            Self::Namespace => ["blue", "green", "empty"],
            Self::Port => ["8080", "8081", "80"],
            Self::Hostname => ["www", "www", "wwww"],
            Self::ExtraListener => ["", "9090", "90"],
            Self::Annotation => ["stable", "next", "retired"],
            Self::Transform => ["small", "large", ""],
            Self::SharedTransform => ["east", "west", "nowhere"],
        }
    }

    pub(super) fn has_second_choice(self) -> bool {
        self.values()[0] != self.values()[1]
    }

    /// Reads the setting's value from a delivered Gateway.
    fn read(self, gateway: &Value) -> String {
        let (metadata, spec) = (&gateway["metadata"], &gateway["spec"]);
        let port = |index: usize| spec["listeners"][index]["port"].as_u64().map(|port| port.to_string());
        match self {
            Self::Class => text(&spec["gatewayClassName"]).into(),
            Self::Namespace => text(&metadata["namespace"]).into(),
            Self::Port => port(0).unwrap_or_default(),
            Self::Hostname => text(&spec["listeners"][0]["hostname"]).split('.').next().unwrap_or_default().into(),
            Self::ExtraListener => port(1).unwrap_or_default(),
            Self::Annotation => text(&metadata["annotations"]["backend"]).into(),
            Self::Transform => text(&spec["infrastructure"]["annotations"]["size"]).into(),
            Self::SharedTransform => text(&spec["infrastructure"]["labels"]["subnet"]).into(),
        }
    }
}

impl Revision {
    /// Reads the revision in a Delivery.
    pub(super) fn delivered(delivery: &Value) -> Self {
        let gateway = items(&delivery["spec"]["objects"]).first().expect("a Delivery has a Gateway");
        Self(Setting::ALL.map(|setting| {
            let index = setting.values().iter().position(|value| *value == setting.read(gateway));
            let index = index.unwrap_or_else(|| panic!("no edit has asked for the {setting:?} of {gateway}"));
            [Choice::First, Choice::Second, Choice::Wrong][index]
        }))
    }

    pub(super) fn get(self, setting: Setting) -> Choice {
        self.0[setting as usize]
    }

    pub(super) fn with(mut self, setting: Setting, choice: Choice) -> Self {
        self.0[setting as usize] = choice;
        self
    }

    /// The setting that is wrong. A script makes one mistake at a time.
    pub(super) fn mistake(self) -> Option<Setting> {
        Setting::ALL.into_iter().find(|setting| self.get(*setting) == Choice::Wrong)
    }

    pub(super) fn is_wrong(self) -> bool {
        self.mistake().is_some()
    }

    /// Whether a cluster that has `before` gets more from this revision than a new listener or annotation.
    pub(super) fn disrupts(self, before: Self) -> bool {
        let mut changed = Setting::ALL.into_iter().filter(|setting| self.get(*setting) != before.get(*setting));
        changed.any(|setting| match setting {
            Setting::Annotation => false,
            Setting::ExtraListener => before.get(setting) != Choice::First,
            _ => true,
        })
    }

    fn value(self, setting: Setting) -> &'static str {
        setting.values()[self.get(setting) as usize]
    }

    fn host(self, gateway: &str) -> String {
        format!("{}.{gateway}.{TENANT}.test", self.value(Setting::Hostname))
    }

    fn listeners(self, gateway: &str) -> Value {
        let listener = |name, setting, host: String| {
            let port: u16 = self.value(setting).parse().ok()?;
            Some(json!({"name": name, "protocol": "HTTP", "port": port, "hostname": host}))
        };
        let extra = listener("extra", Setting::ExtraListener, format!("extra.{gateway}.{TENANT}.test"));
        listener("main", Setting::Port, self.host(gateway)).into_iter().chain(extra).collect()
    }

    /// The object on the hub that has a setting. It has the name of the gateway, and so does the gateway's class.
    pub(super) fn source(self, gateway: &str, setting: Setting) -> Source {
        let transform = |infrastructure: Value| {
            let patch = json!({"spec": {"infrastructure": infrastructure}});
            json!({"spec": {"targetSelector": {"matchLabels": {"name": gateway}}, "mergePatch": patch}})
        };
        let (kind, fields) = match setting {
            Setting::Class | Setting::Namespace => {
                let (class, namespace) = (self.value(Setting::Class), self.value(Setting::Namespace));
                (Kind::ConfigMap, Some(json!({"data": {"downstreamClass": class, "downstreamNamespace": namespace}})))
            }
            Setting::Port | Setting::Hostname | Setting::ExtraListener | Setting::Annotation => {
                let annotations = json!({names::PLACEMENT: "name", "backend": self.value(Setting::Annotation)});
                let metadata = json!({"labels": {"name": gateway}, "annotations": annotations});
                let spec = json!({"gatewayClassName": gateway, "listeners": self.listeners(gateway)});
                (Kind::Gateway, Some(json!({"metadata": metadata, "spec": spec})))
            }
            Setting::Transform => {
                let size = self.value(setting);
                (Kind::TransformPolicy, (!size.is_empty()).then(|| transform(json!({"annotations": {"size": size}}))))
            }
            Setting::SharedTransform => {
                (Kind::TransformPolicy, Some(transform(json!({"labels": {"subnet": self.value(setting)}}))))
            }
        };
        Source { kind, is_shared: setting == Setting::SharedTransform, fields }
    }

    /// The Gateway that a correct hub delivers for this revision.
    pub(super) fn rendered(self, gateway: &str) -> Value {
        let infrastructure = json!({
            "annotations": {"size": self.value(Setting::Transform)},
            "labels": {"subnet": self.value(Setting::SharedTransform)},
        });
        json!({
            "metadata": {
                "namespace": self.value(Setting::Namespace),
                "annotations": {"backend": self.value(Setting::Annotation)},
            },
            "spec": {
                "gatewayClassName": self.value(Setting::Class),
                "listeners": self.listeners(gateway),
                "infrastructure": infrastructure,
            },
        })
    }
}

/// Shows the settings that differ from the first revision.
impl fmt::Debug for Revision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings = Setting::ALL.map(|setting| (setting, self.get(setting)));
        f.debug_map().entries(settings.into_iter().filter(|(_, choice)| *choice != Choice::First)).finish()
    }
}
