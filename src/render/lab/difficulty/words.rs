//! The results of `difficulty` as sentences and tables, which the text and the page share.

use rulepack_base::{Lang, Text, text};

use crate::query::{
    DifficultyReport, How, MapLabel, Omission, Placement, PlayerResult, RecordLabel, SpeciesAnswer,
    TrainerDifficulty,
};
use crate::render::lab::standings::INEXACT;
use crate::render::lab::{Rows, headings};

/// The most spikes that one sentence names.
const SPIKES_NAMED: usize = 5;

/// A trainer's ID, marked if it brings an effect that the rules lack.
pub(super) fn label(fight: &TrainerDifficulty) -> String {
    if fight.exact { fight.id.clone() } else { format!("{}{INEXACT}", fight.id) }
}

pub(super) fn names(labels: &[RecordLabel]) -> String {
    Vec::from_iter(labels.iter().map(|label| label.name.as_str())).join(", ")
}

/// A map's name, with the number that the settings take.
pub(super) fn map_name(map: &MapLabel) -> Text {
    if map.name.is_empty() { map.text() } else { Text::same(format!("{} ({})", map.name, map.number)) }
}

/// Where a fight happens. It is empty if that is not known.
pub(crate) fn place(fight: &TrainerDifficulty) -> Text {
    let map = fight.map.as_ref().map_or(Text::same(""), map_name);
    match fight.placement {
        Placement::LaterVisit => text!("{map}, on a later visit", "{map}, en otra visita"; map),
        _ => map,
    }
}

/// What was played, and how far to trust it.
pub(crate) fn terms(report: &DifficultyReport, lang: Lang) -> Text {
    let DifficultyReport { teams, seed, .. } = report;
    let count = report.fights.len();
    let results = report.fights.iter().flat_map(|fight| [&fight.casual, &fight.careful]);
    // Near 0% and 100%, an interval lies to one side of its share.
    let distances = results.flat_map(|result| result.interval.map(|end| (end - result.win_rate).abs()));
    let margin = lang.decimal(100.0 * distances.fold(0.0, f64::max), 0);
    let played = text!(
        "Fights: {count}. Each trainer met {teams} teams that a player could have by then, once in casual hands and \
         once in careful ones, with seed {seed}. Luck moves a share of wins by up to {margin} points.",
        "Combates: {count}. Cada entrenador se enfrentó a {teams} equipos que un jugador podría tener a esas alturas, \
         una vez en manos casuales y otra en manos cuidadosas, con la semilla {seed}. El azar mueve un porcentaje de \
         victorias hasta {margin} puntos."
    );
    match report.player.likelier_start.as_ref().map(doubt_about_start) {
        Some(doubt) => text!("{played} {doubt}", "{played} {doubt}"; played, doubt),
        None => played,
    }
}

fn doubt_about_start(likelier: &MapLabel) -> Text {
    let map = map_name(likelier);
    let number = likelier.number;
    text!(
        "The order and the levels may be wrong: the first fight is far above one in {map}. If the start was left on a \
         map under test, write `Route = {number}` under `[Player]` in rulepack.txt, or better the true first map.",
        "El orden y los niveles pueden estar mal: el primer combate está muy por encima de uno de {map}. Si el inicio \
         se quedó en un mapa de pruebas, escribe `Route = {number}` debajo de `[Player]` en rulepack.txt, o mejor el \
         verdadero primer mapa.";
        map
    )
}

/// How many spikes there are, and the hardest of them.
pub(crate) fn verdict(report: &DifficultyReport) -> Text {
    let spikes: Vec<_> = report.hardest().into_iter().filter(|fight| fight.is_spike).collect();
    let count = spikes.len();
    let named = spikes.iter().take(SPIKES_NAMED).map(|fight| format!("{} ({})", fight.name, fight.number));
    let list = Vec::from_iter(named).join(", ");
    match count {
        0 => text!(
            "No fight is much harder than those around it.",
            "Ningún combate es mucho más difícil que los de su alrededor."
        ),
        1..=SPIKES_NAMED => text!(
            "Spikes, which are much harder than the fights around them: {list}.",
            "Picos, mucho más difíciles que los combates de su alrededor: {list}."
        ),
        _ => text!(
            "{count} fights are spikes, much harder than those around them. The hardest are {list}.",
            "{count} combates son picos, mucho más difíciles que los de su alrededor. Los más duros son {list}."
        ),
    }
}

