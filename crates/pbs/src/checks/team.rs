//! Checks of trainers and their teams.

use super::limits::{self, at_most};
use crate::read::{Context, Entry, Section, advice};
use crate::schema::Schema;
use crate::{Diagnostic, Gender, StatValues, TeamMember, Version, text};
use rulepack_base::near_miss;

pub(crate) fn is_misspelt_member_key(key: &str, right: &str) -> bool {
    key.len() + 1 >= right.len() && TeamMember::position(key).is_none() && near_miss(key, [right]).is_some()
}

pub(crate) fn misspelt_member_key(entry: &Entry, right: &str, cx: &mut Context) {
    let key = entry.key.text;
    let message = text!(
        "unknown key `{key}`, so this team member is left out",
        "clave desconocida `{key}`, así que este miembro del equipo se omite"
    );
    cx.report(Diagnostic::warning("unknown-key", entry.key.span, message).suggest(Some(right)));
}

pub(crate) fn key_before_member(entry: &Entry, cx: &mut Context) {
    let key = entry.key.text;
    let message = text!(
        "`{key}` describes a team member, but comes before the first",
        "`{key}` describe a un miembro del equipo, pero va antes del primero"
    );
    let help = text!("move it below a `Pokemon` line", "muévela debajo de una línea `Pokemon`");
    cx.report(Diagnostic::error("misplaced-key", entry.key.span, message).help(help));
}

pub(crate) fn trainer(section: &Section, members: usize, cx: &mut Context) {
    let header = section.header.span;
    if members == 0 && !cx.is_overlay && !cx.fork {
        cx.report_required("Pokemon", header);
    }
    let most = cx.data.limits.max_party;
    if let Some(extra) = section.all("Pokemon").nth(most as usize) {
        let message = text!(
            "this team has {members} members, but a party holds {most}",
            "este equipo tiene {members} miembros, pero solo caben {most}"
        );
        let report = Diagnostic::warning("illegal-team", extra.value.span, message)
            .help(advice::raise_limit("MaxParty", header, cx));
        cx.report(report.related(header, text!("the trainer", "el entrenador")));
    }
}

pub(crate) fn member(member: &TeamMember, cx: &mut Context) {
    numbers(member, cx);
    let (moves, most) = (member.moves.as_ref().map_or(0, Vec::len), cx.data.limits.max_moves);
    if moves > most as usize {
        let message = text!(
            "only {most} of these {moves} moves fit, so the first ones are pushed out",
            "solo caben {most} de estos {moves} movimientos, así que los primeros se pierden"
        );
        cx.report(
            Diagnostic::warning("illegal-team", member.span_of("Moves"), message)
                .help(text!("keep {most}", "deja {most}")),
        );
    }
    if member.gender == Some(Gender::Unknown) {
        let message = text!(
            "a team member's `Gender` is `Male` or `Female`",
            "el `Gender` de un miembro del equipo es `Male` o `Female`"
        );
        cx.report(
            Diagnostic::error("invalid-value", member.span_of("Gender"), message)
                .help(text!("or leave the line out", "también puedes omitir la línea")),
        );
    }
    if let Some(ball) = member.ball.filter(|&ball| {
        cx.version >= Version::V20
            && !cx.data.items[ball].is_ball(&cx.data)
            && !cx.data.limits.ball_flags.is_empty()
    }) {
        let (name, flags) = (cx.data.items.key(ball), cx.data.limits.ball_flags.join(", "));
        let help =
            text!("a ball has one of these flags: {flags}", "una ball lleva una de estas marcas: {flags}");
        cx.report(
            Diagnostic::error(
                "invalid-value",
                member.span_of("Ball"),
                text!("`{name}` is not a ball", "`{name}` no es una ball"),
            )
            .help(help),
        );
    }
    // Before version 18, forms are in scripts.
    if let Some(form) =
        member.form.filter(|&form| cx.version >= Version::V18 && cx.data.form(member.species, form).is_none())
    {
        let name = cx.data.species.key(cx.data.species[member.species].base).to_owned();
        let span = member.span_of("Form");
        cx.report_shared(&["form", &name, &form.to_string()], span, |_| {
            let message = text!("`{name}` has no form {form}, so its base form's data is used", "`{name}` no tiene forma {form}, así que se usan los datos de su forma base");
            let help = text!(
                "correct the number or, if the form only looks different, add the section `[{name},{form}]` to the forms",
                "corrige el número o, si la forma solo cambia de aspecto, añade la sección `[{name},{form}]` a las formas"
            );
            Diagnostic::warning("undefined-form", span, message).help(help)
        });
    }
}

fn numbers(member: &TeamMember, cx: &mut Context) {
    let limits = &cx.data.limits;
    let highest = |values: &Option<StatValues>| values.as_ref().map_or(0, StatValues::highest).into();
    let total = member.ev.as_ref().map_or(0, StatValues::total);
    let letters = member.name.as_ref().map_or(0, |name| name.chars().count() as u64);
    let bounded: [(_, u64, _, fn() -> _); 5] = [
        ("IV", highest(&member.iv), ("MaxIV", limits.max_iv), || text!("an IV", "un IV")),
        ("EV", highest(&member.ev), ("MaxEV", limits.max_ev), || text!("an EV", "un EV")),
        ("EV", total, ("MaxTotalEV", limits.max_total_ev), || {
            text!("the sum of the EVs", "la suma de los EV")
        }),
        ("Happiness", member.happiness.unwrap_or(0).into(), ("MaxHappiness", limits.max_happiness), || {
            text!("the happiness", "la felicidad")
        }),
        ("Name", letters, ("MaxNickname", limits.max_nickname), || {
            text!("the nickname's length", "la longitud del mote")
        }),
    ];
    for (key, value, limit, what) in bounded {
        at_most(value, limit, what, member.written(key).unwrap_or_default(), cx);
    }
    limits::level(member.level, member.origin.header.unwrap_or_default(), cx);
}
