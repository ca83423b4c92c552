//! The command line and the files of each server.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;

use serde_json::{Value, json};

use crate::error::StepContext;
use crate::folder::{Folder, write_json, write_private};
use crate::network::{Member, Network};
use crate::pki::{self, Authority};
use crate::processes::{ProcessSpec, ReadinessProbe};
use crate::{HUB, Result};

pub(crate) const ETCD: &str = "etcd";
pub(crate) const REDIS: &str = "redis";
pub(crate) const CONTROLLER_MANAGER: &str = "hub-controller-manager";

pub(crate) fn api_server_name(member: &str) -> String {
    format!("{member}-apiserver")
}

pub(crate) fn traefik_name(cluster: &str) -> String {
    format!("{cluster}-traefik")
}

/// Builds a server's spec. The servers read settings from the environment too, so they do not inherit the user's.
fn server_spec(program: &Path, args: Vec<String>, probe: ReadinessProbe) -> ProcessSpec {
    ProcessSpec { program: program.into(), args, env: BTreeMap::new(), inherits_env: false, probe: Some(probe) }
}

fn file_flag(flag: &str, dir: &Path, file: &str) -> String {
    format!("--{flag}={}", dir.join(file).display())
}

/// Prepares etcd. It requires a client certificate, because every user of the machine can reach loopback.
pub(crate) fn etcd(folder: &Folder, network: Network, program: &Path) -> Result<ProcessSpec> {
    let dir = folder.state().join(ETCD);
    Authority::create(&dir, ETCD)?;
    let clients = format!("https://127.0.0.1:{}", network.etcd_port());
    let peers = format!("https://127.0.0.1:{}", network.etcd_peer_port());
    let mut args = vec![
        file_flag("data-dir", &dir, "data"),
        format!("--listen-client-urls={clients}"),
        format!("--advertise-client-urls={clients}"),
        format!("--listen-peer-urls={peers}"),
        format!("--initial-advertise-peer-urls={peers}"),
        format!("--initial-cluster=default={peers}"),
        "--enable-grpc-gateway=false".into(),
        // The data need not survive a crash of the machine.
        "--unsafe-no-fsync".into(),
    ];
    for side in ["", "peer-"] {
        args.push(format!("--{side}client-cert-auth"));
        args.push(file_flag(&format!("{side}trusted-ca-file"), &dir, "ca.crt"));
        args.push(file_flag(&format!("{side}cert-file"), &dir, "tls.crt"));
        args.push(file_flag(&format!("{side}key-file"), &dir, "tls.key"));
    }
    let mut spec = server_spec(
        program,
        args,
        ReadinessProbe::Listening(SocketAddr::from((Ipv4Addr::LOCALHOST, network.etcd_port()))),
    );
    if cfg!(target_arch = "aarch64") {
        // etcd 3.4 refuses to start on Arm without this variable.
        spec.env.insert("ETCD_UNSUPPORTED_ARCH".into(), "arm64".into());
    }
    Ok(spec)
}

/// Prepares an `etcdctl` that prints every write to etcd.
pub(crate) fn etcd_watch(folder: &Folder, network: Network, program: &Path) -> ProcessSpec {
    let dir = folder.state().join(ETCD);
    let mut args = vec![
        format!("--endpoints=https://127.0.0.1:{}", network.etcd_port()),
        file_flag("cacert", &dir, "ca.crt"),
        file_flag("cert", &dir, "tls.crt"),
        file_flag("key", &dir, "tls.key"),
    ];
    args.extend(["--write-out=json", "watch", "--prefix", ""].map(String::from));
    ProcessSpec { program: program.into(), args, env: BTreeMap::new(), inherits_env: false, probe: None }
}

/// Prepares a member's API server, and writes the member's kubeconfig.
pub(crate) fn api_server(folder: &Folder, network: Network, member: &Member, program: &Path) -> Result<ProcessSpec> {
    let Member { name, api_port, .. } = member;
    let (dir, etcd) = (folder.state().join(api_server_name(name)), folder.state().join(ETCD));
    let authority = Authority::create(&dir, name)?;
    pki::write_token_keys(&dir)?;
    write_private(&folder.kubeconfig(name), &authority.admin_kubeconfig(name, *api_port)?)?;

    let mut args = vec![
        "--bind-address=127.0.0.1".into(),
        format!("--secure-port={api_port}"),
        // Kubernetes refuses a loopback address as an endpoint of its own Service, so the endpoint reconciler is off.
        "--advertise-address=127.0.0.1".into(),
        "--endpoint-reconciler-type=none".into(),
        "--service-cluster-ip-range=10.96.0.0/16".into(),
        format!("--etcd-servers=https://127.0.0.1:{}", network.etcd_port()),
        format!("--etcd-prefix=/{name}"),
        file_flag("etcd-cafile", &etcd, "ca.crt"),
        file_flag("etcd-certfile", &etcd, "tls.crt"),
        file_flag("etcd-keyfile", &etcd, "tls.key"),
        // Streaming lists hang on etcd 3.4.
        "--feature-gates=WatchList=false".into(),
        file_flag("cert-dir", &dir, ""),
        file_flag("tls-cert-file", &dir, "tls.crt"),
        file_flag("tls-private-key-file", &dir, "tls.key"),
        file_flag("client-ca-file", &dir, "ca.crt"),
        "--authorization-mode=RBAC".into(),
        format!("--service-account-issuer=https://127.0.0.1:{api_port}"),
        file_flag("service-account-key-file", &dir, "tokens.pub"),
        file_flag("service-account-signing-key-file", &dir, "tokens.key"),
        // Open watches would otherwise hold up a stop for a minute.
        "--shutdown-send-retry-after=true".into(),
        "--profiling=false".into(),
    ];
    if name == HUB {
        let policy = json!({
            "apiVersion": "audit.k8s.io/v1",
            "kind": "Policy",
            "omitStages": ["RequestReceived"],
            "rules": [{
                "level": "Metadata",
                "userGroups": ["system:serviceaccounts"],
                "verbs": ["create", "update", "patch", "delete", "deletecollection"],
            }],
        });
        write_json(&dir.join("audit-policy.json"), &policy)?;
        args.extend([
            file_flag("audit-policy-file", &dir, "audit-policy.json"),
            format!("--audit-log-path={}", folder.audit_log().display()),
            "--audit-log-maxsize=64".into(),
            "--audit-log-maxbackup=1".into(),
        ]);
    }
    let listens = SocketAddr::from((Ipv4Addr::LOCALHOST, *api_port));
    Ok(server_spec(program, args, ReadinessProbe::ApiServer { member: name.clone(), listens }))
}

