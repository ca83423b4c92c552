//! The prober, against web servers on loopback.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU16, AtomicUsize};
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;
use pilotage_dns::{AddressPolicy, Probe, Prober};
use tokio::sync::mpsc::UnboundedReceiver;

use crate::endpoint::{serve, status};
use crate::{LOOPBACK, assert_says, until};

const HOUR: Duration = Duration::from_secs(3_600);

fn probe(host: &str, port: u16) -> Probe {
    Probe {
        address: "127.0.0.1".into(),
        host: host.into(),
        port,
        https: false,
        path: Some("/healthz".into()),
        headers: Vec::new(),
        expected_status: vec![200],
        interval: Duration::from_millis(20),
        timeout: HOUR,
        failure_threshold: 2,
        success_threshold: 2,
        initial: None,
        is_urgent: false,
        is_timed: false,
        epoch: None,
    }
}

/// A probe whose first attempt decides the endpoint's health.
pub(crate) fn once(host: &str, port: u16) -> Probe {
    Probe { interval: HOUR, failure_threshold: 1, ..probe(host, port) }
}

fn verdicts(prober: &Prober<&'static str>, key: &'static str) -> Vec<Option<bool>> {
    prober.health(&key).iter().map(|health| health.healthy).collect()
}

async fn next(changes: &mut UnboundedReceiver<&'static str>) -> &'static str {
    let change = tokio::time::timeout(Duration::from_secs(60), changes.recv()).await;
    change.expect("a verdict changes").expect("the prober is there")
}

/// Runs a probe until its health first changes, and returns that health and its message.
async fn first_health(policy: AddressPolicy, probe: Probe) -> (bool, String) {
    let (prober, mut changes) = Prober::new(policy, 8);
    prober.set("shop", "web", vec![probe]);
    let health = prober.health(&next(&mut changes).await).remove(0);
    (health.healthy.expect("it changed"), health.message)
}

#[tokio::test]
async fn verdicts_follow_200_503_200_for_that_host_only() -> Result<()> {
    let code = Arc::new(AtomicU16::new(200));
    let served = code.clone();
    let port =
        serve(false, move |_, head| status(if head.contains("a.test") { served.load(SeqCst) } else { 200 })).await?;
    let (prober, mut changes) = Prober::new(LOOPBACK, 8);
    prober.set("shop", "web", vec![probe("a.test", port), Probe { initial: Some(true), ..probe("b.test", port) }]);
    for answer in [200, 503, 200] {
        code.store(answer, SeqCst);
        assert_eq!(next(&mut changes).await, "web");
        assert_eq!(verdicts(&prober, "web"), [Some(answer == 200), Some(true)]);
        assert_says(&prober.health(&"web")[0].message, &answer.to_string());
    }
    Ok(())
}

#[tokio::test]
async fn thresholds_count_results_in_a_row() -> Result<()> {
    // In each script the last answer changes the health, and the server gives no answer after that.
    for (initial, script, verdict) in [
        (None, &[503, 200][..], true),
        (None, &[503, 503, 503], false),
        (Some(true), &[503, 503, 200, 503, 503, 503], false),
        (Some(false), &[200, 503, 200, 200], true),
    ] {
        let left = Arc::new(Mutex::new(VecDeque::from(script.to_vec())));
        let served = left.clone();
        let port = serve(false, move |_, _| served.lock().pop_front().map(status).unwrap_or_default()).await?;
        let probe =
            Probe { initial, failure_threshold: 3, interval: Duration::from_millis(50), ..probe("a.test", port) };
        assert_eq!((first_health(LOOPBACK, probe).await.0, left.lock().len()), (verdict, 0), "{script:?}");
    }
    Ok(())
}

#[tokio::test]
async fn a_wildcard_is_probed_under_a_concrete_name_as_host_and_sni() -> Result<()> {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let port = serve(true, move |name, head| {
        log.lock().push((name.map(str::to_owned), head.to_owned()));
        status(200)
    })
    .await?;
    let headers = vec![("X-Token".into(), "hunter2".into())];
    let probe = Probe { https: true, address: "localhost".into(), headers, ..once("*.apps.test", port) };
    assert!(!format!("{probe:?}").contains("hunter2"));
    assert!(first_health(LOOPBACK, probe).await.0);
    let (name, head) = seen.lock().remove(0);
    assert_eq!(name.as_deref(), Some("pilotage-probe.apps.test"));
    assert_says(&head, "GET /healthz HTTP/1.1\r\nHost: pilotage-probe.apps.test\r\n");
    assert_says(&head, "\r\nX-Token: hunter2\r\n");
    Ok(())
}

#[tokio::test]
async fn each_kind_of_answer_gets_its_verdict() -> Result<()> {
    for (answer, healthy, message) in [
        (status(204), true, "answered 204"),
        (status(302), false, "answered 302"),
        (format!("HTTP/1.1 103 Early Hints\r\nLink: x\r\n\r\n{}", status(200)), true, "answered 200"),
        (format!("HTTP/1.1 103 Early Hints\r\nLink: {}", "x".repeat(100_000)), false, "not HTTP"),
        ("SSH-2.0-secret-banner\r\n".into(), false, "not HTTP"),
    ] {
        let port =
            serve(false, move |_, head| if head.contains("elsewhere") { status(200) } else { answer.clone() }).await?;
        let verdict = first_health(LOOPBACK, Probe { expected_status: vec![200, 204], ..once("a.test", port) }).await;
        assert_eq!(verdict.0, healthy, "{verdict:?}");
        assert_says(verdict.1, message);
    }
    let silent = serve(false, |_, _| String::new()).await?;
    let impatient = Probe { timeout: Duration::from_millis(400), ..once("a.test", silent) };
    assert_eq!(first_health(LOOPBACK, impatient).await, (false, "no answer in 400ms".into()));

    // The socket is bound but not listening, so connections are refused.
    let closed = tokio::net::TcpSocket::new_v4()?;
    closed.bind(([127, 0, 0, 1], 0).into())?;
    assert_says(first_health(LOOPBACK, once("a.test", closed.local_addr()?.port())).await.1, "refused");
    Ok(())
}

#[tokio::test]
async fn silent_endpoints_neither_delay_others_nor_pass_the_bound() -> Result<()> {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    let code = Arc::new(AtomicU16::new(200));
    let served = code.clone();
    let port = serve(false, move |_, _| status(served.load(SeqCst))).await?;
    let (prober, mut changes) = Prober::new(LOOPBACK, 8);
    let silent_port = listener.local_addr()?.port();
    prober.set("shop", "silent", (0..20).map(|n| once(&format!("h{n}.test"), silent_port)).collect());
    let mut connections = Vec::new();
    while connections.len() < 20 {
        connections.push(listener.accept().await?.0);
    }
    let is_open = |stream: &&tokio::net::TcpStream| loop {
        match stream.try_read(&mut [0; 1024]) {
            Ok(1..) => {}
            other => break other.is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock),
        }
    };
    until("the silent hold only their half", async || connections.iter().filter(is_open).count() == 4).await;

    // The silent endpoints keep their connections for an hour, and must not delay this probe.
    prober.set("shop", "web", vec![Probe { interval: Duration::from_millis(300), ..probe("a.test", port) }]);
    for answer in [200, 503] {
        code.store(answer, SeqCst);
        assert_eq!(next(&mut changes).await, "web");
        assert_eq!(verdicts(&prober, "web"), [Some(answer == 200)]);
    }
    assert_eq!(verdicts(&prober, "silent"), [None; 20]);
    Ok(())
}

