//! Uses all of `rulepack::pbs`. Written by `.ci/pin_api.py`; do not edit.

const _: () = {
    fn shape<'a>(this: rulepack::pbs::syntax::Body<'a>) {
        match this {
            rulepack::pbs::syntax::Body::Blank => {}
            rulepack::pbs::syntax::Body::Header { inside: f0 } => {
                let _: &'a str = f0;
            }
            rulepack::pbs::syntax::Body::Entry { key: f0, equals: f1, value: f2 } => {
                let _: &'a str = f0;
                let _: &'a str = f1;
                let _: &'a str = f2;
            }
            rulepack::pbs::syntax::Body::Row { 0: f0 } => {
                let _: &'a str = f0;
            }
        }
    }
};

const _: () = {
    fn shape<'a>(this: rulepack::pbs::syntax::Line<'a>) {
        let rulepack::pbs::syntax::Line { start: f0, indent: f1, body: f2, gap: f3, comment: f4, ending: f5 } =
            this;
        let _: usize = f0;
        let _: &'a str = f1;
        let _: rulepack::pbs::syntax::Body<'a> = f2;
        let _: &'a str = f3;
        let _: &'a str = f4;
        let _: &'a str = f5;
    }
};

const _: () = {
    fn shape<'a>(this: rulepack::pbs::syntax::Document<'a>) {
        let rulepack::pbs::syntax::Document { lines: f0 } = this;
        let _: Vec<rulepack::pbs::syntax::Line<'a>> = f0;
    }
    fn call_parse<'a>(a0: &'a str) {
        let _: rulepack::pbs::syntax::Document<'a> = rulepack::pbs::syntax::Document::parse(a0);
    }
};

const _: () = {
    fn call_lines(a0: &str) {
        for item in rulepack::pbs::syntax::lines(a0) {
            let _: rulepack::pbs::syntax::Line<'_> = item;
        }
    }
};

