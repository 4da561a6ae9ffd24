//! A 2D follow camera in macroquad. The arrow keys move, and the wheel zooms.
//!
//! macroquad has another version of glam, so vectors cross as plain arrays.

use camerawork::{Clip, Follow2d, Fov, Frame, Rig, Target, View, Viewport, World};
use macroquad::prelude::*;

/// Lets macroquad draw through any of camerawork's views.
struct Through(View);

impl Camera for Through {
    fn matrix(&self) -> Mat4 {
        Mat4::from_cols_array(&self.0.clip_from_world().to_cols_array())
    }

    fn depth_enabled(&self) -> bool {
        false
    }

    fn render_pass(&self) -> Option<RenderPass> {
        None
    }

    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        None
    }
}

#[macroquad::main("camerawork: 2D")]
async fn main() {
    let mut rig = Follow2d::new(Fov::Vertical(20.0)).dead_zone(0.1).look_ahead(0.3);
    let mut player = Vec2::ZERO;
    loop {
        let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
        let way = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
        player += way * 10.0 * get_frame_time();
        rig.magnification = (rig.magnification
            * 1.1_f64.powf(mouse_wheel().1.clamp(-1.0, 1.0).into()))
        .clamp(0.3, 5.0);

        let viewport = Viewport::new(screen_width() as u32, screen_height() as u32);
        let targets = [Target::at(player.extend(0.0).as_dvec3().to_array())];
        // As on macroquad's screen, y counts downwards.
        let frame = Frame::new(get_frame_time().into(), viewport).with_world(World::Y_DOWN);
        if let Ok(view) = rig.update(&frame.with_targets(&targets)).view(viewport, Clip::OPENGL) {
            set_camera(&Through(view));
            clear_background(DARKGREEN);
            for tree in 0..1600_u16 {
                let [x, y] = [tree % 40, tree / 40].map(|index| 4.0 * f32::from(index) - 78.0);
                draw_triangle(vec2(x, y - 1.5), vec2(x - 0.6, y), vec2(x + 0.6, y), GREEN);
            }
            draw_circle(player.x, player.y, 0.5, RED);

            let cursor = Vec2::from(mouse_position()).as_dvec2().to_array();
            let pointed = view.point_at(cursor, view.camera().lens.focus).as_vec3();
            draw_line(player.x, player.y, pointed.x, pointed.y, 0.08, WHITE);
        }
        next_frame().await;
    }
}
