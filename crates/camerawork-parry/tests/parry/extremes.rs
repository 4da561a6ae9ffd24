//! Numbers that make no sense, in casts, shapes and transforms.

use camerawork::glam::{DAffine3, DVec3, Vec3};
use camerawork::{Contact, Obstacles, Ray, SphereCast};
use camerawork_parry::parry3d::math::{Pose, Vector};
use camerawork_parry::parry3d::shape::{Compound, SharedShape, TriMesh};
use camerawork_parry::parry3d::utils::Array2;
use camerawork_parry::{Collider, ColliderMesh, Colliders, Composite};

use crate::casts::{assert_hit, sphere, unit_cube};

const EXTREMES: [f64; 10] =
    [0.0, -1.0, 1e-30, 1e9, 1e30, 1e300, -1e300, f64::NAN, f64::INFINITY, f64::NEG_INFINITY];

fn triangles_with(corner: Vector) -> TriMesh {
    let corners = vec![corner, Vector::X, Vector::Z, Vector::NEG_X];
    TriMesh::new(corners, vec![[0, 1, 2], [0, 0, 0], [1, 1, 2], [1, 0, 3], [1, 2, 3]]).unwrap()
}

/// One of each kind, with `size` among its measures.
fn shapes(size: f32) -> Vec<SharedShape> {
    let heights = Array2::new(2, 3, vec![0.0, size, 0.0, 1.0, 0.0, 0.0]);
    vec![
        SharedShape::ball(size),
        SharedShape::cuboid(size, 1.0, 1.0),
        SharedShape::round_cuboid(size, 1.0, 1.0, 0.1),
        SharedShape::capsule_y(size, 0.5),
        SharedShape::cylinder(1.0, size.abs()),
        SharedShape::cone(size, 1.0),
        SharedShape::triangle(Vector::X * size, Vector::ZERO, Vector::Z),
        SharedShape::segment(Vector::X * size, Vector::ZERO),
        SharedShape::halfspace(Vector::Y * size),
        SharedShape::heightfield(heights, Vector::splat(3.0)),
        SharedShape::heightfield(Array2::new(2, 2, vec![0.0; 4]), Vector::new(size, 1.0, 3.0)),
        SharedShape::new(triangles_with(Vector::X * size)),
    ]
}

/// Good casts, and those with one extreme number.
fn casts() -> impl Iterator<Item = SphereCast> {
    let good = [0.0, 0.5].map(|radius| sphere([0.2, 5.0, 0.1], [0.1, -1.0, 0.05], radius));
    let within = sphere(DVec3::ZERO, DVec3::X, 0.5);
    good.into_iter().chain([within]).flat_map(|cast| {
        let with = move |number: f64| {
            let (ray, all) = (cast.ray, DVec3::splat(number));
            [
                SphereCast { radius: number, ..cast },
                SphereCast { length: number, ..cast },
                SphereCast { ray: Ray { origin: all, ..ray }, ..cast },
                SphereCast { ray: Ray { direction: all, ..ray }, ..cast },
                SphereCast { ray: Ray::new(all, -all), radius: number / 2.0, length: number },
            ]
        };
        EXTREMES.into_iter().flat_map(with).chain([cast])
    })
}

#[track_caller]
fn assert_answers_in_numbers(obstacles: &(impl Obstacles + std::fmt::Debug)) {
    for cast in casts() {
        let contact = obstacles.cast(cast);
        let is_sound = match contact {
            Contact::Clear => true,
            Contact::Hit(distance) => (0.0..=cast.length.max(0.0) * 1.000_001).contains(&distance),
            Contact::Inside(push) => push.is_finite(),
        };
        assert!(is_sound, "{contact:?} for {cast:?} at {obstacles:?}");
    }
}

