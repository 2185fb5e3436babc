//! The grammar of statements and blocks.

use rulepack_base::text;

use super::lexer::Token;
use super::strays::how_to_say;
use super::{Body, Call, Excuse, Operator, Parser, Stmt, StmtKind as Kind};
use crate::report::{Checked, SYNTAX};

impl<'s> Parser<'s, '_> {
    /// The rest of the line, or the indented lines below it.
    pub fn body(&mut self) -> Checked<Body<'s>> {
        let depth = self.depth;
        self.descend()?;
        // Most bodies are one statement, and a rule set has thousands of them.
        let mut body = Vec::with_capacity(1);
        match self.peek(0) {
            Token::Line(indent) => self.indented_lines(indent, &mut body)?,
            _ => self.line(&mut body)?,
        }
        self.depth = depth;
        body.shrink_to_fit();
        Ok(body)
    }

    /// Reads lines until one is indented by less than `indent`.
    fn indented_lines(&mut self, indent: u32, body: &mut Body<'s>) -> Checked<()> {
        let outer_indent = self.indent;
        let was_inside_if = self.inside_if;
        if indent <= outer_indent {
            let wanted =
                text!("a statement, here or indented below", "una instrucción, aquí o debajo con sangría");
            return Err(self.expected(wanted));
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
            self.line(body)?;
        }
        self.indent = outer_indent;
        self.inside_if = was_inside_if;
        Ok(())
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
        // These words are statements only when they stand alone, so `end = 3` may set a variable.
        if let Some(kind) = bare
            && self.ends(1)
        {
            self.advance();
            return Ok(kind);
        }
        self.assignment()
    }

    fn keyworded(&mut self, word: &str) -> Checked<Kind<'s>> {
        self.advance();
        Ok(match word {
            "let" => {
                let name = self.name()?;
                let ty = self.after(":", Self::type_expr)?;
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
            "say" => Kind::Say(self.said()?),
            "require" => {
                let test = self.expr()?;
                // In `if a: require b else: stop`, the `else` belongs to the `if`.
                let starts_block = self.is_at(1, ":") || self.is_at(1, "if");
                let excused = !starts_block && self.eat("else");
                Kind::Require(test, if excused { self.excuse()? } else { Excuse::Usual })
            }
            "fail" if self.ends(0) => Kind::Fail(Excuse::Usual),
            "fail" => Kind::Fail(self.excuse()?),
            _ => Kind::Give(self.expr()?),
        })
    }

    /// What follows `say`. A second word, as in `say It hurts`, shows that this is the wording and not a
    /// name.
    fn said(&mut self) -> Checked<Call<'s>> {
        let call = self.call()?;
        if matches!(self.peek(0), Token::Word(_)) && !self.ends(0) && call.args.is_empty() {
            let message = text!(
                "`say` takes the name of a message, not its text",
                "`say` lleva el nombre de un mensaje, no su texto"
            );
            return Err(self.report.advise(SYNTAX, call.name.span.to(self.span()), message, how_to_say()));
        }
        Ok(call)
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
        let start = self.span();
        let indent = self.indent;
        let nested = self.inside_if;
        let mut arms = Vec::new();
        let mut otherwise = Vec::new();
        let depth = self.depth;
        while self.eat("if") {
            let test = self.expr()?;
            // It was a value after all, as in `Get sign(n: Int) = if n < 0 then -1 else 1`.
            if arms.is_empty() && self.is("then") {
                return self.choice(start, test).map(Kind::Expr);
            }
            self.inside_if = true;
            arms.push((test, self.block()?));
            self.inside_if = nested;
            // An `else` on a later line belongs to the first `if` of the line that it is level with. Nothing
            // can be level with the key's own line, so there any indentation will do.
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