#[tokio::test]
async fn unchanged_probes_keep_their_state_and_removed_ones_stop() -> Result<()> {
    let requests = Arc::new(AtomicUsize::new(0));
    let counted = requests.clone();
    let port = serve(false, move |_, head| {
        counted.fetch_add(usize::from(head.contains("a.test")), SeqCst);
        status(200)
    })
    .await?;
    let (prober, mut changes) = Prober::new(LOOPBACK, 8);
    prober.set("shop", "web", vec![once("a.test", port)]);
    next(&mut changes).await;
    let stored = Probe { initial: Some(false), success_threshold: 9, ..once("c.test", port) };
    prober.set(
        "shop",
        "web",
        vec![once("b.test", port), Probe { initial: Some(false), ..once("a.test", port) }, stored],
    );
    assert_eq!(verdicts(&prober, "web"), [None, Some(true), Some(false)]);
    next(&mut changes).await;
    assert_eq!(requests.load(SeqCst), 1);

    prober.set("shop", "web", Vec::new());
    assert_eq!(verdicts(&prober, "web"), []);
    // Each probe's task has a sender, so the channel closes only if all tasks have ended.
    drop(prober);
    assert_eq!(tokio::time::timeout(Duration::from_secs(60), changes.recv()).await?, None);
    Ok(())
}