#[test]
fn any_cast_at_any_shape_is_answered_in_numbers() {
    let corners = [Vector::X, Vector::Y, Vector::Z, Vector::NEG_ONE];
    let hull = SharedShape::convex_hull(&corners).unwrap();
    let voxels = SharedShape::voxels_from_points(Vector::ONE, &[Vector::ZERO, Vector::X]);
    for number in EXTREMES.into_iter().chain([1.0]) {
        let all = Vector::splat(number as f32);
        let sized = shapes(number as f32).into_iter().map(|shape| (shape, Pose::IDENTITY));
        let placed = shapes(1.0).into_iter().chain([hull.clone(), voxels.clone()]).flat_map(|it| {
            [(it.clone(), Pose::new(all, Vector::ZERO)), (it, Pose::new(Vector::ZERO, all))]
        });
        for (shape, pose) in sized.chain(placed) {
            let collider = Collider::shape(shape, pose);
            assert_answers_in_numbers(&collider);

            let wall = Collider::mesh(&unit_cube(), DAffine3::from_translation(DVec3::Y * -50.0));
            let level = Colliders::from_iter([collider.clone(), wall, collider]);
            assert_answers_in_numbers(&level);
            assert_ne!(level.cast(sphere([0.0, -55.0, 0.0], DVec3::Y, 0.5)), Contact::Clear);
        }
    }
}

#[test]
fn any_cast_at_any_mesh_is_answered_in_numbers() {
    for number in EXTREMES {
        let (all, size) = (DVec3::splat(number), number as f32);
        let one_axis = DAffine3::from_scale(DVec3::ONE.with_x(number));
        for place in [DAffine3::from_translation(all), DAffine3::from_scale(all), one_axis] {
            assert_answers_in_numbers(&Collider::mesh(&unit_cube(), place));
            assert_answers_in_numbers(&Colliders::from_iter([Collider::mesh(&unit_cube(), place)]));
        }
        let mesh = ColliderMesh::from_iter([[Vec3::splat(size), Vec3::X, Vec3::Z]; 3]);
        assert_answers_in_numbers(&Collider::mesh(&mesh, DAffine3::IDENTITY));

        let triangles = triangles_with(Vector::Y * size);
        assert_answers_in_numbers(&Composite(&triangles));
        assert_hit(Composite(&triangles).cast(sphere([0.0, 0.0, 5.0], DVec3::NEG_Z, 0.5)), 3.5);
        let parts = Compound::new(vec![(Pose::IDENTITY, SharedShape::ball(size))]);
        assert_answers_in_numbers(&Composite(&parts));
    }
    assert_answers_in_numbers(&Collider::mesh(
        &ColliderMesh::from_iter::<[[Vec3; 3]; 0]>([]),
        DAffine3::IDENTITY,
    ));
}

#[test]
fn a_cast_without_end_or_with_a_size_below_zero_still_hits() {
    let cube = Collider::mesh(&unit_cube(), DAffine3::IDENTITY);
    let down = sphere([0.2, 5.0, 0.1], DVec3::NEG_Y, 0.5);
    assert_hit(cube.cast(SphereCast { length: f64::INFINITY, ..down }), 3.5);
    assert_hit(cube.cast(SphereCast { radius: -3.0, ..down }), 4.0);
}

#[test]
fn broken_meshes_transforms_and_casts_harm_nothing_else() {
    let broken: ColliderMesh =
        [[Vec3::NAN; 3], [Vec3::ONE; 3], [Vec3::INFINITY; 3]].into_iter().collect();
    let level = Colliders::from_iter([
        Collider::mesh(&broken, DAffine3::IDENTITY),
        Collider::mesh(&unit_cube(), DAffine3::NAN),
        Collider::mesh(&unit_cube(), DAffine3::from_scale(DVec3::ZERO)),
        Collider::mesh(&unit_cube(), DAffine3::from_scale(DVec3::new(1.0, 0.0, 1.0))),
    ]);
    assert_hit(level.cast(sphere([0.2, 5.0, 0.1], DVec3::NEG_Y, 0.5)), 4.5);
    assert_eq!(level.cast(sphere(DVec3::NAN, DVec3::X, 0.5)), Contact::Clear);
    assert_eq!(level.cast(sphere(DVec3::Y, DVec3::X, f64::NAN)), Contact::Clear);
    assert_eq!(Colliders::default().cast(sphere(DVec3::Y, DVec3::X, 0.5)), Contact::Clear);
}
