//! `pilotage init`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, bail};

use crate::output::{Answer, shell_word, tell};

const FILES: [(&str, &str); 3] = [
    ("clusters.yaml", include_str!("../quickstart/clusters.yaml")),
    ("gateway.yaml", include_str!("../quickstart/gateway.yaml")),
    ("policies.yaml", include_str!("../quickstart/policies.yaml")),
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to write to. No file in it is overwritten
    dir: PathBuf,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Answer> {
    let files = FILES.map(|(name, content)| (args.dir.join(name), content));
    for (path, content) in &files {
        if path.symlink_metadata().is_ok() && fs::read(path).ok().as_deref() != Some(content.as_bytes()) {
            bail!("{} already exists, so nothing was written; choose another folder", path.display());
        }
    }
    fs::create_dir_all(&args.dir).with_context(|| format!("cannot create {}", args.dir.display()))?;
    for (path, content) in &files {
        fs::write(path, content).with_context(|| format!("cannot write {}", path.display()))?;
        tell(format_args!("wrote {}", path.display()));
    }
    let dir = shell_word(&args.dir);
    tell(format_args!("next:\npilotage plan -f {dir}\npilotage explain web -f {dir}"));
    Ok(Answer::Yes)
}