/// The player's side of a fight.
pub(crate) fn player(fight: &TrainerDifficulty) -> Text {
    let TrainerDifficulty { team_size, player_level, species_count, .. } = fight;
    let example = names(&fight.example_team);
    let team = text!(
        "The player has {team_size} at level {player_level}, out of {species_count} species. For example: {example}.",
        "El jugador lleva {team_size} de nivel {player_level}, entre {species_count} especies. Por ejemplo: {example}."
    );
    match fight.size {
        1 => team,
        size => {
            text!("{team} They fight {size} against {size}.", "{team} Luchan {size} contra {size}."; team)
        }
    }
}

pub(super) fn results(fight: &TrainerDifficulty, lang: Lang) -> Rows {
    let head = text!("Wins|95% interval|Members lost|Player", "Gana|Intervalo del 95%|Bajas|Jugador");
    let mut rows = vec![headings(&head, lang)];
    for (result, who) in players(fight) {
        rows.push(vec![
            lang.percent(result.win_rate, 0),
            result.interval.map(|end| lang.percent(end, 0)).join(" - "),
            lang.decimal(result.fainted, 1),
            who.say(lang),
        ]);
    }
    rows
}

fn players(fight: &TrainerDifficulty) -> [(&PlayerResult, Text); 2] {
    [(&fight.casual, text!("Casual", "Casual")), (&fight.careful, text!("Careful", "Cuidadoso"))]
}

pub(super) fn harm(fight: &TrainerDifficulty, lang: Lang) -> Rows {
    let head = text!("Harm|Knockouts|Level|Its member", "Daño|Debilita|Nivel|Su miembro");
    let mut rows = vec![headings(&head, lang)];
    for member in &fight.members {
        rows.push(vec![
            lang.percent(member.harm, 0),
            lang.decimal(member.knockouts, 1),
            member.level.to_string(),
            member.species.name.clone(),
        ]);
    }
    rows
}

/// The table of answers, which is empty if none were looked for.
pub(super) fn answers(fight: &TrainerDifficulty, lang: Lang) -> Rows {
    let Some(answers) = &fight.answers else { return Rows::new() };
    let head = text!("Duels won|HP taken|Answer", "Duelos ganados|PS quitados|Respuesta");
    let mut rows = vec![headings(&head, lang)];
    for answer in answers {
        let who = format!("{}: {}", answer.species.name, origin(answer).get(lang));
        rows.push(vec![lang.percent(answer.win_rate, 0), lang.percent(answer.damage, 0), who]);
    }
    rows
}

/// How a player gets an answer.
pub(crate) fn origin(answer: &SpeciesAnswer) -> Text {
    let way = match (answer.how, answer.map.as_ref().map(map_name)) {
        (How::Start, _) => text!("a starter", "un inicial"),
        (How::Wild, Some(map)) => map,
        (How::Event, Some(map)) => text!("an event in {map}", "un evento en {map}"; map),
        (how, Some(map)) => {
            let how = Text::each(|lang| how.text().get(lang).to_lowercase());
            text!("{how} in {map}", "{how} en {map}"; how, map)
        }
        (how, None) => how.text(),
    };
    if answer.caught_as == answer.species {
        return way;
    }
    let earlier_stage = &answer.caught_as.name;
    text!("from {earlier_stage}, {way}", "de {earlier_stage}, {way}"; way)
}

/// What the columns of a fight's own tables mean.
pub(crate) fn key() -> Text {
    text!(
        "Harm is the share of the HP that players lose while that member is on the field. Knockouts are for an average \
         battle. The answers are the species on offer that do best against the members one against one, where the \
         harmful members count for more.",
        "El daño es la parte de los PS que pierden los jugadores con ese miembro en el campo, y «debilita» cuenta las \
         bajas de un combate medio. Las respuestas son las especies disponibles que mejor se miden uno contra uno con \
         sus miembros, contando más los más dañinos."
    )
}

