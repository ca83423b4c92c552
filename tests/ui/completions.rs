//! Shell completions. Only bash runs them here, because every machine has it.

use pilotage_tests::fixtures::pilotage;
use pilotage_tests::world::{command, run};

#[test]
fn bash_completes_commands_flags_and_values() {
    let script = run(command(pilotage()).args(["completions", "bash"]), "").ok();
    let complete = |line: &str| {
        let ask = format!(
            "{script}\nCOMP_WORDS=({line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))\n\
             _pilotage pilotage \"${{COMP_WORDS[COMP_CWORD]}}\" \"${{COMP_WORDS[COMP_CWORD - 1]}}\"; echo \"${{COMPREPLY[*]}}\""
        );
        run(&mut command("bash"), &ask).ok()
    };
    assert_eq!(complete("pilotage expl"), "explain\n");
    assert_eq!(complete("pilotage cluster reg"), "register\n");
    assert_eq!(complete("pilotage ui --por"), "--port\n");
    assert_eq!(complete("pilotage plan -o j"), "json\n");
}

#[test]
fn other_shells_get_a_script_and_unknown_ones_a_list() {
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        assert!(run(command(pilotage()).args(["completions", shell]), "").ok().contains("kubeconfig"), "{shell}");
    }
    let refused = run(command(pilotage()).args(["completions", "csh"]), "");
    assert!(refused.code == Some(2) && refused.err.contains("zsh"), "{refused:?}");
}
