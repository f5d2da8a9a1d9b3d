//! The JSON form of Commands and Events, as the `drama` command reads and prints them. Objects go by name.
//!
//! ```
//! use drama_princess::{Library, Stage, json};
//!
//! let mut stage = Stage::new(&Library::from_text("kind.dog.actor = true")?, 0)?;
//! stage.send(json::command(r#"{"cmd": "spawn", "name": "rex", "kind": "dog", "at": [1, 0, 2], "id": 7}"#)?);
//! stage.tick(0.5)?;
//! assert_eq!(
//!     json::event(&stage, &stage.events()[0]),
//!     r#"{"t":0.5,"event":"spawn","name":"rex","kind":"dog","at":[1.0,0.0,2.0],"id":7}"#,
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod command_file;
mod commands;
mod events;
mod fields;

pub use command_file::CommandFile;
pub use commands::command;
pub use events::{end, event, explanation, opinion, pose, questions};
