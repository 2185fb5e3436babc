//! Makes random, well-formed modules that use every node.
//!
//! - Reads and writes stay inside the state, and scratch is cleared before it is read.
//! - A NaN is never stored or reported, since its bits are unspecified.

mod statements;

use rulepack_base::Span;

use crate::arith::bits;
use crate::ir::{Binary, Cell, Compare, FuncId, Function, Label, Local, Module, Node, Unary};
use crate::{Prng, Site, SiteInfo, SiteKind, Ty};

pub const STATE_LEN: usize = 160;
const FUNCTIONS: u32 = 7;
/// The ROM starts with an unused cell and then a list of three.
const ROM: [Cell; 12] = [0, 3, 10, -20, 30, 0, 1, 5, 12, 255, -1, 64];
const EDGES: [Cell; 8] =
    [Cell::MAX, Cell::MIN, Cell::MAX - 3, Cell::MIN + 2, 1 << 32, (1 << 32) - 1, -(1 << 31), -1];
const NUMS: [f64; 10] = [0.0, 1.0, 0.5, -2.5, 0.95, 1.5, 3.0, 0.499_999_999_999_999_94, -0.0, 4.7e18];

pub struct Generator {
    dice: Prng,
    pub sites: Vec<SiteInfo>,
    function: u32,
    locals: u32,
    labels: u32,
    ints: Vec<Local>,
    nums: Vec<Local>,
    open: Vec<Label>,
}

fn boxed(value: Cell) -> Box<Node> {
    Box::new(Node::Const(value))
}

fn binary(op: Binary, a: Node, b: Node) -> Node {
    Node::Binary(op, Box::new(a), Box::new(b))
}

pub fn params(function: u32) -> u32 {
    function % 3
}

pub fn generate(seed: u64) -> (Module, Vec<SiteInfo>) {
    let mut generator = Generator {
        dice: Prng::new(seed),
        sites: Vec::new(),
        function: 0,
        locals: 0,
        labels: 0,
        ints: Vec::new(),
        nums: Vec::new(),
        open: Vec::new(),
    };
    let functions = (0..FUNCTIONS).map(|index| generator.function(index)).collect();
    let max_steps = generator.any(&[12, 300, 300]);
    (Module { functions, rom: ROM.to_vec(), max_depth: 3, max_steps }, generator.sites)
}

impl Generator {
    fn pick(&mut self, n: u32) -> u32 {
        self.dice.pick(n)
    }

