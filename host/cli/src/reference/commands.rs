//! Generates the command reference from clap's definitions. Flags that several commands share are shown once.

use std::collections::BTreeMap;

use clap::{Arg, Command};

use super::{cell, code_list, link, sentences};

const HEAD: &str = "| Argument | Meaning |\n|---|---|\n";

/// A smaller group of shared flags is repeated under each command, which is quicker to read than following a link.
const MIN_SHARED_FLAGS: usize = 2;

/// Flags that have the same help heading and are taken by exactly the same commands.
struct Group<'a> {
    heading: &'a str,
    commands: Vec<&'a str>,
    rows: Vec<String>,
    /// The heading, followed by the first flag if another group has the same heading.
    title: String,
}

pub(super) fn page(mut root: Command) -> String {
    root.build();
    let leaves = leaves(&root);
    let groups = groups(&leaves);
    let mut page = format!(
        "# Command reference\n\nEvery command also takes `--help`, and `pilotage --version` prints the version. \
         [The command line](cli.md) says how the commands work together.\n\n{}\n\n| Command | Job |\n|---|---|\n",
        root.get_after_help().unwrap()
    );
    for command in &leaves {
        page += &format!("| {} | {} |\n", link(name(command)), cell(&about(command)));
    }
    for command in &leaves {
        page += &section(command, &groups);
    }
    page += "\n## Shared flags\n";
    for Group { title, commands, rows, .. } in &groups {
        page += &format!("\n### {title}\n\nFor {}.\n\n{HEAD}{}", code_list(commands), rows.concat());
    }
    page
}

fn section(command: &Command, groups: &[Group<'_>]) -> String {
    let usage = command.clone().render_usage().to_string();
    let usage: Vec<_> = usage.trim_start_matches("Usage:").lines().map(str::trim).collect();
    let mut section = format!(
        "\n## {}\n\n{}\n\n```text\n{}\n```\n",
        name(command),
        cell(&sentences([about(command)])),
        usage.join("\n")
    );
    let shared: Vec<_> = groups.iter().filter(|group| group.commands.contains(&name(command))).collect();
    let own: String =
        arguments(command).map(row).filter(|row| shared.iter().all(|group| !group.rows.contains(row))).collect();
    if !own.is_empty() {
        section += &format!("\n{HEAD}{own}");
    }
    if !shared.is_empty() {
        section += &format!(
            "\nShared flags: {}.\n",
            shared.iter().map(|group| link(&group.title)).collect::<Vec<_>>().join(", ")
        );
    }
    if let Some(more) = command.get_after_help() {
        section += &format!("\n```text\n{more}\n```\n");
    }
    section
}

fn groups<'a>(leaves: &[&'a Command]) -> Vec<Group<'a>> {
    let flags = || leaves.iter().flat_map(|command| arguments(command).map(|argument| (name(command), argument)));
    let flags = || flags().filter(|(_, argument)| !argument.is_positional());
    let mut commands_by_flag: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for (command, flag) in flags() {
        commands_by_flag.entry(row(flag)).or_default().push(command);
    }

    let mut groups: Vec<Group<'_>> = Vec::new();
    for (_, flag) in flags() {
        let Some((row, commands)) = commands_by_flag.remove_entry(&row(flag)) else { continue };
        // Flags without a heading are a command's main flags, so they are listed with the command.
        let Some(heading) = flag.get_help_heading() else { continue };
        let title = format!("{heading}: --{} and others", flag.get_long().unwrap());
        match groups.iter_mut().find(|group| (group.heading, &group.commands) == (heading, &commands)) {
            Some(group) => group.rows.push(row),
            None => groups.push(Group { heading, commands, rows: vec![row], title }),
        }
    }
    groups.retain(|group| group.commands.len() > 1 && group.rows.len() >= MIN_SHARED_FLAGS);
    groups.sort_by_key(|group| group.heading);
    for same_name in groups.chunk_by_mut(|a, b| a.heading == b.heading) {
        if let [only] = same_name {
            only.title = only.heading.to_owned();
        }
    }
    groups
}

fn leaves(command: &Command) -> Vec<&Command> {
    if !command.has_subcommands() {
        return vec![command];
    }
    command
        .get_subcommands()
        .filter(|child| !child.is_hide_set() && child.get_name() != "help")
        .flat_map(leaves)
        .collect()
}

fn name(command: &Command) -> &str {
    command.get_bin_name().unwrap().trim_start_matches("pilotage ")
}

fn about(command: &Command) -> String {
    command.get_about().unwrap_or_else(|| panic!("{} has no description", name(command))).to_string()
}

fn arguments(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|argument| !argument.is_hide_set() && argument.get_id() != "help")
}

fn row(argument: &Arg) -> String {
    let short = argument.get_short().map(|short| format!("`-{short}`, ")).unwrap_or_default();
    let help = argument.get_long_help().or(argument.get_help()).unwrap_or_else(|| panic!("{argument} has no help"));
    let mut notes = vec![help.to_string()];
    let mut note = |lead: &str, values: Vec<String>| {
        if !values.is_empty() {
            notes.push(format!("{lead} {}", code_list(values)));
        }
    };
    if argument.get_action().takes_values() {
        note("One of", argument.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect());
        if !argument.is_hide_default_value_set() {
            note("Default:", argument.get_default_values().iter().map(|value| value.display().to_string()).collect());
        }
    }
    note("Environment:", argument.get_env().iter().map(|name| name.display().to_string()).collect());
    format!("| {short}{} | {} |\n", cell(&format!("`{argument}`")), cell(&sentences(notes)))
}
