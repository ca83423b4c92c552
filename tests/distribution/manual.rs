//! The commands in the manual.

use pilotage_sandbox::Sandbox;
use pilotage_tests::world::run;
use pilotage_tests::{fixtures, guests};

use crate::registry::{PASSWORD, Registry};
use crate::{PluginTenant, share_hub};

const PROGRAMS: &str = r#"
pilotage() { "$PILOTAGE" "$@"; }
cosign() { cosign-3 "$@"; }
kubectl() { "$KUBECTL" -n reader "$@"; }
"#;

#[test]
fn the_manuals_commands_push_sign_and_load_a_plugin() {
    let (_hub, t, registry) = (share_hub(), PluginTenant::new("reader"), Registry::private());
    let page = include_str!("../../docs/plugins.md")
        .split("\n## Ship a plugin\n")
        .nth(1)
        .unwrap()
        .replace("registry.example", &registry.host);
    let blocks =
        |fence| page.split(fence).skip(1).filter_map(|block: &str| block.split("```").next()).collect::<Vec<_>>();
    let ([ship, load], [manifest]) = (blocks("```sh\n").try_into().unwrap(), blocks("```yaml\n").try_into().unwrap());
    let bash = |script: &str| {
        let mut bash = registry.command("bash");
        bash.env("PILOTAGE", fixtures::pilotage()).env("KUBECTL", Sandbox::kubectl().unwrap());
        bash.env("KUBECONFIG", &t.kubeconfig).envs([("user", "alice"), ("password", PASSWORD)]);
        run(bash.args(["-euc", &format!("{PROGRAMS}{script}")]), "").ok()
    };
    registry.write("in_regions.wasm", guests::built("in-regions"));
    bash(ship);
    assert_eq!(registry.read("in-regions.wasm"), guests::built("in-regions"));

    let key = String::from_utf8(registry.read("cosign.pub")).unwrap();
    registry.write(
        "plugin.yaml",
        manifest.replace("...", &key.lines().filter(|it| !it.starts_with('-')).collect::<String>()),
    );
    assert!(bash(load).contains("in-regions condition met"));
}
