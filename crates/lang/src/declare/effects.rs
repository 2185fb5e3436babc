//! Files each effect's traits, properties and handlers where the checker looks for them.

use std::rc::Rc;

use rulepack_base::{Span, text};

use super::keys::{DECLARATIONS, first_word};
use super::templates::{Keys, On, Template, Templates};
use super::{CONDITION, Condition, Declarer, EnvId, Handler};
use crate::aliases::Sort;
use crate::merge::Section;
use crate::program::Coverage;
use crate::report::{Checked, MISPLACED, SYNTAX, Sought};
use crate::syntax::{Call, Expr, ExprKind, Name, Param, Stmt, StmtKind, TypeExpr};
use crate::{EffectId, TableId};

impl<'s> Declarer<'s, '_> {
    pub(super) fn effects(&mut self) {
        let merged = self.merged;
        let mut templates = Templates::default();
        for section in merged.of_kind("Template") {
            if let Ok(name) = self.section_name(section) {
                let template =
                    Template { params: section.header.params.clone(), keys: self.read_keys(section) };
                templates.insert(name.text, template);
            }
        }
        let condition_count = self.decls.kinds[CONDITION.index()].ids.len();
        self.decls.conditions.resize_with(condition_count, Condition::default);
        for section in merged.sections.values() {
            if section.header.kind.text != "Template" && !self.check_declaration(section) {
                let _ = self.effect(section, &templates);
            }
        }
        for ids in self.decls.marked.values_mut() {
            ids.sort_unstable();
            ids.dedup();
        }
    }

    fn section_name(&mut self, section: &Section<'s>) -> Checked<Name<'s>> {
        let header = &section.header;
        let sort = header.kind.text;
        let fits = (header.scope.is_none() || sort == "Condition")
            && (header.params.is_empty() || sort == "Template");
        if fits && let Some(name) = header.name {
            return Ok(name);
        }
        let message = text!(
            "this header must have the form [{sort},Name]",
            "esta cabecera debe tener la forma [{sort},Nombre]"
        );
        Err(self.report.error(SYNTAX, header.kind.span, message))
    }

    fn effect(&mut self, section: &Section<'s>, templates: &Templates<'s>) -> Checked<()> {
        let sort = section.header.kind;
        let Some(kind) = self.decls.kind_named(sort.text) else {
            let declarations = DECLARATIONS.iter().map(|(form, _)| first_word(form)).chain(["Template"]);
            let known = declarations.chain(self.decls.kinds.keys().copied());
            return Err(self.report.unknown(Sought::SortOfSection, sort, known));
        };
        let name = self.section_name(section)?;
        let id = self.decls.kinds[kind.index()].require(name, self.report)?;
        let effect = EffectId { kind, id };
        let own = self.read_keys(section);
        let mut keys = self.expand(own, None, templates, self.decls.envs.len());
        let coverage = if keys.inert { Coverage::Inert } else { Coverage::Defined };
        self.decls.kinds[kind.index()].ids[id as usize - 1] = coverage;
        self.file_traits(effect, &keys);
        self.file_properties(effect, &mut keys);
        if kind == CONDITION {
            self.condition(effect, name, section.header.scope, &mut keys)?;
        } else if !keys.vars.is_empty() || keys.turns.is_some() || keys.lasts.is_some() {
            let message = text!(
                "only a condition can have `Vars`, `Turns` or `Lasts`",
                "solo una condición puede tener `Vars`, `Turns` o `Lasts`"
            );
            let help = text!(
                "move them to a new section such as `[Condition,MyCondition]`, and `add` that in a handler",
                "llévalas a una sección nueva como `[Condition,MiCondicion]`, y ponla con `add` en un manejador"
            );
            self.report.advise(MISPLACED, name.span, message, help);
        }
        for (on, env) in keys.handlers {
            self.file_handler(effect, name, on, env);
        }
        Ok(())
    }

    fn file_handler(&mut self, effect: EffectId, name: Name<'s>, on: On<'s>, env: EnvId) {
        let On { hook: hook_name, role, label, body, .. } = on;
        let handler = body.map(|body| Handler { effect, hook: hook_name, role, label, body: (body, env) });
        if effect.kind == CONDITION && hook_name.text == "Expire" {
            self.decls.conditions[effect.id as usize - 1].expire.extend(handler);
            return;
        }
        let Some(hook) = self.decls.hooks.get_mut(hook_name.text) else {
            self.report.unknown(Sought::Hook, hook_name, self.decls.hooks.keys().copied());
            return;
        };
        match handler {
            Some(handler) => hook.handlers.push(handler),
            None => hook.vacated.push(label.unwrap_or(name).text),
        }
    }

    fn file_traits(&mut self, effect: EffectId, keys: &Keys<'s>) {
        for &(written, env) in &keys.traits {
            let meant = self.decls.pass_through(written, env);
            let name = self.current(Sort::Trait, meant);
            self.report.uses("trait", name);
            if let Some(index) = self.decls.traits.get_index_of(name.text) {
                self.decls.marked.entry((effect.kind, index)).or_default().push(effect.id);
            } else {
                self.report.unknown(Sought::Trait, name, self.decls.traits.keys().copied());
            }
        }
    }

    fn file_properties(&mut self, effect: EffectId, keys: &mut Keys<'s>) {
        let kind = &mut self.decls.kinds[effect.kind.index()];
        for ((name, value), env) in keys.properties.drain(..) {
            if let Some(property) = kind.properties.get_mut(name.text) {
                property.values.push((effect.id, (value, env)));
            } else {
                self.report.unknown(Sought::PropertyToSet(kind.name), name, kind.properties.keys().copied());
            }
        }
    }

    fn condition(
        &mut self,
        effect: EffectId,
        name: Name<'s>,
        scope: Option<Name<'s>>,
        keys: &mut Keys<'s>,
    ) -> Checked<()> {
        let table = match scope {
            Some(scope) => self.decls.table(scope, self.report)?,
            None => self.default_table(name)?,
        };
        let mut vars = std::mem::take(&mut keys.vars);
        // `Turns = 3` is short for `Vars += turns: Int = 3`, and for a handler that counts them down.
        if let Some((turns, env)) = keys.turns.take() {
            let span = turns.span;
            let ty = TypeExpr::Plain(Name { text: "Int", span });
            vars.push((Param { name: Name { text: "turns", span }, ty, default: Some(turns) }, env));
            if let Some(clock) = self.decls.tables[table.index()].clock
                && !keys.handlers.iter().any(|(on, _)| on.hook.text == clock.text)
                && let Some(hook) = self.decls.hooks.get_mut(clock.text)
            {
                hook.handlers.push(count_down_handler(effect, hook.name.text, span, env));
            }
        }
        let lifetime = self.lifetime(table, keys.lasts);
        self.decls.conditions[effect.id as usize - 1] =
            Condition { table: Some(table), lifetime, declared: vars, ..Condition::default() };
        Ok(())
    }

    /// The table of a condition whose header names none.
    fn default_table(&mut self, condition: Name<'s>) -> Checked<TableId> {
        if let Some(index) = self.decls.tables.values().position(|table| table.default) {
            return Ok(TableId(index as u32));
        }
        let message =
            text!("name the table that holds this condition", "indica la tabla que tiene esta condición");
        let header = format!("[Condition,{},{}]", condition.text, self.decls.example_table());
        let help =
            text!("write it in the header, as in `{header}`", "escríbela en la cabecera, como en `{header}`");
        Err(self.report.advise(MISPLACED, condition.span, message, help))
    }
}

/// `On Clock = count_down()`, as if it were written at `span`.
fn count_down_handler<'s>(effect: EffectId, clock: &'s str, span: Span, env: EnvId) -> Handler<'s> {
    let call = Call { name: Name { text: "count_down", span }, args: Vec::new() };
    let statement = Stmt { kind: StmtKind::Expr(Expr { kind: ExprKind::Call(call), span }), span };
    let body = (Rc::new(vec![statement]), env);
    Handler { effect, hook: Name { text: clock, span }, role: None, label: None, body }
}
