//! What the figures of `difficulty` rest on, in words.

use rulepack_base::{Text, text};

use super::words::{self, names};
use crate::query::{AssumedPlayer, DifficultyReport};

/// Each assumption, under its heading.
pub(super) fn all(report: &DifficultyReport) -> Vec<[Text; 2]> {
    vec![
        [text!("Order", "Orden"), order(report)],
        [text!("Level", "Nivel"), level(report)],
        [text!("Starters", "Iniciales"), starters(&report.player)],
        [text!("Teams", "Equipos"), teams(report)],
        [text!("Members", "Miembros"), members(&report.player)],
        [text!("Play", "Juego"), play(report)],
        [text!("Not known", "No se sabe"), unknown()],
    ]
}

/// The same, and then who was left out and what the rules lack.
pub(crate) fn with_omissions(report: &DifficultyReport) -> Vec<[Text; 2]> {
    let mut all = all(report);
    let left_out = words::left_out(report).into_iter();
    all.extend(left_out.map(|trainers| [text!("Left out", "Quedan fuera"), trainers]));
    all.extend(words::exactness(report).map(|warning| [text!("Rules", "Reglas"), warning]));
    all
}

fn order(report: &DifficultyReport) -> Text {
    if !report.has_events {
        return text!(
            "The game's maps are not here, so trainers and encounter tables go by their levels. Gifts, machines and \
             shops are not known.",
            "Los mapas del juego no están aquí, así que los entrenadores y las tablas de encuentros van por nivel. No \
             se conocen los regalos, las máquinas ni las tiendas."
        );
    }
    let start = report.player.start.as_ref().map_or(text!("the start", "el inicio"), words::map_name);
    text!(
        "From {start}, the player follows connections and transfers, and always takes the open map with the lowest \
         level. Switches are not followed. A rematch, or a trainer far above its map, waits for a later visit.",
        "Desde {start}, el jugador sigue las conexiones y los teletransportes, y siempre va al mapa abierto de menor \
         nivel. No se siguen los interruptores. Una revancha, o un entrenador muy por encima de su mapa, espera a otra \
         visita.";
        start
    )
}

fn level(report: &DifficultyReport) -> Text {
    if report.has_old_pack() {
        return text!(
            "Unless it is set, the player's level is the middle one of the three trainers before and the three after, \
             and it never falls. For that and for the order, a trainer counts with the level that its strongest \
             member has in the old pack. Battles use the true levels.",
            "Si no se fija, el nivel del jugador es la mediana de los tres entrenadores anteriores y los tres \
             siguientes, y nunca baja. Para eso y para el orden, cada entrenador cuenta con el nivel que tiene su \
             miembro más fuerte en el paquete anterior. Los combates usan los niveles reales."
        );
    }
    text!(
        "Unless it is set, the player's level is the middle one of the three trainers before and the three after, and \
         it never falls. A trainer's level is that of its strongest member.",
        "Si no se fija, el nivel del jugador es la mediana de los tres entrenadores anteriores y los tres siguientes, y \
         nunca baja. El nivel de un entrenador es el de su miembro más fuerte."
    )
}

pub(super) fn starters(player: &AssumedPlayer) -> Text {
    if player.starters.is_empty() {
        return text!(
            "No starter was found, so no team has one. Write `Starters = ID, ID` under `[Player]` in rulepack.txt.",
            "No se ha encontrado ningún inicial, así que ningún equipo lo lleva. Escribe `Starters = ID, ID` debajo de \
             `[Player]` en rulepack.txt."
        );
    }
    let list = names(&player.starters);
    text!("Each team is led by one of these: {list}.", "Cada equipo lo encabeza uno de estos: {list}.")
}

fn teams(report: &DifficultyReport) -> Text {
    let AssumedPlayer { levels_per_member, catch_margin, .. } = report.player;
    text!(
        "A team has one member, and one more for each {levels_per_member} levels. They are drawn from the encounters, \
         gifts, trades and fixed battles so far, up to {catch_margin} levels above the player. Common species are \
         likelier. Nobody builds a team for one fight.",
        "Un equipo tiene un miembro, y otro más por cada {levels_per_member} niveles. Salen de los encuentros, regalos, \
         intercambios y combates fijos vistos hasta entonces, hasta {catch_margin} niveles por encima del jugador. Las \
         especies comunes son más probables. Nadie prepara un equipo para un combate concreto."
    )
}

fn members(player: &AssumedPlayer) -> Text {
    let level = player.other_evolution_level;
    text!(
        "They have random IVs, natures and abilities, and no EVs or held items. They evolve at their level, or at \
         {level} if the method names none and its item has been found. Their moves come from levels and from the \
         machines and tutors so far, and strong attacks are likelier.",
        "Tienen IV, naturalezas y habilidades al azar, sin EV ni objetos equipados. Evolucionan a su nivel, o al {level} \
         si el método no indica ninguno y ya se tiene su objeto. Sus movimientos vienen del nivel y de las máquinas y \
         tutores vistos hasta entonces, y los ataques fuertes son más probables."
    )
}

fn play(report: &DifficultyReport) -> Text {
    let [casual_skill, careful_skill] = report.player.skills;
    let [casual_items, careful_items] = report.player.items;
    text!(
        "Every side plays as the game's AI does. A trainer has its own skill and its bag. The casual player has skill \
         {casual_skill} and the careful one {careful_skill}. Once the game offers healing items, they carry \
         {casual_items} and {careful_items}. They start healed, and get no free switch after a knockout. A person who \
         plans ahead will do better.",
        "Todos juegan como la IA del juego. Cada entrenador tiene su propia destreza y su bolsa. El jugador casual \
         tiene destreza {casual_skill}, y el cuidadoso, {careful_skill}. Cuando el juego ofrece objetos curativos, \
         llevan {casual_items} y {careful_items}. Empiezan curados y no cambian gratis tras debilitar a un rival. Una \
         persona que planifique lo hará mejor."
    )
}

fn unknown() -> Text {
    text!(
        "What scripts do to a battle, such as a boss's extra HP or scaled levels. The player has no partner, and meets \
         two trainers who fight together one at a time.",
        "Lo que los scripts hacen en un combate, como los PS extra de un jefe o los niveles escalados. El jugador no \
         lleva compañero, y se enfrenta por separado a dos entrenadores que luchan juntos."
    )
}

/// How to correct a guess. [`EXAMPLE`] follows it.
pub(crate) fn how_to_correct() -> Text {
    text!(
        "To correct a guess, write lines like these in rulepack.txt, beside the PBS folder.",
        "Para corregir una suposición, escribe líneas como estas en rulepack.txt, junto a la carpeta PBS."
    )
}

pub(crate) const EXAMPLE: [&str; 10] = [
    "Format = 1",
    "[Player]",
    "Route = 5, 21, 10",
    "Starters = ID, ID, ID",
    "[Maps]",
    "10 = level 14",
    "22 = skip",
    "[Trainers]",
    "TYPE,Name = map 10, level 15, size 2",
    "TYPE,* = skip",
];
