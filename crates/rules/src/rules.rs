//! A pack's rules, compiled over its registries.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use rulepack_lang::{Fault, Interpreter, Mode, Program, Site, SiteKind, State, World};
use rulepack_pbs::{Data, Diagnostic, Layer, Sources, Span, Stack, Text, text};

use crate::battle::{Declared, check_trainer_inputs};
use crate::catalog::keys::{key_column, keys_read};
use crate::contract::{Contract, Found};
use crate::{catalog, limits};

/// What the hosts declare, below every pack.
pub(crate) const PRELUDES: &[(&str, &str)] = &[
    ("<engine>/catalog.txt", include_str!("catalog/prelude.txt")),
    ("<engine>/battle.txt", include_str!("battle/prelude.txt")),
    ("<engine>/battle_defaults.txt", include_str!("battle/defaults.txt")),
    ("<engine>/trainer_policy.txt", include_str!("battle/policy/trainer/prelude.txt")),
    ("<engine>/creatures.txt", include_str!("creatures/prelude.txt")),
    ("<engine>/troops.txt", include_str!("troops/prelude.txt")),
    ("<engine>/breeding.txt", include_str!("breeding/prelude.txt")),
    ("<engine>/constants.txt", include_str!("constants.txt")),
];

/// How many links are shown at each end of a long chain of handlers.
const CHAIN_ENDS: usize = 6;

/// Compiled rules with the data that they were compiled over. They never change, and threads can share them.
pub struct Rules {
    data: Arc<Data>,
    sources: Sources,
    pub(crate) layers: Vec<Layer>,
    /// The rule file with the constants that the game's settings change.
    pub(crate) game_constants: Option<rulepack_pbs::FileId>,
    /// The settings that keep every battle from being exact.
    pub(crate) setting_gaps: Vec<crate::battle::Gap>,
    fingerprint: OnceLock<String>,
    /// Who evolves into what and lays what, once that has been asked.
    pub(crate) default_survey: OnceLock<crate::breeding::Survey>,
    program: Program,
    /// Ability slots below this one are for ordinary abilities.
    pub(crate) first_hidden_slot: usize,
    pub(crate) battle: crate::battle::Layout,
    pub(crate) creatures: crate::creatures::Layout,
    pub(crate) troops: crate::troops::Layout,
    pub(crate) breeding: crate::breeding::Layout,
}

impl Rules {
    /// Compiles the rule files of every layer. There are rules unless some diagnostic is an error.
    ///
    /// The hosts' own declarations are added to `stack.sources`, since a diagnostic may point there.
    pub fn compile(stack: &mut Stack, data: Arc<Data>) -> (Option<Self>, Vec<Diagnostic>) {
        Self::recompile(None, stack, data)
    }

    /// Like [`compile`](Self::compile), but far quicker if only values in records have changed since `earlier`.
    pub fn recompile(
        earlier: Option<Self>,
        stack: &mut Stack,
        data: Arc<Data>,
    ) -> (Option<Self>, Vec<Diagnostic>) {
        let earlier = earlier.map(|earlier| earlier.program);
        let mut preludes: Vec<_> =
            PRELUDES.iter().map(|(path, text)| stack.sources.add(*path, *text)).collect();
        let start = Span::new(preludes[0], 0, 0);
        let constants = limits::constants(stack, &data.limits);
        preludes.push(stack.sources.add("<engine>/limits.txt", constants.below));
        let mut layers = vec![preludes];
        layers.extend(stack.layers.iter().map(|layer| layer.rule_files.clone()));
        // These are only the constants that no later layer sets, so their place on top overrides no pack.
        layers.extend(stack.game_rules.constants.map(|file| vec![file]));
        layers.push(vec![stack.sources.add("<engine>/limits_over_constants.txt", constants.above)]);
        let registries = catalog::registries(&data);
        let mut keys = Vec::new();
        for (kind, key) in keys_read(&stack.layers, &stack.sources) {
            if let Some(registry) = registries.iter().find(|registry| registry.kind == kind) {
                keys.extend(key_column(&data, kind, key, &registry.ids));
            }
        }
        let mut options = rulepack_lang::CompileOptions::default();
        options.keys = keys;
        options.left_out = crate::own_effects::sections_that_give_way(stack, &data);
        options.mentions = stack.mentions.clone();
        options.kind_noun = Some(crate::names::kind_noun);
        let (program, mut diagnostics) =
            rulepack_lang::recompile(earlier, &stack.sources, layers, registries, options);
        let Some(program) = program else { return (None, diagnostics) };
        let declared = match Declared::find(&program) {
            Ok(declared) => declared,
            Err(unusable) => {
                diagnostics.push(unusable.diagnostic(stack, start));
                return (None, diagnostics);
            }
        };
        let rules = Self::host(program, declared, data, stack);
        if let Ok(rules) = &rules {
            diagnostics.extend(check_trainer_inputs(rules));
        }
        if let Err(name) = rules {
            let message = text!(
                "a pack has deleted `{name}`, which the engine needs",
                "un paquete ha borrado `{name}`, que el motor necesita"
            );
            diagnostics.push(
                Diagnostic::error("rule-misplaced", start, message)
                    .help(text!("put it back", "vuelve a ponerlo")),
            );
        }
        (rules.ok(), diagnostics)
    }

