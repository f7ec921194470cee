//! One pass of a counting sort, which puts items that are spread evenly almost in order.

/// It keeps its memory from step to step.
#[derive(Debug, Default)]
pub(crate) struct CountingSort {
    cells: Vec<u32>,
    starts: Vec<u32>,
}

impl CountingSort {
    /// Puts `items` into `sorted` in the order of their cells, which are below `cell_count`.
    ///
    /// If an item shares its cell with more than `max_crowding` on average, that order says too little. It then
    /// leaves `sorted` unsorted for a comparison sort, and returns false.
    #[inline]
    pub(crate) fn sort<T: Copy + Default>(
        &mut self,
        (items, sorted): (&mut Vec<T>, &mut Vec<T>),
        (cell_count, cell_of): (usize, impl Fn(&T) -> u32),
        max_crowding: u64,
    ) -> bool {
        self.cells.clear();
        self.cells.extend(items.iter().map(cell_of));
        self.starts.clear();
        self.starts.resize(cell_count, 0);
        let starts = self.starts.as_mut_slice();
        for &cell in &self.cells {
            starts[cell as usize] += 1;
        }
        let (mut start, mut crowding) = (0, 0);
        for count in starts.iter_mut() {
            crowding += u64::from(*count) * u64::from(*count);
            start += std::mem::replace(count, start);
        }
        if crowding > max_crowding * items.len() as u64 {
            std::mem::swap(items, sorted);
            return false;
        }

        sorted.resize(items.len(), T::default());
        let sorted = sorted.as_mut_slice();
        for (item, &cell) in items.iter().zip(&self.cells) {
            let place = &mut starts[cell as usize];
            sorted[*place as usize] = *item;
            *place += 1;
        }
        true
    }
}
