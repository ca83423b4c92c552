//! Finds the programs that a sandbox runs, and installs the missing ones.

use std::env;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::install::{Cache, Package};
use crate::{Error, Result};

const INSTALLERS: [&str; 3] = ["micromamba", "mamba", "conda"];
const KUBERNETES_SERVER: Package = Package { name: "kubernetes-server", version: "1.34" };

#[derive(Clone, Copy, Debug)]
pub(crate) struct Program {
    name: &'static str,
    package: Package,
}

const ETCD: Program = Program { name: "etcd", package: Package { name: "etcd", version: "3.4" } };
pub(crate) const ETCDCTL: Program = Program { name: "etcdctl", ..ETCD };
const API_SERVER: Program = Program { name: "kube-apiserver", package: KUBERNETES_SERVER };
const CONTROLLER_MANAGER: Program = Program { name: "kube-controller-manager", package: KUBERNETES_SERVER };
const TRAEFIK: Program = Program { name: "traefik", package: Package { name: "traefik", version: "3.7" } };
pub(crate) const REDIS: Program =
    Program { name: "redis-server", package: Package { name: "redis-server", version: "8" } };
pub(crate) const KUBECTL: Program =
    Program { name: "kubectl", package: Package { name: "kubernetes-client", version: "1.34" } };

#[derive(Debug)]
pub(crate) struct Programs {
    pub(crate) etcd: PathBuf,
    pub(crate) api_server: PathBuf,
    pub(crate) controller_manager: Option<PathBuf>,
    /// Traefik, which is present whenever it was asked for.
    pub(crate) traefik: Option<PathBuf>,
}

/// The places in which to look for programs, in order.
pub(crate) struct ProgramSearch {
    assets: Option<PathBuf>,
    path: Vec<PathBuf>,
    cache: Option<Cache>,
}

impl ProgramSearch {
    pub(crate) fn from_env() -> Self {
        let folder = |variable| env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from);
        let cache_home = folder("XDG_CACHE_HOME").filter(|dir| dir.is_absolute());
        let cache_home = cache_home.or_else(|| Some(env::home_dir()?.join(".cache")));
        Self {
            assets: folder("KUBEBUILDER_ASSETS"),
            path: env::var_os("PATH").map(|path| env::split_paths(&path).collect()).unwrap_or_default(),
            cache: cache_home.map(|dir| Cache::at(dir.join("pilotage/programs"))),
        }
    }

    pub(crate) fn find(&self, program: Program) -> Option<PathBuf> {
        let cached = self.cache.iter().flat_map(|cache| cache.folders_with(program.package));
        self.assets.iter().chain(&self.path).cloned().chain(cached).find_map(|dir| executable(&dir.join(program.name)))
    }

    /// Finds a program as a shell would: by its path, or by its bare name on PATH.
    pub(crate) fn command(&self, program: &Path) -> Option<PathBuf> {
        if program.components().count() > 1 {
            return executable(program);
        }
        self.path.iter().find_map(|dir| executable(&dir.join(program)))
    }

    /// Finds all the programs of a sandbox, and tries to install the missing ones.
    pub(crate) async fn find_or_install_all(&self, with_traefik: bool) -> Result<Programs> {
        let required = if with_traefik { &[ETCD, API_SERVER, TRAEFIK][..] } else { &[ETCD, API_SERVER] };
        let wanted = [required, &[CONTROLLER_MANAGER, KUBECTL]].concat();
        if let Err(error) = self.install_missing(&wanted).await {
            if self.missing(required).is_empty() {
                tracing::warn!("{error}");
            } else if packages(&self.missing(required)) == packages(&self.missing(&wanted)) {
                return Err(error);
            } else {
                // An optional package may have caused the failure, so try again with only the required ones.
                self.install_missing(required).await?;
            }
        }
        let controller_manager = self.find(CONTROLLER_MANAGER);
        if controller_manager.is_none() {
            tracing::warn!("without kube-controller-manager, the hub deletes no namespaces and collects no garbage");
        }
        let require = |program| self.find(program).ok_or_else(|| not_found(&[program]));
        Ok(Programs {
            etcd: require(ETCD)?,
            api_server: require(API_SERVER)?,
            controller_manager,
            traefik: with_traefik.then(|| require(TRAEFIK)).transpose()?,
        })
    }

    /// Finds one program, installing it if need be.
    pub(crate) async fn find_or_install(&self, program: Program) -> Result<PathBuf> {
        self.install_missing(&[program]).await?;
        self.find(program).ok_or_else(|| not_found(&[program]))
    }

    fn missing(&self, programs: &[Program]) -> Vec<Program> {
        programs.iter().copied().filter(|program| self.find(*program).is_none()).collect()
    }

    async fn install_missing(&self, programs: &[Program]) -> Result<()> {
        let missing = self.missing(programs);
        if missing.is_empty() {
            return Ok(());
        }
        let installer = INSTALLERS.iter().find_map(|name| self.command(Path::new(name)));
        let (Some(installer), Some(cache)) = (installer, &self.cache) else { return Err(not_found(&missing)) };
        let lock = cache.lock().await?;
        // The previous holder of the lock may have installed them.
        let missing = self.missing(programs);
        if missing.is_empty() { Ok(()) } else { cache.install(&lock, &installer, &packages(&missing)).await }
    }
}