const _: () = {
    fn read_checks() {
        let _: &[rulepack::pbs::Check] = rulepack::pbs::CHECKS;
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Check) {
        let rulepack::pbs::Check { name: f0, en: f1, es: f2, .. } = this;
        let _: &'static str = f0;
        let _: &'static str = f1;
        let _: &'static str = f2;
    }
    fn call_new(a0: &'static str, a1: &'static str, a2: &'static str) {
        let _: rulepack::pbs::Check = rulepack::pbs::Check::new(a0, a1, a2);
    }
    fn call_explain(this: &rulepack::pbs::Check, a1: rulepack::pbs::Lang) {
        let _: &'static str = rulepack::pbs::Check::explain(this, a1);
    }
    fn call_text(this: &rulepack::pbs::Check) {
        let _: rulepack::pbs::Text = rulepack::pbs::Check::text(this);
    }
    fn traits()
    where
        rulepack::pbs::Check: Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Data) {
        let rulepack::pbs::Data {
            limits: f0,
            stats: f1,
            natures: f2,
            egg_groups: f3,
            growth_rates: f4,
            gender_ratios: f5,
            targets: f6,
            categories: f7,
            evolution_methods: f8,
            encounter_types: f9,
            colors: f10,
            shapes: f11,
            habitats: f12,
            map_weathers: f13,
            environments: f14,
            field_uses: f15,
            battle_uses: f16,
            types: f17,
            abilities: f18,
            moves: f19,
            items: f20,
            species: f21,
            trainer_types: f22,
            trainers: f23,
            encounters: f24,
            berry_plants: f25,
            metrics: f26,
            shadow_species: f27,
            regional_dexes: f28,
            ribbons: f29,
            town_maps: f30,
            map_connections: f31,
            metadata: f32,
            map_metadata: f33,
            phone: f34,
            dungeon_tilesets: f35,
            dungeon_parameters: f36,
            facility_lists: f37,
            facility_trainers: f38,
            facility_members: f39,
            armor_types: f40,
            attack_types: f41,
            buildings: f42,
            troops: f43,
            factions: f44,
            ..
        } = this;
        let _: rulepack::pbs::Limits = f0;
        let _: rulepack::pbs::Registry<rulepack::pbs::Stat> = f1;
        let _: rulepack::pbs::Registry<rulepack::pbs::Nature> = f2;
        let _: rulepack::pbs::Registry<rulepack::pbs::EggGroup> = f3;
        let _: rulepack::pbs::Registry<rulepack::pbs::GrowthRate> = f4;
        let _: rulepack::pbs::Registry<rulepack::pbs::GenderRatio> = f5;
        let _: rulepack::pbs::Registry<rulepack::pbs::Target> = f6;
        let _: rulepack::pbs::Registry<rulepack::pbs::Category> = f7;
        let _: rulepack::pbs::Registry<rulepack::pbs::EvolutionMethod> = f8;
        let _: rulepack::pbs::Registry<rulepack::pbs::EncounterType> = f9;
        let _: rulepack::pbs::Registry<rulepack::pbs::Color> = f10;
        let _: rulepack::pbs::Registry<rulepack::pbs::Shape> = f11;
        let _: rulepack::pbs::Registry<rulepack::pbs::Habitat> = f12;
        let _: rulepack::pbs::Registry<rulepack::pbs::MapWeather> = f13;
        let _: rulepack::pbs::Registry<rulepack::pbs::Environment> = f14;
        let _: rulepack::pbs::Registry<rulepack::pbs::FieldUse> = f15;
        let _: rulepack::pbs::Registry<rulepack::pbs::BattleUse> = f16;
        let _: rulepack::pbs::Registry<rulepack::pbs::Type> = f17;
        let _: rulepack::pbs::Registry<rulepack::pbs::Ability> = f18;
        let _: rulepack::pbs::Registry<rulepack::pbs::Move> = f19;
        let _: rulepack::pbs::Registry<rulepack::pbs::Item> = f20;
        let _: rulepack::pbs::Registry<rulepack::pbs::Species> = f21;
        let _: rulepack::pbs::Registry<rulepack::pbs::TrainerType> = f22;
        let _: rulepack::pbs::Registry<rulepack::pbs::Trainer> = f23;
        let _: rulepack::pbs::Registry<rulepack::pbs::EncounterTable> = f24;
        let _: rulepack::pbs::Registry<rulepack::pbs::BerryPlant> = f25;
        let _: rulepack::pbs::Registry<rulepack::pbs::Metrics> = f26;
        let _: rulepack::pbs::Registry<rulepack::pbs::ShadowSpecies> = f27;
        let _: rulepack::pbs::Registry<rulepack::pbs::RegionalDex> = f28;
        let _: rulepack::pbs::Registry<rulepack::pbs::Ribbon> = f29;
        let _: rulepack::pbs::Registry<rulepack::pbs::TownMap> = f30;
        let _: rulepack::pbs::Registry<rulepack::pbs::MapConnection> = f31;
        let _: rulepack::pbs::Registry<rulepack::pbs::Metadata> = f32;
        let _: rulepack::pbs::Registry<rulepack::pbs::MapMetadata> = f33;
        let _: rulepack::pbs::Registry<rulepack::pbs::PhoneMessages> = f34;
        let _: rulepack::pbs::Registry<rulepack::pbs::DungeonTileset> = f35;
        let _: rulepack::pbs::Registry<rulepack::pbs::Dungeon> = f36;
        let _: rulepack::pbs::Registry<rulepack::pbs::FacilityList> = f37;
        let _: rulepack::pbs::Registry<rulepack::pbs::FacilityTrainer> = f38;
        let _: rulepack::pbs::Registry<rulepack::pbs::FacilityMember> = f39;
        let _: rulepack::pbs::Registry<rulepack::pbs::ArmorType> = f40;
        let _: rulepack::pbs::Registry<rulepack::pbs::AttackType> = f41;
        let _: rulepack::pbs::Registry<rulepack::pbs::Building> = f42;
        let _: rulepack::pbs::Registry<rulepack::pbs::Troop> = f43;
        let _: rulepack::pbs::Registry<rulepack::pbs::Faction> = f44;
    }
    fn call_form(this: &rulepack::pbs::Data, a1: rulepack::pbs::Id<rulepack::pbs::Species>, a2: u32) {
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Species>> = rulepack::pbs::Data::form(this, a1, a2);
    }
    fn call_tables() {
        for item in rulepack::pbs::Data::tables() {
            let _: &'static str = item;
        }
    }
    fn call_scripted_tables() {
        for item in rulepack::pbs::Data::scripted_tables() {
            let _: &'static str = item;
        }
    }
    fn call_table_of_file(a0: &str) {
        let _: Option<&'static str> = rulepack::pbs::Data::table_of_file(a0);
    }
    fn call_records(this: &rulepack::pbs::Data, a1: &str) {
        let _: Vec<rulepack::pbs::RecordView> = rulepack::pbs::Data::records(this, a1);
    }
    fn call_record(this: &rulepack::pbs::Data, a1: &str, a2: &str) {
        let _: Option<rulepack::pbs::RecordView> = rulepack::pbs::Data::record(this, a1, a2);
    }
    fn call_export(this: &rulepack::pbs::Data) {
        let _: serde_json::Map<String, serde_json::Value> = rulepack::pbs::Data::export(this);
    }
    fn traits()
    where
        rulepack::pbs::Data:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Diagnostic) {
        let rulepack::pbs::Diagnostic {
            severity: f0,
            code: f1,
            span: f2,
            message: f3,
            help: f4,
            related: f5,
            fix: f6,
            ..
        } = this;
        let _: rulepack::pbs::Severity = f0;
        let _: &'static str = f1;
        let _: rulepack::pbs::Span = f2;
        let _: rulepack::pbs::Text = f3;
        let _: Option<rulepack::pbs::Text> = f4;
        let _: Vec<rulepack::pbs::Related> = f5;
        let _: Option<rulepack::pbs::Fix> = f6;
    }
    fn call_new(
        a0: rulepack::pbs::Severity,
        a1: &'static str,
        a2: rulepack::pbs::Span,
        a3: rulepack::pbs::Text,
    ) {
        let _: rulepack::pbs::Diagnostic = rulepack::pbs::Diagnostic::new(a0, a1, a2, a3);
    }
    fn call_error(a0: &'static str, a1: rulepack::pbs::Span, a2: rulepack::pbs::Text) {
        let _: rulepack::pbs::Diagnostic = rulepack::pbs::Diagnostic::error(a0, a1, a2);
    }
    fn call_warning(a0: &'static str, a1: rulepack::pbs::Span, a2: rulepack::pbs::Text) {
        let _: rulepack::pbs::Diagnostic = rulepack::pbs::Diagnostic::warning(a0, a1, a2);
    }
    fn call_note(a0: &'static str, a1: rulepack::pbs::Span, a2: rulepack::pbs::Text) {
        let _: rulepack::pbs::Diagnostic = rulepack::pbs::Diagnostic::note(a0, a1, a2);
    }
    fn call_is_error(this: &rulepack::pbs::Diagnostic) {
        let _: bool = rulepack::pbs::Diagnostic::is_error(this);
    }
    fn call_help(this: rulepack::pbs::Diagnostic, a1: rulepack::pbs::Text) {
        let _: rulepack::pbs::Diagnostic = rulepack::pbs::Diagnostic::help(this, a1);
    }
    fn call_related(this: rulepack::pbs::Diagnostic, a1: rulepack::pbs::Span, a2: rulepack::pbs::Text) {
        let _: rulepack::pbs::Diagnostic = rulepack::pbs::Diagnostic::related(this, a1, a2);
    }
    fn call_fix(this: rulepack::pbs::Diagnostic, a1: rulepack::pbs::Fix) {
        let _: rulepack::pbs::Diagnostic = rulepack::pbs::Diagnostic::fix(this, a1);
    }
    fn call_suggest(this: rulepack::pbs::Diagnostic, a1: Option<&str>) {
        let _: rulepack::pbs::Diagnostic = rulepack::pbs::Diagnostic::suggest(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Diagnostic:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Edit) {
        let rulepack::pbs::Edit { span: f0, replacement: f1 } = this;
        let _: rulepack::pbs::Span = f0;
        let _: String = f1;
    }
    fn traits()
    where
        rulepack::pbs::Edit:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Fix) {
        let rulepack::pbs::Fix { safety: f0, edits: f1 } = this;
        let _: rulepack::pbs::Safety = f0;
        let _: Vec<rulepack::pbs::Edit> = f1;
    }
    fn call_replace(a0: rulepack::pbs::Span, a1: impl Into<String>, a2: rulepack::pbs::Safety) {
        let _: rulepack::pbs::Fix = rulepack::pbs::Fix::replace(a0, a1, a2);
    }
    fn traits()
    where
        rulepack::pbs::Fix:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Related) {
        let rulepack::pbs::Related { relation: f0, span: f1, message: f2, .. } = this;
        let _: rulepack::pbs::Relation = f0;
        let _: rulepack::pbs::Span = f1;
        let _: rulepack::pbs::Text = f2;
    }
    fn traits()
    where
        rulepack::pbs::Related:
            Clone + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Relation) {
        match this {
            rulepack::pbs::Relation::Context => {}
            rulepack::pbs::Relation::Same => {}
            rulepack::pbs::Relation::Alike => {}
        }
    }
    fn traits()
    where
        rulepack::pbs::Relation: Clone
            + Copy
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Safety) {
        match this {
            rulepack::pbs::Safety::Safe => {}
            rulepack::pbs::Safety::NeedsReview => {}
        }
    }
    fn traits()
    where
        rulepack::pbs::Safety: Clone
            + Copy
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Severity) {
        match this {
            rulepack::pbs::Severity::Error => {}
            rulepack::pbs::Severity::Warning => {}
            rulepack::pbs::Severity::Note => {}
        }
    }
    fn traits()
    where
        rulepack::pbs::Severity: Clone
            + Copy
            + Eq
            + Ord
            + PartialEq
            + PartialOrd
            + Send
            + Sync
            + serde::Serialize
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Decoded) {
        let rulepack::pbs::Decoded { .. } = this;
    }
    fn call_new(a0: &[u8]) {
        let _: rulepack::pbs::Decoded = rulepack::pbs::Decoded::new(a0);
    }
    fn call_text(this: &rulepack::pbs::Decoded) {
        let _: &str = rulepack::pbs::Decoded::text(this);
    }
    fn call_into_text(this: rulepack::pbs::Decoded) {
        let _: String = rulepack::pbs::Decoded::into_text(this);
    }
    fn call_encoding(this: &rulepack::pbs::Decoded) {
        let _: rulepack::pbs::Encoding = rulepack::pbs::Decoded::encoding(this);
    }
    fn call_is_utf16(this: &rulepack::pbs::Decoded) {
        let _: bool = rulepack::pbs::Decoded::is_utf16(this);
    }
    fn call_first_not_utf8(this: &rulepack::pbs::Decoded) {
        let _: Option<usize> = rulepack::pbs::Decoded::first_not_utf8(this);
    }
    fn call_to_bytes(this: &rulepack::pbs::Decoded) {
        let _: Vec<u8> = rulepack::pbs::Decoded::to_bytes(this);
    }
    fn traits()
    where
        rulepack::pbs::Decoded: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Encoding) {
        match this {
            rulepack::pbs::Encoding::Utf8 => {}
            rulepack::pbs::Encoding::Utf8Bom => {}
            rulepack::pbs::Encoding::Utf16Le => {}
            rulepack::pbs::Encoding::Utf16Be => {}
            rulepack::pbs::Encoding::Windows1252 => {}
            rulepack::pbs::Encoding::Damaged => {}
            _ => {}
        }
    }
    fn call_encode(this: rulepack::pbs::Encoding, a1: &str) {
        let _: Option<Vec<u8>> = rulepack::pbs::Encoding::encode(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Encoding: Clone
            + Copy
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Known) {
        let rulepack::pbs::Known {
            scripts_searched: f0,
            function_codes: f1,
            rule_codes: f2,
            scripted_layers: f3,
            script_words: f4,
            flags: f5,
            keys: f6,
            names: f7,
            evolution_methods: f8,
            limits: f9,
            script_limits: f10,
            reads_singular_evolution: f11,
            tolerate_encodings: f12,
            ..
        } = this;
        let _: bool = f0;
        let _: std::collections::BTreeSet<String> = f1;
        let _: std::collections::BTreeSet<String> = f2;
        let _: std::collections::BTreeSet<rulepack::pbs::LayerId> = f3;
        let _: std::collections::BTreeSet<String> = f4;
        let _: std::collections::BTreeSet<String> = f5;
        let _: std::collections::BTreeSet<String> = f6;
        let _: std::collections::BTreeMap<String, std::collections::BTreeSet<String>> = f7;
        let _: std::collections::BTreeMap<String, rulepack::pbs::ParameterKind> = f8;
        let _: std::collections::BTreeMap<String, u32> = f9;
        let _: std::collections::BTreeMap<String, u32> = f10;
        let _: Option<bool> = f11;
        let _: bool = f12;
    }
    fn traits()
    where
        rulepack::pbs::Known: Clone + Default + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Mention) {
        let rulepack::pbs::Mention { span: f0, role: f1, kind: f2, .. } = this;
        let _: rulepack::pbs::Span = f0;
        let _: rulepack::pbs::Role = f1;
        let _: std::borrow::Cow<'static, str> = f2;
    }
    fn traits()
    where
        rulepack::pbs::Mention: Clone + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::MentionLog) {
        let rulepack::pbs::MentionLog { .. } = this;
    }
    fn call_recording() {
        let _: rulepack::pbs::MentionLog = rulepack::pbs::MentionLog::recording();
    }
    fn call_probing(a0: &str) {
        let _: rulepack::pbs::MentionLog = rulepack::pbs::MentionLog::probing(a0);
    }
    fn call_is_recording(this: &rulepack::pbs::MentionLog) {
        let _: bool = rulepack::pbs::MentionLog::is_recording(this);
    }
    fn call_note(
        this: &rulepack::pbs::MentionLog,
        a1: rulepack::pbs::Role,
        a2: &'static str,
        a3: rulepack::pbs::Span,
    ) {
        let _: () = rulepack::pbs::MentionLog::note(this, a1, a2, a3);
    }
    fn call_note_with(
        this: &rulepack::pbs::MentionLog,
        a1: rulepack::pbs::Role,
        a2: impl FnOnce() -> String,
        a3: rulepack::pbs::Span,
    ) {
        let _: () = rulepack::pbs::MentionLog::note_with(this, a1, a2, a3);
    }
    fn call_note_in_flag(
        this: &rulepack::pbs::MentionLog,
        a1: &str,
        a2: &str,
        a3: std::ops::Range<usize>,
        a4: &str,
    ) {
        let _: () = rulepack::pbs::MentionLog::note_in_flag(this, a1, a2, a3, a4);
    }
    fn call_is_probe(this: &rulepack::pbs::MentionLog, a1: &str) {
        let _: bool = rulepack::pbs::MentionLog::is_probe(this, a1);
    }
    fn call_offer<'n>(
        this: &rulepack::pbs::MentionLog,
        a1: &str,
        a2: &str,
        a3: impl IntoIterator<Item = &'n str>,
    ) {
        let _: () = rulepack::pbs::MentionLog::offer(this, a1, a2, a3);
    }
    fn call_take_offers(this: &rulepack::pbs::MentionLog) {
        let _: Vec<(String, String)> = rulepack::pbs::MentionLog::take_offers(this);
    }
    fn call_take(this: &rulepack::pbs::MentionLog, a1: &rulepack::pbs::Sources) {
        let _: Vec<rulepack::pbs::Mention> = rulepack::pbs::MentionLog::take(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::MentionLog: Clone + Default + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Role) {
        match this {
            rulepack::pbs::Role::Defines => {}
            rulepack::pbs::Role::Uses => {}
            rulepack::pbs::Role::Flag => {}
            rulepack::pbs::Role::Opaque => {}
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::pbs::Role: Clone
            + Copy
            + Eq
            + Ord
            + PartialEq
            + PartialOrd
            + Send
            + Sync
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Layer) {
        let rulepack::pbs::Layer {
            name: f0,
            description: f1,
            folder: f2,
            built_in: f3,
            manifest: f4,
            version: f5,
            fork: f6,
            rule_files: f7,
            test_files: f8,
            ..
        } = this;
        let _: String = f0;
        let _: Option<String> = f1;
        let _: Option<std::path::PathBuf> = f2;
        let _: bool = f3;
        let _: Option<rulepack::pbs::FileId> = f4;
        let _: rulepack::pbs::Version = f5;
        let _: bool = f6;
        let _: Vec<rulepack::pbs::FileId> = f7;
        let _: Vec<rulepack::pbs::FileId> = f8;
    }
    fn call_record_files(this: &rulepack::pbs::Layer) {
        for item in rulepack::pbs::Layer::record_files(this) {
            let _: rulepack::pbs::FileId = item;
        }
    }
    fn traits()
    where
        rulepack::pbs::Layer: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::LoadError) {
        match this {
            rulepack::pbs::LoadError::NotFound { path: f0 } => {
                let _: String = f0;
            }
            rulepack::pbs::LoadError::NotAPack { path: f0 } => {
                let _: String = f0;
            }
            rulepack::pbs::LoadError::Io { path: f0, error: f1 } => {
                let _: String = f0;
                let _: std::io::Error = f1;
            }
            rulepack::pbs::LoadError::UnknownBase { name: f0, place: f1, built_in: f2 } => {
                let _: String = f0;
                let _: Option<String> = f1;
                let _: Vec<String> = f2;
            }
            rulepack::pbs::LoadError::Manifest { place: f0, problem: f1 } => {
                let _: String = f0;
                let _: rulepack::pbs::Text = f1;
            }
            rulepack::pbs::LoadError::Cycle { place: f0, chain: f1 } => {
                let _: String = f0;
                let _: Vec<String> = f1;
            }
            rulepack::pbs::LoadError::TooLarge { place: f0, problem: f1 } => {
                let _: String = f0;
                let _: rulepack::pbs::Text = f1;
            }
            _ => {}
        }
    }
    fn call_text(this: &rulepack::pbs::LoadError) {
        let _: rulepack::pbs::Text = rulepack::pbs::LoadError::text(this);
    }
    fn call_file_too_large(a0: String) {
        let _: rulepack::pbs::LoadError = rulepack::pbs::LoadError::file_too_large(a0);
    }
    fn traits()
    where
        rulepack::pbs::LoadError: Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display,
    {
    }
};

