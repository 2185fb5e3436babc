//! The checks of troops that need the compiled rules. All are warnings.

use rulepack_lang::{Coverage, KindId};
use rulepack_pbs::{Check, Diagnostic, Span, Text, Troop, TroopWeapon, closest, text};

use super::{HitSetup, TroopError, TroopId, Troops};
use crate::Rules;

/// The most match-ups tried, which is every one for up to 500 troops and buildings.
const MAX_MATCHUPS: usize = 250_000;

const ROUNDS: Check = Check::new(
    "hit-rounds-to-nothing",
    "A troop can reach another and the table lets the hit through, but the damage comes to 0.",
    "Una tropa alcanza a otra y la tabla deja pasar el golpe, pero el daño se queda en 0.",
);
const INCOMPLETE: Check = Check::new(
    "troop-incomplete",
    "A troop, a building or a weapon lacks a key that its other keys need, such as `AttackRate` beside `Damage`; or its `MaxDamage` is too low.",
    "A una tropa, un edificio o un arma le falta una clave que las demás necesitan, como `AttackRate` junto a `Damage`; o su `MaxDamage` es demasiado bajo.",
);
const NO_RULES: Check = Check::new(
    "troop-rules",
    "The pack has troops, but its troop rules are missing or stop with a fault; or a constant of those rules has a value that cannot work.",
    "El paquete tiene tropas, pero sus reglas de tropas faltan o se detienen con un fallo; o una constante de esas reglas tiene un valor que no puede funcionar.",
);
const UNKNOWN: Check = Check::new(
    "troop-unknown-word",
    "A word in `Reach` or `Abilities` has no section in the rules, so it does nothing.",
    "Una palabra de `Reach` o `Abilities` no tiene sección en las reglas, así que no hace nada.",
);
const UNHITTABLE: Check = Check::new(
    "unhittable-troop",
    "No troop's or building's attack can reach and hurt this one, so only an ability could kill it.",
    "Ningún ataque de tropa o edificio puede alcanzarla y herirla, así que solo una habilidad podría matarla.",
);

/// The checks of troops, sorted by name.
pub const CHECKS: &[Check] = &[ROUNDS, INCOMPLETE, NO_RULES, UNKNOWN, UNHITTABLE];

/// The warnings about a pack's troops. It tries every match-up, so loading leaves it out.
pub fn check(rules: &Rules) -> Vec<Diagnostic> {
    let bad_constants = rules.bad_constants(rules.troops.ranges);
    let mut found = Vec::from_iter(bad_constants.into_iter().map(|constant| constant.warning(NO_RULES)));
    let has_bad_constants = !found.is_empty();

    let data = rules.data();
    let first_troop = data.troops.values().find_map(|troop| troop.origin.header);
    let first_building = data.buildings.values().find_map(|building| building.origin.header);
    let Some(first_header) = first_troop.or(first_building) else { return found };

    // With a bad constant, a fault is only its echo.
    if let Err(error) = check_troops(rules, &mut found)
        && !has_bad_constants
    {
        let place = own_place(rules, first_header);
        found.push(Diagnostic::warning(NO_RULES.name, place, on_one_line(&error.text())));
    }
    found
}

/// A fault lists its calls on lines of their own, but the message of a finding is one line.
fn on_one_line(fault: &Text) -> Text {
    Text::each(|lang| Vec::from_iter(fault.get(lang).lines().map(str::trim)).join("; "))
}

fn check_troops(rules: &Rules, found: &mut Vec<Diagnostic>) -> Result<(), TroopError> {
    let troops = Troops::new(rules)?;
    for troop in troops.ids() {
        troops.check_record(troop, found);
    }
    for (id, weapon) in rules.data().troop_weapons.iter() {
        troops.check_weapon_record(rules.data().troop_weapons.key(id), weapon, found);
    }
    if troops.roster.values().any(needs_detailed_rules) && !troops.has_detailed_rules()? {
        return Err(TroopError::old_rules());
    }
    troops.check_matchups(found)
}

/// Whether it has a key that the first troop rules did not read.
fn needs_detailed_rules(troop: &Troop) -> bool {
    troop.max_damage.is_some()
        || troop.exact_armor_points.fract() != 0.0
        || !troop.bonus_damage.is_empty()
        || !troop.weapons.is_empty()
        || !troop.armor_against.is_empty()
}

/// Warns of each key that is paired with `true`.
fn check_needs(key: &str, header: Option<Span>, needs: &[(&str, bool)], found: &mut Vec<Diagnostic>) {
    for (lacking, _) in needs.iter().filter(|(_, lacks)| *lacks) {
        let message = text!("`{key}` has no usable `{lacking}`", "`{key}` no tiene un `{lacking}` válido");
        let help = text!("give `{lacking}` a value", "da un valor a `{lacking}`");
        warn(found, INCOMPLETE, header, message, help);
    }
}

fn check_range(damage: f64, max_damage: Option<f64>, span: Span, found: &mut Vec<Diagnostic>) {
    if max_damage.is_some_and(|most| most < damage) {
        let message = text!(
            "`MaxDamage` is less than `Damage`, so it is ignored",
            "`MaxDamage` es menor que `Damage`, así que se ignora"
        );
        let help = text!(
            "write the lowest roll in `Damage`, and the highest here",
            "escribe la tirada más baja en `Damage` y la más alta aquí"
        );
        warn(found, INCOMPLETE, Some(span), message, help);
    }
}

