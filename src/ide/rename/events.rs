//! Changes a name in a game's events, and lists the uses that may mean something else.

use std::collections::{BTreeMap, HashSet};

use rulepack_maps::{Script, Step, rewrite_events};
use rulepack_pbs::text;

use super::RenameError;
use super::outside::places_in_script;
use crate::changes::{ChangeSet, Note};
use crate::game::Game;
use crate::game::mentions::{Mention, Named, Site};
use crate::game::record::Kind;

pub(super) fn rename_id(
    game: &Game,
    kind: Kind,
    old: &str,
    new: &str,
    changes: &mut ChangeSet,
) -> Result<Vec<Note>, RenameError> {
    let is_form_of_it = |id: &str| {
        let number = id.strip_prefix(old).and_then(|rest| rest.strip_prefix('_'));
        kind == Kind::Species && number.is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let mut of_this_kind = Vec::new();
    let mut of_other_kinds = HashSet::new();
    for mention in &game.mentions {
        match &mention.named {
            Named::Record { kind: other, id } if *other != kind && id == old => {
                of_other_kinds.insert(place(mention));
            }
            Named::Record { kind: same, id } if *same == kind && (id == old || is_form_of_it(id)) => {
                of_this_kind.push(mention)
            }
            _ => {}
        }
    }
    // Outside the known calls, a symbol is a mention of every kind that has such an ID.
    let (unsure, sure): (Vec<_>, Vec<_>) =
        of_this_kind.into_iter().partition(|it| of_other_kinds.contains(&place(it)));
    rewrite(game, &sure, old, new, changes)?;

    let mut settled = of_other_kinds;
    settled.retain(|other| !unsure.iter().any(|mention| place(mention) == *other));
    settled.extend(sure.into_iter().map(place));
    let mut notes = Vec::new();
    for (site, script) in scripts(game) {
        let is_settled = |&at: &usize| settled.contains(&(site, script.text(), at));
        if places_in_script(script.text().as_bytes(), old).any(|at| !is_settled(&at)) {
            let event = game.event_place(site).text();
            let message = text!(
                "{event}: it is not clear what `{old}` means here; change it in RPG Maker if it is this one",
                "{event}: no está claro qué significa aquí `{old}`; cámbialo en RPG Maker si se trata de este";
                event
            );
            notes.push(Note::in_file(&game.world.files[site.file].path, message));
        }
    }
    Ok(notes)
}

/// Where the name of a mention starts, after any colon, quote mark or module.
fn place(mention: &Mention) -> (Site, &str, usize) {
    let text = mention.script.text();
    let written = &text[mention.range.clone()];
    let before_name =
        written.rfind(':').map_or(usize::from(written.starts_with(['"', '\''])), |colon| colon + 1);
    (mention.site, text, mention.range.start + before_name)
}

fn scripts<'g>(game: &'g Game) -> Vec<(Site, &'g Script)> {
    let mut all = Vec::new();
    for (file, stored) in game.world.files.iter().enumerate() {
        for (event, pages) in stored.events.iter().map(|event| &event.pages).enumerate() {
            for (page, steps) in pages.iter().enumerate() {
                let site = Site { file, event, page };
                all.extend(steps.iter().filter_map(|step| match step {
                    Step::Script(script) => Some((site, script)),
                    _ => None,
                }));
            }
        }
    }
    all
}

/// Puts `new` in place of `old` in each of `mentions`.
pub(super) fn rewrite(
    game: &Game,
    mentions: &[&Mention],
    old: &str,
    new: &str,
    changes: &mut ChangeSet,
) -> Result<(), RenameError> {
    let cannot_change = |file: &str| RenameError::Outside { name: old.to_owned(), file: file.to_owned() };
    let source = &game.folders.game;
    for (path, _) in &game.world.unreadable {
        if source.read(path).is_ok_and(|bytes| places_in_script(&bytes, old).next().is_some()) {
            return Err(cannot_change(path));
        }
    }
    let mut by_file: BTreeMap<usize, Vec<&Mention>> = BTreeMap::new();
    for &mention in mentions {
        by_file.entry(mention.site.file).or_default().push(mention);
    }
    for (file, mentions) in by_file {
        let path = &game.world.files[file].path;
        if game.layer.index() + 1 != game.pack.stack.layers.len() {
            return Err(cannot_change(path));
        }
        let mut edits = Vec::new();
        let mut preview = [String::new(), String::new()];
        for mention in mentions {
            let text = mention.script.text();
            let at = text[mention.range.clone()].rfind(old).ok_or_else(|| cannot_change(path))?;
            let start = mention.range.start + at;
            edits.push((&mention.script, start..start + old.len(), new));

            let event = game.event_place(mention.site).text();
            let before = text[..start].rsplit('\n').next().unwrap_or_default();
            let after = text[start + old.len()..].split('\n').next().unwrap_or_default();
            preview[0] += &format!("{event}\n    {before}{old}{after}\n");
            preview[1] += &format!("{event}\n    {before}{new}{after}\n");
        }
        let bytes = source.read(path)?.into_owned();
        let rewritten = rewrite_events(&bytes, &edits).map_err(|_| cannot_change(path))?;
        changes.edit_binary(path, bytes, rewritten, preview);
    }
    Ok(())
}
