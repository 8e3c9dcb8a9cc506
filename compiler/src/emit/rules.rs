//! The Rust of a plan: calls on `cx`, the runtime's `Context`.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use crate::{
    plan::{self, Argument, Atom, Block, Statement, Variable},
    typed::{Definition, Function},
};

/// Writes the plans that see these functions and definitions.
#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub functions: &'a [Option<Function>],
    pub definitions: &'a [Definition],
}

/// The items that define a dialect's functions.
pub(super) fn functions(functions: &[Option<Function>]) -> TokenStream {
    let rules = Rules { functions, definitions: &[] };
    let items = functions.iter().enumerate().filter_map(|(index, function)| {
        let function = function.as_ref().filter(|function| !function.is_formula)?;
        let (name, body) = (rules.function_name(index), rules.block(&plan::function(function)));
        let parameters =
            (0..function.params.len()).map(|at| rules.variable(Variable::Parameter(at)));
        Some(quote! {
            fn #name(cx: &mut rt::Context<'_>, #(#parameters: rt::Val),*) -> rt::Val {
                if !cx.enter_function() {
                    return rt::Val::Unknown;
                }
                #body
            }
        })
    });
    items.collect()
}

impl Rules<'_> {
    pub fn statements(self, statements: &[Statement]) -> TokenStream {
        statements.iter().map(|statement| self.statement(statement)).collect()
    }

    fn statement(self, statement: &Statement) -> TokenStream {
        let set = |&variable: &Variable, value: TokenStream| {
            let variable = self.variable(variable);
            quote!(let #variable = #value;)
        };
        match statement {
            Statement::Copy(result, value) => set(result, self.atom(value)),
            Statement::Call(result, method, arguments) => {
                let method = format_ident!("{method}");
                let arguments = arguments.iter().map(|argument| self.argument(argument));
                set(result, quote!(cx.#method(#(#arguments),*)))
            }
            Statement::Function(result, index, values) => {
                let (name, values) = (self.function_name(*index), self.atoms(values));
                set(result, quote!(#name(cx #(, #values)*)))
            }
            Statement::Check { holds, text, id, pieces, shown } => {
                let (holds, id) = (self.atom(holds), super::option(id.as_ref()));
                let shown = shown.iter().map(|block| match self.block(block) {
                    value if block.statements.is_empty() => value,
                    block => quote!(cx.for_message(&mut |cx| { #block })),
                });
                quote! {
                    if !cx.check(#holds, #text) {
                        let shown = [#(#shown),*];
                        return cx.reject(#id, &[#(#pieces),*], &shown);
                    }
                }
            }
            Statement::Output(index, dtype, dims) => {
                let (dtype, dims) = (self.atom(dtype), self.atom(dims));
                quote!(cx.output(#index, #dtype, #dims);)
            }
            Statement::OutputValues { always, values } => {
                let values = self.block(values);
                quote!(if cx.wants_values(#always) { let values = { #values }; cx.output_values(values); })
            }
            Statement::EachOutput(items, member) => {
                let (items, member) = (self.atom(items), self.statements(member));
                quote!(cx.each_output(#items, &mut |cx, item| { #member });)
            }
            Statement::IfOutputIsWanted(statements) => {
                let statements = self.statements(statements);
                quote!(if cx.wants_output() { #statements })
            }
            Statement::IfExportsAreWanted(statements) => {
                let statements = self.statements(statements);
                quote!(if cx.wants_exports() { #statements })
            }
            Statement::IfLetsAreWanted(statements) => {
                let statements = self.statements(statements);
                quote!(if cx.wants_lets() { #statements })
            }
            Statement::IfCostIsWanted(statements) => {
                let statements = self.statements(statements);
                quote!(if cx.wants_cost() { #statements })
            }
            Statement::Export(values) => {
                let values = self.atoms(values);
                quote!(cx.export(&[#(#values),*]);)
            }
            Statement::ExportEach(blocks) => {
                let blocks = blocks.iter().map(|block| match self.block(block) {
                    value if block.statements.is_empty() && matches!(block.value, Atom::Absent) => {
                        value
                    }
                    block => quote!({ #block }),
                });
                quote!(let exports = [#(#blocks),*]; cx.export(&exports);)
            }
        }
    }

    /// A block, without its braces.
    fn block(self, Block { statements, value }: &Block) -> TokenStream {
        let mut code = self.statements(statements);
        code.extend(self.atom(value));
        code
    }

    fn argument(self, argument: &Argument) -> TokenStream {
        match argument {
            Argument::Value(value) => self.atom(value),
            Argument::Values(values) => {
                let values = self.atoms(values);
                quote!(&[#(#values),*])
            }
            Argument::Index(index) => quote!(#index),
            Argument::Text(text) => quote!(#text),
            Argument::Closure(parameters, body) => {
                let parameters = parameters.iter().map(|&parameter| self.variable(parameter));
                let body = self.block(body);
                quote!(&mut |cx #(, #parameters)*| { #body })
            }
        }
    }

    fn atoms(self, atoms: &[Atom]) -> impl Iterator<Item = TokenStream> {
        atoms.iter().map(move |atom| self.atom(atom))
    }

    fn atom(self, atom: &Atom) -> TokenStream {
        match *atom {
            Atom::Variable(variable) => {
                let variable = self.variable(variable);
                quote!(#variable)
            }
            Atom::Int(value) => {
                let value = Literal::i64_unsuffixed(value);
                quote!(rt::Val::int(#value))
            }
            Atom::Float(value) => quote!(rt::Val::float(#value)),
            Atom::Bool(value) => quote!(rt::Val::bool(#value)),
            Atom::DType(dtype) => {
                let variant = format_ident!("{}", dtype.variant());
                quote!(rt::Val::dtype(::opspec::DType::#variant))
            }
            Atom::Absent => quote!(rt::Val::Absent),
            Atom::AnySize => quote!(rt::Val::any_size()),
            Atom::Unknown => quote!(rt::Val::Unknown),
        }
    }

    fn variable(self, variable: Variable) -> Ident {
        match variable {
            Variable::Definition(index) => recalling(&self.definitions[index].name, index),
            Variable::Temporary(number) => format_ident!("v{number}"),
            Variable::Parameter(place) => format_ident!("p{place}"),
            Variable::Item => format_ident!("item"),
        }
    }

    fn function_name(self, index: usize) -> Ident {
        let name = self.functions[index].as_ref().map_or("", |function| &function.name);
        // The names of variables end in a digit.
        format_ident!("{}_fn", recalling(name, index))
    }
}

/// An identifier that recalls a name from a spec, and that `index` makes unique.
pub(super) fn recalling(name: &str, index: usize) -> Ident {
    let plain: String = name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '_').collect();
    let plain = plain.trim_start_matches(|c: char| !c.is_ascii_alphabetic()).to_ascii_lowercase();
    format_ident!("{plain}_{index}")
}
