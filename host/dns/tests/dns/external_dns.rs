//! DNSEndpoints on a real API server with the real CRD. The test stands in for ExternalDNS itself.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use async_trait::async_trait;
use pilotage_client::{Client, Query};
use pilotage_crds::{Key, Kind, ObjectId, ProviderKind, ZoneProvider};
use pilotage_dns::{Content, ExternalDns, Provider, Server, State};
use pilotage_sandbox::{HUB, Options, Sandbox};
use serde_json::{Value, json};

use crate::shares::{Answer, shares_are_what_clients_get};
use crate::suite::{as_step, notes, own_cases, shared_cases};
use crate::test_zone::{Record, Settled, SharedTestZone, TestZone};
use crate::{DOMAIN, LOOPBACK, OWNER, assert_says, content, full, host, until};

struct Namespace {
    sandbox: Sandbox,
    client: Client,
    /// The client that the providers use, which has only the rights that they need.
    account: Client,
    name: String,
    spec: ZoneProvider,
}

impl Namespace {
    async fn new(sandbox: &Sandbox) -> Result<Self> {
        let client = Client::connect(Some(&sandbox.kubeconfig(HUB)), None).await?;
        let wanted = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"generateName": "dns-"}});
        let name = Key::of(&client.create(&wanted).await?).name;
        let rbac = "rbac.authorization.k8s.io";
        let object = |version: &str, kind: &str| json!({"apiVersion": version, "kind": kind, "metadata": {"namespace": name, "name": "hub"}});
        let account = client.create(&object("v1", "ServiceAccount")).await?;
        let mut role = object(&format!("{rbac}/v1"), "Role");
        let verbs = ["list", "create", "update", "delete"];
        role["rules"] = json!([{"apiGroups": ["externaldns.k8s.io"], "resources": ["dnsendpoints"], "verbs": verbs}]);
        let mut binding = object(&format!("{rbac}/v1"), "RoleBinding");
        binding["roleRef"] = json!({"apiGroup": rbac, "kind": "Role", "name": "hub"});
        binding["subjects"] = json!([{"kind": "ServiceAccount", "namespace": name, "name": "hub"}]);
        let kube = sandbox.client(HUB).await?;
        for (plural, object) in [("roles", role), ("rolebindings", binding)] {
            let request = http::Request::post(format!("/apis/{rbac}/v1/namespaces/{name}/{plural}"));
            kube.request_text(request.header("content-type", "application/json").body(object.to_string().into())?)
                .await?;
        }
        let token =
            client.request_token(&ObjectId::of(&account).expect("a known kind"), Duration::from_secs(3_600)).await?;
        let account = Client::with_token(client.endpoint(), &token).await?;
        let query = Query::all(Kind::DNSEndpoint).within(Some(&name));
        until("the role applies", async || !account.list(&query).await.is_err_and(|error| error.is_denied())).await;
        let spec =
            ZoneProvider { kind: ProviderKind::ExternalDNS, name_servers: Some(Vec::new()), ..ZoneProvider::default() };
        Ok(Self { sandbox: sandbox.clone(), client, account, name, spec })
    }

    async fn objects(&self) -> Result<Vec<Value>> {
        Ok(self.client.list(&Query::all(Kind::DNSEndpoint).within(Some(&self.name))).await?)
    }
}

fn id(object: &Value) -> ObjectId {
    ObjectId::new(Kind::DNSEndpoint, Key::of(object))
}

fn records_in(object: &Value) -> Vec<Record> {
    let text = |value: &Value| value.as_str().expect("a string").to_owned();
    let mut records = Vec::new();
    for endpoint in object["spec"]["endpoints"].as_array().into_iter().flatten() {
        for target in endpoint["targets"].as_array().expect("ExternalDNS skips an endpoint with no targets") {
            // The target is not normalized, because ExternalDNS skips a target with a trailing dot.
            records.push(Record {
                name: text(&endpoint["dnsName"]),
                kind: text(&endpoint["recordType"]),
                value: text(target),
            });
        }
    }
    records
}

#[async_trait]
impl TestZone for Namespace {
    async fn provider(&self, owner: &str) -> Result<Box<dyn Provider>> {
        let provider = ExternalDns::new(DOMAIN, owner, self.account.clone(), &self.name, &self.spec, LOOPBACK)?;
        provider.ensure_zone(None, false).await?;
        Ok(Box::new(provider))
    }

    async fn records(&self, name: &str) -> Result<Vec<Record>> {
        Ok(self.objects().await?.iter().flat_map(records_in).filter(|record| record.name == name).collect())
    }

    async fn answers(&self, name: &str) -> Result<Vec<Answer>> {
        let objects = self.objects().await?;
        let endpoints = objects.iter().filter_map(|object| object["spec"]["endpoints"].as_array()).flatten();
        let answer = |endpoint: &Value| {
            let property = &endpoint["providerSpecific"][0];
            // ExternalDNS ignores a weight that has no set identifier.
            let is_weighted = property["name"] == "aws/weight" && endpoint["setIdentifier"].is_string();
            let weight = if is_weighted { property["value"].as_str() } else { None };
            let (kind, values) = serde_json::from_value(json!([endpoint["recordType"], endpoint["targets"]]))?;
            Ok(Answer { kind, weight: weight.unwrap_or("1").parse()?, values })
        };
        endpoints.filter(|endpoint| endpoint["dnsName"] == name).map(answer).collect()
    }

    /// The audit log has the providers' writes, even those that change nothing, and none of the test's.
    async fn writes(&self) -> Result<u64> {
        // The server logs a request only as it ends, so this waits for one more request to pass.
        self.objects().await?;
        Ok(std::fs::read_to_string(self.sandbox.audit_log())?.lines().count() as u64)
    }

