//! `pilotage cluster register` tries the way by which the agent will reach the hub.

use pilotage_tests::world::World;

use crate::world;

fn flags_for(world: &'static World, server: &str) -> String {
    let endpoint = world.namespace_on(server, "").client.endpoint().clone();
    let ca = world.file(
        &format!("{server}-ca.pem"),
        format!("\u{feff}{}", endpoint.ca.expect("it has a CA").replace('\n', "\r\n")),
    );
    format!("--hub-url={} --hub-ca={}", endpoint.server, ca.display())
}

#[test]
fn a_url_that_the_agent_cannot_use_is_named() {
    let (_guard, world) = world();
    let t = world.tenant("register");
    let register = |flags: &str| t.pilotage(format!("cluster register a --credentials-only {flags}").trim_end());

    let ran = register("");
    assert!(ran.code == Some(0) && ran.err.contains("which no Pod can reach"), "{}", ran.err);
    let ran = register(&flags_for(world, "hub"));
    assert!(ran.code == Some(0) && !ran.err.contains("warning"), "{}", ran.err);
    let ran = register("--hub-url=https://127.0.0.1:1");
    assert!(ran.code == Some(0) && ran.err.contains("https://127.0.0.1:1 cannot be tried from here"), "{}", ran.err);

    // Like Rancher's proxy, another API server knows none of the hub's tokens.
    let ran = register(&format!("{} --timeout=1s", flags_for(world, "cluster-1")));
    assert!(ran.code == Some(2) && ran.err.contains("does not accept a ServiceAccount's token"), "{}", ran.err);
    let ran = register(&format!("--hub-url=https://127.0.0.1:1 --hub-ca={}", t.kubeconfig.display()));
    assert!(ran.code == Some(2) && ran.err.contains("has no PEM certificate"), "{}", ran.err);
    t.pilotage("cluster remove a").ok();
}
