//! Checks what no rule has used: constants, hooks and messages.

use rulepack_base::{Diagnostic, closest, text};

use super::Lowerer;
use crate::report::{UNFIRED, UNKNOWN};

impl Lowerer<'_, '_> {
    /// A constant is checked where it is used, so one with no use has not been checked yet.
    pub(super) fn check_unused_constants(&mut self) {
        for (index, value) in self.decls.constants.values().enumerate() {
            if let Some(value) = value
                && !self.used_constants[index]
            {
                let _ = self.apart(None, |lowerer| lowerer.expr(value, None));
            }
        }
    }

    pub(super) fn warn_of_unfired_hooks(&mut self) {
        for (hook, &fired) in self.decls.hooks.values().zip(&self.fired) {
            if hook.hosted || fired {
                continue;
            }
            let name = hook.name.text;
            let required = hook.params.iter().filter(|param| param.default.is_none());
            let required: Vec<&str> = required.map(|param| param.name.text).collect();
            let params = required.join(", ");
            let message = text!("nothing fires the hook `{name}`", "nada dispara el gancho `{name}`");
            let help = if required.is_empty() {
                text!(
                    "write `fire {name}()` where it should run",
                    "escribe `fire {name}()` donde deba ejecutarse"
                )
            } else {
                text!(
                    "write `fire {name}({params})` where it should run, with your own values in the brackets",
                    "escribe `fire {name}({params})` donde deba ejecutarse, con tus valores entre los paréntesis"
                )
            };
            self.report.add(Diagnostic::warning(UNFIRED, hook.name.span, message).help(help));
        }
    }

    /// A message that English lacks and no rule says is most likely a translation whose name is misspelt.
    pub(super) fn warn_of_stray_translations(&mut self) {
        let messages = &self.decls.messages;
        for stray in &self.decls.without_english {
            let Some((index, name, wording)) = messages.get_full(stray.text) else { continue };
            if self.used_messages[index] || wording.only_translates_name {
                continue;
            }
            let message = text!(
                "no rule says `{name}`, and it translates no English message",
                "ninguna regla usa `{name}`, y no es la traducción de ningún mensaje en inglés"
            );
            let params: Vec<&str> = wording.params.iter().map(|(param, _)| param.as_str()).collect();
            let call =
                if params.is_empty() { name.to_string() } else { format!("{name}({})", params.join(", ")) };
            let help = text!(
                "write `say {call}` in a rule, or check the spelling",
                "escribe `say {call}` en una regla o revisa cómo está escrito"
            );
            let in_english = messages.values().filter(|other| other.speaks("en"));
            let near = closest(name, in_english.map(|other| other.name()));
            self.report.add(Diagnostic::warning(UNKNOWN, stray.span, message).help(help).suggest(near));
        }
    }
}
