//! Framing guides, painted over the picture.

use camerawork::glam::{DVec2, DVec3};
use camerawork::{Bounds, Rect, Target, View, World, Zones};
use egui::{Color32, Painter, Pos2, Stroke, StrokeKind};

const DEAD_ZONE: Color32 = Color32::from_rgb(90, 200, 255);
const HARD_LIMIT: Color32 = Color32::from_rgb(255, 90, 90);
const TARGET: Color32 = Color32::from_rgb(255, 225, 70);
const BOUNDS: Color32 = Color32::from_rgb(120, 255, 150);
/// The map of the bounds is at most this share of the picture's width and height.
const MAP_SHARE: f64 = 0.25;
/// In points. egui cannot draw a shape that reaches much further off the screen.
const FURTHEST: f64 = 1e9;

/// `None` where nothing can be drawn.
fn point(pixel: DVec2, view: &View) -> Option<Pos2> {
    let point = pixel / view.viewport().scale_factor;
    point.abs().cmple(DVec2::splat(FURTHEST)).all().then(|| point.as_vec2().to_array().into())
}

fn area(pixels: Rect, view: &View) -> Option<egui::Rect> {
    Some(egui::Rect::from_two_pos(point(pixels.min, view)?, point(pixels.max, view)?))
}

/// Joins pixels in a loop. Each edge stands alone, as egui cannot join two that double back.
fn paint_loop(
    painter: &Painter,
    view: &View,
    pixels: impl Iterator<Item = Option<DVec2>>,
    stroke: (f32, Color32),
) {
    let corners: Vec<_> = pixels.map(|pixel| point(pixel?, view)).collect();
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    for (from, to) in edges.filter_map(|(from, to)| from.zip(*to)) {
        painter.line_segment([from, to], stroke);
    }
}

/// Paints a rig's zones: the dead zone in blue, what is past the hard limit in red, and the target
/// as a yellow dot.
pub fn paint_zones(painter: &Painter, view: &View, zones: &Zones, target: Option<&Target>) {
    let Some(picture) = area(view.picture(), view) else { return };
    let painter = painter.with_clip_rect(picture);
    if let Some(limit) = zones.hard_limit_in(view.picture()).and_then(|limit| area(limit, view)) {
        let beyond = Stroke::new(picture.size().max_elem(), HARD_LIMIT.gamma_multiply(0.15));
        painter.rect_stroke(limit, 0.0, beyond, StrokeKind::Outside);
        painter.rect_stroke(limit, 0.0, (1.0, HARD_LIMIT), StrokeKind::Outside);
    }
    if let Some(dead_zone) = area(zones.dead_zone_in(view.picture()), view) {
        let fill = DEAD_ZONE.gamma_multiply(0.15);
        painter.rect(dead_zone, 0.0, fill, (1.0, DEAD_ZONE), StrokeKind::Outside);
    }
    if let Some(at) = target.and_then(|target| point(view.project(target.position)?, view)) {
        painter.circle(at, 3.0, TARGET, (1.0, Color32::BLACK));
    }
}

/// Paints bounds in green where they meet the picture. Since that is at most along its edge, it
/// also paints a map of them in the top-right corner, with the view on it.
pub fn paint_bounds(painter: &Painter, view: &View, bounds: &Bounds, world: &World) {
    let (picture, outline) = (view.picture(), Vec::from_iter(bounds.outline(world)));
    let Some(clip) = area(picture, view).filter(|_| !outline.is_empty()) else { return };
    let painter = painter.with_clip_rect(clip);
    paint_loop(&painter, view, outline.iter().map(|&corner| view.project(corner)), (6.0, BOUNDS));

    let flat = |point: DVec3| DVec2::new(point.dot(world.right()), -point.dot(world.up()));
    let seen = view.corners_at(view.camera().lens.focus);
    let everything = || outline.iter().chain(&seen).map(|&corner| flat(corner));
    let low = everything().fold(DVec2::MAX, DVec2::min);
    let size = everything().fold(DVec2::MIN, DVec2::max) - low;
    let scale = (picture.size() * MAP_SHARE / size).min_element();
    let margin = picture.size().min_element() * 0.04;
    let corner = DVec2::new(picture.max.x - margin - size.x * scale, picture.min.y + margin);
    if let Some(map) = area(Rect::new(corner, corner + size * scale), view) {
        painter.rect_filled(map.expand(6.0), 4.0, Color32::from_black_alpha(150));
        for (corners, color) in [(&outline[..], BOUNDS), (&seen[..], Color32::WHITE)] {
            let on_map = corners.iter().map(|&at| Some(corner + (flat(at) - low) * scale));
            paint_loop(&painter, view, on_map, (1.5, color));
        }
    }
}
