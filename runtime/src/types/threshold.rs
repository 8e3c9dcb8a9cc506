//! Finding where a condition on a counter stops holding.

use super::{
    Condition, Dim,
    condition::{Claim, Relation},
};

impl Condition {
    /// The `n` for which this is `counter < n`, if it bounds a multiple of that symbol from above.
    pub(crate) fn first_failure(self, counter: Dim) -> Option<Dim> {
        let slack = match &*self.claim()? {
            &Claim::Compare(slack, Relation::NonNegative) => slack,
            Claim::All(parts) => {
                let ends = parts.iter().map(|part| part.first_failure(counter));
                return ends.reduce(|a, b| Some(a?.min(b?)))?;
            }
            _ => return None,
        };
        let at = |n: Dim| slack.substitute(&mut |symbol| (symbol == counter).then_some(n));
        let start = at(Dim::ZERO)?;
        let step = start.checked_sub(at(Dim::ONE)?).filter(|step| step.bounds().0 > 0)?;
        let is_linear = start.checked_sub(step.checked_mul(counter)?)? == slack;
        let end = start.checked_div(step)?.checked_add(Dim::ONE)?;
        (is_linear && !end.is_anonymous()).then_some(end)
    }
}
