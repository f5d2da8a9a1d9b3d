//! How a world looks. This comes from the demo's own "looks" file, which the library never sees.

mod part;
mod play;

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_drama_princess::drama_princess::Object;
use serde::Deserialize;

use crate::camera::Framing;
use crate::clay::rgb;
use crate::figure::Wishes;
use crate::level::{Baking, Placement};
use crate::rotor::Spin;
use crate::scenery::cutaway;
pub use part::{Part, sculpt, turned};
pub use play::Menu;
use play::{Clock, Keys, Quest, Traits};

#[derive(Resource, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Looks {
    pub keys: Keys,
    pub clock: Clock,
    pub menu: Menu,
    pub traits: Traits,
    pub quest: Quest,
    pub buildings: cutaway::Style,
    pub camera: Framing,
    pub ground: Ground,
    pub level: Vec<Placement>,
    pub baking: Baking,
    /// Maps the world's clip names to the demo's, where they differ.
    clips: BTreeMap<String, String>,
    kind: BTreeMap<String, Look>,
    name: BTreeMap<String, Look>,
    #[serde(skip)]
    fallback: Fallback,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ground {
    pub colour: Paint,
    /// The colour of the scene's obstacles. If it is not set, they are drawn as hedges.
    pub walls: Option<Paint>,
    pub fence: Option<Paint>,
    pub parts: Vec<Part>,
}

impl Default for Ground {
    fn default() -> Self {
        Self { colour: Paint(rgb(0x86b856)), walls: None, fence: None, parts: Vec::new() }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Look {
    #[serde(default)]
    scale: Scale,
    pub person: Option<Wishes>,
    #[serde(default)]
    pub parts: Vec<Part>,
    pub head: Option<Head>,
    #[serde(default)]
    pub legs: Vec<Leg>,
    pub seat: Option<Seat>,
    pub spin: Option<Spin>,
}

#[derive(Deserialize)]
#[serde(try_from = "f32")]
pub struct Scale(pub f32);

impl Default for Scale {
    fn default() -> Self {
        Self(1.0)
    }
}

impl TryFrom<f32> for Scale {
    type Error = &'static str;

    fn try_from(times: f32) -> Result<Self, Self::Error> {
        (0.001..=1000.0)
            .contains(&times)
            .then_some(Self(times))
            .ok_or("a scale must be from 0.001 to 1000")
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Head {
    pub at: [f32; 3],
    pub parts: Vec<Part>,
    /// The right eye's position, relative to the neck. The left one mirrors it.
    pub eye: [f32; 3],
}

/// A leg on the right, which is mirrored on the left.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    pub at: [f32; 3],
    pub parts: Vec<Part>,
}

/// An actor stands on a slot, in front of a seat. During these clips it is shown on the seat itself.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    pub height: f32,
    pub behind: f32,
    pub clips: Vec<String>,
}

/// For kinds that the file does not know, at a radius of 1 m.
#[derive(Deserialize)]
struct Fallback {
    actor: Look,
    prop: Look,
}

impl Default for Fallback {
    fn default() -> Self {
        toml::from_str(include_str!("../../looks/fallback.toml")).expect("the fallback is valid")
    }
}

impl Looks {
    /// Finds a look by the object's name, its kind, or a kind that it is `like`.
    fn own(&self, object: &Object) -> Option<&Look> {
        let inherited = || self.kind.iter().find(|(kind, _)| object.is(kind)).map(|(_, look)| look);
        self.name.get(object.name()).or_else(|| self.kind.get(object.kind())).or_else(inherited)
    }

    /// An object's look, and its scale.
    pub fn of(&self, object: &Object) -> (&Look, f32) {
        match self.own(object) {
            Some(look) => (look, look.scale.0 * object.scale()),
            None if object.as_actor().is_some() => {
                (&self.fallback.actor, object.radius().max(0.03))
            }
            None => (&self.fallback.prop, object.radius().max(0.03)),
        }
    }

    pub fn pose_for<'a>(&'a self, clip: &'a str) -> &'a str {
        self.clips.get(clip).map_or(clip, String::as_str)
    }
}

/// A colour, written `"#rrggbb"`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Paint(pub Color);

impl TryFrom<String> for Paint {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let colour =
            Srgba::hex(&text).map_err(|_| format!("`{text}` is not a colour like #ffcc00"));
        colour.map(|colour| Self(colour.into()))
    }
}
