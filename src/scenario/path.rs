//! Follows a path such as `foe.side.party[1].hp` through the fields of a battle.

use rulepack_lang::{Cell, Field, Program, Shape, TableId, Ty};
use rulepack_pbs::{Text, text};
use rulepack_rules::Rules;

use super::words::{SLOTS, is_space};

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

    pub fn follow(self, path: &str) -> Result<Found, Text> {
        let mut parts = path.split(['.', '[']).map(|part| part.trim_end_matches(']'));
        let mut found = self.root(parts.next().unwrap_or_default())?;
        while let Some(part) = parts.next() {
            found = match found {
                Found { ty, cells, is_list: true } => {
                    let element = part.parse().ok().and_then(|index: usize| cells.get(index));
                    one(
                        ty,
                        *element.ok_or_else(|| {
                            text!("the list has no element {part}", "la lista no tiene el elemento {part}")
                        })?,
                    )
                }
                Found { ty: Ty::Row(table), cells, .. } => self.step(table, cells[0], part, &mut parts)?,
                _ => {
                    return Err(text!(
                        "this value has no field `{part}`",
                        "este valor no tiene el campo `{part}`"
                    ));
                }
            };
        }
        Ok(found)
    }

    fn root(self, name: &str) -> Result<Found, Text> {
        let program = self.program();
        let rows = |table| Some((table, program.rows(self.now, table)));
        let found = if name == "field" {
            program.table("Field").and_then(rows).map(|(table, rows)| one(Ty::Row(table), rows.get(0)))
        } else {
            program.table("Slot").and_then(rows).and_then(|(table, rows)| {
                let (position, battler) =
                    (program.field(table, "position")?, program.field(table, "battler")?);
                let slot = rows
                    .iter()
                    .find(|&slot| SLOTS.get(position.get(self.now, slot) as usize) == Some(&name))?;
                Some(one(battler.ty, battler.get(self.now, slot)))
            })
        };
        found.ok_or_else(|| {
            text!("this battle has no slot `{name}`", "este combate no tiene el puesto `{name}`")
        })
    }

    /// The row, and then the rows that stand behind it.
    pub fn with_links(self, table: TableId, row: Cell, links: &[&str]) -> Vec<(TableId, Cell)> {
        let linked = links.iter().filter_map(|link| match self.program().field(table, link)? {
            field @ Field { ty: Ty::Row(next), shape: Shape::One, .. } => {
                Some((next, field.get(self.now, row)))
            }
            _ => None,
        });
        std::iter::once((table, row)).chain(linked).collect()
    }

    fn step<'p>(
        self,
        table: TableId,
        row: Cell,
        name: &str,
        rest: &mut impl Iterator<Item = &'p str>,
    ) -> Result<Found, Text> {
        let is_condition = name.starts_with(char::is_uppercase);
        let name = if is_condition {
            format!("{name}.{}", rest.next().unwrap_or_default())
        } else {
            name.to_owned()
        };
        let holders =
            self.with_links(table, row, if is_condition { &["member", "slot", "side"] } else { &["member"] });
        let find = |name: &str| {
            holders.iter().find_map(|&(table, row)| Some((self.program().field(table, name)?, row)))
        };
        if let Some((hp, row)) = find("hp").filter(|_| name == "damage") {
            return Ok(one(Ty::Int, hp.get(self.before, row).saturating_sub(hp.get(self.now, row))));
        }
        let owner = self.program().table_name(table);
        let (field, row) = find(&name).ok_or_else(|| {
            text!("`{owner}` has no field `{name}`", "`{owner}` no tiene el campo `{name}`")
        })?;
        Ok(match field.shape {
            Shape::One => one(field.ty, field.get(self.now, row)),
            Shape::List(_) => {
                Found { ty: field.ty, cells: field.list(self.now, row).to_vec(), is_list: true }
            }
            Shape::Per(kind) => one(
                field.ty,
                field.at(self.now, row, self.rules.find(Ty::Id(kind), rest.next().unwrap_or_default())?),
            ),
        })
    }

    /// A value as a scenario writes it, or a path, of the same type as `like`.
    pub fn value(self, text: &str, like: &Found) -> Result<Found, Text> {
        let found = match text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(inner) => {
                let elements = inner
                    .split(|c| c == ',' || is_space(c))
                    .filter(|word| !word.is_empty())
                    .map(|word| self.cell(word, like.ty));
                Found { ty: like.ty, cells: elements.collect::<Result<_, _>>()?, is_list: true }
            }
            None if is_path(text) => self.follow(text)?,
            None => one(like.ty, self.cell(text, like.ty)?),
        };
        let alike = (found.ty, found.is_list) == (like.ty, like.is_list);
        if alike {
            Ok(found)
        } else {
            Err(text!("these two cannot be compared", "no se pueden comparar estos dos valores"))
        }
    }

    fn cell(self, word: &str, ty: Ty) -> Result<Cell, Text> {
        let cell = match ty {
            Ty::Id(_) | Ty::Row(_) if word == "none" => Some(0),
            Ty::Id(_) => return self.rules.find(ty, word),
            Ty::Row(_) => self
                .follow(word)
                .ok()
                .filter(|found| found.ty == ty && !found.is_list)
                .map(|found| found.cells[0]),
            Ty::Bool => word.parse::<bool>().ok().map(Cell::from),
            Ty::Int => word.parse().ok(),
            Ty::Num => word.parse().ok().map(|number: f64| number.to_bits() as Cell),
        };
        cell.ok_or_else(|| {
            text!("`{word}` is not a value of that field", "`{word}` no es un valor de ese campo")
        })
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
