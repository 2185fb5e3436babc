//! Drives `rulepack lsp` through its standard input and output, as an editor does.

mod completion;
mod diagnostics;
mod editor;
mod navigation;
mod pack;
mod reloading;
mod rename;
mod robustness;
