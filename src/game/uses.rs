//! Who uses each record: other records, and events.

use std::collections::BTreeMap;

use rulepack_base::Span;
use rulepack_pbs::{Id, Parameter, Species, TeamMember, Trainer};

use super::mentions::Mention;
use super::record::{Kind, Record};
use super::{Game, RecordLabel};

/// What has a use for a record.
#[derive(Clone, Copy, Debug)]
pub(crate) enum User<'g> {
    Record(Record),
    /// A section of a table that nothing else names, such as the encounters of a map.
    Section {
        table: &'static str,
        id: &'g str,
    },
    Event(&'g Mention),
}

/// One use of a record.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Use<'g> {
    pub user: User<'g>,
    /// The key that names the record, and where it is. An event has none.
    pub key: Option<(&'static str, Span)>,
}

pub(crate) struct Uses<'g>(BTreeMap<Record, Vec<Use<'g>>>);

/// The record that an evolution asks for.
pub(crate) fn parameter_record(parameter: &Parameter) -> Option<Record> {
    match *parameter {
        Parameter::Move(id) => Some(id.into()),
        Parameter::Type(id) => Some(id.into()),
        Parameter::Item(id) => Some(id.into()),
        Parameter::Species(id) => Some(id.into()),
        Parameter::Ability(id) => Some(id.into()),
        _ => None,
    }
}

impl Game<'_> {
    /// The species or form that a trainer's member battles as.
    pub fn form_of(&self, member: &TeamMember) -> Id<Species> {
        member.form.and_then(|form| self.data.form(member.species, form)).unwrap_or(member.species)
    }

    /// Whether a species or a form has a line of its own for `key`, and does not just inherit it.
    pub fn has_own(&self, id: Id<Species>, key: &str) -> bool {
        let species = &self.data.species[id];
        species.form == 0 || species.span_of(key) != self.data.species[species.base].span_of(key)
    }

    /// The label of a section that is about a map or about the whole game.
    pub fn section_label(&self, table: &'static str, id: &str) -> RecordLabel {
        let map = self
            .data
            .encounters
            .get(id)
            .filter(|_| table == "encounters")
            .map(|table| self.map_label(table.map));
        RecordLabel {
            table,
            id: id.to_owned(),
            name: map.map(|map| map.name).unwrap_or_default(),
            record: None,
        }
    }
}

