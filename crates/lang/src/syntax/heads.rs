//! The grammar of headers, keys and declarations.

use rulepack_base::text;

use super::lexer::Token;
use super::{
    Anchor, Expr, ExprKind, FieldDecl, Head, Header, KeyPart, Name, Naming, NamingVerb, OrderEdit,
    OrderEntry, Param, Parser, Role, Signature, TypeExpr,
};
use crate::aliases::{NO_OWNER, SORT_WORDS};
use crate::report::{Checked, Sought};

/// The largest bound of a list that can be changed.
const MAX_BOUND: i64 = 10_000;

impl<'s> Parser<'s, '_> {
    pub(super) fn header(&mut self) -> Checked<Header<'s>> {
        self.expect("[")?;
        let kind = self.name()?;
        let name = self.after(",", Self::name)?;
        let params = self.params()?.unwrap_or_default();
        let scope = self.after(",", Self::name)?;
        self.expect("]")?;
        Ok(Header { kind, name, params, scope })
    }

    pub(super) fn head(&mut self) -> Checked<Head<'s>> {
        let first = self.name()?;
        if !matches!(self.peek(0), Token::Word(_)) {
            return Ok(Head::Word(first, self.params()?));
        }
        Ok(match first.text {
            "On" => {
                let mut hooks = vec![self.name()?];
                while self.eat(",") {
                    hooks.push(self.name()?);
                }
                Head::On { hooks, role: self.after("as", Self::name)?, label: self.after("at", Self::name)? }
            }
            "Step" => Head::Step(self.name()?, self.after("as", Self::name)?),
            "Works" => Head::Gate(self.name()?),
            "Get" | "Do" => Head::Function(Signature {
                name: self.name()?,
                pure: first.text == "Get",
                params: self.params()?.unwrap_or_default(),
                result: self.after("->", Self::type_expr)?,
            }),
            _ => {
                return Err(self.expected(text!(
                    "`=`, or a key that starts with `On`, `Step`, `Get` or `Do`",
                    "`=`, o una clave que empiece por `On`, `Step`, `Get` o `Do`"
                )));
            }
        })
    }

    /// Whether the key is an `Alias`, an `Added` or a `Replaces`. Alone, these words are names like any
    /// other.
    pub(super) fn is_naming(&self) -> bool {
        matches!(self.peek(0), Token::Word("Alias" | "Added" | "Replaces"))
            && matches!(self.peek(1), Token::Word(_))
    }

    /// `Alias function old`, `Alias step Hook.Old`, `Added constant` or `Replaces step Hook`.
    pub(super) fn naming(&mut self) -> Checked<Naming<'s>> {
        let verb = self.name()?.text;
        let word = self.name()?;
        let Some(&(_, sort)) = SORT_WORDS.iter().find(|(known, _)| *known == word.text) else {
            let known = SORT_WORDS.iter().map(|(known, _)| *known);
            return Err(self.report.unknown(Sought::SortOfName, word, known));
        };
        let owner = if word.text == "condition" {
            "Condition"
        } else if sort.has_owner() {
            let owner = self.name()?.text;
            if verb == "Alias" {
                self.expect(".")?;
            }
            owner
        } else {
            NO_OWNER
        };
        let verb = match verb {
            "Alias" => NamingVerb::Alias(self.name()?),
            "Added" => NamingVerb::Added,
            _ => NamingVerb::Replaces,
        };
        Ok(Naming { verb, sort, owner })
    }

    fn params(&mut self) -> Checked<Option<Vec<Param<'s>>>> {
        self.after("(", |parser| parser.until(")", Self::param))
    }

    pub fn param(&mut self) -> Checked<Param<'s>> {
        let name = self.name()?;
        self.expect(":")?;
        Ok(Param { name, ty: self.type_expr()?, default: self.after("=", Self::expr)? })
    }

    pub fn type_expr(&mut self) -> Checked<TypeExpr<'s>> {
        let name = self.name()?;
        if !matches!(name.text, "List" | "Map") {
            if self.eat("per") {
                return Ok(TypeExpr::Per(name, self.name()?));
            }
            return Ok(TypeExpr::Plain(name));
        }
        self.expect("<")?;
        let first = self.name()?;
        let ty = if name.text == "Map" {
            self.expect(",")?;
            TypeExpr::Map(first, self.name()?)
        } else {
            TypeExpr::List(first, self.after(",", Self::bound)?)
        };
        self.expect(">")?;
        Ok(ty)
    }

    /// A whole number of elements or rows.
    pub fn bound(&mut self) -> Checked<u32> {
        let Token::Int(bound @ 1..=MAX_BOUND) = self.peek(0) else {
            return Err(
                self.expected(text!("a number from 1 to {MAX_BOUND}", "un número de 1 a {MAX_BOUND}"))
            );
        };
        self.advance();
        Ok(bound as u32)
    }

    pub fn boolean(&mut self) -> Checked<bool> {
        let value = self.is("true");
        if self.eat("true") || self.eat("false") {
            Ok(value)
        } else {
            Err(self.expected(text!("`true` or `false`", "`true` o `false`")))
        }
    }

    pub fn field_decl(&mut self) -> Checked<FieldDecl<'s>> {
        let mut decl = FieldDecl {
            ty: self.type_expr()?,
            default: None,
            flag: None,
            key: None,
            key_part: KeyPart::All,
            lifetime: self.after("for", Self::name)?,
        };
        while self.eat("from") {
            if self.eat("flag") {
                decl.flag = Some(self.flag_pattern()?);
            } else if self.is("key") && matches!(self.peek(1), Token::Word(word) if word != "from") {
                self.advance();
                decl.key = Some(self.name()?);
                if self.eat("first") {
                    decl.key_part = KeyPart::First;
                } else if self.eat("rest") {
                    decl.key_part = KeyPart::Rest;
                }
            } else {
                decl.default = Some(self.expr()?);
            }
        }
        decl.lifetime = self.after("for", Self::name)?.or(decl.lifetime);
        Ok(decl)
    }

    /// `Fling_*` is several tokens. The pattern goes on for as long as there is no space between them.
    fn flag_pattern(&mut self) -> Checked<Name<'s>> {
        let start = self.name()?.span;
        while self.span().start == self.since(start).end && self.peek(0) != Token::End {
            self.advance();
        }
        let span = self.since(start);
        Ok(Name { text: self.sources.slice(span), span })
    }

    pub fn role(&mut self) -> Checked<Role<'s>> {
        if self.is_at(1, "in") {
            self.walk().map(Role::Each)
        } else if self.is_at(1, "=") {
            let name = self.name()?;
            self.advance();
            Ok(Role::Derived(name, self.expr()?))
        } else {
            self.param().map(Role::Passed)
        }
    }

    pub fn order_entry(&mut self) -> Checked<OrderEntry<'s>> {
        let depth = self.depth;
        self.descend()?;
        let name = self.name()?;
        let part = self.after(".", Self::name)?;
        let group = self.after("(", |parser| parser.until(")", Self::order_entry))?.unwrap_or_default();
        let gate = if self.is_at_gate() { Some(self.name()?) } else { None };
        let unless = self.skip_test()?;
        self.depth = depth;
        Ok(OrderEntry { name, part, gate, unless, group })
    }

    fn is_at_gate(&self) -> bool {
        match self.peek(0) {
            Token::Word("unless" | "before" | "after") => false,
            // With no test after it, `if` is the name of a gate.
            Token::Word("if") => {
                matches!(self.peek(1), Token::End | Token::Symbol("," | ")") | Token::Word("unless"))
            }
            Token::Word(_) => true,
            _ => false,
        }
    }

    /// An entry's `if a` and `unless b`, as the one test for skipping it: `not a or b`.
    fn skip_test(&mut self) -> Checked<Option<Expr<'s>>> {
        let negated = |test: Expr<'s>| Expr { span: test.span, kind: ExprKind::Not(Box::new(test)) };
        let unmet = self.after("if", Self::expr)?.map(negated);
        let unless = self.after("unless", Self::expr)?;
        Ok(match (unmet, unless) {
            (Some(unmet), Some(unless)) => {
                Some(Expr { span: unmet.span.to(unless.span), kind: ExprKind::Or(Box::new([unmet, unless])) })
            }
            (unmet, unless) => unmet.or(unless),
        })
    }

    /// An entry, and where it goes.
    pub fn order_edit(&mut self) -> Checked<OrderEdit<'s>> {
        let entry = self.order_entry()?;
        let is_after = self.is("after");
        if !self.eat("before") && !self.eat("after") {
            return Ok(OrderEdit { entry, anchor: None });
        }
        let anchor = Anchor { is_after, entry: self.order_entry()? };
        Ok(OrderEdit { entry, anchor: Some(anchor) })
    }
}
