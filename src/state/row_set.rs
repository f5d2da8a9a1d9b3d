//! A set of actors, with one bit for each row.

use crate::base::Row;

#[derive(Clone, Default)]
pub(crate) struct RowSet(Vec<u64>);

impl RowSet {
    pub(super) fn insert(&mut self, row: Row) {
        let word = row.0 as usize / 64;
        self.0.resize(self.0.len().max(word + 1), 0);
        self.0[word] |= 1 << (row.0 % 64);
    }

    pub(super) fn remove(&mut self, row: Row) {
        if let Some(bits) = self.0.get_mut(row.0 as usize / 64) {
            *bits &= !(1 << (row.0 % 64));
        }
    }

    pub(super) fn retain(&mut self, mut keeps: impl FnMut(Row) -> bool) {
        for word in 0..self.0.len() {
            rows_of((word as u32, self.0[word]))
                .filter(|row| !keeps(*row))
                .for_each(|row| self.remove(row));
        }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row> {
        self.share(0, 1)
    }

    /// One of `count` shares of the rows. Each has runs of 64, which are near each other in memory.
    pub(crate) fn share(&self, index: usize, count: usize) -> impl Iterator<Item = Row> {
        (0..).zip(self.0.iter().copied()).skip(index).step_by(count).flat_map(rows_of)
    }

    /// Those whose bit is not set in `others`.
    pub(super) fn except(&self, others: &[u64]) -> impl Iterator<Item = Row> {
        let others = others.iter().chain(std::iter::repeat(&0));
        (0..).zip(self.0.iter().zip(others).map(|(own, other)| own & !other)).flat_map(rows_of)
    }
}

fn rows_of((word, bits): (u32, u64)) -> impl Iterator<Item = Row> {
    let left = std::iter::successors(Some(bits), |it| Some(it & it.wrapping_sub(1)));
    left.take_while(|it| *it != 0).map(move |it| Row(word * 64 + it.trailing_zeros()))
}