pub(crate) fn controller_manager(folder: &Folder, program: &Path) -> ProcessSpec {
    let args = vec![
        format!("--kubeconfig={}", folder.kubeconfig(HUB).display()),
        "--controllers=namespace,garbagecollector".into(),
        "--leader-elect=false".into(),
        "--secure-port=0".into(),
        "--kube-api-qps=200".into(),
        "--kube-api-burst=400".into(),
    ];
    server_spec(program, args, ReadinessProbe::GarbageCollector)
}

pub(crate) fn traefik(
    folder: &Folder,
    network: Network,
    cluster: &str,
    ip: Ipv4Addr,
    program: &Path,
) -> Result<ProcessSpec> {
    // Paths are relative, because Traefik would expand a `$` in the folder's name and miss the file.
    let write = |suffix: &str, content: &Value| {
        let file = folder.state().join(format!("{}{suffix}.yaml", traefik_name(cluster)));
        write_json(&file, content).map(|()| file.strip_prefix(folder.root()).unwrap_or(&file).display().to_string())
    };
    // An Ingress can only name a Service, so Traefik also acts as the server behind a Service.
    let backend = json!({"http": {
        "routers": {"backend": {
            "entryPoints": ["backend"], "rule": "PathPrefix(`/`)", "middlewares": ["name"], "service": "ping@internal",
        }},
        "middlewares": {"name": {"headers": {"customResponseHeaders": {"X-Cluster": cluster}}}},
    }});
    let entry_point = |port: u16| {
        let transport = json!({"lifeCycle": {"graceTimeOut": "1s"}});
        json!({"address": format!("{ip}:{port}"), "asDefault": port != network.backend_port(), "transport": transport})
    };
    let mut https = entry_point(network.https_port());
    https["http"] = json!({"tls": {}});
    let config = json!({
        "global": {"checkNewVersion": false, "sendAnonymousUsage": false},
        "log": {"level": "INFO", "noColor": true},
        "entryPoints": {"http": entry_point(network.http_port()), "https": https, "backend": entry_point(network.backend_port())},
        // This makes `ping@internal` available as a backend for routes, without a port of its own.
        "ping": {"manualRouting": true},
        "providers": {
            "providersThrottleDuration": "20ms",
            "kubernetesGateway": {"statusAddress": {"ip": ip}},
            "kubernetesIngress": {"ingressEndpoint": {"ip": ip}, "allowExternalNameServices": true, "throttleDuration": "100ms"},
            "file": {"filename": write("-backend", &backend)?, "watch": false},
        },
    });
    let args = vec![
        // Use a file, because Traefik ignores its flags if it finds a file in one of its default places.
        format!("--configFile={}", write("", &config)?),
        // If Traefik misses the file, these flags keep it from listening on every interface and from checking for a new
        // version.
        format!("--entryPoints.http.address={ip}:{}", network.http_port()),
        "--global.checkNewVersion=false".into(),
        format!("--log.filePath={}", folder.log(&traefik_name(cluster)).display()),
    ];
    let probe =
        ReadinessProbe::DataPlane { cluster: cluster.into(), listens: SocketAddr::from((ip, network.https_port())) };
    let mut spec = server_spec(program, args, probe);
    spec.env.insert("KUBECONFIG".into(), folder.kubeconfig(cluster).display().to_string());
    Ok(spec)
}

/// Prepares Redis, and also returns its URL. It requires a password, because every user of the machine can reach
/// loopback.
pub(crate) fn redis(folder: &Folder, network: Network, program: &Path) -> Result<(ProcessSpec, String)> {
    let mut random = [0; 16];
    File::open("/dev/urandom").and_then(|mut source| source.read_exact(&mut random)).during("make a password")?;
    let (password, address) = (format!("{:032x}", u128::from_le_bytes(random)), network.redis_address());
    let file = folder.state().join("redis.conf");
    write_private(
        &file,
        &format!("bind {}\nport {}\nrequirepass {password}\nsave \"\"\n", address.ip(), address.port()),
    )?;
    let spec = server_spec(program, vec![file.display().to_string()], ReadinessProbe::Listening(address));
    Ok((spec, format!("redis://:{password}@{address}")))
}
