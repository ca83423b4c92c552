//! The address of an RFC 2136 server, and the TSIG key for it.

use std::collections::BTreeMap;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use hickory_proto::rr::rdata::tsig::TsigAlgorithm;
use hickory_proto::rr::{Name, TSigner};

use crate::secret::{Secret, invalid};
use crate::{Result, name};

const SERVER: &str = "RFC2136_SERVER";
const KEY_NAME: &str = "RFC2136_TSIG_KEY_NAME";
const ALGORITHM: &str = "RFC2136_TSIG_ALGORITHM";
const SECRET: &str = "RFC2136_TSIG_SECRET";

/// How far apart our clock and the server's may be, in seconds (RFC 8945, section 10).
const FUDGE: u16 = 300;

/// The settings of an [`Rfc2136`](crate::Rfc2136) provider. The type has no `Debug`, because it contains a key.
#[derive(Clone, PartialEq, Eq)]
pub struct Rfc2136Config {
    /// The server's IP address or hostname, with an optional port that defaults to 53.
    pub server: String,
    /// The TSIG key's name.
    pub key_name: String,
    /// `hmac-sha256`, `hmac-sha384` or `hmac-sha512`.
    pub algorithm: String,
    /// The key in base64, as `tsig-keygen` prints it.
    pub secret: String,
}

impl Rfc2136Config {
    /// Reads a Secret's decoded data.
    pub fn from_secret(data: &BTreeMap<String, Vec<u8>>) -> Result<Self> {
        let secret = Secret(data);
        Ok(Self {
            server: secret.required(SERVER)?,
            key_name: secret.required(KEY_NAME)?,
            algorithm: secret.optional(ALGORITHM)?.unwrap_or_else(|| "hmac-sha256".into()),
            secret: secret.required(SECRET)?,
        })
    }

    pub(super) fn host_and_port(&self) -> Result<(String, u16)> {
        name::host_and_port(&self.server).ok_or_else(|| invalid(SERVER, "like ns1.example.com or 192.0.2.53:5353"))
    }

    pub(super) fn signer(&self) -> Result<TSigner> {
        let unknown_algorithm = || invalid(ALGORITHM, "hmac-sha256, hmac-sha384 or hmac-sha512");
        let algorithm = match name::normal(&self.algorithm).as_str() {
            "hmac-sha256" => TsigAlgorithm::HmacSha256,
            "hmac-sha384" => TsigAlgorithm::HmacSha384,
            "hmac-sha512" => TsigAlgorithm::HmacSha512,
            _ => return Err(unknown_algorithm()),
        };
        let key_name = Name::from_ascii(name::normal(&self.key_name)).ok().filter(|name| name.iter().len() > 0);
        let key_name = key_name.ok_or_else(|| invalid(KEY_NAME, "the key's name, as the server has it"))?;
        let key = STANDARD.decode(&self.secret).ok().filter(|key| !key.is_empty());
        let key = key.ok_or_else(|| invalid(SECRET, "the key in base64, as tsig-keygen prints it"))?;
        TSigner::new(key, algorithm, key_name, FUDGE).map_err(|_| unknown_algorithm())
    }
}
