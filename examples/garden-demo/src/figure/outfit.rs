//! The clothes and colours of each figure.

use bevy::prelude::*;
use serde::Deserialize;

use crate::clay::rgb;
use crate::dice::Dice;
use crate::looks::Paint;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hair {
    Plaits,
    Crop,
    Bun,
    StrawHat,
    Curls,
    Bob,
    Cap,
    Helmet,
    Hood,
}

/// The parts of an [`Outfit`] that a looks file sets. The others are random.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wishes {
    skin: Option<Paint>,
    hair: Option<Hair>,
    hair_colour: Option<Paint>,
    top: Option<Paint>,
}

pub struct Outfit {
    pub skin: Color,
    pub hair: Hair,
    pub hair_colour: Color,
    pub top: Color,
    /// If there are none, the figure wears a dress.
    pub trousers: Option<Color>,
}

const SKINS: [u32; 5] = [0xf6cfae, 0xb97c55, 0xeab98f, 0x8d5a3c, 0xfadcc4];
const HAIR_COLOURS: [u32; 5] = [0xc65a22, 0x2b2024, 0x6b4226, 0x3a2a22, 0xebc25a];
const TOPS: [u32; 9] =
    [0xe2483f, 0x3f86d9, 0x9a63c9, 0xf4f0e4, 0xf6b731, 0x25b0a4, 0xf07f35, 0xf28cb4, 0x40508f];
const TROUSERS: [u32; 3] = [0x3a4668, 0x70503a, 0x55606a];
const HAIRS: [Hair; 7] =
    [Hair::Plaits, Hair::Crop, Hair::Bun, Hair::StrawHat, Hair::Curls, Hair::Bob, Hair::Cap];

impl Outfit {
    pub fn new(wishes: &Wishes, dice: &mut Dice) -> Self {
        let hair = wishes.hair.unwrap_or_else(|| dice.pick(&HAIRS));
        let wears_dress = matches!(hair, Hair::Plaits | Hair::Bun | Hair::Bob);
        let mut colour = |wish: Option<Paint>, choices: &[u32]| {
            wish.map_or_else(|| rgb(dice.pick(choices)), |paint| paint.0)
        };
        Self {
            skin: colour(wishes.skin, &SKINS),
            hair,
            hair_colour: colour(wishes.hair_colour, &HAIR_COLOURS),
            top: colour(wishes.top, &TOPS),
            trousers: (!wears_dress).then(|| colour(None, &TROUSERS)),
        }
    }
}
