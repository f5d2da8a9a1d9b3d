//! Compiling a world from files in memory, and asking about it.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use drama_princess::Library;
use serde_json::{Value as Json, json};

use crate::call::{Call, Failure, Reply, problems, reply};

/// The call lists each file's name and length, and their bytes are attached. They are read as a folder would be.
pub fn compile(call: &mut Call) -> Result<Library, Failure> {
    let lengths: Vec<(String, usize)> = call.next()?;
    let (mut files, mut rest) = (BTreeMap::new(), call.attached.as_slice());
    for (name, length) in &lengths {
        let bytes = rest.split_off(..*length).unwrap_or_default();
        files.insert(normal(Path::new(name)), (name, bytes));
    }

    let mut texts = Vec::new();
    for (_, (name, bytes)) in files.iter().filter(|(path, _)| is_world_file(path)) {
        let not_text = |_| Failure::new("invalid", format!("{name}: this file must be UTF-8"));
        texts.push((name.as_str(), str::from_utf8(bytes).map_err(not_text)?));
    }
    if texts.is_empty() {
        return Err(Failure::new("invalid", "a world needs a file whose name ends in `.toml`"));
    }

    let read = |path: &Path| files.get(&normal(path)).map(|(_, bytes)| bytes.to_vec());
    let library = Library::from_texts(texts)?.with_level_files(|path| {
        read(path).ok_or_else(|| io::Error::other("it is not among the files"))
    })?;
    let bake = library.level_file().and_then(|level| read(&level.with_added_extension("nav")));
    Ok(bake.map(|bake| library.with_bake(bake)).unwrap_or(library))
}

/// Without `.`, and with each `..` taken back.
fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            _ => normal.push(part),
        }
    }
    normal
}

fn is_world_file(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    !is_hidden && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))
}

pub fn answer(library: &Library, call: &mut Call) -> Reply {
    let name: String = call.next()?;
    match name.as_str() {
        "contents" => reply(contents(library)),
        "warnings" => reply(problems(&library.warnings())),
        "bake" => Ok(library.bake(1, |_, _| {})?),
        _ => Err(Failure::no_such_call(&name)),
    }
}

fn contents(library: &Library) -> Json {
    let clock = |name| {
        let (period, hours) = library.clock_cycle(name)?;
        Some(json!({ "name": name, "period": period, "hours": hours }))
    };
    json!({
        "kinds": Json::from_iter(library.kinds()),
        "behaviours": Json::from_iter(library.behaviours()),
        "shocks": Json::from_iter(library.shocks()),
        "deeds": Json::from_iter(library.deeds()),
        "speeches": Json::from_iter(library.speeches()),
        "cutscenes": Json::from_iter(library.cutscenes()),
        "clips": Json::from_iter(library.clips()),
        "clocks": Json::from_iter(library.clocks().filter_map(clock)),
        "rate": library.rate(),
        "levelFile": library.level_file().map(|path| normal(&path).display().to_string()),
    })
}
