//! Turns a user's file into the bytes of a `.wasm` and their digest.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::MultiGzDecoder;
use sha2::{Digest, Sha256};

use super::error::{LoadError, quote};

/// A `.wasm` of a permitted size, not yet validated.
pub(super) struct Wasm<'a> {
    pub(super) bytes: Cow<'a, [u8]>,
    pub(super) digest: String,
}

impl<'a> Wasm<'a> {
    pub(super) fn read(file: &'a [u8], expected_digest: Option<&str>, limit: usize) -> Result<Self, LoadError> {
        let mut bytes = Cow::Borrowed(file);
        if file.len() <= limit && file.starts_with(&[0x1f, 0x8b]) {
            let mut inflated = Vec::new();
            let mut bounded = MultiGzDecoder::new(file).take((limit as u64).saturating_add(1));
            bounded.read_to_end(&mut inflated).map_err(|error| match error.kind() {
                std::io::ErrorKind::OutOfMemory => LoadError::machine("inflate the plugin", error),
                _ => LoadError::Gzip(quote(error)),
            })?;
            bytes = Cow::Owned(inflated);
        }
        if bytes.len() > limit {
            return Err(LoadError::TooLarge { limit });
        }
        if !bytes.starts_with(b"\0asm") {
            return Err(LoadError::NotWasm);
        }
        let digest = format!("sha256:{}", hex::encode(Sha256::digest(&bytes)));
        match expected_digest {
            Some(expected) if !expected.eq_ignore_ascii_case(&digest) => {
                Err(LoadError::WrongDigest { expected: quote(expected), actual: digest })
            }
            _ => Ok(Self { bytes, digest }),
        }
    }
}
