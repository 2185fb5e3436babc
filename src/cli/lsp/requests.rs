//! Hands each request to [`rulepack::ide`]. A document that no pack loads gets a null answer, not an error.

use std::collections::BTreeSet;

use lsp_server::ErrorCode;
use lsp_types::notification::ShowMessage;
use lsp_types::*;
use rulepack::ide::{self, Analysis, LineIndex, RenameError};
use rulepack::pbs::{Span, text};
use serde::Deserialize;
use serde_json::{Value, to_value};

use super::diagnostics::diagnostic;
use super::server::Refusal;
use super::session::{Session, from_position, to_range};
use super::{uri, wire};

const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.rulepack");

pub fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    let trigger_characters = Some(vec![".".into(), ",".into()]);
    let completion =
        CompletionOptions { trigger_characters, resolve_provider: Some(true), ..Default::default() };
    let code_action_kinds = Some(vec![CodeActionKind::QUICKFIX, FIX_ALL]);
    let rename =
        RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
    let folders = WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(OneOf::Left(true)),
    };
    ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(sync.into()),
        completion_provider: Some(completion),
        code_action_provider: Some(CodeActionOptions { code_action_kinds, ..Default::default() }.into()),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        rename_provider: Some(OneOf::Right(rename)),
        workspace: Some(WorkspaceServerCapabilities {
            workspace_folders: Some(folders),
            file_operations: None,
        }),
        ..Default::default()
    }
}

pub fn answer(session: &mut Session, method: &str, params: &Value) -> Result<Value, Refusal> {
    let cursor = || TextDocumentPositionParams::deserialize(params);
    let answer = match method {
        "textDocument/completion" => to_value(session.complete(&cursor()?)),
        "completionItem/resolve" => to_value(session.resolve(CompletionItem::deserialize(params)?)),
        "textDocument/hover" => to_value(session.hover(&cursor()?)),
        "textDocument/definition" => to_value(session.locations(&cursor()?, Analysis::definitions)),
        "textDocument/references" => {
            let with_definitions = params["context"]["includeDeclaration"] != false;
            to_value(session.locations(&cursor()?, |analysis, at| analysis.references(at, with_definitions)))
        }
        "textDocument/codeAction" => {
            let document = TextDocumentIdentifier::deserialize(&params["textDocument"])?;
            let only = Option::deserialize(&params["context"]["only"])?;
            to_value(session.actions(&document.uri, Range::deserialize(&params["range"])?, only))
        }
        "textDocument/prepareRename" => to_value(session.prepare_rename(&cursor()?)?),
        "textDocument/rename" => {
            session.look_at_disk();
            to_value(session.rename(&RenameParams::deserialize(params)?)?)
        }
        _ => {
            let reason = text!("`{method}` is not supported", "no se admite `{method}`");
            return Err(Refusal(ErrorCode::MethodNotFound, reason));
        }
    };
    let mut answer = answer?;
    // An edit's files are the keys of a hash map, whose order would differ from run to run.
    answer.sort_all_objects();
    Ok(answer)
}

impl Session {
    /// The cursor in each pack that loads its document, the document's own first.
    fn cursors(&self, at: &TextDocumentPositionParams) -> impl Iterator<Item = (&Analysis, Span)> {
        let position = from_position(at.position);
        let files = self.find(&at.text_document.uri).into_iter();
        files.map(move |(analysis, file)| (analysis, analysis.cursor(file, position)))
    }

    fn complete(&self, at: &TextDocumentPositionParams) -> Option<Vec<CompletionItem>> {
        let uri = &at.text_document.uri;
        let (document, project) = self.workspace.document(&uri::to_path(uri)?)?;
        let text = &document.text;
        let lines = LineIndex::of(text);
        let found = project.complete(&document.path, text, lines.offset(text, from_position(at.position)))?;
        let range = to_range([found.range.start, found.range.end].map(|offset| lines.position(text, offset)));
        let items = found.items.into_iter().map(|item| CompletionItem {
            kind: Some(icon(&item)),
            // The editor sends this back when it wants the item explained.
            data: Some([uri.as_str(), &item.kind].into()),
            text_edit: Some(TextEdit::new(range, item.text).into()),
            label: item.name,
            ..Default::default()
        });
        Some(items.collect())
    }

