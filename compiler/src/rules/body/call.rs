//! Checking a call, such as `tfl.transpose(x, perm = [1, 0])`, against the spec of its op.

use syn::{Expr, ExprMethodCall, GenericArgument, Lit, ext::IdentExt};

use super::{
    case::{CaseChecker, Tensors},
    form::all,
};
use crate::{
    diagnostic::one_of,
    model::{Attr, AttrType, DType, Dialect, Input, Op, Version, domain_of, element_of},
    source::{Span, Text},
    syntax::{name_of, span_of},
    typed::{
        Ty,
        body::{Call, ConstantType, Operand, Setting},
    },
};

/// What a call gives for each input and attribute.
struct Given<'e> {
    inputs: Vec<Option<&'e Expr>>,
    attrs: Vec<Option<&'e Expr>>,
}

impl<'l> CaseChecker<'_, 'l> {
    /// The expression as a call of an op, unless it is a rule such as `perm.len()`.
    pub fn as_call<'e>(&self, expr: &'e Expr) -> Option<&'e ExprMethodCall> {
        let Expr::MethodCall(call) = expr else { return None };
        let receiver = name_of(&call.receiver)?;
        let is_value = self.scope.find(&receiver).is_some() || self.find(&receiver).is_some();
        (!is_value || self.library.catalog.names().any(|name| name == receiver)).then_some(call)
    }

    /// Checks a call, and returns its first `count` results.
    pub fn call(
        &mut self,
        text: &Text,
        call: &ExprMethodCall,
        count: usize,
    ) -> Option<Vec<Tensors>> {
        let dialect = Text::new(name_of(&call.receiver)?, span_of(text, &call.receiver));
        let (op, version) = self.callee(text, call, &dialect)?;
        let name = format!("{dialect}.{}", op.name);
        let span = dialect.span.to(span_of(text, &call.method));
        self.check_usable(span, &dialect, op, version)?;
        self.check_count(span, &name, version, count)?;
        let given = self.arrange(text, call, &name, version)?;

        let inputs = version.inputs.iter().zip(&given.inputs).map(|(input, expr)| match expr {
            Some(expr) => self.input(text, expr, input, version),
            None => Some(Vec::new()),
        });
        let inputs = all(inputs);
        let attrs = version
            .attrs
            .iter()
            .zip(&given.attrs)
            .filter_map(|(attr, expr)| Some((attr, (*expr)?)));
        let attrs = all(attrs
            .map(|(attr, expr)| Some((attr.name.value.clone(), self.setting(text, expr, attr)?))));
        self.check_complete(span, &name, version, &given)?;
        let (mut inputs, attrs) = (inputs?, attrs?);
        let domains = self.unify(span, &name, version, &mut inputs)?;

        let present: Vec<_> = version.outputs.iter().filter(|output| output.present).collect();
        let results = (0..count).map(|index| {
            let ty = &present[index.min(present.len() - 1)].ty;
            let variable =
                version.types.iter().position(|variable| *variable.name == element_of(ty));
            let domain = variable.map_or_else(|| domain_of(ty, version), |at| domains[at].clone());
            Tensors::one(Operand::Output(self.calls.len(), index), domain)
        });
        let results = results.collect();
        self.calls.push(Call {
            span,
            is_own: self.library.catalog.is_own(&dialect)
                && self.library.catalog.extended(&dialect, &op.name).is_none(),
            dialect: dialect.value,
            op: op.name.value.clone(),
            since: version.since,
            inputs: inputs
                .into_iter()
                .map(|group| group.into_iter().map(|t| t.operand).collect())
                .collect(),
            attrs,
            outputs: count,
        });
        Some(results)
    }

    fn callee(
        &mut self,
        text: &Text,
        call: &ExprMethodCall,
        dialect: &Text,
    ) -> Option<(&'l Op, &'l Version)> {
        let (catalog, name) = (self.library.catalog, call.method.unraw().to_string());
        let extended = catalog.extended(dialect, &name);
        let found @ Dialect { ops, is_complete, .. } =
            extended.or_else(|| catalog.dialect(dialect, self.library.diagnostics))?;
        let Some(op) = found.op(&name) else {
            if !is_complete {
                self.library.diagnostics.follow_on_error();
                return None;
            }
            self.error(text, &call.method, format!("`{dialect}` has no op `{name}`"))
                .suggest(&name, ops.iter().map(|op| &op.name));
            return None;
        };
        let Some(pin) = &call.turbofish else { return Some((op, op.latest())) };
        let number = match pin.args.iter().collect::<Vec<_>>()[..] {
            [GenericArgument::Const(Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }))] => {
                number.base10_parse().ok()
            }
            _ => None,
        };
        let version = number.and_then(|number| op.version(number));
        if version.is_none() {
            let end = op.until.map_or("on".to_owned(), |until| format!("to {until}"));
            self.error(text, pin, format!("expected a version of `{dialect}` that has `{name}`"))
                .label(format!("it exists from version {} {end}", op.versions[0].since));
        }
        Some((op, version?))
    }

    /// Whether a kernel can run the op, or a lowering rule can get from it to its dialect.
    fn check_usable(
        &mut self,
        span: Span,
        dialect: &Text,
        op: &Op,
        version: &Version,
    ) -> Option<()> {
        let problem = match self.target {
            None if version.kernel.is_none() && !version.is_kernel_left_out => {
                "has no kernel, so a body cannot run it".to_owned()
            }
            Some(target) if target != dialect && !self.is_replacement() && op.lower.is_none() => {
                format!("is no op of `{target}`, and has no lowering rule")
            }
            _ if self.op.deterministic && !op.deterministic => {
                "is not deterministic, so this op needs `deterministic: false`".to_owned()
            }
            _ => return Some(()),
        };
        self.library.diagnostics.error(span, format!("`{dialect}.{}` {problem}", op.name));
        None
    }

    fn check_count(
        &mut self,
        span: Span,
        name: &str,
        version: &Version,
        count: usize,
    ) -> Option<()> {
        let outputs: Vec<_> = version.outputs.iter().filter(|output| output.present).collect();
        let least = outputs.iter().rposition(|output| !output.optional).map_or(1, |last| last + 1);
        let is_variadic = outputs.iter().any(|output| output.variadic);
        let range = match outputs.len() {
            most if count >= least && (count <= most || is_variadic) => return Some(()),
            _ if is_variadic => format!("at least {least} outputs"),
            1 => "1 output".to_owned(),
            most if most == least => format!("{most} outputs"),
            most => format!("{least} to {most} outputs"),
        };
        (self.library.diagnostics.error(span, format!("`{name}` has {range}, not {count}")))
            .help("a step names each result, as in `values, _: ...`");
        None
    }

    /// Sorts the arguments: first inputs in order, then inputs and attributes as `name = value`.
    fn arrange<'e>(
        &mut self,
        text: &Text,
        call: &'e ExprMethodCall,
        name: &str,
        version: &Version,
    ) -> Option<Given<'e>> {
        let Version { inputs, attrs, .. } = version;
        let mut given = Given { inputs: vec![None; inputs.len()], attrs: vec![None; attrs.len()] };
        let mut places = (0..inputs.len()).filter(|&index| inputs[index].present);
        for argument in &call.args {
            let Expr::Assign(assignment) = argument else {
                let Some(place) = places.next().filter(|&place| given.inputs[place].is_none())
                else {
                    self.error(text, argument, format!("`{name}` has no input left for this"))
                        .help("attributes are given as `name = value`, and a variadic input as `[a, b]`");
                    return None;
                };
                given.inputs[place] = Some(argument);
                continue;
            };
            let key = name_of(&assignment.left).unwrap_or_default();
            let input = inputs.iter().position(|input| input.present && *input.name == key);
            let attr = attrs.iter().position(|attr| attr.present && *attr.name == key);
            let slot = match (input, attr) {
                (Some(index), _) => &mut given.inputs[index],
                (None, Some(index)) => &mut given.attrs[index],
                (None, None) => {
                    let inputs =
                        inputs.iter().filter(|input| input.present).map(|input| &input.name);
                    let attrs = attrs.iter().filter(|attr| attr.present).map(|attr| &attr.name);
                    self.error(
                        text,
                        &assignment.left,
                        format!("`{name}` has no input or attribute `{key}`"),
                    )
                    .suggest(&key, inputs.chain(attrs));
                    return None;
                }
            };
            if slot.replace(&assignment.right).is_some() {
                self.error(text, &assignment.left, format!("`{key}` is given twice"));
                return None;
            }
        }
        Some(given)
    }

    fn check_complete(
        &mut self,
        span: Span,
        name: &str,
        version: &Version,
        given: &Given<'_>,
    ) -> Option<()> {
        let Version { inputs, attrs, .. } = version;
        let has_value = |attr: usize| given.attrs[attr].is_some() || attrs[attr].default.is_some();
        let lacking_inputs = inputs.iter().zip(&given.inputs).filter(|(input, expr)| {
            input.present
                && !input.optional
                && expr.is_none()
                && !input.or_attr.is_some_and(has_value)
        });
        let lacking_attrs = attrs.iter().enumerate().filter(|&(index, attr)| {
            let is_replaceable =
                inputs.iter().any(|input| input.present && input.or_attr == Some(index));
            attr.present && !attr.optional && !has_value(index) && !is_replaceable
        });
        let lacking: Vec<_> = (lacking_inputs
            .map(|(input, _)| format!("the input `{}`", input.name)))
        .chain(lacking_attrs.map(|(_, attr)| format!("the attribute `{}`", attr.name)))
        .collect();
        if !lacking.is_empty() {
            self.library
                .diagnostics
                .error(span, format!("`{name}` needs {}", lacking.join(" and ")));
        }
        lacking.is_empty().then_some(())
    }

    /// The members of one input.
    fn input(
        &mut self,
        text: &Text,
        expr: &Expr,
        input: &Input,
        version: &Version,
    ) -> Option<Vec<Tensors>> {
        if !input.values.is_empty() {
            self.check_value(text, expr, &input.name, input.values.iter())?;
        }
        let members = match expr {
            Expr::Array(list) if input.variadic => list.elems.iter().collect(),
            _ => vec![expr],
        };
        let (name, wanted) = (&input.name, domain_of(&input.patterns[0], version));
        all(members.into_iter().map(|member| {
            let member = match member {
                Expr::Range(spliced) if input.variadic && spliced.start.is_none() => {
                    spliced.end.as_deref().unwrap_or(member)
                }
                _ => member,
            };
            let tensors = self.tensors(text, member, Some(&wanted))?;
            let problem = match tensors.rank {
                _ if tensors.is_list && !input.variadic => {
                    format!("`{name}` takes one tensor, and this is a list")
                }
                _ if tensors.may_be_absent && !input.optional && !input.variadic => {
                    self.report_absent(text, member, name);
                    return None;
                }
                Some(rank) if !input.allows_rank(rank) => {
                    format!("`{name}` must be {}, and this has rank {rank}", input.patterns[0])
                }
                _ if !tensors.domain.iter().any(|dtype| wanted.contains(dtype)) => {
                    format!(
                        "`{name}` must be {}, and this is {}",
                        listed(&wanted),
                        listed(&tensors.domain)
                    )
                }
                _ => return Some(tensors),
            };
            self.error(text, member, problem);
            None
        }))
    }

    fn report_absent(&mut self, text: &Text, expr: &Expr, name: &str) {
        self.error(text, expr, format!("`{name}` is required, and this may be absent"))
            .help("put the call in `if let Some(x) = NAME { ... } else { ... }`");
    }

    fn setting(&mut self, text: &Text, expr: &Expr, attr: &Attr) -> Option<Setting> {
        if matches!(attr.ty, AttrType::Tensor | AttrType::Graph) {
            return self.opaque_setting(text, expr, attr);
        }
        let is_enum = attr.ty == AttrType::Enum;
        let ty = if is_enum { Ty::String } else { Ty::of_attr(attr) };
        let rule = self.rule(text, expr, None)?;
        if !rule.ty().fits(&ty.clone().optional()) {
            self.error(
                text,
                expr,
                format!("`{}` takes {ty}, and this is {}", attr.name, rule.ty()),
            );
            return None;
        }
        if self.may_be_absent(expr, &rule) && !attr.optional && attr.default.is_none() {
            self.report_absent(text, expr, &attr.name);
            return None;
        }
        if is_enum {
            let values = attr.values.iter().filter(|value| value.present).map(|value| &value.name);
            self.check_value(text, expr, &attr.name, values)?;
        }
        let kind = if is_enum { AttrType::String } else { attr.ty };
        Some(Setting::Argument(self.argument(Some(kind), rule)))
    }

    /// Reports a string literal that is none of the values of an input or an attribute.
    fn check_value<'v>(
        &mut self,
        text: &Text,
        expr: &Expr,
        name: &str,
        values: impl Iterator<Item = &'v Text> + Clone,
    ) -> Option<()> {
        if let Expr::Lit(syn::ExprLit { lit: Lit::Str(literal), .. }) = expr
            && values.clone().all(|value| **value != literal.value())
        {
            self.error(text, expr, format!("`{name}` has no value {:?}", literal.value()))
                .suggest(&literal.value(), values);
            return None;
        }
        Some(())
    }

    /// A tensor or a graph, which rules cannot compute.
    fn opaque_setting(&mut self, text: &Text, expr: &Expr, attr: &Attr) -> Option<Setting> {
        let name = name_of(expr).unwrap_or_default();
        if let Some(own) =
            self.version.attrs.iter().position(|own| *own.name == name && own.ty == attr.ty)
        {
            return Some(Setting::Attr(own));
        }
        if attr.ty == AttrType::Tensor
            && let Operand::Constant(argument, dtype) =
                self.tensors(text, expr, Some(DType::ALL))?.operand
        {
            return Some(Setting::Constant(argument, dtype));
        }
        let constant = if attr.ty == AttrType::Tensor { "a constant, or " } else { "" };
        let (name, ty) = (&attr.name, attr.ty.name());
        self.error(text, expr, format!("`{name}` takes {constant}a {ty} attribute of this op"));
        None
    }

    /// Narrows each type variable to what its inputs share, and gives constants their element type.
    fn unify(
        &mut self,
        span: Span,
        name: &str,
        version: &Version,
        inputs: &mut [Vec<Tensors>],
    ) -> Option<Vec<Vec<DType>>> {
        all(version.types.iter().map(|variable| {
            let shares =
                |input: &Input| !input.mixed && element_of(&input.patterns[0]) == *variable.name;
            let groups = version.inputs.iter().zip(&mut *inputs).filter(|(input, _)| shares(input));
            let mut members: Vec<_> = groups.flat_map(|(_, group)| group).collect();
            let mut domain = variable.domain.clone();
            domain.retain(|dtype| members.iter().all(|member| member.domain.contains(dtype)));
            if domain.is_empty() {
                let message = format!(
                    "the inputs of `{name}` cannot agree on the element type `{}`",
                    variable.name
                );
                self.library.diagnostics.error(span, message);
                return None;
            }
            let mut present = members.iter_mut().filter(|member| !member.may_be_absent);
            let settled = present.find_map(|member| {
                let is_open = !member.operand.open_types().is_empty();
                match &member.operand {
                    _ if is_open => None,
                    Operand::Attr(_) => None,
                    Operand::Constant(_, dtype) => Some(dtype.clone()),
                    other => Some(ConstantType::Like(Box::new(other.clone()))),
                }
            });
            // Constants alone: the type of the first that suits them all.
            let settled = settled.or_else(|| {
                members.iter().find_map(|member| match member.operand {
                    Operand::Constant(_, ConstantType::Open(usual)) if domain.contains(&usual) => {
                        Some(ConstantType::Fixed(usual))
                    }
                    _ => None,
                })
            });
            if let Some(settled) = settled {
                let open = members.iter_mut().flat_map(|member| member.operand.open_types());
                open.for_each(|open| *open = settled.clone());
            }
            Some(domain)
        }))
    }
}

fn listed(domain: &[DType]) -> String {
    one_of(domain.iter().map(|dtype| dtype.name()))
}
