//! Steps that rules choose between or repeat: `if`, `match`, blocks, `map` and `fold`.

use proc_macro2::Span;
use syn::{
    BinOp, Block, Expr, ExprBlock, ExprIf, ExprLit, ExprMatch, ExprMethodCall, Lit, LitInt, Pat,
    Stmt, UnOp,
};

use super::{
    case::{CaseChecker, Tensors},
    form::all,
    names::{Meaning, Part},
};
use crate::{
    model::DType,
    source::Text,
    syntax::{extent, name_of},
    typed::{
        Ty,
        body::{Local, Loop, Operand},
    },
};

type Wanted<'a> = Option<&'a [DType]>;

impl CaseChecker<'_, '_> {
    pub fn block(
        &mut self,
        text: &Text,
        block: &Block,
        count: usize,
        wanted: Wanted<'_>,
    ) -> Option<Vec<Tensors>> {
        let Some((Stmt::Expr(result, None), lets)) = block.stmts.split_last() else {
            self.error(text, block, "a block ends with its value, and no `;` after that");
            return None;
        };
        self.enclosed(|this| {
            for statement in lets {
                let Stmt::Local(syn::Local { pat, init: Some(init), .. }) = statement else {
                    this.error(text, statement, "expected `let name = value;`");
                    return None;
                };
                match pat {
                    Pat::Tuple(names) if this.gives_tensors(&init.expr) => {
                        let results = this.results(text, &init.expr, names.elems.len(), None)?;
                        for (name, result) in names.elems.iter().zip(results) {
                            this.bind(text, name, Meaning::Tensors(result))?;
                        }
                    }
                    _ => {
                        let meaning = this.meaning(text, &init.expr)?;
                        this.bind(text, pat, meaning)?;
                    }
                }
            }
            this.results(text, result, count, wanted)
        })
    }

    pub fn if_else(
        &mut self,
        text: &Text,
        branch: &ExprIf,
        count: usize,
        wanted: Wanted<'_>,
    ) -> Option<Vec<Tensors>> {
        let Some((else_token, otherwise)) = &branch.else_branch else {
            self.error(text, &branch.if_token, "this `if` has no `else`, so it may have no value")
                .help("for an optional input or output, write `else { None }`");
            return None;
        };
        let numbered = |arm| Block {
            stmts: vec![Stmt::Expr(position(arm, branch.if_token.span), None)],
            ..branch.then_branch.clone()
        };
        let second = Expr::Block(ExprBlock { attrs: Vec::new(), label: None, block: numbered(1) });
        let selector = Expr::If(ExprIf {
            then_branch: numbered(0),
            else_branch: Some((*else_token, Box::new(second))),
            ..branch.clone()
        });
        let selector = self.selector(text, &selector, &branch.cond)?;
        let then = self.enclosed(|this| {
            note_present(&branch.cond, true, &mut this.present);
            if let Expr::Let(binding) = &*branch.cond
                && let Pat::TupleStruct(some) = &*binding.pat
            {
                let present = match this.meaning(text, &binding.expr)? {
                    Meaning::Rule(local, ty) => Meaning::Rule(local, ty.present().clone()),
                    Meaning::Tensors(one) => {
                        Meaning::Tensors(Tensors { may_be_absent: false, ..one })
                    }
                };
                this.bind(text, &some.elems[0], present)?;
            }
            this.block(text, &branch.then_branch, count, wanted)
        });
        let otherwise = self.enclosed(|this| {
            note_present(&branch.cond, false, &mut this.present);
            this.results(text, otherwise, count, wanted)
        });
        Some(chosen(selector, &[then?, otherwise?]))
    }

    pub fn match_arms(
        &mut self,
        text: &Text,
        choice: &ExprMatch,
        count: usize,
        wanted: Wanted<'_>,
    ) -> Option<Vec<Tensors>> {
        let mut selector = choice.clone();
        for (index, arm) in selector.arms.iter_mut().enumerate() {
            *arm.body = position(index, arm.fat_arrow_token.spans[1]);
        }
        let selector = self.selector(text, &Expr::Match(selector), &choice.expr)?;
        let arms = all(choice.arms.iter().map(|arm| self.results(text, &arm.body, count, wanted)));
        Some(chosen(selector, &arms?))
    }

