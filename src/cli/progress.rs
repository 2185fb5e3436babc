//! A progress bar on standard error, if that is a terminal.

use indicatif::{ProgressBar, ProgressStyle};
use rulepack::pbs::{Text, text};
use rulepack::query::Context;

/// Adds a bar that counts `units`, such as "battles". It is wiped when the context is dropped.
pub fn with_bar(context: Context, units: &Text) -> Context {
    // Double braces are filled in by indicatif.
    let template = text!(
        "[{{bar:20}}] {{pos}} of {{len}} {units}, {{eta_precise}} left",
        "[{{bar:20}}] {{pos}} de {{len}} {units}, faltan {{eta_precise}}";
        units
    );
    draw(context, &template)
}

/// The same for work whose units would mean nothing to the user. It shows a percentage.
pub fn with_percent_bar(context: Context) -> Context {
    let template = text!(
        "[{{bar:20}}] {{percent}}%, {{eta_precise}} left",
        "[{{bar:20}}] {{percent}}%, faltan {{eta_precise}}"
    );
    draw(context, &template)
}

fn draw(context: Context, template: &Text) -> Context {
    let style = ProgressStyle::with_template(template.get(context.lang())).expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style.progress_chars("# "));
    context.with_progress(move |progress| {
        bar.set_length(progress.total);
        bar.set_position(progress.done);
    })
}
