//! The exports and the one import. Rust owns both buffers, and JavaScript copies in and out of them.

use std::cell::RefCell;

use crate::Handles;
use crate::call::{Call, Failure};

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static OUTPUT: RefCell<Vec<u8>> = RefCell::default();
    static HANDLES: RefCell<Handles> = RefCell::default();
}

#[cfg(target_arch = "wasm32")]
#[link(wasm_import_module = "game")]
unsafe extern "C" {
    safe fn callback();
}

/// `cargo build --workspace` also links this crate natively, where nothing calls it.
#[cfg(not(target_arch = "wasm32"))]
fn callback() {}

/// Asks the game, which reads the output and answers in the input.
pub fn ask(question: Vec<u8>) -> Vec<u8> {
    OUTPUT.set(question);
    callback();
    INPUT.take()
}

/// Makes room for this many bytes of input.
#[unsafe(no_mangle)]
extern "C" fn input(length: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        *input = vec![0; length];
        input.as_mut_ptr()
    })
}

/// Answers the input, of which so many bytes are JSON and the rest is attached. If it returns false, the output is
/// the failure.
#[unsafe(no_mangle)]
extern "C" fn call(json_length: usize) -> bool {
    let call = Call::read(INPUT.take(), json_length);
    // JavaScript makes no call from a callback.
    let reply = call.and_then(|call| HANDLES.with_borrow_mut(|handles| handles.answer(call)));
    let is_done = reply.is_ok();
    OUTPUT.set(reply.unwrap_or_else(Failure::into_bytes));
    is_done
}

#[unsafe(no_mangle)]
extern "C" fn output() -> *const u8 {
    OUTPUT.with_borrow(|output| output.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn output_length() -> usize {
    OUTPUT.with_borrow(Vec::len)
}