#[tokio::test]
async fn what_is_refused_is_never_sent() -> Result<()> {
    let port = serve(false, |_, _| status(200)).await?;
    let good = once("a.test", port);
    for (policy, probe, message) in [
        (AddressPolicy::default(), good.clone(), "--allow-loopback"),
        (AddressPolicy::default(), Probe { address: "localhost".into(), ..good.clone() }, "--allow-loopback"),
        (LOOPBACK, Probe { path: Some("/ HTTP/1.1\r\nX: y".into()), ..good.clone() }, "percent-encode"),
        (LOOPBACK, Probe { host: "a.test\r\nX: y".into(), ..good.clone() }, "not a valid hostname"),
    ] {
        let verdict = first_health(policy, probe).await;
        assert!(!verdict.0);
        assert_says(verdict.1, message);
    }
    assert!(first_health(LOOPBACK, Probe { interval: Duration::ZERO, timeout: Duration::MAX, ..good }).await.0);
    Ok(())
}

#[tokio::test]
async fn a_tenant_waits_for_one_attempt_of_each_other_tenant_not_for_all() -> Result<()> {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    let silent_port = listener.local_addr()?.port();
    let port = serve(false, |_, _| status(200)).await?;
    // The prober has one slot for quick attempts, and each of these probes takes it for a quarter of a second.
    let (prober, mut changes) = Prober::new(LOOPBACK, 2);
    prober.set("noisy", "silent", (0..200).map(|n| once(&format!("h{n}.test"), silent_port)).collect());
    let mut connections = Vec::new();
    while connections.len() < 4 {
        connections.push(listener.accept().await?);
    }
    prober.set("quiet", "web", vec![once("a.test", port)]);
    loop {
        tokio::select! {
            key = next(&mut changes) => break assert_eq!(key, "web"),
            accepted = listener.accept() => connections.push(accepted?),
        }
    }
    assert!(connections.len() < 20, "{} went first", connections.len());
    assert_eq!((prober.stats().passed, prober.stats().failed), (1, 0));
    Ok(())
}

#[tokio::test]
async fn one_tenants_silent_endpoints_leave_room_to_judge_anothers() -> Result<()> {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    let (port, mut connections) = (listener.local_addr()?.port(), Vec::new());
    let (prober, mut changes) = Prober::new(LOOPBACK, 16);
    prober.set("noisy", "silent", (0..24).map(|n| once(&format!("h{n}.test"), port)).collect());
    while connections.len() < 24 {
        connections.push(listener.accept().await?);
    }
    // The noisy tenant's probes hang for an hour, and this probe takes too long to count as a quick attempt.
    prober.set("quiet", "web", vec![Probe { timeout: Duration::from_millis(500), ..once("a.test", port) }]);
    assert_eq!((next(&mut changes).await, verdicts(&prober, "web")), ("web", vec![Some(false)]));
    Ok(())
}

#[tokio::test]
async fn a_probe_without_a_path_only_connects() -> Result<()> {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    let probe = Probe { path: None, ..once("", listener.local_addr()?.port()) };
    assert!(first_health(LOOPBACK, probe.clone()).await.0);
    assert_eq!(tokio::io::AsyncReadExt::read(&mut listener.accept().await?.0, &mut [0; 1]).await?, 0);
    drop(listener);
    assert_says(first_health(LOOPBACK, probe).await.1, "refused");
    Ok(())
}

#[tokio::test]
async fn a_timeout_that_the_hub_has_slept_through_is_no_failure() -> Result<()> {
    // The server shares the prober's one thread, so this pauses both.
    let port = serve(false, |_, _| {
        std::thread::sleep(Duration::from_secs(4));
        String::new()
    });
    let (prober, _changes) = Prober::new(LOOPBACK, 8);
    prober.set("shop", "web", vec![Probe { timeout: Duration::from_secs(3), ..once("a.test", port.await?) }]);
    until("the attempt ends", async || prober.stats().unsent + prober.stats().failed > 0).await;
    assert_eq!((prober.stats().failed, verdicts(&prober, "web")), (0, vec![None]));
    Ok(())
}