    fn resolve(&self, mut item: CompletionItem) -> CompletionItem {
        if let Some(Ok((uri, kind))) = item.data.as_ref().map(<(Uri, String)>::deserialize)
            && let Some((analysis, _)) = self.find(&uri).first()
            && let Some(value) = analysis.describe_completion(&kind, &item.label)
        {
            item.documentation = Some(Documentation::MarkupContent(markdown(value)));
        }
        item
    }

    fn hover(&self, at: &TextDocumentPositionParams) -> Option<Hover> {
        let (analysis, cursor) = self.cursors(at).next()?;
        let hover = analysis.hover(cursor, self.lang)?;
        let range = Some(to_range(analysis.positions(hover.span)));
        Some(Hover { contents: HoverContents::Markup(markdown(hover.markdown)), range })
    }

    fn locations(
        &self,
        at: &TextDocumentPositionParams,
        search: impl Fn(&Analysis, Span) -> Vec<Span>,
    ) -> Option<Vec<Location>> {
        let mut found = Vec::new();
        for (analysis, cursor) in self.cursors(at) {
            found.extend(
                search(analysis, cursor).into_iter().filter_map(|span| self.location(analysis, span)),
            );
        }
        let mut seen = BTreeSet::new();
        found
            .retain(|location| seen.insert((location.uri.clone(), location.range.start, location.range.end)));
        (!found.is_empty()).then_some(found)
    }

    /// `only` lists the kinds of action that are wanted, if not all are.
    fn actions(&self, document: &Uri, range: Range, only: Option<Vec<String>>) -> Option<Vec<CodeAction>> {
        let &(analysis, file) = self.find(document).first()?;
        let [start, end] =
            [range.start, range.end].map(|position| analysis.cursor(file, from_position(position)));
        let mut actions = Vec::new();
        for kind in [CodeActionKind::QUICKFIX, FIX_ALL] {
            if only.as_ref().is_some_and(|only| !only.iter().any(|wanted| kind.as_str().starts_with(wanted)))
            {
                continue;
            }
            let found = if kind == FIX_ALL {
                Vec::from_iter(analysis.fix_all(file))
            } else {
                analysis.quick_fixes(start.to(end))
            };
            actions.extend(found.into_iter().map(|action| CodeAction {
                title: action.title.say(self.lang),
                kind: Some(kind.clone()),
                edit: Some(self.edit(action.edits.iter().map(|edit| (analysis, edit)))),
                diagnostics: action.marker.map(|marker| vec![diagnostic(self, analysis, marker)]),
                is_preferred: action.marker.map(|_| action.is_safe),
                ..Default::default()
            }));
        }
        Some(actions)
    }

    fn prepare_rename(&self, at: &TextDocumentPositionParams) -> Result<PrepareRenameResponse, RenameError> {
        let (analysis, cursor) = self.cursors(at).next().ok_or(RenameError::NotLoaded)?;
        let (name, span) = analysis.prepare_rename(cursor)?;
        let range = to_range(analysis.positions(span));
        Ok(PrepareRenameResponse::RangeWithPlaceholder { range, placeholder: name.to_owned() })
    }

    fn rename(&self, params: &RenameParams) -> Result<WorkspaceEdit, RenameError> {
        let (analysis, cursor) =
            self.cursors(&params.text_document_position).next().ok_or(RenameError::NotLoaded)?;
        let renaming = analysis.rename(cursor, &params.new_name, self.workspace.analyses())?;
        if let Some(warning) = &renaming.warning {
            wire::notify::<ShowMessage>(ShowMessageParams {
                typ: MessageType::WARNING,
                message: warning.say(self.lang),
            });
        }
        Ok(self.edit(renaming.edits.iter().map(|(analysis, edit)| (*analysis, edit))))
    }
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

fn icon(item: &ide::Completion) -> CompletionItemKind {
    match item.kind.split(' ').next().unwrap_or_default() {
        _ if item.is_key() => CompletionItemKind::PROPERTY,
        "function" | "template" => CompletionItemKind::FUNCTION,
        "field" | "property" => CompletionItemKind::FIELD,
        "variable" | "role" | "value" => CompletionItemKind::VARIABLE,
        "keyword" => CompletionItemKind::KEYWORD,
        "constant" => CompletionItemKind::CONSTANT,
        "hook" => CompletionItemKind::EVENT,
        _ => CompletionItemKind::ENUM_MEMBER,
    }
}