    /// The argument that says which arm applies. Messages call it by its `subject`.
    fn selector(&mut self, text: &Text, selector: &Expr, subject: &Expr) -> Option<usize> {
        let rule = self.rule(text, selector, Some(&Ty::Int))?;
        Some(self.argument(None, Part { text: text.slice(extent(subject)), ..rule }))
    }

    /// `list.map(|item| ...)` or `list.fold(start, |so_far, item| ...)`
    pub fn repetition(
        &mut self,
        text: &Text,
        call: &ExprMethodCall,
        wanted: Wanted<'_>,
    ) -> Option<Tensors> {
        let arguments: Vec<_> = call.args.iter().collect();
        let (start, closure) = match (call.method.to_string().as_str(), &arguments[..]) {
            ("map", [Expr::Closure(closure)]) if closure.inputs.len() == 1 => (None, closure),
            ("fold", [start, Expr::Closure(closure)]) if closure.inputs.len() == 2 => {
                (Some(self.tensors(text, start, None)?), closure)
            }
            _ => {
                let message = "only `map(|x| ...)` and `fold(start, |so_far, x| ...)` can call ops";
                self.error(text, &call.method, message)
                    .help("give the call a step of its own, and use the step's name here");
                return None;
            }
        };
        let (over, ty) = self.meaning(text, &call.receiver)?.into_local();
        let Ty::List(item) = &ty else {
            self.error(text, &call.receiver, format!("expected a list, found {ty}"))
                .help("for an optional, write `if let Some(x) = ... { ... } else { None }`");
            return None;
        };
        let (index, first_call) = (self.loops.len(), self.calls.len());
        let anything = |operand| Tensors::one(operand, DType::ALL.to_vec());
        let is_list = start.as_ref().is_none_or(|start| start.is_list);
        let start = start.map(|start| start.operand);
        let is_fold = start.is_some();
        self.loops.push(Loop { over, start, each: Operand::Loop(index), calls: 0..0, loops: 0..0 });
        let each = self.enclosed(|this| {
            if is_fold {
                let so_far = Tensors { is_list, ..anything(Operand::SoFar(index)) };
                this.bind(text, &closure.inputs[0], Meaning::Tensors(so_far))?;
            }
            let item = Meaning::Rule(Local::Item(index), item.settled());
            this.bind(text, closure.inputs.last()?, item)?;
            this.tensors(text, &closure.body, wanted.filter(|_| !is_fold))
        })?;
        if is_fold && (each.is_list != is_list || each.may_be_absent) {
            let start = if is_list { "a list of tensors" } else { "one tensor" };
            self.error(text, &closure.body, format!("this must be {start}, as the start is"));
            return None;
        }
        let (calls, loops) = (first_call..self.calls.len(), index + 1..self.loops.len());
        self.loops[index] = Loop { each: each.operand, calls, loops, ..self.loops[index].clone() };
        Some(Tensors { is_list, ..anything(Operand::Loop(index)) })
    }
}

/// An arm's number, in the place of that arm.
fn position(arm: usize, span: Span) -> Expr {
    Expr::Lit(ExprLit { attrs: Vec::new(), lit: Lit::Int(LitInt::new(&arm.to_string(), span)) })
}

/// For each result, the choice between what the arms give for it.
fn chosen(selector: usize, arms: &[Vec<Tensors>]) -> Vec<Tensors> {
    let result = |index: usize| {
        let each = arms.iter().map(|arm| arm[index].clone()).collect();
        Tensors::any_of(each, |arms| Operand::Choice(selector, arms))
    };
    (0..arms[0].len()).map(result).collect()
}

/// Collects each name that is present if a condition has this `outcome`.
pub(super) fn note_present(condition: &Expr, outcome: bool, present: &mut Vec<String>) {
    match condition {
        Expr::Binary(both)
            if matches!((&both.op, outcome), (BinOp::And(_), true) | (BinOp::Or(_), false)) =>
        {
            note_present(&both.left, outcome, present);
            note_present(&both.right, outcome, present);
        }
        Expr::Unary(not) if matches!(not.op, UnOp::Not(_)) => {
            note_present(&not.expr, !outcome, present);
        }
        Expr::MethodCall(call) if call.method == if outcome { "is_some" } else { "is_none" } => {
            present.extend(name_of(&call.receiver));
        }
        _ => {}
    }
}
