//! Ids, and the tables that they index.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// Names one actor or prop on a [`Stage`](crate::Stage).
///
/// After its object has despawned an id is stale: using it is an error, and never reaches another object.
///
/// ```
/// # use drama_princess::*;
/// # let mut stage = Stage::new(&Library::from_files("examples/starter.toml")?, 0)?;
/// let ada = stage.find("ada").unwrap();
/// assert_eq!(ObjectId::from_bits(ada.to_bits()), Some(ada));
///
/// stage.despawn(ada)?;
/// stage.spawn("ada", "villager", [0.0; 3])?;
/// assert_eq!(stage.object(ada).unwrap_err().kind(), ErrorKind::Stale);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

impl ObjectId {
    /// The id as a number, which is never 0. It is valid on this Stage, in its saves and on its replicas. serde and
    /// the C interface use the same number.
    pub fn to_bits(self) -> u64 {
        (u64::from(self.generation) << 32 | u64::from(self.index)).saturating_add(1)
    }

    /// The reverse of [`ObjectId::to_bits`]; none for 0. A number that no object has gives a stale id.
    pub fn from_bits(bits: u64) -> Option<Self> {
        let bits = bits.checked_sub(1)?;
        Some(Self { index: bits as u32, generation: (bits >> 32) as u32 })
    }
}

impl Serialize for ObjectId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.to_bits())
    }
}

impl<'de> Deserialize<'de> for ObjectId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_bits(u64::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("no object has the id 0"))
    }
}

pub(crate) trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub(crate) struct $id(pub(crate) u32);

        impl Id for $id {
            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids!(
    BehaviourId,
    CutsceneId,
    DeedId,
    DriveId,
    /// Something that the game registers.
    GameId,
    KindId,
    LayerId,
    OfferId,
    /// An actor's index in the arrays that only actors have.
    Row,
    ShockId,
    SpeechId,
    /// The name of a drive, a trait or a world variable.
    VarId,
);

/// Grows a full list by an eighth. With doubling, one spawn could double a large scene's memory.
pub(crate) fn make_room<T>(list: &mut Vec<T>) {
    if list.len() == list.capacity() {
        list.reserve_exact(2 + list.len() / 8);
    }
}

/// A list that only its own type of id can index.
#[derive(Clone, Debug, Serialize)]
#[serde(bound = "T: Serialize")]
pub(crate) struct Table<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> Table<I, T> {
    pub(crate) fn push(&mut self, item: T) -> I {
        make_room(&mut self.0);
        self.0.push(item);
        I::from_index(self.0.len() - 1)
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.0.shrink_to_fit();
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = I> + use<I, T> {
        (0..self.0.len()).map(I::from_index)
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for Table<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Self(items.into_iter().collect(), PhantomData)
    }
}

impl<I, T> Deref for Table<I, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I, T> DerefMut for Table<I, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}
