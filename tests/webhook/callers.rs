//! Which callers the webhook answers, and the flags that configure that.

use std::io::Read;
use std::net::TcpStream;

use pilotage_tests::fixtures;
use pilotage_tests::world::{command, eventually, run};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, IsCa, KeyPair};

use crate::*;

#[test]
fn only_a_caller_that_knows_the_path_gets_an_answer() {
    let (t, _hub) = tenant("strangers");
    let mut caller = Caller::new(&entry(&t), *ADDRESS, None);
    caller.until_answered(&broken(&t), r#""allowed":false"#);
    for body in ["", "{}", r#"{"request": {"uid": 7}}"#] {
        eventually(|| block_on(caller.post(body.into())), |answer| answer == "400 ");
    }
    caller.until_answered(&json!([{"kind": 7}]), r#""allowed":true"#);

    let (base, token) = caller.url.rsplit_once('/').map(|(base, token)| (base.to_owned(), token.to_owned())).unwrap();
    for path in ["", "validate", &token[1..]] {
        caller.url = format!("{base}/{path}");
        let answer = eventually(|| block_on(caller.post(review(&broken(&t)))), |answer| !answer.starts_with("failed"));
        assert_eq!(answer, "404 ");
    }
    assert!(!WORLD.log("hub").contains(&token));

    // The webhook closes a connection that sends nothing.
    let mut silent = TcpStream::connect(*ADDRESS).unwrap();
    silent.set_read_timeout(Some(std::time::Duration::from_secs(300))).unwrap();
    assert_eq!(silent.read(&mut [0]).unwrap(), 0);
}

#[test]
fn behind_a_service_it_has_that_name_and_can_ask_for_a_client_certificate() {
    let (t, _hub) = exclusive_tenant("service");
    let [(authority, identity), (_, stranger)] = [(); 2].map(|()| {
        let mut params = CertificateParams::default();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        let authority = CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap();
        let key = KeyPair::generate().unwrap();
        let certificate = CertificateParams::new(["apiserver".into()]).unwrap().signed_by(&key, &authority).unwrap();
        (authority.pem(), certificate.pem() + &key.serialize_pem())
    });
    let file = WORLD.file("client-ca.pem", authority);
    WORLD.restart_hub(&["--webhook-service=hook", &format!("--webhook-client-ca={}", file.display())]);
    let entry = eventually(|| entry(&t), |entry| entry["clientConfig"]["service"]["name"] == "hook");
    assert_eq!(entry["clientConfig"]["service"]["port"], 443);

    let caller = Caller::new(&entry, *ADDRESS, Some(&identity));
    assert!(caller.url.starts_with("https://hook.pilotage-system.svc:"));
    caller.until_answered(&broken(&t), r#""allowed":false"#);
    for identity in [None, Some(stranger.as_str())] {
        let answer = block_on(Caller::new(&entry, *ADDRESS, identity).post(review(&broken(&t))));
        assert!(answer.starts_with("failed"), "{answer}");
    }
}

#[test]
fn flags_that_cannot_work_are_refused_with_the_fix() {
    let empty = tempfile::NamedTempFile::new().unwrap();
    let no_pem = format!("--webhook-service=hook --webhook-client-ca={}", empty.path().display());
    let cases = [
        ("", "pass --webhook-service or --webhook-url"),
        ("--webhook-service=hook --webhook-url=https://hub.test", "cannot be used with"),
        ("--webhook-service=a.b", "lower-case letters"),
        ("--webhook-url=http://hub.test", "needs https"),
        ("--webhook-url=https://hub.test/?a=b", "needs https"),
        ("--webhook-service=hook --webhook-configuration=Ours", "lower-case letters"),
        ("--webhook-service=hook --webhook-certificate-lifetime=1s", "at least 10s"),
        (&no_pem, "has no PEM certificate"),
    ];
    for (flags, words) in cases {
        let mut hub = command(fixtures::pilotage());
        let ran = run(hub.args(["hub", "--webhook-listen=127.0.0.1:0"]).args(flags.split_whitespace()), "");
        assert!(ran.code == Some(2) && ran.err.contains(words), "{flags}: {ran:?}");
    }
}
