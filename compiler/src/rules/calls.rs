//! Calls of built-ins and of a dialect's functions.

use proc_macro2::Ident;
use quote::{ToTokens, quote};
use syn::{Expr, ExprCall, ExprMethodCall, ext::IdentExt};

use super::{
    atoms::is_tensor_field,
    builtins::{BUILTINS, Builtin},
    checker::{Checker, Typed},
    scheme::{Bindings, Scheme},
    ty::Ty,
};

fn overloads(name: &str, is_method: bool) -> impl Iterator<Item = &'static Builtin> {
    BUILTINS.iter().filter(move |builtin| builtin.name == name && builtin.is_method == is_method)
}

impl Checker<'_, '_> {
    pub(super) fn function_call(&mut self, call: &ExprCall) -> Option<Typed> {
        let ident = if let Expr::Path(path) = &*call.func { path.path.get_ident() } else { None };
        let Some(ident) = ident else {
            self.error(&call.func, "expected the name of a function").help("write `*` to multiply");
            return None;
        };
        let (name, arguments) = (ident.unraw().to_string(), call.args.iter().collect::<Vec<_>>());
        let functions = &self.library.dialect.functions;
        if let Some(index) = functions.iter().position(|function| *function.name == name) {
            return self.dialect_function(index, ident, &arguments);
        }
        if name == "Some" {
            self.check_arity(ident, 1, arguments.len(), "Some(A)")?;
            return self
                .expr(arguments[0])
                .map(|value| Typed::new(value.ty.optional(), value.atom));
        }
        let candidates: Vec<_> = overloads(&name, false).collect();
        if candidates.is_empty() {
            let builtins =
                BUILTINS.iter().filter(|builtin| !builtin.is_method).map(|builtin| builtin.name);
            let known = builtins.chain(functions.iter().map(|function| function.name.as_str()));
            let error = self.error(ident, format!("no function is named `{name}`"));
            match name.as_str() {
                _ if overloads(&name, true).next().is_some() => {
                    error.label(format!("write `x.{name}()`"))
                }
                _ if is_tensor_field(&name) => error.label(format!("write `x.{name}`")),
                _ if name.starts_with(char::is_uppercase) => {
                    error.label(format!("a body calls an op with its dialect: `DIALECT.{name}(x)`"))
                }
                _ => error.suggest(&name, known),
            };
            return None;
        }
        if name == "is_static" && !self.in_constraint {
            self.error(ident, "`is_static` is allowed only in the `check` of a constraint")
                .help("a shape that depends on what is known could be wrong when the op runs");
            return None;
        }
        self.uses.data |= name == "between";
        self.uses.axis |= matches!(name.as_str(), "wrap_axis" | "wrap_axes");
        self.builtin(ident, candidates, None, &arguments)
    }