const _: () = {
    fn read_max_file_bytes() {
        let _: usize = rulepack::pbs::MAX_FILE_BYTES;
    }
};

const _: () = {
    fn read_max_files() {
        let _: usize = rulepack::pbs::MAX_FILES;
    }
};

const _: () = {
    fn read_max_line_bytes() {
        let _: usize = rulepack::pbs::MAX_LINE_BYTES;
    }
};

const _: () = {
    fn read_max_nesting() {
        let _: usize = rulepack::pbs::MAX_NESTING;
    }
};

const _: () = {
    fn read_pack_format() {
        let _: u32 = rulepack::pbs::PACK_FORMAT;
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::PackSource) {
        let rulepack::pbs::PackSource { .. } = this;
    }
    fn call_folder(a0: impl Into<std::path::PathBuf>) {
        let _: rulepack::pbs::PackSource = rulepack::pbs::PackSource::folder(a0);
    }
    fn call_memory<P: Into<String>, B: Into<Vec<u8>>>(a0: &str, a1: impl IntoIterator<Item = (P, B)>) {
        let _: rulepack::pbs::PackSource = rulepack::pbs::PackSource::memory(a0, a1);
    }
    fn call_embedded<'a>(a0: &str, a1: impl IntoIterator<Item = (&'a str, &'static [u8])>) {
        let _: rulepack::pbs::PackSource = rulepack::pbs::PackSource::embedded(a0, a1);
    }
    fn call_with_unsaved(
        this: rulepack::pbs::PackSource,
        a1: impl IntoIterator<Item = (std::path::PathBuf, std::sync::Arc<[u8]>)>,
    ) {
        let _: rulepack::pbs::PackSource = rulepack::pbs::PackSource::with_unsaved(this, a1);
    }
    fn call_path(this: &rulepack::pbs::PackSource) {
        let _: Option<&std::path::Path> = rulepack::pbs::PackSource::path(this);
    }
    fn call_disk_files(this: &rulepack::pbs::PackSource) {
        let _: Vec<std::path::PathBuf> = rulepack::pbs::PackSource::disk_files(this);
    }
    fn call_files(this: &rulepack::pbs::PackSource) {
        let _: Result<Vec<(String, Vec<u8>)>, rulepack::pbs::LoadError> =
            rulepack::pbs::PackSource::files(this);
    }
    fn traits()
    where
        rulepack::pbs::PackSource: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Stack) {
        let rulepack::pbs::Stack { sources: f0, layers: f1, mentions: f2, .. } = this;
        let _: rulepack::pbs::Sources = f0;
        let _: Vec<rulepack::pbs::Layer> = f1;
        let _: rulepack::pbs::MentionLog = f2;
    }
    fn call_gather(a0: &rulepack::pbs::PackSource, a1: &rulepack::pbs::StackOptions) {
        let _: Result<rulepack::pbs::Stack, rulepack::pbs::LoadError> = rulepack::pbs::Stack::gather(a0, a1);
    }
    fn call_read(this: &rulepack::pbs::Stack, a1: &rulepack::pbs::Known) {
        let _: (rulepack::pbs::Data, Vec<rulepack::pbs::Diagnostic>) = rulepack::pbs::Stack::read(this, a1);
    }
    fn call_disk_path(this: &rulepack::pbs::Stack, a1: rulepack::pbs::FileId) {
        let _: Option<&std::path::Path> = rulepack::pbs::Stack::disk_path(this, a1);
    }
    fn call_layer_of(this: &rulepack::pbs::Stack, a1: rulepack::pbs::Span) {
        let _: Option<&rulepack::pbs::Layer> = rulepack::pbs::Stack::layer_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Stack: Clone + Default + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::StackOptions) {
        let rulepack::pbs::StackOptions {
            built_in: f0,
            default_bases: f1,
            rules: f2,
            mods: f3,
            mentions: f4,
            ..
        } = this;
        let _: std::collections::BTreeMap<String, rulepack::pbs::PackSource> = f0;
        let _: Vec<String> = f1;
        let _: Vec<String> = f2;
        let _: Vec<rulepack::pbs::PackSource> = f3;
        let _: rulepack::pbs::MentionLog = f4;
    }
    fn traits()
    where
        rulepack::pbs::StackOptions: Clone + Default + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Version) {
        match this {
            rulepack::pbs::Version::V16 => {}
            rulepack::pbs::Version::V17 => {}
            rulepack::pbs::Version::V18 => {}
            rulepack::pbs::Version::V19 => {}
            rulepack::pbs::Version::V20 => {}
            rulepack::pbs::Version::V21 => {}
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::pbs::Version: Clone
            + Copy
            + Eq
            + Ord
            + PartialEq
            + PartialOrd
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape<T>(this: rulepack::pbs::Id<T>) {
        let rulepack::pbs::Id { .. } = this;
    }
    fn call_from_index<T>(a0: u16) {
        let _: rulepack::pbs::Id<T> = rulepack::pbs::Id::from_index(a0);
    }
    fn call_index<T>(this: rulepack::pbs::Id<T>) {
        let _: usize = rulepack::pbs::Id::index(this);
    }
};

const _: () = {
    fn read_max_records() {
        let _: usize = rulepack::pbs::MAX_RECORDS;
    }
};

const _: () = {
    fn shape<T>(this: rulepack::pbs::Registry<T>) {
        let rulepack::pbs::Registry { .. } = this;
    }
    fn call_find<T>(this: &rulepack::pbs::Registry<T>, a1: &str) {
        let _: Option<rulepack::pbs::Id<T>> = rulepack::pbs::Registry::find(this, a1);
    }
    fn call_find_ignoring_case<T>(this: &rulepack::pbs::Registry<T>, a1: &str) {
        let _: Option<rulepack::pbs::Id<T>> = rulepack::pbs::Registry::find_ignoring_case(this, a1);
    }
    fn call_get<T>(this: &rulepack::pbs::Registry<T>, a1: &str) {
        let _: Option<&T> = rulepack::pbs::Registry::get(this, a1);
    }
    fn call_key<T>(this: &rulepack::pbs::Registry<T>, a1: rulepack::pbs::Id<T>) {
        let _: &str = rulepack::pbs::Registry::key(this, a1);
    }
    fn call_closest<T>(this: &rulepack::pbs::Registry<T>, a1: &str) {
        let _: Option<&str> = rulepack::pbs::Registry::closest(this, a1);
    }
    fn call_len<T>(this: &rulepack::pbs::Registry<T>) {
        let _: usize = rulepack::pbs::Registry::len(this);
    }
    fn call_is_empty<T>(this: &rulepack::pbs::Registry<T>) {
        let _: bool = rulepack::pbs::Registry::is_empty(this);
    }
    fn call_ids<T>(this: &rulepack::pbs::Registry<T>) {
        for item in rulepack::pbs::Registry::ids(this) {
            let _: rulepack::pbs::Id<T> = item;
        }
    }
    fn call_keys<T>(this: &rulepack::pbs::Registry<T>) {
        for item in rulepack::pbs::Registry::keys(this) {
            let _: &str = item;
        }
    }
    fn call_values<T>(this: &rulepack::pbs::Registry<T>) {
        for item in rulepack::pbs::Registry::values(this) {
            let _: &T = item;
        }
    }
    fn call_iter<T>(this: &rulepack::pbs::Registry<T>) {
        for item in rulepack::pbs::Registry::iter(this) {
            let _: (rulepack::pbs::Id<T>, &T) = item;
        }
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::FileSchema) {
        let rulepack::pbs::FileSchema { file: f0, noun: f1, in_essentials: f2, header: f3, keys: f4, .. } =
            this;
        let _: Option<&'static str> = f0;
        let _: &'static str = f1;
        let _: bool = f2;
        let _: &'static str = f3;
        let _: Vec<rulepack::pbs::KeySchema> = f4;
    }
    fn traits()
    where
        rulepack::pbs::FileSchema: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::KeySchema) {
        let rulepack::pbs::KeySchema { name: f0, grammar: f1, repeats: f2, .. } = this;
        let _: &'static str = f0;
        let _: String = f1;
        let _: bool = f2;
    }
    fn traits()
    where
        rulepack::pbs::KeySchema: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn call_schema() {
        let _: Vec<rulepack::pbs::FileSchema> = rulepack::pbs::schema();
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Extra) {
        let rulepack::pbs::Extra { key: f0, value: f1, span: f2 } = this;
        let _: String = f0;
        let _: String = f1;
        let _: rulepack::pbs::Span = f2;
    }
    fn traits()
    where
        rulepack::pbs::Extra: Clone
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Origin) {
        let rulepack::pbs::Origin { header: f0, extras: f1, .. } = this;
        let _: Option<rulepack::pbs::Span> = f0;
        let _: Vec<rulepack::pbs::Extra> = f1;
    }
    fn call_extra(this: &rulepack::pbs::Origin, a1: &str) {
        let _: Option<&str> = rulepack::pbs::Origin::extra(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Origin: Clone
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Provenance) {
        match this {
            rulepack::pbs::Provenance::Written => {}
            rulepack::pbs::Provenance::Inherited => {}
            rulepack::pbs::Provenance::Default => {}
            rulepack::pbs::Provenance::Derived => {}
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::pbs::Provenance: Clone
            + Copy
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn read_max_script_bytes() {
        let _: usize = rulepack::pbs::MAX_SCRIPT_BYTES;
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Scripts) {
        let rulepack::pbs::Scripts { .. } = this;
    }
    fn call_files(a0: &std::path::Path) {
        let _: Result<Vec<std::path::PathBuf>, rulepack::pbs::LoadError> = rulepack::pbs::Scripts::files(a0);
    }
    fn call_search(a0: &std::path::Path) {
        let _: Result<rulepack::pbs::Scripts, rulepack::pbs::LoadError> = rulepack::pbs::Scripts::search(a0);
    }
    fn call_find(a0: &std::path::Path, a1: impl Fn(&[u8]) -> bool) {
        let _: Result<Option<std::path::PathBuf>, rulepack::pbs::LoadError> =
            rulepack::pbs::Scripts::find(a0, a1);
    }
    fn call_add(this: &mut rulepack::pbs::Scripts, a1: &str, a2: &[u8], a3: bool) {
        let _: Result<(), rulepack::pbs::LoadError> = rulepack::pbs::Scripts::add(this, a1, a2, a3);
    }
    fn call_damaged(this: &rulepack::pbs::Scripts) {
        let _: &[String] = rulepack::pbs::Scripts::damaged(this);
    }
    fn call_is_whole(this: &rulepack::pbs::Scripts) {
        let _: bool = rulepack::pbs::Scripts::is_whole(this);
    }
    fn call_tell(
        this: rulepack::pbs::Scripts,
        a1: &mut rulepack::pbs::Known,
        a2: &rulepack::pbs::Stack,
        a3: rulepack::pbs::LayerId,
    ) {
        let _: () = rulepack::pbs::Scripts::tell(this, a1, a2, a3);
    }
    fn traits()
    where
        rulepack::pbs::Scripts: Clone + Default + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn call_game_folder(a0: &std::path::Path) {
        let _: std::path::PathBuf = rulepack::pbs::game_folder(a0);
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::FileId) {
        let rulepack::pbs::FileId { .. } = this;
    }
    fn call_index(this: rulepack::pbs::FileId) {
        let _: usize = rulepack::pbs::FileId::index(this);
    }
    fn traits()
    where
        rulepack::pbs::FileId: Clone
            + Copy
            + Default
            + Eq
            + Ord
            + PartialEq
            + PartialOrd
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::LayerId) {
        let rulepack::pbs::LayerId { 0: f0 } = this;
        let _: u16 = f0;
    }
    fn call_index(this: rulepack::pbs::LayerId) {
        let _: usize = rulepack::pbs::LayerId::index(this);
    }
    fn traits()
    where
        rulepack::pbs::LayerId: Clone
            + Copy
            + Default
            + Eq
            + Ord
            + PartialEq
            + PartialOrd
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Sources) {
        let rulepack::pbs::Sources { .. } = this;
    }
    fn call_add(this: &mut rulepack::pbs::Sources, a1: impl Into<String>, a2: impl Into<String>) {
        let _: rulepack::pbs::FileId = rulepack::pbs::Sources::add(this, a1, a2);
    }
    fn call_add_decoded(
        this: &mut rulepack::pbs::Sources,
        a1: impl Into<String>,
        a2: impl Into<String>,
        a3: rulepack::pbs::Encoding,
        a4: Option<rulepack::pbs::LayerId>,
    ) {
        let _: rulepack::pbs::FileId = rulepack::pbs::Sources::add_decoded(this, a1, a2, a3, a4);
    }
    fn call_files(this: &rulepack::pbs::Sources) {
        for item in rulepack::pbs::Sources::files(this) {
            let _: rulepack::pbs::FileId = item;
        }
    }
    fn call_text(this: &rulepack::pbs::Sources, a1: rulepack::pbs::FileId) {
        let _: &str = rulepack::pbs::Sources::text(this, a1);
    }
    fn call_path(this: &rulepack::pbs::Sources, a1: rulepack::pbs::FileId) {
        let _: &str = rulepack::pbs::Sources::path(this, a1);
    }
    fn call_layer(this: &rulepack::pbs::Sources, a1: rulepack::pbs::FileId) {
        let _: Option<rulepack::pbs::LayerId> = rulepack::pbs::Sources::layer(this, a1);
    }
    fn call_encoding(this: &rulepack::pbs::Sources, a1: rulepack::pbs::FileId) {
        let _: rulepack::pbs::Encoding = rulepack::pbs::Sources::encoding(this, a1);
    }
    fn call_slice(this: &rulepack::pbs::Sources, a1: rulepack::pbs::Span) {
        let _: &str = rulepack::pbs::Sources::slice(this, a1);
    }
    fn call_line(this: &rulepack::pbs::Sources, a1: rulepack::pbs::Span) {
        let _: u32 = rulepack::pbs::Sources::line(this, a1);
    }
    fn call_line_column(this: &rulepack::pbs::Sources, a1: rulepack::pbs::Span) {
        let _: (u32, u32) = rulepack::pbs::Sources::line_column(this, a1);
    }
    fn call_line_span(this: &rulepack::pbs::Sources, a1: rulepack::pbs::Span) {
        let _: rulepack::pbs::Span = rulepack::pbs::Sources::line_span(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Sources: Clone + Default + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Span) {
        let rulepack::pbs::Span { file: f0, start: f1, end: f2 } = this;
        let _: rulepack::pbs::FileId = f0;
        let _: u32 = f1;
        let _: u32 = f2;
    }
    fn call_new(a0: rulepack::pbs::FileId, a1: usize, a2: usize) {
        let _: rulepack::pbs::Span = rulepack::pbs::Span::new(a0, a1, a2);
    }
    fn call_to(this: rulepack::pbs::Span, a1: rulepack::pbs::Span) {
        let _: rulepack::pbs::Span = rulepack::pbs::Span::to(this, a1);
    }
    fn call_range(this: rulepack::pbs::Span) {
        let _: std::ops::Range<usize> = rulepack::pbs::Span::range(this);
    }
    fn traits()
    where
        rulepack::pbs::Span: Clone
            + Copy
            + Default
            + Eq
            + Ord
            + PartialEq
            + PartialOrd
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn call_closest<'a>(a0: &str, a1: impl IntoIterator<Item = &'a str>) {
        let _: Option<&'a str> = rulepack::pbs::closest(a0, a1);
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Lang) {
        match this {
            rulepack::pbs::Lang::En => {}
            rulepack::pbs::Lang::Es => {}
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::pbs::Lang: Clone
            + Copy
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Text) {
        let rulepack::pbs::Text { en: f0, es: f1 } = this;
        let _: String = f0;
        let _: String = f1;
    }
    fn call_new(a0: impl Into<String>, a1: impl Into<String>) {
        let _: rulepack::pbs::Text = rulepack::pbs::Text::new(a0, a1);
    }
    fn call_get(this: &rulepack::pbs::Text, a1: rulepack::pbs::Lang) {
        let _: &str = rulepack::pbs::Text::get(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Text: Clone
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::fmt::Display
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::FieldView) {
        let rulepack::pbs::FieldView { key: f0, value: f1, span: f2, provenance: f3, parts: f4, .. } = this;
        let _: String = f0;
        let _: serde_json::Value = f1;
        let _: Option<rulepack::pbs::Span> = f2;
        let _: rulepack::pbs::Provenance = f3;
        let _: Vec<rulepack::pbs::FieldView> = f4;
    }
    fn traits()
    where
        rulepack::pbs::FieldView: Clone + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::RecordView) {
        let rulepack::pbs::RecordView { id: f0, span: f1, fields: f2, .. } = this;
        let _: String = f0;
        let _: Option<rulepack::pbs::Span> = f1;
        let _: Vec<rulepack::pbs::FieldView> = f2;
    }
    fn traits()
    where
        rulepack::pbs::RecordView: Clone + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    use rulepack::pbs::text as _;
};

const _: () = {
    fn shape(this: rulepack::pbs::BerryPlant) {
        let rulepack::pbs::BerryPlant {
            hours_per_stage: f0,
            drying_per_hour: f1,
            r#yield: f2,
            origin: f3,
            ..
        } = this;
        let _: u32 = f0;
        let _: u32 = f1;
        let _: (u32, u32) = f2;
        let _: rulepack::pbs::Origin = f3;
    }
    fn call_span_of(this: &rulepack::pbs::BerryPlant, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::BerryPlant::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::BerryPlant:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Metrics) {
        let rulepack::pbs::Metrics {
            back_sprite: f0,
            front_sprite: f1,
            front_sprite_altitude: f2,
            shadow_x: f3,
            shadow_size: f4,
            species: f5,
            form: f6,
            origin: f7,
            ..
        } = this;
        let _: (i32, i32, Option<f64>) = f0;
        let _: (i32, i32, Option<f64>) = f1;
        let _: i32 = f2;
        let _: i32 = f3;
        let _: i32 = f4;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Species>> = f5;
        let _: u32 = f6;
        let _: rulepack::pbs::Origin = f7;
    }
    fn call_span_of(this: &rulepack::pbs::Metrics, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Metrics::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Metrics:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::RegionalDex) {
        let rulepack::pbs::RegionalDex { species: f0, origin: f1, .. } = this;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Species>> = f0;
        let _: rulepack::pbs::Origin = f1;
    }
    fn call_span_of(this: &rulepack::pbs::RegionalDex, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::RegionalDex::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::RegionalDex:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Ribbon) {
        let rulepack::pbs::Ribbon {
            name: f0, icon_position: f1, description: f2, flags: f3, origin: f4, ..
        } = this;
        let _: String = f0;
        let _: u32 = f1;
        let _: String = f2;
        let _: Vec<String> = f3;
        let _: rulepack::pbs::Origin = f4;
    }
    fn call_span_of(this: &rulepack::pbs::Ribbon, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Ribbon::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Ribbon:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::ShadowSpecies) {
        let rulepack::pbs::ShadowSpecies {
            gauge_size: f0,
            moves: f1,
            flags: f2,
            species: f3,
            form: f4,
            origin: f5,
            ..
        } = this;
        let _: u32 = f0;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Move>> = f1;
        let _: Vec<String> = f2;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Species>> = f3;
        let _: u32 = f4;
        let _: rulepack::pbs::Origin = f5;
    }
    fn call_span_of(this: &rulepack::pbs::ShadowSpecies, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::ShadowSpecies::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::ShadowSpecies:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::EncounterBlock) {
        let rulepack::pbs::EncounterBlock { kind: f0, step_chance: f1, slots: f2, span: f3, .. } = this;
        let _: rulepack::pbs::Id<rulepack::pbs::EncounterType> = f0;
        let _: u32 = f1;
        let _: Vec<rulepack::pbs::EncounterSlot> = f2;
        let _: rulepack::pbs::Span = f3;
    }
    fn traits()
    where
        rulepack::pbs::EncounterBlock: Clone
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::EncounterSlot) {
        let rulepack::pbs::EncounterSlot {
            weight: f0,
            species: f1,
            min_level: f2,
            max_level: f3,
            span: f4,
            ..
        } = this;
        let _: u32 = f0;
        let _: rulepack::pbs::Id<rulepack::pbs::Species> = f1;
        let _: u32 = f2;
        let _: u32 = f3;
        let _: rulepack::pbs::Span = f4;
    }
    fn traits()
    where
        rulepack::pbs::EncounterSlot: Clone
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::EncounterTable) {
        let rulepack::pbs::EncounterTable { map: f0, version: f1, blocks: f2, origin: f3, .. } = this;
        let _: u32 = f0;
        let _: u32 = f1;
        let _: Vec<rulepack::pbs::EncounterBlock> = f2;
        let _: rulepack::pbs::Origin = f3;
    }
    fn call_span_of(this: &rulepack::pbs::EncounterTable, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::EncounterTable::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::EncounterTable:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Evolution) {
        let rulepack::pbs::Evolution { species: f0, method: f1, parameter: f2, span: f3, .. } = this;
        let _: rulepack::pbs::Id<rulepack::pbs::Species> = f0;
        let _: rulepack::pbs::Id<rulepack::pbs::EvolutionMethod> = f1;
        let _: rulepack::pbs::Parameter = f2;
        let _: rulepack::pbs::Span = f3;
    }
    fn traits()
    where
        rulepack::pbs::Evolution: Clone
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::EvolutionMethod) {
        let rulepack::pbs::EvolutionMethod {
            parameter: f0,
            placeholder: f1,
            from_plugin: f2,
            origin: f3,
            ..
        } = this;
        let _: rulepack::pbs::ParameterKind = f0;
        let _: bool = f1;
        let _: bool = f2;
        let _: rulepack::pbs::Origin = f3;
    }
    fn call_span_of(this: &rulepack::pbs::EvolutionMethod, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::EvolutionMethod::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::EvolutionMethod:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Parameter) {
        match this {
            rulepack::pbs::Parameter::None => {}
            rulepack::pbs::Parameter::Number { 0: f0 } => {
                let _: u32 = f0;
            }
            rulepack::pbs::Parameter::Text { 0: f0 } => {
                let _: String = f0;
            }
            rulepack::pbs::Parameter::Move { 0: f0 } => {
                let _: rulepack::pbs::Id<rulepack::pbs::Move> = f0;
            }
            rulepack::pbs::Parameter::Type { 0: f0 } => {
                let _: rulepack::pbs::Id<rulepack::pbs::Type> = f0;
            }
            rulepack::pbs::Parameter::Item { 0: f0 } => {
                let _: rulepack::pbs::Id<rulepack::pbs::Item> = f0;
            }
            rulepack::pbs::Parameter::Species { 0: f0 } => {
                let _: rulepack::pbs::Id<rulepack::pbs::Species> = f0;
            }
            rulepack::pbs::Parameter::Ability { 0: f0 } => {
                let _: rulepack::pbs::Id<rulepack::pbs::Ability> = f0;
            }
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::pbs::Parameter: Clone
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::ParameterKind) {
        match this {
            rulepack::pbs::ParameterKind::Any => {}
            rulepack::pbs::ParameterKind::None => {}
            rulepack::pbs::ParameterKind::Number => {}
            rulepack::pbs::ParameterKind::Level => {}
            rulepack::pbs::ParameterKind::Text => {}
            rulepack::pbs::ParameterKind::Move => {}
            rulepack::pbs::ParameterKind::Type => {}
            rulepack::pbs::ParameterKind::Item => {}
            rulepack::pbs::ParameterKind::Species => {}
            rulepack::pbs::ParameterKind::Ability => {}
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::pbs::ParameterKind: Clone
            + Copy
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::FacilityList) {
        let rulepack::pbs::FacilityList { trainers: f0, members: f1, challenges: f2, origin: f3, .. } = this;
        let _: String = f0;
        let _: String = f1;
        let _: Vec<String> = f2;
        let _: rulepack::pbs::Origin = f3;
    }
    fn call_span_of(this: &rulepack::pbs::FacilityList, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::FacilityList::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::FacilityList:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::FacilityMember) {
        let rulepack::pbs::FacilityMember {
            species: f0,
            item: f1,
            nature: f2,
            ev_stats: f3,
            moves: f4,
            origin: f5,
            ..
        } = this;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Species>> = f0;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Item>> = f1;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Nature>> = f2;
        let _: Vec<String> = f3;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Move>> = f4;
        let _: rulepack::pbs::Origin = f5;
    }
    fn call_span_of(this: &rulepack::pbs::FacilityMember, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::FacilityMember::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::FacilityMember:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::FacilityTrainer) {
        let rulepack::pbs::FacilityTrainer {
            trainer_type: f0,
            name: f1,
            begin_speech: f2,
            end_speech_win: f3,
            end_speech_lose: f4,
            member_numbers: f5,
            origin: f6,
            ..
        } = this;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::TrainerType>> = f0;
        let _: String = f1;
        let _: String = f2;
        let _: String = f3;
        let _: String = f4;
        let _: Vec<u32> = f5;
        let _: rulepack::pbs::Origin = f6;
    }
    fn call_span_of(this: &rulepack::pbs::FacilityTrainer, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::FacilityTrainer::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::FacilityTrainer:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::BattleUse) {
        let rulepack::pbs::BattleUse { flags: f0, origin: f1, .. } = this;
        let _: Vec<String> = f0;
        let _: rulepack::pbs::Origin = f1;
    }
    fn call_span_of(this: &rulepack::pbs::BattleUse, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::BattleUse::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::BattleUse:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::FieldUse) {
        let rulepack::pbs::FieldUse { teaches_move: f0, lasting: f1, origin: f2, .. } = this;
        let _: bool = f0;
        let _: bool = f1;
        let _: rulepack::pbs::Origin = f2;
    }
    fn call_span_of(this: &rulepack::pbs::FieldUse, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::FieldUse::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::FieldUse:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Item) {
        let rulepack::pbs::Item {
            name: f0,
            name_plural: f1,
            portion_name: f2,
            portion_name_plural: f3,
            pocket: f4,
            price: f5,
            sell_price: f6,
            bp_price: f7,
            field_use: f8,
            battle_use: f9,
            flags: f10,
            consumable: f11,
            show_quantity: f12,
            r#move: f13,
            description: f14,
            origin: f15,
            ..
        } = this;
        let _: String = f0;
        let _: String = f1;
        let _: Option<String> = f2;
        let _: Option<String> = f3;
        let _: u32 = f4;
        let _: u32 = f5;
        let _: u32 = f6;
        let _: u32 = f7;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::FieldUse>> = f8;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::BattleUse>> = f9;
        let _: Vec<String> = f10;
        let _: bool = f11;
        let _: Option<bool> = f12;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Move>> = f13;
        let _: String = f14;
        let _: rulepack::pbs::Origin = f15;
    }
    fn call_span_of(this: &rulepack::pbs::Item, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Item::span_of(this, a1);
    }
    fn call_is_ball(this: &rulepack::pbs::Item, a1: &rulepack::pbs::Data) {
        let _: bool = rulepack::pbs::Item::is_ball(this, a1);
    }
    fn call_has_flag(this: &rulepack::pbs::Item, a1: &str) {
        let _: bool = rulepack::pbs::Item::has_flag(this, a1);
    }
    fn call_flag_argument(this: &rulepack::pbs::Item, a1: &str) {
        let _: Option<&str> = rulepack::pbs::Item::flag_argument(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Item:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Ability) {
        let rulepack::pbs::Ability { name: f0, description: f1, flags: f2, origin: f3, .. } = this;
        let _: String = f0;
        let _: String = f1;
        let _: Vec<String> = f2;
        let _: rulepack::pbs::Origin = f3;
    }
    fn call_span_of(this: &rulepack::pbs::Ability, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Ability::span_of(this, a1);
    }
    fn call_has_flag(this: &rulepack::pbs::Ability, a1: &str) {
        let _: bool = rulepack::pbs::Ability::has_flag(this, a1);
    }
    fn call_flag_argument(this: &rulepack::pbs::Ability, a1: &str) {
        let _: Option<&str> = rulepack::pbs::Ability::flag_argument(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Ability:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Category) {
        let rulepack::pbs::Category { damaging: f0, origin: f1, .. } = this;
        let _: bool = f0;
        let _: rulepack::pbs::Origin = f1;
    }
    fn call_span_of(this: &rulepack::pbs::Category, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Category::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Category:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Matchup) {
        match this {
            rulepack::pbs::Matchup::Neutral => {}
            rulepack::pbs::Matchup::Weak => {}
            rulepack::pbs::Matchup::Resistant => {}
            rulepack::pbs::Matchup::Immune => {}
        }
    }
    fn traits()
    where
        rulepack::pbs::Matchup:
            Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Move) {
        let rulepack::pbs::Move {
            name: f0,
            r#type: f1,
            category: f2,
            power: f3,
            accuracy: f4,
            total_pp: f5,
            target: f6,
            priority: f7,
            function_code: f8,
            flags: f9,
            effect_chance: f10,
            description: f11,
            hidden: f12,
            origin: f13,
            ..
        } = this;
        let _: String = f0;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Type>> = f1;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Category>> = f2;
        let _: u32 = f3;
        let _: u32 = f4;
        let _: u32 = f5;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Target>> = f6;
        let _: i32 = f7;
        let _: String = f8;
        let _: Vec<String> = f9;
        let _: u32 = f10;
        let _: String = f11;
        let _: bool = f12;
        let _: rulepack::pbs::Origin = f13;
    }
    fn call_span_of(this: &rulepack::pbs::Move, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Move::span_of(this, a1);
    }
    fn call_has_flag(this: &rulepack::pbs::Move, a1: &str) {
        let _: bool = rulepack::pbs::Move::has_flag(this, a1);
    }
    fn call_flag_argument(this: &rulepack::pbs::Move, a1: &str) {
        let _: Option<&str> = rulepack::pbs::Move::flag_argument(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Move:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Target) {
        let rulepack::pbs::Target {
            num_targets: f0,
            targets_foe: f1,
            targets_all: f2,
            affects_foe_side: f3,
            long_range: f4,
            flags: f5,
            origin: f6,
            ..
        } = this;
        let _: u32 = f0;
        let _: bool = f1;
        let _: bool = f2;
        let _: bool = f3;
        let _: bool = f4;
        let _: Vec<String> = f5;
        let _: rulepack::pbs::Origin = f6;
    }
    fn call_span_of(this: &rulepack::pbs::Target, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Target::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Target:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Type) {
        let rulepack::pbs::Type {
            name: f0,
            icon_position: f1,
            is_special_type: f2,
            is_pseudo_type: f3,
            weaknesses: f4,
            resistances: f5,
            immunities: f6,
            flags: f7,
            origin: f8,
            ..
        } = this;
        let _: String = f0;
        let _: u32 = f1;
        let _: bool = f2;
        let _: bool = f3;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Type>> = f4;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Type>> = f5;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Type>> = f6;
        let _: Vec<String> = f7;
        let _: rulepack::pbs::Origin = f8;
    }
    fn call_span_of(this: &rulepack::pbs::Type, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Type::span_of(this, a1);
    }
    fn call_matchup(this: &rulepack::pbs::Type, a1: rulepack::pbs::Id<rulepack::pbs::Type>) {
        let _: rulepack::pbs::Matchup = rulepack::pbs::Type::matchup(this, a1);
    }
    fn call_has_flag(this: &rulepack::pbs::Type, a1: &str) {
        let _: bool = rulepack::pbs::Type::has_flag(this, a1);
    }
    fn call_flag_argument(this: &rulepack::pbs::Type, a1: &str) {
        let _: Option<&str> = rulepack::pbs::Type::flag_argument(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Type:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Species) {
        let rulepack::pbs::Species {
            name: f0,
            form_name: f1,
            types: f2,
            base_stats: f3,
            gender_ratio: f4,
            growth_rate: f5,
            base_exp: f6,
            evs: f7,
            catch_rate: f8,
            happiness: f9,
            abilities: f10,
            hidden_abilities: f11,
            moves: f12,
            tutor_moves: f13,
            egg_moves: f14,
            egg_groups: f15,
            hatch_steps: f16,
            incense: f17,
            offspring: f18,
            height: f19,
            weight: f20,
            color: f21,
            shape: f22,
            habitat: f23,
            category: f24,
            pokedex: f25,
            generation: f26,
            flags: f27,
            wild_item_common: f28,
            wild_item_uncommon: f29,
            wild_item_rare: f30,
            evolutions: f31,
            pokedex_form: f32,
            mega_stone: f33,
            mega_move: f34,
            unmega_form: f35,
            mega_message: f36,
            base: f37,
            form: f38,
            evolves_from: f39,
            origin: f40,
            ..
        } = this;
        let _: String = f0;
        let _: Option<String> = f1;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Type>> = f2;
        let _: rulepack::pbs::StatValues = f3;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::GenderRatio>> = f4;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::GrowthRate>> = f5;
        let _: u32 = f6;
        let _: rulepack::pbs::StatValues = f7;
        let _: u32 = f8;
        let _: u32 = f9;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Ability>> = f10;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Ability>> = f11;
        let _: Vec<(i32, rulepack::pbs::Id<rulepack::pbs::Move>)> = f12;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Move>> = f13;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Move>> = f14;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::EggGroup>> = f15;
        let _: u32 = f16;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Item>> = f17;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Species>> = f18;
        let _: u32 = f19;
        let _: u32 = f20;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Color>> = f21;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Shape>> = f22;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Habitat>> = f23;
        let _: String = f24;
        let _: String = f25;
        let _: i32 = f26;
        let _: Vec<String> = f27;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Item>> = f28;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Item>> = f29;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Item>> = f30;
        let _: Vec<rulepack::pbs::Evolution> = f31;
        let _: u32 = f32;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Item>> = f33;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Move>> = f34;
        let _: i32 = f35;
        let _: u32 = f36;
        let _: rulepack::pbs::Id<rulepack::pbs::Species> = f37;
        let _: u32 = f38;
        let _: Option<rulepack::pbs::Evolution> = f39;
        let _: rulepack::pbs::Origin = f40;
    }
    fn call_span_of(this: &rulepack::pbs::Species, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Species::span_of(this, a1);
    }
    fn call_has_flag(this: &rulepack::pbs::Species, a1: &str) {
        let _: bool = rulepack::pbs::Species::has_flag(this, a1);
    }
    fn call_flag_argument(this: &rulepack::pbs::Species, a1: &str) {
        let _: Option<&str> = rulepack::pbs::Species::flag_argument(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Species:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Nature) {
        let rulepack::pbs::Nature { name: f0, stat_changes: f1, origin: f2, .. } = this;
        let _: String = f0;
        let _: Vec<(rulepack::pbs::Id<rulepack::pbs::Stat>, i32)> = f1;
        let _: rulepack::pbs::Origin = f2;
    }
    fn call_span_of(this: &rulepack::pbs::Nature, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Nature::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Nature:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Stat) {
        let rulepack::pbs::Stat {
            name: f0,
            short_name: f1,
            showdown_name: f2,
            main: f3,
            battle: f4,
            pbs_order: f5,
            origin: f6,
            ..
        } = this;
        let _: String = f0;
        let _: String = f1;
        let _: String = f2;
        let _: bool = f3;
        let _: bool = f4;
        let _: Option<u32> = f5;
        let _: rulepack::pbs::Origin = f6;
    }
    fn call_span_of(this: &rulepack::pbs::Stat, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Stat::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Stat:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::StatValues) {
        let rulepack::pbs::StatValues { .. } = this;
    }
    fn call_get(this: &rulepack::pbs::StatValues, a1: rulepack::pbs::Id<rulepack::pbs::Stat>) {
        let _: u32 = rulepack::pbs::StatValues::get(this, a1);
    }
    fn call_total(this: &rulepack::pbs::StatValues) {
        let _: u64 = rulepack::pbs::StatValues::total(this);
    }
    fn traits()
    where
        rulepack::pbs::StatValues: Clone
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Gender) {
        match this {
            rulepack::pbs::Gender::Male => {}
            rulepack::pbs::Gender::Female => {}
            rulepack::pbs::Gender::Unknown => {}
        }
    }
    fn traits()
    where
        rulepack::pbs::Gender: Clone
            + Copy
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::hash::Hash,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::TeamMember) {
        let rulepack::pbs::TeamMember {
            form: f0,
            name: f1,
            moves: f2,
            ability: f3,
            ability_index: f4,
            item: f5,
            gender: f6,
            nature: f7,
            iv: f8,
            ev: f9,
            happiness: f10,
            shiny: f11,
            super_shiny: f12,
            shadow: f13,
            ball: f14,
            species: f15,
            level: f16,
            origin: f17,
            ..
        } = this;
        let _: Option<u32> = f0;
        let _: Option<String> = f1;
        let _: Option<Vec<rulepack::pbs::Id<rulepack::pbs::Move>>> = f2;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Ability>> = f3;
        let _: Option<u32> = f4;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Item>> = f5;
        let _: Option<rulepack::pbs::Gender> = f6;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Nature>> = f7;
        let _: Option<rulepack::pbs::StatValues> = f8;
        let _: Option<rulepack::pbs::StatValues> = f9;
        let _: Option<u32> = f10;
        let _: Option<bool> = f11;
        let _: Option<bool> = f12;
        let _: Option<bool> = f13;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Item>> = f14;
        let _: rulepack::pbs::Id<rulepack::pbs::Species> = f15;
        let _: u32 = f16;
        let _: rulepack::pbs::Origin = f17;
    }
    fn call_span_of(this: &rulepack::pbs::TeamMember, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::TeamMember::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::TeamMember:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Trainer) {
        let rulepack::pbs::Trainer {
            items: f0,
            lose_text: f1,
            trainer_type: f2,
            name: f3,
            version: f4,
            team: f5,
            origin: f6,
            ..
        } = this;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Item>> = f0;
        let _: String = f1;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::TrainerType>> = f2;
        let _: String = f3;
        let _: u32 = f4;
        let _: Vec<rulepack::pbs::TeamMember> = f5;
        let _: rulepack::pbs::Origin = f6;
    }
    fn call_span_of(this: &rulepack::pbs::Trainer, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Trainer::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Trainer:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::TrainerType) {
        let rulepack::pbs::TrainerType {
            name: f0,
            gender: f1,
            base_money: f2,
            skill_level: f3,
            flags: f4,
            intro_bgm: f5,
            battle_bgm: f6,
            victory_bgm: f7,
            poke_ball: f8,
            origin: f9,
            ..
        } = this;
        let _: String = f0;
        let _: rulepack::pbs::Gender = f1;
        let _: u32 = f2;
        let _: u32 = f3;
        let _: Vec<String> = f4;
        let _: Option<String> = f5;
        let _: Option<String> = f6;
        let _: Option<String> = f7;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Item>> = f8;
        let _: rulepack::pbs::Origin = f9;
    }
    fn call_span_of(this: &rulepack::pbs::TrainerType, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::TrainerType::span_of(this, a1);
    }
    fn call_has_flag(this: &rulepack::pbs::TrainerType, a1: &str) {
        let _: bool = rulepack::pbs::TrainerType::has_flag(this, a1);
    }
    fn call_flag_argument(this: &rulepack::pbs::TrainerType, a1: &str) {
        let _: Option<&str> = rulepack::pbs::TrainerType::flag_argument(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::TrainerType:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Color) {
        let rulepack::pbs::Color { name: f0, flags: f1, origin: f2, .. } = this;
        let _: Option<String> = f0;
        let _: Vec<String> = f1;
        let _: rulepack::pbs::Origin = f2;
    }
    fn call_span_of(this: &rulepack::pbs::Color, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Color::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Color:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::EggGroup) {
        let rulepack::pbs::EggGroup { name: f0, flags: f1, origin: f2, .. } = this;
        let _: Option<String> = f0;
        let _: Vec<String> = f1;
        let _: rulepack::pbs::Origin = f2;
    }
    fn call_span_of(this: &rulepack::pbs::EggGroup, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::EggGroup::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::EggGroup:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::EncounterType) {
        let rulepack::pbs::EncounterType {
            step_chance: f0, slot_weights: f1, density: f2, origin: f3, ..
        } = this;
        let _: u32 = f0;
        let _: Vec<u32> = f1;
        let _: Option<u32> = f2;
        let _: rulepack::pbs::Origin = f3;
    }
    fn call_span_of(this: &rulepack::pbs::EncounterType, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::EncounterType::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::EncounterType:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Environment) {
        let rulepack::pbs::Environment { name: f0, flags: f1, origin: f2, .. } = this;
        let _: Option<String> = f0;
        let _: Vec<String> = f1;
        let _: rulepack::pbs::Origin = f2;
    }
    fn call_span_of(this: &rulepack::pbs::Environment, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Environment::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Environment:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::GenderRatio) {
        let rulepack::pbs::GenderRatio {
            name: f0,
            always: f1,
            female_chance: f2,
            out_of: f3,
            origin: f4,
            ..
        } = this;
        let _: Option<String> = f0;
        let _: Option<rulepack::pbs::Gender> = f1;
        let _: Option<u32> = f2;
        let _: u32 = f3;
        let _: rulepack::pbs::Origin = f4;
    }
    fn call_span_of(this: &rulepack::pbs::GenderRatio, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::GenderRatio::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::GenderRatio:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::GrowthRate) {
        let rulepack::pbs::GrowthRate { name: f0, flags: f1, origin: f2, .. } = this;
        let _: Option<String> = f0;
        let _: Vec<String> = f1;
        let _: rulepack::pbs::Origin = f2;
    }
    fn call_span_of(this: &rulepack::pbs::GrowthRate, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::GrowthRate::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::GrowthRate:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Habitat) {
        let rulepack::pbs::Habitat { name: f0, flags: f1, origin: f2, .. } = this;
        let _: Option<String> = f0;
        let _: Vec<String> = f1;
        let _: rulepack::pbs::Origin = f2;
    }
    fn call_span_of(this: &rulepack::pbs::Habitat, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Habitat::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Habitat:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Limits) {
        let rulepack::pbs::Limits {
            max_level: f0,
            max_iv: f1,
            max_ev: f2,
            max_total_ev: f3,
            max_happiness: f4,
            max_moves: f5,
            max_party: f6,
            max_nickname: f7,
            pockets: f8,
            lowest_learnset_level: f9,
            ball_flags: f10,
            lasting_flags: f11,
            default_form_flag: f12,
            plain_function_codes: f13,
            origin: f14,
            ..
        } = this;
        let _: u32 = f0;
        let _: u32 = f1;
        let _: u32 = f2;
        let _: u32 = f3;
        let _: u32 = f4;
        let _: u32 = f5;
        let _: u32 = f6;
        let _: u32 = f7;
        let _: u32 = f8;
        let _: i32 = f9;
        let _: Vec<String> = f10;
        let _: Vec<String> = f11;
        let _: String = f12;
        let _: Vec<String> = f13;
        let _: rulepack::pbs::Origin = f14;
    }
    fn call_span_of(this: &rulepack::pbs::Limits, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Limits::span_of(this, a1);
    }
    fn call_numbers(this: &mut rulepack::pbs::Limits) {
        let _: [(&'static str, &mut u32); 9] = rulepack::pbs::Limits::numbers(this);
    }
    fn traits()
    where
        rulepack::pbs::Limits:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::MapWeather) {
        let rulepack::pbs::MapWeather { name: f0, flags: f1, origin: f2, .. } = this;
        let _: Option<String> = f0;
        let _: Vec<String> = f1;
        let _: rulepack::pbs::Origin = f2;
    }
    fn call_span_of(this: &rulepack::pbs::MapWeather, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::MapWeather::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::MapWeather:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Shape) {
        let rulepack::pbs::Shape { name: f0, flags: f1, origin: f2, .. } = this;
        let _: Option<String> = f0;
        let _: Vec<String> = f1;
        let _: rulepack::pbs::Origin = f2;
    }
    fn call_span_of(this: &rulepack::pbs::Shape, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Shape::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Shape:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Dungeon) {
        let rulepack::pbs::Dungeon {
            dungeon_size: f0,
            cell_size: f1,
            min_room_size: f2,
            max_room_size: f3,
            corridor_width: f4,
            shift_corridors: f5,
            node_layout: f6,
            room_layout: f7,
            room_chance: f8,
            extra_connections: f9,
            floor_patches: f10,
            floor_decorations: f11,
            void_decorations: f12,
            rng_seed: f13,
            flags: f14,
            origin: f15,
            ..
        } = this;
        let _: (u32, u32) = f0;
        let _: (u32, u32) = f1;
        let _: (u32, u32) = f2;
        let _: (u32, u32) = f3;
        let _: u32 = f4;
        let _: bool = f5;
        let _: String = f6;
        let _: String = f7;
        let _: u32 = f8;
        let _: u32 = f9;
        let _: (u32, u32, u32) = f10;
        let _: (u32, u32) = f11;
        let _: (u32, u32) = f12;
        let _: Option<u32> = f13;
        let _: Vec<String> = f14;
        let _: rulepack::pbs::Origin = f15;
    }
    fn call_span_of(this: &rulepack::pbs::Dungeon, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Dungeon::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Dungeon:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::DungeonTileset) {
        let rulepack::pbs::DungeonTileset {
            autotiles: f0,
            tiles: f1,
            snap_to_large_grid: f2,
            large_void_tiles: f3,
            large_wall_tiles: f4,
            large_floor_tiles: f5,
            double_walls: f6,
            floor_patch_under_walls: f7,
            thin_north_wall_offset: f8,
            flags: f9,
            origin: f10,
            ..
        } = this;
        let _: Vec<(u32, String)> = f0;
        let _: Vec<(u32, String)> = f1;
        let _: bool = f2;
        let _: bool = f3;
        let _: bool = f4;
        let _: bool = f5;
        let _: bool = f6;
        let _: bool = f7;
        let _: i32 = f8;
        let _: Vec<String> = f9;
        let _: rulepack::pbs::Origin = f10;
    }
    fn call_span_of(this: &rulepack::pbs::DungeonTileset, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::DungeonTileset::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::DungeonTileset:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::MapConnection) {
        let rulepack::pbs::MapConnection { from: f0, to: f1, origin: f2, .. } = this;
        let _: (u32, String, i32) = f0;
        let _: (u32, String, i32) = f1;
        let _: rulepack::pbs::Origin = f2;
    }
    fn call_span_of(this: &rulepack::pbs::MapConnection, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::MapConnection::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::MapConnection:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::MapMetadata) {
        let rulepack::pbs::MapMetadata {
            name: f0,
            outdoor: f1,
            show_area: f2,
            bicycle: f3,
            bicycle_always: f4,
            healing_spot: f5,
            weather: f6,
            map_position: f7,
            underwater_map: f8,
            dark_map: f9,
            safari_map: f10,
            snap_edges: f11,
            still_reflections: f12,
            dungeon: f13,
            battle_back: f14,
            wild_battle_bgm: f15,
            trainer_battle_bgm: f16,
            wild_victory_bgm: f17,
            trainer_victory_bgm: f18,
            wild_capture_me: f19,
            map_size: f20,
            environment: f21,
            flags: f22,
            origin: f23,
            ..
        } = this;
        let _: Option<String> = f0;
        let _: Option<bool> = f1;
        let _: Option<bool> = f2;
        let _: Option<bool> = f3;
        let _: Option<bool> = f4;
        let _: Option<(u32, u32, u32)> = f5;
        let _: Option<(rulepack::pbs::Id<rulepack::pbs::MapWeather>, u32)> = f6;
        let _: Option<(u32, u32, u32)> = f7;
        let _: Option<u32> = f8;
        let _: Option<bool> = f9;
        let _: Option<bool> = f10;
        let _: Option<bool> = f11;
        let _: Option<bool> = f12;
        let _: Option<bool> = f13;
        let _: Option<String> = f14;
        let _: Option<String> = f15;
        let _: Option<String> = f16;
        let _: Option<String> = f17;
        let _: Option<String> = f18;
        let _: Option<String> = f19;
        let _: Option<(u32, String)> = f20;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Environment>> = f21;
        let _: Vec<String> = f22;
        let _: rulepack::pbs::Origin = f23;
    }
    fn call_span_of(this: &rulepack::pbs::MapMetadata, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::MapMetadata::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::MapMetadata:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    use rulepack::pbs::MapPoint as _;
};

const _: () = {
    fn shape(this: rulepack::pbs::Metadata) {
        let rulepack::pbs::Metadata {
            home: f0,
            start_money: f1,
            start_item_storage: f2,
            storage_creator: f3,
            wild_battle_bgm: f4,
            trainer_battle_bgm: f5,
            wild_victory_bgm: f6,
            trainer_victory_bgm: f7,
            wild_capture_me: f8,
            water_bgm: f9,
            bicycle_bgm: f10,
            trainer_type: f11,
            walk_charset: f12,
            run_charset: f13,
            cycle_charset: f14,
            water_charset: f15,
            underwater_charset: f16,
            fish_charset: f17,
            water_fish_charset: f18,
            origin: f19,
            ..
        } = this;
        let _: Option<(u32, u32, u32, u32)> = f0;
        let _: Option<u32> = f1;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Item>> = f2;
        let _: Option<String> = f3;
        let _: Option<String> = f4;
        let _: Option<String> = f5;
        let _: Option<String> = f6;
        let _: Option<String> = f7;
        let _: Option<String> = f8;
        let _: Option<String> = f9;
        let _: Option<String> = f10;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::TrainerType>> = f11;
        let _: Option<String> = f12;
        let _: Option<String> = f13;
        let _: Option<String> = f14;
        let _: Option<String> = f15;
        let _: Option<String> = f16;
        let _: Option<String> = f17;
        let _: Option<String> = f18;
        let _: rulepack::pbs::Origin = f19;
    }
    fn call_span_of(this: &rulepack::pbs::Metadata, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Metadata::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Metadata:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::PhoneMessages) {
        let rulepack::pbs::PhoneMessages {
            intro: f0,
            intro_morning: f1,
            intro_afternoon: f2,
            intro_evening: f3,
            body: f4,
            body1: f5,
            body2: f6,
            battle_request: f7,
            battle_remind: f8,
            end: f9,
            origin: f10,
            ..
        } = this;
        let _: Vec<String> = f0;
        let _: Vec<String> = f1;
        let _: Vec<String> = f2;
        let _: Vec<String> = f3;
        let _: Vec<String> = f4;
        let _: Vec<String> = f5;
        let _: Vec<String> = f6;
        let _: Vec<String> = f7;
        let _: Vec<String> = f8;
        let _: Vec<String> = f9;
        let _: rulepack::pbs::Origin = f10;
    }
    fn call_span_of(this: &rulepack::pbs::PhoneMessages, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::PhoneMessages::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::PhoneMessages:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::TownMap) {
        let rulepack::pbs::TownMap { name: f0, filename: f1, points: f2, flags: f3, origin: f4, .. } = this;
        let _: String = f0;
        let _: String = f1;
        let _: Vec<rulepack::pbs::MapPoint> = f2;
        let _: Vec<String> = f3;
        let _: rulepack::pbs::Origin = f4;
    }
    fn call_span_of(this: &rulepack::pbs::TownMap, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::TownMap::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::TownMap:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::ArmorType) {
        let rulepack::pbs::ArmorType { name: f0, description: f1, flags: f2, origin: f3, .. } = this;
        let _: String = f0;
        let _: String = f1;
        let _: Vec<String> = f2;
        let _: rulepack::pbs::Origin = f3;
    }
    fn call_span_of(this: &rulepack::pbs::ArmorType, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::ArmorType::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::ArmorType:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::AttackType) {
        let rulepack::pbs::AttackType {
            name: f0,
            description: f1,
            default: f2,
            flags: f3,
            cells: f4,
            origin: f5,
            ..
        } = this;
        let _: String = f0;
        let _: String = f1;
        let _: Option<f64> = f2;
        let _: Vec<String> = f3;
        let _: indexmap::IndexMap<rulepack::pbs::Id<rulepack::pbs::ArmorType>, (f64, rulepack::pbs::Span)> =
            f4;
        let _: rulepack::pbs::Origin = f5;
    }
    fn call_span_of(this: &rulepack::pbs::AttackType, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::AttackType::span_of(this, a1);
    }
    fn call_percent(this: &rulepack::pbs::AttackType, a1: rulepack::pbs::Id<rulepack::pbs::ArmorType>) {
        let _: Option<f64> = rulepack::pbs::AttackType::percent(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::AttackType:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Troop) {
        let rulepack::pbs::Troop {
            name: f0,
            description: f1,
            hit_points: f2,
            damage: f3,
            attack_rate: f4,
            range: f5,
            cost: f6,
            attack_type: f7,
            armor_type: f8,
            armor_points: f9,
            magic_resistance: f10,
            reach: f11,
            abilities: f12,
            flags: f13,
            move_speed: f14,
            flies: f15,
            building: f16,
            origin: f17,
            ..
        } = this;
        let _: String = f0;
        let _: String = f1;
        let _: f64 = f2;
        let _: f64 = f3;
        let _: f64 = f4;
        let _: f64 = f5;
        let _: u32 = f6;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::AttackType>> = f7;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::ArmorType>> = f8;
        let _: i32 = f9;
        let _: f64 = f10;
        let _: Vec<String> = f11;
        let _: Vec<String> = f12;
        let _: Vec<String> = f13;
        let _: f64 = f14;
        let _: bool = f15;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::Building>> = f16;
        let _: rulepack::pbs::Origin = f17;
    }
    fn call_span_of(this: &rulepack::pbs::Troop, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Troop::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Troop: Clone
            + Default
            + From<&'static rulepack::pbs::Building>
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Building) {
        let rulepack::pbs::Building {
            name: f0,
            description: f1,
            hit_points: f2,
            damage: f3,
            attack_rate: f4,
            range: f5,
            cost: f6,
            attack_type: f7,
            armor_type: f8,
            armor_points: f9,
            magic_resistance: f10,
            reach: f11,
            abilities: f12,
            flags: f13,
            origin: f14,
            ..
        } = this;
        let _: String = f0;
        let _: String = f1;
        let _: f64 = f2;
        let _: f64 = f3;
        let _: f64 = f4;
        let _: f64 = f5;
        let _: u32 = f6;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::AttackType>> = f7;
        let _: Option<rulepack::pbs::Id<rulepack::pbs::ArmorType>> = f8;
        let _: i32 = f9;
        let _: f64 = f10;
        let _: Vec<String> = f11;
        let _: Vec<String> = f12;
        let _: Vec<String> = f13;
        let _: rulepack::pbs::Origin = f14;
    }
    fn call_span_of(this: &rulepack::pbs::Building, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Building::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Building:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::pbs::Faction) {
        let rulepack::pbs::Faction {
            name: f0,
            description: f1,
            buildings: f2,
            troops: f3,
            flags: f4,
            origin: f5,
            ..
        } = this;
        let _: String = f0;
        let _: String = f1;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Building>> = f2;
        let _: Vec<rulepack::pbs::Id<rulepack::pbs::Troop>> = f3;
        let _: Vec<String> = f4;
        let _: rulepack::pbs::Origin = f5;
    }
    fn call_span_of(this: &rulepack::pbs::Faction, a1: &str) {
        let _: rulepack::pbs::Span = rulepack::pbs::Faction::span_of(this, a1);
    }
    fn traits()
    where
        rulepack::pbs::Faction:
            Clone + Default + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};
