//! `Ground`, the navigation interface for the rest of the library: building, placing, and line of
//! sight.

use std::sync::Arc;

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::access::Access;
use super::bake::BakedLevel;
use super::error::GroundError;
use super::footprint::{Footprint, footprints};
use super::graph::Graph;
use super::layout::{Layout, Rect};
use super::line_of_sight::Sight;
use super::locate::SearchArea;
use super::mesh::Mesh;
use super::props::{Prop, Props};
use super::sizes::{BySize, radius_of, size_of};
use crate::base::ObjectId;

/// Where actors can walk and what they can see. It holds no actors. Its answers depend only on its layout, its level
/// and its props, and not on how those came to be. A point that is not finite can be neither seen nor reached.
///
/// Without a level there are no floor heights. Open ground takes points as they are given, and
/// ground with obstacles is flat, at the height of the walker.
#[derive(Clone, Debug)]
pub(crate) struct Ground {
    layout: Arc<Layout>,
    /// The radii that it was built for, in rising order.
    radii: Vec<f32>,
    pub(super) level: Option<Arc<BakedLevel>>,
    pub(super) props: Props,
    graph: Option<Graph>,
    pub(super) meshes: BySize<Mesh>,
    is_open: bool,
    pub(super) sight: Sight,
}

pub(super) enum NavData<'a> {
    Open,
    Mesh(&'a Mesh),
    Graph(&'a Graph),
}

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Ground>();
};

impl Ground {
    /// A ground with no props. `radii` are those of the actors to expect: at least one, in rising order.
    pub(crate) fn new(
        layout: &Layout,
        level: Option<Arc<BakedLevel>>,
        radii: &[f32],
    ) -> Result<Self, GroundError> {
        layout.check()?;
        let mut ground = Self {
            layout: Arc::new(layout.clone()),
            radii: radii.to_vec(),
            is_open: layout.is_open() && level.is_none() && layout.network.is_none(),
            sight: Sight::new(
                layout,
                level.as_ref().map(|it| Arc::clone(&it.triangles)).unwrap_or_default(),
            ),
            level,
            props: Props::new(),
            graph: None,
            meshes: BySize::default(),
        };
        match (&ground.level, &layout.network) {
            (Some(_), Some(_)) => return Err(GroundError::GraphOnLevel),
            (Some(level), None) => level.prepare(radii, &[])?,
            (None, Some(network)) => {
                let footprints = footprints(layout, &ground.props, None, ground.widest());
                ground.graph = Some(Graph::new(network.lay_out(layout.bounds)?, &footprints)?);
            }
            (None, None) => {}
        }
        ground.check().map(|()| ground)
    }

    /// Fails if the smallest actor has nowhere to stand, or if too many things overlap.
    pub(crate) fn check(&self) -> Result<(), GroundError> {
        match self.for_smallest() {
            NavData::Mesh(Mesh { failure: Some(error), .. }) => Err(error.clone()),
            _ => self.check_floor(),
        }
    }

    /// Fails if the smallest actor has nowhere to stand, unless the game adds and removes parts of the level.
    pub(crate) fn check_floor(&self) -> Result<(), GroundError> {
        let is_empty = match self.for_smallest() {
            _ if self.is_streamed() || self.level.as_ref().is_some_and(|it| it.has_parts()) => {
                false
            }
            NavData::Mesh(mesh) => mesh.cells_in_use == 0,
            NavData::Graph(graph) => graph.is_empty(),
            NavData::Open => false,
        };
        if is_empty { Err(GroundError::NothingWalkable) } else { Ok(()) }
    }

    /// Fails quickly if these props would take too long to add. A mesh finds that out as it is carved.
    pub(crate) fn check_props(&self, props: impl Iterator<Item = Prop>) -> Result<(), GroundError> {
        let footprints = props
            .filter(|prop| prop.is_solid)
            .map(|prop| Footprint::of_prop(&prop, None, self.widest()));
        self.graph.as_ref().map_or(Ok(()), |graph| graph.check_cover(footprints))
    }

    pub(crate) fn is_built_for(&self, layout: &Layout, radii: &[f32]) -> bool {
        *self.layout == *layout && self.radii == radii
    }

