//! Runs the examples in the manual as tests.

macro_rules! page {
    ($name:ident, $path:literal) => {
        #[doc = include_str!(concat!("../../../", $path))]
        mod $name {}
    };
}

page!(conventions, "docs/conventions.md");
page!(directing, "docs/directing.md");
page!(calibration, "docs/calibration.md");
page!(rendering, "docs/rendering.md");
page!(following, "docs/following.md");
page!(obstacles, "docs/obstacles.md");
page!(orbit, "docs/orbit.md");
page!(pixel_art, "docs/pixel-art.md");
page!(culling, "docs/culling.md");
#[cfg(feature = "mint")]
page!(other_engines, "docs/other-engines.md");
page!(readme, "README.md");
