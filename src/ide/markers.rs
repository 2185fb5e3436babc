//! The places to underline. `check` lists a repeated mistake once, and an editor marks each of its places.

use rulepack_pbs::{Diagnostic, Related, Relation, Span, Text};

use super::Analysis;

/// One place of a finding.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Marker<'a> {
    /// The finding.
    pub finding: &'a Diagnostic,
    /// The place.
    pub span: Span,
    /// What is wrong at this place.
    pub message: &'a Text,
    /// The next step.
    pub help: Option<&'a Text>,
}

impl<'a> Marker<'a> {
    /// Every place of `finding`, in the order that it lists them.
    pub(super) fn all_of(finding: &'a Diagnostic) -> Vec<Self> {
        let mut marker =
            Self { finding, span: finding.span, message: &finding.message, help: finding.help.as_ref() };
        let mut markers = vec![marker];
        for related in finding.related.iter().filter(|related| related.relation != Relation::Context) {
            marker.span = related.span;
            // A like mistake has its own message, which its repeats share. The help was worded for the first one.
            if related.relation == Relation::Alike {
                marker.message = &related.message;
                marker.help = None;
            }
            markers.push(marker);
        }
        markers
    }

    /// The places that explain this one, such as the first of two definitions.
    pub fn context(&self) -> impl Iterator<Item = &'a Related> + use<'a> {
        let is_first_place = self.span == self.finding.span;
        self.finding
            .related
            .iter()
            .filter(move |related| is_first_place && related.relation == Relation::Context)
    }
}

impl Analysis {
    /// Every place of every finding that `check` reports.
    pub fn markers(&self) -> impl Iterator<Item = Marker<'_>> {
        self.report().findings.iter().flat_map(Marker::all_of)
    }
}
