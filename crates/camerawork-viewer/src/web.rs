//! Opens the viewer in a web page.

use web_sys::wasm_bindgen::{JsCast, JsValue};

use crate::app::App;
use crate::demos::DEMOS;

/// Runs the viewer in the page's canvas, on the demo that the address names after `#`.
pub fn run_in_page() {
    wasm_bindgen_futures::spawn_local(async {
        let Some(page) = web_sys::window().and_then(|window| window.document()) else { return };
        let outcome = start(&page).await;
        if let Some(status) = page.get_element_by_id("status") {
            match outcome {
                Ok(()) => status.remove(),
                Err(error) => {
                    let cause = error.as_string().unwrap_or_else(|| format!("{error:?}"));
                    status.set_text_content(Some(&format!(
                        "The viewer needs WebGPU or WebGL2, and could not start: {cause}"
                    )));
                }
            }
        }
    });
}

async fn start(page: &web_sys::Document) -> Result<(), JsValue> {
    let canvas = page.query_selector("canvas")?.ok_or("the page has no canvas")?.dyn_into()?;
    let fragment = page.location().ok_or("the page has no address")?.hash()?;
    let demo = DEMOS.iter().position(|demo| fragment.strip_prefix('#') == Some(demo.0));
    let mut options = eframe::WebOptions::default();
    options.wgpu_options.wgpu_setup = App::wgpu_setup();
    let create: eframe::AppCreator = Box::new(move |context| {
        // It lasts as long as the page.
        let app = Box::leak(Box::new(App::new(None)));
        app.move_into(context)?;
        app.open_demo(demo.unwrap_or(0));
        Ok(Box::new(app))
    });
    eframe::WebRunner::new().start(canvas, options, create).await
}
