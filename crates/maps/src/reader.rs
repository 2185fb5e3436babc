//! Walks the objects of a map or of the common events.
//!
//! - In Ruby's Marshal format, many places can refer to one object. So each visit is paid for from a budget,
//!   which no file that RPG Maker saves can use up.

use marshal_rs::ValueRef;

use crate::events::{Event, Script, Step};

/// How many times the contents of a file may be visited.
const VISITS: usize = 8;

// The numbers that RPG Maker XP gives to commands.
const COMMENT: u32 = 108;
const BRANCH: u32 = 111;
const CALL_COMMON_EVENT: u32 = 117;
const SET_VARIABLES: u32 = 122;
const TRANSFER: u32 = 201;
const MOVE_ROUTE: u32 = 209;
const SCRIPT: u32 = 355;
const MORE_COMMENT: u32 = 408;
const MORE_SCRIPT: u32 = 655;
/// The kind of branch that tests a script.
const BRANCH_ON_SCRIPT: u32 = 12;
/// The command of a move route that runs a script.
const SCRIPT_IN_ROUTE: u32 = 45;

/// Why a file cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// It is cut short or damaged, or is in another format.
    #[error("this is not a whole file of RPG Maker XP")]
    Damaged,
    /// It holds something other than what was asked for.
    #[error("this file of RPG Maker XP holds something else")]
    OtherContents,
    /// It refers to its own parts so often that it stands for a much larger file.
    #[error("this file repeats its own parts too often")]
    TooRepetitive,
}

type Result<T> = std::result::Result<T, MapError>;

/// A command's number and its parameters.
struct Command<'r, 'a> {
    code: u32,
    parameters: ValueRef<'r, 'a>,
}

pub(crate) struct Reader {
    budget: usize,
}

pub(crate) fn number(value: Option<ValueRef>) -> Option<u32> {
    u32::try_from(value?.as_i64()?).ok()
}

impl Reader {
    pub fn new(file_bytes: usize) -> Self {
        Self { budget: file_bytes.saturating_mul(VISITS) }
    }

    fn pay(&mut self, cost: usize) -> Result<()> {
        self.budget = self.budget.checked_sub(cost + 1).ok_or(MapError::TooRepetitive)?;
        Ok(())
    }

    /// Pays for an object, since finding one of its fields passes over the others.
    pub fn visit<'r, 'a>(&mut self, object: ValueRef<'r, 'a>) -> Result<ValueRef<'r, 'a>> {
        self.pay(object.members().len())?;
        Ok(object)
    }

    /// The events of a map, or the common events, sorted by number.
    pub fn events(&mut self, root: ValueRef) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        if let Some(by_id) = root.get("@events") {
            for (_, event) in by_id.entries() {
                events.push(self.map_event(event)?);
            }
        } else if root.array().len() > 0 {
            // The list starts with a gap, because numbers start at 1.
            for event in root.array().filter(|event| !event.is_nil()) {
                events.push(self.common_event(event)?);
            }
        } else {
            return Err(MapError::OtherContents);
        }
        events.sort_by_key(|event| event.id);
        Ok(events)
    }

    fn map_event(&mut self, object: ValueRef) -> Result<Event> {
        let mut event = self.named_event(object)?;
        event.position = number(object.get("@x")).zip(number(object.get("@y")));
        for page in object.get("@pages").iter().flat_map(ValueRef::array) {
            let page = self.visit(page)?;
            let mut steps = self.steps(page.get("@list"))?;
            self.add_route(page.get("@move_route"), &mut steps)?;
            event.pages.push(steps);
        }
        Ok(event)
    }

    fn common_event(&mut self, object: ValueRef) -> Result<Event> {
        let mut event = self.named_event(object)?;
        event.starts_itself = number(object.get("@trigger")).is_some_and(|trigger| trigger > 0);
        event.pages.push(self.steps(object.get("@list"))?);
        Ok(event)
    }

    fn named_event(&mut self, object: ValueRef) -> Result<Event> {
        let object = self.visit(object)?;
        let id = number(object.get("@id")).unwrap_or(0);
        let name = self.script([object.get("@name")])?;
        Ok(Event { id, name, ..Event::default() })
    }

    pub fn script<'r, 'a: 'r>(
        &mut self,
        lines: impl IntoIterator<Item = Option<ValueRef<'r, 'a>>>,
    ) -> Result<Script> {
        let mut strings = Vec::new();
        for line in lines.into_iter().flatten() {
            let Some(bytes) = line.as_bytes() else { continue };
            self.pay(bytes.len())?;
            strings.push((line.id(), bytes));
        }
        Ok(Script::new(strings))
    }

    fn commands<'r, 'a>(&mut self, list: Option<ValueRef<'r, 'a>>) -> Result<Vec<Command<'r, 'a>>> {
        let mut commands = Vec::new();
        for object in list.iter().flat_map(ValueRef::array) {
            let object = self.visit(object)?;
            if let Some(code) = number(object.get("@code"))
                && let Some(parameters) = object.get("@parameters")
            {
                commands.push(Command { code, parameters });
            }
        }
        Ok(commands)
    }

    fn steps(&mut self, list: Option<ValueRef>) -> Result<Vec<Step>> {
        let commands = self.commands(list)?;
        let mut steps = Vec::new();
        for group in commands.chunk_by(continues) {
            let parameters = group[0].parameters;
            let lines = group.iter().map(|command| command.parameters.at(0));
            let parameter = |index| number(parameters.at(index));
            match group[0].code {
                SCRIPT => steps.push(Step::Script(self.script(lines)?)),
                COMMENT => steps.push(Step::Comment(self.script(lines)?)),
                BRANCH if parameter(0) == Some(BRANCH_ON_SCRIPT) => {
                    steps.push(Step::Script(self.script([parameters.at(1)])?));
                }
                MOVE_ROUTE => self.add_route(parameters.at(1), &mut steps)?,
                CALL_COMMON_EVENT => steps.extend(parameter(0).map(Step::CallCommonEvent)),
                TRANSFER if parameter(0) == Some(0) => steps.extend(parameter(1).map(Step::Transfer)),
                TRANSFER => steps.extend(parameter(1).map(Step::TransferByVariable)),
                SET_VARIABLES => {
                    // The two zeros mean "set" and "to a constant".
                    if let [Some(first), Some(last), Some(0), Some(0), Some(value)] =
                        [0, 1, 2, 3, 4].map(parameter)
                    {
                        steps.push(Step::SetVariables { variables: first..last.saturating_add(1), value });
                    }
                }
                _ => {}
            }
        }
        Ok(steps)
    }

    fn add_route(&mut self, route: Option<ValueRef>, steps: &mut Vec<Step>) -> Result<()> {
        let Some(route) = route else { return Ok(()) };
        let list = self.visit(route)?.get("@list");
        for command in self.commands(list)? {
            if command.code == SCRIPT_IN_ROUTE {
                steps.push(Step::Script(self.script([command.parameters.at(0)])?));
            }
        }
        Ok(())
    }
}

/// Whether `next` is more of the same text. Essentials also joins two script commands that follow each other.
fn continues(earlier: &Command, next: &Command) -> bool {
    match earlier.code {
        SCRIPT | MORE_SCRIPT => matches!(next.code, SCRIPT | MORE_SCRIPT),
        COMMENT | MORE_COMMENT => next.code == MORE_COMMENT,
        _ => false,
    }
}
