//! Uses all of `rulepack`. Written by `.ci/pin_api.py`; do not edit.

const _: () = {
    fn call_finding_json(
        a0: &rulepack::pbs::Diagnostic,
        a1: &rulepack::pbs::Sources,
        a2: rulepack::pbs::Lang,
    ) {
        let _: serde_json::Value = rulepack::check::formats::finding_json(a0, a1, a2);
    }
};

const _: () = {
    fn call_json(a0: &rulepack::check::Report, a1: &rulepack::Pack, a2: rulepack::pbs::Lang) {
        let _: serde_json::Value = rulepack::check::formats::json(a0, a1, a2);
    }
};

const _: () = {
    fn call_repository_root(a0: &rulepack::Pack) {
        let _: std::path::PathBuf = rulepack::check::formats::repository_root(a0);
    }
};

const _: () = {
    fn call_github(
        a0: &rulepack::check::Report,
        a1: &rulepack::Pack,
        a2: &std::path::Path,
        a3: rulepack::pbs::Lang,
    ) {
        let _: String = rulepack::check::formats::github(a0, a1, a2, a3);
    }
};

const _: () = {
    fn call_sarif(
        a0: &rulepack::check::Report,
        a1: &rulepack::Pack,
        a2: &std::path::Path,
        a3: rulepack::pbs::Lang,
    ) {
        let _: serde_json::Value = rulepack::check::formats::sarif(a0, a1, a2, a3);
    }
};

const _: () = {
    fn read_baseline_format() {
        let _: u32 = rulepack::check::BASELINE_FORMAT;
    }
};

const _: () = {
    fn shape(this: rulepack::check::Baseline) {
        let rulepack::check::Baseline { .. } = this;
    }
    fn call_of(a0: &rulepack::check::Report, a1: &rulepack::Pack) {
        let _: rulepack::check::Baseline = rulepack::check::Baseline::of(a0, a1);
    }
    fn call_len(this: &rulepack::check::Baseline) {
        let _: usize = rulepack::check::Baseline::len(this);
    }
    fn call_is_empty(this: &rulepack::check::Baseline) {
        let _: bool = rulepack::check::Baseline::is_empty(this);
    }
    fn call_read(a0: &std::path::Path) {
        let _: Result<rulepack::check::Baseline, rulepack::check::CheckError> =
            rulepack::check::Baseline::read(a0);
    }
    fn call_write(this: &rulepack::check::Baseline, a1: &std::path::Path) {
        let _: Result<(), rulepack::check::CheckError> = rulepack::check::Baseline::write(this, a1);
    }
    fn traits()
    where
        rulepack::check::Baseline: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn call_checks() {
        let _: &'static std::collections::BTreeMap<&'static str, rulepack::pbs::Text> =
            rulepack::check::checks();
    }
};

const _: () = {
    fn call_explain(a0: &str) {
        let _: Result<(&'static str, &'static rulepack::pbs::Text), rulepack::pbs::Text> =
            rulepack::check::explain(a0);
    }
};

const _: () = {
    fn read_config_file() {
        let _: &str = rulepack::check::CONFIG_FILE;
    }
};

const _: () = {
    fn read_config_format() {
        let _: u32 = rulepack::check::CONFIG_FORMAT;
    }
};

const _: () = {
    fn shape(this: rulepack::check::Config) {
        let rulepack::check::Config { .. } = this;
    }
    fn traits()
    where
        rulepack::check::Config: Clone + Default + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::check::Change) {
        let rulepack::check::Change { path: f0, edits: f1, .. } = this;
        let _: std::path::PathBuf = f0;
        let _: usize = f1;
    }
    fn call_diff(this: &rulepack::check::Change) {
        let _: String = rulepack::check::Change::diff(this);
    }
    fn call_write(this: &rulepack::check::Change) {
        let _: Result<(), rulepack::check::CheckError> = rulepack::check::Change::write(this);
    }
    fn traits()
    where
        rulepack::check::Change: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::check::Repairs) {
        let rulepack::check::Repairs { changes: f0, skipped: f1, .. } = this;
        let _: Vec<rulepack::check::Change> = f0;
        let _: Vec<std::path::PathBuf> = f1;
    }
    fn call_edits(this: &rulepack::check::Repairs) {
        let _: usize = rulepack::check::Repairs::edits(this);
    }
    fn traits()
    where
        rulepack::check::Repairs: Clone + Default + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn call_repairs(a0: &rulepack::check::Report, a1: &rulepack::Pack) {
        let _: rulepack::check::Repairs = rulepack::check::repairs(a0, a1);
    }
};

