//! The Rust of a `formula` kernel, where `fx` is the runtime's `kernels::formula`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{map::float, option};
use crate::{
    plan::formula::{self, Code, Import, Op, Program, Source, Stmt, TablePlan, TableRow},
    typed::{CheckedDialect, Formula, Kernel, Ty},
};

/// The functions that a dialect's formulas call.
pub(super) fn functions(dialect: &CheckedDialect) -> TokenStream {
    let versions = dialect.ops.iter().flat_map(|op| &op.versions);
    let formulas = versions.filter_map(|version| match &version.kernel {
        Kernel::Formula(formula) => Some(formula),
        _ => None,
    });
    let plans = formula::functions(&dialect.functions, formulas);
    let items =
        plans.iter().zip(&dialect.functions).enumerate().filter_map(|(index, (plan, function))| {
            let (body, params) = (&plan.as_ref()?.body, &function.as_ref()?.params);
            let names = (0..params.len()).map(variable);
            let types = params
                .iter()
                .map(|ty| if let Ty::List(_) = ty { slice_type(ty) } else { rust_type(ty) });
            let (name, result, body) = (function_name(index), rust_type(&body.ty), value(body));
            Some(quote! {
                fn #name<'a>(run: &fx::Run<'a> #(, #names: #types)*) -> fx::Step<#result> {
                    run.spend(1)?;
                    fx::Step::Ok(#body)
                }
            })
        });
    items.collect()
}

