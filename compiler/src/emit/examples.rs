//! The tests that come with a dialect.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use serde_json::{Map, Value, json};

use crate::model::{Dialect, Example, Expect};

pub(super) fn tests(dialect: &Dialect) -> TokenStream {
    let tests = dialect.ops.iter().enumerate().flat_map(|(index, op)| {
        let file = op.file.strip_prefix(&dialect.dir).unwrap_or(&op.file).display();
        op.examples.iter().zip(1..).map(move |(example, number)| {
            let name = format_ident!("{}_example_{number}", op.snake_name);
            let (place, case) =
                (format!("example {number} of `{}` in {file}", op.name), case(example).to_string());
            quote! {
                #[test]
                fn #name() {
                    ::opspec::__private::check_example(dialect().ops[#index], #place, #case);
                }
            }
        })
    });
    let dir = dialect.dir.to_string_lossy();
    quote! {
        #[cfg(test)]
        #[allow(non_snake_case, unnameable_test_items)]
        mod spec_tests {
            /// Within a function, whose tests Rust never runs, `super` does not have the dialect.
            #[allow(unused_imports)]
            fn dialect() -> &'static ::opspec::DialectDef {
                use ::opspec::__private::NO_DIALECT as DIALECT;
                {
                    use super::*;
                    &DIALECT
                }
            }

            #(#tests)*

            #[test]
            fn every_spec_file_is_compiled() {
                ::opspec::__private::check_listing(dialect(), #dir);
            }
        }
    }
}

/// The example as a request of `opspec eval --batch`, with its `expect` or `error`.
pub(super) fn case(example: &Example) -> Value {
    let given: Map<_, _> = example.given.iter().cloned().collect();
    let mut case = json!({"given": given, "version": example.version, "outputs": example.outputs});
    match &example.expect {
        Expect::Outputs(outputs) => case["expect"] = json!(outputs),
        Expect::Error(message) => case["error"] = json!(message),
    }
    case
}
