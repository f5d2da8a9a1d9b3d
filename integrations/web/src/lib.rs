//! The WebAssembly half of the npm package. `js/wasm.ts` is the other half.
//!
//! A call is a JSON list of a name and its arguments, and may have bytes attached. Commands and Events already have a
//! JSON form, so this needs no generator of bindings, and `cargo build` is the whole build.

#[allow(unsafe_code)]
mod abi;
mod call;
mod game;
mod library;
mod objects;
mod stage;

use std::collections::BTreeMap;

use drama_princess::Library;
use serde_json::json;

use call::{Call, Failure, Reply, reply};
use stage::OpenStage;

/// What JavaScript holds a number for.
#[derive(Default)]
struct Handles {
    last: u32,
    libraries: BTreeMap<u32, Library>,
    stages: BTreeMap<u32, OpenStage>,
}

impl Handles {
    fn answer(&mut self, mut call: Call) -> Reply {
        let name: String = call.next()?;
        match name.as_str() {
            "schema" => Ok(Library::schema().into_bytes()),
            "compile" => {
                let library = library::compile(&mut call)?;
                self.last += 1;
                self.libraries.insert(self.last, library);
                reply(json!(self.last))
            }
            "open" => {
                let stage = OpenStage::new(&self.library(&mut call)?, &mut call)?;
                self.last += 1;
                self.stages.insert(self.last, stage);
                reply(json!(self.last))
            }
            "free" => {
                let handle = call.next()?;
                self.libraries.remove(&handle);
                self.stages.remove(&handle);
                reply(json!(null))
            }
            "library" => library::answer(&self.library(&mut call)?, &mut call),
            "reload" => {
                let library = self.library(&mut call)?;
                self.stage(&mut call)?.reload(&library)
            }
            "stage" => self.stage(&mut call)?.answer(&mut call),
            _ => Err(Failure::no_such_call(&name)),
        }
    }

    fn library(&self, call: &mut Call) -> Result<Library, Failure> {
        let library = self.libraries.get(&call.next()?).cloned();
        library.ok_or_else(|| Failure::new("stale", "this Library has been freed"))
    }

    fn stage(&mut self, call: &mut Call) -> Result<&mut OpenStage, Failure> {
        let stage = self.stages.get_mut(&call.next()?);
        stage.ok_or_else(|| Failure::new("stale", "this Stage has been freed"))
    }
}
