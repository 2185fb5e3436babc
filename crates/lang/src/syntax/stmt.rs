//! The grammar of statements and blocks.

use rulepack_base::text;

use super::lexer::Token;
use super::{Body, Excuse, Operator, Parser, Stmt, StmtKind as Kind};
use crate::report::Checked;

impl<'s> Parser<'s, '_> {
    /// The rest of the line, or the indented lines below it.
    pub fn body(&mut self) -> Checked<Body<'s>> {
        let depth = self.depth;
        self.descend()?;
        let mut body = Vec::with_capacity(1);
        if let Token::Line(indent) = self.peek(0) {
            let (outer, inside_if) = (self.indent, self.inside_if);
            if indent <= outer {
                return Err(self.expected(text!(
                    "a statement, here or indented below",
                    "una instrucción, aquí o debajo con sangría"
                )));
            }
            while let Token::Line(next) = self.peek(0) {
                if next < indent {
                    break;
                }
                if next > indent {
                    return Err(self.misindented());
                }
                self.advance();
                self.inside_if = false;
                self.line(&mut body)?;
            }
            (self.indent, self.inside_if) = (outer, inside_if);
        } else {
            self.line(&mut body)?;
        }
        self.depth = depth;
        body.shrink_to_fit();
        Ok(body)
    }

    fn line(&mut self, body: &mut Body<'s>) -> Checked<()> {
        loop {
            let start = self.span();
            let kind = self.statement()?;
            body.push(Stmt { kind, span: self.since(start) });
            if !self.eat(";") || self.ends(0) {
                return Ok(());
            }
        }
    }

    /// Whether a statement would end at that token.
    fn ends(&self, ahead: usize) -> bool {
        matches!(self.peek(ahead), Token::Line(_) | Token::End | Token::Symbol(";") | Token::Word("else"))
    }

    fn block(&mut self) -> Checked<Body<'s>> {
        self.expect(":")?;
        self.body()
    }

    fn statement(&mut self) -> Checked<Kind<'s>> {
        let Token::Word(word) = self.peek(0) else { return self.assignment() };
        let bare = match word {
            "allow" => Some(Kind::Allow),
            "stop" => Some(Kind::Stop),
            "end" => Some(Kind::End),
            "break" => Some(Kind::Break),
            "continue" => Some(Kind::Continue),
            "if" => return self.conditional(),
            "let" | "for" | "repeat" | "with" | "say" | "require" | "fail" | "give" => {
                return self.keyworded(word);
            }
            _ => None,
        };
        match bare.filter(|_| self.ends(1)) {
            Some(kind) => {
                self.advance();
                Ok(kind)
            }
            None => self.assignment(),
        }
    }

    fn keyworded(&mut self, word: &str) -> Checked<Kind<'s>> {
        self.advance();
        Ok(match word {
            "let" => {
                let (name, ty) = (self.name()?, self.after(":", Self::type_expr)?);
                self.expect("=")?;
                Kind::Let(name, ty, self.expr()?)
            }
            "for" => Kind::For(Box::new(self.walk()?), self.block()?),
            "repeat" => Kind::Repeat(self.expr()?, self.block()?),
            "with" => {
                let place = self.expr()?;
                self.expect("=")?;
                Kind::With(place, self.expr()?, self.block()?)
            }
            "say" => Kind::Say(self.call()?),
            "require" => {
                let test = self.expr()?;
                let excused = !self.is_at(1, ":") && !self.is_at(1, "if") && self.eat("else");
                Kind::Require(test, if excused { self.excuse()? } else { Excuse::Usual })
            }
            "fail" if self.ends(0) => Kind::Fail(Excuse::Usual),
            "fail" => Kind::Fail(self.excuse()?),
            _ => Kind::Give(self.expr()?),
        })
    }

    fn excuse(&mut self) -> Checked<Excuse<'s>> {
        if self.eat("silently") { Ok(Excuse::Silent) } else { self.call().map(Excuse::Message) }
    }

    fn assignment(&mut self) -> Checked<Kind<'s>> {
        let place = self.expr()?;
        let operator = match self.peek(0) {
            Token::Symbol("=") => None,
            Token::Symbol("+=") => Some(Operator::Add),
            Token::Symbol("-=") => Some(Operator::Sub),
            Token::Symbol("*=") => Some(Operator::Mul),
            Token::Symbol("/=") => Some(Operator::Divide),
            _ => return Ok(Kind::Expr(place)),
        };
        self.advance();
        Ok(Kind::Assign(place, operator, self.expr()?))
    }

    fn conditional(&mut self) -> Checked<Kind<'s>> {
        let (start, indent, nested) = (self.span(), self.indent, self.inside_if);
        let mut arms = Vec::new();
        let mut otherwise = Vec::new();
        let depth = self.depth;
        while self.eat("if") {
            let test = self.expr()?;
            if arms.is_empty() && self.is("then") {
                return self.choice(start, test).map(Kind::Expr);
            }
            self.inside_if = true;
            arms.push((test, self.block()?));
            self.inside_if = nested;
            // An `else` on a later line belongs to the first `if` of the line that it is level with.
            let level = matches!(self.peek(0), Token::Line(next) if next == indent || indent == 0);
            if level && !nested && self.is_at(1, "else") {
                self.advance();
            }
            if !self.eat("else") {
                break;
            }
            self.descend()?;
            if !self.is("if") {
                otherwise = self.block()?;
                break;
            }
        }
        self.depth = depth;
        Ok(Kind::If(arms, otherwise))
    }
}
