//! A recording: a Stage's starting state, and all its input since.

use xxhash_rust::xxh3::xxh3_64;

use crate::base::geometry::Pose;
use crate::base::{Name, Time, Value};
use crate::content::{Content, SourceFile};
use crate::encoding::{Damage, Encoding, Layout, NameTable, Reader, Store, Writer};
use crate::game::{Answer, Progress};
use crate::message::{Command, Event, Who};
use crate::navigation::{Level, LevelPart};
use crate::state::PartChanges;

/// One call that changed the Stage, with what the game's callbacks answered during it.
pub(crate) struct Entry {
    pub(crate) input: Input,
    pub(crate) answers: Vec<Answer>,
}

pub(crate) enum Input {
    /// `digest` covers the poses and Events after the tick. `hash` covers the whole state, and only some ticks have it.
    Tick {
        end: Time,
        commands: Vec<Command>,
        digest: u32,
        hash: Option<u64>,
    },
    Spawn {
        name: Option<Name>,
        kind: Name,
        at: [f32; 3],
    },
    Despawn(Who),
    Cutscene(SourceFile),
    Reload(Vec<SourceFile>),
    Load(Vec<u8>),
    /// The level for the `Reload` that follows.
    Level(Option<Level>),
    LevelParts(PartChanges),
}

stored_struct!(Entry { input: Input, answers: Vec<Answer> });
stored_enum!(Input {
    Tick { end: Time, commands: Vec<Command>, digest: u32, hash: Option<u64> },
    Spawn { name: Option<Name>, kind: Name, at: [f32; 3] },
    Despawn(object: Who),
    Cutscene(source: SourceFile),
    Reload(sources: Vec<SourceFile>),
    Load(save: Vec<u8>),
    Level(level: Option<Level>),
    LevelParts(changes: PartChanges),
});
stored_enum!(Answer {
    Value(value: Option<Value>),
    Step { progress: Progress, memory: Vec<u8>, commands: Vec<Command> },
});
stored_enum!(Progress { Running, Done, Failed });
stored_struct!(SourceFile { name: String, text: String });
stored_struct!(Level {
    vertices: Vec<[f32; 3]>,
    triangles: Vec<[u32; 3]>,
    actor_height: f32,
    step_height: f32,
    slope_degrees: f32,
    cell_size: f32,
} without stored_bake);
stored_as!(LevelPart: LevelPart, |part, writer| Level::write(&part.level, writer), |reader| LevelPart::new(Level::read(reader)));

/// A checksum of how a tick ended. It uses the stored form, so it is the same on any platform.
pub(crate) fn digest(content: &Content, poses: &[Pose], events: &[Event]) -> u32 {
    let writer = &mut Writer::new(content, Encoding::MessagePack);
    events.iter().for_each(|event| Event::write(event, writer));
    writer.name_table();
    for point in poses.iter().flat_map(|pose| [pose.at, pose.facing]) {
        writer.append(point.to_array().map(f32::to_le_bytes).as_flattened());
    }
    xxh3_64(&writer.take()) as u32
}

const LAYOUT: Layout = Layout::new("", 6);

/// A recording that is being made. Its parts are already encoded.
pub(crate) struct Recorder {
    start: Vec<u8>,
    names: NameTable,
    entries: Vec<u8>,
    count: usize,
}

impl Recorder {
    pub(crate) fn new(content: &Content, level: &Option<Level>, save: Vec<u8>) -> Self {
        let writer = &mut Writer::new(content, Encoding::MessagePack);
        writer.fields(LAYOUT.fields);
        writer.text(env!("CARGO_PKG_VERSION"));
        Vec::<SourceFile>::write(&content.sources, writer);
        Option::<Level>::write(level, writer);
        Vec::<u8>::write(&save, writer);
        Self { start: writer.take(), names: NameTable::default(), entries: Vec::new(), count: 0 }
    }

    pub(crate) fn push(&mut self, content: &Content, entry: &Entry) {
        let mut writer = Writer::new(content, Encoding::MessagePack);
        writer.names = std::mem::take(&mut self.names);
        Entry::write(entry, &mut writer);
        self.entries.extend(writer.take());
        (self.names, self.count) = (writer.names, self.count + 1);
    }

    pub(crate) fn contents(&self, content: &Content) -> Vec<u8> {
        let writer = &mut Writer::new(content, Encoding::MessagePack);
        writer.append(&self.start);
        writer.texts(self.names.names());
        writer.list(self.count);
        writer.append(&self.entries);
        writer.take()
    }
}

/// A recording that has been read.
pub(crate) struct Recording {
    /// The version of the library that made it.
    pub(crate) version: String,
    pub(crate) sources: Vec<SourceFile>,
    pub(crate) level: Option<Level>,
    pub(crate) save: Vec<u8>,
    pub(crate) entries: Vec<Entry>,
}

impl Recording {
    pub(crate) fn read(reader: &mut Reader) -> Result<Self, Damage> {
        reader.fields(&LAYOUT);
        let (version, sources) = (String::read(reader), Vec::<SourceFile>::read(reader));
        let (level, save) = (Option::<Level>::read(reader), Vec::<u8>::read(reader));
        reader.name_table();
        let entries = Vec::<Entry>::read(reader);
        reader.finish().map(|()| Self { version, sources, level, save, entries })
    }
}