    pub(crate) fn level(&self) -> Option<&Arc<BakedLevel>> {
        self.level.as_ref()
    }

    pub(crate) fn props(&self) -> &Props {
        &self.props
    }

    /// Adds, moves or removes props. Only the tiles under them are built again.
    pub(crate) fn change_props(&mut self, changes: &[(ObjectId, Option<Prop>)]) {
        let (widest, mut changes_sight, mut changed) = (self.widest(), false, Vec::new());
        for &(id, new) in changes {
            let old = match new {
                Some(prop) => self.props.insert(id, prop),
                None => self.props.remove(&id),
            };
            for (prop, is_added) in [(old, false), (new, true)] {
                changed.extend(prop.filter(|prop| prop.is_solid));
                changes_sight |= prop.is_some_and(|prop| prop.is_opaque);
                if let (Some(graph), Some(prop)) =
                    (&mut self.graph, prop.filter(|prop| prop.is_solid))
                {
                    graph.cover(&Footprint::of_prop(&prop, None, widest), is_added);
                }
            }
        }
        if changes_sight {
            self.sight.set_props(&self.props);
        }
        self.graph.iter_mut().filter(|_| !changed.is_empty()).for_each(Graph::find_zones);
        self.is_open = self.layout.is_open()
            && self.level.is_none()
            && self.graph.is_none()
            && self.props.is_empty();
        self.meshes.for_each(|_, mesh| {
            mesh.update(&self.layout, &self.props, &self.sight, mesh.floors.clone(), Some(&changed))
        });
    }

    /// Goes on with another version of its level. Only the tiles that have changed are built again.
    pub(crate) fn set_level(&mut self, level: Arc<BakedLevel>) {
        self.sight.level = Arc::clone(&level.triangles);
        self.meshes.for_each(|size, mesh| {
            mesh.update(&self.layout, &self.props, &self.sight, Some(level.floors(size)), None);
        });
        self.level = Some(level);
    }

    /// Builds the mesh for this radius now, and not when it is first needed.
    pub(crate) fn prepare(&self, radius: f32) {
        self.nav_data(radius);
    }

    /// The ends of passages that the smallest actor cannot stand near, each with its prop and its key.
    pub(crate) fn loose_passage_ends(&self) -> Vec<(ObjectId, &'static str, Vec3)> {
        let (NavData::Mesh(mesh), false) = (self.for_smallest(), self.is_streamed()) else {
            return Vec::new();
        };
        let passages = self.props.iter().filter_map(|(id, prop)| Some((*id, prop.passage?.ends)));
        let ends = passages.flat_map(|(id, [from, to])| [(id, "from", from), (id, "to", to)]);
        ends.filter(|(.., at)| mesh.passage_end(*at, &self.sight).is_none()).collect()
    }

    /// Each way through a passage, for a body of this radius: the prop, the near end and the far end.
    pub(crate) fn passages(&self, radius: f32) -> impl Iterator<Item = (ObjectId, Vec3, Vec3)> {
        let passages = match self.nav_data(radius) {
            NavData::Mesh(mesh) => &mesh.passages[..],
            NavData::Open | NavData::Graph(_) => &[],
        };
        passages.iter().map(|it| (it.prop, it.from.at.as_vec3(), it.to.at.as_vec3()))
    }

    pub(crate) fn smallest_radius(&self) -> f32 {
        self.radii.first().copied().unwrap_or_default()
    }

