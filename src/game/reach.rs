//! Works out which maps and common events a player can get to from the start of a game.
//!
//! - Switches are not followed: every page of an event counts as one that can run.

use std::collections::{BTreeMap, BTreeSet};

use rulepack_maps::Step;
use rulepack_pbs::Data;

use super::mentions::{Mention, Named, Site};
use super::world::World;

/// Something that a player can get to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stop {
    Start,
    Map(u32),
    CommonEvent(u32),
    /// A transfer to the map in this variable.
    Variable(u32),
}

impl Stop {
    /// The map or the common event that an event belongs to.
    pub fn of(world: &World, site: Site) -> Self {
        stop_of(world, site.file, site.event)
    }

    pub fn map(self) -> Option<u32> {
        if let Self::Map(map) = self { Some(map) } else { None }
    }
}

pub(super) struct Reach {
    /// Every way but those to healing spots.
    paths: Paths,
    reached: BTreeSet<Stop>,
}

/// Where each stop leads.
#[derive(Clone, Default)]
struct Paths(BTreeMap<Stop, Vec<Stop>>);

impl Reach {
    pub fn new(world: &World, mentions: &[Mention], data: &Data) -> Self {
        let mut paths = Paths::default();
        paths.add_start(world);
        paths.add_events(world, mentions);
        paths.add_records(data);
        let mut with_returns = paths.clone();
        with_returns.add_healing_spots(data);
        Self { reached: with_returns.follow(|_| false), paths }
    }

    /// What a player who plays through the game gets to, without entering some maps.
    ///
    /// A healing spot is no way onward. Many games keep one of the example's, which would open all of its maps.
    pub fn in_play(&self, is_closed: impl Fn(u32) -> bool) -> BTreeSet<Stop> {
        self.paths.follow(is_closed)
    }

    pub fn has(&self, stop: Stop) -> bool {
        self.reached.contains(&stop)
    }

    /// Where a stop leads in play.
    pub fn next_to(&self, stop: Stop) -> &[Stop] {
        self.paths.next_to(stop)
    }
}

fn stop_of(world: &World, file: usize, event: usize) -> Stop {
    let file = &world.files[file];
    file.map.map_or(Stop::CommonEvent(file.events[event].id), Stop::Map)
}

impl Paths {
    fn next_to(&self, stop: Stop) -> &[Stop] {
        self.0.get(&stop).map_or(&[], Vec::as_slice)
    }

    fn follow(&self, is_closed: impl Fn(u32) -> bool) -> BTreeSet<Stop> {
        let mut reached = BTreeSet::new();
        let mut waiting = vec![Stop::Start];
        while let Some(stop) = waiting.pop() {
            if !stop.map().is_some_and(&is_closed) && reached.insert(stop) {
                waiting.extend(self.next_to(stop));
            }
        }
        reached
    }

    fn add(&mut self, from: Stop, to: Stop) {
        self.0.entry(from).or_default().push(to);
    }

    fn add_start(&mut self, world: &World) {
        match world.start {
            Some(map) => self.add(Stop::Start, Stop::Map(map)),
            // With no known start, no listed map can be called a leftover.
            None => {
                for &map in world.stored_maps.iter().filter(|&&map| world.is_listed(map)) {
                    self.add(Stop::Start, Stop::Map(map));
                }
            }
        }
    }

    fn add_events(&mut self, world: &World, mentions: &[Mention]) {
        for mention in mentions {
            let from = Stop::of(world, mention.site);
            match mention.named {
                Named::Map(map) => self.add(from, Stop::Map(map)),
                Named::CommonEvent(number) => self.add(from, Stop::CommonEvent(number)),
                _ => {}
            }
        }
        for (file_index, file) in world.files.iter().enumerate() {
            for (event_index, event) in file.events.iter().enumerate() {
                let from = stop_of(world, file_index, event_index);
                if event.starts_itself {
                    self.add(Stop::Start, from);
                }
                for step in event.pages.iter().flatten() {
                    self.add_step(from, step);
                }
            }
        }
    }

    fn add_step(&mut self, from: Stop, step: &Step) {
        match *step {
            Step::CallCommonEvent(number) => self.add(from, Stop::CommonEvent(number)),
            Step::TransferByVariable(variable) => self.add(from, Stop::Variable(variable)),
            // A command that sets many variables at once is clearing them.
            Step::SetVariables { ref variables, value } if variables.len() == 1 => {
                self.add(Stop::Variable(variables.start), Stop::Map(value));
            }
            _ => {}
        }
    }

    fn add_records(&mut self, data: &Data) {
        for connection in data.map_connections.values() {
            self.add_both_ways(connection.from.0, connection.to.0);
        }
        for (key, metadata) in data.map_metadata.keys().zip(data.map_metadata.values()) {
            let Ok(map) = key.parse() else { continue };
            if let Some(below) = metadata.underwater_map {
                self.add_both_ways(map, below);
            }
        }
    }

    fn add_healing_spots(&mut self, data: &Data) {
        for (key, metadata) in data.map_metadata.keys().zip(data.map_metadata.values()) {
            let Ok(map) = key.parse() else { continue };
            if let Some((spot, ..)) = metadata.healing_spot {
                self.add(Stop::Map(map), Stop::Map(spot));
            }
        }
        // `Home` is not followed. Many games keep the example's, on a map that they no longer use.
    }

    fn add_both_ways(&mut self, one: u32, other: u32) {
        self.add(Stop::Map(one), Stop::Map(other));
        self.add(Stop::Map(other), Stop::Map(one));
    }
}
