//! Kubernetes' semantic version functions.

use semver::Version;

use super::{Arg, CallResult, Extension, boolean, integer};
use crate::cel::errors::{error, quoted};

pub(super) fn overloads<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let (text, normalize) = match (name, args) {
        ("semver" | "isSemver", [Arg::Text(text)]) => (*text, false),
        ("semver" | "isSemver", [Arg::Text(text), Arg::Bool(normalize)]) => (*text, *normalize),
        (_, [Arg::Extension(Extension::Version(version))]) => {
            let part = match name {
                "major" => version.major,
                "minor" => version.minor,
                "patch" => version.patch,
                _ => return None,
            };
            return Some(i64::try_from(part).map(integer).map_err(|_| error(format!("{name}: too large for an int"))));
        }
        _ => return None,
    };
    let version = if normalize { Version::parse(&normalized(text)) } else { Version::parse(text) };
    Some(match version {
        _ if name == "isSemver" => Ok(boolean(version.is_ok())),
        Ok(version) => Ok(Box::new(Extension::Version(version))),
        Err(_) => {
            let hint = if normalize { "" } else { "; semver(text, true) also takes v1.2" };
            Err(error(format!("{} is not a semantic version, such as 1.2.3{hint}", quoted(text))))
        }
    })
}

/// Removes a leading `v` and leading zeros, and fills in 0 for a missing minor or patch number.
fn normalized(text: &str) -> String {
    let mut parts = text.strip_prefix('v').unwrap_or(text).splitn(3, '.');
    let numbers = [(); 3].map(|()| {
        let part = parts.next().unwrap_or("0");
        let digits = part.bytes().take_while(u8::is_ascii_digit).count();
        let zeros = part.bytes().take_while(|byte| *byte == b'0').count();
        &part[zeros.min(digits.saturating_sub(1))..]
    });
    // A short version with a pre-release, such as 1.2-rc.1, stays invalid.
    numbers.join(".")
}
