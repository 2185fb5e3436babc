//! The JSON protocol of [`rulepack::protocol`] as a C library. `include/rulepack.h` is made from this file.
//!
//! - No panic leaves a function.
//! - Servers and responses are looked up in tables, so a stale one is an error and is never read through.
//! - The only pointer that is read is the request.

mod table;

use std::ffi::{CStr, c_char};
use std::panic::{UnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use rulepack::pbs::{Lang, Text, text};
use rulepack::protocol::{Canceller, ErrorCode, Server, VERSION, refusal};
use table::{Table, lock};

/// The version of the protocol that this header was made for.
pub const RULEPACK_PROTOCOL: u32 = 1;
const _: () = assert!(RULEPACK_PROTOCOL == VERSION);

/// It was done.
pub const RULEPACK_OK: i32 = 0;
/// The argument is null, was already released, or never came from this library. Nothing was done.
pub const RULEPACK_BAD_HANDLE: i32 = 1;
/// A bug in rulepack.
pub const RULEPACK_INTERNAL: i32 = 2;

/// A server, which holds packs, battles and day cares. It is never 0, and no number is used twice.
pub type RulepackServer = u64;

#[derive(Default)]
struct OpenServer {
    server: Mutex<Server>,
    /// Under a lock of its own, so that a `cancel` from another thread need not wait for the server.
    canceller: Mutex<Canceller>,
}

static OPENED: AtomicU64 = AtomicU64::new(0);
static SERVERS: Table<RulepackServer, Arc<OpenServer>> = Table::new();
/// The responses that the caller holds, by address.
static RESPONSES: Table<usize, String> = Table::new();

/// The version of the protocol that the library speaks. Compare it with `RULEPACK_PROTOCOL`.
#[unsafe(no_mangle)]
pub extern "C" fn rulepack_protocol() -> u32 {
    VERSION
}

/// Opens a server, to be released with `rulepack_close`. It gives 0 only after a bug in rulepack.
#[unsafe(no_mangle)]
pub extern "C" fn rulepack_open() -> RulepackServer {
    let opened = catch_unwind(|| {
        let handle = OPENED.fetch_add(1, Ordering::Relaxed) + 1;
        SERVERS.insert(handle, Arc::default());
        handle
    });
    opened.unwrap_or(0)
}

/// Answers one JSON request with one JSON response, both in UTF-8.
///
/// The response is never null: a null or malformed request, or a closed server, gets one that has an `error`.
/// It stays valid, even after `rulepack_close`, until it is given to `rulepack_free`. Do not give it to `free`.
///
/// # Safety
///
/// `request` is null, or a string that ends in a zero byte and does not change during the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rulepack_call(server: RulepackServer, request: *const c_char) -> *const c_char {
    // SAFETY: the pointer is not null, and the caller promises the rest.
    let request = (!request.is_null()).then(|| unsafe { CStr::from_ptr(request) });
    let response = catch_unwind(|| answer(server, request)).unwrap_or_else(|_| {
        refuse(ErrorCode::Internal, text!("this is a bug in rulepack", "esto es un fallo de rulepack"))
    });
    // JSON escapes every zero byte, so this is the only one. Moving the string leaves its bytes where they are.
    let response = response + "\0";
    let start = response.as_ptr();
    RESPONSES.insert(start.addr(), response);
    start.cast()
}

/// Releases a response of `rulepack_call`. It gives `RULEPACK_OK`, or `RULEPACK_BAD_HANDLE` for any other pointer.
///
/// Release each response once: a later one may have the same address.
#[unsafe(no_mangle)]
pub extern "C" fn rulepack_free(response: *const c_char) -> i32 {
    let address = response.addr();
    status(|| RESPONSES.remove(&address).is_some())
}

/// Closes a server and all that it holds. It gives `RULEPACK_OK`, or `RULEPACK_BAD_HANDLE` if it is not open.
///
/// A call that is under way on another thread still finishes.
#[unsafe(no_mangle)]
pub extern "C" fn rulepack_close(server: RulepackServer) -> i32 {
    status(|| SERVERS.remove(&server).is_some())
}

fn answer(server: RulepackServer, request: Option<&CStr>) -> String {
    match (SERVERS.get(&server), request) {
        (Some(open), Some(request)) => {
            let cancel = lock(&open.canceller).see(request.to_bytes());
            lock(&open.server).answer_with(request.to_bytes(), cancel, |_| {})
        }
        (Some(_), None) => refuse(
            ErrorCode::BadJson,
            text!("the request is null; pass a JSON string", "la petición es nula; pasa una cadena JSON"),
        ),
        (None, _) => refuse(
            ErrorCode::BadHandle,
            text!(
                "the server {server} is not open; get one from rulepack_open",
                "el servidor {server} no está abierto; obtén uno con rulepack_open"
            ),
        ),
    }
}

fn refuse(code: ErrorCode, message: Text) -> String {
    refusal(code, message, Lang::En)
}

fn status(was_found: impl FnOnce() -> bool + UnwindSafe) -> i32 {
    match catch_unwind(was_found) {
        Ok(true) => RULEPACK_OK,
        Ok(false) => RULEPACK_BAD_HANDLE,
        Err(_) => RULEPACK_INTERNAL,
    }
}
