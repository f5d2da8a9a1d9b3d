//! The page counts time in whole milliseconds.

pub fn millis(seconds: f64) -> u64 {
    (seconds * 1e3 + 1e-6) as u64
}
