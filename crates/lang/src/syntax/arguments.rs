//! Matches the arguments of a call to parameters, by position and by name.

use rulepack_base::{Diagnostic, text};

use super::{Call, Expr, ExprKind, Name};
use crate::report::{Checked, MISPLACED, Report, Reported, Sought, TYPE};

impl<'s> Call<'s> {
    /// The argument for each of `params`, where one is given.
    pub fn arrange(&self, params: &[&str], report: &mut Report) -> Checked<Vec<Option<&Expr<'s>>>> {
        self.arrange_with(params, report, |_, _| None)
    }

    /// As [`Self::arrange`]. For a name that is not in `params`, `other_name` may tell the position.
    pub fn arrange_with(
        &self,
        params: &[&str],
        report: &mut Report,
        other_name: impl Fn(Name<'s>, &mut Report) -> Option<usize>,
    ) -> Checked<Vec<Option<&Expr<'s>>>> {
        let callee = self.name.text;
        let mut given: Vec<Option<&Expr<'s>>> = vec![None; params.len()];
        for (position, arg) in self.args.iter().enumerate() {
            let index = match arg.name {
                None => position,
                Some(name) => {
                    let found = params.iter().position(|param| *param == name.text);
                    let Some(index) = found.or_else(|| other_name(name, report)) else {
                        // Those in brackets, such as `(holder)`, go by position alone.
                        let named = params.iter().copied().filter(|param| !param.starts_with('('));
                        return Err(report.unknown(Sought::ParameterOf(callee), name, named));
                    };
                    index
                }
            };
            match given.get_mut(index) {
                Some(Some(first)) => return Err(report.duplicate(params[index], arg.value.span, first.span)),
                Some(slot) => *slot = Some(&arg.value),
                None => {
                    let all = params.join(", ");
                    let message = text!(
                        "one argument too many for `{callee}({all})`",
                        "sobra un argumento para `{callee}({all})`"
                    );
                    return Err(report.error(TYPE, arg.value.span, message));
                }
            }
        }
        Ok(given)
    }

    /// Warns of a bare argument that is named like another parameter of the same call.
    pub fn warn_of_swaps(&self, params: &[&str], report: &mut Report) {
        for (arg, param) in self.args.iter().zip(params) {
            if let (None, ExprKind::Name(Name { text: word, span })) = (arg.name, &arg.value.kind)
                && word != param
                && params.contains(word)
            {
                let message =
                    text!("`{word}` is passed as `{param}` here", "aquí `{word}` se pasa como `{param}`");
                let all = params.join(", ");
                let help = text!(
                    "if you mean that, write `{param}: {word}`; if not, put the arguments in this order: {all}",
                    "si es lo que quieres, escribe `{param}: {word}`; si no, pon los argumentos en este orden: {all}"
                );
                report.add(Diagnostic::warning(MISPLACED, *span, message).help(help));
            }
        }
    }

    /// The arguments, which must be exactly these.
    pub fn exactly<const N: usize>(&self, params: [&str; N], report: &mut Report) -> Checked<[&Expr<'s>; N]> {
        let given = self.arrange(&params, report)?;
        let mut all = Vec::new();
        for (arg, param) in given.into_iter().zip(params) {
            all.push(arg.ok_or_else(|| self.lacks(param, report))?);
        }
        // There is one for each parameter, so this cannot fail.
        all.try_into().map_err(|_| Reported)
    }

    pub fn lacks(&self, param: &str, report: &mut Report) -> Reported {
        let callee = self.name.text;
        let message =
            text!("`{callee}` needs a value for `{param}`", "`{callee}` necesita un valor para `{param}`");
        report.error(TYPE, self.name.span, message)
    }
}