const _: () = {
    fn shape(this: rulepack::check::Stamp) {
        let rulepack::check::Stamp { .. } = this;
    }
    fn call_take(a0: &[std::path::PathBuf]) {
        let _: rulepack::check::Stamp = rulepack::check::Stamp::take(a0);
    }
    fn traits()
    where
        rulepack::check::Stamp: Clone + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::check::CheckError) {
        let rulepack::check::CheckError { 0: f0 } = this;
        let _: rulepack::pbs::Text = f0;
    }
    fn traits()
    where
        rulepack::check::CheckError: Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::check::Options) {
        let rulepack::check::Options { baseline: f0, built_in: f1, extra: f2, .. } = this;
        let _: Option<rulepack::check::Baseline> = f0;
        let _: bool = f1;
        let _: Vec<rulepack::pbs::Diagnostic> = f2;
    }
    fn traits()
    where
        rulepack::check::Options: Clone + Default + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::check::Report) {
        let rulepack::check::Report {
            findings: f0,
            ignored: f1,
            in_baseline: f2,
            gone_from_baseline: f3,
            built_in: f4,
            ..
        } = this;
        let _: Vec<rulepack::pbs::Diagnostic> = f0;
        let _: usize = f1;
        let _: usize = f2;
        let _: usize = f3;
        let _: usize = f4;
    }
    fn call_count(this: &rulepack::check::Report, a1: rulepack::pbs::Severity) {
        let _: usize = rulepack::check::Report::count(this, a1);
    }
    fn traits()
    where
        rulepack::check::Report: Clone + Default + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn call_check(a0: &rulepack::Pack, a1: &rulepack::check::Options) {
        let _: rulepack::check::Report = rulepack::check::check(a0, a1);
    }
};

const _: () = {
    fn shape(this: rulepack::inspect::Difference) {
        let rulepack::inspect::Difference { table: f0, id: f1, status: f2, fields: f3, .. } = this;
        let _: &'static str = f0;
        let _: String = f1;
        let _: rulepack::inspect::Status = f2;
        let _: Vec<rulepack::inspect::FieldChange> = f3;
    }
    fn traits()
    where
        rulepack::inspect::Difference: Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::inspect::FieldChange) {
        let rulepack::inspect::FieldChange { key: f0, old: f1, new: f2, .. } = this;
        let _: String = f0;
        let _: serde_json::Value = f1;
        let _: serde_json::Value = f2;
    }
    fn call_items(this: &rulepack::inspect::FieldChange) {
        let _: Option<[Vec<&serde_json::Value>; 2]> = rulepack::inspect::FieldChange::items(this);
    }
    fn traits()
    where
        rulepack::inspect::FieldChange: Clone + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::inspect::Status) {
        match this {
            rulepack::inspect::Status::Added => {}
            rulepack::inspect::Status::Removed => {}
            rulepack::inspect::Status::Changed => {}
        }
    }
    fn traits()
    where
        rulepack::inspect::Status:
            Clone + Copy + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn call_diff(a0: &rulepack::Pack, a1: &rulepack::Pack) {
        let _: Vec<rulepack::inspect::Difference> = rulepack::inspect::diff(a0, a1);
    }
};

const _: () = {
    fn call_table(a0: &str) {
        let _: Result<&'static str, rulepack::pbs::Text> = rulepack::inspect::table(a0);
    }
};

