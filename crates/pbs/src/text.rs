//! Messages for users, held in every supported language at once.
//!
//! - The language is chosen when a message is shown, never when it is made.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A language that messages come in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Spanish.
    Es,
}

/// One message in English and in Spanish. [`text!`](crate::text!) makes one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
/// Trailing arguments go to both strings, and are evaluated once for each.
///
/// ```
/// let line = 3;
/// let text = rulepack_pbs::text!("line {line} of {}", "línea {line} de {}", 10);
/// assert_eq!(text.es, "línea 3 de 10");
/// ```
#[macro_export]
macro_rules! text {
    ($en:literal, $es:literal $(, $($argument:tt)*)?) => {
        $crate::Text {
            en: ::std::format!($en $(, $($argument)*)?),
            es: ::std::format!($es $(, $($argument)*)?),
        }
    };
}
