//! Finds and reads a world's files, with the asset server's readers.
//!
//! It uses no `AssetLoader`. Bevy's asset processor picks a loader by the file's extension and stores that choice in
//! the `.meta` file. For `.toml` that is the game's own loader or none, and `AssetServer::load` obeys it.

use std::error::Error;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_asset::io::{AssetReaderError, ErasedAssetReader};
use bevy_asset::{Asset, AssetPath, AssetServer, AssetServerMode};
use bevy_reflect::TypePath;
use futures_util::{StreamExt, stream};

use crate::ecs::DramaError;

/// An optional file in a world's folder, with the path of one file on each line. It is for platforms that cannot
/// list a folder: Android leaves out subfolders, and the web lists nothing.
const FILE_LIST: &str = "world-files.txt";

pub(super) const IS_WEB: bool = cfg!(target_arch = "wasm32");

/// How many files are read at once. On the web, each is a request.
const READS_AT_ONCE: usize = 16;

type Cause = Box<dyn Error + Send + Sync>;

/// An empty asset for a file. While we hold its handle, Bevy tells us when the file changes.
#[derive(Asset, TypePath, Debug)]
pub(super) struct FileWatch;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct WorldFile {
    pub(super) path: AssetPath<'static>,
    bytes: Vec<u8>,
}

/// A level, a buffer of one, or a stored bake. The error says why it could not be read.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct LevelFile {
    pub(super) path: AssetPath<'static>,
    pub(super) bytes: Result<Arc<Vec<u8>>, String>,
}

impl WorldFile {
    pub(super) fn text(&self) -> Result<&str, DramaError> {
        utf8(&self.bytes).map_err(|cause| unreadable(&self.path, cause))
    }
}

pub(super) fn unreadable(path: impl ToString, cause: impl ToString) -> DramaError {
    DramaError::Unreadable { path: path.to_string(), cause: cause.to_string() }
}

/// Reads each root, which is a file or a folder.
pub(super) async fn read_all(
    server: &AssetServer,
    roots: &[AssetPath<'static>],
) -> Result<Vec<WorldFile>, DramaError> {
    let mut files = Vec::new();
    for root in roots {
        let reader = reader_of(server, root).map_err(|cause| unreadable(root, cause))?;
        let found = files_of(reader, root.path()).await.map_err(|cause| unreadable(root, cause))?;
        let in_source = |file| AssetPath::from(file).with_source(root.source().clone_owned());
        for (path, bytes) in read_each(server, found.into_iter().map(in_source).collect()).await {
            let bytes = bytes.map_err(|cause| unreadable(&path, cause))?;
            files.push(WorldFile { path, bytes });
        }
    }
    Ok(files)
}

pub(super) async fn read_level_files(
    server: &AssetServer,
    paths: Vec<AssetPath<'static>>,
) -> Vec<LevelFile> {
    let files = read_each(server, paths).await.into_iter();
    files.map(|(path, bytes)| LevelFile { path, bytes: bytes.map(Arc::new) }).collect()
}

/// The results are in the order of the paths.
async fn read_each(
    server: &AssetServer,
    paths: Vec<AssetPath<'static>>,
) -> Vec<(AssetPath<'static>, Result<Vec<u8>, String>)> {
    let mut reads = Vec::new();
    for path in paths {
        reads.push(async move {
            let bytes = read_asset(server, &path).await.map_err(|cause| cause.to_string());
            (path, bytes)
        });
    }
    stream::iter(reads).buffered(READS_AT_ONCE).collect().await
}

async fn read_asset(server: &AssetServer, path: &AssetPath<'static>) -> Result<Vec<u8>, Cause> {
    if is_refused(server, path) {
        return Err("the asset server refuses this path".into());
    }
    let reader = reader_of(server, path)?;
    Ok(read(reader, path.path()).await?)
}

fn utf8(bytes: &[u8]) -> Result<&str, &'static str> {
    str::from_utf8(bytes).map_err(|_| "this file must be UTF-8: save it in that encoding")
}

/// The server does not tell us its `UnapprovedPathMode`, but it returns a placeholder handle for a path that it refuses.
fn is_refused(server: &AssetServer, path: &AssetPath<'static>) -> bool {
    path.is_unapproved() && !server.load::<FileWatch>(path).is_strong()
}

