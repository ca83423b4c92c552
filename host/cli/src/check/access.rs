//! Checks that the hub and its agents have every RBAC permission that this version needs.

use std::collections::{BTreeMap, BTreeSet};

use futures::{StreamExt, TryStreamExt, stream};
use pilotage_client::Client;
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_model::text::{counted, some_of};
use serde_json::{Value, json};

use super::{CheckResults, UPGRADE};
use crate::fields::{items, text};
use crate::install::InstalledHub;

const CONCURRENT_REVIEWS: usize = 16;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Permission<'a> {
    group: &'a str,
    resource: &'a str,
    /// The resource name to which the permission is limited, or empty for any name.
    name: &'a str,
    verb: &'a str,
}

pub(super) async fn roles(client: &Client, hub: &InstalledHub, results: &mut CheckResults) -> anyhow::Result<String> {
    let release = hub.release()?;
    let objects = release.objects();
    let wanted = |id: &ObjectId| {
        permissions(objects.iter().find(|object| ObjectId::of(object).as_ref() == Some(id)).unwrap_or(&Value::Null))
    };
    let (needed, namespace) = (wanted(&release.id(Kind::ClusterRole, "-hub")), hub.key().namespace);
    let account = Key::new(&namespace, hub.account());
    let reviews = stream::iter(&needed).map(|permission| is_allowed(client, &account, permission));
    let answers: Vec<bool> = reviews.buffered(CONCURRENT_REVIEWS).try_collect().await?;
    let refused = needed.iter().zip(answers).filter(|(_, is_allowed)| !is_allowed).map(|(permission, _)| permission);
    if let Some(refused) = describe(refused) {
        results.fail(format_args!("the ServiceAccount {account} cannot {refused}"), UPGRADE);
    }

    // Each agent has its own ServiceAccount, so check their shared ClusterRole instead.
    let id = release.id(Kind::ClusterRole, "-agent");
    let role = client.get(&id).await?.unwrap_or_default();
    if let Some(refused) = describe(wanted(&id).difference(&permissions(&role))) {
        results.fail(format_args!("{id} does not let agents {refused}"), UPGRADE);
    }
    Ok(format!("the hub has its {}, and agents theirs", counted(needed.len(), "permission")))
}

fn permissions(role: &Value) -> BTreeSet<Permission<'_>> {
    let mut permissions = BTreeSet::new();
    for rule in items(&role["rules"]) {
        let [groups, resources, verbs] = ["apiGroups", "resources", "verbs"].map(|field| items(&rule[field]));
        let name = text(&rule["resourceNames"][0]);
        for group in groups.iter().map(text) {
            for resource in resources.iter().map(text) {
                permissions.extend(verbs.iter().map(|verb| Permission { group, resource, name, verb: text(verb) }));
            }
        }
    }
    permissions
}

/// Asks the API server with a SubjectAccessReview, so that every binding and every authoriser is taken into account.
async fn is_allowed(client: &Client, account: &Key, permission: &Permission<'_>) -> anyhow::Result<bool> {
    let Permission { group, resource, name, verb } = permission;
    let (resource, subresource) = resource.split_once('/').unwrap_or((resource, ""));
    let spec = json!({
        "user": format!("system:serviceaccount:{}:{}", account.namespace, account.name),
        "groups": ["system:authenticated", "system:serviceaccounts", format!("system:serviceaccounts:{}", account.namespace)],
        "resourceAttributes": {"group": group, "resource": resource, "subresource": subresource, "name": name, "verb": verb},
    });
    let review = ObjectId::new(Kind::SubjectAccessReview, Key::default()).manifest_with(json!({"spec": spec}));
    Ok(client.create(&review).await?["status"]["allowed"] == true)
}

/// Formats permissions as in `get/list secrets, patch gateways/status`. Returns `None` if there are none.
fn describe<'a>(permissions: impl Iterator<Item = &'a Permission<'a>>) -> Option<String> {
    let mut verbs = BTreeMap::<_, Vec<_>>::new();
    for permission in permissions {
        verbs.entry(permission.resource).or_default().push(permission.verb);
    }
    (!verbs.is_empty())
        .then(|| some_of(verbs.iter().map(|(resource, verbs)| format!("{} {resource}", verbs.join("/")))))
}
