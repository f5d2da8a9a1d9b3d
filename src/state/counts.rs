//! A short, sorted list of things, each with how many there are.

/// Counts one more or one fewer in a sorted list. Returns whether that has added or removed the entry.
pub(super) fn count<K: Ord>(counts: &mut Vec<(K, u32)>, key: K, change: i32) -> bool {
    match counts.binary_search_by(|(known, _)| known.cmp(&key)) {
        Err(index) => counts.insert(index, (key, 1)),
        Ok(index) if change < 0 && counts[index].1 == 1 => _ = counts.remove(index),
        Ok(index) => {
            counts[index].1 = counts[index].1.saturating_add_signed(change);
            return false;
        }
    }
    true
}
