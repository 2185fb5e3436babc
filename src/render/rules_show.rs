//! The report of `rules show`, as text.

use rulepack_base::{Lang, Text, text};
use rulepack_pbs::{GameSetting, LayerReason, SettingStatus};

use super::{Table, narrate};
use crate::query::{RulesShowReport, ShownLayer};

/// The rule sets, the plugins and the settings of a game, each with its file and line.
pub fn rules_show(report: &RulesShowReport, lang: Lang) -> String {
    let mut parts = Vec::new();
    let mut add_part = |heading: Text, rows: Vec<Vec<String>>| {
        if !rows.is_empty() {
            parts.push(format!("{}\n{}", heading.get(lang), Table::new(rows).indent(2)));
        }
    };
    let layers = report.layers.iter().map(|layer| layer_row(layer, lang));
    add_part(
        text!("Rules, from the lowest layer up", "Reglas, de la capa inferior a la superior"),
        layers.collect(),
    );

    let left_out = report.left_out.iter().map(|set| vec![set.name.clone(), set.place.to_string()]);
    let heading = text!(
        "Not used, although the game has the plugin. To use one, add it to `Extends` or `--rules`",
        "Sin usar, aunque el juego tiene el plugin. Para usar uno, añádelo a `Extends` o a `--rules`"
    );
    add_part(heading, left_out.collect());

    let plugins = report.plugins.iter().map(|plugin| {
        vec![plugin.name.clone(), plugin.version.clone().unwrap_or_default(), plugin.place.to_string()]
    });
    add_part(text!("Plugins, in load order", "Plugins, en orden de carga"), plugins.collect());

    let rows = |are_usual: bool| {
        let settings = report.settings.iter().filter(|it| (it.status == SettingStatus::Usual) == are_usual);
        settings.map(|setting| setting_row(setting, lang)).collect()
    };
    add_part(text!("Settings with their usual values", "Ajustes con su valor habitual"), rows(true));
    add_part(text!("Other settings", "Otros ajustes"), rows(false));

    if report.settings.is_empty() {
        let none = text!(
            "No settings were found in the game's scripts, so the rule sets keep their own.\n",
            "No se han encontrado ajustes en los scripts del juego, así que las reglas mantienen los suyos.\n"
        );
        parts.push(none.say(lang));
    }
    parts.extend(narrate::inexact(&report.gaps).map(|warning| warning.say(lang) + "\n"));
    parts.join("\n")
}

fn layer_row(layer: &ShownLayer, lang: Lang) -> Vec<String> {
    let reason = match layer.reason {
        LayerReason::Default => text!("the default", "por defecto"),
        LayerReason::Plugin => text!("for a plugin of the game", "por un plugin del juego"),
        LayerReason::Manifest => text!("named in pack.txt", "indicado en pack.txt"),
        LayerReason::Chosen => text!("named with --rules", "indicado con --rules"),
        LayerReason::Mod => text!("a mod", "un mod"),
        _ => text!("the pack itself", "el propio paquete"),
    };
    let place = layer.place.as_ref().map(ToString::to_string).unwrap_or_default();
    vec![layer.name.clone(), reason.say(lang), place]
}

fn setting_row(setting: &GameSetting, lang: Lang) -> Vec<String> {
    let value = if setting.value.is_null() { "?".to_owned() } else { setting.value.to_string() };
    let constants = setting.constants.join(", ");
    let usual = &setting.usual;
    let result = match (setting.status, &setting.overridden_at) {
        (SettingStatus::Usual, _) => Text::default(),
        (SettingStatus::Overridden, Some(place)) => {
            text!("not used: {place} sets {constants}", "no se usa: {place} fija {constants}")
        }
        (SettingStatus::Unread, _) if constants.is_empty() => text!(
            "cannot be read, so {usual} is used; write a plain value",
            "no se puede leer, así que se usa {usual}; escribe un valor simple"
        ),
        (SettingStatus::Unread, _) => text!(
            "cannot be read, so {usual} is used; write a plain value, or set {constants} under [Constants]",
            "no se puede leer, así que se usa {usual}; escribe un valor simple o fija {constants} bajo [Constants]"
        ),
        (SettingStatus::NotModelled, _) => {
            text!("not modelled, so {usual} is used", "no está modelado, así que se usa {usual}")
        }
        _ => text!("sets {constants}", "fija {constants}"),
    };
    vec![setting.name.clone(), value, setting.place.to_string(), result.say(lang)]
}