const _: () = {
    fn call_record(a0: &rulepack::pbs::Data, a1: &str, a2: &str) {
        let _: Result<(&'static str, rulepack::pbs::RecordView), rulepack::pbs::Text> =
            rulepack::inspect::record(a0, a1, a2);
    }
};

const _: () = {
    fn call_is_blank(a0: &serde_json::Value) {
        let _: bool = rulepack::inspect::is_blank(a0);
    }
};

const _: () = {
    fn call_plain(a0: &serde_json::Value) {
        let _: String = rulepack::inspect::plain(a0);
    }
};

const _: () = {
    fn call_list_item(a0: &serde_json::Value) {
        let _: String = rulepack::inspect::list_item(a0);
    }
};

const _: () = {
    fn shape(this: rulepack::lab::showdown::NamedTeam) {
        let rulepack::lab::showdown::NamedTeam { name: f0, team: f1, .. } = this;
        let _: Option<String> = f0;
        let _: rulepack::rules::battle::Team = f1;
    }
    fn traits()
    where
        rulepack::lab::showdown::NamedTeam: Clone + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::lab::showdown::TeamError) {
        let rulepack::lab::showdown::TeamError { line: f0, reason: f1, .. } = this;
        let _: usize = f0;
        let _: rulepack::pbs::Text = f1;
    }
    fn traits()
    where
        rulepack::lab::showdown::TeamError:
            Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display,
    {
    }
};

const _: () = {
    fn call_read(a0: &str, a1: &rulepack::pbs::Data) {
        let _: Result<Vec<rulepack::lab::showdown::NamedTeam>, rulepack::lab::showdown::TeamError> =
            rulepack::lab::showdown::read(a0, a1);
    }
};

