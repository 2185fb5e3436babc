//! The text of every loaded file, and positions within it.
//!
//! - Positions are byte offsets into the decoded text, which has no byte order mark.
//! - Files are only ever added, so a [`FileId`] stays valid, in clones too.

use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Encoding;

/// A file in one [`Sources`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct FileId(u32);

impl FileId {
    /// The file's position in the order of loading.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A layer of a loaded pack. Later layers override earlier ones.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct LayerId(pub u16);

impl LayerId {
    /// The layer's position in the order of loading.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A stretch of one file's text.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset just past the last byte.
    pub end: u32,
}

impl Span {
    /// The bytes `start..end` of `file`.
    pub fn new(file: FileId, start: usize, end: usize) -> Self {
        let offset = |at| u32::try_from(at).unwrap_or(u32::MAX);
        Self { file, start: offset(start), end: offset(end) }
    }

    /// The smallest span that covers both. They must be in the same file.
    pub fn to(self, other: Span) -> Self {
        Self { file: self.file, start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    /// The offsets, for slicing the file's text.
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Debug)]
struct File {
    path: String,
    text: String,
    layer: Option<LayerId>,
    encoding: Encoding,
    /// Worked out on first use, since most files have no finding.
    line_starts: OnceLock<Vec<u32>>,
}

impl File {
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let after_breaks = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at as u32 + 1);
            std::iter::once(0).chain(after_breaks).collect()
        })
    }
}

/// The loaded files. Clones share their text.
///
/// Methods panic when given a [`FileId`] from an unrelated `Sources`.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<Arc<File>>,
}

impl Sources {
    /// Adds a file that belongs to no layer.
    pub fn add(&mut self, path: impl Into<String>, text: impl Into<String>) -> FileId {
        self.add_decoded(path, text, Encoding::Utf8, None)
    }

    /// Adds a file, with how it was stored and the layer it belongs to.
    pub fn add_decoded(
        &mut self,
        path: impl Into<String>,
        text: impl Into<String>,
        encoding: Encoding,
        layer: Option<LayerId>,
    ) -> FileId {
        let path = path.into();
        let text = text.into();
        self.files.push(Arc::new(File { path, text, layer, encoding, line_starts: OnceLock::new() }));
        FileId(self.files.len() as u32 - 1)
    }

    /// Every file, in the order it was added.
    pub fn files(&self) -> impl ExactSizeIterator<Item = FileId> + use<> {
        (0..self.files.len() as u32).map(FileId)
    }

    /// The file's decoded text.
    pub fn text(&self, file: FileId) -> &str {
        &self.files[file.index()].text
    }

    /// The file's path, as shown to users.
    pub fn path(&self, file: FileId) -> &str {
        &self.files[file.index()].path
    }

    /// The layer that the file belongs to.
    pub fn layer(&self, file: FileId) -> Option<LayerId> {
        self.files[file.index()].layer
    }

    /// How the file was stored.
    pub fn encoding(&self, file: FileId) -> Encoding {
        self.files[file.index()].encoding
    }

    /// Whether `other` has `file` too, with the same path, layer, encoding and text.
    pub fn agree_on(&self, file: FileId, other: &Self) -> bool {
        let own = &self.files[file.index()];
        other.files.get(file.index()).is_some_and(|other| {
            own.path == other.path
                && own.layer == other.layer
                && own.encoding == other.encoding
                && own.text == other.text
        })
    }

    /// The text under `span`, or nothing if the span does not fit the file.
    pub fn slice(&self, span: Span) -> &str {
        self.text(span.file).get(span.range()).unwrap_or_default()
    }

    /// The line where `span` starts, counted from 1.
    pub fn line(&self, span: Span) -> u32 {
        self.files[span.file.index()].line_starts().partition_point(|&start| start <= span.start) as u32
    }

    /// The line and column where `span` starts, counted from 1. Columns count characters.
    pub fn line_column(&self, span: Span) -> (u32, u32) {
        let line = self.line_span(span);
        let before = self.text(span.file).as_bytes().get(line.start as usize..span.start as usize);
        // Bytes are counted because a span may start inside a character. In UTF-8, later bytes are `10xxxxxx`.
        let is_first_byte = |byte: &&u8| **byte & 0xC0 != 0x80;
        let characters_before = before.unwrap_or_default().iter().filter(is_first_byte).count();
        (self.line(span), characters_before as u32 + 1)
    }

    /// The whole line where `span` starts, with its line break.
    pub fn line_span(&self, span: Span) -> Span {
        let file = &self.files[span.file.index()];
        let line = self.line(span) as usize;
        let starts = file.line_starts();
        let end = starts.get(line).copied().unwrap_or(file.text.len() as u32);
        Span { file: span.file, start: starts[line - 1], end }
    }
}
