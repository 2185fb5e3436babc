//! The grammar of expressions.

use rulepack_base::{Span, text};

use super::lexer::Token;
use super::{Arg, Call, Expr, ExprKind as Kind, Operator, Parser, Walk};
use crate::ir::Compare;
use crate::report::{Checked, SYNTAX};

// How tightly each sort of operator binds.
const NO_OPERATOR: u8 = 0;
const OR: u8 = 1;
const AND: u8 = 2;
const NOT: u8 = 3;
const TEST: u8 = 4;
const RANGE: u8 = 5;
const SUM: u8 = 6;
const PRODUCT: u8 = 7;
const PREFIX: u8 = 8;

fn binding(operator: &str) -> u8 {
    match operator {
        "or" => OR,
        "and" => AND,
        "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" | "has" | "lacks" | "carries" => TEST,
        ".." => RANGE,
        "+" | "-" => SUM,
        "*" | "/" | "div" | "mod" | "of" => PRODUCT,
        _ => NO_OPERATOR,
    }
}

fn is_reserved(word: &str) -> bool {
    // No name can stand where an operator does, so a pack may still have a variable called `lacks`.
    (binding(word) != NO_OPERATOR && word != "lacks")
        || matches!(word, "then" | "else" | "for" | "where" | "let" | "say" | "require" | "give")
}