/// How many fights differ from the old pack.
pub(super) fn change_summary(report: &DifficultyReport) -> Text {
    let changed = report.changed_fights();
    let count = changed.len();
    let real = changed.iter().filter(|fight| fight.is_beyond_noise()).count();
    text!(
        "Fights whose results changed: {count}. Beyond noise: {real}.",
        "Combates cuyos resultados cambiaron: {count}. Más allá del azar: {real}."
    )
}

/// A value before and after, or only once if it is the same.
fn shift(before: String, after: String) -> String {
    if before == after { after } else { format!("{before} → {after}") }
}

pub(super) fn changes(report: &DifficultyReport, lang: Lang) -> Rows {
    let head = text!(
        "#|Level|Player's level|Casual|Careful|Now|Trainer",
        "#|Nivel|Nivel del jugador|Casual|Cuidadoso|Ahora|Entrenador"
    );
    let wins = |result: &PlayerResult| {
        let counts = result.change.map(|change| change.counts).unwrap_or_default();
        shift(lang.percent(counts.before.win_rate(0), 0), lang.percent(counts.after.win_rate(0), 0))
    };
    let mut rows = Rows::new();
    for fight in report.changed_fights() {
        let Some(before) = fight.before else { continue };
        let verdict = match fight.is_beyond_noise() {
            true if fight.gain() < 0.0 => text!("harder", "más difícil"),
            true => text!("easier", "más fácil"),
            false => text!("within noise", "dentro del azar"),
        };
        rows.push(vec![
            fight.number.to_string(),
            shift(before.level.to_string(), fight.level.to_string()),
            shift(before.player_level.to_string(), fight.player_level.to_string()),
            wins(&fight.casual),
            wins(&fight.careful),
            verdict.say(lang),
            label(fight),
        ]);
    }
    if !rows.is_empty() {
        rows.insert(0, headings(&head, lang));
    }
    rows
}

/// The fights that only one of the two packs has.
pub(super) fn in_one_pack(report: &DifficultyReport) -> Vec<Text> {
    let new_fights = report.fights.iter().filter(|fight| fight.before.is_none());
    let added = Vec::from_iter(new_fights.map(|fight| fight.id.as_str())).join("; ");
    let removed = report.removed.as_deref().unwrap_or_default().join("; ");
    let mut lines = Vec::new();
    if !added.is_empty() {
        lines.push(text!("Only in the new pack: {added}.", "Solo en el paquete nuevo: {added}."));
    }
    if !removed.is_empty() {
        lines.push(text!("Only in the old pack: {removed}.", "Solo en el paquete anterior: {removed}."));
    }
    lines
}

/// For each reason, the trainers that it leaves out.
pub(super) fn left_out(report: &DifficultyReport) -> Vec<Text> {
    let mut reasons: Vec<Omission> = report.left_out.iter().map(|trainer| trainer.reason).collect();
    reasons.sort_unstable();
    reasons.dedup();
    let line = |reason: Omission| {
        let trainers = report.left_out.iter().filter(|trainer| trainer.reason == reason);
        let ids = Vec::from_iter(trainers.map(|trainer| trainer.id.as_str())).join("; ");
        let heading = reason.text();
        let list = text!("{heading}: {ids}.", "{heading}: {ids}."; heading);
        if reason != Omission::Unused {
            return list;
        }
        text!(
            "{list} If a script starts one of these battles, give that trainer a `map` under `[Trainers]` in rulepack.txt.",
            "{list} Si un script empieza uno de estos combates, dale a ese entrenador un `map` debajo de `[Trainers]` en \
             rulepack.txt.";
            list
        )
    };
    reasons.into_iter().map(line).collect()
}

/// What the rules lack, if anything.
pub(super) fn exactness(report: &DifficultyReport) -> Option<Text> {
    let warning = crate::render::narrate::inexact(&Vec::from_iter(report.gaps.iter().cloned()))?;
    if report.fights.iter().all(|fight| fight.exact) {
        return Some(warning);
    }
    Some(text!(
        "{warning} A trainer marked {INEXACT} uses such an effect.",
        "{warning} Los entrenadores marcados con {INEXACT} usan alguno de esos efectos.";
        warning
    ))
}
