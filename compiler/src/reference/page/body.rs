//! A `body` kernel or a lowering rule.

use crate::rules::body;

#[derive(PartialEq)]
#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub struct Body {
    cases: Vec<Case>,
    /// The cases as pseudocode.
    #[cfg_attr(feature = "tools", serde(skip))]
    pub listing: String,
}

#[derive(PartialEq)]
#[cfg_attr(feature = "tools", derive(serde::Serialize))]
struct Case {
    when: Option<String>,
    steps: Vec<Step>,
}

#[derive(PartialEq)]
#[cfg_attr(feature = "tools", derive(serde::Serialize))]
struct Step {
    names: Vec<String>,
    value: String,
}

#[cfg_attr(feature = "tools", derive(serde::Serialize))]
pub struct Lowering<'a> {
    pub dialect: &'a str,
    #[cfg_attr(feature = "tools", serde(flatten))]
    pub body: Body,
}

impl Body {
    pub(super) fn new(body: &body::Body) -> Self {
        let step = |step: &body::Step| Step {
            names: step.names.iter().map(ToString::to_string).collect(),
            value: step.value.trim().to_owned(),
        };
        let cases = body.cases.iter().map(|case| Case {
            when: case.when.as_ref().map(|when| when.trim().to_owned()),
            steps: case.steps.iter().map(step).collect(),
        });
        Self { cases: cases.collect(), listing: body.to_string() }
    }
}
