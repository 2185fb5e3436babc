//! Reads and judges one check of an `Expect` line.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use rulepack_lang::Ty;
use rulepack_pbs::{Text, closest, text};
use rulepack_rules::battle::{Event, EventKind};

use super::path::{Scene, is_path};
use super::words::{SLOTS, Words, is_space};
use super::{Parsed, unreadable};

/// Each operator, longer ones first, with the orderings that satisfy it.
const OPERATORS: [(&str, &[Ordering]); 6] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

#[derive(Clone, Debug)]
pub(super) struct Check {
    negated: bool,
    test: Test,
}

#[derive(Clone, Debug)]
enum Test {
    Compare(String, &'static [Ordering], String),
    Has(String, String),
    Said(String),
    Order(Vec<usize>),
}

impl Check {
    pub fn read(mut whole: Words<'_>) -> Parsed<Self> {
        let negated = whole.text.strip_prefix("not").is_some_and(|rest| rest.starts_with(is_space));
        if negated {
            whole.next();
        }
        let comparison =
            OPERATORS.iter().find_map(|(operator, holds)| Some((whole.split_once(operator)?, *holds)));
        let mut rest = whole;
        let first = rest.word()?;
        let test = match (first.text, comparison) {
            ("said", _) => Test::Said(rest.only()?.naming("message")),
            ("order", _) => {
                Test::Order(std::iter::from_fn(|| rest.next()).map(Words::position).collect::<Parsed<_>>()?)
            }
            (_, Some(((path, value), holds))) if is_path(path.text) => {
                super::mentions::comparison(path, value);
                Test::Compare(path.only()?.text.into(), holds, value.text.into())
            }
            (path, None) if is_path(path) && rest.next().is_some_and(|word| word.text == "has") => {
                super::mentions::path(first);
                Test::Has(path.into(), rest.only()?.naming("Condition"))
            }
            _ => {
                let help = text!(
                    "write `foe.hp == 10`, `ally has Name`, `said Message` or `order ally foe`",
                    "escribe `foe.hp == 10`, `ally has Nombre`, `said Mensaje` u `order ally foe`"
                );
                return Err(Box::new(
                    unreadable(whole.span, text!("this is not a check", "esto no es una comprobación"))
                        .help(help),
                ));
            }
        };
        Ok(Self { negated, test })
    }

    /// The error says what was found instead.
    pub fn judge(&self, scene: Scene<'_>, events: &[Event]) -> Result<(), Text> {
        let (holds, found) = self.test.observe(scene, events)?;
        if holds == self.negated {
            Err(text!("this does not hold; found: {found}", "esto no se cumple; hay: {found}"))
        } else {
            Ok(())
        }
    }
}

impl Test {
    fn observe(&self, scene: Scene<'_>, events: &[Event]) -> Result<(bool, String), Text> {
        let program = scene.rules.program();
        let listed = |names: &[&str]| format!("[{}]", names.join(" "));
        match self {
            Self::Compare(path, holds, value) => {
                let found = scene.follow(path)?;
                let wanted = scene.value(value, &found)?;
                let ordering = match (found.ty, &found.cells[..], &wanted.cells[..]) {
                    (Ty::Num, [a], [b]) => f64::from_bits(*a as u64).total_cmp(&f64::from_bits(*b as u64)),
                    _ => found.cells.cmp(&wanted.cells),
                };
                let ordered = holds.contains(&Less) != holds.contains(&Greater);
                if ordered && (found.is_list || !matches!(found.ty, Ty::Int | Ty::Num)) {
                    return Err(text!("only numbers have an order", "solo los números tienen orden"));
                }
                Ok((holds.contains(&ordering), scene.show(&found)))
            }
            Self::Has(path, name) => {
                let found = scene.follow(path)?;
                let (Ty::Row(table), false, Some(kind)) =
                    (found.ty, found.is_list, program.kind("Condition"))
                else {
                    return Err(text!(
                        "only a row can have a condition",
                        "solo una fila puede tener una condición"
                    ));
                };
                let name = program.id_name(kind, scene.rules.find(Ty::Id(kind), name)?).unwrap_or_default();
                let holders = scene.with_links(table, found.cells[0], &["member", "slot", "side"]);
                let held: Vec<&str> = holders
                    .into_iter()
                    .flat_map(|(table, row)| program.conditions(scene.now, table, row))
                    .collect();
                Ok((held.contains(&name), listed(&held)))
            }
            Self::Said(name) if program.message_named(name).is_none() => {
                let near = closest(name, program.messages().map(|message| message.name()))
                    .map(|near| format!(" (`{near}`?)"))
                    .unwrap_or_default();
                Err(text!(
                    "there is no message named `{name}`{near}",
                    "no existe un mensaje con el nombre `{name}`{near}"
                ))
            }
            Self::Said(name) => {
                let said = events.iter().filter_map(|event| match &event.kind {
                    EventKind::Message { id, .. } => Some(id.as_str()),
                    EventKind::MoveUsed { .. } => Some("Used"),
                    _ => None,
                });
                let said: Vec<&str> = said.collect();
                Ok((said.contains(&name.as_str()), listed(&said)))
            }
            Self::Order(wanted) => {
                let movers = events.iter().filter_map(|event| {
                    if let EventKind::MoveUsed { position, .. } = event.kind { Some(position) } else { None }
                });
                let movers: Vec<usize> = movers.collect();
                Ok((
                    movers == *wanted,
                    listed(
                        &movers
                            .iter()
                            .filter_map(|&position| SLOTS.get(position).copied())
                            .collect::<Vec<_>>(),
                    ),
                ))
            }
        }
    }
}
