//! Compiled rules, ready to run.

use std::sync::OnceLock;

use crate::ir::{FuncId, Module};
use crate::vm::Code;
use crate::{Mode, Site, SiteInfo};

/// Compiled rules.
pub struct Program {
    pub(crate) module: Module,
    pub(crate) sites: Vec<SiteInfo>,
    code: [OnceLock<Code>; 3],
}

/// A hook or a function that the host can call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry(pub(crate) FuncId);

impl Program {
    /// What is at a site.
    pub fn site(&self, site: Site) -> &SiteInfo {
        &self.sites[site.0 as usize]
    }

    pub(crate) fn code(&self, mode: Mode) -> &Code {
        self.code[mode as usize].get_or_init(|| Code::new(&self.module, &self.sites, mode))
    }
}
