//! Casts are checked against the distance to a box, which has a closed form.

use camerawork::glam::{DAffine3, DQuat, DVec3};
use camerawork::{Contact, Obstacles, Ray, SphereCast};
use camerawork_parry::parry3d::math::{Pose, Vector};
use camerawork_parry::parry3d::shape::{Compound, Cuboid, HeightField, SharedShape, TriMesh};
use camerawork_parry::parry3d::utils::Array2;
use camerawork_parry::{Collider, ColliderMesh, Colliders, Composite};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn sphere(from: impl Into<DVec3>, along: impl Into<DVec3>, radius: f64) -> SphereCast {
    SphereCast { ray: Ray::new(from, along), radius, length: 30.0 }
}

pub fn unit_cube() -> ColliderMesh {
    let (corners, faces) = Cuboid::new(Vector::ONE).to_trimesh();
    faces.iter().map(|face| face.map(|index| corners[index as usize].to_array())).collect()
}

fn distance_to_box(point: DVec3, half_size: DVec3) -> f64 {
    let past = point.abs() - half_size;
    past.max(DVec3::ZERO).length() + past.max_element().min(0.0)
}

#[track_caller]
pub fn assert_hit(contact: Contact, expected: f64) {
    assert!(matches!(contact, Contact::Hit(at) if (at - expected).abs() < 1e-3), "{contact:?}");
}

fn vector(range: std::ops::Range<f64>) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(range).prop_map(DVec3::from)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::with_cases(2000)
    })]

    #[test]
    fn a_box_in_every_form_stops_a_sphere_where_it_first_touches(
        half in vector(0.2..4.0), turn in vector(-2.0..2.0), from in vector(-7.0..7.0),
        towards in vector(-4.0..4.0), radius in prop_oneof![Just(0.0), 0.02..1.0],
    ) {
        let (center, rotation) = (DVec3::new(30.0, -20.0, 10.0), DQuat::from_scaled_axis(turn));
        let theirs = |vector: DVec3| Vector::from(vector.as_vec3().to_array());
        let (pose, cuboid) = (Pose::new(theirs(center), theirs(turn)), Cuboid::new(theirs(half)));
        let (corners, faces) = cuboid.to_trimesh();
        let compound = Compound::new(vec![(pose, SharedShape::new(cuboid))]);
        let mirrored = DAffine3::from_scale_rotation_translation(-half, rotation, center);
        let forms: [(bool, &dyn Obstacles); 4] = [
            (true, &Colliders::from_iter([Collider::shape(SharedShape::new(cuboid), pose)])),
            (true, &Composite(&compound)),
            (false, &Collider::shape(SharedShape::new(TriMesh::new(corners, faces).unwrap()), pose)),
            (false, &Colliders::from_iter([Collider::mesh(&unit_cube(), mirrored)])),
        ];
        let cast = sphere(center + from, towards - from, radius);
        for (is_solid, obstacles) in forms {
            let gap = |point: DVec3| {
                let distance = distance_to_box(rotation.conjugate() * (point - center), half);
                (if is_solid { distance } else { distance.abs() }) - radius
            };
            let clear_for = match obstacles.cast(cast) {
                Contact::Inside(push) => {
                    prop_assert!((push.length() + gap(cast.ray.origin)).abs() < 1e-3);
                    prop_assert!(!is_solid || gap(cast.ray.origin + push).abs() < 1e-3);
                    continue;
                }
                Contact::Hit(distance) => {
                    prop_assert!(gap(cast.ray.at(distance)).abs() < 1e-3);
                    distance
                }
                Contact::Clear => cast.length,
            };
            let side = |at: f64| distance_to_box(rotation.conjugate() * (cast.ray.at(at) - center), half) > 0.0;
            for along in (0..100).map(|step| clear_for * f64::from(step) / 100.0) {
                prop_assert!(gap(cast.ray.at(along)) > -1e-3 && side(along) == side(0.0));
            }
        }
    }

    #[test]
    fn a_height_field_stops_a_sphere_where_its_triangles_do_even_on_the_level(
        heights in prop::collection::vec(0.0..4.0_f32, 81), from in vector(-12.0..12.0),
        towards in vector(-6.0..6.0), is_level: bool, radius in 0.02..1.0,
    ) {
        let field = HeightField::new(Array2::new(9, 9, heights), Vector::new(16.0, 1.0, 12.0));
        let triangles = field.triangles().map(|it| [it.a, it.b, it.c].map(|at| at.to_array()));
        let place = DAffine3::from_translation(DVec3::NEG_Y * 2.0) * DAffine3::from_rotation_y(0.5);
        let mesh = Collider::mesh(&triangles.collect(), place);
        let pose = Pose::new(Vector::NEG_Y * 2.0, Vector::Y * 0.5);
        let flatten = DVec3::new(1.0, if is_level { 0.0 } else { 1.0 }, 1.0);
        let cast = sphere(from * DVec3::new(1.0, 0.25, 1.0), (towards - from) * flatten, radius);
        match (Collider::shape(SharedShape::new(field), pose).cast(cast), mesh.cast(cast)) {
            (Contact::Hit(a), Contact::Hit(b)) => prop_assert!((a - b).abs() < 0.01, "{a}, {b}"),
            (Contact::Inside(a), Contact::Inside(b)) => prop_assert!(a.distance(b) < 0.01),
            (a, b) => prop_assert_eq!(a, b),
        }
    }
}

