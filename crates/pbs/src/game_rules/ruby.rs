//! Works out the simple Ruby expressions that settings use.
//!
//! - It knows whole numbers, `true`, `false`, `nil`, lists of symbols, other settings, arithmetic, comparisons,
//!   `&&`, `||`, `!` and `? :`.
//! - Anything else has no value. It never guesses.

use std::fmt;

use crate::scripts::Token::{self, Scope, Sign, Word};
use crate::scripts::{MODULE, is_constant, tokens};

/// The most tokens in an expression. It also limits how deep the evaluator goes.
const LONGEST: usize = 256;
/// The operators between two values, from the loosest to the tightest.
const OPERATORS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Nil,
    Bool(bool),
    Number(i32),
    Symbols(Vec<String>),
}

impl Value {
    /// In Ruby, even 0 is true.
    pub fn is_true(&self) -> bool {
        !matches!(self, Self::Nil | Self::Bool(false))
    }

    fn number(&self) -> Option<i32> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Nil => serde_json::Value::Null,
            Self::Bool(is_on) => (*is_on).into(),
            Self::Number(number) => (*number).into(),
            Self::Symbols(names) => names.clone().into(),
        }
    }
}

/// The value as the effect language writes it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nil => f.write_str("false"),
            Self::Bool(is_on) => write!(f, "{is_on}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Symbols(names) => write!(f, "[{}]", names.join(", ")),
        }
    }
}

type Lookup<'a> = &'a dyn Fn(&str) -> Option<Value>;

/// The value of `code`, in which `setting` gives the value of each constant.
pub(super) fn evaluate(code: &str, setting: Lookup) -> Option<Value> {
    let all: Vec<_> = tokens(code).take(LONGEST + 1).collect();
    if all.len() > LONGEST {
        return None;
    }
    let mut evaluator = Evaluator { rest: &all, setting };
    let value = evaluator.choice()?;
    evaluator.rest.is_empty().then_some(value)
}

struct Evaluator<'a> {
    rest: &'a [Token<'a>],
    setting: Lookup<'a>,
}

impl Evaluator<'_> {
    /// Passes over these signs if they come next.
    fn take(&mut self, signs: &str) -> bool {
        let Some((next, rest)) = self.rest.split_at_checked(signs.len()) else { return false };
        let is_next = next.iter().copied().eq(signs.bytes().map(Sign));
        if is_next {
            self.rest = rest;
        }
        is_next
    }

    fn expect(&mut self, signs: &str) -> Option<()> {
        self.take(signs).then_some(())
    }

    fn choice(&mut self) -> Option<Value> {
        let test = self.operation(0)?;
        if !self.take("?") {
            return Some(test);
        }
        let if_true = self.choice()?;
        self.expect(":")?;
        let if_false = self.choice()?;
        Some(if test.is_true() { if_true } else { if_false })
    }

    fn operation(&mut self, level: usize) -> Option<Value> {
        let Some(operators) = OPERATORS.get(level) else { return self.single() };
        let mut left = self.operation(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.take(operator)) {
            let right = self.operation(level + 1)?;
            left = combine(left, operator, right)?;
        }
        Some(left)
    }

    fn single(&mut self) -> Option<Value> {
        if self.take("!") {
            return Some(Value::Bool(!self.single()?.is_true()));
        }
        if self.take("-") {
            return self.single()?.number()?.checked_neg().map(Value::Number);
        }
        if self.take("(") {
            let inner = self.choice()?;
            return self.expect(")").map(|()| inner);
        }
        if self.take("[") {
            return self.symbols();
        }
        let ([Word(MODULE), Scope, Word(word), rest @ ..] | [Word(word), rest @ ..]) = self.rest else {
            return None;
        };
        self.rest = rest;
        match *word {
            "nil" => Some(Value::Nil),
            "true" => Some(Value::Bool(true)),
            "false" => Some(Value::Bool(false)),
            name if is_constant(name) => (self.setting)(name),
            digits => whole_number(digits).map(Value::Number),
        }
    }

    /// The rest of a list such as `[:A, :B]`.
    fn symbols(&mut self) -> Option<Value> {
        let mut names = Vec::new();
        while let [Sign(b':'), Word(name), rest @ ..] = self.rest {
            names.push((*name).to_owned());
            self.rest = rest;
            if !self.take(",") {
                break;
            }
        }
        self.expect("]").map(|()| Value::Symbols(names))
    }
}

fn whole_number(word: &str) -> Option<i32> {
    let digits = word.replace('_', "");
    match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => i32::from_str_radix(&digits[2..], 16).ok(),
        // Ruby reads a number that starts with 0 in base 8.
        [b'0', ..] => i32::from_str_radix(&digits, 8).ok(),
        _ => digits.parse().ok(),
    }
}

fn combine(left: Value, operator: &str, right: Value) -> Option<Value> {
    match operator {
        "||" => return Some(if left.is_true() { left } else { right }),
        "&&" => return Some(if left.is_true() { right } else { left }),
        "==" => return Some(Value::Bool(left == right)),
        "!=" => return Some(Value::Bool(left != right)),
        _ => {}
    }
    let first = left.number()?;
    let second = right.number()?;
    match operator {
        "<" => Some(Value::Bool(first < second)),
        ">" => Some(Value::Bool(first > second)),
        "<=" => Some(Value::Bool(first <= second)),
        ">=" => Some(Value::Bool(first >= second)),
        "+" => first.checked_add(second).map(Value::Number),
        "-" => first.checked_sub(second).map(Value::Number),
        "*" => first.checked_mul(second).map(Value::Number),
        // With a divisor above 0, these two round down as Ruby does.
        "/" if second > 0 => Some(Value::Number(first.div_euclid(second))),
        "%" if second > 0 => Some(Value::Number(first.rem_euclid(second))),
        _ => None,
    }
}
