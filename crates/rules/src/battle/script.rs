//! Plays a scenario whose choices and luck are given in advance.

use rulepack_lang::{
    Cell, Dice, Event, Field, Interpreter, Luck, Mode, Runner, Shape, Site, SiteKind, State, Stop, Ty, World,
};
use serde_json::{Map, Value, json};

use crate::Rules;

struct Script<'r> {
    rules: &'r Rules,
    luck: Luck,
    used: Vec<Value>,
    log: Vec<String>,
}

impl Dice for Script<'_> {
    fn roll(&mut self, n: u32, site: Site) -> u32 {
        self.luck.roll(n, site)
    }
}

impl World for Script<'_> {
    fn event(&mut self, event: Event<'_>, cells: &[Cell]) {
        let (program, l) = (self.rules.program(), &self.rules.battle);
        let show = |ty: Ty, value: Cell| match ty {
            Ty::Id(kind) => program.id_name(kind, value).unwrap_or("none").to_owned(),
            Ty::Row(table) if table == l.battler.table || table == l.member.table => {
                let member =
                    if table == l.battler.table { l.battler.member.get(cells, value) } else { value };
                let side =
                    program.rows(cells, l.side.table).index_of(l.member.side.get(cells, member)).unwrap_or(0);
                format!(
                    "{}({side})",
                    name(self.rules, l.member.species, l.member.species.get(cells, member))
                        .as_str()
                        .unwrap_or("none")
                )
            }
            Ty::Row(table) => {
                format!("{}{:?}", program.table_name(table), program.rows(cells, table).index_of(value))
            }
            Ty::Num => f64::from_bits(value as u64).to_string(),
            _ => value.to_string(),
        };
        let line = match &program.site(event.site).kind {
            SiteKind::Say(message) => {
                if *message == l.used {
                    self.used.push(json!([
                        l.slot.position.get(cells, event.values[2]),
                        name(self.rules, l.known.id, event.values[1])
                    ]));
                }
                program.message(*message).word("en", event.values, show)
            }
            SiteKind::Changed => {
                let Some(at) = program.locate(cells, event.values[0]) else { return };
                let [old, new] = [1, 2].map(|index| show(at.field.ty, event.values[index]));
                let key = if let Shape::Per(kind) = at.field.shape {
                    program.id_name(kind, at.within).unwrap_or_default()
                } else {
                    ""
                };
                format!("    {}.{} {key} {old} -> {new}", show(Ty::Row(at.table), at.row), at.name)
            }
            SiteKind::Added(effect) => format!("    + {}", show(Ty::Id(effect.kind), effect.id)),
            SiteKind::Removed(effect) => format!("    - {}", show(Ty::Id(effect.kind), effect.id)),
            _ => return,
        };
        self.log.push(format!(
            "{line}  # {}",
            event.cause.map(|site| self.rules.describe(site)).unwrap_or_default()
        ));
    }
}

fn name(rules: &Rules, field: Field, value: Cell) -> Value {
    let Ty::Id(kind) = field.ty else { return Value::Null };
    rules.program().id_name(kind, value).into()
}

