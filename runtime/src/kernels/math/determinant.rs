//! Determinants, by Gaussian elimination.

use crate::tensor::zeroed;
use crate::{Result, Tensor};

/// The determinant of each square matrix in the last two axes.
pub(crate) fn determinant(x: &Tensor) -> Result<Tensor> {
    let (batch, n) = (&x.shape()[..x.rank() - 2], x.shape()[x.rank() - 1]);
    let determinants = Tensor::build(batch, |out| {
        let mut matrix = zeroed(x.len().min(n * n))?;
        for (index, out) in out.iter_mut().enumerate() {
            x.read_into(index * n * n, &mut matrix)?;
            *out = eliminate(&mut matrix, n);
        }
        Ok(())
    });
    determinants?.cast(x.dtype())
}

fn eliminate(matrix: &mut [f64], n: usize) -> f64 {
    let mut product = 1.0;
    for step in 0..n {
        let (top, below) = matrix[step * n..].split_at_mut(n);
        let rows = below.chunks_mut(n);
        if let Some(largest) = rows.max_by(|a, b| a[step].abs().total_cmp(&b[step].abs()))
            && largest[step].abs().total_cmp(&top[step].abs()).is_gt()
        {
            top.swap_with_slice(largest);
            product = -product;
        }
        product *= top[step];
        for row in below.chunks_mut(n).filter(|_| top[step] != 0.0) {
            let factor = row[step] / top[step];
            row.iter_mut().zip(&*top).skip(step).for_each(|(x, above)| *x -= factor * above);
        }
    }
    // Adding 0 keeps the swaps from giving a singular matrix a negative zero.
    product + 0.0
}
