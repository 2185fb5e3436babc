//! Options that go with a move, such as a once-a-battle transformation.

use rulepack_lang::{Cell, Entry, Field, MessageId, Shape, Ty};
use rulepack_pbs::{Lang, Text, closest, text};

use super::{Declaration, Unusable, capitalised};
use crate::Rules;
use crate::battle::board::Board;
use crate::battle::choice::FLAGGED_OPTION;
use crate::battle::{Battle, BattleError, Choice};

/// Where the parts of one option lie. For the option `x`, each has the name in its comment.
pub(crate) struct BattleOption {
    pub name: String,
    /// `Battler.may_x`
    pub offered: Field,
    /// `Command.x`
    pub chosen: Field,
    /// `MayX`
    pub veto: Entry,
    /// `MoveSlot.may_x`, or else `MoveSlot.selectable`
    pub selectable: Field,
    /// `MoveSlot.x_targets`, or else `MoveSlot.targets`
    pub targets: Field,
    /// `WillX`
    prompt: Option<MessageId>,
    /// `NoXNow`
    refusal: Option<MessageId>,
}

impl BattleOption {
    pub(super) fn find(declared: Declaration<'_>) -> Result<Self, Unusable> {
        let program = declared.program;
        let name = declared.name;
        let title = capitalised(name);
        let may = format!("may_{name}");
        let mut selectable = "selectable".to_owned();
        let mut targets = "targets".to_owned();
        // The flagged option is older than these two names, so a pack may have them for something else.
        if name != FLAGGED_OPTION {
            declared.avoid_keys_of::<Choice>()?;
            if declared.field("MoveSlot", &may).is_some() {
                selectable = may.clone();
            }
            if declared.field("MoveSlot", &format!("{name}_targets")).is_some() {
                targets = format!("{name}_targets");
            }
        }
        let lacks_hook = || {
            declared.unusable(text!(
                "add `[Hook,May{title}]`, with `Mode = veto`, `Pure = true` and `Roles = who: Battler`",
                "añade `[Hook,May{title}]`, con `Mode = veto`, `Pure = true` y `Roles = who: Battler`"
            ))
        };
        Ok(Self {
            name: name.to_owned(),
            offered: declared.flag("Battler", &may)?,
            chosen: declared.flag("Command", name)?,
            veto: program.entry(&format!("May{title}")).ok_or_else(lacks_hook)?,
            selectable: declared.flag("MoveSlot", &selectable)?,
            targets: declared.slot_list(&targets)?,
            prompt: program.message_named(&format!("Will{title}")),
            refusal: program.message_named(&format!("No{title}Now")),
        })
    }
}

impl Declaration<'_> {
    fn flag(self, table: &str, name: &str) -> Result<Field, Unusable> {
        let field = self.field(table, name).filter(|field| field.ty == Ty::Bool && field.shape == Shape::One);
        field.ok_or_else(|| self.lacks_line(table, &format!("{name} = Bool")))
    }

    fn slot_list(self, name: &str) -> Result<Field, Unusable> {
        let slot = self.program.table("Slot").map(Ty::Row);
        let fits = |field: &Field| Some(field.ty) == slot && matches!(field.shape, Shape::List(_));
        let field = self.field("MoveSlot", name).filter(fits);
        field.ok_or_else(|| self.lacks_line("MoveSlot", &format!("{name} = List<Slot, 6>")))
    }

    fn lacks_line(self, table: &str, line: &str) -> Unusable {
        self.unusable(text!("write `{line}` under `[Vars,{table}]`", "escribe `{line}` en `[Vars,{table}]`"))
    }
}

impl Rules {
    /// The names of the options that may go with a move, in the order in which packs declare them.
    pub fn battle_options(&self) -> impl Iterator<Item = &str> {
        self.battle.declared.options.iter().map(|option| option.name.as_str())
    }

    /// An option's place among them. The error is for a choice that has the name at `place`.
    pub(crate) fn option_index(&self, name: &str, place: impl Fn() -> String) -> Result<usize, BattleError> {
        self.battle_options().position(|known| known == name).ok_or_else(|| {
            let all = Vec::from_iter(self.battle_options()).join(", ");
            let shown = name.escape_debug();
            let reason = match closest(name, self.battle_options()) {
                Some(near) => text!(
                    "these rules have no option `{shown}`; did you mean `{near}`?",
                    "estas reglas no tienen la opción `{shown}`; ¿querías decir `{near}`?"
                ),
                None => text!(
                    "these rules have no option `{shown}`; they have: {all}",
                    "estas reglas no tienen la opción `{shown}`; tienen: {all}"
                ),
            };
            BattleError::UnknownKey { place: place(), reason }
        })
    }
}

impl Battle {
    /// What a menu says once the player has asked for an option. `who` is the battler's name.
    pub fn option_prompt(&self, option: &str, who: &str) -> Text {
        let said = self.option_message(option, who, |option| option.prompt);
        said.unwrap_or_else(|| text!("{who} will use `{option}`.", "{who} va a usar `{option}`."))
    }

    /// What a menu says when the player asks for an option that is not on offer.
    pub fn option_refusal(&self, option: &str, who: &str) -> Text {
        let said = self.option_message(option, who, |option| option.refusal);
        said.unwrap_or_else(|| {
            text!("{who} cannot use `{option}` now.", "{who} no puede usar `{option}` ahora.")
        })
    }

    fn option_message(
        &self,
        name: &str,
        who: &str,
        message: fn(&BattleOption) -> Option<MessageId>,
    ) -> Option<Text> {
        let option = self.rules.battle.declared.options.iter().find(|option| option.name == name)?;
        let message = message(option)?;
        Some(Text::each(|lang: Lang| self.fill(message, [who.to_owned()], &lang.into())))
    }
}

impl<'a> Board<'a> {
    pub fn option(self, index: Option<usize>) -> Option<&'a BattleOption> {
        self.rules.battle.declared.options.get(index?)
    }

    /// The slots that a move may aim at, when it is chosen with this option or with none.
    pub fn targets_of(self, known: Cell, option: Option<usize>) -> &'a [Cell] {
        self.list(self.option(option).map_or(self.known.targets, |option| option.targets), known)
    }
}
