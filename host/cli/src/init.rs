//! `pilotage init`: writes the quickstart's files to a folder.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, bail};

use crate::output::{Exit, eprint, shell_quote};

const FILES: [(&str, &str); 5] = [
    ("clusters.yaml", include_str!("../quickstart/clusters.yaml")),
    ("gateway.yaml", include_str!("../quickstart/gateway.yaml")),
    ("policies.yaml", include_str!("../quickstart/policies.yaml")),
    ("routes.yaml", include_str!("../quickstart/routes.yaml")),
    ("tests/web.test.yaml", include_str!("../quickstart/tests/web.test.yaml")),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to write to. No file in it is overwritten
    dir: PathBuf,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Exit> {
    let files = FILES.map(|(name, content)| (args.dir.join(name), content));
    for (path, content) in &files {
        if path.symlink_metadata().is_ok() && fs::read(path).ok().as_deref() != Some(content.as_bytes()) {
            bail!("{} already exists, so nothing was written; choose another folder", path.display());
        }
    }
    for (path, content) in &files {
        let folder = path.parent().unwrap_or(&args.dir);
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        fs::write(path, content).with_context(|| format!("cannot write {}", path.display()))?;
        eprint(format_args!("wrote {}", path.display()));
    }
    let dir = shell_quote(&args.dir);
    eprint(format_args!("next:\npilotage plan -f {dir}\npilotage explain web -f {dir}\npilotage test {dir}"));
    Ok(Exit::Success)
}
