//! `hash`, `math.log` and `math.pow`. They give the same bits on every machine, so that a decision can be replayed.

use cel_interpreter::common::types::{CelDouble, CelUInt};
use sha2::{Digest, Sha256};

use super::{Arg, CallResult};

pub(super) fn overloads<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let result = match (name, args) {
        ("hash", [Arg::Text(text)]) => hash(text),
        // The standard library leaves these to the platform, whose last digit may differ from another's.
        ("math.log", [x]) => libm::log(number(*x)?),
        ("math.pow", [base, exponent]) => libm::pow(number(*base)?, number(*exponent)?),
        _ => return None,
    };
    Some(Ok(Box::new(CelDouble::from(result))))
}

/// The first 53 bits of the SHA-256, as a fraction. Changing this would move gateways.
fn hash(text: &str) -> f64 {
    let first = *Sha256::digest(text).first_chunk().expect("a digest has 32 bytes");
    (u64::from_be_bytes(first) >> 11) as f64 / (1_u64 << 53) as f64
}

fn number(arg: Arg<'_, '_>) -> Option<f64> {
    match arg {
        Arg::Int(int) => Some(int as f64),
        Arg::Other(value) => {
            let double = value.downcast_ref::<CelDouble>().map(|double| *double.inner());
            double.or_else(|| value.downcast_ref::<CelUInt>().map(|uint| *uint.inner() as f64))
        }
        _ => None,
    }
}
