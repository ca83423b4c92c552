//! Kubernetes' functions on resource quantities.

use cel_interpreter::common::types::CelDouble;
use pilotage_model::Quantity;

use super::{Arg, CallResult, Extension, boolean, integer};
use crate::cel::errors::{error, quoted};

pub(super) fn overloads<'v>(name: &str, args: &[Arg<'_, 'v>]) -> Option<CallResult<'v>> {
    let boxed = |quantity| Box::new(Extension::Quantity(quantity)) as _;
    Some(match (name, args) {
        ("isQuantity", [Arg::Text(text)]) => Ok(boolean(Quantity::parse(text).is_some())),
        ("quantity", [Arg::Text(text)]) => Quantity::parse(text)
            .map(boxed)
            .ok_or_else(|| error(format!("{} is not a quantity, such as 500m or 2Gi", quoted(text)))),
        (_, [Arg::Extension(Extension::Quantity(amount))]) => match name {
            "sign" => Ok(integer(amount.sign())),
            "isInteger" => Ok(boolean(amount.as_integer().is_some())),
            "asInteger" => amount
                .as_integer()
                .map(integer)
                .ok_or_else(|| error(format!("the quantity {amount} is not an int; use asApproximateFloat()"))),
            "asApproximateFloat" => Ok(Box::new(CelDouble::from(amount.as_float()))),
            _ => return None,
        },
        ("add" | "sub", [Arg::Extension(Extension::Quantity(amount)), other]) => {
            let other = match other {
                Arg::Extension(Extension::Quantity(other)) => *other,
                Arg::Int(other) => Quantity::from(*other),
                _ => return None,
            };
            let total = amount.plus(other, if name == "add" { 1 } else { -1 });
            total.map(boxed).ok_or_else(|| error("the quantity would have more than 38 digits"))
        }
        _ => return None,
    })
}
