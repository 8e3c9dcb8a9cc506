//! Kernels of the ops that read strings.

use std::collections::HashSet;

use super::*;
use crate::{
    DType, Outputs, Result, Tensor,
    kernels::text::{self, Ngrams, recased},
};

impl StringConcatKernel for StringConcat {
    fn compute(
        &self,
        inputs: StringConcatInputs<&Tensor>,
        _: StringConcatLets,
        outputs: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![text::concat(inputs.x, inputs.y, outputs.shape(0)?)?])
    }
}

impl StringSplitKernel for StringSplit {
    fn compute(
        &self,
        inputs: StringSplitInputs<&Tensor>,
        lets: StringSplitLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let (dims, delimiter) = (inputs.x.shape(), self.delimiter().unwrap_or_default());
        let split = |string| text::split(string, delimiter, lets.most_parts as usize);
        let rows: Vec<_> = inputs.x.strings()?.into_iter().map(split).collect();
        let counts = rows.iter().map(|row| row.len() as i64).collect();
        Ok(vec![text::padded_rows(dims, &rows, "")?, Tensor::new(dims, counts)?])
    }
}

impl StringNormalizerKernel for StringNormalizer {
    fn compute(
        &self,
        inputs: StringNormalizerInputs<&Tensor>,
        _: StringNormalizerLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let key = |word: &str| match self.is_case_sensitive() {
            true => word.to_owned(),
            false => recased(word, char::to_lowercase),
        };
        let stopwords = self.stopwords().unwrap_or_default();
        let stopwords: HashSet<_> = stopwords.iter().map(|word| key(word)).collect();
        let mut words = inputs.x.strings()?;
        words.retain(|word| !stopwords.contains(&key(word)));
        if words.is_empty() && !inputs.x.is_empty() {
            words.push("");
        }
        let change = |word| match self.case_change_action() {
            StringNormalizerCaseChangeAction::None => String::from(word),
            StringNormalizerCaseChangeAction::Lower => recased(word, char::to_lowercase),
            StringNormalizerCaseChangeAction::Upper => recased(word, char::to_uppercase),
        };
        let words: Vec<_> = words.into_iter().map(change).collect();
        Ok(vec![Tensor::from_strings(&[1, words.len()][2 - inputs.x.rank()..], &words)?])
    }
}

impl RegexFullMatchKernel for RegexFullMatch {
    fn compute(
        &self,
        inputs: RegexFullMatchInputs<&Tensor>,
        _: RegexFullMatchLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        Ok(vec![text::full_match(inputs.x, self.pattern().unwrap_or_default())?])
    }
}

impl TfIdfVectorizerKernel for TfIdfVectorizer {
    fn compute(
        &self,
        inputs: TfIdfVectorizerInputs<&Tensor>,
        _: TfIdfVectorizerLets,
        _: &Outputs,
    ) -> Result<Vec<Tensor>> {
        let pool = match self.pool_strings().filter(|_| inputs.x.dtype() == DType::String) {
            Some(strings) => Tensor::from_strings(&[strings.len()], strings)?,
            None => Tensor::vector(self.pool_int64s().unwrap_or_default().to_vec()),
        };
        let ngrams = Ngrams {
            pool: &pool,
            starts: self.ngram_counts(),
            columns: self.ngram_indexes(),
            lengths: self.min_gram_length() as usize..=self.max_gram_length() as usize,
            most_skipped: self.max_skip_count() as usize,
        };
        let weight = |run: usize| self.weights().map_or(1.0, |weights| weights[run] as f32);
        let weigh = |run, count| match self.mode() {
            TfIdfVectorizerMode::Tf => count,
            TfIdfVectorizerMode::Idf => weight(run),
            TfIdfVectorizerMode::Tfidf => count * weight(run),
        };
        Ok(vec![ngrams.count(inputs.x, weigh)?])
    }
}
