//! Writes numbers as each language does.

use crate::Lang;

/// The smallest chance that [`Lang::chance`] writes out, in percent.
const SMALLEST_PERCENT: f64 = 0.01;

impl Lang {
    /// The mark before the decimals of a number.
    pub fn decimal_mark(self) -> char {
        match self {
            Self::En => '.',
            Self::Es => ',',
        }
    }

    /// A number with exactly this many decimals.
    ///
    /// ```
    /// # use rulepack_base::Lang;
    /// assert_eq!(Lang::Es.decimal(1.5, 2), "1,50");
    /// assert_eq!(Lang::En.decimal(-0.0, 1), "0.0");
    /// ```
    pub fn decimal(self, number: f64, decimals: usize) -> String {
        // Adding zero turns -0 into 0.
        let digits = format!("{:.decimals$}", number + 0.0);
        digits.replace('.', self.decimal_mark().encode_utf8(&mut [0; 4]))
    }

    /// A number with the decimals that it needs, up to this many.
    ///
    /// ```
    /// # use rulepack_base::Lang;
    /// assert_eq!(Lang::Es.rounded(1.5, 2), "1,5");
    /// assert_eq!(Lang::En.rounded(100.0, 2), "100");
    /// assert_eq!(Lang::En.rounded(100.0, 0), "100");
    /// ```
    pub fn rounded(self, number: f64, decimals: usize) -> String {
        let digits = self.decimal(number, decimals);
        if decimals == 0 {
            return digits;
        }
        digits.trim_end_matches('0').trim_end_matches(self.decimal_mark()).to_owned()
    }

    /// A share from 0 to 1 as a percentage, with exactly this many decimals.
    ///
    /// ```
    /// # use rulepack_base::Lang;
    /// assert_eq!(Lang::Es.percent(0.177, 1), "17,7%");
    /// ```
    pub fn percent(self, share: f64, decimals: usize) -> String {
        format!("{}%", self.decimal(100.0 * share, decimals))
    }

    /// A chance from 0 to 1 as a short percentage, which is 0% or 100% only if the chance is.
    ///
    /// ```
    /// # use rulepack_base::Lang;
    /// assert_eq!(Lang::En.chance(0.875), "87.5%");
    /// assert_eq!(Lang::Es.chance(0.999_999), ">99,99%");
    /// assert_eq!(Lang::En.chance(0.000_001), "<0.01%");
    /// ```
    pub fn chance(self, chance: f64) -> String {
        let percent = 100.0 * chance;
        let largest = 100.0 - SMALLEST_PERCENT;
        if percent > 0.0 && percent < SMALLEST_PERCENT {
            format!("<{}%", self.rounded(SMALLEST_PERCENT, 2))
        } else if percent > largest && chance < 1.0 {
            format!(">{}%", self.rounded(largest, 2))
        } else {
            format!("{}%", self.rounded(percent, 2))
        }
    }
}
