//! Every test of the library and the program. They are one test program, so that it is linked only once.

mod battle;
mod breeding;
mod changes;
mod check;
mod creatures;
mod game;
mod lab;
mod lsp;
mod manual;
mod protocol;
mod released;
mod rules;
mod starting;
mod troops;
