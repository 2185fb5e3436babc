//! Takes `[]` for `{}` wherever an object is needed.
//!
//! Only the type that is being read knows where that is, and serde hides parts of it, such as flattened fields, from
//! a deserializer. So after a failure, a marked number takes the place of an empty list, and the error that the mark
//! causes says what belongs there.
//!
//! - A value that can be read as it stands is read once, and never changed.
//! - All the elements of a list are put right at once, so a long list costs no more readings than a short one.

use serde_json::{Map, Value};
use serde_path_to_error::Segment;

type Failure = serde_path_to_error::Error<serde_json::Error>;

/// The keys that lead to a value. `None` stands for every element of a list.
type Route = Vec<Option<String>>;

/// A number that no request has a reason to hold.
const MARK: i64 = -7_046_029_254_386_353_131;
/// The most routes that are tried in one value.
const MAX_ROUTES: usize = 64;

/// What `read` makes of the value, once each `[]` that must be an object is one. The last call gives the result.
pub(super) fn settle<T>(
    value: &mut Value,
    mut read: impl FnMut(&Value) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let empty_list = Value::Array(Vec::new());
    let mark = Value::from(MARK);
    let mut tried = Vec::new();
    loop {
        let failure = match read(value) {
            Err(failure) if met_a_list(&failure) && tried.len() < MAX_ROUTES => failure,
            result => return result,
        };
        let mut route = Route::new();
        if !find_empty_list(value, &route_of(&failure), &tried, &mut route) {
            return Err(failure);
        }
        replace(value, &route, &empty_list, &mark);
        let is_object = read(value).is_err_and(|failure| wanted_an_object(&failure));
        let settled = if is_object { &Value::Object(Map::new()) } else { &empty_list };
        replace(value, &route, &mark, settled);
        tried.push(route);
    }
}

fn met_a_list(failure: &Failure) -> bool {
    let cause = failure.inner().to_string();
    cause.starts_with("invalid type: sequence") || cause.starts_with("invalid length 0")
}

fn wanted_an_object(failure: &Failure) -> bool {
    let cause = failure.inner().to_string();
    let expected = cause.strip_prefix(&format!("invalid type: integer `{MARK}`, expected "));
    expected.is_some_and(|expected| ["map", "struct", "object"].iter().any(|word| expected.contains(word)))
}

/// The route to a failure. For one in a flattened field, it ends at the object that has the field.
fn route_of(failure: &Failure) -> Route {
    let step = |segment: &Segment| match segment {
        Segment::Seq { .. } => Some(None),
        Segment::Map { key } | Segment::Enum { variant: key } => Some(Some(key.clone())),
        Segment::Unknown => None,
    };
    failure.path().iter().map_while(step).collect()
}

/// Extends `route` to the first empty list at or below `start` that has not been tried, if there is one.
fn find_empty_list(value: &Value, start: &Route, tried: &[Route], route: &mut Route) -> bool {
    let mut look_in = |step: Option<String>, inner: &Value| {
        if start.get(route.len()).is_some_and(|wanted| *wanted != step) {
            return false;
        }
        route.push(step);
        let is_found = find_empty_list(inner, start, tried, route);
        if !is_found {
            route.pop();
        }
        is_found
    };
    match value {
        Value::Array(items) if items.is_empty() => route.len() >= start.len() && !tried.contains(route),
        Value::Array(items) => items.iter().any(|item| look_in(None, item)),
        Value::Object(fields) => fields.iter().any(|(key, field)| look_in(Some(key.clone()), field)),
        _ => false,
    }
}

/// Puts `new` in place of each `old` at the end of a route.
fn replace(value: &mut Value, route: &[Option<String>], old: &Value, new: &Value) {
    match (route, value) {
        ([], value) if value == old => value.clone_from(new),
        ([None, rest @ ..], Value::Array(items)) => {
            for item in items {
                replace(item, rest, old, new);
            }
        }
        ([Some(key), rest @ ..], Value::Object(fields)) => {
            if let Some(field) = fields.get_mut(key) {
                replace(field, rest, old, new);
            }
        }
        _ => {}
    }
}