const _: () = {
    fn shape(this: rulepack::lab::Change) {
        let rulepack::lab::Change { before: f0, after: f1, better: f2, worse: f3, beyond_noise: f4, .. } =
            this;
        let _: rulepack::lab::Tally = f0;
        let _: rulepack::lab::Tally = f1;
        let _: u64 = f2;
        let _: u64 = f3;
        let _: bool = f4;
    }
    fn call_reversed(this: rulepack::lab::Change) {
        let _: rulepack::lab::Change = rulepack::lab::Change::reversed(this);
    }
    fn call_gain(this: &rulepack::lab::Change) {
        let _: f64 = rulepack::lab::Change::gain(this);
    }
    fn call_is_felt(this: &rulepack::lab::Change) {
        let _: bool = rulepack::lab::Change::is_felt(this);
    }
    fn call_p_value(this: &rulepack::lab::Change) {
        let _: f64 = rulepack::lab::Change::p_value(this);
    }
    fn traits()
    where
        rulepack::lab::Change: Clone
            + Copy
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + std::fmt::Debug
            + std::ops::AddAssign,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::lab::Rating) {
        let rulepack::lab::Rating { points: f0, margin: f1, .. } = this;
        let _: i32 = f0;
        let _: i32 = f1;
    }
    fn traits()
    where
        rulepack::lab::Rating:
            Clone + Copy + Eq + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::lab::Lab) {
        let rulepack::lab::Lab { .. } = this;
    }
    fn call_new(a0: rulepack::rules::battle::Simulator, a1: usize) {
        let _: rulepack::lab::Lab = rulepack::lab::Lab::new(a0, a1);
    }
    fn call_suited_to(
        a0: std::sync::Arc<rulepack::rules::Rules>,
        a1: &rulepack::lab::Plan,
        a2: u64,
        a3: usize,
    ) {
        let _: rulepack::lab::Lab = rulepack::lab::Lab::suited_to(a0, a1, a2, a3);
    }
    fn call_is_native(this: &rulepack::lab::Lab) {
        let _: bool = rulepack::lab::Lab::is_native(this);
    }
    fn call_run(
        this: &rulepack::lab::Lab,
        a1: &[rulepack::rules::battle::Pairing],
        a2: &rulepack::lab::Plan,
        a3: std::ops::Range<u64>,
        a4: impl Fn(u64) + Sync,
    ) {
        let _: rulepack::lab::Run = rulepack::lab::Lab::run(this, a1, a2, a3, a4);
    }
    fn traits()
    where
        rulepack::lab::Lab: Clone + Send + Sync,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::lab::Plan) {
        let rulepack::lab::Plan { seed: f0, policies: f1, mirror: f2, .. } = this;
        let _: u64 = f0;
        let _: [rulepack::rules::battle::Policy; 2] = f1;
        let _: bool = f2;
    }
    fn call_new(a0: u64, a1: [rulepack::rules::battle::Policy; 2]) {
        let _: rulepack::lab::Plan = rulepack::lab::Plan::new(a0, a1);
    }
    fn call_battle(this: &rulepack::lab::Plan, a1: u64, a2: usize) {
        let _: (usize, [rulepack::rules::battle::Policy; 2]) = rulepack::lab::Plan::battle(this, a1, a2);
    }
    fn traits()
    where
        rulepack::lab::Plan: Clone
            + Copy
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
    fn shape(this: rulepack::lab::Run) {
        let rulepack::lab::Run { tally: f0, examples: f1, stopped: f2, .. } = this;
        let _: rulepack::lab::Tally = f0;
        let _: [Option<u64>; 3] = f1;
        let _: Option<rulepack::lab::Stopped> = f2;
    }
    fn call_merge(this: &mut rulepack::lab::Run, a1: rulepack::lab::Run) {
        let _: () = rulepack::lab::Run::merge(this, a1);
    }
    fn traits()
    where
        rulepack::lab::Run: Clone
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
    fn shape(this: rulepack::lab::Stopped) {
        let rulepack::lab::Stopped { count: f0, battle: f1, reason: f2, .. } = this;
        let _: u64 = f0;
        let _: u64 = f1;
        let _: rulepack::pbs::Text = f2;
    }
    fn traits()
    where
        rulepack::lab::Stopped: Clone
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
    fn shape(this: rulepack::lab::Shard) {
        let rulepack::lab::Shard { .. } = this;
    }
    fn call_new(a0: u32, a1: u32) {
        let _: Option<rulepack::lab::Shard> = rulepack::lab::Shard::new(a0, a1);
    }
    fn call_index(this: rulepack::lab::Shard) {
        let _: u32 = rulepack::lab::Shard::index(this);
    }
    fn call_count(this: rulepack::lab::Shard) {
        let _: u32 = rulepack::lab::Shard::count(this);
    }
    fn call_numbers(this: rulepack::lab::Shard, a1: u64) {
        let _: std::ops::Range<u64> = rulepack::lab::Shard::numbers(this, a1);
    }
    fn traits()
    where
        rulepack::lab::Shard: Clone
            + Copy
            + Eq
            + PartialEq
            + Send
            + Sync
            + TryFrom<String>
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::str::FromStr,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::lab::Tally) {
        let rulepack::lab::Tally { battles: f0, rounds: f1, wins: f2, draws: f3, .. } = this;
        let _: u64 = f0;
        let _: u64 = f1;
        let _: [u64; 2] = f2;
        let _: u64 = f3;
    }
    fn call_of(a0: rulepack::rules::battle::Record) {
        let _: rulepack::lab::Tally = rulepack::lab::Tally::of(a0);
    }
    fn call_reversed(this: rulepack::lab::Tally) {
        let _: rulepack::lab::Tally = rulepack::lab::Tally::reversed(this);
    }
    fn call_win_rate(this: &rulepack::lab::Tally, a1: usize) {
        let _: f64 = rulepack::lab::Tally::win_rate(this, a1);
    }
    fn call_score(this: &rulepack::lab::Tally) {
        let _: f64 = rulepack::lab::Tally::score(this);
    }
    fn call_interval(this: &rulepack::lab::Tally, a1: usize) {
        let _: [f64; 2] = rulepack::lab::Tally::interval(this, a1);
    }
    fn traits()
    where
        rulepack::lab::Tally: Clone
            + Copy
            + Default
            + Eq
            + PartialEq
            + Send
            + Sync
            + serde::Serialize
            + serde::de::DeserializeOwned
            + std::fmt::Debug
            + std::ops::AddAssign,
    {
    }
};

const _: () = {
    fn shape<'a>(this: rulepack::lab::Edition<'a>) {
        let rulepack::lab::Edition { .. } = this;
    }
    fn call_new<'a>(a0: &'a rulepack::lab::Lab, a1: &'a [(&'a str, &'a rulepack::rules::battle::Team)]) {
        let _: rulepack::lab::Edition<'a> = rulepack::lab::Edition::new(a0, a1);
    }
};

