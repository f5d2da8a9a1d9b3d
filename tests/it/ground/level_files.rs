//! Levels from OBJ, glTF and GLB files, and stored bakes.

use std::io::ErrorKind;

use drama_princess::{Command, Level, Library, Replay, Stage, WorldError};
use serde_json::json;

use super::PERSON;

/// An L of 10 m by 10 m, whose arms are 3 m wide.
const ELL: &str = "v 0 0 0\nv 0 0 10\nv 3 0 10\nv 3 0 3\nv 10 0 3\nv 10 0 0\nf 3 4 5 6 1 2\n";

fn world(file: &str) -> String {
    format!(
        "{PERSON}[scene]\nlevel = {{ file = '{file}', cell_size = 0.15 }}\nspawn = [{{ name = 'a', kind = 'person', at = [1, 0, 9] }}]"
    )
}

/// The first file is the level.
fn library(files: &[(&str, &[u8])]) -> Result<Library, WorldError> {
    Library::from_text(&world(files[0].0))?.with_level_files(|path| {
        files
            .iter()
            .find(|(name, _)| path.ends_with(name))
            .map(|(_, bytes)| bytes.to_vec())
            .ok_or(ErrorKind::NotFound.into())
    })
}

fn polygons(library: &Library) -> Vec<Vec<[f32; 3]>> {
    Stage::new(library, 0).unwrap().ground_polygons(0.3).collect()
}

#[test]
fn an_obj_is_the_same_however_it_was_saved() {
    let clean = library(&[("l.obj", ELL.as_bytes())]).unwrap();
    let stage = Stage::new(&clean, 0).unwrap();
    assert_eq!(
        [[9.0, 0.0, 1.0], [5.0, 0.0, 5.0]].map(|to| stage.path("a", to).unwrap().is_some()),
        [true, false]
    );
    for saved in [
        format!("\u{feff}{}", ELL.replace('\n', "\r\n")).into_bytes(),
        ELL.replace('\n', " # note\r").into_bytes(),
        ELL.replace("f 3 4 5 6 1 2\n", "vt 0 0\nf -4/1 -3/1 -2//7 \\\n -1 1/1/1 2").into_bytes(),
        ELL.replace("v 0 0 10", "v\t0.0 -0.0 1e1 0.5 0.5 0.5").into_bytes(),
        [b"mtllib C:\\gone\\\no T\xfcr\n", ELL.as_bytes()].concat(),
    ] {
        assert_eq!(polygons(&library(&[("L.OBJ", &saved)]).unwrap()), polygons(&clean));
    }
}

/// A unit square, which a mirrored child of a raised node stretches to 10 m.
fn gltf(uri: Option<&str>) -> (serde_json::Value, Vec<u8>) {
    let points =
        [0_f32, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0, 0.0, 0.0].map(f32::to_le_bytes);
    let document = json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "extensionsRequired": ["KHR_materials_unlit"],
        "nodes": [{ "translation": [10, 0.5, 0], "children": [1] }, { "mesh": 0, "scale": [-10, 1, 10] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 6, "type": "SCALAR" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 56 }], "buffers": [{ "byteLength": 56, "uri": uri }],
    });
    (document, [points.as_flattened(), &[0, 1, 2, 0, 2, 3, 0, 0]].concat())
}

fn glb((document, buffer): (serde_json::Value, Vec<u8>)) -> Vec<u8> {
    let mut json = document.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let size = |bytes: usize| (bytes as u32).to_le_bytes();
    let parts: [&[u8]; 9] = [
        b"glTF",
        &size(2),
        &size(28 + json.len() + buffer.len()),
        &size(json.len()),
        b"JSON",
        &json,
        &size(buffer.len()),
        b"BIN\0",
        &buffer,
    ];
    parts.concat()
}

#[test]
fn a_gltf_is_the_same_with_its_buffer_inside_beside_or_in_a_glb() {
    const EMBEDDED: &str = "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAIA/AACAPwAAAAAAAAAAAAECAAIDAAA=";
    let packed = library(&[("l.glb", &glb(gltf(None)))]).unwrap();
    assert_eq!(
        Stage::new(&packed, 0).unwrap().ground_near([9.0, 0.0, 9.0], 0.0, 0.3),
        Some([9.0, 0.5, 9.0])
    );
    for (document, buffer) in [gltf(Some("my%20floor.bin")), gltf(Some(EMBEDDED))] {
        let text = format!("\u{feff}{document}");
        assert_eq!(
            polygons(&library(&[("l.gltf", text.as_bytes()), ("my floor.bin", &buffer)]).unwrap()),
            polygons(&packed)
        );
    }
}

