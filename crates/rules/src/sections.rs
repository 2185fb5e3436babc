//! Skims a file for its sections and keys, for what must be known apart from compiling it.
//!
//! - It reports nothing. The compiler finds the mistakes.

/// A header such as `[Item,X]`, and the lines under it.
pub(crate) struct Section<'t> {
    /// The header's first word.
    pub kind: &'t str,
    /// Its second word, or nothing.
    pub name: &'t str,
    /// The header's line, then the others.
    pub lines: Vec<&'t str>,
}

impl<'t> Section<'t> {
    pub fn is(&self, kind: &str, name: &str) -> bool {
        self.kind == kind && self.name == name
    }

    /// The names and numbers under the header.
    pub fn words(&self) -> impl Iterator<Item = &'t str> {
        let parts_words = |letter: char| !letter.is_alphanumeric() && letter != '_';
        self.lines[1..].iter().flat_map(move |line| line.split(parts_words)).filter(|word| !word.is_empty())
    }

    /// Each key, with as much of its value as is on its own line.
    pub fn keys(&self) -> impl Iterator<Item = (&'t str, &'t str)> {
        let heads = self.lines[1..].iter().filter(|line| !line.starts_with(char::is_whitespace));
        heads.filter_map(|line| line.split_once('=')).map(|(key, value)| (key.trim(), value.trim()))
    }
}

/// The lines that are not blank, without their comments.
pub(crate) fn code_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim_end());
    lines.filter(|line| !line.is_empty())
}

pub(crate) fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    for line in code_lines(text) {
        if let Some(header) = line.strip_prefix('[') {
            let mut words = header.split([',', '(', ']']).map(str::trim);
            let kind = words.next().unwrap_or_default();
            let name = words.next().unwrap_or_default();
            sections.push(Section { kind, name, lines: vec![line] });
        } else if let Some(section) = sections.last_mut() {
            section.lines.push(line);
        }
    }
    sections
}

/// Where each header starts. Searching for these is far quicker than going through the lines.
fn header_starts(text: &str) -> impl Iterator<Item = usize> {
    let starts_a_line = move |&at: &usize| at == 0 || text.as_bytes()[at - 1] == b'\n';
    text.match_indices('[').map(|(at, _)| at).filter(starts_a_line)
}

/// The lines that are headers.
pub(crate) fn header_lines(text: &str) -> impl Iterator<Item = &str> {
    header_starts(text).filter_map(move |start| text[start..].lines().next())
}

/// The sections whose header's first word is `kind`.
pub(crate) fn sections_of<'t>(kind: &str, text: &'t str) -> Vec<Section<'t>> {
    let mut found = Vec::new();
    let mut starts = header_starts(text).peekable();
    while let Some(start) = starts.next() {
        let written = &text[start..starts.peek().copied().unwrap_or(text.len())];
        if written[1..].trim_start().starts_with(kind) {
            found.extend(sections(written).into_iter().filter(|section| section.kind == kind));
        }
    }
    found
}
