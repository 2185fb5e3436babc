//! Notes, for editors, the IDs in a check. Their kinds follow from the types of the path's fields.

use rulepack_lang::{Program, Shape, Ty};

use super::path::{CONDITION_HOLDERS, is_path};
use super::words::{Words, is_space};

/// The words of `whole`, without the punctuation of paths and lists.
fn parts(whole: Words<'_>) -> impl Iterator<Item = Words<'_>> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (end, mark) in whole.text.match_indices(|c| matches!(c, '.' | '[' | ']' | ',') || is_space(c)) {
        parts.push(whole.part(start, end));
        start = end + mark.len();
    }
    parts.push(whole.part(start, whole.text.len()));
    parts.into_iter().filter(|part| !part.text.is_empty())
}

fn program<'s>(words: Words<'s>) -> Option<&'s Program> {
    Some(words.notes.rules?.program())
}

/// Notes the IDs in a path, and gives the type at its end.
pub(super) fn path(whole: Words<'_>) -> Option<Ty> {
    let program = program(whole)?;
    let mut parts = parts(whole);
    let mut ty = match parts.next()?.text {
        "field" => Ty::Row(program.table("Field")?),
        _ => program.field(program.table("Slot")?, "battler")?.ty,
    };
    while let Some(part) = parts.next() {
        let Ty::Row(table) = ty else { return None };
        let name = if part.text.starts_with(char::is_uppercase) {
            // A condition's variable is one field, whose name has two parts.
            format!("{}.{}", part.naming("Condition"), parts.next()?.text)
        } else {
            part.text.to_owned()
        };
        let linked = CONDITION_HOLDERS.into_iter().filter_map(|link| match program.field(table, link)?.ty {
            Ty::Row(next) => Some(next),
            _ => None,
        });
        let field = std::iter::once(table).chain(linked).find_map(|table| program.field(table, &name))?;
        match field.shape {
            Shape::One => {}
            // The next part is an index, which names nothing.
            Shape::List(_) => {
                parts.next();
            }
            Shape::Per(kind) => {
                parts.next()?.naming(program.kind_name(kind));
            }
        }
        ty = field.ty;
    }
    Some(ty)
}

/// Notes the IDs on both sides of a comparison.
pub(super) fn comparison(left: Words<'_>, right: Words<'_>) {
    let left_type = path(left);
    if is_path(right.text) {
        path(right);
    } else if let Some(Ty::Id(kind)) = left_type
        && let Some(program) = program(left)
    {
        for id in parts(right) {
            id.naming(program.kind_name(kind));
        }
    }
}
