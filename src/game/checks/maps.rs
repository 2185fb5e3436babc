//! Reports the records that are for a map that the game does not have.

use rulepack_base::{Diagnostic, Severity, Span, Text, text};

use super::catalogue::MISSING_MAP;
use super::joined;
use crate::game::Game;

pub(super) fn check(game: &Game) -> Vec<Diagnostic> {
    let data = game.data;
    let encounters =
        data.encounters.values().map(|table| (table.map, table.origin.header.unwrap_or_default()));

    let mut connections = Vec::new();
    for connection in data.map_connections.values() {
        connections.push((connection.from.0, connection.span_of("From")));
        connections.push((connection.to.0, connection.span_of("To")));
    }

    let mut sections = Vec::new();
    let mut destinations = Vec::new();
    for metadata in data.metadata.values() {
        destinations.extend(metadata.home.map(|(map, ..)| (map, metadata.span_of("Home"))));
    }
    for (key, metadata) in data.map_metadata.keys().zip(data.map_metadata.values()) {
        let Ok(map) = key.parse() else { continue };
        sections.extend(metadata.origin.header.map(|header| (map, header)));
        if !game.world.lacks_map(map) {
            destinations
                .extend(metadata.healing_spot.map(|(map, ..)| (map, metadata.span_of("HealingSpot"))));
            destinations.extend(metadata.underwater_map.map(|map| (map, metadata.span_of("DiveMap"))));
        }
    }
    for region in data.town_maps.values() {
        let healing_spots = region.points.iter().filter_map(|point| point.4);
        destinations.extend(healing_spots.map(|map| (map, region.origin.header.unwrap_or_default())));
    }

    let findings = [
        missing(
            game,
            encounters,
            Severity::Warning,
            &text!("these encounters are never met", "estos encuentros no aparecen nunca"),
        ),
        missing(
            game,
            connections,
            Severity::Warning,
            &text!("this connection leads nowhere", "esta conexión no lleva a ninguna parte"),
        ),
        missing(
            game,
            destinations,
            Severity::Warning,
            &text!("the player cannot be sent there", "no se puede enviar allí al jugador"),
        ),
        // Deleting a map in RPG Maker leaves its metadata behind, which does no harm.
        missing(game, sections, Severity::Note, &text!("this section is not used", "esta sección no se usa")),
    ];
    findings.into_iter().flatten().collect()
}

/// One finding for all of `places` whose map is missing.
fn missing(
    game: &Game,
    places: impl IntoIterator<Item = (u32, Span)>,
    severity: Severity,
    result: &Text,
) -> Option<Diagnostic> {
    let lacking = places.into_iter().filter(|&(map, _)| game.world.lacks_map(map));
    joined(lacking.map(|(map, span)| {
        let message =
            text!("there is no map {map}, so {result}", "no existe el mapa {map}, así que {result}"; result);
        let help = text!(
            "use the number that RPG Maker shows for the map, or remove this",
            "usa el número que muestra RPG Maker para el mapa, o elimina esto"
        );
        Diagnostic::new(severity, MISSING_MAP, span, message).help(help)
    }))
}
