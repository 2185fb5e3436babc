//! Files each effect's traits, properties and handlers where the checker looks for them.

use std::rc::Rc;

use rulepack_base::text;

use super::keys::{DECLARATIONS, first_word};
use super::templates::{Keys, Templates};
use super::{CONDITION, Condition, Declarer, Handler};
use crate::aliases::Sort;
use crate::merge::Section;
use crate::program::Coverage;
use crate::report::{Checked, MISPLACED, SYNTAX};
use crate::syntax::{Call, Expr, ExprKind, Name, Param, Stmt, StmtKind, TypeExpr};
use crate::{EffectId, TableId};

impl<'s> Declarer<'s, '_> {
    pub(super) fn effects(&mut self) {
        let merged = self.merged;
        let mut templates = Templates::default();
        for section in merged.of_kind("Template") {
            if let Ok(name) = self.section_name(section) {
                templates.insert(name.text, (section.header.params.clone(), self.read_keys(section)));
            }
        }
        self.decls.conditions.resize_with(self.decls.kinds[CONDITION.index()].ids.len(), Condition::default);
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
        header.name.filter(|_| fits).ok_or_else(|| {
            let message = text!(
                "this header must have the form [{sort},Name]",
                "esta cabecera debe tener la forma [{sort},Nombre]"
            );
            self.report.error(SYNTAX, header.kind.span, message)
        })
    }

    fn effect(&mut self, section: &Section<'s>, templates: &Templates<'s>) -> Checked<()> {
        let sort = section.header.kind;
        let kind = self.decls.kind_named(sort.text).ok_or_else(|| {
            let declarations = DECLARATIONS.iter().map(|(form, _)| first_word(form)).chain(["Template"]);
            let known = declarations.chain(self.decls.kinds.keys().copied());
            self.report.unknown(text!("sort of section", "una clase de sección"), sort, known)
        })?;
        let name = self.section_name(section)?;
        let ids = &self.decls.kinds[kind.index()];
        let id = ids.find(name.text).ok_or_else(|| {
            self.report.unknown(
                text!("{}", "un ID de la clase `{}`", sort.text),
                name,
                ids.ids.keys().copied(),
            )
        })?;
        let effect = EffectId { kind, id };
        let own = self.read_keys(section);
        let mut keys = self.expand(own, None, templates, self.decls.envs.len());
        self.decls.kinds[kind.index()].ids[id as usize - 1] =
            if keys.inert { Coverage::Inert } else { Coverage::Defined };
        self.file_facts(effect, &mut keys);
        if kind == CONDITION {
            self.condition(effect, name, section.header.scope, &mut keys)?;
        } else if !keys.vars.is_empty() || keys.turns.is_some() || keys.lasts.is_some() {
            let message = text!(
                "only a condition can have `Vars`, `Turns` or `Lasts`",
                "solo una condición puede tener `Vars`, `Turns` o `Lasts`"
            );
            let help = text!(
                "add a [Condition], or a field under [Vars]",
                "añade una [Condition] o un campo en [Vars]"
            );
            self.report.advise(MISPLACED, name.span, message, help);
        }
        for (on, env) in keys.handlers {
            let handler =
                |body| Handler { effect, hook: on.hook, role: on.role, label: on.label, body: (body, env) };
            if kind == CONDITION && on.hook.text == "Expire" {
                self.decls.conditions[id as usize - 1].expire.extend(on.body.clone().map(handler));
            } else if let Some(hook) = self.decls.hooks.get_mut(on.hook.text) {
                match on.body.clone() {
                    Some(body) => hook.handlers.push(handler(body)),
                    None => hook.vacated.push(on.label.unwrap_or(name).text),
                }
            } else {
                self.report.unknown(text!("hook", "un gancho"), on.hook, self.decls.hooks.keys().copied());
            }
        }
        Ok(())
    }

    fn file_facts(&mut self, effect: EffectId, keys: &mut Keys<'s>) {
        for &(name, env) in &keys.traits {
            let name = self.decls.pass_through(name, env);
            let name = self.current(Sort::Trait, name);
            self.report.uses("trait", name);
            match self.decls.traits.get_index_of(name.text) {
                Some(mark) => self.decls.marked.entry((effect.kind, mark)).or_default().push(effect.id),
                None => {
                    _ = self.report.unknown(
                        text!("trait", "un rasgo"),
                        name,
                        self.decls.traits.keys().copied(),
                    )
                }
            }
        }
        let properties = &mut self.decls.kinds[effect.kind.index()].properties;
        for ((name, value), env) in keys.properties.drain(..) {
            match properties.get_mut(name.text) {
                Some(property) => property.values.push((effect.id, (value, env))),
                None => {
                    _ = self.report.unknown(
                        text!("property", "una propiedad"),
                        name,
                        properties.keys().copied(),
                    )
                }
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
            None => TableId(self.decls.tables.values().position(|table| table.default).ok_or_else(|| {
                let message = text!(
                    "name the table that holds this condition",
                    "indica la tabla que tiene esta condición"
                );
                self.report.advise(
                    MISPLACED,
                    name.span,
                    message,
                    text!("[Condition,Name,Table]", "[Condition,Nombre,Tabla]"),
                )
            })? as u32),
        };
        let mut vars = std::mem::take(&mut keys.vars);
        if let Some((turns, env)) = keys.turns.take() {
            let span = turns.span;
            let word = |text| Name { text, span };
            vars.push((
                Param { name: word("turns"), ty: TypeExpr::Plain(word("Int")), default: Some(turns) },
                env,
            ));
            let clock = self.decls.tables[table.index()].clock;
            let clock = clock.filter(|clock| !keys.handlers.iter().any(|(on, _)| on.hook.text == clock.text));
            if let Some(hook) = clock.and_then(|clock| self.decls.hooks.get_mut(clock.text)) {
                let call =
                    Expr { kind: ExprKind::Call(Call { name: word("count_down"), args: Vec::new() }), span };
                let body = Rc::new(vec![Stmt { kind: StmtKind::Expr(call), span }]);
                hook.handlers.push(Handler {
                    effect,
                    hook: word(hook.name.text),
                    role: None,
                    label: None,
                    body: (body, env),
                });
            }
        }
        let lifetime = self.lifetime(table, keys.lasts);
        self.decls.conditions[effect.id as usize - 1] =
            Condition { table: Some(table), lifetime, declared: vars, ..Condition::default() };
        Ok(())
    }
}