fn packages(programs: &[Program]) -> Vec<Package> {
    let mut packages: Vec<_> = programs.iter().map(|program| program.package).collect();
    packages.sort();
    packages.dedup();
    packages
}

fn not_found(programs: &[Program]) -> Error {
    Error::MissingPrograms {
        programs: programs.iter().map(|program| program.name).collect::<Vec<_>>().join(", "),
        packages: Package::specs(&packages(programs)).join(" "),
    }
}

fn executable(path: &Path) -> Option<PathBuf> {
    path.metadata().ok().filter(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)?;
    std::path::absolute(path).ok()
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    /// A search of the folders `assets`, `path` and `cache`, with these files in them.
    fn search(root: &Path, programs: &[&str]) -> ProgramSearch {
        for program in programs {
            fs::create_dir_all(root.join(program).parent().unwrap()).unwrap();
            symlink("/bin/sh", root.join(program)).unwrap();
        }
        let cache = Some(Cache::at(root.join("cache")));
        ProgramSearch { assets: Some(root.join("assets")), path: vec![root.join("path")], cache }
    }

    /// Puts a fake installer on the path. It records its arguments, and fails midway while the file `broken` exists.
    fn add_installer(root: &Path) {
        fs::create_dir_all(root.join("path")).unwrap();
        let script = format!(
            r#"#!/bin/sh
            echo "$*" >>'{root}/calls'
            while [ "$1" != --prefix ]; do shift; done
            mkdir "$2" "$2/bin" || exit 1
            for name in etcd kube-apiserver kube-controller-manager kubectl traefik; do ln -s /bin/sh "$2/bin/$name"; done
            [ ! -e '{root}/broken' ]"#,
            root = root.display()
        );
        // A child process writes the script, because a file that this process has open for writing may fail to run with
        // ETXTBSY.
        let write = r#"printf %s "$1" >"$2" && chmod +x "$2""#;
        let mut shell = std::process::Command::new("/bin/sh");
        assert!(shell.args(["-c", write, "sh", &script]).arg(root.join("path/mamba")).status().unwrap().success());
    }

    #[tokio::test]
    async fn with_no_installer_the_error_says_what_to_install() {
        let dir = tempfile::tempdir().unwrap();
        let error = search(dir.path(), &["path/etcd"]).find_or_install_all(true).await.unwrap_err();
        assert_eq!(
            error.to_string(),
            "cannot find kube-apiserver, traefik. Install micromamba, mamba or conda and run this again, or put them \
             on PATH or in the folder named by KUBEBUILDER_ASSETS. They are in these conda-forge packages: \
             kubernetes-server=1.34 traefik=3.7"
        );
    }

    #[tokio::test]
    async fn envtest_assets_come_first_and_are_enough_for_a_hub() {
        let dir = tempfile::tempdir().unwrap();
        let search = search(dir.path(), &["assets/etcd", "assets/kube-apiserver", "path/etcd"]);
        let programs = search.find_or_install_all(false).await.unwrap();
        assert_eq!(programs.etcd, dir.path().join("assets/etcd"));
        assert_eq!(programs.controller_manager, None);
    }

    #[tokio::test]
    async fn what_is_missing_is_installed_once_from_conda_forge_alone() {
        let dir = tempfile::tempdir().unwrap();
        let search = search(dir.path(), &["path/etcd"]);
        add_installer(dir.path());
        let (first, second) = tokio::join!(search.find_or_install_all(true), search.find_or_install_all(true));
        assert!(first.unwrap().api_server.starts_with(dir.path().join("cache")));
        assert_eq!(second.unwrap().etcd, dir.path().join("path/etcd"));

        let calls = fs::read_to_string(dir.path().join("calls")).unwrap();
        assert_eq!(calls.lines().count(), 1);
        let tail =
            "--override-channels --channel conda-forge kubernetes-client=1.34 kubernetes-server=1.34 traefik=3.7\n";
        assert!(calls.ends_with(tail), "{calls}");
    }

    #[tokio::test]
    async fn a_half_done_install_is_not_used_and_is_done_again() {
        let dir = tempfile::tempdir().unwrap();
        let search = search(dir.path(), &[]);
        add_installer(dir.path());
        fs::write(dir.path().join("broken"), "").unwrap();
        assert!(matches!(search.find_or_install_all(true).await, Err(Error::Install { .. })));
        assert_eq!(search.find(ETCD), None);

        fs::remove_file(dir.path().join("broken")).unwrap();
        assert!(search.find_or_install_all(true).await.unwrap().controller_manager.is_some());
    }
}
