//! Rig files as assets.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Mutex, PoisonError};

use bevy_app::{App, PostUpdate};
use bevy_asset::io::Reader;
use bevy_asset::{
    Asset, AssetApp, AssetEvent, AssetId, AssetLoader, AssetPath, AssetServer, Assets, Handle,
    LoadContext,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use camerawork::AnyRig;
use camerawork_files::{Cause, RigFile};

use crate::{CameraRig, CameraworkSystems};

/// What a rig file holds.
#[derive(Asset, TypePath, Clone, Debug, Default)]
#[non_exhaustive]
pub struct RigAsset {
    /// The rig, as it starts.
    pub rig: AnyRig,
}

/// Fills in the entity's [`CameraRig`] from a rig file, once that has loaded.
///
/// When the file's rig or the handle changes, the new rig takes over without a jump. A file with a
/// mistake is reported with its line, and the last good rig stays.
#[derive(Component, Clone, Debug)]
#[require(CameraRig, Applied)]
pub struct RigHandle(pub Handle<RigAsset>);

/// The asset that the entity's rig came from, and what that held then.
#[derive(Component, Default)]
struct Applied {
    id: Option<AssetId<RigAsset>>,
    rig: AnyRig,
    is_stale: bool,
}

#[derive(TypePath, Default)]
struct RigLoader {
    /// For each file that has been read; empty until it is first without a mistake.
    last_good: Mutex<HashMap<AssetPath<'static>, RigAsset>>,
}

impl AssetLoader for RigLoader {
    type Asset = RigAsset;
    type Settings = ();
    type Error = Cause;

    /// Fails only the first time. Bevy answers a failed reload by looking for another loader, and
    /// would bury the mistake under a complaint that there is none.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<RigAsset, Cause> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let file = RigFile::parse(bytes);
        let mut last_good = self.last_good.lock().unwrap_or_else(PoisonError::into_inner);
        match (file, last_good.entry(context.path().clone())) {
            (Err(cause), Entry::Occupied(known)) => {
                tracing::error!("{}: {cause}", known.key());
                Ok(known.get().clone())
            }
            (file, entry) => {
                let asset = entry.or_default();
                asset.rig = file?.rig;
                Ok(asset.clone())
            }
        }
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
            .register_asset_loader(RigLoader::default())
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
            && let Some(RigAsset { rig: loaded }) = assets.get(handle)
        {
            if applied.rig.parts().is_empty() {
                // Until the first one loads, the camera is nowhere worth carrying on from.
                rig.rig = loaded.clone();
            } else if applied.rig != *loaded {
                rig.switch_to(loaded.clone());
            }
            *applied = Applied { id: Some(handle.id()), rig: loaded.clone(), is_stale: false };
        }
    }
}
