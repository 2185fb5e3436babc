//! Hands each request to its feature, and answers those that only look a name up.
//!
//! - A document that no pack loads gets a null answer, not an error.

use std::collections::BTreeSet;

use lsp_server::ErrorCode;
use rulepack::pbs::{Role, Span, text};
use serde::Deserialize;
use serde_json::{Value, json};

use super::index::{Index, Symbol};
use super::protocol::{Answer, Cursor, Refusal, Selection};
use super::workspace::{View, Workspace};
use super::{actions, complete, hover, rename};

pub fn answer(workspace: &mut Workspace, method: &str, params: &Value) -> Answer {
    let cursor = || Cursor::deserialize(params);
    Ok(match method {
        "textDocument/completion" => complete::list(workspace, &cursor()?).unwrap_or_default(),
        "completionItem/resolve" => complete::resolve(fresh(workspace), params.clone()),
        "textDocument/codeAction" => {
            let only = Option::<Vec<String>>::deserialize(&params["context"]["only"])?;
            actions::list(fresh(workspace), &Selection::deserialize(params)?, only.as_deref())
        }
        "textDocument/hover" => points(fresh(workspace), &cursor()?)
            .next()
            .and_then(|point| hover::at(&point))
            .unwrap_or_default(),
        "textDocument/definition" => locations(fresh(workspace), &cursor()?, |role| role == Role::Defines),
        "textDocument/references" => {
            let with_definitions = params["context"]["includeDeclaration"] != false;
            locations(fresh(workspace), &cursor()?, |role| with_definitions || role != Role::Defines)
        }
        "textDocument/prepareRename" => rename::prepare(fresh(workspace), &cursor()?)?,
        "textDocument/rename" => {
            workspace.look_at_disk();
            rename::rename(fresh(workspace), &cursor()?, &String::deserialize(&params["newName"])?)?
        }
        _ => {
            let reason = text!("`{method}` is not supported", "no se admite `{method}`");
            return Err(Refusal(ErrorCode::MethodNotFound, reason));
        }
    })
}

fn fresh(workspace: &mut Workspace) -> &Workspace {
    workspace.refresh();
    workspace
}

/// The cursor, in one pack.
pub struct Point<'w> {
    pub view: View<'w>,
    pub index: &'w Index,
    pub at: Span,
}

impl<'w> Point<'w> {
    /// The name under the cursor, and where it is.
    pub fn symbol(&self) -> Option<(Symbol<'w>, Span)> {
        self.index.at(self.at)
    }
}

/// The cursor in each pack that loads its document, the document's own first.
pub fn points<'w>(workspace: &'w Workspace, cursor: &Cursor) -> impl Iterator<Item = Point<'w>> {
    workspace.find(&cursor.text_document.uri).into_iter().filter_map(|(view, file)| {
        let offset = view.offset(file, cursor.position);
        Some(Point { view, index: view.project.index()?, at: Span::new(file, offset, offset) })
    })
}

fn locations(workspace: &Workspace, cursor: &Cursor, wanted: impl Fn(Role) -> bool) -> Value {
    let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
    for point in points(workspace, cursor) {
        let Some((symbol, _)) = point.symbol() else { continue };
        let mut spans: Vec<_> =
            point.index.of(symbol).filter(|name| wanted(name.role)).map(|name| name.span).collect();
        // Some editors go straight to the first, which should be the user's own.
        spans.sort_by_key(|&span| point.view.analysis.is_built_in(span));
        for span in spans {
            let (Some(uri), range) = (point.view.uri(span.file), point.view.range(span)) else { continue };
            if seen.insert((uri.clone(), range)) {
                found.push(json!({ "uri": uri, "range": range }));
            }
        }
    }
    if found.is_empty() { Value::Null } else { found.into() }
}
