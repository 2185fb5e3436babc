//! The checks of troops that need the compiled rules. All are warnings.

use rulepack_lang::{Coverage, KindId};
use rulepack_pbs::{Check, Diagnostic, Span, Text, Troop, closest, text};

use super::{Blow, TroopError, TroopId, Troops};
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
    "A troop or a building lacks a key that its other keys need, such as `AttackRate` beside `Damage`.",
    "A una tropa o un edificio le falta una clave que las demás necesitan, como `AttackRate` junto a `Damage`.",
);
const NO_RULES: Check = Check::new(
    "troop-rules",
    "The pack has troops, but its troop rules are missing or stop with a fault.",
    "El paquete tiene tropas, pero sus reglas de tropas faltan o se detienen con un fallo.",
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
    let data = rules.data();
    let mut headers = (data.troops.values().map(|troop| troop.origin.header))
        .chain(data.buildings.values().map(|building| building.origin.header));
    let Some(first) = headers.find_map(|header| header) else { return Vec::new() };
    let mut found = Vec::new();
    let checked = Troops::new(rules).and_then(|troops| {
        troops.ids().for_each(|troop| troops.check_record(troop, &mut found));
        troops.check_matchups(&mut found)
    });
    found.extend(checked.err().map(|error| Diagnostic::warning(NO_RULES.name, first, error.text())));
    found
}

fn warn(found: &mut Vec<Diagnostic>, check: Check, span: Option<Span>, message: Text, help: Text) {
    found.extend(span.map(|span| Diagnostic::warning(check.name, span, message).help(help)));
}

impl Troops<'_> {
    fn check_record(&self, id: TroopId, found: &mut Vec<Diagnostic>) {
        let (key, troop, at) = (self.key(id), self.record(id), &self.rules.troops);
        let attacks = troop.damage > 0.0;
        let needs = [
            ("HitPoints", troop.hit_points <= 0.0),
            ("ArmorType", troop.armor_type.is_none()),
            ("AttackType", attacks && troop.attack_type.is_none()),
            ("AttackRate", attacks && troop.attack_rate <= 0.0),
            ("Reach", attacks && troop.reach.is_empty()),
        ];
        for (lacking, _) in needs.into_iter().filter(|(_, lacks)| *lacks) {
            let message =
                text!("`{key}` has no usable `{lacking}`", "`{key}` no tiene un `{lacking}` válido");
            let help = text!("give `{lacking}` a value", "da un valor a `{lacking}`");
            warn(found, INCOMPLETE, troop.origin.header, message, help);
        }
        self.check_words(troop, "Reach", &troop.reach, at.altitudes, found);
        self.check_words(troop, "Abilities", &troop.abilities, at.abilities, found);
    }

    fn check_words(
        &self,
        troop: &Troop,
        key: &str,
        words: &[String],
        kind: KindId,
        found: &mut Vec<Diagnostic>,
    ) {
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
            warn(found, UNKNOWN, Some(troop.span_of(key)), message, help);
        }
    }

    fn check_matchups(&self, found: &mut Vec<Diagnostic>) -> Result<(), TroopError> {
        let mut has_warned = vec![false; self.roster.len()];
        let alive = self.ids().filter(|&id| self.record(id).hit_points > 0.0);
        for defender in alive.take(MAX_MATCHUPS / self.roster.len()) {
            let (target, mut can_be_hurt) = (self.key(defender), false);
            for attacker in self.ids() {
                let Some(hit) = self.hit(Blow::Troops(attacker, defender))? else { continue };
                can_be_hurt |= hit.damage > 0.0;
                if hit.negligible && !std::mem::replace(&mut has_warned[attacker.0], true) {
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