#[test]
fn the_nearest_of_many_instances_is_hit_far_from_the_origin() {
    let (cube, far) = (unit_cube(), DVec3::splat(1e9));
    let place = |index| DAffine3::from_translation(far + DVec3::X * 5.0 * f64::from(index));
    let row: Colliders = (0..1000).map(|index| Collider::mesh(&cube, place(index))).collect();
    assert_hit(row.cast(sphere(far + DVec3::X * 2502.0, DVec3::X, 0.25)), 1.75);
    let short = SphereCast { length: 1.7, ..sphere(far + DVec3::X * 2502.0, DVec3::X, 0.25) };
    assert_eq!(row.cast(short), Contact::Clear);
}

#[test]
fn a_sphere_with_its_centre_on_a_floor_is_pushed_up() {
    let slab = Collider::shape(SharedShape::cuboid(5.0, 1.0, 5.0), Pose::IDENTITY);
    for floor in [slab, Collider::mesh(&unit_cube(), DAffine3::IDENTITY)] {
        let contact = floor.cast(sphere([0.25, 1.0, 0.5], DVec3::Z, 0.25));
        assert_eq!(contact, Contact::Inside(DVec3::Y * 0.25));
    }
}

#[test]
fn round_endless_and_hilly_shapes_are_obstacles_too() {
    let flat = Array2::new(3, 3, vec![0.0; 9]);
    let shapes = [
        (SharedShape::ball(1.0), 1.0),
        (SharedShape::capsule_y(1.0, 0.5), 1.5),
        (SharedShape::cylinder(2.0, 1.0), 2.0),
        (
            SharedShape::voxels_from_points(
                Vector::splat(0.5),
                &[Vector::splat(0.1), Vector::NEG_Y],
            ),
            0.5,
        ),
        (SharedShape::halfspace(Vector::Y), 0.0),
        (SharedShape::heightfield(flat, Vector::splat(10.0)), 0.0),
    ];
    for (shape, top) in shapes {
        let aside = [10.0, 20.0, 30.0]
            .map(|x| Collider::shape(SharedShape::ball(1.0), Pose::translation(x, 0.0, 0.0)));
        let level: Colliders =
            aside.into_iter().chain([Collider::shape(shape, Pose::IDENTITY)]).collect();
        assert_hit(level.cast(sphere([0.0, 5.0, 0.0], DVec3::NEG_Y, 0.5)), 4.5 - top);
        assert_eq!(level.cast(sphere([0.0, 5.0, 0.0], DVec3::Y, 0.5)), Contact::Clear);
        let sunk = level.cast(sphere([0.0, top + 0.2, 0.0], DVec3::Y, 0.5));
        assert!(matches!(sunk, Contact::Inside(push) if push.distance(DVec3::Y * 0.3) < 1e-3));
    }
}
