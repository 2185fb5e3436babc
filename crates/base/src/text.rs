//! Messages for users, held in every supported language at once.
//!
//! - The language is chosen when a message is shown, never when it is made.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A language that messages come in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Spanish.
    Es,
}

impl Lang {
    /// Every language, with the default first.
    pub const ALL: &[Self] = &[Self::En, Self::Es];

    /// Its two-letter code, as in `--lang es`.
    pub fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Es => "es",
        }
    }

    /// The language with this two-letter code.
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|lang| lang.code() == code)
    }
}

/// One message in English and in Spanish. [`text!`](crate::text!) makes one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Text {
    /// The English wording.
    pub en: String,
    /// The Spanish wording.
    pub es: String,
}

impl Text {
    /// A message from its two wordings.
    pub fn new(en: impl Into<String>, es: impl Into<String>) -> Self {
        Self { en: en.into(), es: es.into() }
    }

    /// A message that `word` writes once for each language.
    pub fn each(word: impl Fn(Lang) -> String) -> Self {
        Self { en: word(Lang::En), es: word(Lang::Es) }
    }

    /// Something that reads the same in every language, such as a name.
    pub fn same(wording: impl fmt::Display) -> Self {
        Self::each(|_| wording.to_string())
    }

    /// The message after `prefix`, which reads the same in every language.
    #[must_use]
    pub fn prefixed(&self, prefix: impl fmt::Display) -> Self {
        Self::each(|lang| format!("{prefix}{}", self.get(lang)))
    }

    /// The wording in `lang`, as a string of its own.
    pub fn say(&self, lang: Lang) -> String {
        self.get(lang).to_owned()
    }

    /// The wording in `lang`.
    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::En => &self.en,
            Lang::Es => &self.es,
        }
    }
}

/// Shows the English wording.
impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.en)
    }
}

/// Makes a [`Text`] from an English and a Spanish format string.
///
/// Trailing arguments go to both strings, and are evaluated once for each. Names after a `;` are themselves
/// [`Text`]s, and each string gets them in its own language.
///
/// ```
/// let line = 3;
/// let text = rulepack_base::text!("line {line} of {}", "línea {line} de {}", 10);
/// assert_eq!(text.es, "línea 3 de 10");
///
/// let placed = rulepack_base::text!("at {text}", "en la {text}"; text);
/// assert_eq!(placed.es, "en la línea 3 de 10");
/// ```
#[macro_export]
macro_rules! text {
    ($en:literal, $es:literal; $($part:ident),+ $(,)?) => {
        $crate::Text {
            en: {
                $(let $part = $part.get($crate::Lang::En);)+
                ::std::format!($en)
            },
            es: {
                $(let $part = $part.get($crate::Lang::Es);)+
                ::std::format!($es)
            },
        }
    };
    ($en:literal, $es:literal $(, $($argument:tt)*)?) => {
        $crate::Text {
            en: ::std::format!($en $(, $($argument)*)?),
            es: ::std::format!($es $(, $($argument)*)?),
        }
    };
}
