//! A map, built: its ground, its solids and a navigation grid for each class.
//!
//! It never changes during a match, so matches, bots and the window share one. Props lie over it, and a ray that they
//! should stop is cast through `MatchContext`.

mod fit;
mod hit;
mod nav_map;
mod places;
mod prop_home;
mod reach;
mod solid;
mod survey;
mod terrain;
mod terrain_cast;
mod tiles;

use std::sync::Arc;

use bevy_rapier3d::rapier::parry::bounding_volume::Aabb;
use bevy_rapier3d::rapier::parry::partitioning::{Bvh, BvhBuildStrategy};
use bevy_rapier3d::rapier::prelude::{Ray, SharedShape};
use glam::{Vec2, Vec3, Vec3Swizzles};

pub use hit::Hit;
pub use nav_map::NavMap;
pub use places::Flaw;
pub use prop_home::PropHome;
pub use solid::{ROOF, Solid, SolidKind};
pub use terrain::{Ground, Terrain};

use crate::content::{MapFile, Rules, Surface};
use crate::files::text::same_name;
use crate::files::{Diagnostic, Source};

/// How far below the lowest ground a tank has fallen for good, in metres.
const FALL_DEPTH: f32 = 14.0;

/// The furthest that ground may be above or below 0, in metres.
const GREATEST_HEIGHT: f32 = 2000.0;

pub struct Arena {
    terrain: Terrain,
    solids: Vec<Solid>,
    solid_tree: Bvh,
    /// The ground, then all the solids as one shape, because each collider costs Rapier time on every step.
    colliders: Vec<SharedShape>,
    /// By class.
    navs: Vec<Arc<NavMap>>,
    spawn_points: Vec<Vec2>,
    bonus_spots: Vec<(u8, Vec3)>,
    bases: Vec<Vec2>,
    zones: Vec<Vec2>,
    props: Vec<PropHome>,
}

impl Arena {
    /// Builds `map`, which was read from `source`.
    pub fn build(map: &MapFile, source: &Source, rules: &Rules) -> Result<Self, Diagnostic> {
        let (arena, misfits) = Self::build_without_misfits(map, source, rules)?;
        misfits.first().map_or(Ok(arena), |misfit| Err(misfit.fault(source)))
    }

    /// The same, but a place or a prop that has nowhere to stand is left out, and named.
    pub fn build_without_misfits(
        map: &MapFile,
        source: &Source,
        rules: &Rules,
    ) -> Result<(Self, Vec<Flaw>), Diagnostic> {
        let terrain = Terrain::new(map, rules);
        if terrain.highest.max(-terrain.lowest()) > GREATEST_HEIGHT {
            let message = format!("the terrain's shapes add up to ground over {GREATEST_HEIGHT} m high or deep");
            return Err(MapFile::fault(source, "terrain", map.terrain.len(), &message));
        }
        let obstacles = map.obstacles.iter().map(|obstacle| Solid::of(obstacle, &terrain));
        let solids: Vec<Solid> = obstacles.chain(tiles::walls(map, source, &terrain)?).collect();
        let boxes: Vec<Aabb> = solids.iter().map(Solid::bounds).collect();
        let parts: Vec<_> = solids.iter().filter_map(Solid::collider).collect();
        let all_solids = (!parts.is_empty()).then(|| SharedShape::compound(parts));
        let mut arena = Self {
            solid_tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
            colliders: [terrain.collider()].into_iter().chain(all_solids).collect(),
            navs: NavMap::for_each_class(map, rules, &terrain, &solids),
            spawn_points: Vec::new(),
            bonus_spots: Vec::new(),
            bases: Vec::new(),
            zones: Vec::new(),
            props: Vec::new(),
            terrain,
            solids,
        };
        let misfit = |place: places::NamedPlace| Some(place.flaw(&format!("is {}", arena.unfit(place.at)?)));
        let mut misfits: Vec<Flaw> = places::places(map).into_iter().filter_map(misfit).collect();
        [arena.spawn_points, arena.bases, arena.zones] = [&map.spawns, &map.bases, &map.zones]
            .map(|points| points.iter().map(|&point| point.into()).filter(|&at| arena.unfit(at).is_none()).collect());
        if arena.bases.len() < 2 {
            arena.bases = arena.choose_bases();
        }
        if arena.zones.is_empty() {
            arena.zones.extend(arena.choose_zone());
        }
        for spot in &map.bonuses {
            if let Some(kind) = rules.bonus_names().position(|name| same_name(name, &spot.kind))
                && arena.unfit(spot.at.into()).is_none()
            {
                arena.bonus_spots.push((kind as u8, arena.on_ground(spot.at.into())));
            }
        }
        for (index, prop) in map.props.iter().enumerate() {
            let homes = PropHome::all_of(prop, &arena.terrain);
            match homes.iter().find_map(|home| arena.unfit(home.position.xz())) {
                Some(cause) => misfits.push(Flaw { list: "props", index, cause: format!("this prop is {cause}") }),
                None => arena.props.extend(homes),
            }
        }
        Ok((arena, misfits))
    }

