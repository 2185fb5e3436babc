//! The names of a pack's own files and folders.

pub(super) const MANIFEST: &str = "pack.txt";
/// The settings. The `rulepack` crate reads them, and this one only tells of a file that was meant as them.
pub(super) const SETTINGS: &str = "rulepack.txt";
pub(super) const RECORDS: &str = "PBS";
pub(super) const RULES: &str = "rules";
pub(super) const TESTS: &str = "tests";