fn find(rules: &Rules, ty: Ty, name: &Value) -> Result<Cell, String> {
    let (Ty::Id(kind), Some(name), program) = (ty, name.as_str(), rules.program()) else { return Ok(0) };
    let found = program
        .id(kind, name)
        .or_else(|| program.ids(kind).find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(id, _)| id));
    found.ok_or_else(|| format!("there is no {} named `{name}`", program.kind_name(kind)))
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn set_up(rules: &Rules, scenario: &Value) -> Result<State, String> {
    let (program, l) = (rules.program(), &rules.battle);
    let size = scenario["size"].as_u64().unwrap_or(1).clamp(1, 3) as usize;
    let parties = [0, 1].map(|side| items(&scenario["sides"][side]["party"]));
    let members = parties[0].len() + parties[1].len();
    let sizes = [
        (l.side.table, 2),
        (l.slot.table, 2 * size),
        (l.battler.table, 2 * size + 1),
        (l.member.table, members),
        (l.known.table, 4 * (members + 2 * size + 1)),
    ];
    let mut state = program.new_state(&sizes);
    let [sides, slots, battlers, members, known] = sizes.map(|(table, _)| program.rows(&state, table));
    let (field, mut members, mut known, c) =
        (program.rows(&state, l.field.table).get(0), members.iter(), known.iter(), &mut state[..]);
    l.field.wild.set(c, field, (scenario["kind"] == "wild").into());
    l.field.stand_in.set(c, field, battlers.get(2 * size));
    for (key, place) in
        [("environment", l.field.environment), ("weather", l.field.weather), ("terrain", l.field.terrain)]
    {
        place.set(c, field, find(rules, place.ty, &scenario[key])?);
    }
    for rule in items(&scenario["rules"]) {
        l.field.rules.push(c, field, find(rules, l.field.rules.ty, rule)?);
    }
    for (position, slot) in slots.iter().enumerate() {
        let (side, battler) = (sides.get(position % 2), battlers.get(position));
        l.side.slots.push(c, side, slot);
        l.battler.side.set(c, battler, side);
        l.battler.slot.set(c, battler, slot);
        for (place, value) in [
            (l.slot.side, side),
            (l.slot.index, position as Cell / 2),
            (l.slot.position, position as Cell),
            (l.slot.battler, battler),
        ] {
            place.set(c, slot, value);
        }
    }
    for battler in battlers.iter() {
        known.by_ref().take(4).for_each(|row| _ = l.battler.spare_moves.push(c, battler, row));
    }
    for (side, party) in sides.iter().zip(parties) {
        for (given, member) in party.iter().zip(members.by_ref()) {
            let m = &l.member;
            l.side.party.push(c, side, member);
            m.side.set(c, member, side);
            m.no_ability.set(c, member, (given.get("ability") == Some(&Value::Null)).into());
            for (key, place) in [
                ("species", m.species),
                ("gender", m.gender),
                ("nature", m.nature),
                ("ability", m.ability),
                ("item", m.item),
                ("status", m.status),
            ] {
                place.set(c, member, find(rules, place.ty, &given[key])?);
            }
            m.form.set(c, member, given["form"].as_i64().unwrap_or(0));
            for (key, place) in [
                ("level", m.level),
                ("happiness", m.happiness),
                ("hp", m.hp),
                ("ability_slot", m.ability_slot),
            ] {
                place.set(c, member, given[key].as_i64().unwrap_or(-1));
            }
            for (id, stat) in (1..).zip(rules.data().stats.keys()) {
                m.ivs.set_at(c, member, id, given["ivs"][stat].as_i64().unwrap_or(-1));
                m.evs.set_at(c, member, id, given["evs"][stat].as_i64().unwrap_or(-1));
            }
            for (at, row) in known.by_ref().take(4).enumerate() {
                m.move_rows.push(c, member, row);
                if given["moves"][at].is_string() {
                    m.moves.push(c, member, row);
                    l.known.id.set(c, row, find(rules, l.known.id.ty, &given["moves"][at])?);
                    l.known.pp.set(c, row, given["pp"][at].as_i64().unwrap_or(-1));
                }
            }
        }
    }
    Ok(state)
}

fn view(rules: &Rules, c: &[Cell], used: Vec<Value>) -> Value {
    let (program, l) = (rules.program(), &rules.battle);
    let named = |field: Field, row| name(rules, field, field.get(c, row));
    let sides = program.rows(c, l.side.table).iter().map(|side| {
        let party = l.side.party.list(c, side);
        let members = party.iter().map(|&m| {
            let (rows, hp) = (l.member.moves.list(c, m), l.member.hp.get(c, m));
            json!({"hp": hp, "status": if hp > 0 { named(l.member.status, m) } else { Value::Null }, "item": named(l.member.item, m), "form": l.member.form.get(c, m),
                "moves": Vec::from_iter(rows.iter().map(|&row| named(l.known.id, row))), "pp": Vec::from_iter(rows.iter().map(|&row| l.known.pp.get(c, row)))})
        });
        let active = l.side.slots.list(c, side).iter().map(|&slot| l.slot.battler.get(c, slot)).map(|b| {
            let stages: Map<_, _> = (1..).zip(rules.data().stats.keys()).map(|(id, stat)| (stat.into(), l.battler.stages.at(c, b, id).into())).collect();
            (l.battler.alive.get(c, b) != 0).then(|| json!({"party": party.iter().position(|&m| m == l.battler.member.get(c, b)), "ability": named(l.battler.ability, b), "stages": stages,
                "types": Vec::from_iter(l.battler.types.list(c, b).iter().map(|&id| name(rules, l.battler.types, id)))}))
        });
        json!({"party": Vec::from_iter(members), "active": Vec::from_iter(active)})
    });
    let field = program.rows(c, l.field.table).get(0);
    json!({"sides": Vec::from_iter(sides), "weather": named(l.field.weather, field), "terrain": named(l.field.terrain, field), "used": used,
        "outcome": named(l.field.outcome, field).as_str().map(str::to_lowercase)})
}