    fn for_smallest(&self) -> NavData<'_> {
        self.nav_data(self.smallest_radius())
    }

    /// Whether all of its level comes in parts.
    fn is_streamed(&self) -> bool {
        self.level.as_ref().is_some_and(|baked| baked.level.vertices.is_empty())
    }

    fn widest(&self) -> f64 {
        radius_of(size_of(self.radii.last().copied().unwrap_or_default()))
    }

    pub(super) fn nav_data(&self, radius: f32) -> NavData<'_> {
        if self.is_open {
            return NavData::Open;
        }
        if let Some(graph) = &self.graph {
            return NavData::Graph(graph);
        }
        let size = size_of(radius);
        NavData::Mesh(self.meshes.get_or_build(size, || {
            let floors = self.level.as_ref().map(|level| level.floors(size));
            Mesh::new(&self.layout, &self.props, &self.sight, radius_of(size), floors)
        }))
    }

    /// Whether there is nothing to walk around or to hide behind.
    pub(crate) fn is_open(&self) -> bool {
        self.is_open
    }

    /// Whether walkers keep to links, and stop only on nodes.
    pub(crate) fn is_graph(&self) -> bool {
        self.graph.is_some()
    }

    /// Whether the ground has floor heights. Flat ground is at the height of whoever stands on it.
    pub(crate) fn has_heights(&self) -> bool {
        self.level.is_some() || self.is_graph()
    }

    /// The ends of each of a graph's links that can be walked now.
    pub(crate) fn links(&self, access: Access) -> impl Iterator<Item = [Vec3; 2]> {
        self.graph.iter().flat_map(move |graph| graph.open_links(access))
    }

    /// The outline of each cell that an actor of this radius can stand in. Flat ground is at height 0.
    pub(crate) fn polygons(&self, radius: f32, access: Access) -> impl Iterator<Item = Vec<Vec3>> {
        let mesh = if let NavData::Mesh(mesh) = self.nav_data(radius) { Some(mesh) } else { None };
        mesh.into_iter().flat_map(move |mesh| {
            let cells = mesh.tiles.iter().flat_map(|tile| tile.cells.clone());
            cells.filter(move |cell| mesh.is_open(*cell, access)).map(|cell| {
                mesh.outline(cell)
                    .iter()
                    .rev()
                    .map(|at| mesh.with_height(cell, *at, 0.0).as_vec3())
                    .collect()
            })
        })
    }

    /// Whether the box of an opaque prop, other than these two, lies between two points.
    pub(crate) fn is_behind_prop(&self, from: Vec3, to: Vec3, except: [ObjectId; 2]) -> bool {
        self.sight.props_along(from, to).any(|id| !except.contains(&id))
    }

    /// The height at which an object that falls from here lands. With no triangle beneath it, that
    /// is 0, or its own height if it is already below 0.
    pub(crate) fn floor_beneath(&self, point: Vec3) -> f32 {
        /// How far an object may have sunk into its floor, in metres.
        const SUNK: f32 = 0.05;
        let bare = if point.y < -SUNK { point.y } else { 0.0 };
        self.sight.surface_beneath(point + Vec3::Y * SUNK).unwrap_or(bare)
    }

    /// Whether no obstacle, closed door or triangle of the level lies between two points.
    pub(crate) fn sees(&self, from: Vec3, to: Vec3, access: Access) -> bool {
        from.is_finite()
            && to.is_finite()
            && (self.is_open() || self.sight.is_clear(from, to, access.closed))
    }

    /// The nearest walkable point, at most `within` metres away. The floor is found from up to an
    /// actor's height above it whatever `within` is.
    pub(crate) fn place(
        &self,
        point: Vec3,
        within: f32,
        radius: f32,
        access: Access,
    ) -> Option<Vec3> {
        let within = f64::from(within.max(0.0));
        let at = finite(point)?;
        let mesh = match self.nav_data(radius) {
            NavData::Open => {
                let held = self.clamp_to_bounds(point);
                return (held.as_dvec3().distance(at) <= within).then_some(held);
            }
            NavData::Graph(graph) => return graph.place(point, within as f32, access),
            NavData::Mesh(mesh) => mesh,
        };
        let search_area = SearchArea { sideways: within, vertically: within, flat_height: at.y };
        Some(mesh.nearest(at, search_area, |spot| mesh.is_open(spot.cell, access))?.at.as_vec3())
    }

    pub(super) fn clamp_to_bounds(&self, point: Vec3) -> Vec3 {
        let Some(Rect { min, max }) = self.layout.bounds.map(Rect::ordered) else {
            return point;
        };
        let held = point.xz().clamp(min, max);
        Vec3::new(held.x, point.y, held.y)
    }
}

pub(super) fn finite(point: Vec3) -> Option<DVec3> {
    point.is_finite().then(|| point.as_dvec3())
}
