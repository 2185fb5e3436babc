//! The syntax tree. Names borrow from the source text.

use rulepack_base::Span;

use crate::aliases::Sort;
use crate::ir::Compare;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Name<'s> {
    pub text: &'s str,
    pub span: Span,
}

impl Name<'_> {
    /// IDs, traits, hooks, messages and constants start with a capital.
    pub fn is_capital(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_uppercase())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Expr<'s> {
    pub kind: ExprKind<'s>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind<'s> {
    Int(i64),
    Num(f64),
    Bool(bool),
    None,
    Name(Name<'s>),
    List(Vec<Expr<'s>>),
    Map(Vec<(Expr<'s>, Expr<'s>)>),
    Range(Box<[Expr<'s>; 2]>),
    Field(Box<Expr<'s>>, Name<'s>),
    Index(Box<[Expr<'s>; 2]>),
    Call(Call<'s>),
    Fire(Call<'s>),
    /// `run Hook(args) of id`.
    Run(Call<'s>, Box<Expr<'s>>),
    /// `ask Message(args) from options`.
    Ask(Call<'s>, Box<Expr<'s>>),
    Not(Box<Expr<'s>>),
    Negate(Box<Expr<'s>>),
    And(Box<[Expr<'s>; 2]>),
    Or(Box<[Expr<'s>; 2]>),
    Arithmetic(Operator, Box<[Expr<'s>; 2]>),
    Compare(Compare, Box<[Expr<'s>; 2]>),
    In(Box<[Expr<'s>; 2]>),
    Has {
        operands: Box<[Expr<'s>; 2]>,
        /// `has` heeds gates, and `carries` does not.
        gated: bool,
        source: Option<Name<'s>>,
    },
    /// Numerator, denominator and whole.
    Fraction(Box<[Expr<'s>; 3]>),
    If(Box<[Expr<'s>; 3]>),
    /// `any(x in xs: e)` and its relatives.
    Fold(Name<'s>, Box<Walk<'s>>, Vec<Expr<'s>>),
    /// `[e for x in xs]`.
    Collect(Box<Walk<'s>>, Box<Expr<'s>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Sub,
    Mul,
    Divide,
    Div,
    Mod,
}

impl Operator {
    /// How a rule writes it.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Sub => "-",
            Self::Mul => "*",
            Self::Divide => "/",
            Self::Div => "div",
            Self::Mod => "mod",
        }
    }
}

/// `x in xs where test`.
#[derive(Clone, Debug)]
pub(crate) struct Walk<'s> {
    pub var: Name<'s>,
    pub over: Expr<'s>,
    pub filter: Option<Expr<'s>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Call<'s> {
    pub name: Name<'s>,
    pub args: Vec<Arg<'s>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Arg<'s> {
    pub name: Option<Name<'s>>,
    pub value: Expr<'s>,
}

#[derive(Clone, Debug)]
pub(crate) struct Stmt<'s> {
    pub kind: StmtKind<'s>,
    pub span: Span,
}

pub(crate) type Body<'s> = Vec<Stmt<'s>>;

#[derive(Clone, Debug)]
pub(crate) enum StmtKind<'s> {
    Expr(Expr<'s>),
    Let(Name<'s>, Option<TypeExpr<'s>>, Expr<'s>),
    Assign(Expr<'s>, Option<Operator>, Expr<'s>),
    /// Each test with its body, then the body for when none holds.
    If(Vec<(Expr<'s>, Body<'s>)>, Body<'s>),
    For(Box<Walk<'s>>, Body<'s>),
    Repeat(Expr<'s>, Body<'s>),
    With(Expr<'s>, Expr<'s>, Body<'s>),
    Say(Call<'s>),
    Require(Expr<'s>, Excuse<'s>),
    Fail(Excuse<'s>),
    Give(Expr<'s>),
    Allow,
    Stop,
    End,
    Break,
    Continue,
}

/// What a `fail` says.
#[derive(Clone, Debug)]
pub(crate) enum Excuse<'s> {
    Usual,
    Silent,
    Message(Call<'s>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TypeExpr<'s> {
    Plain(Name<'s>),
    List(Name<'s>, Option<u32>),
    Map(Name<'s>, Name<'s>),
    /// The value's type, then the kind.
    Per(Name<'s>, Name<'s>),
}

impl TypeExpr<'_> {
    pub fn span(&self) -> Span {
        match self {
            Self::Plain(name) | Self::List(name, _) => name.span,
            Self::Map(a, b) | Self::Per(a, b) => a.span.to(b.span),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Param<'s> {
    pub name: Name<'s>,
    pub ty: TypeExpr<'s>,
    pub default: Option<Expr<'s>>,
}

/// What stands before a key's `=`.
#[derive(Clone, Debug)]
pub(crate) enum Head<'s> {
    /// A plain key. A message has parameters.
    Word(Name<'s>, Option<Vec<Param<'s>>>),
    On {
        hooks: Vec<Name<'s>>,
        role: Option<Name<'s>>,
        label: Option<Name<'s>>,
    },
    Step(Name<'s>, Option<Name<'s>>),
    Gate(Name<'s>),
    Function(Signature<'s>),
}

#[derive(Clone, Debug)]
pub(crate) struct Signature<'s> {
    pub name: Name<'s>,
    pub pure: bool,
    pub params: Vec<Param<'s>>,
    pub result: Option<TypeExpr<'s>>,
}

/// What stands before the `=` of a key that tells which names are new.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Naming<'s> {
    pub verb: NamingVerb<'s>,
    pub sort: Sort,
    /// The hook of a step, the table of a field and so on. Empty for a sort that has no owner.
    pub owner: &'s str,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum NamingVerb<'s> {
    /// With the old name.
    Alias(Name<'s>),
    Added,
    Replaces,
}

/// What stands between a section's brackets.
#[derive(Clone, Debug)]
pub(crate) struct Header<'s> {
    pub kind: Name<'s>,
    pub name: Option<Name<'s>>,
    pub params: Vec<Param<'s>>,
    pub scope: Option<Name<'s>>,
}

/// The value of a key of `[Vars]` or `[Properties]`.
#[derive(Clone, Debug)]
pub(crate) struct FieldDecl<'s> {
    pub ty: TypeExpr<'s>,
    pub default: Option<Expr<'s>>,
    pub flag: Option<Name<'s>>,
    pub key: Option<Name<'s>>,
    pub key_part: KeyPart,
    pub lifetime: Option<Name<'s>>,
}

/// Which of a key's values a property takes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum KeyPart {
    All,
    /// `from key Name first`
    First,
    /// `from key Name rest`: all after the first.
    Rest,
}

#[derive(Clone, Debug)]
pub(crate) enum Role<'s> {
    /// `user: Battler`.
    Passed(Param<'s>),
    /// `move = field.using`.
    Derived(Name<'s>, Expr<'s>),
    /// `partner in allies(user)`.
    Each(Walk<'s>),
}

/// One entry of an `Order`.
#[derive(Clone, Debug)]
pub(crate) struct OrderEntry<'s> {
    pub name: Name<'s>,
    /// What follows a dot.
    pub part: Option<Name<'s>>,
    pub gate: Option<Name<'s>>,
    /// When to skip it. `if test` is kept as `unless not test`.
    pub unless: Option<Expr<'s>>,
    /// The entries of `role(...)`.
    pub group: Vec<OrderEntry<'s>>,
}

impl OrderEntry<'_> {
    /// Whether the two name the same place. Groups go by their entries.
    pub fn same(&self, other: &Self) -> bool {
        self.group.is_empty()
            && other.group.is_empty()
            && self.name.text == other.name.text
            && self.part.map(|part| part.text) == other.part.map(|part| part.text)
    }
}

/// One item of an `Order` key.
pub(crate) struct OrderEdit<'s> {
    pub entry: OrderEntry<'s>,
    /// Without one, the entry goes last.
    pub anchor: Option<Anchor<'s>>,
}

/// `before Other` or `after Other`.
pub(crate) struct Anchor<'s> {
    pub is_after: bool,
    pub entry: OrderEntry<'s>,
}

/// The names that can follow `before` or `after`, in order. A group cannot, but its entries can.
pub(crate) fn entry_names(order: &[OrderEntry<'_>]) -> Vec<String> {
    let mut names = Vec::new();
    for entry in order {
        match entry.part {
            _ if !entry.group.is_empty() => names.extend(entry_names(&entry.group)),
            Some(part) => names.push(format!("{}.{}", entry.name.text, part.text)),
            None => names.push(entry.name.text.to_owned()),
        }
    }
    names
}

/// [`entry_names`], for a message.
pub(crate) fn list_entries(order: &[OrderEntry<'_>]) -> String {
    entry_names(order).join(", ")
}
