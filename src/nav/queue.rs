//! The cells that a search has yet to expand, in a ring of buckets by their estimated total.
//!
//! Adding and taking cost the same however many it holds. The price is that within a bucket there is
//! no order: the latest comes first, which suits a search that is closing on its goal.

const BUCKETS: usize = 4096;

/// A bucket spans at most one part in this many of the cheapest step.
const BUCKETS_A_STEP: u64 = 32;

/// The end of a list.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    total: u64,
    cell: u32,
    /// The next entry in the same bucket, or the next spare one.
    next: u32,
}

pub struct Queue {
    /// Each bucket's latest entry, where `filled` has its bit set.
    heads: Vec<u32>,
    filled: [u64; BUCKETS / 64],
    entries: Vec<Entry>,
    spare: u32,
    count: usize,
    /// A total's bucket is the total shifted down by this.
    shift: u32,
    /// No entry is in a bucket before this one.
    first: u64,
}

impl Default for Queue {
    fn default() -> Self {
        let heads = vec![NONE; BUCKETS];
        let filled = [0; BUCKETS / 64];
        Self { heads, filled, entries: Vec::new(), spare: NONE, count: 0, shift: 0, first: 0 }
    }
}

impl Queue {
    pub fn clear(&mut self, cheapest_step: u64) {
        self.entries.clear();
        self.filled = [0; BUCKETS / 64];
        self.spare = NONE;
        self.count = 0;
        self.first = 0;
        self.shift = (cheapest_step / BUCKETS_A_STEP).max(1).ilog2();
    }

    /// A total beyond the ring waits in its last bucket, and is moved on from there.
    #[inline]
    pub fn push(&mut self, total: u64, cell: usize) {
        let bucket = (total >> self.shift).clamp(self.first, self.first + BUCKETS as u64 - 1) as usize % BUCKETS;
        let word = &mut self.filled[bucket / 64];
        let bit = 1 << (bucket % 64);
        let entry = Entry { total, cell: cell as u32, next: if *word & bit == 0 { NONE } else { self.heads[bucket] } };
        *word |= bit;
        self.count += 1;
        if let Some(spare) = self.entries.get_mut(self.spare as usize) {
            self.heads[bucket] = std::mem::replace(&mut self.spare, std::mem::replace(spare, entry).next);
        } else {
            self.heads[bucket] = self.entries.len() as u32;
            self.entries.push(entry);
        }
    }

    /// Whether it may hold a total below `limit`. If so, [`Self::pop`] takes from the first bucket.
    #[inline]
    pub fn has_any_below(&mut self, limit: u64) -> bool {
        while self.count > 0 {
            let bucket = self.first as usize % BUCKETS;
            match self.filled[bucket / 64] >> (bucket % 64) {
                0 => self.first += 64 - self.first % 64,
                ahead if ahead & 1 == 0 => self.first += u64::from(ahead.trailing_zeros()),
                _ if self.entries[self.heads[bucket] as usize].total >> self.shift <= self.first => {
                    return self.first << self.shift < limit;
                }
                _ => {
                    let (total, cell) = self.pop();
                    self.push(total, cell);
                }
            }
        }
        false
    }

    #[inline]
    pub fn pop(&mut self) -> (u64, usize) {
        let bucket = self.first as usize % BUCKETS;
        let entry = &mut self.entries[self.heads[bucket] as usize];
        let next = std::mem::replace(&mut entry.next, self.spare);
        self.spare = std::mem::replace(&mut self.heads[bucket], next);
        self.filled[bucket / 64] &= !(u64::from(next == NONE) << (bucket % 64));
        self.count -= 1;
        (entry.total, entry.cell as usize)
    }
}
