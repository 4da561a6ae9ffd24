//! Entities as the targets of rigs.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use bevy_transform::components::{GlobalTransform, Transform};
use camerawork::glam::DVec3;
use camerawork::{Rig, Target, Teleport};

use crate::{CameraRig, CameraworkSettings, Smoothed, ToCamerawork};

/// Tells rigs more about an entity than its `Transform` does. A target need not have one.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraTarget {
    /// The point to look at, in the entity's own space: a character's chest, rather than its feet.
    pub offset: Vec3,
    /// Its size in world units, for keeping all of it in the picture.
    pub radius: f64,
    /// How much it counts in a group; zero leaves it out.
    pub weight: f64,
    /// Whether it stands on something, for cameras that do not follow a jump.
    pub grounded: bool,
}

impl CameraTarget {
    /// At this point of the entity's own space.
    pub fn at(offset: Vec3) -> Self {
        let Target { radius, weight, grounded, .. } = Target::default();
        Self { offset, radius, weight, grounded }
    }

    /// With this size.
    #[must_use]
    pub fn with_radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    /// Counting this much in a group.
    #[must_use]
    pub fn with_weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }
}

impl Default for CameraTarget {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

/// A jump that is not motion. Write it in the frame in which you move the entities.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Teleported {
    /// This entity, and so its descendants, jumped by this much. What follows them jumps along.
    Entity(Entity, Vec3),
    /// The origin was moved, which added this to every position.
    World(Vec3),
}

pub(crate) fn teleport(
    mut jumps: MessageReader<Teleported>,
    mut rigs: Query<&mut CameraRig>,
    mut smoothed: Query<&mut Smoothed>,
    parents: Query<&ChildOf>,
) {
    for &jump in jumps.read() {
        match jump {
            Teleported::World(offset) => {
                smoothed.iter_mut().for_each(|mut smoothed| smoothed.skip_step());
                for mut rig in &mut rigs {
                    rig.rig.teleport(Teleport::World(offset.to_camerawork()));
                }
            }
            Teleported::Entity(entity, offset) => {
                if let Ok(mut smoothed) = smoothed.get_mut(entity) {
                    smoothed.skip_step();
                }
                for rig in &mut rigs {
                    let CameraRig { rig, targets, .. } = rig.into_inner();
                    for (index, &target) in targets.iter().enumerate() {
                        if target == entity || parents.iter_ancestors(target).any(|e| e == entity) {
                            rig.teleport(Teleport::Target(index, offset.to_camerawork()));
                        }
                    }
                }
            }
        }
    }
}

/// Where entities are now. Their `GlobalTransform`s are still those of the last frame.
#[derive(SystemParam)]
pub(crate) struct Places<'w, 's> {
    nodes: Query<
        'w,
        's,
        (
            &'static Transform,
            Option<&'static ChildOf>,
            Option<&'static CameraTarget>,
            Has<Smoothed>,
        ),
    >,
    settings: Res<'w, CameraworkSettings>,
    commands: Commands<'w, 's>,
}

impl Places<'_, '_> {
    /// For an entity that is gone, a target that rigs pass over.
    #[inline]
    pub fn target(&mut self, entity: Entity) -> Target {
        let Ok((&own, parent, about, is_smoothed)) = self.nodes.get(entity) else {
            return Target::at(DVec3::NAN);
        };
        let (parent, about) = (parent.map(ChildOf::parent), about.copied());
        self.keep_smooth(entity, is_smoothed);
        let world = match parent.and_then(|parent| self.global(parent, true)) {
            Some(parent) => parent.mul_transform(own).compute_transform(),
            None => own,
        };
        match about {
            Some(CameraTarget { offset, radius, weight, grounded }) => {
                let place = world.with_translation(world.transform_point(offset));
                Target { radius, weight, grounded, ..place.to_camerawork() }
            }
            None => world.to_camerawork(),
        }
    }

    /// `carries_target` says that it and its ancestors are to be smoothed.
    pub fn global(&mut self, entity: Entity, carries_target: bool) -> Option<GlobalTransform> {
        let (&own, parent, _, is_smoothed) = self.nodes.get(entity).ok()?;
        let parent = parent.map(ChildOf::parent);
        self.keep_smooth(entity, is_smoothed || !carries_target);
        let parent = parent.and_then(|parent| self.global(parent, carries_target));
        Some(parent.map_or(own.into(), |parent| parent.mul_transform(own)))
    }

    #[inline]
    fn keep_smooth(&mut self, entity: Entity, is_smoothed: bool) {
        if !is_smoothed && self.settings.smooths_targets {
            self.commands.entity(entity).try_insert(Smoothed::default());
        }
    }
}