const _: () = {
    fn shape(this: rulepack::lab::Match) {
        let rulepack::lab::Match { teams: f0, seed: f1, run: f2, change: f3, .. } = this;
        let _: [usize; 2] = f0;
        let _: u64 = f1;
        let _: rulepack::lab::Run = f2;
        let _: Option<rulepack::lab::Change> = f3;
    }
    fn traits()
    where
        rulepack::lab::Match: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::lab::Standing) {
        let rulepack::lab::Standing { rating: f0, tally: f1, change: f2, .. } = this;
        let _: rulepack::lab::Rating = f0;
        let _: rulepack::lab::Tally = f1;
        let _: Option<rulepack::lab::Change> = f2;
    }
    fn traits()
    where
        rulepack::lab::Standing: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::lab::Tournament) {
        let rulepack::lab::Tournament { standings: f0, matches: f1, .. } = this;
        let _: Vec<rulepack::lab::Standing> = f0;
        let _: Vec<rulepack::lab::Match> = f1;
    }
    fn call_play(
        a0: rulepack::lab::Edition<'_>,
        a1: Option<rulepack::lab::Edition<'_>>,
        a2: (rulepack::rules::battle::Policy, u64, u64),
        a3: impl Fn([&rulepack::rules::battle::Team; 2]) -> rulepack::rules::battle::Setup + Sync,
        a4: impl Fn() + Sync,
    ) {
        let _: rulepack::lab::Tournament = rulepack::lab::Tournament::play(a0, a1, a2, a3, a4);
    }
    fn traits()
    where
        rulepack::lab::Tournament: Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::protocol::day_care::Settings) {
        let rulepack::protocol::day_care::Settings { .. } = this;
    }
    fn call_apply(
        this: &rulepack::protocol::day_care::Settings,
        a1: &mut rulepack::rules::breeding::DayCare,
    ) {
        let _: () = rulepack::protocol::day_care::Settings::apply(this, a1);
    }
    fn traits()
    where
        rulepack::protocol::day_care::Settings:
            Clone + Default + Send + Sync + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::protocol::day_care::Action) {
        match this {
            rulepack::protocol::day_care::Action::Join { 0: f0 } => {
                let _: Box<rulepack::rules::breeding::Creature> = f0;
            }
            rulepack::protocol::day_care::Action::Release { 0: f0 } => {
                let _: usize = f0;
            }
            rulepack::protocol::day_care::Action::Deposit { 0: f0 } => {
                let _: usize = f0;
            }
            rulepack::protocol::day_care::Action::Withdraw { 0: f0 } => {
                let _: usize = f0;
            }
            rulepack::protocol::day_care::Action::Walk { 0: f0 } => {
                let _: u64 = f0;
            }
            rulepack::protocol::day_care::Action::Collect => {}
            rulepack::protocol::day_care::Action::Player { 0: f0 } => {
                let _: rulepack::rules::breeding::Player = f0;
            }
            _ => {}
        }
    }
    fn call_apply(this: &rulepack::protocol::day_care::Action, a1: &mut rulepack::rules::breeding::DayCare) {
        let _: Result<
            Vec<rulepack::rules::breeding::DayCareEvent>,
            rulepack::rules::breeding::BreedingError,
        > = rulepack::protocol::day_care::Action::apply(this, a1);
    }
    fn traits()
    where
        rulepack::protocol::day_care::Action:
            Clone + Send + Sync + serde::de::DeserializeOwned + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn call_event_json(a0: &rulepack::rules::breeding::DayCareEvent, a1: rulepack::pbs::Lang) {
        let _: serde_json::Value = rulepack::protocol::day_care::event_json(a0, a1);
    }
};

const _: () = {
    fn call_state_json(a0: &rulepack::rules::breeding::DayCare, a1: Vec<serde_json::Value>) {
        let _: serde_json::Value = rulepack::protocol::day_care::state_json(a0, a1);
    }
};

