//! Support vector machines.

use super::{best, dot};

/// How alike a sample and a support vector are.
#[derive(Clone, Copy)]
pub(crate) enum Likeness {
    Linear,
    Polynomial { gamma: f64, offset: f64, degree: f64 },
    Radial { gamma: f64 },
    Sigmoid { gamma: f64, offset: f64 },
}

impl Likeness {
    /// The likeness of the sample to each of `count` vectors.
    pub(crate) fn to_each(self, sample: &[f64], vectors: &[f64], count: usize) -> Vec<f64> {
        let to = |vector: &[f64]| match self {
            Self::Linear => dot(sample, vector),
            Self::Polynomial { gamma, offset, degree } => {
                (gamma * dot(sample, vector) + offset).powf(degree)
            }
            Self::Radial { gamma } => {
                let squares = sample.iter().zip(vector).map(|(a, b)| (a - b) * (a - b));
                (-gamma * squares.sum::<f64>()).exp()
            }
            Self::Sigmoid { gamma, offset } => (gamma * dot(sample, vector) + offset).tanh(),
        };
        (0..count).map(|at| to(&vectors[at * sample.len()..][..sample.len()])).collect()
    }
}

/// A classifier for each two classes.
pub(crate) struct Contests<'a> {
    /// The number of support vectors of each class.
    pub(crate) shares: &'a [i64],
    /// A weight for each support vector, in a row for each class but one.
    pub(crate) coefficients: &'a [f64],
    /// What is added to the sum of each contest.
    pub(crate) offsets: &'a [f64],
}

impl Contests<'_> {
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let classes = self.shares.len();
        (0..classes).flat_map(move |first| (first + 1..classes).map(move |second| (first, second)))
    }

    /// The sum of each contest, which is positive if its first class wins.
    pub(crate) fn sums(&self, likeness: &[f64]) -> Vec<f64> {
        let part = |class: usize, row: usize| {
            let start = self.shares[..class].iter().sum::<i64>() as usize;
            let own = &likeness[start..][..self.shares[class] as usize];
            dot(own, &self.coefficients[row * likeness.len() + start..])
        };
        let sum = |((i, j), offset): ((usize, usize), &f64)| part(i, j - 1) + part(j, i) + offset;
        self.pairs().zip(self.offsets).map(sum).collect()
    }

    /// The class that wins most contests.
    pub(crate) fn winner(&self, sums: &[f64]) -> usize {
        let mut wins = vec![0.0; self.shares.len()];
        for ((first, second), &sum) in self.pairs().zip(sums) {
            wins[if sum > 0.0 { first } else { second }] += 1.0;
        }
        best(&wins)
    }

    /// Fills `p` with the probabilities of the classes that best fit the chance of each contest's
    /// first class. This is the second method of Wu, Lin and Weng (2004), with LIBSVM's limits.
    pub(crate) fn couple(&self, chances: impl Iterator<Item = f64>, p: &mut [f64]) {
        let classes = p.len();
        // The probabilities minimize `p·Q·p`.
        let mut q = vec![vec![0.0; classes]; classes];
        for ((i, j), chance) in self.pairs().zip(chances) {
            let chance = chance.clamp(1e-7, 1.0 - 1e-7);
            q[i][i] += (1.0 - chance) * (1.0 - chance);
            q[j][j] += chance * chance;
            (q[i][j], q[j][i]) = (chance * (chance - 1.0), chance * (chance - 1.0));
        }
        let slopes = |p: &[f64]| {
            let slopes: Vec<_> = q.iter().map(|row| dot(row, p)).collect();
            let mean = dot(&slopes, p);
            slopes.into_iter().map(move |slope| slope - mean)
        };
        p.fill(1.0 / classes as f64);
        for _ in 0..100 {
            if slopes(p).all(|slope| slope.abs() < 0.005 / classes as f64) {
                break;
            }
            for class in 0..classes {
                let step = -slopes(p).nth(class).unwrap_or(0.0) / q[class][class];
                p[class] += step;
                p.iter_mut().for_each(|p| *p /= 1.0 + step);
            }
        }
    }
}