/// Where to report broken rules. Findings in built-in packs are hidden, so if the troops come from one, the
/// warning goes on the first line of the pack's last rule file.
fn own_place(rules: &Rules, first_header: Span) -> Span {
    let is_built_in = |file| rules.is_built_in(file);
    match rules.rule_files().next_back() {
        Some(file) if is_built_in(first_header.file) && !is_built_in(file) => {
            rules.sources().line_span(Span::new(file, 0, 0))
        }
        _ => first_header,
    }
}

fn warn(found: &mut Vec<Diagnostic>, check: Check, span: Option<Span>, message: Text, help: Text) {
    if let Some(span) = span {
        found.push(Diagnostic::warning(check.name, span, message).help(help));
    }
}

impl Troops<'_> {
    fn check_record(&self, id: TroopId, found: &mut Vec<Diagnostic>) {
        let key = self.key(id);
        let troop = self.record(id);
        let layout = &self.rules.troops;
        let attacks = troop.damage > 0.0 || troop.max_damage.is_some() || !troop.bonus_damage.is_empty();
        let needs = [
            ("HitPoints", troop.hit_points <= 0.0),
            ("ArmorType", troop.armor_type.is_none()),
            ("AttackType", attacks && troop.attack_type.is_none()),
            ("AttackRate", attacks && troop.attack_rate <= 0.0),
            ("Reach", attacks && troop.reach.is_empty()),
        ];
        check_needs(key, troop.origin.header, &needs, found);
        check_range(troop.damage, troop.max_damage, troop.span_of("MaxDamage"), found);
        self.check_words(troop.span_of("Reach"), &troop.reach, layout.altitudes, found);
        self.check_words(troop.span_of("Abilities"), &troop.abilities, layout.abilities, found);
    }

    fn check_weapon_record(&self, key: &str, weapon: &TroopWeapon, found: &mut Vec<Diagnostic>) {
        let needs = [
            ("AttackType", weapon.attack_type.is_none()),
            ("AttackRate", weapon.attack_rate <= 0.0),
            ("Reach", weapon.reach.is_empty()),
        ];
        check_needs(key, weapon.origin.header, &needs, found);
        check_range(weapon.damage, weapon.max_damage, weapon.span_of("MaxDamage"), found);
        self.check_words(weapon.span_of("Reach"), &weapon.reach, self.rules.troops.altitudes, found);
    }

    fn check_words(&self, span: Span, words: &[String], kind: KindId, found: &mut Vec<Diagnostic>) {
        let program = self.rules.program();
        let has_section = |id| program.coverage(kind, id) != Coverage::Missing;
        for word in words.iter().filter(|word| !program.id(kind, word).is_some_and(has_section)) {
            let known = program.ids(kind).filter(|&(id, _)| has_section(id)).map(|(_, name)| name);
            let sort = program.kind_name(kind);
            let help = match closest(word, known) {
                Some(near) => text!("did you mean `{near}`?", "¿querías decir `{near}`?"),
                None => text!(
                    "add a section `[{sort},{word}]` to a file in rules/",
                    "añade una sección `[{sort},{word}]` a un archivo de rules/"
                ),
            };
            let message = text!("the rules do not know `{word}`", "las reglas no conocen `{word}`");
            warn(found, UNKNOWN, Some(span), message, help);
        }
    }

    fn check_matchups(&self, found: &mut Vec<Diagnostic>) -> Result<(), TroopError> {
        let mut has_warned = vec![false; self.roster.len()];
        let alive = self.ids().filter(|&id| self.record(id).hit_points > 0.0);
        for defender in alive.take(MAX_MATCHUPS / self.roster.len()) {
            let target = self.key(defender);
            let mut can_be_hurt = false;
            for attacker in self.ids() {
                let Some(hit) = self.hit(HitSetup::Troops(attacker, defender))? else { continue };
                can_be_hurt |= hit.damage > 0.0;
                // One warning for each attacker is enough.
                if hit.negligible && !has_warned[attacker.0] {
                    has_warned[attacker.0] = true;
                    let key = self.key(attacker);
                    let message = text!(
                        "a hit of `{key}` on `{target}` rounds to nothing",
                        "un golpe de `{key}` a `{target}` se redondea a nada"
                    );
                    let help = text!(
                        "raise its `Damage`, or lower the target's armour",
                        "sube su `Damage` o baja la armadura del objetivo"
                    );
                    warn(found, ROUNDS, Some(self.record(attacker).span_of("Damage")), message, help);
                }
            }
            if !can_be_hurt {
                let message = text!("no attack can hit `{target}`", "ningún ataque puede herir a `{target}`");
                let help = text!(
                    "give some troop a `Reach` and an `AttackType` that can hurt it",
                    "da a alguna tropa un `Reach` y un `AttackType` que puedan herirla"
                );
                warn(found, UNHITTABLE, self.record(defender).origin.header, message, help);
            }
        }
        Ok(())
    }
}
