//! An event, with only those of its commands that can name a record or lead to another map.

use std::ops::Range;
use std::sync::Arc;

use marshal_rs::arena::ValueId;

/// An event of a map, or a common event.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Event {
    /// Its number.
    pub id: u32,
    /// Its name.
    pub name: Script,
    /// Its x and y. A common event has none.
    pub position: Option<(u32, u32)>,
    /// Whether it is a common event that a switch starts, so that nothing has to call it.
    pub starts_itself: bool,
    /// The commands of each page. A common event has one page.
    pub pages: Vec<Vec<Step>>,
}

/// One command, or several that belong together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Step {
    /// Ruby: a script, the test of a conditional branch, or a script in a move route.
    Script(Script),
    /// A comment.
    Comment(Script),
    /// Takes the player to this map.
    Transfer(u32),
    /// Takes the player to the map whose number is in this variable.
    TransferByVariable(u32),
    /// Gives each of some variables a fixed value.
    SetVariables {
        /// The numbers of the variables.
        variables: Range<u32>,
        /// The value.
        value: u32,
    },
    /// Calls the common event with this number.
    CallCommonEvent(u32),
}

/// Text that RPG Maker stores as one string for each line.
#[derive(Clone, Debug, Default)]
pub struct Script {
    text: Arc<str>,
    /// Where each line starts in the text, and the string that holds it.
    pub(crate) lines: Arc<[(usize, ValueId)]>,
}

impl Script {
    /// Joins strings, with a line break between each two.
    pub(crate) fn new<'a>(strings: impl IntoIterator<Item = (ValueId, &'a [u8])>) -> Self {
        let mut text = String::new();
        let mut lines = Vec::new();
        for (id, bytes) in strings {
            if !lines.is_empty() {
                text.push('\n');
            }
            lines.push((text.len(), id));
            // One `?` for each byte that is not UTF-8 keeps the offsets of the text equal to those of the bytes.
            for chunk in bytes.utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().iter().map(|_| '?'));
            }
        }
        Self { text: text.into(), lines: lines.into() }
    }

    /// All of its lines.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// Text that is in no file.
impl From<String> for Script {
    fn from(text: String) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}
