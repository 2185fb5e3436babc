//! Offers the JSON protocol to a web worker. `web/src/engine/module.ts` is the other side.
//!
//! - The worker writes each input to the [`inbox`], and then calls a function that takes it from there.
//! - The worker fills in the game's files, and the server reads them as it would read a disk.
//! - A panic cannot be caught here. The worker is told why, and must then start a new instance.

mod folder;
#[cfg(target_arch = "wasm32")]
mod machine_code;

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use folder::PickedFolder;
use rulepack::Loader;
use rulepack::protocol::Server;
use rulepack::query::Cancel;
use rulepack_pbs::Lang;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Takes a line of the protocol: a response, or the progress before one.
    safe fn send_line(text: *const u8, length: usize);
    /// Takes the message of a panic.
    safe fn report_panic(text: *const u8, length: usize);
}

static FOLDER: LazyLock<Arc<PickedFolder>> = LazyLock::new(Arc::default);

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static SERVER: RefCell<Server> = RefCell::new(new_server());
}

fn new_server() -> Server {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        report_panic(message.as_ptr(), message.len());
    }));
    let server = Server::with(Loader::new().files(FOLDER.clone()), Lang::En);
    #[cfg(target_arch = "wasm32")]
    let server = server.with_engine(Arc::new(machine_code::Browser));
    server
}

fn send(line: String) {
    send_line(line.as_ptr(), line.len());
}

/// Makes room for an input of `length` bytes, and gives the address to write it at.
#[unsafe(no_mangle)]
pub extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(|inbox| inbox.as_mut_ptr())
}

/// Adds or replaces a file. The inbox holds `path_length` bytes of its path, and then its contents.
#[unsafe(no_mangle)]
pub extern "C" fn put_file(path_length: usize) {
    let mut path = INBOX.take();
    let contents = path.split_off(path_length);
    FOLDER.put(&String::from_utf8_lossy(&path), contents);
}

/// Adds files that can be listed but not read, such as pictures. The inbox holds their paths, with a 0 after each.
#[unsafe(no_mangle)]
pub extern "C" fn put_names() {
    let paths = INBOX.take();
    for path in String::from_utf8_lossy(&paths).split_terminator('\0') {
        FOLDER.put_name(path);
    }
}

/// Answers the request in the inbox.
#[unsafe(no_mangle)]
pub extern "C" fn answer() {
    let request = INBOX.take();
    // A worker hears no message while it is busy, so the page cancels by ending the worker.
    let response = SERVER.with_borrow_mut(|server| server.answer_with(&request, Cancel::default(), send));
    send(response);
}