const _: () = {
    fn call_battle_events(
        a0: &rulepack::rules::battle::Battle,
        a1: &[rulepack::rules::battle::Event],
        a2: rulepack::pbs::Lang,
    ) {
        let _: serde_json::Value = rulepack::protocol::battle_events(a0, a1, a2);
    }
};

const _: () = {
    fn shape(this: rulepack::protocol::ErrorCode) {
        match this {
            rulepack::protocol::ErrorCode::BadJson => {}
            rulepack::protocol::ErrorCode::BadRequest => {}
            rulepack::protocol::ErrorCode::UnknownOp => {}
            rulepack::protocol::ErrorCode::UnsupportedProtocol => {}
            rulepack::protocol::ErrorCode::BadHandle => {}
            rulepack::protocol::ErrorCode::LoadFailed => {}
            rulepack::protocol::ErrorCode::PackErrors => {}
            rulepack::protocol::ErrorCode::InvalidInput => {}
            rulepack::protocol::ErrorCode::IllegalChoice => {}
            rulepack::protocol::ErrorCode::OutOfTurn => {}
            rulepack::protocol::ErrorCode::RuleFault => {}
            rulepack::protocol::ErrorCode::BadSave => {}
            rulepack::protocol::ErrorCode::DayCareFull => {}
            rulepack::protocol::ErrorCode::PartyFull => {}
            rulepack::protocol::ErrorCode::NoEgg => {}
            rulepack::protocol::ErrorCode::IsEgg => {}
            rulepack::protocol::ErrorCode::NoTroopRules => {}
            rulepack::protocol::ErrorCode::Internal => {}
            _ => {}
        }
    }
    fn traits()
    where
        rulepack::protocol::ErrorCode: Clone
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
    fn read_max_request_bytes() {
        let _: usize = rulepack::protocol::MAX_REQUEST_BYTES;
    }
};

const _: () = {
    fn read_version() {
        let _: u32 = rulepack::protocol::VERSION;
    }
};

const _: () = {
    fn shape(this: rulepack::protocol::Server) {
        let rulepack::protocol::Server { .. } = this;
    }
    fn call_new() {
        let _: rulepack::protocol::Server = rulepack::protocol::Server::new();
    }
    fn call_with(a0: rulepack::Loader, a1: rulepack::pbs::Lang) {
        let _: rulepack::protocol::Server = rulepack::protocol::Server::with(a0, a1);
    }
    fn call_answer(this: &mut rulepack::protocol::Server, a1: &[u8]) {
        let _: String = rulepack::protocol::Server::answer(this, a1);
    }
    fn traits()
    where
        rulepack::protocol::Server: Default + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn call_refusal(a0: rulepack::protocol::ErrorCode, a1: rulepack::pbs::Text, a2: rulepack::pbs::Lang) {
        let _: String = rulepack::protocol::refusal(a0, a1, a2);
    }
};

const _: () = {
    fn call_read_creature(a0: &str, a1: &rulepack::pbs::Data) {
        let _: Result<rulepack::rules::battle::Creature, rulepack::pbs::Text> =
            rulepack::scenario::read_creature(a0, a1);
    }
};

const _: () = {
    fn read_scenario_format() {
        let _: u32 = rulepack::scenario::SCENARIO_FORMAT;
    }
};

const _: () = {
    fn call_read(a0: &rulepack::pbs::Sources, a1: rulepack::pbs::FileId, a2: &rulepack::pbs::Data) {
        let _: (Vec<rulepack::scenario::Scenario>, Vec<rulepack::pbs::Diagnostic>) =
            rulepack::scenario::read(a0, a1, a2);
    }
};

const _: () = {
    fn call_read_noting(
        a0: &rulepack::pbs::Sources,
        a1: rulepack::pbs::FileId,
        a2: &rulepack::pbs::Data,
        a3: Option<&rulepack::rules::Rules>,
        a4: &rulepack::pbs::MentionLog,
    ) {
        let _: (Vec<rulepack::scenario::Scenario>, Vec<rulepack::pbs::Diagnostic>) =
            rulepack::scenario::read_noting(a0, a1, a2, a3, a4);
    }
};

const _: () = {
    fn read_syntax() {
        let _: &str = rulepack::scenario::SYNTAX;
    }
};

