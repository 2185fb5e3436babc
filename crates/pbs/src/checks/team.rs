//! Checks of trainers and their teams.

use rulepack_base::near_miss;

use super::advice;
use super::limits::{self, at_most};
use crate::context::{Context, Entry, Section};
use crate::schema::Schema;
use crate::{Diagnostic, Gender, TeamMember, Version, text};

/// Whether `key` is a misspelling of `right`, the key that starts a team member.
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
    move_count(member, cx);
    gender(member, cx);
    ball(member, cx);
    form(member, cx);
}

fn numbers(member: &TeamMember, cx: &mut Context) {
    let place = |key| member.written(key).unwrap_or_default();
    if let Some(iv) = &member.iv {
        at_most(iv.highest().into(), "MaxIV", cx.data.limits.max_iv, place("IV"), cx);
    }
    if let Some(ev) = &member.ev {
        at_most(ev.highest().into(), "MaxEV", cx.data.limits.max_ev, place("EV"), cx);
        at_most(ev.total(), "MaxTotalEV", cx.data.limits.max_total_ev, place("EV"), cx);
    }
    if let Some(happiness) = member.happiness {
        at_most(happiness.into(), "MaxHappiness", cx.data.limits.max_happiness, place("Happiness"), cx);
    }
    if let Some(nickname) = &member.name {
        let length = nickname.chars().count() as u64;
        at_most(length, "MaxNickname", cx.data.limits.max_nickname, place("Name"), cx);
    }
    limits::level(member.level, member.origin.header.unwrap_or_default(), cx);
}

fn move_count(member: &TeamMember, cx: &mut Context) {
    let moves = member.moves.as_ref().map_or(0, Vec::len);
    let most = cx.data.limits.max_moves;
    if moves <= most as usize {
        return;
    }
    let message = if cx.data.limits.trainers_keep_first_moves {
        text!(
            "only {most} of these {moves} moves fit, so the last ones are left out",
            "solo caben {most} de estos {moves} movimientos, así que los últimos se pierden"
        )
    } else {
        text!(
            "only {most} of these {moves} moves fit, so the first ones are pushed out",
            "solo caben {most} de estos {moves} movimientos, así que los primeros se pierden"
        )
    };
    let help = text!("keep {most}", "deja {most}");
    cx.report(Diagnostic::warning("illegal-team", member.place_of("Moves"), message).help(help));
}

fn gender(member: &TeamMember, cx: &mut Context) {
    if member.gender != Some(Gender::Unknown) {
        return;
    }
    let message = text!(
        "a team member's `Gender` is `Male` or `Female`",
        "el `Gender` de un miembro del equipo es `Male` o `Female`"
    );
    let help = text!("or leave the line out", "también puedes omitir la línea");
    cx.report(Diagnostic::error("invalid-value", member.place_of("Gender"), message).help(help));
}

fn ball(member: &TeamMember, cx: &mut Context) {
    let Some(ball) = member.ball else { return };
    // Before version 20, only the scripts know which items are balls.
    let are_balls_known = cx.version >= Version::V20 && !cx.data.limits.ball_flags.is_empty();
    if !are_balls_known || cx.data.items[ball].is_ball(&cx.data) {
        return;
    }
    let name = cx.data.items.key(ball);
    let flags = cx.data.limits.ball_flags.join(", ");
    let message = text!("`{name}` is not a ball", "`{name}` no es una Poké Ball");
    let help =
        text!("a ball has one of these flags: {flags}", "una Poké Ball lleva una de estas marcas: {flags}");
    cx.report(Diagnostic::error("invalid-value", member.place_of("Ball"), message).help(help));
}

fn form(member: &TeamMember, cx: &mut Context) {
    let Some(form) = member.form else { return };
    // Before version 18, forms are in scripts.
    if cx.version < Version::V18 || cx.data.form(member.species, form).is_some() {
        return;
    }
    let name = cx.data.species.key(cx.data.species[member.species].base).to_owned();
    let span = member.place_of("Form");
    cx.report_shared(&["form", &name, &form.to_string()], span, |_| {
        let message = text!(
            "`{name}` has no form {form}, so its base form's data is used",
            "`{name}` no tiene forma {form}, así que se usan los datos de su forma base"
        );
        let help = text!(
            "correct the number or, if the form only looks different, add the section `[{name},{form}]` to the forms",
            "corrige el número o, si la forma solo cambia de aspecto, añade la sección `[{name},{form}]` a las formas"
        );
        Diagnostic::warning("undefined-form", span, message).help(help)
    });
}