fn command(rules: &Rules, c: &mut [Cell], choices: &Value) -> Result<Value, String> {
    let (program, l) = (rules.program(), &rules.battle);
    let (slots, wild) =
        (program.rows(c, l.slot.table), l.field.wild.get(c, program.rows(c, l.field.table).get(0)) != 0);
    let mut barred = Map::new();
    for (position, slot) in slots.iter().enumerate() {
        let (b, side, choice) =
            (l.slot.battler.get(c, slot), l.slot.side.get(c, slot), &choices[position % 2][position / 2]);
        if l.battler.alive.get(c, b) != 0 && l.battler.locked.get(c, b) == 0 {
            let moves = l
                .battler
                .moves
                .list(c, b)
                .iter()
                .filter(|&&row| l.known.pp.get(c, row) > 0 && l.known.selectable.get(c, row) == 0);
            barred.insert(position.to_string(), json!({"moves": Vec::from_iter(moves.map(|&row| name(rules, l.known.id, l.known.id.get(c, row)))),
                "switch": l.battler.may_switch.get(c, b) == 0 && l.side.reserves.get(c, side) > 0, "run": wild && position == 0 && l.battler.may_flee.get(c, b) == 0}));
        }
        let a = &l.actions;
        let kinds =
            [("move", a.fight), ("switch", a.switch), ("item", a.bag), ("run", a.flee), ("shift", a.shift)];
        let action =
            kinds.iter().find(|(key, _)| !choice[key].is_null()).map_or(a.auto, |(_, action)| *action);
        let member = choice["switch"]
            .as_u64()
            .or(choice["on"].as_u64())
            .and_then(|at| l.side.party.list(c, side).get(at as usize).copied())
            .unwrap_or(0);
        let (rows, key) = if action == a.bag {
            (l.member.moves.list(c, member), "onMove")
        } else {
            (l.battler.moves.list(c, b), "move")
        };
        let wanted = find(rules, l.known.id.ty, &choice[key])?;
        let same = || rows.iter().copied().filter(|&row| l.known.id.get(c, row) == wanted);
        let row = same().find(|&row| l.known.selectable.get(c, row) != 0).or(same().next()).unwrap_or(0);
        let (order, k) = (l.battler.command.get(c, b), &l.command);
        let target = choice["target"].as_u64().map_or(0, |at| slots.get(at as usize));
        let item = find(rules, k.item.ty, &choice["item"])?;
        for (place, value) in [
            (k.action, action),
            (k.r#move, row),
            (k.target, target),
            (k.mega, (choice["mega"] == true).into()),
            (k.member, member),
            (k.item, item),
        ] {
            place.set(c, order, value);
        }
    }
    Ok(barred.into())
}

/// Plays one scenario, and gives its states, what was barred, a log of each round and any error.
pub fn play_script(rules: &Rules, scenario: &Value) -> Value {
    let (mut states, mut barred, mut log) = (Vec::new(), Vec::new(), Vec::new());
    let mut play = || -> Result<(), String> {
        let l = &rules.battle;
        let luck = |of: &Value| Luck(of["luck"].as_u64().unwrap_or(0) as _);
        let world = Script { rules, luck: luck(scenario), used: Vec::new(), log: Vec::new() };
        let mut run = Interpreter::new(rules.program(), Mode::Narrated, set_up(rules, scenario)?, world);
        let word =
            |stop| if let Stop::Fault(fault) = stop { rules.word_fault(&fault).en } else { String::new() };
        for member in rules.program().rows(&run.state, l.member.table).iter() {
            run.call(l.build, &[member]).map_err(word)?;
        }
        run.world.log.clear();
        for round in std::iter::once(None).chain(items(&scenario["rounds"]).iter().map(Some)) {
            if let Some(round) = round {
                run.call(l.menu, &[]).map_err(word)?;
                barred.push(command(rules, &mut run.state, &round["choices"])?);
                run.world.luck = luck(round);
            }
            let played = run.call(if round.is_some() { l.round } else { l.open }, &[]);
            log.push(std::mem::take(&mut run.world.log));
            played.map_err(word)?;
            states.push(view(rules, &run.state, std::mem::take(&mut run.world.used)));
        }
        Ok(())
    };
    let error = play().err();
    let mut answer = json!({"id": scenario["id"], "states": states, "barred": barred, "log": log});
    if let Some(error) = error {
        answer["error"] = error.into();
    }
    answer
}