const _: () = {
    fn read_failed() {
        let _: &str = rulepack::scenario::FAILED;
    }
};

const _: () = {
    fn shape(this: rulepack::scenario::Scenario) {
        let rulepack::scenario::Scenario { title: f0, span: f1, setup: f2, .. } = this;
        let _: String = f0;
        let _: rulepack::pbs::Span = f1;
        let _: rulepack::rules::battle::Setup = f2;
    }
    fn call_play(
        this: &rulepack::scenario::Scenario,
        a1: &std::sync::Arc<rulepack::rules::Rules>,
        a2: rulepack::lang::Mode,
    ) {
        let _: rulepack::scenario::Verdict = rulepack::scenario::Scenario::play(this, a1, a2);
    }
    fn traits()
    where
        rulepack::scenario::Scenario: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::scenario::Verdict) {
        let rulepack::scenario::Verdict { failures: f0, battle: f1, rounds: f2, .. } = this;
        let _: Vec<rulepack::pbs::Diagnostic> = f0;
        let _: Option<rulepack::rules::battle::Battle> = f1;
        let _: Vec<Vec<rulepack::rules::battle::Event>> = f2;
    }
    fn traits()
    where
        rulepack::scenario::Verdict: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn call_id(a0: &rulepack::pbs::Data, a1: rulepack::pbs::Id<rulepack::pbs::Trainer>) {
        let _: &str = rulepack::trainers::id(a0, a1);
    }
};

const _: () = {
    fn call_name(a0: &rulepack::pbs::Data, a1: rulepack::pbs::Id<rulepack::pbs::Trainer>) {
        let _: String = rulepack::trainers::name(a0, a1);
    }
};

const _: () = {
    fn call_none() {
        let _: rulepack::pbs::Text = rulepack::trainers::none();
    }
};

const _: () = {
    fn call_plain(a0: &str) {
        let _: String = rulepack::trainers::plain(a0);
    }
};

const _: () = {
    fn call_find(a0: &rulepack::pbs::Data, a1: &str) {
        let _: Result<rulepack::pbs::Id<rulepack::pbs::Trainer>, rulepack::pbs::Text> =
            rulepack::trainers::find(a0, a1);
    }
};

const _: () = {
    fn read_default_rules() {
        let _: &str = rulepack::DEFAULT_RULES;
    }
};

const _: () = {
    fn call_built_in() {
        let _: std::collections::BTreeMap<String, rulepack::pbs::PackSource> = rulepack::built_in();
    }
};

