//! Wavefront OBJ, read by tobj. Only the positions and the faces matter, so tobj is shown nothing else, and a fault in
//! anything else refuses nothing.

use std::io::Cursor;

use earcut::Earcut;
use glam::{DVec3, Vec3};
use tobj::{LoadError, LoadOptions};

use crate::navigation::level::Level;

const MAX_FACE_CORNERS: u32 = 10_000;

pub(super) fn read(bytes: &[u8]) -> Result<Level, String> {
    // Names and comments may be in any encoding.
    let text = String::from_utf8_lossy(bytes);
    if text.contains('\0') {
        return Err("it must be text in UTF-8: save it in that encoding".to_owned());
    }
    let geometry = geometry_only(&text);
    let mut reader = Cursor::new(geometry.as_str());
    let no_materials = |_: &_| Err(LoadError::OpenFileFailed);
    let (models, _) = tobj::load_obj_buf(&mut reader, &LoadOptions::default(), no_materials)
        .map_err(|error| explain(error, &geometry[..reader.position() as usize]))?;
    // With no names in the text, all of it is one model.
    let mesh = models.into_iter().next().map(|model| model.mesh).unwrap_or_default();
    let mut level = Level::new(mesh.positions.as_chunks().0.iter().copied(), []);
    if !mesh.positions.iter().all(|number| number.is_finite()) {
        return Err("a vertex has a number that is NaN or infinite".to_owned());
    }
    let (mut arities, mut rest) = (mesh.face_arities.into_iter(), &mesh.indices[..]);
    while let Some((face, after)) = rest.split_at_checked(arities.next().unwrap_or(3) as usize) {
        if !(3..=MAX_FACE_CORNERS as usize).contains(&face.len()) {
            return Err(format!("a face needs from 3 to {MAX_FACE_CORNERS} corners"));
        }
        add_face(&mut level, face);
        rest = after;
    }
    Ok(level)
}

/// The vertices without their colours and the faces without their textures and normals, each on its own line. It
/// also deals with what tobj does not know: a byte order mark, old line ends, comments within a line, and `\`.
fn geometry_only(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let (mut geometry, mut words) = (String::new(), Vec::new());
    for line in text.lines().chain([""]) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        words.extend(line.trim_end_matches('\\').split_whitespace());
        match words.first() {
            Some(&("v" | "f")) if line.ends_with('\\') => {}
            Some(&"v") => geometry.extend(words.drain(..).take(4).flat_map(|word| [word, " "])),
            Some(&"f") => geometry.extend(words.drain(..).flat_map(|corner| {
                [corner.split('/').next().filter(|it| !it.is_empty()).unwrap_or("0"), " "]
            })),
            _ => words.clear(),
        }
        geometry.push('\n');
    }
    geometry
}

/// `read` is the text up to where tobj stopped.
fn explain(error: LoadError, read: &str) -> String {
    let (mut lines, mut vertices) = (read.lines().zip(1..), 0);
    let (culprit, why) = match error {
        LoadError::PositionParseError => (lines.last(), "a vertex needs three numbers"),
        LoadError::FaceParseError => (lines.last(), "a face needs the numbers of its vertices"),
        // tobj finds this out only at the end.
        LoadError::FaceVertexOutOfBounds => {
            let culprit = lines.find(|(line, _)| {
                vertices += u64::from(line.starts_with('v'));
                let mut numbers = line.split(' ').filter_map(|word| word.parse::<i64>().ok());
                line.starts_with('f')
                    && numbers.any(|it| !(1..=vertices).contains(&it.unsigned_abs()))
            });
            (culprit, "a face names a vertex that is not there")
        }
        _ => return error.to_string(),
    };
    culprit.map_or(why.to_owned(), |(line, number)| {
        format!("line {number}: {why}: `{:.80}`", line.trim_end())
    })
}

/// A face may be concave.
fn add_face(level: &mut Level, corners: &[u32]) {
    if let &[a, b, c] = corners {
        return level.triangles.push([a, b, c]);
    }
    let at = |index: u32| Vec3::from(level.vertices[index as usize]).as_dvec3();
    let area = |[a, b, c]: [u32; 3]| (at(b) - at(a)).cross(at(c) - at(a));
    let normal: DVec3 = corners.windows(2).map(|pair| area([corners[0], pair[0], pair[1]])).sum();
    let across = normal.abs().max_position();
    let flat = corners.iter().map(|index| [1, 2].map(|step| at(*index)[(across + step) % 3]));
    let mut ears: Vec<u32> = Vec::new();
    Earcut::new().earcut(flat, &[], &mut ears);
    for ear in ears.as_chunks::<3>().0 {
        let [a, b, c] = ear.map(|corner| corners[corner as usize]);
        let is_flipped = area([a, b, c])[across] * normal[across] < 0.0;
        level.triangles.push(if is_flipped { [a, c, b] } else { [a, b, c] });
    }
}
