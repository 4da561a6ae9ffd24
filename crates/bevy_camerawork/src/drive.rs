//! Writing each rig's camera to its entity.

use bevy_camera::{Camera, Projection};
use bevy_ecs::prelude::*;
use bevy_transform::components::{GlobalTransform, Transform};

use crate::{CameraRig, ToBevy};

pub(crate) fn drive(
    mut rigs: Query<(&mut CameraRig, &mut Transform, Option<&mut Camera>, Option<&mut Projection>)>,
) {
    for (mut rig, mut transform, bevy_camera, projection) in &mut rigs {
        rig.update(None);
        let Some((camera, gathered, link)) = rig.result() else { continue };

        let mut placed = Transform::from_translation(camera.pose.position.to_bevy())
            .with_rotation(camera.pose.rotation.to_bevy());
        if let Some(parent) = &link.parent {
            placed = GlobalTransform::from(placed).reparented_to(parent);
        }
        if placed.translation.is_finite() && placed.rotation.is_finite() {
            transform.set_if_neq(placed.with_scale(transform.scale));
        }
        link.written = Some(*transform);

        if let Some(projection) = projection {
            link.lens.write(&camera.lens, &gathered.start.lens, gathered.viewport, projection);
        }
        if let Some(bevy_camera) = bevy_camera {
            link.letterbox.fit(&camera.lens, gathered.viewport, bevy_camera);
        }
    }
}
