//! Kubernetes' named formats, as in `format.dns1123Label().validate(name)`.

use cel_interpreter::common::types::{CelOptional, CelString};
use pilotage_model::hostname::{is_dns_label, is_subdomain};
use pilotage_model::label::{check_key, check_value};

use super::url::is_url;
use super::{Arg, CallResult, Extension, string};
use crate::cel::runtime::call_upstream;
use crate::cel::values::{Boxed, List};

#[derive(Debug)]
pub(in crate::cel) struct Format {
    pub(super) name: &'static str,
    accepts: fn(&str) -> bool,
    /// What `validate` says of a string that the format refuses.
    rule: &'static str,
}

const LABEL: &str = "must be up to 63 lower-case letters, digits and '-', with a letter or digit at each end";
const LETTER_LABEL: &str = "must be up to 63 lower-case letters, digits and '-', from a letter to a letter or digit";
const SUBDOMAIN: &str =
    "must be up to 253 lower-case letters, digits, '-' and '.', with a letter or digit around each dot";

static FORMATS: [Format; 13] = [
    Format { name: "dns1123Label", accepts: is_dns_label, rule: LABEL },
    Format { name: "dns1123Subdomain", accepts: is_subdomain, rule: SUBDOMAIN },
    Format { name: "dns1035Label", accepts: is_letter_label, rule: LETTER_LABEL },
    Format { name: "dns1123LabelPrefix", accepts: |text| is_dns_label(&completed(text)), rule: LABEL },
    Format { name: "dns1123SubdomainPrefix", accepts: |text| is_subdomain(&completed(text)), rule: SUBDOMAIN },
    Format { name: "dns1035LabelPrefix", accepts: |text| is_letter_label(&completed(text)), rule: LETTER_LABEL },
    Format { name: "qualifiedName", accepts: |text| check_key(text).is_ok(), rule: "must be valid as a label's key" },
    Format { name: "labelValue", accepts: |text| check_value(text).is_ok(), rule: "must be valid as a label's value" },
    Format { name: "uri", accepts: is_url, rule: "must be an absolute URL or an absolute path" },
    Format { name: "uuid", accepts: is_uuid, rule: "must be a UUID" },
    Format { name: "byte", accepts: is_base64, rule: "must be base64" },
    Format { name: "date", accepts: is_date, rule: "must be a date, such as 2030-01-31" },
    Format { name: "datetime", accepts: is_datetime, rule: "must be a time, such as 2030-01-31T12:00:00Z" },
];

pub(super) fn overloads<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let named = |name: &str| {
        let format = FORMATS.iter().find(|format| format.name == name)?;
        Some(Box::new(Extension::Format(format)) as Boxed<'v>)
    };
    Some(Ok(match (name, args) {
        ("format.named", [Arg::Text(name)]) => Box::new(CelOptional::from(named(name))),
        ("validate", [Arg::Extension(Extension::Format(format)), Arg::Text(text)]) => {
            let complaints = (!(format.accepts)(text)).then(|| List::boxed(vec![string(format.rule)]));
            Box::new(CelOptional::from(complaints))
        }
        (_, []) => named(name.strip_prefix("format.")?)?,
        _ => return None,
    }))
}

fn is_letter_label(text: &str) -> bool {
    is_dns_label(text) && text.starts_with(|first: char| first.is_ascii_lowercase())
}

/// A prefix may end in a dash, since a generated suffix follows it.
fn completed(prefix: &str) -> String {
    prefix.strip_suffix('-').filter(|start| !start.is_empty()).map_or(prefix.to_owned(), |start| format!("{start}a"))
}

/// Kubernetes lets each of the dashes be left out.
fn is_uuid(text: &str) -> bool {
    let rest = [8, 4, 4, 4, 12].into_iter().enumerate().try_fold(text, |rest, (group, digits)| {
        let rest = if group > 0 { rest.strip_prefix('-').unwrap_or(rest) } else { rest };
        let (group, rest) = rest.split_at_checked(digits)?;
        group.bytes().all(|byte| byte.is_ascii_hexdigit()).then_some(rest)
    });
    rest == Some("")
}

fn is_base64(text: &str) -> bool {
    text.len().is_multiple_of(4) && call_upstream("base64.decode", &CelString::from(text)).is_ok()
}

fn is_date(text: &str) -> bool {
    text.len() == "2030-01-31".len() && is_datetime(&format!("{text}T00:00:00Z"))
}

fn is_datetime(text: &str) -> bool {
    call_upstream("timestamp", &CelString::from(text)).is_ok()
}
