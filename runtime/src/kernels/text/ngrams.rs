//! Counting runs of tokens.

use std::{
    collections::{BTreeMap, HashMap},
    ops::RangeInclusive,
};

use crate::{DType, Error, Result, Tensor};

/// Which runs of tokens are counted, and where.
pub(crate) struct Ngrams<'a> {
    /// The tokens of the runs, shortest runs first.
    pub(crate) pool: &'a Tensor,
    /// Where in the pool the runs of each length start.
    pub(crate) starts: &'a [i64],
    /// The column of each run.
    pub(crate) columns: &'a [i64],
    pub(crate) lengths: RangeInclusive<usize>,
    /// The most tokens that lie between two of a run.
    pub(crate) most_skipped: usize,
}

impl Ngrams<'_> {
    /// For each row of `tokens`, the number of times that each run occurs, in the run's column. A
    /// number other than 0 first passes through `weigh`, after the run's own number.
    pub(crate) fn count(
        &self,
        tokens: &Tensor,
        weigh: impl Fn(usize, f32) -> f32,
    ) -> Result<Tensor> {
        let both = Tensor::comparable(&[tokens, self.pool])?;
        let [ids, pool] = [0, 1].map(|index| both[index].places().cast(DType::I64));
        let (ids, pool) = (ids?, pool?);
        let (ids, numbers) = (ids.as_slice::<i64>()?, self.by_run(pool.as_slice()?)?);
        if let Some(column) = self.columns.iter().find(|&&column| column < 0) {
            return Err(Error::invalid(format!("{column} is no column")));
        }
        let mut shape = tokens.shape().to_vec();
        let width = self.columns.iter().max().map_or(0, |&last| last as usize + 1);
        let len = std::mem::replace(&mut shape[tokens.rank() - 1], width);
        let longest = self.starts.len().min(*self.lengths.end());
        Tensor::build(&shape, |out: &mut [f32]| {
            let (mut run, mut counts) = (Vec::new(), BTreeMap::new());
            for (out, row) in out.chunks_mut(width).zip(ids.chunks(len.max(1))) {
                for start in 0..len {
                    for step in 1..=(len - start).min(self.most_skipped.saturating_add(1)) {
                        run.clear();
                        for &id in row[start..].iter().step_by(step).take(longest) {
                            run.push(id);
                            // A single token is the same run whatever is skipped after it.
                            if let Some(&number) = numbers.get(&run[..])
                                && (step == 1 || run.len() > 1)
                            {
                                *counts.entry(number).or_default() += 1.0;
                            }
                        }
                    }
                }
                for (number, count) in std::mem::take(&mut counts) {
                    out[self.columns[number] as usize] += weigh(number, count);
                }
            }
            Ok(())
        })
    }

    /// The number of each run that has one of the lengths.
    fn by_run<'p>(&self, pool: &'p [i64]) -> Result<HashMap<&'p [i64], usize>> {
        let (mut by_run, mut numbers) = (HashMap::new(), 0..self.columns.len());
        for (index, &start) in self.starts.iter().enumerate() {
            let (length, end) = (index + 1, self.starts.get(index + 1));
            let part = pool.get(start as usize..end.map_or(pool.len(), |&end| end as usize));
            let part = part.filter(|part| part.len() % length == 0).ok_or_else(|| {
                Error::invalid(format!("the pool has no whole {length}-grams from {start} on"))
            })?;
            for run in part.chunks(length) {
                let lacking = || Error::invalid("the pool has more n-grams than there are indexes");
                let number = numbers.next().ok_or_else(lacking)?;
                if self.lengths.contains(&length) {
                    by_run.insert(run, number);
                }
            }
        }
        Ok(by_run)
    }
}
