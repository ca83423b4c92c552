//! The glue between the WIT contract and the SDK's types. Plugins use it only through [`export!`](crate::export).
//!
//! The bindings of each world are generated separately, so that a plugin declares only the hooks that it exports.

use placement::pilotage::policy::{fleet, host};
use serde::de::DeserializeOwned;

use crate::Result;
use crate::columns::{Column, Source};

/// Writes a line to the plugin's log; in a native test, to stderr.
pub fn log(message: impl std::fmt::Display) {
    if cfg!(target_arch = "wasm32") {
        host::log(&message.to_string());
    } else {
        eprintln!("{message}");
    }
}

/// Exports functions as the plugin's hooks, as in `export!(placement: place, transform: shape)`.
///
/// Also exports a check that refuses a policy whose `params` fit none of those functions.
#[macro_export]
macro_rules! export {
    ($($hook:ident: $function:path),+ $(,)?) => {
        const _: () = {
            struct Exports;

            $($crate::__export_hook!($hook, $function, Exports);)+

            impl $crate::abi::params::Guest for Exports {
                fn check(params: ::std::string::String) -> ::std::result::Result<(), ::std::string::String> {
                    $crate::abi::params::check(&params, &[$(|params| $crate::abi::$hook::check($function, params)),+])
                }
            }
            #[cfg(target_arch = "wasm32")]
            $crate::abi::params::export_params!(Exports with_types_in $crate::abi::params);

            // This use keeps the hooks from counting as dead code in a native build.
            let _ = <Exports as $crate::abi::params::Guest>::check;
        };
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __export_hook {
    (placement, $function:path, $exports:ident) => {
        impl $crate::abi::placement::Guest for $exports {
            fn place(input: ::std::string::String, candidates: ::std::vec::Vec<u32>) -> $crate::abi::placement::Output {
                $crate::abi::placement::call($function, &input, candidates)
            }
        }
        #[cfg(target_arch = "wasm32")]
        $crate::abi::placement::export_placement!($exports with_types_in $crate::abi::placement);
    };
    (transform, $function:path, $exports:ident) => {
        $crate::__export_hook!(transform, transform, export_transform, $function, $exports);
    };
    (certificate, $function:path, $exports:ident) => {
        $crate::__export_hook!(certificate, select, export_certificate, $function, $exports);
    };
    (health, $function:path, $exports:ident) => {
        $crate::__export_hook!(health, weigh, export_health, $function, $exports);
    };
    ($hook:ident, $method:ident, $export:ident, $function:path, $exports:ident) => {
        impl $crate::abi::$hook::Guest for $exports {
            fn $method(input: ::std::string::String) -> $crate::abi::JsonOutput {
                $crate::abi::$hook::call($function, &input)
            }
        }
        #[cfg(target_arch = "wasm32")]
        $crate::abi::$hook::$export!($exports with_types_in $crate::abi::$hook);
    };
    ($other:ident, $function:path, $exports:ident) => {
        ::std::compile_error!(::std::concat!("`", ::std::stringify!($other), "` is no hook; use `placement`, `transform`, `certificate` or `health`"));
    };
}

/// Runs plugin code, and passes the text of any error or panic to the host.
fn run<T>(hook: impl FnOnce() -> Result<T>) -> std::result::Result<T, String> {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.payload_as_str().unwrap_or("no message");
        match panic.location() {
            Some(at) => host::log(&format!("panic: {message} ({}:{})", at.file(), at.line())),
            None => host::log(&format!("panic: {message}")),
        }
    }));
    hook().map_err(|error| error.to_string())
}

fn accepts<P: DeserializeOwned>(params: &str) -> Result<()> {
    crate::input::parse::<P>("params", params).map(drop)
}

/// Reads the fleet from the host, during a placement call.
struct HostFleet;

impl Source for HostFleet {
    fn column(&self, field: &str, key: &str) -> Column {
        let fleet::Column { values, codes } = fleet::read_column(field, key);
        Column { values, codes }
    }

    fn label_keys(&self) -> Vec<String> {
        fleet::label_keys()
    }
}

pub mod placement {
    use serde::de::DeserializeOwned;

    use crate::{Choice, Placement, Result};

    wit_bindgen::generate!({
        world: "placement-plugin",
        pub_export_macro: true,
        export_macro_name: "export_placement",
    });
    use exports::pilotage::policy::placement as wit;
    pub use wit::Guest;

    pub type Output = std::result::Result<Vec<wit::Choice>, String>;

    pub fn call<P: DeserializeOwned>(
        hook: impl Fn(&Placement<P>) -> Result<Vec<Choice>>,
        input: &str,
        candidates: Vec<u32>,
    ) -> Output {
        super::run(|| {
            let input = Placement::from_host(input, candidates, Box::new(super::HostFleet))?;
            let choices = hook(&input)?;
            for (cluster, reason) in input.take_rejections() {
                super::fleet::reject(cluster, &reason);
            }
            // The instance ends with this call, so freeing the columns would only burn fuel.
            std::mem::forget(input);
            let lower = |Choice { cluster, score, weight }| wit::Choice { cluster, score, weight };
            Ok(choices.into_iter().map(lower).collect())
        })
    }

    pub fn check<P: DeserializeOwned>(_: impl Fn(&Placement<P>) -> Result<Vec<Choice>>, params: &str) -> Result<()> {
        super::accepts::<P>(params)
    }
}

pub type JsonOutput = std::result::Result<String, String>;

/// Generates the glue for a hook that takes and returns JSON.
macro_rules! json_hook {
    ($hook:ident, $world:tt, $export:tt, $input:ident, $output:ty, $to_json:expr) => {
        pub mod $hook {
            use serde::de::DeserializeOwned;

            use crate::{Result, $input};

            wit_bindgen::generate!({ world: $world, pub_export_macro: true, export_macro_name: $export });
            pub use exports::pilotage::policy::$hook::Guest;

            pub fn call<P: DeserializeOwned>(hook: impl Fn(&$input<P>) -> Result<$output>, input: &str) -> super::JsonOutput {
                super::run(|| $to_json(hook(&$input::from_host(input)?)?))
            }

            pub fn check<P: DeserializeOwned>(_: impl Fn(&$input<P>) -> Result<$output>, params: &str) -> Result<()> {
                super::accepts::<P>(params)
            }
        }
    };
}

json_hook!(transform, "transform-plugin", "export_transform", Transform, crate::Patch, crate::Patch::into_json);
json_hook!(
    certificate,
    "certificate-plugin",
    "export_certificate",
    CertificateRequest,
    crate::Selection,
    crate::Selection::into_json
);
json_hook!(health, "health-plugin", "export_health", Health, Vec<u8>, crate::health::into_json);

pub mod params {
    wit_bindgen::generate!({
        world: "params-check",
        pub_export_macro: true,
        export_macro_name: "export_params",
    });
    pub use exports::pilotage::policy::params::Guest;

    type Check = fn(&str) -> crate::Result<()>;

    /// The host does not say which hook the params are for, so they pass if any hook accepts them.
    pub fn check(params: &str, hooks: &[Check]) -> Result<(), String> {
        super::run(|| {
            let outcomes = hooks.iter().map(|check| check(params));
            outcomes.reduce(|first, next| if next.is_ok() { next } else { first }).unwrap_or(Ok(()))
        })
    }
}
