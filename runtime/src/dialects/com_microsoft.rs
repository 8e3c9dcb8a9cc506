//! onnxruntime's domain `com.microsoft`: fused and quantized ops.

use regex_lite::Regex;

use crate::{Outputs, Result, Tensor, kernels::text};

crate::dialect!("op-specs/com_microsoft", derive(Eq, Hash), non_exhaustive);

impl TokenizerKernel for Tokenizer {
    fn compute(
        &self,
        inputs: TokenizerInputs<&Tensor>,
        _: TokenizerLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (token, separators) = match (self.tokenexp(), self.separators().unwrap_or_default()) {
            (None, [only]) if only.is_empty() => (Some("(?s)."), &[][..]),
            given => given,
        };
        let token = token.map(text::regex).transpose()?;
        let separators =
            separators.iter().map(|each| text::regex(each)).collect::<Result<Vec<_>>>()?;
        let fewest = self.mincharnum() as usize;
        let mut rows = Vec::new();
        for string in inputs.x.strings()? {
            let mut row = match &token {
                Some(token) => matches(string, token, fewest),
                None => vec![string],
            };
            for separator in &separators {
                row = row.into_iter().flat_map(|part| separator.split(part)).collect();
            }
            row.retain(|part| part.chars().count() >= fewest);
            rows.push(row);
        }
        if self.mark() && rows.iter().any(|row| !row.is_empty()) {
            for row in &mut rows {
                row.insert(0, "\u{2}");
                row.push("\u{3}");
            }
        }
        Ok(vec![text::padded_rows(inputs.x.shape(), &rows, self.pad_value())?])
    }
}

/// The matches of at least `fewest` characters. A shorter one hides none that starts inside it.
fn matches<'a>(string: &'a str, token: &Regex, fewest: usize) -> Vec<&'a str> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(found) = token.find_at(string, start)
        && let Some(first) = string[found.start()..].chars().next()
    {
        if found.as_str().chars().count() >= fewest {
            tokens.push(found.as_str());
            start = found.end();
        } else {
            start = found.start() + first.len_utf8();
        }
    }
    tokens
}