fn reader_of<'a>(
    server: &'a AssetServer,
    root: &AssetPath<'static>,
) -> Result<&'a dyn ErasedAssetReader, Cause> {
    let source = server.get_source(root.source().clone_owned())?;
    Ok(match server.mode() {
        AssetServerMode::Unprocessed => source.reader(),
        AssetServerMode::Processed => source.processed_reader()?,
    })
}

async fn read(reader: &dyn ErasedAssetReader, path: &Path) -> Result<Vec<u8>, AssetReaderError> {
    let mut bytes = Vec::new();
    reader.read(path).await?.read_to_end(&mut bytes).await?;
    Ok(bytes)
}

/// The same files in the same order as `Library::from_files`, so that both give the same story.
async fn files_of(reader: &dyn ErasedAssetReader, root: &Path) -> Result<Vec<PathBuf>, Cause> {
    let mut files = if IS_WEB && is_toml(root) {
        vec![root.to_owned()]
    } else if IS_WEB && let Some(list) = read_list(reader, root).await? {
        // This comes first, because Bevy's reader for the web logs an error when it is asked about a folder.
        parse_list(root, &list, &[])?
    } else if reader.is_directory(root).await.unwrap_or(false) {
        let found = files_below(reader, root).await?;
        match read_list(reader, root).await? {
            Some(list) => parse_list(root, &list, &found)?,
            None => {
                if cfg!(target_os = "android") {
                    log::warn!("{} has no {FILE_LIST}, so subfolders are not read", root.display());
                }
                found
            }
        }
    } else if root.extension().is_some() {
        vec![root.to_owned()]
    } else if IS_WEB {
        return Err(
            format!("the web cannot list a folder, and this one has no `{FILE_LIST}`").into()
        );
    } else if let Ok(Some(list)) = read_list(reader, root).await {
        // A source that is read over HTTP knows of no folders.
        parse_list(root, &list, &[])?
    } else {
        // If the path does not exist, reading it as a file gives the clearest error.
        vec![root.to_owned()]
    };
    files.sort();
    files.dedup();
    if files.is_empty() { Err("this folder holds no `.toml` file".into()) } else { Ok(files) }
}

/// A folder's [`FILE_LIST`], if it has one.
async fn read_list(reader: &dyn ErasedAssetReader, root: &Path) -> Result<Option<Vec<u8>>, Cause> {
    match read(reader, &root.join(FILE_LIST)).await {
        // Many web servers answer with their start page when a file is missing.
        Ok(list) if list.trim_ascii_start().starts_with(b"<") => Ok(None),
        Ok(list) => Ok(Some(list)),
        Err(AssetReaderError::NotFound(_)) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// The files in a [`FILE_LIST`]. It must have all that were `found`, so that a list that is out of date fails on the
/// developer's machine too.
fn parse_list(root: &Path, list: &[u8], found: &[PathBuf]) -> Result<Vec<PathBuf>, Cause> {
    let list = utf8(list).map_err(|cause| format!("{FILE_LIST}: {cause}"))?;
    let mut files = Vec::new();
    for line in list.trim_start_matches('\u{feff}').lines().map(str::trim) {
        let names: Vec<_> = line.split(['/', '\\']).filter(|it| !matches!(*it, "" | ".")).collect();
        // A colon would be a drive on Windows.
        if names.contains(&"..") || line.contains(':') {
            return Err(format!("{FILE_LIST}: `{line}` is not a path inside this folder").into());
        }
        let path = PathBuf::from(names.join("/"));
        if is_toml(&path) && !path.iter().any(is_hidden) {
            files.push(root.join(path));
        }
    }
    match found.iter().find(|file| !files.contains(file)) {
        Some(file) => Err(format!("`{}` is missing from `{FILE_LIST}`", file.display()).into()),
        None => Ok(files),
    }
}

async fn files_below(reader: &dyn ErasedAssetReader, root: &Path) -> Result<Vec<PathBuf>, Cause> {
    let (mut folders, mut files) = (vec![root.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        let mut entries = reader.read_directory(&folder).await?;
        while let Some(path) = entries.next().await {
            if path.file_name().is_some_and(is_hidden) {
                continue;
            }
            if reader.is_directory(&path).await? {
                folders.push(path);
            } else if is_toml(&path) {
                files.push(path);
            }
        }
    }
    Ok(files)
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}
