//! Works out which maps and common events a player can get to from the start of a game.
//!
//! - Switches are not followed: every page of an event counts as one that can run.

use std::collections::{BTreeMap, BTreeSet};

use rulepack_maps::Step;
use rulepack_pbs::Data;

use super::mentions::{Mention, Named, Site};
use super::world::World;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stop {
    Start,
    Map(u32),
    CommonEvent(u32),
    /// A transfer to the map in this variable.
    Variable(u32),
}

pub(super) struct Reach(BTreeSet<Stop>);

/// Where each stop leads.
#[derive(Default)]
struct Paths(BTreeMap<Stop, Vec<Stop>>);

impl Reach {
    pub fn new(world: &World, mentions: &[Mention], data: &Data) -> Self {
        let mut paths = Paths::default();
        paths.add_start(world);
        paths.add_events(world, mentions);
        paths.add_records(data);

        let mut reached = BTreeSet::new();
        let mut waiting = vec![Stop::Start];
        while let Some(stop) = waiting.pop() {
            if reached.insert(stop) {
                waiting.extend(paths.0.remove(&stop).unwrap_or_default());
            }
        }
        Self(reached)
    }

    pub fn has_map(&self, map: u32) -> bool {
        self.0.contains(&Stop::Map(map))
    }

    pub fn has_event(&self, world: &World, site: Site) -> bool {
        self.0.contains(&stop_of(world, site.file, site.event))
    }
}

fn stop_of(world: &World, file: usize, event: usize) -> Stop {
    let file = &world.files[file];
    file.map.map_or(Stop::CommonEvent(file.events[event].id), Stop::Map)
}

impl Paths {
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
            let from = stop_of(world, mention.site.file, mention.site.event);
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
