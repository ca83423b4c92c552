//! Accounts and ClusterRoles.

use std::sync::LazyLock;

use pilotage_crds::Kind;
use serde_json::{Value, json};

use super::Release;
use super::values::{chart_file, is_set, offer};
use crate::fields::{items, text};

static ROLES: LazyLock<Value> = LazyLock::new(|| chart_file(include_str!("../../chart/files/roles.yaml")));

const PERSONAS: [&str; 3] = ["platform-admin", "gateway-admin", "application-developer"];

impl Release {
    /// The hub's account, the role that it gives agents, and the roles for people.
    pub(super) fn hub_roles(&self) -> Vec<Value> {
        let only = |kind: Kind, suffix: &str, verbs: &[&str]| {
            let name = self.id(kind, suffix).key.name;
            json!({"apiGroups": [kind.group()], "resources": [kind.plural()], "resourceNames": [name], "verbs": verbs})
        };
        let mut rules = vec![only(Kind::ClusterRole, "-agent", &["bind"])];
        if is_set(&self.values["webhook"]["enabled"]) {
            rules.push(only(Kind::ValidatingWebhookConfiguration, "", &["get", "patch"]));
        }
        let mut objects = self.account("-hub", rules);
        objects.push(self.cluster_role("-agent", "mailbox", Vec::new()));
        objects.extend(PERSONAS.map(|persona| self.cluster_role(&format!("-{persona}"), persona, Vec::new())));
        objects
    }

    /// The ServiceAccount of the hub or agent, and its role with these further rules.
    pub(super) fn account(&self, suffix: &str, rules: Vec<Value>) -> Vec<Value> {
        let mut account = self.object(Kind::ServiceAccount, suffix, json!({}));
        offer(&mut account["metadata"], "annotations", &self.values["serviceAccountAnnotations"]);
        let name = &account["metadata"]["name"];
        let binding = json!({
            "roleRef": {"apiGroup": Kind::ClusterRole.group(), "kind": "ClusterRole", "name": name},
            "subjects": [{"kind": "ServiceAccount", "namespace": self.namespace, "name": name}],
        });
        vec![
            account,
            self.cluster_role(suffix, text(&self.values["role"]), rules),
            // With the namespace in its name, a second install by mistake does not lock the first one out.
            self.object(Kind::ClusterRoleBinding, &format!("{suffix}:{}", self.namespace), binding),
        ]
    }

    fn cluster_role(&self, suffix: &str, role: &str, further: Vec<Value>) -> Value {
        let role = &ROLES[role];
        let mut rules = [items(&role["rules"]), &further].concat();
        for kind in &self.attached_kinds {
            for (verbs, part) in [(&role["attached"], ""), (&role["attachedStatus"], "/status")] {
                if is_set(verbs) {
                    let resource = format!("{}{part}", kind.plural());
                    rules.push(json!({"apiGroups": [kind.group()], "resources": [resource], "verbs": verbs}));
                }
            }
        }
        self.object(Kind::ClusterRole, suffix, json!({"rules": rules}))
    }
}