    fn has_weights(&self) -> bool {
        false
    }

    async fn confirm(&self) -> Result<()> {
        for object in self.objects().await? {
            let status = json!({"observedGeneration": object["metadata"]["generation"]});
            let version = object["metadata"]["resourceVersion"].as_str().expect("it is stored");
            self.client.set_field(&id(&object), version, "status", &status).await?;
        }
        Ok(())
    }
}

#[async_trait]
impl SharedTestZone for Namespace {
    async fn add(&self, record: &Record) -> Result<()> {
        let mut object = ObjectId::new(Kind::DNSEndpoint, Key::new(&self.name, &record.name)).manifest();
        let endpoint = json!({"dnsName": record.name, "recordType": record.kind, "targets": [record.value]});
        object["spec"] = json!({"endpoints": [endpoint]});
        self.client.create(&object).await?;
        Ok(())
    }

    async fn delete(&self, name: &str, _kind: &str) -> Result<()> {
        for object in self.objects().await? {
            if records_in(&object).iter().any(|record| record.name == name) {
                self.client.delete(&id(&object), None).await?;
            }
        }
        Ok(())
    }

    async fn hand_over(&self, message: &str) -> Result<()> {
        let key = message.split(' ').nth(2).and_then(Key::parse).expect("the message names an object");
        let (label, value) = message.rsplit(' ').next().and_then(|word| word.split_once('=')).expect("and a label");
        let patch = json!({"metadata": {"labels": {label: value}}});
        self.client.merge(&ObjectId::new(Kind::DNSEndpoint, key), &patch).await?;
        Ok(())
    }
}

#[tokio::test]
#[ignore = "needs test data crds/externaldns.k8s.io_dnsendpoints.yaml"]
async fn external_dns_passes_the_suite() -> Result<()> {
    let data = std::env::var_os("PILOTAGE_TEST_DATA").map(PathBuf::from);
    let data = data.unwrap_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data"));
    let crd = std::fs::read_to_string(data.join("crds/externaldns.k8s.io_dnsendpoints.yaml"))
        .expect("PILOTAGE_TEST_DATA has the CRD");
    let dir = tempfile::tempdir()?;
    let options =
        Options { dir: dir.path().into(), clusters: 0, crds: None, hub_serves: false, owner: Some(std::process::id()) };
    let sandbox = Sandbox::up(options).await?;
    let error = Namespace::new(&sandbox).await?.provider(OWNER).await.err().unwrap();
    assert_says(error, "install ExternalDNS");
    sandbox.install_hub_crds(&[serde_saphyr::from_str(&crd)?]).await?;

    own_cases!(as_step, Namespace::new(&sandbox).await?);
    shared_cases!(as_step, Namespace::new(&sandbox).await?);
    changes_are_pending_until_observed(&Namespace::new(&sandbox).await?).await?;
    changes_are_pending_until_the_name_servers_give_them(Namespace::new(&sandbox).await?).await?;
    for aws_weights in [false, true] {
        let mut test_zone = Namespace::new(&sandbox).await?;
        test_zone.spec.aws_weights = aws_weights;
        shares_are_what_clients_get(&test_zone, &test_zone.spec, 60).await?;
    }
    Sandbox::down(dir.path())?;
    Ok(())
}

async fn changes_are_pending_until_the_name_servers_give_them(mut test_zone: Namespace) -> Result<()> {
    let server = Server::bind(([127, 0, 0, 1], 0).into()).await?;
    server.set_ready();
    let applied = server.provider(DOMAIN, OWNER, &["ns.example.net".into()], &[])?;
    applied.ensure_zone(None, false).await?;
    applied.sync(&Content::default()).await?;
    test_zone.spec.name_servers = Some(vec![server.address().to_string()]);
    let provider = test_zone.provider(OWNER).await?;
    for (targets, seen) in
        [(&["192.0.2.1", "192.0.2.2"][..], "with nothing"), (&["192.0.2.2"], "with 192.0.2.1, 192.0.2.2")]
    {
        let wanted = content(["@", "*.apps"].map(|name| host(name, targets)));
        provider.sync(&wanted).await?;
        test_zone.confirm().await?;
        let report = provider.sync(&wanted).await?;
        for name in ["@", "*.apps"] {
            assert_eq!(report.hosts[&full(name)].state, State::Pending);
            assert_says(notes(&report, name), seen);
        }
        applied.sync(&wanted).await?;
        assert!(provider.sync(&wanted).await?.is_settled());
    }
    Ok(())
}

async fn changes_are_pending_until_observed(test_zone: &Namespace) -> Result<()> {
    let provider = test_zone.provider(OWNER).await?;
    for address in ["192.0.2.1", "192.0.2.2"] {
        let wanted = content([host("www", &[address])]);
        assert_eq!(provider.sync(&wanted).await?.hosts[&full("www")].state, State::Pending);
        test_zone.confirm().await?;
        assert!(provider.sync(&wanted).await?.is_settled());
    }
    assert!(!provider.sync(&Content::default()).await?.removals.is_empty());
    assert!(!test_zone.provider(OWNER).await?.sync(&Content::default()).await?.removals.is_empty());
    test_zone.confirm().await?;
    assert!(provider.sync(&Content::default()).await?.removals.is_empty());
    assert_eq!(test_zone.objects().await?.len(), 0);

    // Deleting the zone does not wait for ExternalDNS.
    provider.sync(&content([host("www", &["192.0.2.1"])])).await?;
    test_zone.add(&Record::new(&full("theirs"), "A", "198.51.100.1")).await?;
    provider.delete_zone(DOMAIN).await?;
    assert_eq!(Vec::from_iter(test_zone.objects().await?.iter().map(|object| Key::of(object).name)), [full("theirs")]);
    Ok(())
}
