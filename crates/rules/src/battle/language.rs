//! The language of a battle's text, which may be one that a pack adds.

use std::borrow::Cow;

use indexmap::IndexSet;
use rulepack_lang::Message;
use rulepack_pbs::{Lang, text};

use super::BattleError;
use crate::Rules;
use crate::names::language;

/// A language for the sentences of a battle: a built-in one, or any that a pack has under `[Messages,code]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Language {
    code: Cow<'static, str>,
    fallback: Lang,
}

impl From<Lang> for Language {
    fn from(lang: Lang) -> Self {
        Self { code: language(lang).into(), fallback: lang }
    }
}

impl Language {
    /// One of [`Rules::languages`], in any case and with `-` or `_`. Text that it lacks comes in `fallback`.
    pub fn of_pack(rules: &Rules, code: &str, fallback: Lang) -> Result<Self, BattleError> {
        let known = rules.languages();
        let wanted = code.replace('-', "_");
        if let Some(&found) = known.iter().find(|known| known.eq_ignore_ascii_case(&wanted)) {
            return Ok(Self { code: found.to_owned().into(), fallback });
        }
        let code = code.escape_debug();
        let known = known.join(", ");
        let reason = text!(
            "this pack has no text in `{code}`; use one of {known}, or add a `[Messages]` section for it",
            "este paquete no tiene textos en `{code}`; usa uno de {known} o añade una sección `[Messages]` para él"
        );
        Err(BattleError::invalid("language", reason))
    }

    /// Its code, as the pack writes it.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The built-in language of the text that it lacks.
    pub fn fallback(&self) -> Lang {
        self.fallback
    }

    /// The code in which to word a message.
    pub(super) fn code_for(&self, message: &Message) -> &str {
        if message.speaks(&self.code) { &self.code } else { language(self.fallback) }
    }
}

impl Rules {
    /// The code of each language in which some message is worded.
    pub fn languages(&self) -> Vec<&str> {
        let codes: IndexSet<_> = self.program().messages().flat_map(Message::languages).collect();
        codes.into_iter().collect()
    }
}