    fn any<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.pick(items.len() as u32) as usize]
    }

    fn site_of(&mut self, kind: SiteKind) -> Site {
        self.sites.push(SiteInfo { span: Span::default(), kind });
        Site(self.sites.len() as u32 - 1)
    }

    fn site(&mut self) -> Site {
        self.site_of(SiteKind::Plain)
    }

    fn local(&mut self) -> Local {
        self.locals += 1;
        Local(self.locals - 1)
    }

    fn function(&mut self, index: u32) -> Function {
        (self.function, self.locals, self.labels) = (index, params(index), 0);
        self.ints = (0..self.locals).map(Local).collect();
        let site = self.site_of(if index.is_multiple_of(2) {
            SiteKind::Hook("H".into())
        } else {
            SiteKind::Function("f".into())
        });
        let depth = if index < 3 { 5 } else { 2 };
        let body = self.then(depth, Self::int);
        Function { site, params: params(index), locals: self.locals, body }
    }

    /// Some statements, then `last`, which sees their variables.
    fn then(&mut self, depth: u32, last: fn(&mut Self, u32) -> Node) -> Node {
        let ints = self.ints.len();
        let nums = self.nums.len();
        let mut nodes = Vec::new();
        for _ in 0..self.pick(depth + 2) {
            nodes.push(if self.pick(3) == 0 { self.declare(depth) } else { self.statement(depth) });
        }
        nodes.push(last(self, depth));
        self.ints.truncate(ints);
        self.nums.truncate(nums);
        Node::Seq(nodes)
    }

    fn declare(&mut self, depth: u32) -> Node {
        let local = self.local();
        let is_num = self.pick(3) == 0;
        let depth = self.pick(depth + 1);
        let value = if is_num { self.num(depth) } else { self.int(depth) };
        if is_num { &mut self.nums } else { &mut self.ints }.push(local);
        let site = (!is_num && self.pick(2) == 0).then(|| self.site_of(SiteKind::Declared(Ty::Int)));
        Node::Set(local, Box::new(value), site)
    }

    /// From 0 to `mask`.
    fn masked(&mut self, depth: u32, mask: Cell) -> Node {
        binary(Binary::BitAnd, self.int(depth), Node::Const(mask))
    }

    /// From 0 to 24. An offset of 12 or more keeps it clear of the list at the start of the state.
    fn row(&mut self, depth: u32) -> Box<Node> {
        let row = binary(Binary::Offset, self.masked(depth, 7), Node::Const(Cell::from(self.pick(6))));
        Box::new(binary(Binary::Scale, row, Node::Const(self.any(&[1, 2]))))
    }

    fn list(&mut self, depth: u32) -> Box<Node> {
        Box::new(Node::If(Box::new(self.test(depth)), boxed(-1), boxed(1)))
    }

    fn sides(&mut self, depth: u32) -> Box<Node> {
        Box::new(match self.pick(12) {
            0 => self.int(depth),
            _ => binary(Binary::Offset, self.masked(depth, 15), Node::Const(1)),
        })
    }

    fn compare(&mut self) -> Compare {
        self.any(&[Compare::Eq, Compare::Ne, Compare::Lt, Compare::Le, Compare::Gt, Compare::Ge])
    }

    fn int(&mut self, depth: u32) -> Node {
        let Some(less) = depth.checked_sub(1).filter(|_| self.pick(5) > 0) else {
            return match self.pick(60) {
                0 => Node::Const(self.any(&EDGES)),
                1..30 if !self.ints.is_empty() => Node::Get(self.any(&self.ints.clone())),
                30..42 => Node::Load(boxed(0), self.pick(60)),
                _ => Node::Const(Cell::from(self.pick(12)) - 3),
            };
        };
        let site = self.site();
        match self.pick(19) {
            0..5 => {
                use Binary::*;
                let op = self.any(&[
                    Offset,
                    Scale,
                    BitAnd,
                    BitOr,
                    Add(site),
                    Add(site),
                    Sub(site),
                    Mul(site),
                    Min,
                    Max,
                ]);
                binary(op, self.int(less), self.int(less))
            }
            5 => {
                let a = self.int(less);
                let b = self.int(less);
                let odd = self.any(&[0, 1, 1, 2, 4]);
                binary(
                    self.any(&[Binary::Div(site), Binary::Mod(site)]),
                    a,
                    binary(Binary::BitOr, b, Node::Const(odd)),
                )
            }
            6 => Node::Load(self.row(less), 12 + self.pick(9)),
            7 => Node::Rom(Box::new(self.masked(less, 7)), self.pick(5)),
            8 => Node::Item(
                self.list(less),
                Box::new(binary(Binary::Offset, self.masked(less, 1), Node::Const(1))),
            ),
            9 => self.test(less),
            10 => Node::If(Box::new(self.int(less)), Box::new(self.int(less)), Box::new(self.int(less))),
            11 => self.then(less, Self::int),
            12 => Node::Unary(
                self.any(&[Unary::Floor(site), Unary::Ceil(site), Unary::Round(site)]),
                Box::new(self.num(less)),
            ),
            13 => Node::Roll(self.sides(less), site),
            14 => {
                let args = (0..self.pick(3)).map(|_| self.int(less)).collect();
                Node::Ask { args, options: self.list(less), site }
            }
            15 => {
                let when = Box::new(self.pure_test());
                let open = std::mem::take(&mut self.open);
                let body = Box::new(self.then(less, Self::int));
                self.open = open;
                Node::Muted(when, body)
            }
            _ => self.call(less, site),
        }
    }

    /// A call of a later function, or now and then of the first, which is a hook.
    fn call(&mut self, depth: u32, site: Site) -> Node {
        let callee = match self.function + 1 + self.pick(FUNCTIONS - self.function - 1) {
            _ if self.pick(40) == 0 => 0,
            FUNCTIONS => return self.int(depth),
            later => later,
        };
        Node::Call(FuncId(callee), (0..params(callee)).map(|_| self.int(depth)).collect(), site)
    }

    fn pure_test(&mut self) -> Node {
        binary(Binary::Compare(self.compare()), self.int(0), self.int(0))
    }

    fn test(&mut self, depth: u32) -> Node {
        let Some(less) = depth.checked_sub(1) else { return self.pure_test() };
        match self.pick(10) {
            0 => Node::And(Box::new(self.test(less)), Box::new(self.test(less))),
            1 => Node::Or(Box::new(self.test(less)), Box::new(self.test(less))),
            2 => Node::Unary(Unary::Not, Box::new(self.int(less))),
            3 => binary(Binary::CompareNum(self.compare()), self.num(less), self.num(less)),
            4 => Node::Below(Box::new(self.int(less)), self.sides(less), self.site()),
            5 => binary(Binary::Compare(Compare::Ne), self.masked(depth, 6), Node::Const(0)),
            6 => Node::If(Box::new(self.test(less)), Box::new(self.test(less)), Box::new(self.test(less))),
            7 => self.then(less, Self::test),
            _ => binary(Binary::Compare(self.compare()), self.int(less), self.int(less)),
        }
    }

    fn num(&mut self, depth: u32) -> Node {
        let Some(less) = depth.checked_sub(1) else {
            let known = !self.nums.is_empty() && self.pick(2) == 0;
            return if known {
                Node::Get(self.any(&self.nums.clone()))
            } else {
                Node::Const(bits(self.any(&NUMS)))
            };
        };
        match self.pick(8) {
            0 | 1 => Node::Unary(Unary::ToNum, Box::new(self.int(less))),
            2 => {
                Node::Unary(self.any(&[Unary::NegNum, Unary::NegNum, Unary::Sqrt]), Box::new(self.num(less)))
            }
            3 => Node::If(Box::new(self.test(less)), Box::new(self.num(less)), Box::new(self.num(less))),
            4 => self.num(0),
            _ => {
                use Binary::*;
                let site = self.site();
                let op = self.any(&[AddNum, SubNum, MulNum, MulNum, DivNum(site), Pow]);
                binary(op, self.num(less), self.num(less))
            }
        }
    }
}
