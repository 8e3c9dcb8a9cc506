//! Calls of built-ins and of a dialect's functions.

use proc_macro2::Ident;
use syn::{Expr as Syntax, ExprCall, ExprMethodCall, ext::IdentExt};

use super::{
    atoms::tensor_field,
    checker::Checker,
    definitions::function_body,
    elements::{function_names, meant_by},
    place::Place,
};
use crate::typed::{
    BUILTINS, Binding, Bindings, Builtin, ElementFunction, Expr, FORMULA_BUILTINS, Kind, Scheme, Ty,
};

impl Checker<'_, '_> {
    /// The built-ins that can be called here, of which an earlier overload is preferred.
    fn builtins(&self) -> impl Iterator<Item = &'static Builtin> + use<> {
        let extra = if self.is_in_formula() { FORMULA_BUILTINS } else { &[] };
        extra.iter().chain(BUILTINS)
    }

    fn overloads(&self, name: &str, is_method: bool) -> Vec<&'static Builtin> {
        self.builtins()
            .filter(|builtin| builtin.name == name && builtin.is_method == is_method)
            .collect()
    }

    pub(super) fn function_call(&mut self, call: &ExprCall) -> Option<Expr> {
        let ident = if let Syntax::Path(path) = &*call.func { path.path.get_ident() } else { None };
        let Some(ident) = ident else {
            self.error(&call.func, "expected the name of a function").help("write `*` to multiply");
            return None;
        };
        let (name, arguments) = (ident.unraw().to_string(), call.args.iter().collect::<Vec<_>>());
        if self.is_in_map() {
            return self.element_call(ident, &arguments);
        }
        let functions = &self.library.dialect.functions;
        if let Some(index) = functions.iter().position(|function| *function.name == name) {
            return self.dialect_function(index, ident, &arguments);
        }
        if name == "Some" {
            self.check_arity(ident, 1, arguments.len(), "Some(A)")?;
            let value = self.expr(arguments[0])?;
            let ty = value.ty.clone().optional();
            return Some(self.node(Kind::Some, [value], ty));
        }
        let in_formula = self.is_in_formula();
        if let Some(function) = ElementFunction::named(&name).filter(|_| in_formula) {
            return self.call_on_elements(ident, function, &arguments);
        }
        let candidates = self.overloads(&name, false);
        if candidates.is_empty() {
            let builtins =
                self.builtins().filter(|builtin| !builtin.is_method).map(|builtin| builtin.name);
            let known = builtins.chain(functions.iter().map(|function| function.name.as_str()));
            let known =
                known.chain(function_names().filter(|_| in_formula).map(|name| name as &str));
            let error = self.error(ident, format!("no function is named `{name}`"));
            match name.as_str() {
                _ if Builtin::overloads(&name, true).next().is_some() => {
                    error.label(format!("write `x.{name}()`"))
                }
                _ if let Some(meant) = meant_by(&name).filter(|_| in_formula) => {
                    error.label(format!("did you mean `{meant}`?"))
                }
                _ if tensor_field(&name).is_some() => error.label(format!("write `x.{name}`")),
                _ if name.starts_with(char::is_uppercase) => {
                    error.label(format!("a body calls an op with its dialect: `DIALECT.{name}(x)`"))
                }
                _ => error.suggest(&name, known),
            };
            return None;
        }
        if name == "is_static" && !matches!(self.place, Place::Constraint) {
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
        arguments: &[&Syntax],
    ) -> Option<Expr> {
        let function = &self.library.dialect.functions[index];
        self.library.used.insert(function.name.span);
        if function.is_formula && !self.is_in_formula() {
            self.error(name, format!("only a formula can call `{name}`"))
                .related(function.name.span, "it has a `formula`, and no `body`");
            return None;
        }
        let params =
            function.params.iter().map(|(name, ty)| format!("{name}: {}", Ty::of_param(*ty)));
        let signature = format!("{}({})", function.name, params.collect::<Vec<_>>().join(", "));
        self.check_arity(name, function.params.len(), arguments.len(), &signature)?;
        let values = arguments.iter().zip(&function.params);
        let values: Vec<_> =
            values.map(|(value, (_, ty))| self.expect(value, &Ty::of_param(*ty))).collect();
        let body = function_body(index, self.span(name), self.library)?;
        let values = values.into_iter().collect::<Option<Vec<_>>>()?;
        self.uses.data |= body.uses.data;
        self.uses.axis |= body.uses.axis;
        self.uses.call_depth = self.uses.call_depth.max(body.uses.call_depth + 1);
        Some(self.node(Kind::Function(index), values, body.expr.ty.clone()))
    }

    pub(super) fn check_arity(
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

    pub(super) fn method_call(&mut self, call: &ExprMethodCall) -> Option<Expr> {
        if let Place::Map(version) = self.place {
            return self.element_method(call, version);
        }
        let name = call.method.unraw().to_string();
        if matches!(&*call.receiver, Syntax::Path(path) if path.path.is_ident("outputs"))
            && (name == "len" && call.args.is_empty())
            && !self.is_defined("outputs")
        {
            return Some(self.node(Kind::OutputCount, [], Ty::Int));
        }
        if let (Place::Formula(setting), "get") = (self.place, name.as_str()) {
            return self.get(call, setting);
        }
        let receiver = self.expr(&call.receiver)?;
        let takes =
            |builtin: &&Builtin| bind(&mut Bindings::new(), &builtin.params[0], &receiver.ty);
        let candidates: Vec<_> = self.overloads(&name, true).into_iter().filter(takes).collect();
        if !candidates.is_empty() {
            return self.builtin(
                &call.method,
                candidates,
                Some(receiver),
                &Vec::from_iter(&call.args),
            );
        }
        let known = self.builtins().filter(|builtin| builtin.is_method).filter(takes);
        let message = format!("{} has no method `{name}`", receiver.ty);
        let fix = match (&receiver.ty, name.as_str()) {
            (Ty::Tensor(_), _) if tensor_field(&name).is_some() => {
                format!("write `.{name}`, without `()`")
            }
            (Ty::List(_), "iter" | "into_iter" | "collect" | "clone" | "to_vec") => {
                "leave it out".into()
            }
            (_, "is_some" | "is_none" | "unwrap_or") => "this is never absent".into(),
            _ if let Some(meant) = meant_by(&name).filter(|_| self.is_in_formula()) => {
                format!("`{meant}(...)` is a function")
            }
            _ if Builtin::overloads(&name, false).next().is_some() => {
                format!("`{name}(...)` is a function")
            }
            (Ty::Tensor(_) | Ty::Optional(_), _)
                if Builtin::overloads(&name, true).next().is_some() =>
            {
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
        candidates: Vec<&'static Builtin>,
        receiver: Option<Expr>,
        arguments: &[&Syntax],
    ) -> Option<Expr> {
        let skipped = usize::from(receiver.is_some());
        let first = candidates[0];
        if self.is_in_formula() && !first.is_concrete() {
            return self.fail(
                name,
                format!("`{name}` is for rules, and a formula must compute its values"),
            );
        }
        self.check_arity(name, first.params.len() - skipped, arguments.len(), &first.signature())?;
        let mut candidates: Vec<_> =
            candidates.into_iter().map(|builtin| (builtin, Bindings::new())).collect();
        let mut values = Vec::from_iter(receiver);
        for (builtin, bindings) in &mut candidates {
            values.iter().for_each(|receiver| _ = bind(bindings, &builtin.params[0], &receiver.ty));
        }
        for (place, &argument) in (skipped..).zip(arguments) {
            let (builtin, bindings) = &candidates[0];
            let wanted = bindings.resolve(&builtin.params[place]);
            let value = match builtin.params[place] {
                Scheme::Closure(params, result) => {
                    self.closure(argument, params, result, bindings)?
                }
                Scheme::Lazy(_) => {
                    let value = self.expr(argument)?;
                    closure(Vec::new(), value)
                }
                _ => self.expr(argument)?,
            };
            if builtin.name == "positions" {
                self.check_is_no_element(&value, argument)?;
            }
            candidates.retain_mut(|(builtin, bindings)| match &builtin.params[place] {
                Scheme::Closure(_, result) => bindings.bind(result, &value.ty),
                param => bind(bindings, param, &value.ty),
            });
            if candidates.is_empty() {
                let culprit =
                    if let Syntax::Closure(closure) = argument { &closure.body } else { argument };
                self.mismatch(culprit, &value.ty, &wanted);
                return None;
            }
            values.push(value);
        }
        let (builtin, bindings) = &candidates[0];
        let values = (values.into_iter().zip(builtin.params))
            .map(|(value, param)| value.widened(&bindings.resolve(param)));
        Some(self.node(
            Kind::Builtin(builtin),
            Vec::from_iter(values),
            bindings.resolve(&builtin.result),
        ))
    }

    fn closure(
        &mut self,
        argument: &Syntax,
        params: &[Scheme],
        result: &Scheme,
        bindings: &Bindings,
    ) -> Option<Expr> {
        let written = match argument {
            Syntax::Closure(closure) if closure.inputs.len() == params.len() => closure,
            other => {
                let form = if params.len() == 1 { "`|x| ...`" } else { "`|so_far, x| ...`" };
                let error = self.error(other, format!("expected a closure like {form}"));
                if matches!(bindings.resolve(&params[0]), Ty::Pair(..)) {
                    error.label("`|(a, b)|` takes a pair apart");
                }
                return None;
            }
        };
        let mut types: Vec<_> =
            params.iter().map(|param| bindings.resolve(param).settled()).collect();
        let fed_back = params.iter().position(|param| param == result);
        loop {
            let (bound, body) = self.enclosed(|this| {
                let bound = written.inputs.iter().zip(&types).map(|(name, ty)| this.bind(name, ty));
                Some((bound.collect::<Option<_>>()?, this.expr(&written.body)?))
            })?;
            // A result that is fed back in must have the type that the body was checked with. In a
            // formula, `0` starts a sum of any kind of element.
            let Some(so_far) = fed_back.map(|place| &mut types[place]) else {
                return Some(closure(bound, body));
            };
            match so_far.unify(&body.ty).filter(|wider| self.is_in_formula() && wider != so_far) {
                Some(wider) => *so_far = wider,
                _ => return Some(closure(bound, self.require(body, &written.body, so_far)?)),
            }
            self.library.spend(self.text.len(), self.text.span)?;
        }
    }
}

/// Whether a value fits a parameter, if need be with its elements as positions.
fn bind(bindings: &mut Bindings, param: &Scheme, ty: &Ty) -> bool {
    bindings.bind(param, ty) || bindings.bind(param, &ty.as_in_rules())
}

fn closure(params: Vec<Binding>, body: Expr) -> Expr {
    let (ty, span) = (body.ty.clone(), body.span);
    Expr { kind: Kind::Closure(params), args: vec![body], ty, span }
}