/// A `FormulaKernel`, given the names of its programs.
pub(super) fn kernel(
    formula: &Formula,
    program: &Ident,
    on_integers: Option<&Ident>,
) -> TokenStream {
    let tables = formula::table_rows(formula).map(|row| {
        let TableRow { name, output, is_variadic, singles, has_rest, is_moved, is_recurrent } = row;
        let output = option(output);
        quote!(fx::TableDef {
            name: #name, output: #output, is_variadic: #is_variadic, singles: #singles, has_rest: #has_rest,
            is_moved: #is_moved, is_recurrent: #is_recurrent,
        })
    });
    let (Formula { mixed, moved, .. }, on_integers) =
        (formula, option(on_integers.map(|name| quote!(&#name))));
    quote!(fx::FormulaKernel {
        tables: &[#(#tables),*], program: &#program, mixed: &[#(#mixed),*], on_integers: #on_integers,
        moved: &[#(#moved),*],
    })
}

/// A function, from after its name.
pub(super) fn program(Program { imports, tables, .. }: &Program) -> TokenStream {
    let imports = imports.iter().map(|Import { variable: number, export, name, ty }| {
        let (variable, held) = (variable(*number), rust_type(ty));
        let as_slice = matches!(ty, Ty::List(_)).then(|| quote!(let #variable = &#variable[..];));
        quote!(let #variable: #held = run.export(#export, #name)?; #as_slice)
    });
    let tables = tables.iter().map(|TablePlan { extents, position, element }| {
        let extents = option(extents.as_ref().map(value).map(|extents| quote!(&|| fx::Step::Ok(#extents))));
        let kind = if element.ty == Ty::Real { quote!(Real) } else { quote!(Integer) };
        let (position, element) = (variable(*position), value(element));
        quote!(fx::Definition { extents: #extents, element: fx::Element::#kind(&|#position| fx::Step::Ok(#element)) })
    });
    quote!(<'a>(run: &fx::Run<'a>) -> fx::Step<()> { #(#imports)* run.fill(&[#(#tables),*]) })
}

fn variable(number: usize) -> Ident {
    format_ident!("v{number}")
}

fn function_name(index: usize) -> Ident {
    format_ident!("function_{index}_of_formulas")
}

fn rust_type(ty: &Ty) -> TokenStream {
    match ty {
        Ty::Float | Ty::Real => quote!(f64),
        Ty::Integer | Ty::Moved => quote!(i128),
        Ty::Bool => quote!(bool),
        Ty::String | Ty::Enum(_) | Ty::Graph => quote!(&'a str),
        Ty::DType => quote!(::opspec::DType),
        Ty::Tensor(_) => quote!(&'a fx::Array<'a>),
        Ty::List(item) => {
            let item = rust_type(item);
            quote!(fx::List<#item>)
        }
        Ty::Optional(item) => {
            let item = rust_type(item);
            quote!(::core::option::Option<#item>)
        }
        Ty::Pair(first, second) => {
            let (first, second) = (rust_type(first), rust_type(second));
            quote!((#first, #second))
        }
        _ => quote!(i64),
    }
}

fn slice_type(list: &Ty) -> TokenStream {
    let item = if let Ty::List(item) = list { rust_type(item) } else { quote!(_) };
    quote!(&[#item])
}

fn values(codes: &[Code]) -> TokenStream {
    let values = codes.iter().map(value);
    quote!(#(#values),*)
}

/// An expression that owns its value, or for [`Op::Borrow`] a slice.
fn value(Code { op, args, ty }: &Code) -> TokenStream {
    let (arg, held) = (|place: usize| value(&args[place]), || rust_type(ty));
    match op {
        Op::Int(number) => quote!((#number)),
        Op::Integer(number) => quote!((#number)),
        Op::Real(number) => float(*number),
        Op::Bool(flag) => quote!(#flag),
        Op::Text(text) => quote!(#text),
        Op::DType(dtype) => {
            let variant = format_ident!("{}", dtype.variant());
            quote!(::opspec::DType::#variant)
        }
        Op::Absent => {
            let held = held();
            quote!(<#held>::None)
        }
        Op::Get(number) => {
            let variable = variable(*number);
            match ty {
                Ty::List(_) => quote!(fx::List::from(&#variable[..])),
                _ if ty.parts().iter().any(|part| matches!(part, Ty::List(_))) => {
                    quote!(#variable.clone())
                }
                _ => quote!(#variable),
            }
        }
        Op::OutputCount => quote!(run.output_count()),
        Op::Never => {
            let held = held();
            quote!(fx::never::<#held>()?)
        }
        Op::Borrow => borrowed(&args[0]),
        Op::Items => {
            let (held, items) = (held(), values(args));
            if args.is_empty() {
                quote!(<#held>::new())
            } else {
                quote!(<#held>::from(&[#items][..]))
            }
        }
        Op::Pair => {
            let members = values(args);
            quote!((#members))
        }
        Op::Member(place) => {
            let (pair, place) = (arg(0), syn::Index::from(*place));
            quote!((#pair).#place)
        }
        Op::Some => option(Some(arg(0))),
        Op::Not => {
            let flag = arg(0);
            quote!(!(#flag))
        }
        Op::Compare(operator) => {
            let (a, b, operator) = (arg(0), arg(1), operator.text().parse::<TokenStream>().ok());
            quote!((#a) #operator (#b))
        }
        Op::Call(primitive) if primitive.borrows() => {
            let slice = call(primitive, args);
            quote!(fx::List::from(#slice))
        }
        Op::Call(primitive) => call(primitive, args),
        Op::Function(index) => {
            let (name, args) = (function_name(*index), values(args));
            quote!(#name(run, #args)?)
        }
        Op::ReadArray(method) => {
            let (method, tensor, parts) = (format_ident!("{method}"), arg(0), values(&args[1..]));
            quote!((#tensor).#method(&[#parts])?)
        }
        Op::ReadTable(method, index) => {
            let (method, parts) = (format_ident!("{method}"), values(args));
            quote!(run.table(#index).#method(&[#parts])?)
        }
        Op::Block(before) => {
            let before = statements(before);
            // The variables of a block end with it, so its own list is moved out and not copied.
            let result = match (&args[0].op, before_declares(op, &args[0])) {
                (&Op::Get(number), true) => variable(number).into_token_stream(),
                _ => arg(0),
            };
            quote!({ #before #result })
        }
        Op::If => {
            let (condition, then, otherwise) = (arg(0), arg(1), arg(2));
            quote!(if (#condition) { #then } else { #otherwise })
        }
        Op::IfPresent(number) => {
            let (name, optional, then, otherwise) = (variable(*number), arg(0), arg(1), arg(2));
            quote!(if let ::core::option::Option::Some(#name) = (#optional) { #then } else { #otherwise })
        }
    }
}

/// Whether a block's result is a variable that the block declares, and that owns its value.
fn before_declares(block: &Op, result: &Code) -> bool {
    let (Op::Block(statements), Op::Get(number)) = (block, &result.op) else { return false };
    let owns = |each: &Stmt| matches!(each, Stmt::Let(at, code) if at == number && !matches!(code.op, Op::Borrow));
    statements.iter().any(owns)
}

fn call(primitive: &formula::Primitive, args: &[Code]) -> TokenStream {
    let path = primitive.0.split("::").map(|part| format_ident!("{part}"));
    let (args, tried) = (values(args), primitive.may_fail().then(|| quote!(?)));
    quote!(fx #(::#path)*(#args) #tried)
}

fn borrowed(list: &Code) -> TokenStream {
    match &list.op {
        Op::Get(number) => {
            let variable = variable(*number);
            quote!(&#variable[..])
        }
        Op::Items => {
            let (items, slice) = (values(&list.args), slice_type(&list.ty));
            quote!(&[#items] as #slice)
        }
        Op::Call(primitive) if primitive.borrows() => call(primitive, &list.args),
        _ => {
            let list = value(list);
            quote!(&(#list)[..])
        }
    }
}

fn statements(all: &[Stmt]) -> TokenStream {
    all.iter().map(statement).collect()
}

fn statement(statement: &Stmt) -> TokenStream {
    let label =
        |number: &usize| syn::Lifetime::new(&format!("'v{number}"), proc_macro2::Span::call_site());
    match statement {
        Stmt::Let(number, code) => {
            let (name, code) = (variable(*number), value(code));
            quote!(let mut #name = #code;)
        }
        Stmt::Set(number, code) => {
            let (name, code) = (variable(*number), value(code));
            quote!(#name = #code;)
        }
        Stmt::Push(number, code) => {
            let (name, code) = (variable(*number), value(code));
            quote!(fx::list::push(&mut #name, #code)?;)
        }
        Stmt::For(number, source, body) => {
            let (name, body) = (variable(*number), statements(body));
            match source {
                Source::Range(start, end) => {
                    let (start, end) = (value(start), value(end));
                    quote!(for #name in run.range(#start, #end)? { #body })
                }
                Source::Items(list) => {
                    let list = value(list);
                    quote!(for #name in run.items(#list)? { let #name = ::core::clone::Clone::clone(#name); #body })
                }
                Source::Positions(shape) => {
                    let shape = value(shape);
                    quote!({
                        let mut positions = run.positions(#shape)?;
                        while let ::core::option::Option::Some(#name) = positions.advance() { #body }
                    })
                }
            }
        }
        Stmt::If(condition, body) => {
            let (condition, body) = (value(condition), statements(body));
            quote!(if (#condition) { #body })
        }
        Stmt::Search(number, body) => {
            let (label, body) = (label(number), statements(body));
            quote!(#label: { #body })
        }
        Stmt::Found(number) => {
            let label = label(number);
            quote!(break #label;)
        }
    }
}
