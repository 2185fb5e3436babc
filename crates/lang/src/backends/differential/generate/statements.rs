//! Makes random statements.

use super::{Generator, STATE_LEN, binary, boxed};
use crate::ir::{Binary, Cell, Compare, Label, Node, Unary};
use crate::{EffectId, KindId, MessageId, SiteKind, TableId, Ty};

/// The whole state counts as one table.
const TABLE: Option<TableId> = Some(TableId(0));

impl Generator {
    fn block(&mut self, body: impl FnOnce(&mut Self, Label) -> Node) -> Node {
        let label = Label(self.labels);
        self.labels += 1;
        self.open.push(label);
        let body = body(self, label);
        self.open.pop();
        Node::Block(label, Box::new(body))
    }

    fn body(&mut self, depth: u32) -> Node {
        self.then(depth, Self::statement)
    }

    fn repeat(&mut self, depth: u32) -> Node {
        let left = self.local();
        let site = self.site();
        let turns = self.masked(depth, 3);
        let count_down =
            Node::Set(left, Box::new(binary(Binary::Offset, Node::Get(left), Node::Const(-1))), None);
        let turns = [Node::Set(left, Box::new(turns), None), Node::Charge(Box::new(Node::Get(left)), site)];
        let run = self.block(|this, end| {
            let leave = Node::If(Box::new(Node::Get(left)), boxed(0), Box::new(Node::Break(end)));
            Node::Loop(Box::new(Node::Seq(vec![leave, count_down, this.body(depth)])))
        });
        Node::Seq(turns.into_iter().chain([run]).collect())
    }

    fn scratch(&mut self, depth: u32) -> Node {
        let mark = self.local();
        let start = self.local();
        let site = self.site();
        let size = if self.pick(30) == 0 { 1 << 23 } else { 4 };
        let get = |local| Box::new(Node::Get(local));
        Node::Seq(vec![
            Node::Set(mark, Box::new(Node::Mark), None),
            Node::Set(start, Box::new(Node::Alloc(boxed(size), site)), None),
            Node::Clear { base: get(start), offset: 0, count: 4, table: None },
            Node::Store {
                base: get(start),
                offset: 2,
                value: Box::new(self.int(depth)),
                site: None,
                table: None,
            },
            Node::Copy { to: boxed(20), from: get(start), count: boxed(4), from_state: true, table: TABLE },
            Node::Release(get(mark)),
        ])
    }

    /// A loop over a short or a long list, or over a snapshot of one, in the shape that the checker gives it.
    fn walk(&mut self, depth: u32) -> Node {
        let [mark, cells, fresh, count, cursor, end, turns, element] = [(); 8].map(|()| self.local());
        let site = self.site();
        let get = |local| Box::new(Node::Get(local));
        let set = |local, value| Node::Set(local, Box::new(value), None);
        let plus = |local, term| binary(Binary::Offset, Node::Get(local), term);
        // The list at 20 is among the cells that other statements write. That at -1 is in the ROM.
        let list = self.any(&[-1, 20, 20, 20]);
        let mut nodes = vec![set(mark, Node::Mark)];
        if list > 0 {
            let most = self.any(&[1, 2, 3, 9]);
            let length = Box::new(self.masked(depth, most));
            nodes.push(Node::Store { base: boxed(list), offset: 0, value: length, site: None, table: TABLE });
        }
        if list < 0 || self.pick(3) > 0 {
            nodes.push(set(cells, binary(Binary::Offset, Node::Item(boxed(list), boxed(0)), Node::Const(1))));
            nodes.push(set(fresh, Node::Alloc(get(cells), site)));
            nodes.push(Node::Copy {
                to: get(fresh),
                from: boxed(list),
                count: get(cells),
                from_state: list > 0,
                table: None,
            });
        } else {
            nodes.push(set(fresh, Node::Const(list)));
        }
        nodes.extend([
            set(count, Node::Load(get(fresh), 0)),
            Node::Charge(get(count), site),
            set(cursor, Node::Get(fresh)),
            set(end, plus(fresh, Node::Get(count))),
            set(turns, Node::Get(count)),
        ]);
        self.ints.push(element);
        nodes.push(self.block(|this, done| {
            let at_end = binary(Binary::Compare(Compare::Eq), Node::Get(cursor), Node::Get(end));
            Node::Loop(Box::new(Node::Seq(vec![
                Node::If(Box::new(at_end), Box::new(Node::Break(done)), boxed(0)),
                set(element, Node::Load(get(cursor), 1)),
                set(cursor, plus(cursor, Node::Const(1))),
                this.body(depth),
            ])))
        }));
        self.ints.pop();
        Node::Seq(vec![Node::Seq(nodes), Node::Release(get(mark))])
    }

