//! The exact test, against clipping and against iteration.

use camerawork::glam::{DMat3, DVec3};
use camerawork::{Aabb, Frustum, PlacedBox, Plane, Sphere, View};
use proptest::prelude::*;

use crate::any_bounds::{Dice, Shape, culled, few};
use crate::any_view::view;
use crate::culling::plain_view;

/// The part of a polygon that is in front of a plane.
fn clipped(polygon: Vec<DVec3>, plane: Plane) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (plane.distance(from), plane.distance(to));
        kept.extend((start >= 0.0).then_some(from));
        kept.extend(((start >= 0.0) != (end >= 0.0)).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}

/// Either some of a face survives clipping, or the box holds the whole frustum.
pub fn meets(view: &View, frustum: &Frustum, shape: &impl Shape) -> bool {
    const FACES: [[usize; 4]; 6] =
        [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    let corners = shape.hull().0;
    let survives = |face: &[usize; 4]| {
        !frustum.planes().fold(face.map(|corner| corners[corner]).into(), clipped).is_empty()
    };
    let [x, y, z] = [1, 2, 4].map(|corner| corners[corner] - corners[0]);
    let in_frustum = frustum.corners(view.camera().lens.near + 1.0)[4];
    let in_box = DMat3::from_cols(x, y, z).inverse() * (in_frustum - corners[0]);
    FACES.iter().any(survives) || (in_box - 0.5).abs().cmple(DVec3::splat(0.5)).all()
}

/// Dykstra's alternating projections, which close in on the frustum's nearest point.
fn distance_to(frustum: &Frustum, point: DVec3) -> f64 {
    let planes: Vec<_> = frustum.planes().collect();
    let (mut nearest, mut pushes) = (point, [0.0; 6]);
    for _ in 0..1500 {
        for (plane, push) in planes.iter().zip(&mut pushes) {
            let released = nearest - plane.normal * *push;
            *push = (-plane.distance(released)).max(0.0);
            nearest = released + plane.normal * *push;
        }
    }
    nearest.distance(point)
}

fn check_large<T: Shape>(view: &View, dice: &mut Dice) {
    let frustum = view.frustum();
    for _ in 0..100 {
        let object = T::around(dice.point(80.0), 50.0, dice);
        assert_eq!(frustum.sees_exactly(object), meets(view, &frustum, &object), "{object:?}");
        let is_inside = object.hull().0.iter().all(|corner| frustum.sees(*corner));
        assert_eq!(frustum.contains(object), is_inside, "{object:?}");
    }
}

proptest! {
    #![proptest_config(few(64))]

    #[test]
    fn a_box_is_seen_exactly_when_clipping_leaves_some_of_it(view in view(), seed: u64) {
        check_large::<Aabb>(&view, &mut Dice(seed));
        check_large::<PlacedBox>(&view, &mut Dice(seed));
    }

    #[test]
    fn a_sphere_is_seen_exactly_when_it_reaches_the_frustum(view in view(), seed: u64) {
        let (frustum, mut dice) = (view.frustum(), Dice(seed));
        for center in [(); 4].map(|()| dice.point(150.0)) {
            let gap = distance_to(&frustum, center.into()) as f32;
            prop_assert!(frustum.sees_exactly(Sphere::new(center, gap * 1.01)));
            prop_assert_eq!(frustum.sees_exactly(Sphere::new(center, gap * 0.99)), gap == 0.0);
        }
    }
}

#[test]
fn a_large_box_beside_the_far_edge_passes_the_planes_but_not_the_exact_test() {
    let frustum = plain_view(10.0).frustum();
    let beside = Aabb::new([11.0, -1.0, -20.0], [30.0, 1.0, -5.0]);
    assert_eq!(culled(&frustum, &[beside]), [0]);
    assert!(!frustum.sees_exactly(beside));
    assert!(frustum.sees_exactly(Aabb { min: beside.min.with_x(9.9), ..beside }));
}

#[test]
fn a_box_round_the_whole_frustum_is_seen() {
    assert!(plain_view(10.0).frustum().sees_exactly(Aabb::centered([0.0; 3], [100.0; 3])));
}