    fn dialect_function(
        &mut self,
        index: usize,
        name: &Ident,
        arguments: &[&Expr],
    ) -> Option<Typed> {
        let function = &self.library.dialect.functions[index];
        self.library.used.insert(function.name.span);
        let params =
            function.params.iter().map(|(name, ty)| format!("{name}: {}", Ty::of_param(*ty)));
        let signature = format!("{}({})", function.name, params.collect::<Vec<_>>().join(", "));
        self.check_arity(name, function.params.len(), arguments.len(), &signature)?;
        let values = arguments.iter().zip(&function.params);
        let values: Vec<_> =
            values.map(|(value, (_, ty))| self.expect(value, &Ty::of_param(*ty))).collect();
        let body = self.library.function(index, self.span(name))?;
        let values = values.into_iter().collect::<Option<Vec<_>>>()?;
        self.uses.data |= body.uses.data;
        self.uses.axis |= body.uses.axis;
        self.uses.call_depth = self.uses.call_depth.max(body.uses.call_depth + 1);
        let name = self.library.function_name(index);
        Some(self.assign(body.ty.clone(), quote!(#name(cx #(, #values)*))))
    }

    fn check_arity(
        &mut self,
        name: &Ident,
        wanted: usize,
        given: usize,
        signature: &str,
    ) -> Option<()> {
        if wanted != given {
            let plural = if wanted == 1 { "" } else { "s" };
            self.error(name, format!("`{name}` takes {wanted} argument{plural}, found {given}"))
                .help(format!("it is `{signature}`"));
        }
        (wanted == given).then_some(())
    }

    pub(super) fn method_call(&mut self, call: &ExprMethodCall) -> Option<Typed> {
        let name = call.method.unraw().to_string();
        if matches!(&*call.receiver, Expr::Path(path) if path.path.is_ident("outputs"))
            && (name == "len" && call.args.is_empty())
            && !self.is_defined("outputs")
        {
            return Some(self.call(Ty::Int, "output_count", &[]));
        }
        let receiver = self.expr(&call.receiver)?;
        let takes = |builtin: &&Builtin| Bindings::new().bind(&builtin.params[0], &receiver.ty);
        let candidates: Vec<_> = overloads(&name, true).filter(takes).collect();
        if !candidates.is_empty() {
            return self.builtin(
                &call.method,
                candidates,
                Some(receiver),
                &Vec::from_iter(&call.args),
            );
        }
        let known = BUILTINS.iter().filter(|builtin| builtin.is_method).filter(takes);
        let message = format!("{} has no method `{name}`", receiver.ty);
        let fix = match (&receiver.ty, name.as_str()) {
            (Ty::Tensor(_), _) if is_tensor_field(&name) => {
                format!("write `.{name}`, without `()`")
            }
            (Ty::List(_), "iter" | "into_iter" | "collect" | "clone" | "to_vec") => {
                "leave it out".into()
            }
            (_, "is_some" | "is_none" | "unwrap_or") => "this is never absent".into(),
            _ if overloads(&name, false).next().is_some() => format!("`{name}(...)` is a function"),
            (Ty::Tensor(_) | Ty::Optional(_), _) if overloads(&name, true).next().is_some() => {
                return self.misuse(&call.receiver, &receiver.ty, message);
            }
            _ => {
                self.error(&call.method, message).suggest(&name, known.map(|builtin| builtin.name));
                return None;
            }
        };
        self.error(&call.method, message).label(fix);
        None
    }

    /// Calls the first candidate that the arguments fit. All have the same kinds of parameter.
    fn builtin(
        &mut self,
        name: &Ident,
        candidates: Vec<&Builtin>,
        receiver: Option<Typed>,
        arguments: &[&Expr],
    ) -> Option<Typed> {
        let skipped = usize::from(receiver.is_some());
        let first = candidates[0];
        self.check_arity(name, first.params.len() - skipped, arguments.len(), &first.signature())?;
        let mut candidates: Vec<_> =
            candidates.into_iter().map(|builtin| (builtin, Bindings::new())).collect();
        let mut values = Vec::from_iter(receiver);
        for (builtin, bindings) in &mut candidates {
            values.iter().for_each(|receiver| _ = bindings.bind(&builtin.params[0], &receiver.ty));
        }
        for (place, &argument) in (skipped..).zip(arguments) {
            let (builtin, bindings) = &candidates[0];
            let wanted = bindings.resolve(&builtin.params[place]);
            let value = match builtin.params[place] {
                Scheme::Closure(params, result) => {
                    self.closure(argument, params, result, bindings)?
                }
                Scheme::Lazy(_) => self.deferred(&[], |this| this.expr(argument))?,
                _ => self.expr(argument)?,
            };
            candidates.retain_mut(|(builtin, bindings)| match &builtin.params[place] {
                Scheme::Closure(_, result) => bindings.bind(result, &value.ty),
                param => bindings.bind(param, &value.ty),
            });
            if candidates.is_empty() {
                let culprit =
                    if let Expr::Closure(closure) = argument { &closure.body } else { argument };
                self.mismatch(culprit, &value.ty, &wanted);
                return None;
            }
            values.push(value);
        }
        let (builtin, bindings) = &candidates[0];
        let values: Vec<_> = values.iter().map(|value| value as &dyn ToTokens).collect();
        Some(self.call(bindings.resolve(&builtin.result), builtin.runtime, &values))
    }

    fn closure(
        &mut self,
        argument: &Expr,
        params: &[Scheme],
        result: &Scheme,
        bindings: &Bindings,
    ) -> Option<Typed> {
        let closure = match argument {
            Expr::Closure(closure) if closure.inputs.len() == params.len() => closure,
            other => {
                let form = if params.len() == 1 { "`|x| ...`" } else { "`|so_far, x| ...`" };
                let error = self.error(other, format!("expected a closure like {form}"));
                if matches!(bindings.resolve(&params[0]), Ty::Pair(..)) {
                    error.label("`|(a, b)|` takes a pair apart");
                }
                return None;
            }
        };
        let values = params.iter().map(|param| {
            Typed::new(
                bindings.resolve(param).settled(),
                self.scope.temporary().into_token_stream(),
            )
        });
        let values: Vec<_> = values.collect();
        self.deferred(&values, |this| {
            for (pattern, value) in closure.inputs.iter().zip(&values) {
                this.bind_pattern(pattern, value.clone())?;
            }
            // A result that is fed back in must have the type that the body was checked with.
            match params.iter().position(|param| param == result) {
                Some(place) => this.expect(&closure.body, &values[place].ty),
                None => this.expr(&closure.body),
            }
        })
    }
}