    /// Why nothing can stand at `point`, if so.
    fn unfit(&self, point: Vec2) -> Option<&'static str> {
        if self.terrain.ground(point).is_none() {
            return Some("not on the ground: it is off the map or over a hole");
        }
        self.solids_near(self.on_ground(point), 0.1)
            .iter()
            .any(|solid| solid.covers(point, 0.0))
            .then_some("inside an obstacle")
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub fn solids(&self) -> &[Solid] {
        &self.solids
    }

    pub fn nav(&self, class: u8) -> &NavMap {
        &self.navs[usize::from(class)]
    }

    pub fn spawn_points(&self) -> &[Vec2] {
        &self.spawn_points
    }

    /// Where the two flags stand. Empty on a map with no open ground.
    pub fn bases(&self) -> &[Vec2] {
        &self.bases
    }

    /// The places that the zone moves between. Empty on a map with no open ground.
    pub fn zones(&self) -> &[Vec2] {
        &self.zones
    }

    /// By id.
    pub fn prop_homes(&self) -> &[PropHome] {
        &self.props
    }

    /// The kind of bonus at each spot, and its place on the ground.
    pub fn bonus_spots(&self) -> &[(u8, Vec3)] {
        &self.bonus_spots
    }

    /// The height below which a tank is lost.
    pub fn fall_line(&self) -> f32 {
        self.terrain.lowest() - FALL_DEPTH
    }

    /// `point` lifted onto the ground, or at height 0 over a drop.
    pub fn on_ground(&self, point: Vec2) -> Vec3 {
        Vec3::new(point.x, self.terrain.ground(point).map_or(0.0, |ground| ground.height), point.y)
    }

    pub fn surface_at<'r>(&self, point: Vec3, rules: &'r Rules) -> &'r Surface {
        &rules.surfaces[usize::from(self.terrain.surface(point.xz()))]
    }

    /// The first ground or solid along a ray. `direction` has length 1.
    pub fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let distance_to =
            |index: u32, best: f32| Some(self.solids[index as usize].cast(from, direction, best)?.distance);
        let solid = self.solid_tree.cast_ray(&Ray::new(from, direction), reach, distance_to);
        self.cast_among(from, direction, reach, solid.map(|(index, _)| &self.solids[index as usize]))
    }

    pub fn cast_between(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let (direction, length) = (to - from).normalize_and_length();
        self.cast(from, direction, length)
    }

    /// What a shot meets in one tick's step. Cliffs stop it too, though they have no collider.
    pub(super) fn strike(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.cast_between(from, to).or_else(|| self.terrain.cliff_between(from, to))
    }

    /// Whether nothing of the map lies between two points.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.cast_between(from, to).is_none()
    }

    /// [`Self::cast`], against the ground and only these solids.
    pub(super) fn cast_among<'s>(
        &self,
        from: Vec3,
        direction: Vec3,
        reach: f32,
        solids: impl IntoIterator<Item = &'s Solid>,
    ) -> Option<Hit> {
        let reach_of = |hit: Option<Hit>| hit.map_or(reach, |hit| hit.distance);
        let solid = solids.into_iter().fold(None, |best, solid| solid.cast(from, direction, reach_of(best)).or(best));
        self.terrain.cast(from, direction, reach_of(solid)).or(solid)
    }

    /// The solids that may be within `reach` of `point`.
    pub fn solids_near(&self, point: Vec3, reach: f32) -> Vec<&Solid> {
        let around = Aabb::from_half_extents(point, Vec3::splat(reach));
        self.solid_tree.intersect_aabb(&around).map(|index| &self.solids[index as usize]).collect()
    }

    /// The same, by their indexes.
    pub fn indexes_near(&self, point: Vec3, reach: f32) -> Vec<usize> {
        let around = Aabb::from_half_extents(point, Vec3::splat(reach));
        self.solid_tree.intersect_aabb(&around).map(|index| index as usize).collect()
    }

    pub(super) fn colliders(&self) -> impl Iterator<Item = SharedShape> {
        self.colliders.iter().cloned()
    }
}
