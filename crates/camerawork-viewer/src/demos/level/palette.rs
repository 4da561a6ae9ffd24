//! The town's colours: lime wash, sandstone and tile in late sun, against sea and cypress.

use crate::demos::Paint::{self, Glow, Matt};

pub const PLASTER: [Paint; 8] = [
    Matt(0xf4ead8),
    Matt(0xf7f0e4),
    Matt(0xf0d9b0),
    Matt(0xecc385),
    Matt(0xe8b294),
    Matt(0xf2e2c4),
    Matt(0xd99678),
    Matt(0xcfd6cc),
];
pub const TILES: [Paint; 4] = [Matt(0xc4613f), Matt(0xd4784c), Matt(0xad533c), Matt(0xcf8a5e)];
pub const SHUTTERS: [Paint; 3] = [Matt(0x4f8a8b), Matt(0x5b7fa6), Matt(0x8a6248)];
pub const LEAVES: [Paint; 3] = [Matt(0x3f6b45), Matt(0x587f45), Matt(0x7b9450)];
pub const CLOTH: [Paint; 3] = [Matt(0xc8443a), Matt(0xf0b040), Matt(0x2f7f96)];
pub const STONE: Paint = Matt(0xe6d2b0);
pub const MARBLE: Paint = Matt(0xf8f0e0);
pub const PAVING: Paint = Matt(0xd2b794);
pub const COPPER: Paint = Matt(0x4fa396);
pub const GOLD: Paint = Matt(0xffc94a);
pub const WOOD: Paint = Matt(0x5c4030);
pub const SEA: Paint = Matt(0x2b8ca3);
pub const MOUNTAIN: Paint = Matt(0x5f7888);
pub const LAMP: Paint = Glow(0xffd58a);