    pub(super) fn statement(&mut self, depth: u32) -> Node {
        let less = depth.saturating_sub(1);
        match self.pick(if depth == 0 { 9 } else { 27 }) {
            0..3 if !self.ints.is_empty() => {
                let site = (self.pick(2) == 0).then(|| self.site_of(SiteKind::Assigned(Ty::Int)));
                Node::Set(self.any(&self.ints.clone()), Box::new(self.int(less)), site)
            }
            3 if !self.nums.is_empty() => {
                Node::Set(self.any(&self.nums.clone()), Box::new(self.num(less)), None)
            }
            4 => {
                let kind =
                    if self.pick(3) == 0 { SiteKind::Gated(KindId(0)) } else { SiteKind::Say(MessageId(0)) };
                let site = self.site_of(kind);
                Node::Emit(
                    site,
                    (0..self.pick(3)).map(|_| binary(Binary::Add(site), self.int(0), self.int(0))).collect(),
                )
            }
            5 | 9 if !self.open.is_empty() => Node::Break(self.any(&self.open.clone())),
            10..13 => {
                let test = self.test(less);
                let yes = self.body(less);
                let no = if self.pick(2) == 0 { self.body(less) } else { Node::Seq(Vec::new()) };
                Node::If(Box::new(test), Box::new(yes), Box::new(no))
            }
            13 => {
                let key = self.int(less);
                let step = self.any(&[1, 2]);
                let cases = (0..self.pick(8)).map(|case| (Cell::from(case) * step, self.statement(less / 2)));
                Node::Switch(Box::new(key), cases.collect())
            }
            14 | 15 => self.block(|this, _| this.body(less)),
            16 => self.repeat(less),
            17 => {
                let site = self.site_of(SiteKind::Handler(EffectId { kind: KindId(0), id: 1 }, "H".into()));
                Node::Scope(site, Box::new(self.body(less)))
            }
            18 => self.scratch(less),
            19 => match self.pick(4) {
                0 => Node::Clear {
                    base: self.row(less),
                    offset: 40,
                    count: self.any(&[0, 1, 4, 7, 70]),
                    table: TABLE,
                },
                1 => Node::Copy {
                    to: boxed(30),
                    from: self.list(less),
                    count: Box::new(self.masked(less, 3)),
                    from_state: false,
                    table: TABLE,
                },
                _ => {
                    let count = match self.pick(3) {
                        0 => Node::Const(self.any(&[1, 4, 5])),
                        1 => self.masked(less, 15),
                        _ => self.masked(less, 63),
                    };
                    let to = boxed(self.any(&[18, 19, 21, 22, 60]));
                    Node::Copy {
                        to,
                        from: boxed(20),
                        count: Box::new(count),
                        from_state: self.pick(2) == 0,
                        table: TABLE,
                    }
                }
            },
            20 if self.pick(8) == 0 => {
                Node::If(Box::new(self.test(less)), Box::new(Node::ListFull(self.site())), boxed(0))
            }
            21 => self.int(depth),
            23 | 25 | 26 => self.walk(less),
            24 if !self.ints.is_empty() => {
                Node::Unary(Unary::Present(self.site()), Box::new(Node::Get(self.any(&self.ints.clone()))))
            }
            22 => {
                let local = self.local();
                let value = self.num(less);
                let is_number = binary(Binary::CompareNum(Compare::Eq), Node::Get(local), Node::Get(local));
                let store = Node::Store {
                    base: boxed(STATE_LEN as Cell - 1),
                    offset: 0,
                    value: Box::new(Node::Get(local)),
                    site: None,
                    table: TABLE,
                };
                Node::Seq(vec![
                    Node::Set(local, Box::new(value), None),
                    Node::If(Box::new(is_number), Box::new(store), boxed(0)),
                ])
            }
            _ => {
                let mut base = self.row(less);
                let site = self.site();
                if self.pick(8) == 0 {
                    base = Box::new(Node::Unary(Unary::Present(site), base));
                }
                let kind = if self.pick(2) == 0 { SiteKind::Changed } else { SiteKind::Assigned(Ty::Int) };
                let site = (self.pick(3) > 0).then(|| self.site_of(kind));
                Node::Store {
                    base,
                    offset: 12 + self.pick(9),
                    value: Box::new(self.int(less)),
                    site,
                    table: TABLE,
                }
            }
        }
    }
}