const _: () = {
    fn shape(this: rulepack::LivePack) {
        let rulepack::LivePack { .. } = this;
    }
    fn call_open(a0: rulepack::Loader, a1: rulepack::pbs::PackSource) {
        let _: Result<rulepack::LivePack, rulepack::PackError> = rulepack::LivePack::open(a0, a1);
    }
    fn call_open_with_errors(a0: rulepack::Loader, a1: rulepack::pbs::PackSource) {
        let _: Result<rulepack::LivePack, rulepack::PackError> = rulepack::LivePack::open_with_errors(a0, a1);
    }
    fn call_reload(this: &mut rulepack::LivePack) {
        let _: Result<(), rulepack::PackError> = rulepack::LivePack::reload(this);
    }
    fn call_reload_from(this: &mut rulepack::LivePack, a1: rulepack::Loader, a2: rulepack::pbs::PackSource) {
        let _: Result<(), rulepack::PackError> = rulepack::LivePack::reload_from(this, a1, a2);
    }
    fn call_rules(this: &rulepack::LivePack) {
        let _: &std::sync::Arc<rulepack::rules::Rules> = rulepack::LivePack::rules(this);
    }
    fn call_pack(this: &rulepack::LivePack) {
        let _: &rulepack::Pack = rulepack::LivePack::pack(this);
    }
    fn call_loader(this: &rulepack::LivePack) {
        let _: &rulepack::Loader = rulepack::LivePack::loader(this);
    }
    fn call_source(this: &rulepack::LivePack) {
        let _: &rulepack::pbs::PackSource = rulepack::LivePack::source(this);
    }
    fn traits()
    where
        rulepack::LivePack: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::PackError) {
        match this {
            rulepack::PackError::Load { 0: f0 } => {
                let _: rulepack::pbs::LoadError = f0;
            }
            rulepack::PackError::Errors { 0: f0 } => {
                let _: Box<rulepack::Pack> = f0;
            }
            _ => {}
        }
    }
    fn call_text(this: &rulepack::PackError) {
        let _: rulepack::pbs::Text = rulepack::PackError::text(this);
    }
    fn traits()
    where
        rulepack::PackError: From<rulepack::pbs::LoadError>
            + Send
            + Sync
            + std::error::Error
            + std::fmt::Debug
            + std::fmt::Display,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::Loader) {
        let rulepack::Loader { .. } = this;
    }
    fn call_new() {
        let _: rulepack::Loader = rulepack::Loader::new();
    }
    fn call_rules<S: Into<String>>(this: rulepack::Loader, a1: impl IntoIterator<Item = S>) {
        let _: rulepack::Loader = rulepack::Loader::rules(this, a1);
    }
    fn call_mods(this: rulepack::Loader, a1: impl IntoIterator<Item = rulepack::pbs::PackSource>) {
        let _: rulepack::Loader = rulepack::Loader::mods(this, a1);
    }
    fn call_with_pack(this: rulepack::Loader, a1: &str, a2: rulepack::pbs::PackSource) {
        let _: rulepack::Loader = rulepack::Loader::with_pack(this, a1, a2);
    }
    fn call_known(this: rulepack::Loader, a1: rulepack::pbs::Known) {
        let _: rulepack::Loader = rulepack::Loader::known(this, a1);
    }
    fn call_mentions(this: rulepack::Loader, a1: rulepack::pbs::MentionLog) {
        let _: rulepack::Loader = rulepack::Loader::mentions(this, a1);
    }
    fn call_config(this: rulepack::Loader, a1: impl Into<std::path::PathBuf>) {
        let _: rulepack::Loader = rulepack::Loader::config(this, a1);
    }
    fn call_remember_scripts(this: rulepack::Loader) {
        let _: rulepack::Loader = rulepack::Loader::remember_scripts(this);
    }
    fn call_locate(this: &rulepack::Loader, a1: impl AsRef<std::path::Path>) {
        let _: rulepack::pbs::PackSource = rulepack::Loader::locate(this, a1);
    }
    fn call_load(this: &rulepack::Loader, a1: impl AsRef<std::path::Path>) {
        let _: Result<rulepack::Pack, rulepack::pbs::LoadError> = rulepack::Loader::load(this, a1);
    }
    fn call_load_source(this: &rulepack::Loader, a1: &rulepack::pbs::PackSource) {
        let _: Result<rulepack::Pack, rulepack::pbs::LoadError> = rulepack::Loader::load_source(this, a1);
    }
    fn traits()
    where
        rulepack::Loader: Clone + Default + Send + Sync + std::fmt::Debug,
    {
    }
};

const _: () = {
    fn shape(this: rulepack::Pack) {
        let rulepack::Pack { stack: f0, data: f1, rules: f2, diagnostics: f3, config: f4, .. } = this;
        let _: rulepack::pbs::Stack = f0;
        let _: std::sync::Arc<rulepack::pbs::Data> = f1;
        let _: Option<std::sync::Arc<rulepack::rules::Rules>> = f2;
        let _: Vec<rulepack::pbs::Diagnostic> = f3;
        let _: rulepack::check::Config = f4;
    }
    fn call_load(a0: impl AsRef<std::path::Path>) {
        let _: Result<rulepack::Pack, rulepack::pbs::LoadError> = rulepack::Pack::load(a0);
    }
    fn call_sources(this: &rulepack::Pack) {
        let _: &rulepack::pbs::Sources = rulepack::Pack::sources(this);
    }
    fn call_has_errors(this: &rulepack::Pack) {
        let _: bool = rulepack::Pack::has_errors(this);
    }
    fn traits()
    where
        rulepack::Pack: Clone + Send + Sync + std::fmt::Debug,
    {
    }
};
