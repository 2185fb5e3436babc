//! A pack's records with all that they were read from, so that an edit to a rule or a scenario can keep them.

use std::sync::Arc;

use rulepack_pbs::{Data, Diagnostic, Known, Stack};

/// One call of [`Stack::read`]: what it was given, and what it gave.
#[derive(Debug)]
pub(super) struct Records {
    stack: Stack,
    known: Known,
    pub data: Arc<Data>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Records {
    /// The records of `stack`. They are `earlier`, if reading would only give the same again.
    pub fn read(earlier: Option<Arc<Self>>, stack: &Stack, known: Known) -> Arc<Self> {
        if let Some(same) = earlier.filter(|earlier| earlier.known == known && stack.reads_as(&earlier.stack))
        {
            return same;
        }
        let (data, diagnostics) = stack.read(&known);
        Arc::new(Self { stack: stack.clone(), known, data: Arc::new(data), diagnostics })
    }
}
