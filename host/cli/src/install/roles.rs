//! The ServiceAccounts and ClusterRoles of a release.

use std::sync::LazyLock;

use pilotage_crds::Kind;
use serde_json::{Value, json};

use super::Release;
use super::values::{chart_file, insert_if_set, is_set};
use crate::fields::{items, text};

static ROLES: LazyLock<Value> = LazyLock::new(|| chart_file(include_str!("../../chart/files/roles.yaml")));

const PERSONAS: [&str; 3] = ["platform-admin", "gateway-admin", "application-developer"];

impl Release {
    /// Returns the hub's account, the role that the hub binds to agents, and the roles for people.
    pub(super) fn hub_roles(&self) -> Vec<Value> {
        let named_rule = |kind: Kind, suffix: &str, verbs: &[&str]| {
            let name = self.id(kind, suffix).key.name;
            json!({"apiGroups": [kind.group()], "resources": [kind.plural()], "resourceNames": [name], "verbs": verbs})
        };
        let mut rules = vec![named_rule(Kind::ClusterRole, "-agent", &["bind"])];
        if is_set(&self.values["webhook"]["enabled"]) {
            rules.push(named_rule(Kind::ValidatingWebhookConfiguration, "", &["get", "patch"]));
        }
        let mut objects = self.account("-hub", rules);
        objects.push(self.cluster_role("-agent", "mailbox", Vec::new()));
        objects.extend(PERSONAS.map(|persona| self.cluster_role(&format!("-{persona}"), persona, Vec::new())));
        objects
    }

    /// Returns the ServiceAccount of the hub or agent, its ClusterRole with `rules` added, and their binding.
    pub(super) fn account(&self, suffix: &str, rules: Vec<Value>) -> Vec<Value> {
        let mut account = self.object(Kind::ServiceAccount, suffix, json!({}));
        insert_if_set(&mut account["metadata"], "annotations", &self.values["serviceAccountAnnotations"]);
        let name = &account["metadata"]["name"];
        let binding = json!({
            "roleRef": {"apiGroup": Kind::ClusterRole.group(), "kind": "ClusterRole", "name": name},
            "subjects": [{"kind": "ServiceAccount", "namespace": self.namespace, "name": name}],
        });
        vec![
            account,
            self.cluster_role(suffix, text(&self.values["role"]), rules),
            // The name includes the namespace, so that an accidental second install does not take over this binding.
            self.object(Kind::ClusterRoleBinding, &format!("{suffix}:{}", self.namespace), binding),
        ]
    }

    fn cluster_role(&self, suffix: &str, role: &str, extra_rules: Vec<Value>) -> Value {
        let role = &ROLES[role];
        let mut rules = [items(&role["rules"]), &extra_rules].concat();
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