    fn host(program: Program, declared: Declared, data: Arc<Data>, stack: &Stack) -> Found<Self> {
        let in_force = limits::InForce::of(&program)?;
        let first_hidden_slot = in_force.first_hidden_slot();
        let data = in_force.make_room_in(data);
        let contract = Contract(&program);
        let battle = crate::battle::Layout::find(contract, declared)?;
        let creatures = crate::creatures::Layout::find(contract)?;
        let breeding = crate::breeding::Layout::find(contract)?;
        let troops = crate::troops::Layout::find(contract)?;
        let sources = stack.sources.clone();
        let layers = stack.layers.clone();
        Ok(Self {
            data,
            sources,
            layers,
            game_constants: stack.game_rules.constants,
            setting_gaps: crate::battle::setting_gaps(&stack.game_rules),
            fingerprint: OnceLock::new(),
            default_survey: OnceLock::new(),
            program,
            first_hidden_slot,
            troops,
            battle,
            creatures,
            breeding,
        })
    }

    /// The registries.
    pub fn data(&self) -> &Data {
        &self.data
    }

    /// The text of every file of the pack.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The rule files of every layer, from the lowest layer up.
    pub(crate) fn rule_files(&self) -> impl DoubleEndedIterator<Item = rulepack_pbs::FileId> {
        self.layers.iter().flat_map(|layer| layer.rule_files.iter().copied()).chain(self.game_constants)
    }

    /// Whether a file comes inside the program: in a built-in pack, or in the engine itself.
    pub(crate) fn is_built_in(&self, file: rulepack_pbs::FileId) -> bool {
        self.sources().layer(file).is_none_or(|layer| self.layers[layer.index()].built_in)
    }

    /// The highest number that an ability slot of this species has.
    pub(crate) fn last_ability_slot_of(&self, record: &rulepack_pbs::Species) -> usize {
        self.first_hidden_slot + record.hidden_abilities.len().saturating_sub(1)
    }

    /// The highest number that an ability slot of any species has.
    pub(crate) fn last_ability_slot(&self) -> usize {
        self.data.species.values().map(|record| self.last_ability_slot_of(record)).max().unwrap_or_default()
    }

    /// The compiled program.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// A hash of the pack's data, rules and unusual settings, text included. Built-in packs count by name alone.
    pub fn fingerprint(&self) -> String {
        self.fingerprint
            .get_or_init(|| crate::fingerprint::of(&self.layers, self.game_constants, &self.sources))
            .clone()
    }

    /// Where a site is, as `file:line`.
    pub fn place(&self, site: Site) -> String {
        let span = self.program.site(site).span;
        format!("{}:{}", self.sources.path(span.file), self.sources.line(span))
    }

    /// The hook, step or handler at a site, as a rule file names it.
    pub fn describe(&self, site: Site) -> String {
        let info = self.program.site(site);
        match &info.kind {
            SiteKind::Hook(name) => format!("[Hook,{name}]"),
            SiteKind::Step(name) => format!("Step {name}"),
            SiteKind::Handler(effect, hook) => {
                let name = self.program.id_name(effect.kind, effect.id).unwrap_or_default();
                format!("[{},{name}] On {hook}", self.program.kind_name(effect.kind))
            }
            _ => self.sources.slice(info.span).to_owned(),
        }
    }

    /// A fault in words: its place, its cause, and the chain of handlers that led there.
    pub fn word_fault(&self, fault: &Fault) -> Text {
        let mut chain = String::new();
        for (at, &site) in fault.chain.iter().enumerate() {
            if at < CHAIN_ENDS || at + CHAIN_ENDS >= fault.chain.len() {
                chain += &format!("\n  {} ({})", self.describe(site), self.place(site));
            } else if at == CHAIN_ENDS {
                chain += "\n  ...";
            }
        }
        let place = self.place(fault.site);
        let cause = fault.kind.text();
        text!("{place}: {cause}{chain}", "{place}: {cause}{chain}"; cause)
    }
}

/// Shared rules, seen as their program.
pub(crate) struct SharedProgram(pub Arc<Rules>);

impl Deref for SharedProgram {
    type Target = Program;

    fn deref(&self) -> &Program {
        &self.0.program
    }
}

/// An interpreter that keeps the rules alive.
pub(crate) fn interpreter<W: World>(
    rules: &Arc<Rules>,
    mode: Mode,
    state: State,
    world: W,
) -> Interpreter<SharedProgram, W> {
    Interpreter::new(SharedProgram(rules.clone()), mode, state, world)
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules").field("fingerprint", &self.fingerprint()).finish_non_exhaustive()
    }
}

/// The function codes that have a section in a pack's rule files, for the reader of the PBS files to accept.
pub fn declared_codes(stack: &Stack) -> impl Iterator<Item = &str> {
    let lines = stack
        .layers
        .iter()
        .flat_map(|layer| &layer.rule_files)
        .flat_map(|&file| crate::sections::header_lines(stack.sources.text(file)));
    lines.filter_map(|line| {
        let (kind, name) = line.strip_prefix('[')?.split_once(']')?.0.split_once(',')?;
        (kind.trim() == "Code").then(|| name.trim())
    })
}

/// The PBS keys that a pack's rule files read, for the reader of the PBS files to accept.
pub fn declared_keys(stack: &Stack) -> impl Iterator<Item = &str> {
    keys_read(&stack.layers, &stack.sources).into_iter().map(|(_, key)| key)
}
