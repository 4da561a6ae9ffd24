use super::drift::Drift;
use super::passage::Passage;
use super::{Blend, ShotId};
use crate::camera::Camera;
use crate::motion::Ease;
use crate::rigs::{Frame, Teleport};

/// Where a layer's picture comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Source {
    Shot(ShotId),
    /// The camera that the director is given.
    Incoming,
    /// Nothing any more. Only ever the bottom layer.
    Coasting,
}

impl Source {
    pub fn shot(self) -> Option<ShotId> {
        if let Self::Shot(id) = self { Some(id) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Layer {
    source: Source,
    blend: Blend,
    elapsed: f64,
    passage: Passage,
    /// The mix of this layer and all below it.
    result: Drift,
}

/// More interruptions than a player can cause within one blend.
const MAX_LAYERS: usize = 8;
/// A coasting camera's half-life, as a share of the blend that leaves it: it never gets far.
const COAST_PER_BLEND: f64 = 0.1;

/// The blends under way. Each fades in over the mix of those before it, which all run on.
///
/// A new layer starts with no weight and no rate of change, so position and velocity carry on
/// exactly. When there is no room for it, the oldest two become one camera that coasts.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Mix {
    /// From the oldest, with the unused ones last.
    layers: [Option<Layer>; MAX_LAYERS],
}

impl Mix {
    fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.layers.iter().map_while(Option::as_ref)
    }

    pub fn sources(&self) -> impl Iterator<Item = Source> {
        self.layers().map(|layer| layer.source)
    }

    /// What is on air, or on its way there.
    pub fn newest(&self) -> Option<Source> {
        self.sources().last()
    }

    pub fn is_blending(&self) -> bool {
        self.layers[1].is_some()
    }

    pub fn camera(&self) -> Option<Camera> {
        self.layers().last().map(|layer| layer.result.camera)
    }

    /// Starts afresh with one layer, which is at `camera`.
    pub fn cut_to(&mut self, source: Source, camera: Camera) {
        *self = Self::default();
        let result = Drift::at_rest(camera);
        self.layers[0] =
            Some(Layer { source, blend: Blend::CUT, elapsed: 0.0, passage: Passage::NEW, result });
    }

    /// Starts to fade in a source over whatever is there, which must be something.
    pub fn blend_to(&mut self, source: Source, mut blend: Blend) {
        if self.is_blending() && matches!(blend.ease, Ease::Out | Ease::Linear) {
            blend.ease = Ease::InOut;
        }
        if self.layers[MAX_LAYERS - 1].is_some() {
            self.coast_from(1);
        }
        let count = self.layers().count();
        let below = self.layers().last().copied();
        self.layers[count] = below.map(|below| Layer {
            source,
            blend,
            elapsed: 0.0,
            passage: Passage::NEW,
            ..below
        });
    }

    /// Does without a source from now on, and carries on from where its part of the mix had got to.
    pub fn let_go(&mut self, source: Source) {
        let last_use = self.sources().enumerate().filter(|&(_, used)| used == source).last();
        if let Some((index, _)) = last_use {
            self.coast_from(index);
        }
    }

    fn coast_from(&mut self, index: usize) {
        self.drop_below(index);
        if let Some(bottom) = &mut self.layers[0] {
            bottom.source = Source::Coasting;
        }
    }

    fn drop_below(&mut self, index: usize) {
        self.layers.copy_within(index.., 0);
        self.layers[MAX_LAYERS - index..].fill(None);
    }

    /// Runs the blends for a frame, given each source's camera at its end. Says whether one ended.
    pub fn advance<'a>(
        &mut self,
        frame: &Frame,
        camera_of: impl Fn(Source) -> Option<&'a Camera>,
    ) -> bool {
        let (dt, wrap) = (frame.dt(), frame.world().wrap());
        let coast =
            self.layers[1].as_ref().map_or(0.0, |next| next.blend.seconds * COAST_PER_BLEND);
        let mut below: Option<&Camera> = None;
        let mut hidden = 0;
        for (index, layer) in self.layers.iter_mut().map_while(Option::as_mut).enumerate() {
            let Layer { blend, elapsed, passage, result, .. } = layer;
            *elapsed += dt;
            match (camera_of(layer.source), below) {
                (None, _) => result.coast(coast, dt),
                (Some(own), Some(below)) if *elapsed < blend.seconds => {
                    let share = blend.ease.at(*elapsed / blend.seconds);
                    result.observe(
                        &passage.between([below, own], share, blend.route, frame),
                        dt,
                        wrap,
                    );
                }
                (Some(own), _) => {
                    result.observe(own, dt, wrap);
                    hidden = index;
                }
            }
            below = Some(&result.camera);
        }
        if hidden > 0 {
            self.drop_below(hidden);
        }
        hidden > 0
    }

    pub fn teleport(&mut self, teleport: Teleport) {
        for layer in self.layers.iter_mut().flatten() {
            layer.result.camera.pose.position += teleport.of_world();
        }
    }
}
