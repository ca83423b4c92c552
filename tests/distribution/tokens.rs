//! The real registry behind a token server, as hosted registries are.

use base64::Engine as _;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use pilotage_crds::Kind::Plugin;
use rcgen::SigningKey;
use serde_json::{Value, json};

use crate::hub::log_in;
use crate::registry::{PASSWORD, Registry};
use crate::server::{Server, reply};
use crate::{assert_fails, choosing, install, share_hub, tenant, until_ready};

/// A token server that grants `alice` whatever she asks for, and others nothing. Also returns its certificate.
fn token_server() -> (Server, String) {
    let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_ECDSA_P256_SHA256).expect("a key can be made");
    let issuer = rcgen::CertificateParams::default().self_signed(&key).expect("the key signs");
    let certificate = issuer.pem();
    let server = Server::start(move |request| {
        let target = request.split(' ').nth(1).unwrap_or_default();
        let url = url::Url::parse(&format!("http://tokens.test{target}")).expect("the target is a path");
        let is_alice = request.contains(&STANDARD.encode(format!("alice:{PASSWORD}")));
        let scopes = url.query_pairs().filter(|(name, _)| name == "scope" && is_alice).map(|(_, scope)| {
            let [kind, name, actions] = scope.split(':').collect::<Vec<_>>()[..] else { return Value::Null };
            json!({"type": kind, "name": name, "actions": actions.split(',').collect::<Vec<_>>()})
        });
        let header = json!({"typ": "JWT", "alg": "ES256", "x5c": [STANDARD.encode(issuer.der())]});
        let claims = json!({"iss": "tokens", "aud": "registry", "exp": u32::MAX, "access": Value::from_iter(scopes)});
        let signed = [header, claims].map(|part| URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
        let signature = fixed_width(&key.sign(signed.as_bytes()).expect("the key signs"));
        let token = format!("{signed}.{}", URL_SAFE_NO_PAD.encode(signature));
        reply("200 OK", "", json!({"token": token}).to_string().as_bytes())
    });
    (server, certificate)
}

/// Converts an ECDSA signature from DER, a sequence of two integers, to the two 32-byte numbers that a token has.
fn fixed_width(der: &[u8]) -> Vec<u8> {
    let (first, second) = der[4..].split_at(der[3].into());
    let padded = |number: &[u8]| [&[0; 32], number].concat()[number.len()..].to_vec();
    [padded(first), padded(&second[2..])].concat()
}

#[test]
fn a_plugin_is_pushed_and_loaded_with_tokens() {
    let (_hub, t, (tokens, certificate)) = (share_hub(), tenant("tokens"), token_server());
    let registry = Registry::with(|registry| {
        let (realm, bundle) = (format!("http://{}/token", tokens.host), registry.write("tokens.crt", certificate));
        json!({"auth": {"token": {"realm": realm, "service": "registry", "issuer": "tokens", "rootcertbundle": bundle}}})
    });
    registry.write("p.wasm", choosing("b"));
    assert_fails(registry.run("pilotage plugin push p.wasm HOST/shop/rule:1"), 2, "docker login");

    registry.write("config.json", registry.docker_config(PASSWORD));
    let before = tokens.requests().len();
    let pushed = registry.run("pilotage plugin push p.wasm HOST/shop/rule:1");
    assert_eq!(pushed.code, Some(0), "{}{}", pushed.err, registry.log());
    assert_eq!(tokens.requests().len(), before + 1, "one token serves the whole push");

    install(&t, &registry, "shop/rule:1", json!({}));
    until_ready(&t, "False/DownloadFailed", "set spec.pullSecretRef");
    log_in(&t, &registry, PASSWORD);
    install(&t, &registry, "shop/rule:1", json!({"pullSecretRef": {"name": "login"}}));
    t.until_condition(Plugin, "rule", "Ready=True/Loaded", "");
    t.until_placed("web", "b");
}