#[test]
fn a_broken_level_is_refused_with_its_name_and_the_cause() {
    let edited = |pointer, value| {
        let (mut document, buffer) = gltf(None);
        *document.pointer_mut(pointer).unwrap() = value;
        glb((document, buffer))
    };
    let utf_16: Vec<u8> = ELL.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes, cause) in [
        ("l.obj", ELL.replace("f 3", "f 30").into_bytes(), "line 7"),
        (
            "l.obj",
            ELL.replace("10", "10,5").into_bytes(),
            "line 2: a vertex needs three numbers: `v 0 0 10,5`",
        ),
        ("l.obj", ELL.replace("f 3", "f -9").into_bytes(), "line 7: a face names a vertex"),
        ("l.obj", ELL.replace("f 3", "f x").into_bytes(), "line 7: a face needs"),
        ("l.obj", format!("{ELL}f 1 2").into_bytes(), "from 3 to"),
        ("l.obj", ELL.replace("10", "nan").into_bytes(), "NaN"),
        ("l.obj", utf_16, "UTF-8"),
        ("l.obj", Vec::new(), "no faces"),
        ("l.fbx", Vec::new(), "`.glb`"),
        ("l.gltf", gltf(Some("gone.bin")).0.to_string().into_bytes(), "gone.bin"),
        ("l.glb", edited("/nodes/0/children/0", json!(0)), "more than one parent"),
        ("l.glb", edited("/accessors/0/count", json!(u64::MAX)), "past the end"),
        ("l.glb", edited("/meshes/0/primitives/0/attributes/POSITION", json!(9)), "no accessor 9"),
        ("l.glb", edited("/extensionsRequired/0", json!("KHR_draco_mesh_compression")), "draco"),
    ] {
        let error = library(&[(name, &bytes)]).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains(cause), "{error}");
    }
    let whole = glb(gltf(None));
    assert!(
        (0..whole.len()).step_by(7).all(|length| library(&[("l.glb", &whole[..length])]).is_err())
    );
    let unread = Stage::new(&Library::from_text(&world("l.obj")).unwrap(), 0).unwrap_err();
    assert!(unread.to_string().contains("`l.obj` has not been read"), "{unread}");
}

#[test]
fn a_stored_bake_is_used_only_if_it_fits() {
    let ell = library(&[("l.obj", ELL.as_bytes())]).unwrap();
    let bake = ell.bake(1, |_, _| {}).unwrap();
    assert_eq!(ell.bake(3, |_, _| {}).unwrap(), bake);
    let other = library(&[("l.obj", ELL.replace("10", "12").as_bytes())])
        .unwrap()
        .bake(1, |_, _| {})
        .unwrap();
    let mut damaged = bake.clone();
    damaged[bake.len() / 2] ^= 1;
    for (stored, is_stale) in
        [(bake.clone(), false), (other, true), (damaged, true), (Vec::new(), true)]
    {
        let baked = ell.with_bake(stored);
        assert_eq!((baked.has_stale_bake(), polygons(&baked)), (is_stale, polygons(&ell)));
    }
    assert!(
        ell.with_bake(bake)
            .with_texts([("ox.toml", "kind.ox = { actor = true, radius = 1 }")])
            .unwrap()
            .has_stale_bake()
    );
}

#[test]
fn an_edited_level_is_reloaded_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("world.toml"), world("l.obj")).unwrap();
    let open = |level: &str| {
        std::fs::write(folder.path().join("l.obj"), level).unwrap();
        Library::from_files(folder.path()).unwrap()
    };
    let mut stage = Stage::new(&open(ELL), 0).unwrap();
    stage.start_recording();
    stage.reload(&open(&ELL.replace("v 10", "v 20"))).unwrap();
    let edited = open(&ELL.replace("v 10", "v 20"));
    assert!(stage.ground_polygons(0.3).eq(polygons(&edited)));
    stage.send(Command::go_to("a", [19.0, 0.0, 1.0]));
    (0..200).for_each(|_| stage.tick(0.1).unwrap());
    assert_eq!(stage.actor("a").unwrap().position(), [19.0, 0.0, 1.0]);
    let mut replay = Replay::open(&stage.recording().unwrap()).unwrap();
    while replay.tick().unwrap() {}
    assert_eq!(replay.stage().hash(), stage.hash());
}

#[test]
fn a_level_can_be_read_without_a_world() {
    let level = Level::from_file("l.obj", |_| Ok(ELL.into())).unwrap().cell_size(0.15);
    let named = library(&[("l.obj", ELL.as_bytes())]).unwrap();
    assert_eq!(polygons(&Library::from_text(PERSON).unwrap().with_level(level)), polygons(&named));
    let error = Level::from_file("gone.glb", |_| Err(ErrorKind::NotFound.into())).unwrap_err();
    assert!(error.to_string().contains("gone.glb"), "{error}");
}

#[test]
fn the_sizes_that_steps_spawn_are_baked_ahead() {
    let ell = library(&[("l.obj", ELL.as_bytes())]).unwrap();
    let with = |library: &Library| {
        library
            .with_texts([(
                "more.toml",
                "behaviour.summon.stay = [{ spawn = 'person', scale = 3 }]",
            )])
            .unwrap()
    };
    assert!(with(&ell.with_bake(ell.bake(1, |_, _| {}).unwrap())).has_stale_bake());
    assert!(!with(&ell).with_bake(with(&ell).bake(1, |_, _| {}).unwrap()).has_stale_bake());
}
