//! Kubernetes' resource quantities, such as `500m` and `1.5Gi`.

use std::cmp::Ordering;
use std::fmt;

/// Kubernetes rounds anything finer than 10⁻⁹ away from zero.
const MIN_EXPONENT: i64 = -9;

/// The exact amount `digits` × 10^`exponent`. `digits` has no trailing zeros, so equal amounts are equal structs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quantity {
    digits: i128,
    exponent: i64,
}

impl Quantity {
    fn new(mut digits: i128, mut exponent: i64) -> Self {
        if exponent < MIN_EXPONENT {
            let divisor = power_of_ten(MIN_EXPONENT - exponent).unwrap_or(i128::MAX);
            (digits, exponent) = (digits / divisor + (digits % divisor).signum(), MIN_EXPONENT);
        }
        while digits != 0 && digits % 10 == 0 {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        Self { digits, exponent: if digits == 0 { 0 } else { exponent } }
    }

    /// Reads a quantity as Kubernetes writes it.
    pub fn parse(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let end = unsigned.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(unsigned.len());
        let (number, suffix) = unsigned.split_at(end);
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let written = format!("{whole}{fraction}");
        if written.is_empty() {
            return None;
        }
        let significant = written.trim_end_matches('0');
        let digits: i128 = if significant.is_empty() { 0 } else { significant.parse().ok()? };
        let digits = if text.starts_with('-') { -digits } else { digits };
        let exponent = whole.len() as i64 - significant.len() as i64;
        if let Some(power) = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"].iter().position(|binary| *binary == suffix) {
            // Kubernetes caps amounts with a binary suffix at the largest int.
            let amount = Self::new(digits.checked_mul(1 << (10 * (power + 1)))?, exponent);
            let cap = Self::new(digits.signum() * i128::from(i64::MAX), 0);
            return Some(if amount.compare(cap) == digits.cmp(&0) { cap } else { amount });
        }
        let scale = match ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"].iter().position(|metric| *metric == suffix)
        {
            Some(step) => MIN_EXPONENT + 3 * step as i64,
            None => suffix.strip_prefix(['e', 'E'])?.parse::<i32>().ok()?.into(),
        };
        Some(Self::new(digits, exponent + scale))
    }

    /// The digits of this amount when it is written with `exponent`. Returns `None` if they would have a fraction or
    /// overflow.
    fn digits_at(self, exponent: i64) -> Option<i128> {
        if self.digits == 0 { Some(0) } else { self.digits.checked_mul(power_of_ten(self.exponent - exponent)?) }
    }

    /// Orders two amounts.
    pub fn compare(self, other: Self) -> Ordering {
        let exponent = self.exponent.min(other.exponent);
        match (self.digits_at(exponent), other.digits_at(exponent)) {
            (Some(ours), Some(theirs)) => ours.cmp(&theirs),
            // The amount that overflows is the farther from zero.
            (None, _) => self.digits.cmp(&0),
            (_, None) => 0.cmp(&other.digits),
        }
    }

    /// Adds `other`, or with a `sign` of -1 subtracts it. Returns `None` if the result has too many digits.
    pub fn plus(self, other: Self, sign: i128) -> Option<Self> {
        let exponent =
            [self, other].iter().filter(|term| term.digits != 0).map(|term| term.exponent).min().unwrap_or(0);
        let digits = self.digits_at(exponent)?.checked_add(other.digits_at(exponent)?.checked_mul(sign)?)?;
        Some(Self::new(digits, exponent))
    }

    /// -1, 0 or 1.
    pub fn sign(self) -> i64 {
        self.digits.signum() as i64
    }

    /// The nearest double.
    pub fn as_float(self) -> f64 {
        format!("{}e{}", self.digits, self.exponent).parse().expect("digits and an exponent are a number")
    }

    /// The amount, if it is a whole number that fits.
    pub fn as_integer(self) -> Option<i64> {
        self.digits_at(0)?.try_into().ok()
    }
}

impl From<i64> for Quantity {
    fn from(amount: i64) -> Self {
        Self::new(amount.into(), 0)
    }
}

fn power_of_ten(exponent: i64) -> Option<i128> {
    10_i128.checked_pow(exponent.try_into().ok()?)
}

impl fmt::Display for Quantity {
    /// Writes a form that Kubernetes reads back as the same amount.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut forms = [(0, ""), (-3, "m"), (-6, "u"), (-9, "n")].into_iter();
        match forms.find_map(|(exponent, suffix)| Some((self.digits_at(exponent)?, suffix))) {
            Some((digits, suffix)) => write!(f, "{digits}{suffix}"),
            None => write!(f, "{}e{}", self.digits, self.exponent),
        }
    }
}
