//! Rig files as assets.

use bevy_app::{App, PostUpdate};
use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetApp, AssetEvent, AssetId, AssetLoader, AssetServer, Assets, Handle, LoadContext,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use camerawork::AnyRig;
use camerawork_files::{Cause, RigFile};

use crate::{CameraRig, CameraworkSystems};

/// The rig in a rig file, as it starts.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct RigAsset(pub AnyRig);

/// Fills in the entity's [`CameraRig`] from a rig file, once that has loaded.
///
/// When the file or the handle changes, the new rig takes over without a jump. A file with a mistake
/// is reported with its line, and the last good rig stays.
#[derive(Component, Clone, Debug)]
#[require(CameraRig, Applied)]
pub struct RigHandle(pub Handle<RigAsset>);

/// The asset that the entity's rig came from.
#[derive(Component, Default)]
struct Applied {
    id: Option<AssetId<RigAsset>>,
    is_stale: bool,
}

#[derive(TypePath)]
struct RigLoader;

impl AssetLoader for RigLoader {
    type Asset = RigAsset;
    type Settings = ();
    type Error = Cause;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<RigAsset, Cause> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(RigAsset(RigFile::parse(bytes)?.rig))
    }

    /// Only for loading with no type given. Plain `toml` is left to others.
    fn extensions(&self) -> &[&str] {
        &["rig.toml"]
    }
}

/// Does nothing in an app that has no assets, or the second time.
pub(crate) fn register(app: &mut App) {
    let world = app.world();
    if world.contains_resource::<AssetServer>() && !world.contains_resource::<Assets<RigAsset>>() {
        app.init_asset::<RigAsset>()
            .register_asset_loader(RigLoader)
            .add_systems(PostUpdate, apply.before(CameraworkSystems::Gather));
    }
}

fn apply(
    mut events: MessageReader<AssetEvent<RigAsset>>,
    assets: Res<Assets<RigAsset>>,
    mut rigs: Query<(&RigHandle, &mut Applied, &mut CameraRig)>,
) {
    for event in events.read() {
        for (handle, mut applied, _) in &mut rigs {
            applied.is_stale |= event.is_modified(&handle.0);
        }
    }
    for (RigHandle(handle), mut applied, mut rig) in &mut rigs {
        if (applied.is_stale || applied.id != Some(handle.id()))
            && let Some(RigAsset(loaded)) = assets.get(handle)
        {
            // Until the first one loads, the camera is nowhere worth carrying on from.
            match applied.id {
                Some(_) => rig.switch_to(loaded.clone()),
                None => rig.rig = loaded.clone(),
            }
            *applied = Applied { id: Some(handle.id()), is_stale: false };
        }
    }
}
