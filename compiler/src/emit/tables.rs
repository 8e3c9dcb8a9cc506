//! The static that describes a dialect: its signatures, rules and kernels.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{
    OpEmitter, bodies, formula, map, naming, option,
    rules::{self, Rules},
    signature,
};
use crate::{
    model::{Infer, Version},
    plan::{MapPlan, VersionPlan, formula::Program},
    typed::{CheckedDialect, CheckedVersion, Kernel},
};

/// Private items. Equal ones are written once: most versions and many ops share theirs.
#[derive(Default)]
struct Items {
    code: TokenStream,
    names: HashMap<String, Ident>,
}

impl Items {
    /// The name of the item that is `keyword NAME rest`.
    fn share(&mut self, keyword: TokenStream, prefix: &str, rest: TokenStream) -> Ident {
        let name = format_ident!("{prefix}_{}", self.names.len());
        let entry = self.names.entry(rest.to_string()).or_insert_with(|| {
            self.code.extend(quote!(#keyword #name #rest));
            name
        });
        entry.clone()
    }

    fn table(
        &mut self,
        row_type: TokenStream,
        rows: impl Iterator<Item = TokenStream>,
    ) -> TokenStream {
        let rows: Vec<_> = rows.collect();
        if rows.is_empty() {
            return quote!(&[]);
        }
        let len = rows.len();
        let name =
            self.share(quote!(static), "TABLE", quote!(: [rt::#row_type; #len] = [#(#rows),*];));
        quote!(&#name)
    }

    fn stub_call(&mut self, call: TokenStream, output: TokenStream, body: TokenStream) -> Ident {
        let result = quote!(::opspec::Result<::std::vec::Vec<::opspec::#output>>);
        self.share(quote!(fn), "stub", quote!((call: &rt::#call) -> #result { #body }))
    }
}

pub(super) fn definition(dialect: &CheckedDialect) -> TokenStream {
    let (model, functions) = (&dialect.model, rules::functions(&dialect.functions));
    let (mut items, for_formulas) = (Items::default(), formula::functions(dialect));
    let ops = model.ops.iter().zip(&dialect.ops).enumerate();
    let ops: Vec<_> = ops
        .map(|(index, (op, checked))| {
            OpEmitter { dialect, op, checked, index }.definition(&mut items)
        })
        .collect();
    // Including the files also makes cargo rebuild when one changes.
    let files = model.files.iter().map(|file| {
        let relative = model.path_within(file);
        let path = file.to_string_lossy();
        quote!((#relative, ::core::include_bytes!(#path)))
    });
    let (name, summary, items) = (model.name.as_str(), &model.summary, items.code);
    quote! {
        #[doc(hidden)]
        #[allow(unused, clippy::all)]
        pub static DIALECT: ::opspec::DialectDef = {
            use ::opspec::{__private as rt, kernels::formula as fx};
            #functions
            #for_formulas
            #items
            ::opspec::DialectDef { name: #name, summary: #summary, ops: &[#(&#ops),*], files: &[#(#files),*] }
        };
    }
}

impl OpEmitter<'_> {
    fn definition(&self, items: &mut Items) -> Ident {
        let versions = self.op.versions.iter().zip(&self.checked.versions);
        let versions: Vec<_> =
            versions.map(|(version, checked)| self.version(version, checked, items)).collect();
        let (dialect, full_name) = (self.dialect.model.name.as_str(), self.full_name());
        let (summary, until) = (&self.op.summary, option(self.op.until));
        let (naming, meta) = (naming::table(&self.op.naming), self.op.meta_text());
        items.share(quote!(static), "OP", quote!(: ::opspec::OpDef = ::opspec::OpDef {
            dialect: #dialect, full_name: #full_name, summary: #summary, until: #until, versions: &[#(#versions),*],
            naming: #naming, meta: #meta,
        };))
    }

    fn version(
        &self,
        version: &Version,
        checked: &CheckedVersion,
        items: &mut Items,
    ) -> TokenStream {
        let CheckedVersion { patterns, pattern_names, .. } = checked;
        let (plan, writer) = (VersionPlan::new(checked), self.rules(checked));
        let rules = writer.statements(&plan.rules);
        let inputs = version.inputs.iter().zip(patterns).enumerate();
        let inputs = inputs.map(|(index, (input, pattern))| {
            signature::input(input, pattern, version.moves.contains(&index))
        });
        let type_variables =
            items.table(quote!(TypeVariable), version.types.iter().map(signature::type_variable));
        let inputs = items.table(quote!(InputDef), inputs);
        let attrs = items.table(
            quote!(AttrDef),
            version.attrs.iter().map(|attr| signature::attr(attr, version)),
        );
        let outputs = items.table(quote!(OutputDef), version.outputs.iter().map(signature::output));
        let rules = items.share(quote!(fn), "rules", quote!((cx: &mut rt::Context<'_>) { #rules }));
        let infer =
            option((version.infer == Infer::Rust).then(|| {
                items.stub_call(quote!(InferCall<'_, '_>), quote!(Value), self.infer_call())
            }));
        let (since, deterministic, kernel) =
            (version.since, self.op.deterministic, self.kernel(version, checked, &plan, items));
        let infers_by_body = version.infer == Infer::Body;
        let lowerings =
            checked.lowerings.iter().zip(&plan.lowerings).map(|((to, cases), plans)| {
                let (to, cases) =
                    (to.as_str(), bodies::cases(cases, plans, writer, &self.dialect.model.name));
                quote!((#to, #cases))
            });
        let tuned = option(version.tuned.then(|| self.kernel_stub(items)));
        let (traits, meaning_since) = (version.all_traits(), self.op.meaning_since(version));
        quote!(::opspec::OpVersion {
            since: #since, meaning_since: #meaning_since,
            signature: ::opspec::Signature { type_variables: #type_variables, inputs: #inputs, attrs: #attrs, outputs: #outputs },
            tuned: #tuned, traits: &[#(#traits),*],
            pattern_names: &[#(#pattern_names),*], rules: rt::body::Rules::Compiled(#rules), infer: #infer, infers_by_body: #infers_by_body, kernel: rt::Kernel::#kernel,
            deterministic: #deterministic, lowerings: &[#(#lowerings),*],
        })
    }

    fn kernel_stub(&self, items: &mut Items) -> Ident {
        items.stub_call(quote!(KernelCall<'_, '_, '_>), quote!(Tensor), self.kernel_call())
    }

    fn rules<'a>(&'a self, checked: &'a CheckedVersion) -> Rules<'a> {
        Rules { functions: &self.dialect.functions, definitions: &checked.definitions }
    }

    fn kernel(
        &self,
        version: &Version,
        checked: &CheckedVersion,
        plan: &VersionPlan,
        items: &mut Items,
    ) -> TokenStream {
        match &checked.kernel {
            Kernel::View => quote!(View),
            Kernel::Permute { .. } => quote!(Permute),
            Kernel::Values => quote!(Values),
            Kernel::Body(cases) => {
                let cases = bodies::cases(
                    cases,
                    &plan.cases,
                    self.rules(checked),
                    &self.dialect.model.name,
                );
                quote!(Body(#cases))
            }
            Kernel::Rust => {
                let call = self.kernel_stub(items);
                quote!(Rust(#call))
            }
            Kernel::Formula(typed) => {
                let mut program = |tables: &Vec<_>| {
                    items.share(
                        quote!(fn),
                        "formula",
                        formula::program(&Program::new(tables, typed, checked)),
                    )
                };
                let (main, on_integers) =
                    (program(&typed.tables), typed.on_integers.as_ref().map(program));
                let kernel = formula::kernel(typed, &main, on_integers.as_ref());
                let kernel =
                    items.share(quote!(static), "FORMULA", quote!(: fx::FormulaKernel = #kernel;));
                quote!(Formula(&#kernel))
            }
            Kernel::Map(typed) => {
                let plan = MapPlan::new(typed, version, checked);
                let map = map::kernel(typed, &plan);
                let kernel = items.share(
                    quote!(static),
                    "MAP",
                    quote!(: ::opspec::kernels::map::MapKernel = #map;),
                );
                let attrs = &plan.attrs;
                quote!(Map(&#kernel, &[#(#attrs),*]))
            }
            Kernel::None => quote!(None),
        }
    }
}
