//! Imports run one way.

use std::fs;
use std::path::Path;

const LAYERS: [&str; 9] =
    ["geometry", "camera", "cull", "view", "motion", "input", "rigs", "director", "settings"];

/// What follows each `crate::` in the code under a path, with the file that it is in.
fn imports(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|it| imports(&it.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    code.flat_map(|line| line.split("crate::").skip(1))
        .map(|rest| (path.display().to_string(), rest.split("::").next().unwrap().to_owned()))
        .collect()
}

#[test]
fn each_layer_imports_only_those_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut count = 0;
    for (index, layer) in LAYERS.into_iter().enumerate() {
        for (file, import) in imports(&source.join(layer)) {
            assert!(LAYERS[..=index].contains(&import.as_str()), "{file} imports {import}");
            count += 1;
        }
    }
    assert!(count > 100);
}
