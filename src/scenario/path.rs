//! Follows a path such as `foe.side.party[1].hp` through the fields of a battle.

use rulepack_lang::{Cell, Field, Program, Shape, TableId, Ty};
use rulepack_rules::Rules;

use super::failure::Failure;
use super::words::{SLOTS, is_space};

/// The fields of a battler that lead to the other rows whose conditions count as its own.
pub(super) const CONDITION_HOLDERS: [&str; 3] = ["member", "slot", "side"];

/// The value at the end of a path: one cell, or a list of them.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub ty: Ty,
    pub cells: Vec<Cell>,
    pub is_list: bool,
}

/// A battle now, and as it was before the last round.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub rules: &'a Rules,
    pub now: &'a [Cell],
    pub before: &'a [Cell],
}

fn one(ty: Ty, cell: Cell) -> Found {
    Found { ty, cells: vec![cell], is_list: false }
}

pub(super) fn is_path(text: &str) -> bool {
    let root = text.split(['.', '[']).next().unwrap_or_default();
    root == "field" || SLOTS.contains(&root)
}

impl Scene<'_> {
    fn program(&self) -> &Program {
        self.rules.program()
    }

    pub fn id(self, ty: Ty, name: &str) -> Result<Cell, Failure> {
        self.rules.lookup(ty, name).map_err(Failure::NoId)
    }

    pub fn follow(self, path: &str) -> Result<Found, Failure> {
        let mut parts = path.split(['.', '[']).map(|part| part.trim_end_matches(']'));
        let root = parts.next().unwrap_or_default();
        let mut found = self.root(root).ok_or_else(|| Failure::NoSlot { name: root.into() })?;
        while let Some(part) = parts.next() {
            found = match found {
                Found { ty, cells, is_list: true } => {
                    let element = part.parse().ok().and_then(|index: usize| cells.get(index));
                    one(ty, *element.ok_or_else(|| Failure::NoElement { index: part.into() })?)
                }
                Found { ty: Ty::Row(table), cells, .. } => self.step(table, cells[0], part, &mut parts)?,
                _ => return Err(Failure::NoField { owner: None, name: part.into() }),
            };
        }
        Ok(found)
    }

    /// The field, or the battler in a slot.
    fn root(self, name: &str) -> Option<Found> {
        let program = self.program();
        if name == "field" {
            let table = program.table("Field")?;
            return Some(one(Ty::Row(table), program.rows(self.now, table).get(0)));
        }
        let table = program.table("Slot")?;
        let position = program.field(table, "position")?;
        let battler = program.field(table, "battler")?;
        let has_name = |&slot: &Cell| SLOTS.get(position.get(self.now, slot) as usize) == Some(&name);
        let slot = program.rows(self.now, table).iter().find(has_name)?;
        Some(one(battler.ty, battler.get(self.now, slot)))
    }

    /// The row, and then the rows that stand behind it.
    pub fn with_links(self, table: TableId, row: Cell, links: &[&str]) -> Vec<(TableId, Cell)> {
        let mut rows = vec![(table, row)];
        for link in links {
            if let Some(field @ Field { ty: Ty::Row(next), shape: Shape::One, .. }) =
                self.program().field(table, link)
            {
                rows.push((next, field.get(self.now, row)));
            }
        }
        rows
    }

    /// One field of a row. A condition's variable and a field with a key take a second part from `rest`.
    fn step<'p>(
        self,
        table: TableId,
        row: Cell,
        name: &str,
        rest: &mut impl Iterator<Item = &'p str>,
    ) -> Result<Found, Failure> {
        let is_condition = name.starts_with(char::is_uppercase);
        let name = if is_condition {
            format!("{name}.{}", rest.next().unwrap_or_default())
        } else {
            name.to_owned()
        };
        let holders =
            self.with_links(table, row, if is_condition { &CONDITION_HOLDERS } else { &["member"] });
        let find = |name: &str| {
            holders.iter().find_map(|&(table, row)| Some((self.program().field(table, name)?, row)))
        };
        // `damage` is no field of the rules: it is the HP lost since before the last round.
        if let Some((hp, row)) = find("hp").filter(|_| name == "damage") {
            return Ok(one(Ty::Int, hp.get(self.before, row).saturating_sub(hp.get(self.now, row))));
        }
        let Some((field, row)) = find(&name) else {
            return Err(Failure::NoField { owner: Some(self.program().table_name(table).into()), name });
        };
        Ok(match field.shape {
            Shape::One => one(field.ty, field.get(self.now, row)),
            Shape::List(_) => {
                Found { ty: field.ty, cells: field.list(self.now, row).to_vec(), is_list: true }
            }
            Shape::Per(kind) => {
                let key = self.id(Ty::Id(kind), rest.next().unwrap_or_default())?;
                one(field.ty, field.at(self.now, row, key))
            }
        })
    }

    /// A value as a scenario writes it, or a path, of the same type as `like`.
    pub fn value(self, text: &str, like: &Found) -> Result<Found, Failure> {
        let found = match text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(inner) => {
                let words =
                    inner.split(|letter| letter == ',' || is_space(letter)).filter(|word| !word.is_empty());
                let cells = words.map(|word| self.cell(word, like.ty)).collect::<Result<_, _>>()?;
                Found { ty: like.ty, cells, is_list: true }
            }
            None if is_path(text) => self.follow(text)?,
            None => one(like.ty, self.cell(text, like.ty)?),
        };
        if found.ty != like.ty || found.is_list != like.is_list {
            return Err(Failure::NotAlike);
        }
        Ok(found)
    }

    fn cell(self, word: &str, ty: Ty) -> Result<Cell, Failure> {
        let cell = match ty {
            Ty::Id(_) | Ty::Row(_) if word == "none" => Some(0),
            Ty::Id(_) => return self.id(ty, word),
            Ty::Row(_) => match self.follow(word) {
                Ok(found) if found.ty == ty && !found.is_list => Some(found.cells[0]),
                _ => None,
            },
            Ty::Bool => word.parse::<bool>().ok().map(Cell::from),
            Ty::Int => word.parse().ok(),
            Ty::Num => word.parse().ok().map(|number: f64| number.to_bits() as Cell),
        };
        cell.ok_or_else(|| Failure::NotAValue { word: word.into() })
    }

    pub fn show(self, found: &Found) -> String {
        let show = |&cell: &Cell| match found.ty {
            Ty::Bool => (cell != 0).to_string(),
            Ty::Int => cell.to_string(),
            Ty::Num => f64::from_bits(cell as u64).to_string(),
            Ty::Id(kind) => self.program().id_name(kind, cell).unwrap_or("none").to_owned(),
            Ty::Row(table) => match self.program().rows(self.now, table).index_of(cell) {
                Some(index) => format!("{}[{index}]", self.program().table_name(table)),
                None => "none".into(),
            },
        };
        let shown = found.cells.iter().map(show).collect::<Vec<_>>().join(" ");
        if found.is_list { format!("[{shown}]") } else { shown }
    }
}
