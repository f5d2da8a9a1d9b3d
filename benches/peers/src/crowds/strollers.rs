//! Actors who stroll on open ground and sit down now and then, with a chair for each.

use drama_princess::Library;

use crate::Fallible;

const SQUARE_METRES_AN_ACTOR: f64 = 25.0;

pub fn library(actors: usize) -> Fallible<Library> {
    let within = (actors as f64 * SQUARE_METRES_AN_ACTOR / std::f64::consts::PI).sqrt();
    Ok(Library::from_text(&format!(
        r#"
        kind.stroller = {{ actor = true, tasks = [{{ do = "stroll", weight = 3 }}] }}
        kind.chair.offers = [{{ do = "sit" }}]
        behaviour.stroll.stay = [{{ wander = 8 }}, {{ wait = [1, 3] }}]
        behaviour.sit = {{ approach = [{{ go = "object" }}], stay = [{{ play = "sit", for = [4, 8] }}] }}
        scene.spawn = [
            {{ kind = "stroller", count = {actors}, within = {within} }},
            {{ kind = "chair", count = {actors}, within = {within} }},
        ]
        "#
    ))?)
}
