//! Signatures and examples in monospaced text, for the formats that no browser lays out.

use super::document::{Example, Figure, Grid, Signature};

/// The column at which text is wrapped.
pub(super) const WIDTH: usize = 76;

impl Signature {
    /// One line if that fits, or else each part from a new line, with as many pieces as fit.
    pub fn drawing(&self) -> String {
        let pieces: Vec<_> = self.0.iter().flatten().map(|piece| piece.text.as_str()).collect();
        let line = pieces.join(" ");
        if line.len() <= WIDTH {
            return line;
        }
        let mut lines: Vec<String> = Vec::new();
        for part in &self.0 {
            for (at, piece) in part.iter().map(|piece| &piece.text).enumerate() {
                match lines.last_mut() {
                    None => lines.push(piece.clone()),
                    Some(_) if at == 0 => lines.push(format!("  {piece}")),
                    Some(line) if line.len() + piece.len() < WIDTH => line.extend([" ", piece]),
                    Some(_) => lines.push(format!("    {piece}")),
                }
            }
        }
        lines.join("\n")
    }
}

impl Example {
    /// The values, drawn in monospaced text.
    pub fn drawing(&self) -> String {
        let mut lines = Vec::new();
        self.given.iter().for_each(|figure| figure.draw("", &mut lines));
        match &self.result {
            Ok(outputs) => outputs.iter().for_each(|figure| figure.draw("-> ", &mut lines)),
            Err(message) => lines.push(format!("-> error: {message}")),
        }
        lines.join("\n")
    }
}

impl Figure {
    fn draw(&self, arrow: &str, lines: &mut Vec<String>) {
        const INDENT: &str = "   ";
        const GAP: &str = "    ";
        lines.push(format!("{arrow}{}: {}", self.name, self.text));
        let cells = self.grids.iter().flat_map(|grid| &grid.rows).flatten();
        let Some(cell_width) = cells.map(|cell| cell.text.chars().count()).max() else { return };
        let column = |grid: &Grid| -> Vec<String> {
            let rows = grid.rows.iter().map(|row| {
                let cells = row.iter().map(|cell| format!("{:>cell_width$}", cell.text));
                cells.collect::<Vec<_>>().join(" ")
            });
            (!grid.label.is_empty()).then(|| grid.label.clone()).into_iter().chain(rows).collect()
        };
        let columns: Vec<_> = self.grids.iter().map(column).collect();
        let width = columns.iter().flatten().map(|row| row.chars().count()).max().unwrap_or(0);
        for band in columns.chunks((WIDTH / (width + GAP.len())).max(1)) {
            for row in 0..band[0].len() {
                let pieces: Vec<_> = band.iter().map(|c| format!("{:width$}", c[row])).collect();
                lines.push(format!("{INDENT}{}", pieces.join(GAP).trim_end()));
            }
        }
    }
}
