//! What needs Rust on the other side. The tests in C are in `c/`, and `scripts/test-c` runs them.
#![allow(unsafe_code, reason = "it calls as C does")]

mod extremes;
mod rigs;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_header_is_up_to_date() {
    let config = cbindgen::Config::from_file(format!("{CRATE}/cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config);
    let mut made = Vec::new();
    builder.with_src(format!("{CRATE}/src/lib.rs")).generate().unwrap().write(&mut made);
    let made = String::from_utf8(made).unwrap();

    let path = format!("{CRATE}/include/camerawork.h");
    if std::env::var_os("CAMERAWORK_WRITE_HEADER").is_some() {
        std::fs::write(&path, &made).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().lines().eq(made.lines()),
        "run `CAMERAWORK_WRITE_HEADER=1 cargo test -p camerawork-c`"
    );
}