impl<'s> Parser<'s, '_> {
    pub fn expr(&mut self) -> Checked<Expr<'s>> {
        self.operand(OR)
    }

    fn made(&self, start: Span, kind: Kind<'s>) -> Expr<'s> {
        Expr { kind, span: self.since(start) }
    }

    /// An expression whose operators bind at least as tightly as `level`.
    fn operand(&mut self, level: u8) -> Checked<Expr<'s>> {
        let start = self.span();
        let depth = self.depth;
        self.descend()?;
        let mut left = self.prefixed()?;
        while let Token::Word(operator) | Token::Symbol(operator) = self.peek(0) {
            if binding(operator) < level {
                break;
            }
            self.advance();
            // `a + b + c` makes a tree that is one level deeper for each operator.
            self.descend()?;
            let right = self.operand(binding(operator) + 1)?;
            let kind = self.infix(operator, left, right)?;
            left = self.made(start, kind);
        }
        self.depth = depth;
        Ok(left)
    }

    fn infix(&mut self, operator: &str, left: Expr<'s>, right: Expr<'s>) -> Checked<Kind<'s>> {
        // By now the `1/8` of `1/8 of hp` has been read as a division.
        if operator == "of" {
            let Kind::Arithmetic(Operator::Divide, parts) = left.kind else {
                let message = text!(
                    "`of` must follow a fraction such as `1/8`",
                    "`of` debe ir tras una fracción como `1/8`"
                );
                let help = text!(
                    "write half as `1/2 of ...` or `0.5 * ...`: in a rule, decimals follow a point and never a comma",
                    "escribe la mitad como `1/2 of ...` o `0.5 * ...`: en una regla, los decimales van tras un punto y nunca tras una coma"
                );
                return Err(self.report.advise(SYNTAX, left.span, message, help));
            };
            let [over, under] = *parts;
            return Ok(Kind::Fraction(Box::new([over, under, right])));
        }
        let operands = Box::new([left, right]);
        Ok(match operator {
            "or" => Kind::Or(operands),
            "and" => Kind::And(operands),
            "in" => Kind::In(operands),
            ".." => Kind::Range(operands),
            "has" | "carries" => {
                Kind::Has { operands, gated: operator == "has", source: self.after("from", Self::name)? }
            }
            "lacks" => {
                let span = operands[0].span.to(operands[1].span);
                let kind = Kind::Has { operands, gated: true, source: self.after("from", Self::name)? };
                Kind::Not(Box::new(Expr { kind, span }))
            }
            "==" => Kind::Compare(Compare::Eq, operands),
            "!=" => Kind::Compare(Compare::Ne, operands),
            "<" => Kind::Compare(Compare::Lt, operands),
            "<=" => Kind::Compare(Compare::Le, operands),
            ">" => Kind::Compare(Compare::Gt, operands),
            ">=" => Kind::Compare(Compare::Ge, operands),
            "+" => Kind::Arithmetic(Operator::Add, operands),
            "-" => Kind::Arithmetic(Operator::Sub, operands),
            "*" => Kind::Arithmetic(Operator::Mul, operands),
            "/" => Kind::Arithmetic(Operator::Divide, operands),
            "div" => Kind::Arithmetic(Operator::Div, operands),
            _ => Kind::Arithmetic(Operator::Mod, operands),
        })
    }

    fn prefixed(&mut self) -> Checked<Expr<'s>> {
        let start = self.span();
        if self.eat("if") {
            let test = self.expr()?;
            return self.choice(start, test);
        }
        let kind = if self.eat("not") {
            Kind::Not(Box::new(self.operand(NOT)?))
        } else if self.eat("-") {
            Kind::Negate(Box::new(self.operand(PREFIX)?))
        } else {
            return self.postfixed();
        };
        Ok(self.made(start, kind))
    }

    /// The rest of `if test then a else b`.
    pub(super) fn choice(&mut self, start: Span, test: Expr<'s>) -> Checked<Expr<'s>> {
        self.expect("then")?;
        let yes = self.expr()?;
        // The `else` may start the next line. That line continues this one, so its indentation does not
        // count.
        if matches!(self.peek(0), Token::Line(_)) && self.is_at(1, "else") {
            let indent = self.indent;
            self.advance();
            self.indent = indent;
        }
        self.expect("else")?;
        let no = self.expr()?;
        Ok(self.made(start, Kind::If(Box::new([test, yes, no]))))
    }

    fn postfixed(&mut self) -> Checked<Expr<'s>> {
        let start = self.span();
        let mut expr = self.primary()?;
        loop {
            let kind = if self.eat(".") {
                Kind::Field(Box::new(expr), self.name()?)
            } else if self.eat("[") {
                let index = self.expr()?;
                self.expect("]")?;
                Kind::Index(Box::new([expr, index]))
            } else {
                return Ok(expr);
            };
            self.descend()?;
            expr = self.made(start, kind);
        }
    }

    fn primary(&mut self) -> Checked<Expr<'s>> {
        let start = self.span();
        let kind = match self.peek(0) {
            Token::Int(n) => Kind::Int(n),
            Token::Num(n) => Kind::Num(n),
            Token::Word("none") => Kind::None,
            Token::Word(word @ ("true" | "false")) => Kind::Bool(word == "true"),
            Token::Word(word) if !is_reserved(word) => {
                let kind = self.worded(word)?;
                return Ok(self.made(start, kind));
            }
            Token::Symbol(bracket @ ("(" | "[" | "{")) => {
                self.advance();
                let kind = self.bracketed(bracket)?;
                return Ok(self.made(start, kind));
            }
            _ => return Err(self.expected(text!("a value", "un valor"))),
        };
        self.advance();
        Ok(Expr { kind, span: start })
    }

    fn bracketed(&mut self, bracket: &str) -> Checked<Kind<'s>> {
        if bracket == "{" {
            return self.until("}", Self::key_and_value).map(Kind::Map);
        }
        if bracket == "[" && self.eat("]") {
            return Ok(Kind::List(Vec::new()));
        }
        let first = self.expr()?;
        if bracket == "(" {
            self.expect(")")?;
            return Ok(first.kind);
        }
        if let Some(walk) = self.after("for", Self::walk)? {
            self.expect("]")?;
            return Ok(Kind::Collect(Box::new(walk), Box::new(first)));
        }
        if !self.is("]") {
            self.expect(",")?;
        }
        let mut items = vec![first];
        items.extend(self.until("]", Self::expr)?);
        Ok(Kind::List(items))
    }

    fn key_and_value(&mut self) -> Checked<(Expr<'s>, Expr<'s>)> {
        let key = self.expr()?;
        self.expect(":")?;
        Ok((key, self.expr()?))
    }

    /// What follows `fire`, `run` or `ask`.
    fn hook_or_question(&mut self, word: &str) -> Checked<Kind<'s>> {
        let call = self.call()?;
        match word {
            "fire" => Ok(Kind::Fire(call)),
            "run" => {
                self.expect("of")?;
                Ok(Kind::Run(call, Box::new(self.operand(PREFIX)?)))
            }
            _ => {
                self.expect("from")?;
                Ok(Kind::Ask(call, Box::new(self.operand(RANGE)?)))
            }
        }
    }

    /// An expression that starts with a word.
    fn worded(&mut self, word: &str) -> Checked<Kind<'s>> {
        let before_capital =
            matches!(self.peek(1), Token::Word(next) if next.starts_with(char::is_uppercase));
        // Before anything else these are plain names, so a variable may be called `fire`.
        if before_capital && matches!(word, "fire" | "run" | "ask") {
            self.advance();
            return self.hook_or_question(word);
        }
        if !self.is_at(1, "(") {
            return self.name().map(Kind::Name);
        }
        let folds = matches!(word, "any" | "all" | "count" | "first" | "sum" | "min" | "max" | "sort");
        // `max(x in xs: ...)` walks a list, and `max(x, y)` is a call.
        if !folds || !self.is_at(3, "in") {
            return self.call().map(Kind::Call);
        }
        let name = self.name()?;
        self.advance();
        let walk = self.walk()?;
        if !self.is(")") {
            self.expect(":")?;
        }
        Ok(Kind::Fold(name, Box::new(walk), self.until(")", Self::expr)?))
    }

    pub(super) fn walk(&mut self) -> Checked<Walk<'s>> {
        let var = self.name()?;
        self.expect("in")?;
        Ok(Walk { var, over: self.expr()?, filter: self.after("where", Self::expr)? })
    }

    /// A name, with arguments if a bracket follows.
    pub fn call(&mut self) -> Checked<Call<'s>> {
        let name = self.name()?;
        let mut args = if self.eat("(") { self.until(")", Self::argument)? } else { Vec::new() };
        args.shrink_to_fit();
        Ok(Call { name, args })
    }

    fn argument(&mut self) -> Checked<Arg<'s>> {
        let name = if self.is_at(1, ":") { Some(self.name()?) } else { None };
        self.eat(":");
        Ok(Arg { name, value: self.expr()? })
    }
}