impl<'g> Uses<'g> {
    pub fn new(game: &'g Game) -> Self {
        let data = game.data;
        let mut uses = Self(BTreeMap::new());
        for id in data.species.ids() {
            uses.add_species(game, id);
        }
        for (id, record) in data.moves.iter().filter(|(_, record)| !record.hidden) {
            uses.add(User::Record(id.into()), "Type", record.span_of("Type"), record.r#type);
        }
        for (id, item) in data.items.iter() {
            uses.add(User::Record(id.into()), "Move", item.span_of("Move"), item.r#move);
        }
        for id in data.trainers.ids() {
            uses.add_trainer(game, id);
        }
        uses.add_sections(game);
        for mention in &game.mentions {
            for record in mention.records(data) {
                uses.0.entry(record).or_default().push(Use { user: User::Event(mention), key: None });
            }
        }
        uses
    }

    /// The uses of a record: first by other records, and then by events.
    pub fn of(&self, record: Record) -> &[Use<'g>] {
        self.0.get(&record).map_or(&[], Vec::as_slice)
    }

    /// The records of one kind that use a record, each once.
    pub fn users(&self, record: Record, kind: Kind) -> Vec<Record> {
        let mut users = Vec::new();
        for found in self.of(record) {
            if let User::Record(user) = found.user
                && user.kind == kind
            {
                users.push(user);
            }
        }
        users.dedup();
        users
    }

    fn add(
        &mut self,
        user: User<'g>,
        key: &'static str,
        span: Span,
        used: impl IntoIterator<Item = impl Into<Record>>,
    ) {
        for record in used {
            let uses = self.0.entry(record.into()).or_default();
            // One line can name a record twice.
            if uses.last().is_none_or(|last| last.key != Some((key, span))) {
                uses.push(Use { user, key: Some((key, span)) });
            }
        }
    }

    fn add_species(&mut self, game: &Game, id: Id<Species>) {
        fn all<T: Copy + Into<Record>>(ids: &[T]) -> Vec<Record> {
            ids.iter().map(|&id| id.into()).collect()
        }
        let species = &game.data.species[id];
        let mut evolving = Vec::new();
        for evolution in &species.evolutions {
            evolving.push(evolution.species.into());
            evolving.extend(parameter_record(&evolution.parameter));
        }
        let lists = [
            ("Types", all(&species.types)),
            ("Abilities", all(&species.abilities)),
            ("HiddenAbilities", all(&species.hidden_abilities)),
            ("Moves", species.moves.iter().map(|&(_, id)| id.into()).collect()),
            ("TutorMoves", all(&species.tutor_moves)),
            ("EggMoves", all(&species.egg_moves)),
            ("Incense", all(species.incense.as_slice())),
            ("Offspring", all(&species.offspring)),
            ("WildItemCommon", all(&species.wild_item_common)),
            ("WildItemUncommon", all(&species.wild_item_uncommon)),
            ("WildItemRare", all(&species.wild_item_rare)),
            ("Evolutions", evolving),
            ("MegaStone", all(species.mega_stone.as_slice())),
            ("MegaMove", all(species.mega_move.as_slice())),
        ];
        for (key, used) in lists {
            if !used.is_empty() && game.has_own(id, key) {
                self.add(User::Record(id.into()), key, species.span_of(key), used);
            }
        }
    }

    fn add_trainer(&mut self, game: &Game, id: Id<Trainer>) {
        let trainer = &game.data.trainers[id];
        let user = User::Record(id.into());
        self.add(user, "TrainerType", trainer.origin.header.unwrap_or_default(), trainer.trainer_type);
        self.add(user, "Items", trainer.span_of("Items"), trainer.items.iter().copied());
        for member in &trainer.team {
            self.add(user, "Pokemon", member.origin.header.unwrap_or_default(), [game.form_of(member)]);
            self.add(user, "Moves", member.span_of("Moves"), member.moves.iter().flatten().copied());
            self.add(user, "Ability", member.span_of("Ability"), member.ability);
            self.add(user, "Item", member.span_of("Item"), member.item);
            self.add(user, "Ball", member.span_of("Ball"), member.ball);
            self.add(user, "Nature", member.span_of("Nature"), member.nature);
        }
    }

    fn add_sections(&mut self, game: &'g Game) {
        let data = game.data;
        for (id, table) in data.encounters.keys().zip(data.encounters.values()) {
            for slot in table.blocks.iter().flat_map(|block| &block.slots) {
                self.add(User::Section { table: "encounters", id }, "Slots", slot.span, [slot.species]);
            }
        }
        for (id, metadata) in data.metadata.keys().zip(data.metadata.values()) {
            let user = User::Section { table: "metadata", id };
            let stored = metadata.start_item_storage.iter().copied();
            self.add(user, "StartItemStorage", metadata.span_of("StartItemStorage"), stored);
            self.add(user, "TrainerType", metadata.span_of("TrainerType"), metadata.trainer_type);
        }
        for (id, trainer) in data.facility_trainers.keys().zip(data.facility_trainers.values()) {
            let user = User::Section { table: "facility_trainers", id };
            self.add(user, "Type", trainer.span_of("Type"), trainer.trainer_type);
        }
        for (id, member) in data.facility_members.keys().zip(data.facility_members.values()) {
            let user = User::Section { table: "facility_members", id };
            self.add(user, "Species", member.span_of("Species"), member.species);
            self.add(user, "Item", member.span_of("Item"), member.item);
            self.add(user, "Moves", member.span_of("Moves"), member.moves.iter().copied());
        }
    }
}
