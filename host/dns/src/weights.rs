//! Scales weights of any size to the range of 1 to 255 that providers accept.

/// An improvement in the shares that is too small to justify larger weights.
const NEGLIGIBLE: f64 = 1e-5;

/// Returns the smallest weights whose shares come closest to those of `wanted`. Simply scaling the largest to 255 is
/// not enough, because the rounding errors of many small weights add up.
pub(crate) fn fit_weights(wanted: &[u64]) -> Vec<u8> {
    let (largest, total) = (wanted.iter().max().copied().unwrap_or(1) as f64, wanted.iter().sum::<u64>() as f64);
    let (mut best, mut least_error) = (Vec::new(), f64::INFINITY);
    for top in 1..=u8::MAX {
        let scale = |weight: &u64| ((*weight as f64 * f64::from(top) / largest).round() as u8).max(1);
        let scaled: Vec<u8> = wanted.iter().map(scale).collect();
        let sum: f64 = scaled.iter().copied().map(f64::from).sum();
        let error: f64 =
            scaled.iter().zip(wanted).map(|(got, wanted)| (f64::from(*got) / sum - *wanted as f64 / total).abs()).sum();
        if error < least_error - NEGLIGIBLE {
            (best, least_error) = (scaled, error);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_small_weights_take_nothing_from_a_large_one() {
        assert_eq!(fit_weights(&[800_000, 200_000]), [4, 1]);
        assert_eq!(fit_weights(&[&[990][..], &[10; 99]].concat()), [&[99][..], &[1; 99]].concat());
        assert_eq!(fit_weights(&[1_000_000, 1]), [255, 1]);
    }
}
